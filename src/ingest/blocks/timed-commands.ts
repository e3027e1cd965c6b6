import type { ToolRun } from "../formats/format.js";
import { formatNamed } from "../formats/registry.js";
import type { PlacedBlock } from "./block.js";
import { parseCommand } from "./shell.js";

/** Where a log shows no commands, a stopwatch's report may name the one whose output stands right above it. */
export function withTimedCommands(blocks: readonly PlacedBlock[]): readonly PlacedBlock[] {
  const timedAt = (at: number): string | undefined => {
    const block = blocks[at];
    return block?.kind === "output" ? block.runs[0]?.timed : undefined;
  };
  if (!blocks.some((_, at) => timedAt(at)) || blocks.some((block) => block.kind === "shell" && block.command))
    return blocks;
  // A command holds until the next, and must not reach an output that was not timed.
  if (blocks.some(({ kind }, at) => kind === "output" && !timedAt(at) && !timedAt(at + 1))) return blocks;
  return blocks.flatMap((block, at): PlacedBlock[] => {
    const timed = timedAt(at + 1);
    const command = timed ? parseCommand(`$ ${timed}`, blocks[at + 1]?.lines[0]?.number ?? 0) : undefined;
    return command && block.kind === "output" && command.tool === block.runs[0]?.run.tool
      ? [{ kind: "shell", text: command.text, command, lines: [] }, block]
      : [block];
  });
}

const loneRun = (block: PlacedBlock | undefined): ToolRun | undefined =>
  block?.kind === "output" && block.runs.length === 1 ? block.runs[0] : undefined;

/** A load test's run with the counters of the stopwatch below it. Undefined if that timed something else. */
function withCounters(test: ToolRun, stopwatch: ToolRun): ToolRun | undefined {
  const { status, metrics, details } = test.run;
  if (!formatNamed(stopwatch.run.tool)?.isStopwatch || !formatNamed(test.run.tool)?.program) return undefined;
  const { endLine } = stopwatch;
  // It may have lasted far longer, since a test first connects, vacuums or warms up.
  const lastsAsLong = (stopwatch.run.metrics.time_ms ?? 0) > 990 * (details.seconds ?? Number.POSITIVE_INFINITY);
  if (status === "incomplete") return details.basis === "summary" ? { ...test, endLine } : undefined;
  return metrics.tps !== undefined && lastsAsLong
    ? { ...test, endLine, run: { ...test.run, metrics: { ...metrics, ...stopwatch.run.metrics } } }
    : undefined;
}

/** A stopwatch around a load test is part of that run. Alone, its time would compare the lengths that were set, or a failure's. */
export function withStopwatchesJoined(blocks: readonly PlacedBlock[]): readonly PlacedBlock[] {
  const joined: PlacedBlock[] = [];
  let above = -1;
  for (const block of blocks) {
    const [test, stopwatch] = [loneRun(joined[above]), loneRun(block)];
    const run = test && stopwatch && withCounters(test, stopwatch);
    if (run) joined[above] = { kind: "output", runs: [run], lines: joined[above]?.lines ?? [] };
    if (block.kind !== "code") above = run ? -1 : joined.length;
    joined.push(run ? { kind: "code", lines: block.lines } : block);
  }
  return joined;
}
