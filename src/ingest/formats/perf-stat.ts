import { metricName } from "../lexicon/terms.js";
import { inMilliseconds } from "../lexicon/units.js";
import type { Line } from "../text/line.js";
import { endOf, type Format, printedNumber, toolRun } from "./format.js";
import { failureAbove, wrapperNotes } from "./stopwatch.js";
import { commandLabels, timedCommand } from "./workloads.js";

const HEAD = /^\s*Performance counter stats for (.*?)(?: \((\d+) runs\))?:$/;
const ELAPSED = /^\s*([\d.,]+)(?: \+- ([\d.,]+))? seconds time elapsed(?:\s+\( *\+- *([\d.,]+)% *\))?/;
const COUNTER = /^\s*(\d[\d.,' ]*?) +(?:(msec) |seconds )?([a-zA-Z][\w./:-]*)/;
/** What perf only watches. Its messages, like a ^C, tell of no failure. */
const WATCHED = /^(?:sleep |(?:\S*\/)?postgres\b)/;
const MOST_COUNTERS = 30;
const BODY = /^\s*(?:$|[\d<#]|TopdownL)/;

function counters(body: readonly Line[]): Record<string, number | undefined> {
  const found = body.flatMap(({ text }): [string, number | undefined][] => {
    const [, digits, milliseconds, name] = (!ELAPSED.test(text) && COUNTER.exec(text)) || [];
    if (digits === undefined || name === undefined) return [];
    if (text.includes(" seconds "))
      return [[`${name === "sys" ? "system" : name}_time_ms`, inMilliseconds(printedNumber(digits) ?? 0, "s")]];
    // Counts are grouped by the locale's mark, whichever that is.
    return milliseconds || /-clock/.test(name)
      ? [["cpu_time_ms", printedNumber(digits)]]
      : [[metricName(name.replace(/:\w+$/, "")), Number(digits.replace(/\D/g, ""))]];
  });
  return Object.fromEntries(found);
}

/** `perf stat`: one report is one run. With -r it is a mean, unless --table lists the runs. */
export const perfStat: Format = {
  name: "perf-stat",
  isStopwatch: true,

  read(lines, start) {
    const first = lines[start] as Line;
    const [head, target = "", repeats] = HEAD.exec(first.text) ?? [];
    // Authors cut a report down to its time, or to that and some counters.
    const opensCounters = head !== undefined || / msec (?:task|cpu)-clock/.test(first.text);
    if (!opensCounters && !ELAPSED.test(first.text)) return undefined;
    const isCounter = (text: string, at: number): boolean =>
      BODY.test(text) &&
      !ELAPSED.test(text) &&
      !/^#+ [a-zA-Z]/.test(text) &&
      (head !== undefined || at < start + MOST_COUNTERS);
    const last = opensCounters ? endOf(lines, start + 1, isCounter) : start;
    const [, mean, error, percent] = ELAPSED.exec(lines[last]?.text ?? "") ?? [];
    if (head === undefined && mean === undefined) return undefined;
    const end =
      mean === undefined ? last : endOf(lines, last + 1, (text) => /^$|^\s*[\d.,]+ seconds (?:user|sys)/.test(text));
    const body = lines.slice(start, end);
    const timed = /^'(.*)'$/.exec(target)?.[1];
    const labels = timed === undefined ? [] : commandLabels(timed, first.number);
    const isStopped = lines
      .slice(Math.max(0, start - 2), start)
      .some(({ text }) => text === "^C" || text.includes("autovacuum"));
    const failure = timed && !isStopped && !WATCHED.test(timed) ? failureAbove(lines, start) : undefined;
    const seconds = (digits: string | undefined): number => inMilliseconds(printedNumber(digits) ?? 0, "s");
    const singles = body.flatMap((line) => {
      const digits = /^\s*([\d.,]+) \([+-][\d.,]+\) #*$/.exec(line.text)?.[1];
      return digits ? [toolRun("perf-stat", [line], { metrics: { time_ms: seconds(digits) }, failure, labels })] : [];
    });
    if (singles.length > 0) return { runs: singles, end };
    if (mean === undefined)
      return { runs: [toolRun("perf-stat", body, { metrics: {}, failure: "its report is cut off", labels })], end };
    // perf prints the standard error of the mean.
    const [n, standardError] = [
      Number(repeats),
      error ? seconds(error) : (seconds(mean) * (printedNumber(percent) ?? 0)) / 100,
    ];
    const details =
      n > 1 && standardError > 0 ? { spread: { metric: "time_ms", n, sd: standardError * Math.sqrt(n) } } : {};
    const metrics = { time_ms: seconds(mean), ...counters(body) };
    return { runs: [{ ...toolRun("perf-stat", body, { metrics, failure, labels, details }), timed }], end };
  },

  reconcile: wrapperNotes("perf-stat"),
  suggest: timedCommand,
};
