import { groupBy } from "../../base/collections.js";
import type { Run } from "../../model/schema/run.js";
import { keyedLabels } from "../figures/figure.js";
import { namesBuild } from "../lexicon/build-words.js";
import { FATAL_TO_STATEMENT } from "../lexicon/failures.js";
import { inMilliseconds } from "../lexicon/units.js";
import type { Line } from "../text/line.js";
import { type Format, labelsBeside, printedNumber, toolRun } from "./format.js";
import { statementLabel, timedQuery } from "./workloads.js";

/** The label and the unit follow the locale. The bracket repeats the same time. */
const LABEL = "Time|Zeit|Temps|Durée|Duración|Tempo|Tid|Čas|Czas|Süre|작업시간|时间|時間|Время|Час";
const TIMING = new RegExp(
  String.raw`^(.{0,80}?(?:[:)\]]|\s\s|^|^--)) *(?:${LABEL}) ?: *(\d[\d.,]{0,20}) ?(?:ms|мс|ミリ秒)(?![a-z])(?: \([\d:., d]{5,24}\))?((?:\s*(?:--|<-+|[(#])|\s\s).{0,80})?$`,
  "i",
);
const ERROR =
  /^(?:psql:.{0,200}: )?(?:ERROR|FATAL|FEHLER|ERREUR|ERRORE|ОШИБКА|错误|エラー) ?:|^server closed the connection|^(?:\^C)?Cancel request sent/;
const ERROR_DETAIL = /^(?:[A-ZÄÉ]+(?: \d+)? ?:|\s|The connection to|Attempting reset)/;
/** Statements that do no work of the query's. */
const HOUSEKEEPING =
  /^(?:set|reset|show|begin|start transaction|rollback|abort|savepoint|release|discard|deallocate|prepare|listen|load|drop \w+ if exists)\b/i;
/** With the round trip to a distant server. */
const SLOWEST_SET_MS = 300;
/** How far under a SHOW its timing stands, after the one row of its answer. */
const BELOW_SHOW = 6;
/** What psql prints for a statement that returns no rows. */
const TAG = /^(?:[A-Z]{3,10}(?: [A-Z]{3,12}){0,2})(?= \d|$)/;

export function isTiming(text: string): boolean {
  return text.length < 240 && TIMING.test(text);
}

function errorAbove(lines: readonly Line[], at: number): string | undefined {
  for (const { text } of lines.slice(Math.max(0, at - 12), at).reverse()) {
    if (ERROR.test(text)) return `the statement failed: ${text.replace(/^.*?: +/, "").slice(0, 80)}`;
    if (!ERROR_DETAIL.test(text) || isTiming(text)) return undefined;
  }
  return undefined;
}

/** The head of the rows that a timing follows. It tells statements apart that are not shown. */
function answerAbove(lines: readonly Line[], at: number): string | undefined {
  const last = lines[at - 1]?.text === "" ? at - 2 : at - 1;
  const rule = last - 1 - Number(/^\((\d{1,4}) rows?\)$/.exec(lines[last]?.text ?? "")?.[1]);
  return /^-[-+]+$/.test(lines[rule]?.text ?? "")
    ? lines[rule - 1]?.text.slice(0, 200).trim().replace(/\s+/g, " ")
    : undefined;
}

/** psql's \timing: one line is one run of the statement before it. */
export const psql: Format = {
  name: "psql",
  lines: [
    {
      sign: /time: /,
      pattern:
        /(?<!(?:planning|execution|connection|total|elapsed) |\w)time: \d[\d.,]{0,20} ms(?: \([\d:.,]{5,16}\))?/g,
    },
  ],

  read(lines, at) {
    const line = lines[at] as Line;
    const [, before, digits, after] = (line.text.length < 240 && TIMING.exec(line.text)) || [];
    if (digits === undefined) return undefined;
    const tag = TAG.exec(lines[at - 1]?.text.trim() ?? "")?.[0] ?? "";
    if (HOUSEKEEPING.test(tag)) return { runs: [], end: at + 1 };
    const failure = errorAbove(lines, at);
    const labels = labelsBeside(line, before, after?.replace(/^[\s<#-]+/, "").replace(/\(?[~+-]?[\d.]+ ?[%x].*/, ""));
    const time = inMilliseconds(printedNumber(digits) ?? 0, "ms");
    const answer = answerAbove(lines, at);
    if (answer) labels.push(...keyedLabels({ answer }, "hint", "statement", line.number));
    // A round count of rows was chosen, where any other may differ from run to run.
    const rows = /^(?:COPY|INSERT 0) ([1-9]\d?0{3,})$/.exec(lines[at - 1]?.text.trim() ?? "")?.[1];
    if (rows) labels.push(...keyedLabels({ rows }, "hint", "statement", line.number));
    const run = toolRun("psql", [line], { metrics: failure ? {} : { time_ms: time }, failure, labels });
    return {
      runs: [
        /^(?:INSERT|UPDATE|DELETE|COPY|CREATE|DROP|ALTER|VACUUM|ANALYZE|COMMIT|TRUNCATE|REINDEX)/.test(tag)
          ? { ...run, labels: [...labels, ...statementLabel(tag, line.number)] }
          : run,
      ],
      end: at + 1,
    };
  },

  withTyped(run, { statement }) {
    if (!statement) return run;
    // A timing further down, with a build's name, or longer than a SET takes, is that of a statement which is not shown.
    const isTooLong = /^(?:set|show) /i.test(statement.text) && (run.run.metrics.time_ms ?? 0) > SLOWEST_SET_MS;
    const distance = run.line - statement.line;
    const isBelow = distance <= 2 || (distance === BELOW_SHOW && /^show /i.test(statement.text));
    if (HOUSEKEEPING.test(statement.text))
      return isBelow && !isTooLong && !run.labels.some(({ text }) => namesBuild(text)) ? undefined : run;
    // Within a script, only the answers tell its statements apart.
    const answer = statement.text.endsWith(".sql") && run.labels.find(({ key }) => key === "statement")?.text;
    const hints = keyedLabels(answer ? { answer } : {}, "hint", "statement", run.line);
    const labels = run.labels.filter(({ key }) => key !== "statement");
    return { ...run, labels: [...labels, ...statementLabel(statement.text, statement.line), ...hints] };
  },

  /** A failed statement that no build ever finished was a slip of the hand, unless its build finished nothing. */
  reconcile(runs) {
    const cells = groupBy(runs, ({ cell }) => cell);
    const isSlip = (cell: string): boolean =>
      cells.size > 1 && !cells.get(cell)?.some(({ tool, status }) => tool !== "psql" || status === "complete");
    const working = new Set(runs.filter(({ status }) => status === "complete").map(({ build }) => build));
    // Where the results are another tool's, as plans are, psql times only the failures.
    const isAlone = !runs.some(({ tool, status }) => tool === "psql" && status === "complete");
    const isFatal = ({ details }: Run): boolean =>
      isAlone &&
      !details.incompleteBecause?.includes("user request") &&
      FATAL_TO_STATEMENT.test(details.incompleteBecause?.replace(/^.*?:/, "ERROR:") ?? "");
    const kept = runs.filter(
      (run) => run.status === "complete" || !isSlip(run.cell) || !working.has(run.build) || isFatal(run),
    );
    return { runs: kept, notes: [] };
  },

  suggest: timedQuery,
};
