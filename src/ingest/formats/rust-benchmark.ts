import { keyedLabels } from "../figures/figure.js";
import { inMilliseconds } from "../lexicon/units.js";
import type { Line } from "../text/line.js";
import { endOf, type Format, printedNumber, runInTree, toolRun } from "./format.js";

/** Criterion prints an interval, whose middle figure is the estimate. */
const CRITERION = /^(.{0,200}?)\s*time:\s+\[[\d.]+ \S+ ([\d.]+) (ps|ns|[uµμ]s|ms|s) [\d.]+ \S+\]$/;
const LIBTEST = /^\s*test (\S+) +\.\.\. bench: +([\d.,]+) (ns)\/iter/;
const OTHER =
  /^\s*(?:(?:thrpt|change|time):\s+\[|change:$|Found \d+ outliers|\d+ \([\d.]+%\) (?:high|low) |Performance has |No change in performance|Change within noise|Benchmarking .{1,200}: (?:Warming|Collecting|Analyzing)|Warning: Unable to complete|Gnuplot not found|Finished `?bench`? (?:profile|\[)|Running (?:benches\/|unittests )|Compiling \S+ v\d+\.\d+\.\d)/;

/** Rust's Criterion and `cargo bench`: each estimate is one run. */
export const rustBenchmark: Format = {
  name: "cargo-bench",

  read(lines, start) {
    const { text } = lines[start] as Line;
    // A long name stands on a line of its own.
    const isNameAlone = /^\S/.test(text) && CRITERION.exec(lines[start + 1]?.text.slice(0, 400) ?? "")?.[1] === "";
    const line = lines[start + Number(isNameAlone)] as Line;
    const [, name, digits = "", unit = ""] =
      (line.text.length < 400 && (CRITERION.exec(line.text) ?? LIBTEST.exec(line.text))) || [];
    const isAnnounced = text.startsWith("Benchmarking ") && lines[start + 1]?.text.startsWith(`${text}: `);
    if (name === undefined)
      return isAnnounced || (OTHER.test(text) && !/time:|thrpt:/.test(text)) ? { runs: [], end: start + 1 } : undefined;
    const value = printedNumber(digits.replaceAll(",", "")) ?? 0;
    const benchmark = (isNameAlone ? text : name).trim();
    const run = toolRun("cargo-bench", [line], {
      metrics: { time_ms: unit === "ps" ? value / 1e9 : inMilliseconds(value, unit) },
      labels: keyedLabels(benchmark ? { benchmark } : {}, "name", "summary", line.number),
    });
    return {
      runs: [run],
      end: endOf(
        lines,
        start + Number(isNameAlone) + 1,
        (each) => OTHER.test(each) && !CRITERION.test(each.slice(0, 400)),
      ),
    };
  },

  suggest: runInTree("cargo", "bench"),
};
