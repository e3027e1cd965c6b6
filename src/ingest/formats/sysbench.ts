import { configValue } from "../../model/config.js";
import type { Progress } from "../../model/schema/run.js";
import { inMilliseconds } from "../lexicon/units.js";
import type { Line } from "../text/line.js";
import { endOf, type Format, labelsBeside, printedNumber, toolRun, withoutUndefined } from "./format.js";

const BANNER = /^\s*sysbench \d\S* ?(?:\(using|: )/;
const TRANSACTIONS = /^(.{0,80}?)\s*transactions: +(\d+) +\(([\d.]+) per sec\.?\)/;
const PROGRESS = /^\s*\[ *([\d.]+)s ?\] (?:thds|threads): \d+,? tps: ([\d.]+)/;
/** What a script with the hook `report_csv` prints in its place: the second, the threads, tps and seven more. */
const CSV_PROGRESS = /^(\d+),\d+,([\d.]+)(?:,[\d.]+){7}$/;
/** The parts of one execution, in their order. A part that does not come later than the last begins another. */
const PARTS = [
  BANNER,
  /^\s*Running the test with/,
  /^\s*Number of threads: \d+$(?<=^\s*N.*)/,
  /^\s*(?:SQL|OLTP test) statistics:/,
  TRANSACTIONS,
  /^\s*Threads fairness:/,
];
const BODY =
  /^\s*(?:$|Report inter|Initializing |Forcing shutdown in |Number of unfinished trans|Threads started|Worker thread|\w+ limit exceeded|\(last message repeated|Is the server running|(?:TCP\/IP )?connections on |This probably means|before or while|Done\.$|Random number|Target transaction|Warming up|Latency histogram|value +-+ distribution|[\d.]+ +\|\** +\d+$|Prime numbers|Running memory|[\d.]+ MiB transferred|(?:FATAL|WARNING|ALERT|DEBUG):|\[ *[\d.]+s ?\]|(?:queries performed|CPU speed|General statistics|Throughput|Latency \(\w+\)|response time|(?:per-request|Query execution|Results fetching) statistics|Test execution summary):$|(?:events per second|Total operations|block size|total size|operation|scope|read|write|other|total|queries|ignored errors|reconnects|deadlocks|read\/write requests|other operations|total (?:time|number)[\w ]*|events\/s \(eps\)|time elapsed|min|avg|max|sum|(?:approx\. +)?[\d.]+(?:th)? percentile|events \(avg\/stddev\)|execution time \(avg\/stddev\)): )/;

/** With --debug it prints other times under the names of the latencies. */
const DEBUG_TIMES = /(?:Query execution|Results fetching) statistics:(?:\n.*){4}/g;

/** Options that say where, how long and how verbosely a test runs, and not what it does. */
const NO_LOAD =
  /^(?:pgsql_|mysql_|db_driver|test$|(?:num_)?threads$|time$|events$|max_|report_|histogram|percentile|rand_seed|verbosity|warmup|forced_|rate$|tx_rate|config_file)/;

/** The test's name is not printed, so the statements of a transaction stand in for it. */
function mixOf(reads = 0, writes = 0, transactions = 0): string | undefined {
  if (reads + writes === 0 || transactions === 0) return undefined;
  if (reads > 0 && writes > 0) return "read-write";
  return `${reads + writes < 1.5 * transactions ? "one " : ""}${reads > 0 ? "read" : "write"}${reads + writes < 1.5 * transactions ? "" : "-only"}`;
}

function runOf(lines: readonly Line[]): ReturnType<typeof toolRun> {
  const text = lines
    .map((line) => line.text)
    .join("\n")
    .replace(DEBUG_TIMES, "");
  const number = (pattern: RegExp): number | undefined => printedNumber(pattern.exec(text)?.[1]);
  const latency = (name: string): number | undefined => {
    const [, digits, unit = "ms"] = new RegExp(`^\\s*${name}: +([\\d.]+)(\\w*s)?`, "m").exec(text) ?? [];
    return digits === undefined ? undefined : inMilliseconds(Number(digits), unit);
  };
  const summary = lines.findLast((line) => TRANSACTIONS.test(line.text));
  const [, before, transactions, tps] = TRANSACTIONS.exec(summary?.text ?? "") ?? [];
  const percentile = /([\d.]+)(?:th)? percentile/.exec(text)?.[1];
  const fatal = /FATAL: (.{1,80})/.exec(text)?.[1];
  const events = number(/(?:events per second: +|Total operations: \d+ \()([\d.]+)/);
  const qps = number(/(?:queries|read\/write requests): +\d+ +\(([\d.]+) per/);
  // Before 1.0, a test with --oltp-skip-trx counts its queries and no transactions.
  const skipsTransactions =
    transactions === "0" && /requests: +[1-9]/.test(text) && !/(?:errors|deadlocks): +[1-9]/.test(text);
  const found = toolRun("sysbench", lines, {
    metrics: {
      tps: skipsTransactions ? undefined : printedNumber(tps),
      events_per_s: events,
      qps,
      latency_avg_ms: latency("avg"),
      ...(percentile && { [`latency_p${percentile.replace(/\.0*$|\./, "")}_ms`]: latency(".* percentile") }),
      latency_max_ms: latency("max"),
      transactions: skipsTransactions ? undefined : printedNumber(transactions),
      retried: number(/ignored errors: +(\d+)/),
    },
    failure: fatal ? `it was aborted: ${fatal}` : (tps ?? events) === undefined ? "it has no summary" : undefined,
    load: withoutUndefined({
      clients: number(/Number of threads: (\d+)/),
      mix: mixOf(number(/ read: +(\d+)/), number(/ write: +(\d+)/), printedNumber(transactions)),
      rate: number(/Target transaction rate: (\d+)/),
    }),
    labels: summary ? labelsBeside(summary, before) : [],
    details: {
      toolVersion: /sysbench (\d[\w.]*)/.exec(text)?.[1],
      seconds: number(/(?:total time|time elapsed): +([\d.]+)s/),
    },
  });
  const progress = lines.flatMap(({ text: line }): Progress[] => {
    const [, seconds, rate] = PROGRESS.exec(line) ?? CSV_PROGRESS.exec(line) ?? [];
    return rate ? [{ seconds: printedNumber(seconds) ?? 0, tps: printedNumber(rate) ?? 0 }] : [];
  });
  return { ...found, run: { ...found.run, progress } };
}

/** sysbench's OLTP, CPU and memory tests: one execution is one run. It prints neither the test's name nor the table size. */
export const sysbench: Format = {
  name: "sysbench",
  // Its scripts can be run by themselves.
  program: /^sysbench$|^(?:tpcc|oltp_\w+)\.lua$/,

  read(lines, start) {
    const partOf = (text: string): number =>
      text.length > 300 ? -1 : PARTS.findIndex((pattern) => pattern.test(text));
    const first = lines[start]?.text ?? "";
    if (!/sysbench|Running the|threads|statistics|per sec|thds/.test(first)) return undefined;
    let part = partOf(first);
    if (part < 0 && !PROGRESS.test(first)) return undefined;
    // Each checkpoint report repeats the summary for a stretch of the run.
    let isCheckpoint = false;
    const end = endOf(lines, start + 1, (text) => {
      const next = partOf(text);
      if (/Checkpoint report:/.test(text)) isCheckpoint = true;
      if (next < 0 && part < 3 && CSV_PROGRESS.test(text)) return true;
      if (next < 0) return BODY.test(text) && (isCheckpoint || !(part >= 4 && PROGRESS.test(text)));
      const isLater = next > part || (isCheckpoint && next >= 3);
      part = next;
      return isLater;
    });
    const own = lines.slice(start, end);
    const found = runOf(own);
    const hasStarted =
      (found.run.metrics.tps ?? found.run.metrics.qps) !== undefined ||
      own.some(({ text }) => /Threads started|FATAL|tps: /.test(text));
    if (!hasStarted) return own.some(({ text }) => BANNER.test(text)) ? { runs: [], end } : undefined;
    if (!isCheckpoint) return { runs: [found], end };
    const details = {
      ...found.run.details,
      incompleteBecause: "with --report-checkpoints no summary covers the whole run",
    };
    return { runs: [{ ...found, run: { ...found.run, status: "incomplete", details } }], end };
  },

  options(args) {
    if (!args.includes("run")) return undefined;
    const values = Object.fromEntries(
      args.flatMap((word) =>
        /^--[\w-]+=/.test(word)
          ? [
              word
                .slice(2)
                .replace(/^[\w-]+/, (key) => key.replaceAll("-", "_"))
                .split("="),
            ]
          : [],
      ),
    );
    const pick = (key: string): string | number | undefined => values[key] && configValue(values[key]);
    const script = (values.test ?? args.find((word) => /^[\w./~$]/.test(word) && word !== "run"))?.replace(
      /.*\/|\.lua$/g,
      "",
    );
    return {
      load: withoutUndefined({
        script,
        clients: pick("threads") ?? pick("num_threads"),
        ...Object.fromEntries(
          Object.keys(values)
            .filter((key) => !NO_LOAD.test(key))
            .map((key) => [key, pick(key)]),
        ),
      }),
      target: withoutUndefined({ host: pick("pgsql_host"), port: pick("pgsql_port"), database: pick("pgsql_db") }),
    };
  },

  suggest: ({ config }, own) => ({
    words: own ?? [
      "sysbench",
      String(config.script ?? "TEST").replace(/^-/, ""),
      "--db-driver=pgsql",
      `--threads=${Number(config.clients) || 1}`,
      "--time=60",
      "run",
    ],
    isOwn: own !== undefined,
    hasFixedPort: true,
    advice: own ? [] : ["The input has no whole command, so add the test's options below."],
  }),
};
