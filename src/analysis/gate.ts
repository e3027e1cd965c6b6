import { distinct, groupBy, groupsOf } from "../base/collections.js";
import { PgverdictError } from "../base/errors.js";
import { amount, count, list, quoted, signedPercent } from "../base/phrases.js";
import { describeConfig, varyingKeys } from "../model/config.js";
import type { History } from "../model/history.js";
import { type Direction, measureOf } from "../model/measures.js";
import { isDoubt } from "../model/notes.js";
import type { Comparison, Result } from "../model/schema/result.js";
import type { Config } from "../model/schema/run.js";
import { alphaOf } from "../model/verdicts.js";
import { holm } from "../stats/correction.js";
import { TOO_FEW_ENTRIES } from "./against-history.js";
import { directionFlag } from "./chosen-metrics.js";
import { describeFailures, failingBuilds } from "./failed-runs.js";
import { clearLosses, type Loss } from "./lost-transactions.js";

export type Gate = "worse" | "not-better";

export interface GateOptions {
  /** Default "worse". */
  failOn?: Gate | undefined;
  /** Also fail what cannot be tested, and a doubtful reading. */
  strict?: boolean | undefined;
  /** Let a candidate lack some of the baseline's workloads. */
  allowMissing?: boolean | undefined;
}

export interface GateOutcome {
  isTripped: boolean;
  /** Why it tripped, in words. */
  causes: string[];
  /** What weakens the outcome, whichever it is. */
  warnings: string[];
}

/** Words for a cell that tell it from the others, with a leading " at ". */
function placesIn(items: readonly { cell: string; config: Config }[]): (cell: string) => string {
  const configs = new Map(items.map(({ cell, config }) => [cell, config]));
  const keys = varyingKeys([...configs.values()]);
  return (cell) => describeConfig(configs.get(cell) ?? {}, keys).replace(/^(?=.)/, " at ");
}

function checkDirections(rows: readonly { better: Direction; metric: string }[]): void {
  const aimless = rows.find(({ better }) => better === "unknown");
  if (!aimless) return;
  throw new PgverdictError(
    `--fail-on cannot judge ${quoted(measureOf(aimless.metric).label)}, since nothing says which way is better`,
    `Pass ${directionFlag(aimless.metric)}.`,
  );
}

/** The changes that stand under Holm's correction within `family`, whatever corrected the result, and that matter. */
function firmChanges(family: readonly Comparison[], result: Result): Set<Comparison> {
  const [alpha, { margin }] = [alphaOf(result), result.settings];
  const tested = family.filter(({ p }) => p !== null);
  const { adjusted } = holm(
    tested.map(({ p }) => p ?? 1),
    alpha,
  );
  // A quiet history makes any small shift significant, so there the change itself must exceed the margin.
  const matters = ({ window, estimate, withinMargin }: Comparison): boolean =>
    window ? Math.abs(Math.log(estimate?.ratio ?? 1)) > Math.log1p(margin) : !withinMargin;
  return new Set(tested.filter((row, index) => (adjusted[index] ?? 1) <= alpha && matters(row)));
}

/** A median of 0 has no test, yet to lose all of a good thing, or to get a bad one from nothing, is worse. */
function isLossOfAll({ better, baseline, candidate }: Comparison): boolean {
  const [lesser, greater] = better === "higher" ? [candidate, baseline] : [baseline, candidate];
  return lesser.median === 0 && greater.median > 0;
}

function byVerdicts(result: Result, gate: Gate, at: (cell: string) => string): string[] {
  const primaries = result.comparisons.filter(({ primary }) => primary);
  // Where sleeping paces the senders, the rate cannot show a loss; the latency does.
  const paced = new Set(result.runs.filter(({ config }) => Number(config.sleep) > 0).map(({ cell }) => cell));
  const latencies = result.comparisons.filter(
    ({ cell, metric, primary }) => paced.has(cell) && metric === "latency_avg_ms" && !primary,
  );
  const firm = new Set([primaries, latencies].flatMap((family) => [...firmChanges(family, result)]));
  const isBetter = (row: Comparison): boolean => firm.has(row) && row.verdict === "better";
  const worse = [...primaries, ...latencies].filter(
    (row) => (firm.has(row) && row.verdict === "worse") || isLossOfAll(row),
  );
  const quicker = new Set(latencies.filter(isBetter).map(({ cell, candidate }) => `${cell}\0${candidate.build}`));
  const unproven = primaries.filter(
    (row) =>
      gate === "not-better" &&
      !isBetter(row) &&
      !worse.includes(row) &&
      !quicker.has(`${row.cell}\0${row.candidate.build}`),
  );
  return Object.entries({ "is worse": worse, "is not shown to be better": unproven }).flatMap(([words, rows]) =>
    groupsOf(rows, ({ candidate }) => candidate.build).map((own) => {
      const places = own.map(
        ({ cell, metric, ratioOfMedians: ratio }) =>
          `${measureOf(metric).label}${at(cell)} (${ratio === null ? "up from 0" : signedPercent(ratio - 1)})`,
      );
      return `${quoted(own[0].candidate.build)} ${words} in ${list(places)}`;
    }),
  );
}

/** The workloads and chosen measures that a baseline has and its candidate lacks. */
function byMissing({ comparisons, summaries, runs }: Result, at: (cell: string) => string): string[] {
  const voices = new Map(runs.map(({ cell, config }) => [cell, config.voice]));
  const tried = new Set(runs.map(({ cell, build }) => `${cell}\0${build}`));
  const measured = new Set(summaries.map(({ cell, build }) => `${cell}\0${build}`));
  const primaries = comparisons.filter(({ primary }) => primary);
  const compared = new Set(primaries.flatMap(({ baseline, candidate }) => [baseline.build, candidate.build]));
  const strangers = distinct(summaries.map(({ build }) => build)).filter((build) => !compared.has(build));
  const pairs = groupsOf(primaries, ({ baseline, candidate, cell }) =>
    JSON.stringify([baseline.build, candidate.build, voices.get(cell)]),
  );
  // Where the baseline lacks a workload another build takes its place, and is a candidate in the others.
  const had = groupBy(primaries, ({ cell, candidate }) => `${cell}\0${candidate.build}`);
  const lacks = pairs.flatMap((rows) => {
    const [{ baseline, candidate, cell: first }] = rows;
    const wanted = summaries.filter(
      ({ build, primary, cell }) => build === baseline.build && primary && voices.get(cell) === voices.get(first),
    );
    const missing = groupsOf(wanted, ({ cell }) => cell).flatMap((same) => {
      const [{ cell }] = same;
      const key = `${cell}\0${candidate.build}`;
      if (!measured.has(key)) return tried.has(key) ? [] : [`the workload${at(cell).replace(" at", "")}`];
      const metrics = had.get(key)?.map(({ metric }) => metric) ?? [];
      return same.length > metrics.length
        ? same
            .filter(({ metric }) => !metrics.includes(metric))
            .map(({ metric }) => `${measureOf(metric).label}${at(cell)}`)
        : [];
    });
    return missing.length > 0
      ? [`${quoted(candidate.build)} lacks what ${quoted(baseline.build)} has: ${list(missing)}`]
      : [];
  });
  // A quotation's lone result is nobody's candidate.
  const lone = strangers.filter((build) =>
    runs.some((run) => run.build === build && !String(run.config.voice).includes("quoted")),
  );
  return [
    ...lacks,
    ...(lone.length > 0 && compared.size + lone.length > 1
      ? [`no workload of ${list(lone.map(quoted))} has another build's result to compare with`]
      : []),
  ];
}

/** What makes a candidate broken, whatever its surviving runs say. */
function byFailures(result: Result, at: (cell: string) => string): string[] {
  const hasTwoBuilds = distinct(result.runs.map(({ build }) => build)).length > 1;
  const candidates = new Set(result.comparisons.map(({ candidate }) => candidate.build));
  const isBaseline = (build: string): boolean =>
    !candidates.has(build) && result.comparisons.some(({ baseline }) => baseline.build === build);
  const describeLoss = ({ comparison: { cell }, kind, baseline, candidate, areShares, rate }: Loss): string => {
    if (areShares)
      return `${kind} ${amount(100 * candidate)}% of its transactions${at(cell)}, against ${amount(100 * baseline)}%`;
    const own = rate ? `has ${rate} = ${amount(candidate)}` : `${kind} ${amount(candidate)} transactions a run`;
    return `${own}${at(cell)}, against ${amount(baseline)}`;
  };
  return [
    ...failingBuilds(result).flatMap((each) =>
      hasTwoBuilds && !each.isBaseline ? [describeFailures(each, quoted(each.build))] : [],
    ),
    ...result.notes.flatMap(({ code, message, builds }) =>
      code === "unfinished-measurement" && !builds?.every(isBaseline)
        ? [message.replace(/^The/, "the").replace(/\.$/, "")]
        : [],
    ),
    ...groupsOf(clearLosses(result), ({ comparison, kind }) => comparison.candidate.build + kind).map(
      ([first, ...others]) =>
        `${quoted(first.comparison.candidate.build)} ${describeLoss(first)}${others.length > 0 ? `, and more in ${count(others.length, "other workload")}` : ""}`,
    ),
  ];
}

/** A run that died without a word leaves only a gap. */
function fewerRunsWarning(result: Result, at: (cell: string) => string): string | undefined {
  const failing = new Set(failingBuilds(result).map(({ build }) => build));
  const short = result.comparisons.find(
    ({ primary, window, baseline, candidate }) =>
      primary && !window && candidate.runs.length < baseline.runs.length && !failing.has(candidate.build),
  );
  if (!short) return undefined;
  const { baseline, candidate, cell } = short;
  return `${quoted(candidate.build)} has fewer runs than ${quoted(baseline.build)}${at(cell)}, ${candidate.runs.length} against ${baseline.runs.length}; check that none of them died`;
}

/** No gate rests on the overall verdict, which assumes how far two batches of runs differ by chance. */
function overallWarning({ overall }: Result): string | undefined {
  const worse = overall.find(({ verdict }) => verdict === "worse");
  if (!worse?.estimate) return undefined;
  const change = signedPercent(worse.estimate.ratio - 1);
  return `${quoted(worse.candidate)} is worse overall (${change}), which no gate rests on; more runs of each workload would let it judge`;
}

/** A gate that takes "head" for the baseline when the user meant it as the candidate judges the wrong way round. */
export function baselineWarning({ runs, comparisons }: Result): string | undefined {
  const [first] = runs;
  const reversed = comparisons.find(({ candidate }) => candidate.build === first?.build);
  if (!reversed || !/argument|manifest/.test(first?.labels[0]?.from ?? "")) return undefined;
  return `the gate took ${quoted(reversed.baseline.build)} for the baseline because of its name, though ${quoted(reversed.candidate.build)} came first; pass --baseline to be sure`;
}

function outcomeOf(causes: string[], weaknesses: string[], warnings: string[], strict = false): GateOutcome {
  const all = strict ? [...causes, ...weaknesses] : causes;
  return { isTripped: all.length > 0, causes: all, warnings: strict ? warnings : [...weaknesses, ...warnings] };
}

function judgeResult(result: Result, { failOn = "worse", strict, allowMissing }: GateOptions): GateOutcome {
  const primaries = result.comparisons.filter(({ primary }) => primary);
  const at = placesIn(result.runs);
  const broken = [...byFailures(result, at), ...(allowMissing ? [] : byMissing(result, at))];
  if (primaries.length === 0 && broken.length === 0) {
    throw new PgverdictError(
      "--fail-on has no comparison to judge",
      "Give two builds with a workload in common; the report says what is missing.",
    );
  }
  checkDirections(primaries);
  const verdicts = byVerdicts(result, failOn, at);
  const untested = primaries.filter((row) => !row.estimate && !isLossOfAll(row));
  const doubt = result.notes.find(isDoubt);
  const weaknesses = [
    untested.length > 0 &&
      `${count(untested.length, "comparison")} could not be tested${untested.some(({ window }) => window) ? `; ${TOO_FEW_ENTRIES}` : ""}`,
    result.notes.some(({ code }) => code === "logged-error") && "a log tells of an error, though no run is missing",
    doubt && `the reading is in doubt: ${doubt.message.replace(/\.$/, "")}`,
  ];
  const warnings = [
    verdicts.length === 0 && overallWarning(result),
    result.notes.some(({ code }) => code === "assumed-baseline") &&
      "the baseline is a guess; pass --baseline to be sure",
    fewerRunsWarning(result, at),
    result.notes.some(({ code }) => code === "different-days") &&
      "the results may be from different days, whose noise this gate takes for the build's; --against-history allows for it",
    verdicts.length > 0 &&
      primaries.some(({ window }) => window) &&
      "one bad night looks the same, so measure once more, in a new batch",
  ];
  const said = (texts: (string | false | undefined)[]): string[] => texts.filter((text) => typeof text === "string");
  return outcomeOf([...verdicts, ...broken], said(weaknesses), said(warnings), strict);
}

function judgeHistory({ trends, failed }: History, { failOn = "worse", strict }: GateOptions): GateOutcome {
  if (failOn !== "worse") throw new PgverdictError("a history has no gain to prove", 'Gate it on "worse".');
  checkDirections(trends);
  const at = placesIn(trends);
  const hasBuilds = distinct(trends.map(({ build }) => build)).length > 1;
  const causes = trends.flatMap(({ cell, metric, build, changes, latest, points }) => {
    const what = `${measureOf(metric).label}${hasBuilds && build ? ` of ${quoted(build)}` : ""}${at(cell)}`;
    const standing = changes.filter(({ verdict, undoneAt }) => verdict === "worse" && undoneAt === null);
    if (standing.length === 0 && latest?.verdict === "worse")
      return [
        `${what} is unusually bad in the latest entry, ${quoted(points.at(-1)?.entry ?? "")} (${signedPercent(latest.ratio - 1)})`,
      ];
    return standing.map(
      ({ entry, before, after, commits }) =>
        `${what} has been worse since ${quoted(entry)} (${[before > 0 ? signedPercent(after / before - 1) : "up from 0", commits].filter(Boolean).join(", ")})`,
    );
  });
  if (failed) causes.push(`${count(failed.runs, "run")} of the latest entry, ${quoted(failed.entry)}, gave no result`);
  const untested = trends.filter(({ latest }) => (latest?.verdict ?? "untested") === "untested").length;
  return outcomeOf(
    causes,
    untested > 0 ? [`${count(untested, "trend")} could not be tested; ${TOO_FEW_ENTRIES} before the latest`] : [],
    [],
    strict,
  );
}

/** Whether a comparison's result, or a history, stops a build. It throws where there is nothing that it can judge. */
export function judgeGate(subject: Result | History, options: GateOptions = {}): GateOutcome {
  const { failOn = "worse" } = options;
  if (failOn !== "worse" && failOn !== "not-better")
    throw new PgverdictError(`unknown gate ${quoted(String(failOn))}`, "Choose worse or not-better.");
  return "trends" in subject ? judgeHistory(subject, options) : judgeResult(subject, options);
}
