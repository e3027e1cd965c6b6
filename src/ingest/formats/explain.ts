import { distinct } from "../../base/collections.js";
import { keyedLabels } from "../figures/figure.js";
import type { Line } from "../text/line.js";
import { endOf, type Format, labelsBeside, type Output, printedNumber, toolRun } from "./format.js";
import { isTiming } from "./psql.js";
import { shortLabel, statementLabel, timedQuery } from "./workloads.js";

const NODE =
  /\((?:cost=|actual (?:time|rows)|never executed)|\bactual time=|^\W*QUERY(?: PLAN)?\W*$|"Plan": |^\W*- Plan:|<explain xmlns/;
const TOTAL =
  /^(.{0,60}?(?:[:)\]]|\s\s|^)|\W*)\s*["<]?(planning|execution|total)[ -](?:time|runtime)(?:"?:|>) *(\d[\d.,]{0,20})(?: ?ms(?:ec)?\b|(?=[\s,+|]*$|<))(.{0,80})$/i;
/** What stands within a plan, even after an empty line or at the start of a line that a mail program broke. */
const IN_PLAN =
  /^\s*(?:->|PLAN$|[-─+]{5}|\(?(?:cost|actual|time|rows|width|loops)\b)|^\s*[A-Z][\w /-]{1,40}: .*\w|^\s*(?:Planning|JIT):$/;
const RELATION =
  /(?<!Bitmap Index |CTE |Function |Subquery |Values |WorkTable )Scan(?: Backward)?(?: using \S+)? on (?:\w+\.)?(\w+)|Relation[ -]Name(?:"?: "|>)(\w+)/g;
const METHOD =
  /\b(?<!Bitmap )(?:(?:Seq|Index|Index Only|Bitmap Heap|Foreign|Tid) Scan|Nested Loop|(?:Hash|Merge) (?:\w+ ){0,2}Join|(?:Hash|Group)Aggregate|Incremental Sort|Gather)\b/g;
const OPTIONS = /^explain\b\s*(?:\([^()]*\)|(?:analy[sz]e\s+|verbose\s+)*)\s*/i;

/** The end of a plan's nodes. They go on until a total, a prompt, or other text after an empty line. */
function nodesEnd(lines: readonly Line[], start: number): number {
  const continues = (text: string): boolean =>
    NODE.test(text) || TOTAL.test(text) || (IN_PLAN.test(text) && /^\s|=|^[-─P]/.test(text));
  return endOf(lines, start, (text, at) => {
    if (text === "") return continues(lines[at + 1]?.text.slice(0, 300) ?? "");
    return (
      at === start ||
      !(
        TOTAL.test(text) ||
        isTiming(text) ||
        /^\s*\(\d+ \S+\)$|^\S*=[#>] |^```|^\S.{0,60}:$(?<!Planning:|JIT:)/.test(text)
      )
    );
  });
}

/** A plan in JSON may be all on one line. */
function oneLinePlan(line: Line, at: number): Output | undefined {
  const total = (name: string): number | undefined =>
    printedNumber(new RegExp(`"${name} Time": ?([\\d.]+)`).exec(line.text)?.[1]);
  const metrics = { time_ms: total("Execution"), planning_time_ms: total("Planning") };
  return metrics.time_ms === undefined
    ? undefined
    : { runs: [toolRun("explain", [line], { metrics, ...planFacts(line.text, line) })], end: at + 1 };
}

/** Timing each node slows a query, so runs without it are another load. The tables read stand in for an unknown query. */
function planFacts(plan: string, { number }: Line): Pick<Output["runs"][number], "load" | "labels"> {
  const tables = distinct(Array.from(plan.matchAll(RELATION), ([, inText, inData]) => inText ?? inData ?? "")).sort();
  const stated = /Settings"?: (?:\{([^}]*)|((?:[\w.]+ = '[^']*',? ?)+))/.exec(plan)?.slice(1).join("") ?? "";
  const settings = [...stated.matchAll(/([\w.]+)(?: = '|": ?")([^'"]*)/g)];
  const methods = distinct(plan.match(METHOD) ?? []).join(", ");
  const isUntimed = /actual rows/i.test(plan) && !/actual (?:total )?time|\btime=/i.test(plan);
  return {
    load: isUntimed ? { timing: "off" } : {},
    labels: [
      ...keyedLabels(tables.length > 0 ? { tables: shortLabel(tables.join(" ")) } : {}, "name", "plan", number),
      ...keyedLabels(Object.fromEntries(settings.map(([, key, value]) => [key, value])), "setting", "plan", number),
      ...keyedLabels(methods ? { plan: shortLabel(methods) } : {}, "hint", "plan", number),
    ],
  };
}

/** EXPLAIN ANALYZE in any of its formats: one plan is one run. */
export const explain: Format = {
  name: "explain",
  lines: [
    {
      sign: /(?:planning|execution) time|runtime/,
      pattern: /(?:(?:planning|execution) time|total runtime): [\d.]{1,20} ms(?:ec)?/g,
    },
  ],

  read(lines, start) {
    const first = lines[start] as Line;
    if (!/time|cost=|QUERY|Plan|actual|explain/i.test(first.text)) return undefined;
    if (/"Plan": ?\{"/.test(first.text)) return oneLinePlan(first, start);
    const isPlan = NODE.test(first.text);
    if (!isPlan && !(TOTAL.test(first.text) && /\d ?ms/.test(first.text))) return undefined;
    // Beside the execution time, a script's "Total time" is another measure of the same run.
    const hasExecution = (at: number): boolean => /^\s*execution time/i.test(lines[start + at]?.text ?? "");
    if (/^\s*total time/i.test(first.text) && [-2, -1, 1].some(hasExecution)) return undefined;
    const afterNodes = isPlan ? nodesEnd(lines, start) : start;
    const totals = new Map<string, { value: number | undefined; line: Line; before: string; after: string }>();
    let end = afterNodes;
    // Triggers and JIT stand between the two totals.
    for (let at = afterNodes; at < Math.min(lines.length, afterNodes + 40) && !totals.has("time_ms"); at++) {
      const line = lines[at] as Line;
      const [, before = "", name, digits, after = ""] = TOTAL.exec(line.text) ?? [];
      const metric = name && (/^planning/i.test(name) ? "planning_time_ms" : "time_ms");
      if (
        metric
          ? totals.has(metric)
          : totals.size === 0 || NODE.test(line.text) || !/^(?:\s|Trigger|JIT|Serial|$)/.test(line.text)
      )
        break;
      if (metric)
        totals.set(metric, {
          value: printedNumber(digits),
          line,
          before,
          after: /^\s*[(<-]/.test(after) && !after.startsWith("</") ? after : "",
        });
      if (metric) end = at + 1;
    }
    const plan = lines
      .slice(start, afterNodes)
      .map(({ text }) => text)
      .join(" ");
    const last = totals.get("time_ms") ?? totals.get("planning_time_ms");
    const isCutOff =
      !totals.has("time_ms") &&
      /actual (?:total )?time/i.test(plan) &&
      /QUERY PLAN|"Plan"/.test(plan) &&
      lines.slice(end, end + 3).every(({ text }) => text === "") &&
      end + 3 > lines.length;
    if (!last && !isCutOff) return { runs: [], end };
    // With \timing on, a Time line follows for the same run.
    const footer = endOf(lines, end, (text, at) => at < end + 6 && /^[\s\]}+|]*$|^\s*\(\d+ \S+\)$/.test(text));
    const isTimedTwice =
      isTiming(lines[footer]?.text ?? "") && /^\s*\S+ ?:[^:]*(?:\(.*\))?$/.test(lines[footer]?.text ?? "");
    const { load, labels } = planFacts(plan, first);
    const run = toolRun("explain", last ? [...totals.values()].map(({ line }) => line) : [first], {
      metrics: { time_ms: totals.get("time_ms")?.value, planning_time_ms: totals.get("planning_time_ms")?.value },
      failure: isCutOff ? "the plan ends before its execution time" : undefined,
      load,
      labels: [
        ...(last ? labelsBeside(last.line, last.before.replace(/^\W+$/, ""), last.after.replace(/^[\s<-]+/, "")) : []),
        ...labels,
      ],
    });
    return { runs: [run], end: isTimedTwice ? footer + 1 : end };
  },

  withTyped(run, { statement }) {
    if (!statement || /^(?!explain|select|with|execute|update|delete|insert)/i.test(statement.text)) return run;
    const labels = run.labels.filter(({ key }) => key !== "tables");
    const load = /^explain\s*\([^()]*timing (?:off|false|0)/i.test(statement.text) ? { timing: "off" } : run.load;
    return {
      ...run,
      load,
      labels: [...labels, ...statementLabel(statement.text.replace(OPTIONS, ""), statement.line)],
    };
  },

  suggest: timedQuery,
};
