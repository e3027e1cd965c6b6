import { distinct, groupsOf } from "../../base/collections.js";
import { count } from "../../base/phrases.js";
import { describeConfig, tellingKeys } from "../../model/config.js";
import { measureOf } from "../../model/measures.js";
import type { Comparison, Overall, Result, Sample } from "../../model/schema/result.js";
import type { Config } from "../../model/schema/run.js";
import { inSettingOrder, inVersionOrder } from "./build-order.js";
import { shortNames } from "./names.js";
import type { Tone } from "./view.js";

/** With more comparisons than a reader takes in row by row, a report sums them up. */
const MOST_ROWS_READ = 24;

export type Rows = [Comparison, ...Comparison[]];

/** What a report shows, and in which order. */
export interface Layout {
  /** Add the estimates, p values, each median's own interval, the method and every run. */
  explain?: boolean | undefined;
  /** List every comparison of a study, and shorten nothing. */
  full?: boolean | undefined;
  /** Leave out the workloads with no verdict of a change, or no large change where there is no test. */
  onlyChanged?: boolean | undefined;
  /** Which changes come first. By default the workloads keep their order. */
  sort?: "worst" | "best" | undefined;
  /** The keys down the side of a study's pivot table, and across its top. "build" is one of them. */
  pivotRows?: readonly string[] | undefined;
  pivotColumns?: readonly string[] | undefined;
}

/** One candidate against one baseline in one measure. */
export interface Pair {
  rows: Rows;
  /** The candidate's name, with whatever else tells this pair from the others. */
  label: string;
  overall: Overall | undefined;
  /** How many workloads its baseline has in comparisons, with any candidate. */
  workloads: number;
}

/** A result with the names that all parts of a report use for its builds and cells. */
export interface Context {
  result: Result;
  layout: Layout;
  /** The primary comparisons by voice, baseline and metric: the reply's first, quotations last. */
  groups: Rows[];
  /** The same by candidate. Quoted results are among them only when there are no others. */
  pairs: Pair[];
  isStudy: boolean;
  /** The pairs are one baseline's successive versions, and stand in that order. */
  isSeries: boolean;
  /** Baselines first. A build's place here gives it its colour. */
  builds: string[];
  /** A measure's label where the report has several primary ones, and otherwise nothing. */
  tellingLabel(metric: string): string;
  nameOf(build: string): string;
  configOf(cell: string): Config;
  /** Tells a cell from the others of its voice; a quotation's says that it is one. */
  titleOf(cell: string): string;
}

function pairsOf(
  groups: readonly Rows[],
  { overall }: Result,
  voiceOf: (cell: string) => string,
  nameOf: Context["nameOf"],
): Pair[] {
  const differ = (part: (row: Comparison) => string): boolean => distinct(groups.map(([row]) => part(row))).length > 1;
  const [byBaseline, byMetric, byVoice] = [
    differ(({ baseline }) => baseline.build),
    differ(({ metric }) => metric),
    differ(({ cell }) => voiceOf(cell)),
  ];
  return groups.flatMap((group) => {
    const workloads = distinct(group.map(({ cell }) => cell)).length;
    return groupsOf(group, ({ candidate }) => candidate.build).map((rows) => {
      const [{ baseline, candidate, metric, better, cell }] = rows;
      const label = [
        `${nameOf(candidate.build)}${byBaseline ? ` against ${nameOf(baseline.build)}` : ""}`,
        byMetric && measureOf(metric).label,
        byVoice && voiceOf(cell),
      ];
      const own = overall.find(
        (each) =>
          each.candidate === candidate.build &&
          each.baseline === baseline.build &&
          each.metric === metric &&
          (each.better ?? better) === better &&
          (each.voice ?? "") === voiceOf(cell),
      );
      return { rows, label: label.filter(Boolean).join(", "), overall: own, workloads };
    });
  });
}

export function contextOf(result: Result, layout: Layout = {}): Context {
  const configs = new Map<string, Config>();
  for (const { cell, config } of result.runs) configs.set(cell, config);
  const configOf = (cell: string): Config => configs.get(cell) ?? {};
  const voiceOf = (cell: string): string => String(configOf(cell).voice ?? "");
  const isQuoted = ([{ cell }]: Rows): boolean => voiceOf(cell).includes("quoted");
  const primaries = result.comparisons.filter(({ primary }) => primary);
  const groups = groupsOf(primaries, ({ cell, baseline, metric, better }) =>
    JSON.stringify([voiceOf(cell), baseline.build, metric, better]),
  );
  groups.sort((a, b) => Number(isQuoted(a)) - Number(isQuoted(b)));
  const builds = distinct([
    ...groups.flat().flatMap(({ baseline, candidate }) => [baseline.build, candidate.build]),
    ...distinct(result.runs.map(({ build }) => build)),
  ]);
  const names = shortNames(builds);
  const nameOf = (build: string): string => names.get(build) ?? build;
  const titleKeys = new Map(
    groupsOf(configs.keys(), voiceOf).map((cells) => [
      voiceOf(cells[0]),
      ["voice", ...tellingKeys(cells.map(configOf))],
    ]),
  );
  const own = groups.every(isQuoted) ? groups : groups.filter((group) => !isQuoted(group));
  const pairs = pairsOf(own, result, voiceOf, nameOf);
  const series =
    own.length === 1
      ? inVersionOrder(pairs, ({ rows }) => rows[0].candidate.build, own[0]?.[0].baseline.build ?? "")
      : undefined;
  const hasMeasures = distinct(result.summaries.flatMap(({ primary, metric }) => (primary ? [metric] : []))).length > 1;
  return {
    result,
    layout,
    groups,
    pairs: series ?? inSettingOrder(pairs, ({ rows }) => rows[0].candidate.build),
    isStudy:
      (own.flat().length > MOST_ROWS_READ || Boolean(layout.pivotRows ?? layout.pivotColumns)) &&
      pairs.some(({ rows }) => rows.length > 1),
    isSeries: series !== undefined,
    builds,
    configOf,
    tellingLabel: (metric) => (hasMeasures ? measureOf(metric).label : ""),
    nameOf,
    titleOf: (cell) => describeConfig(configOf(cell), titleKeys.get(voiceOf(cell))),
  };
}

export function toneOf({ verdict }: Pick<Comparison, "verdict">): Tone {
  return (
    ({ better: "good", worse: "bad", equivalent: "level", changed: "level" } as const)[verdict as string as "better"] ??
    "open"
  );
}

/** What stands for each sample. Where the input has no single runs, there is only a mean. */
export function centreOf(samples: readonly Sample[]): string {
  return distinct(samples.map(({ sd }) => (sd === undefined ? "median" : "mean")))
    .sort()
    .join(" or ");
}

/** "medians" or "means", for a sentence about some comparisons. */
export function centresOf(rows: readonly Comparison[]): string {
  const centre = centreOf(rows.flatMap(({ baseline, candidate }) => [baseline, candidate]));
  return centre.includes(" or ") ? "averages" : `${centre || "median"}s`;
}

export function runId(index: number | undefined): string {
  return `run-${(index ?? 0) + 1}`;
}

/** "one run a side", or "2 runs against 5". */
export function runCounts(rows: readonly Comparison[]): string {
  const sizes = distinct(rows.flatMap(({ baseline, candidate }) => [baseline.n, candidate.n])).sort((a, b) => a - b);
  const [fewest = 0] = sizes;
  if (rows[0]?.window) return count(rows[0].window.entries, "archived entry", "archived entries");
  return `${fewest === 1 ? "one run" : `${fewest} runs`} ${sizes.length === 1 ? "a side" : "on a side"}`;
}
