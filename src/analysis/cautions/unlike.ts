import { mean } from "simple-statistics";
import { distinct, groupBy, isDefined, total } from "../../base/collections.js";
import { amount, list, quoted, signedPercent } from "../../base/phrases.js";
import { shellQuote } from "../../ingest/text/shell.js";
import { measureOf } from "../../model/measures.js";
import { note } from "../../model/notes.js";
import type { Note } from "../../model/schema/dataset.js";
import type { Run } from "../../model/schema/run.js";
import type { Side } from "../cells.js";
import { isUsable } from "../failed-runs.js";
import { wasMeasuredInRounds } from "../pairing.js";
import type { Evidence } from "./evidence.js";

const usable = ({ runs }: Side): Run[] => runs.map(({ run }) => run).filter(isUsable);

/** Describes the first comparison whose two builds have no value of some detail in common. */
function firstDifference({ primaries }: Evidence, detailOf: (run: Run) => string | undefined): string | undefined {
  for (const { baseline, candidate } of primaries) {
    if (baseline.runs.every(({ run }) => detailOf(run) === undefined)) continue;
    const [left = [], right = []] = [baseline, candidate].map((side) =>
      distinct(usable(side).map(detailOf).filter(isDefined)),
    );
    const shared = new Set(left);
    if (left.length > 0 && right.length > 0 && !right.some((value) => shared.has(value))) {
      return `${list(left, 2)} for ${quoted(baseline.build)}, ${list(right, 2)} for ${quoted(candidate.build)}`;
    }
  }
  return undefined;
}

/** The evidence without the comparisons whose builds took turns in one measurement. */
function measuredApart(evidence: Evidence): Evidence {
  const primaries = evidence.primaries.filter(({ baseline, candidate }) => !wasMeasuredInRounds(baseline, candidate));
  return { ...evidence, primaries };
}

/** Within one measurement the commands differ on purpose. Between two, or within one build, that is news. */
function unlikeMeasurements(evidence: Evidence): Note[] {
  if (!evidence.runs.some(({ details }) => details.machine ?? details.measurement)) return [];
  const apart = measuredApart(evidence);
  const sides = distinct(evidence.cells.flatMap(({ sides }) => sides));
  const details: Record<string, (run: Run) => string | undefined> = {
    machines: ({ details }) => details.machine,
    commands: ({ details: { measurement, prepare, command, cleanup } }) =>
      measurement && `\`${[prepare, command, cleanup].filter(Boolean).join("; ")}\``,
  };
  return Object.entries(details).flatMap(([what, detailOf]) => {
    const valuesOf = (side: Side): string[] => distinct(usable(side).map(detailOf).filter(isDefined));
    const mixed = sides.find((side) => valuesOf(side).length > 1);
    const between = firstDifference(apart, detailOf);
    const messages = [
      mixed && `The runs of ${quoted(mixed.build)} are pooled, but their ${what} differ: ${list(valuesOf(mixed))}.`,
      between && `The ${what} differ: ${between}.`,
    ];
    return messages.flatMap((message) =>
      message ? [note("settings-differ", message, "Make sure that this difference does not matter.")] : [],
    );
  });
}

/** An archived or measured result has a date, and a plain log has none. */
function differentDays(evidence: Evidence): string | undefined {
  if (!evidence.runs.some(({ details }) => details.date)) return undefined;
  const apart = measuredApart(evidence);
  const dayOf = ({ details }: Run): string | undefined => details.date?.slice(0, 10);
  const known = firstDifference(apart, dayOf);
  const halfKnown = firstDifference(apart, (run) => dayOf(run) ?? "no date");
  return known ? `are from different days: ${known}` : halfKnown && `may be from different days: ${halfKnown}`;
}

export function unlikeConditions(evidence: Evidence): Note[] {
  const versionOf = ({ details }: Run): string | undefined =>
    details.toolVersion ?? (details.printed?.tps_including_connections ? "13 or older" : undefined);
  const versions = firstDifference(evidence, versionOf);
  const tool =
    versions &&
    evidence.primaries.find((each) => firstDifference({ ...evidence, primaries: [each] }, versionOf))?.baseline.runs[0]
      ?.run.tool;
  const days = differentDays(evidence);
  // Runs of a fixed amount of work differ in length by their speed alone.
  const lengths = firstDifference(evidence, ({ details: { seconds, basis }, metrics }) =>
    Number.isInteger(seconds) && basis !== "progress" && metrics.time_ms === undefined ? `${seconds} s` : undefined,
  );
  return [
    ...unlikeMeasurements(evidence),
    ...(versions
      ? [
          note(
            "versions-differ",
            `The ${tool} versions differ: ${versions}.`,
            `Measure both with one ${tool}, so that only the build differs.`,
          ),
        ]
      : []),
    ...(days
      ? [
          note(
            "different-days",
            `The results ${days}.`,
            "Machines change; confirm a small difference by running both now.",
          ),
        ]
      : []),
    ...(lengths
      ? [
          note(
            "settings-differ",
            `The runs differ in length: ${lengths}.`,
            "Run both for the same time; caches and checkpoints depend on it.",
          ),
        ]
      : []),
  ];
}

/** tps counts successes only, so a build can look faster by failing or skipping more. */
export function failuresDiffer({ primaries, runs }: Evidence): Note[] {
  if (!runs.some(({ metrics }) => metrics.failed || metrics.skipped)) return [];
  const differences = primaries.flatMap(({ baseline, candidate }) =>
    (["failed", "skipped"] as const).flatMap((kind) => {
      const [left, right] = [baseline, candidate].map((side) => {
        const runs = usable(side);
        const lost = total(runs, ({ metrics }) => metrics[kind] ?? 0);
        const all = total(
          runs,
          ({ metrics }) => (metrics.transactions ?? Number.NaN) + (metrics.failed ?? 0) + (metrics.skipped ?? 0),
        );
        return lost === 0 ? "none" : all > 0 ? `${amount((100 * lost) / all)}%` : `${amount(lost / runs.length)} a run`;
      });
      return left === right
        ? []
        : [`${kind}: ${left} in ${quoted(baseline.build)}, ${right} in ${quoted(candidate.build)}`];
    }),
  );
  const message = `The builds lost different shares of their transactions (${differences.slice(0, 3).join("; ")}${differences.length > 3 ? "; and more" : ""}).`;
  return differences.length > 0
    ? [note("failures-differ", message, "Weigh that too: tps and latency count only the successes.")]
    : [];
}

/** The notify test prints the rate of its last second alone, which authors then quote. */
export function ratesDisagree({ primaries, runs }: Evidence): Note[] {
  if (!runs.some(({ metrics }) => metrics.sent_per_s)) return [];
  const found = primaries.flatMap(({ baseline, candidate }) => {
    const ratio = (rateOf: (run: Run) => number | undefined): number => {
      const [left = 0, right = 0] = [baseline, candidate].map((side) =>
        mean(usable(side).map((run) => rateOf(run) ?? Number.NaN)),
      );
      return right / left;
    };
    const [printed, overall] = [
      ratio(({ details }) => details.printed?.last_sent_per_s),
      ratio(({ metrics }) => metrics.sent_per_s),
    ];
    const disagree = Number.isFinite(printed * overall) && (printed - 1) * (overall - 1) < 0;
    return disagree
      ? [
          `${quoted(candidate.build)} is ${signedPercent(printed - 1)} by the printed rate but ${signedPercent(overall - 1)} by the totals`,
        ]
      : [];
  });
  return found.length > 0
    ? [note("rate-disagrees", `${list(found, 2)}.`, "Go by the totals: the printed (N/s) covers only the last second.")]
    : [];
}

export function tailWorse({ comparisons, settings: { margin } }: Evidence): Note[] {
  if (comparisons.every(({ metric }) => metric === comparisons[0]?.metric)) return [];
  const found = [...groupBy(comparisons, ({ cell, candidate }) => `${cell}\0${candidate.build}`).values()].flatMap(
    (rows) => {
      const rate = rows.find(({ metric, better }) => measureOf(metric).kind === "rate" && better === "higher");
      const isUp = (row: typeof rate): boolean =>
        row?.verdict !== "inconclusive" && row?.verdict !== "equivalent" && (row?.ratioOfMedians ?? 0) > 1 + margin;
      const tail = rows.find((row) => /_p99+_/.test(row.metric) && (isUp(row) || (row.ratioOfMedians ?? 0) > 1.25));
      if (!rate || !tail || !(isUp(rate) || rate.verdict === "better")) return [];
      const [gain, loss] = [rate, tail].map(
        ({ metric, ratioOfMedians }) => `${measureOf(metric).label} ${signedPercent((ratioOfMedians ?? 1) - 1)}`,
      );
      return [{ text: `${quoted(rate.candidate.build)} has ${gain} but ${loss}`, metric: tail.metric }];
    },
  );
  const [first] = found;
  return first
    ? [
        note(
          "tail-worse",
          `Throughput rose while the tail got worse: ${list(
            found.map(({ text }) => text),
            2,
          )}.`,
          `--metric ${first.metric} judges by the tail.`,
        ),
      ]
    : [];
}

/** EXPLAIN's execution time leaves planning out, which may be where a patch acts. */
export function planningDominates({ comparisons, settings }: Evidence): Note[] {
  const executions = new Map(
    comparisons.flatMap(({ cell, metric, primary, baseline }) =>
      primary && metric === "time_ms" && settings.metrics.length === 0 ? [[cell, baseline.median] as const] : [],
    ),
  );
  const dominated = comparisons.filter(
    ({ cell, metric, primary, baseline, candidate }) =>
      metric === "planning_time_ms" &&
      !primary &&
      Math.max(baseline.median, candidate.median) > (executions.get(cell) ?? Number.POSITIVE_INFINITY),
  );
  const [planning] = dominated;
  if (!planning?.ratioOfMedians) return [];
  const detail =
    executions.size > 1
      ? ` in ${distinct(dominated.map(({ cell }) => cell)).length} of the ${executions.size} workloads`
      : `, and is ${signedPercent(planning.ratioOfMedians - 1)} with ${quoted(planning.candidate.build)}`;
  const message = `The verdict rests on execution time, but planning takes longer${detail}.`;
  return [note("planning-dominates", message, "--metric planning judges by that.")];
}

export function assumptions({ cells, primaries, settings }: Evidence): Note[] {
  const notes: Note[] = [];
  const byOrder = primaries.find(({ cell }) => cell.baselineByOrder);
  if (byOrder) {
    const { build } = byOrder.baseline;
    notes.push(
      note(
        "assumed-baseline",
        `${quoted(build)} is the baseline only because it comes first.`,
        `Confirm with --baseline ${shellQuote(build)}, or name another.`,
      ),
    );
  }
  const rivalled = primaries.find(({ cell }) => cell.rivalBaseline);
  if (rivalled) {
    const [build, rival = ""] = [rivalled.baseline.build, rivalled.cell.rivalBaseline];
    notes.push(
      note(
        "assumed-baseline",
        `${quoted(build)} is the baseline, but if ${quoted(rival)} is an older release, the comparison is the wrong way round.`,
        `If so, pass --baseline ${shellQuote(rival)}; --baseline ${shellQuote(build)} confirms this reading.`,
      ),
    );
  }
  if (
    settings.metrics.length === 0 &&
    cells.some(({ config, metrics }) => config.rate !== undefined && metrics.has("latency_avg_ms"))
  ) {
    notes.push(
      note(
        "fixed-rate",
        "The rate was fixed, so the verdict rests on latency, which includes any schedule lag.",
        "--metric tps compares the rates reached.",
      ),
    );
  }
  return notes;
}
