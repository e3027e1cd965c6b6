import { picked } from "../../base/collections.js";
import { labelsBeside, toolRun } from "../formats/format.js";
import { FATAL_MESSAGE } from "../lexicon/failures.js";
import type { Line } from "../text/line.js";
import type { PlacedBlock } from "./block.js";

export function failedOutput(tool: string, line: Line, failure: string, label?: string): PlacedBlock {
  const run = toolRun(tool, [line], { metrics: {}, failure, labels: labelsBeside(line, label) });
  return { kind: "output", runs: [run], lines: [line] };
}

export const isIncomplete = (block: PlacedBlock | undefined): boolean =>
  block?.kind === "output" && block.runs.some(({ run }) => run.status === "incomplete");

/** In a log, a fatal message stands for a run, unless an output beside it has failed already or it follows every one. */
export function withFatalMessages(blocks: readonly PlacedBlock[], tool: string): readonly PlacedBlock[] {
  const isFatal = ({ text }: Line): boolean => FATAL_MESSAGE.test(text.slice(0, 300));
  const outputs = [...blocks.keys()].filter((at) => blocks[at]?.kind === "output");
  const failures = new Map(
    picked(outputs.entries(), ([place, at]) => {
      const next = outputs[place + 1];
      // Below prose, a message is quoted for the reader.
      const below = blocks.slice(at + 1, next);
      const prose = below.findIndex(({ kind, lines }) => kind === "paragraph" && !lines.some(isFatal));
      const block = below.slice(0, prose < 0 ? undefined : prose).find(({ lines }) => lines.some(isFatal));
      const line = block?.lines.find(isFatal);
      return block && line && !isIncomplete(blocks[at]) && !isIncomplete(blocks[next ?? -1])
        ? ([block, failedOutput(tool, line, `line ${line.number} tells of a fatal error`)] as const)
        : undefined;
    }),
  );
  if (failures.size === 0 || (failures.size > 2 && failures.size === outputs.length)) return blocks;
  return blocks.map((block) => failures.get(block) ?? block);
}
