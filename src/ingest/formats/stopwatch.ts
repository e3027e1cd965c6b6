import { note } from "../../model/notes.js";
import type { Run } from "../../model/schema/run.js";
import type { Line } from "../text/line.js";
import type { Format } from "./format.js";

/** What starting the program, connecting and rounding may add to its own time. */
const SLACK = { factor: 1.1, ms: 100 };

function wraps({ metrics: { time_ms: outer = 0 } }: Run, inner: Run | undefined): boolean {
  const own = inner?.metrics.time_ms ?? (inner?.details.seconds ?? Number.NaN) * 1000;
  return outer > own - SLACK.ms && outer < own * SLACK.factor + SLACK.ms;
}

/**
 * A stopwatch around a tool that reports each run itself makes every run count twice. Both stay, since the stopwatch
 * sees what the tool does not, such as the time to connect.
 */
export function wrapperNotes(tool: string): NonNullable<Format["reconcile"]> {
  return (runs) => {
    const outer = runs.filter((run) => run.tool === tool);
    const inner = runs.filter((run) => run.tool !== tool);
    const isWrapper = outer.length === inner.length && outer.every((run, at) => wraps(run, inner[at]));
    const message = `Each run of ${tool} lasts as long as one of ${inner[0]?.tool}, so the same work may count twice.`;
    const remedy = "If so, pass only one tool's files or lines.";
    return { runs: [...runs], notes: isWrapper ? [note("duplicate-input", message, remedy, outer[0]?.source)] : [] };
  };
}

export const FAILED = /^Command (exited with non-zero status \d+|terminated by signal \d+)/;
/** The shell's `time` and perf do not mark a failure, but the command's last words do. */
const COMPLAINT =
  /^(?:\S+: )*(?:(?:ERROR|FATAL|error|fatal):|command not found|Segmentation fault|Killed$|Terminated$)|\^C$|^\S+: line \d+: +\d+ (?:Killed|Terminated|Segmentation fault|Aborted|Bus error)/;

/** Why the command failed whose stopwatch reports at a line. */
export function failureAbove(lines: readonly Line[], at: number): string | undefined {
  const above = lines.slice(Math.max(0, at - 4), at).map(({ text }) => text.trim());
  const own = above.slice(
    above.findLastIndex((text) => /^(?:real|sys)\s|elapsed|total$|^[$%] |^\W*run \d+\W*$/.test(text)) + 1,
  );
  const status = own.map((text) => FAILED.exec(text)?.[1]).find(Boolean);
  const complaint = own.find((text) => COMPLAINT.test(text));
  return status ? `the command ${status}` : complaint && `the command failed: ${complaint.slice(0, 80)}`;
}
