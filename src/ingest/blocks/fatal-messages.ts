import { picked } from "../../base/collections.js";
import { labelsBeside, toolRun } from "../formats/format.js";
import { FATAL_MESSAGE, FATAL_TO_STATEMENT, SURVIVABLE_MESSAGE } from "../lexicon/failures.js";
import type { Line } from "../text/line.js";
import type { PlacedBlock } from "./block.js";

export function failedOutput(
  tool: string,
  line: Line,
  failure: string,
  { label, isSurvivable = false }: { label?: string | undefined; isSurvivable?: boolean } = {},
): PlacedBlock {
  const run = toolRun(tool, [line], { metrics: {}, failure, labels: labelsBeside(line, label) });
  return { kind: "output", runs: [{ ...run, isSurvivable }], lines: [line] };
}

export const isIncomplete = (block: PlacedBlock | undefined): boolean =>
  block?.kind === "output" && block.runs.some(({ run }) => run.status === "incomplete");

/** All that a program puts before its message: "psql:q.sql:5: ", "./bench.sh: line 14: 3133 ". A sentence has more. */
const PREFIX = /^(?:(?![A-Z][a-z])\S+: +|line \d+: +(?:\d+ )?)*$/;

function tells({ text }: Line, message: RegExp): boolean {
  const opening = text.slice(0, 300).trim();
  const found = message.exec(opening);
  return found !== null && PREFIX.test(opening.slice(0, found.index));
}

/** The failed run that a block's messages stand for. */
function failureIn(block: PlacedBlock, above: PlacedBlock | undefined, tool: string): PlacedBlock | undefined {
  const timesStatements = above?.kind === "output" && above.runs[0]?.run.metrics.time_ms !== undefined;
  const lines = block.kind === "code" ? block.lines : block.lines.slice(0, 1);
  const fatal = lines.find(
    (line) => tells(line, FATAL_MESSAGE) || (timesStatements && tells(line, FATAL_TO_STATEMENT)),
  );
  const line = fatal ?? lines.find((each) => tells(each, SURVIVABLE_MESSAGE));
  if (!line) return undefined;
  // Where no later start succeeds, the runs below are those of the server before.
  const lastStart = lines.findLast(({ text }) => /could not start|^server started/.test(text));
  const isSurvivable = !fatal && !lastStart?.text.includes("could not");
  return failedOutput(tool, line, `line ${line.number} tells of a fatal error`, { isSurvivable });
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
  const failures = new Map<PlacedBlock, PlacedBlock>();
  let followed = 0;
  for (const [order, at] of outputs.entries()) {
    const next = outputs[order + 1];
    if (isIncomplete(blocks[at]) || isIncomplete(blocks[next ?? -1])) continue;
    const [between, before] = [blocks.slice(at + 1, next), failures.size];
    // One death may bring several messages. Only a heading opens another run.
    let hasFailed = false;
    for (const [place, block] of between.entries()) {
      const failure: PlacedBlock | undefined = hasFailed ? undefined : failureIn(block, blocks[at], tool);
      if (failure) failures.set(block, failure);
      else if (introducesQuotation(block, between[place + 1])) break;
      hasFailed = failure !== undefined || (hasFailed && block.kind !== "heading");
    }
    if (failures.size > before) followed++;
  }
  if (followed === 0 || (followed > 2 && followed === outputs.length)) return blocks;
  return blocks.map((block) => failures.get(block) ?? block);
}

/** An error that is the typist's. */
const SLIP = /does not exist|already exists|user request|transaction is aborted/;

/** A statement that has given its last result fails where an error answers it. psql times a failure, but EXPLAIN does not. */
export function withFailedStatements(blocks: readonly PlacedBlock[]): readonly PlacedBlock[] {
  const textAbove = (at: number): string | undefined => {
    const above = blocks[at - 1];
    return above?.kind === "statement" ? above.text : undefined;
  };
  const lastResults = new Map(
    picked(blocks.entries(), ([at, block]) =>
      block.kind === "output" && textAbove(at)
        ? ([textAbove(at), { at, tool: block.runs[0]?.run.tool }] as const)
        : undefined,
    ),
  );
  return blocks.map((block, at) => {
    const [last, [line]] = [lastResults.get(textAbove(at)), block.lines];
    const isError = block.kind === "code" && line && tells(line, /ERROR: /) && !SLIP.test(line.text);
    return last?.tool && last.at < at && isError && !isIncomplete(blocks[at + 1])
      ? failedOutput(last.tool, line, `line ${line.number} tells of an error`)
      : block;
  });
}
