import { picked } from "../../base/collections.js";
import { labelsBeside, toolRun } from "../formats/format.js";
import { FATAL_MESSAGE, FATAL_TO_STATEMENT } from "../lexicon/failures.js";
import type { Line } from "../text/line.js";
import type { PlacedBlock } from "./block.js";

export function failedOutput(tool: string, line: Line, failure: string, label?: string): PlacedBlock {
  const run = toolRun(tool, [line], { metrics: {}, failure, labels: labelsBeside(line, label) });
  return { kind: "output", runs: [run], lines: [line] };
}

export const isIncomplete = (block: PlacedBlock | undefined): boolean =>
  block?.kind === "output" && block.runs.some(({ run }) => run.status === "incomplete");

/** All that a program puts before its message: "psql:q.sql:5: ", "./bench.sh: line 14: 3133 ". A sentence has more. */
const PREFIX = /^(?:(?![A-Z][a-z])\S+: +|line \d+: +\d+ )*$/;

function isFatal({ text }: Line, above: PlacedBlock | undefined): boolean {
  const timesStatements = above?.kind === "output" && above.runs[0]?.run.metrics.time_ms !== undefined;
  const opening = text.slice(0, 300).trim();
  const found = FATAL_MESSAGE.exec(opening) ?? (timesStatements ? FATAL_TO_STATEMENT.exec(opening) : null);
  return found !== null && PREFIX.test(opening.slice(0, found.index));
}

/** Below prose, or set off from its heading, a message is quoted for the reader. */
function introducesQuotation({ kind, lines }: PlacedBlock, next: PlacedBlock | undefined): boolean {
  const [below] = next?.lines ?? [];
  const isSetOff = below?.number !== (lines.at(-1)?.number ?? 0) + 1 || below.text.startsWith("```");
  return kind === "paragraph" || (kind === "heading" && isSetOff);
}

/** In a log, a fatal message stands for a run, unless an output beside it has failed already or it follows every one. */
export function withFatalMessages(blocks: readonly PlacedBlock[], tool: string): readonly PlacedBlock[] {
  const outputs = [...blocks.keys()].filter((at) => blocks[at]?.kind === "output");
  const failures = new Map(
    picked(outputs.entries(), ([order, at]) => {
      const next = outputs[order + 1];
      if (isIncomplete(blocks[at]) || isIncomplete(blocks[next ?? -1])) return undefined;
      const between = blocks.slice(at + 1, next);
      for (const [place, block] of between.entries()) {
        const lines = block.kind === "code" ? block.lines : block.lines.slice(0, 1);
        const line = lines.find((each) => isFatal(each, blocks[at]));
        if (line) return [block, failedOutput(tool, line, `line ${line.number} tells of a fatal error`)] as const;
        if (introducesQuotation(block, between[place + 1])) break;
      }
      return undefined;
    }),
  );
  if (failures.size === 0 || (failures.size > 2 && failures.size === outputs.length)) return blocks;
  return blocks.map((block) => failures.get(block) ?? block);
}
