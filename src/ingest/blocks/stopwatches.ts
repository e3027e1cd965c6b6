import type { ToolRun } from "../formats/format.js";
import { formatNamed } from "../formats/registry.js";
import type { PlacedBlock } from "./block.js";

const loneRun = (block: PlacedBlock | undefined): ToolRun | undefined =>
  block?.kind === "output" && block.runs.length === 1 ? block.runs[0] : undefined;

/** A load test's run with the measures of the stopwatch right below it. Undefined if that failed, or timed something else. */
function withStopwatch(test: ToolRun | undefined, stopwatch: ToolRun | undefined): ToolRun | undefined {
  if (!test || stopwatch?.run.status !== "complete" || !formatNamed(stopwatch.run.tool)?.isStopwatch) return undefined;
  const { tool, status, metrics, details } = test.run;
  const program = formatNamed(tool)?.program;
  const command = stopwatch.labels.find(({ key }) => key === "command")?.text;
  if (!program || (command && !program.test(command.replace(/ .*/, "")))) return undefined;
  const { endLine } = stopwatch;
  if (status === "incomplete") return details.basis === "summary" ? { ...test, endLine } : undefined;
  // It may have lasted far longer, since a test first connects, vacuums or warms up.
  const lastsAsLong = (stopwatch.run.metrics.time_ms ?? 0) > 990 * (details.seconds ?? Number.POSITIVE_INFINITY);
  return metrics.tps !== undefined && lastsAsLong
    ? { ...test, endLine, run: { ...test.run, metrics: { ...metrics, ...stopwatch.run.metrics } } }
    : undefined;
}

/** A stopwatch around a load test is part of that run. Alone, its time would compare the lengths that were set, or a failure's. */
export function withStopwatchesJoined(blocks: readonly PlacedBlock[]): readonly PlacedBlock[] {
  const joined = blocks.map((block, at) => withStopwatch(loneRun(block), loneRun(blocks[at + 1])));
  return blocks.map((block, at): PlacedBlock => {
    const [run, { lines }] = [joined[at], block];
    return run ? { kind: "output", runs: [run], lines } : joined[at - 1] ? { kind: "code", lines } : block;
  });
}
