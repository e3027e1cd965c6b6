import { distinct, groupsOf, picked } from "../base/collections.js";
import { PgverdictError } from "../base/errors.js";
import { list, quoted } from "../base/phrases.js";
import { inferBaseline, releaseBeside } from "../ingest/lexicon/baseline.js";
import { byPreference, type Direction, hasTimeTwice } from "../model/measures.js";
import { progressMeans } from "../model/progress.js";
import type { Sample } from "../model/schema/result.js";
import type { Run } from "../model/schema/run.js";
import { directionOf } from "./chosen-metrics.js";
import { isUsable } from "./failed-runs.js";
import type { Settings } from "./options.js";
import { sampleOf } from "./samples.js";

/** One build's runs in one cell. `runs` holds them all, by index into the dataset; `samples` only the usable values. */
export interface Side {
  build: string;
  runs: { run: Run; index: number }[];
  samples: Map<string, Sample>;
}

export interface Cell {
  cell: string;
  config: Run["config"];
  /** The baseline first. */
  sides: [Side, ...Side[]];
  /** Nothing but its coming first chose the baseline. */
  baselineByOrder: boolean;
  /** A build whose name makes it as likely a baseline. */
  rivalBaseline: string | undefined;
  /** Which way is better for each of its metrics, in the order in which they qualify as primary. */
  metrics: Map<string, Direction>;
}

/** Whether a side is the archived entries that --against-history added. */
export const isHistory = ({ runs }: Side): boolean => runs[0]?.run.details.entry !== undefined;

/** Where planning takes so many times as long as execution, a query's time is nearly all planning. */
const MOSTLY_PLANNING = 10;

function isMostlyPlanning({ samples }: Side): boolean {
  const [planning, execution] = [samples.get("planning_time_ms"), samples.get("time_ms")];
  return !!planning && !!execution && planning.median > MOSTLY_PLANNING * execution.median;
}

/** The metrics that some sides' verdict rests on: those that were chosen, or else the most telling that all have. */
export function primaryMetrics(cell: Cell, sides: readonly Side[], settings: Settings): string[] {
  const common = [...cell.metrics.keys()].filter((metric) => sides.every(({ samples }) => samples.has(metric)));
  return settings.metrics.length > 0
    ? common.filter((metric) => settings.metrics.some(({ name }) => name === metric))
    : common.filter((metric, at) => at === 0 || (metric === "planning_time_ms" && cell.sides.some(isMostlyPlanning)));
}

/** A cell's name starts with its tool's. */
export function toolOf(cell: string): string {
  return /^[\w.+-]*/.exec(cell)?.[0] ?? "";
}

/** When no run at all is complete, progress lines are the only result there is. */
export function withLastResort(runs: readonly Run[]): Run[] {
  if (runs.some(isUsable)) return [...runs];
  return runs.map((run) =>
    run.details.basis === "progress" && run.progress.length > 0
      ? { ...run, metrics: progressMeans(run.progress) }
      : run,
  );
}

export function metricNames(runs: readonly Run[]): Set<string> {
  const names = new Set<string>();
  for (const { metrics } of runs) for (const name in metrics) names.add(name);
  return names;
}

function metricsOf(runs: readonly Run[], { metrics: chosen }: Settings): Cell["metrics"] {
  const names = metricNames(runs);
  // Runs that an older release stored have a time only under its older name, and must not drop out.
  const isOlderNameFuller =
    runs.some(({ metrics }) => hasTimeTwice(metrics)) &&
    runs.some(({ metrics }) => metrics.latency_avg_ms !== undefined && metrics.time_ms === undefined);
  if (isOlderNameFuller && runs.every(({ metrics }) => metrics.time_ms === undefined || hasTimeTwice(metrics)))
    names.delete("time_ms");
  const ordered = distinct([
    ...chosen.map(({ name }) => name),
    ...byPreference(names, runs[0]?.config.rate !== undefined),
  ]);
  return new Map(ordered.map((metric) => [metric, directionOf(metric, runs, chosen)]));
}

/** The builds that a user's name means: itself, else by letter case, else the ones that differ only in a remark, else by a unique part. */
function chosenBaselines(name: string, builds: readonly string[]): string[] {
  const lower = name.toLowerCase();
  const containing = builds.filter((build) => build.toLowerCase().includes(lower));
  const found = [
    builds.filter((build) => build === name || build.startsWith(`${name} (`)),
    containing.filter((build) => build.length === name.length),
    containing.length === 1 ? containing : [],
  ].find(({ length }) => length > 0);
  if (found) return found.sort((a, b) => a.length - b.length);
  const cause = `the baseline ${quoted(name)} ${containing.length > 1 ? "fits more than one build" : "is not among the builds"}`;
  throw new PgverdictError(
    cause,
    `Choose from ${list(
      (containing.length > 1 ? containing : builds).map((build) => `"${build}"`),
      12,
    )}.`,
  );
}

/** What a text says of its baseline holds only among its own builds. */
function statedBaseline(sides: readonly Side[]): string | undefined {
  const stated = sides.find(({ runs }) => runs[0]?.run.details.isBaseline);
  const fileOf = (side: Side | undefined): string | undefined => side?.runs[0]?.run.source.file;
  return stated && sides.every((side) => fileOf(side) === fileOf(stated)) ? stated.build : undefined;
}

export function groupIntoCells(runs: readonly Run[], settings: Settings): Cell[] {
  const builds = distinct(runs.map(({ build }) => build));
  const chosen = settings.baseline === undefined ? [] : chosenBaselines(settings.baseline, builds);
  const places = new Map(builds.map((build, index) => [build, index]));
  const baselines = new Map<string, ReturnType<typeof inferBaseline>>();
  const indexed = runs.map((run, index) => ({ run, index }));
  return picked(
    groupsOf(indexed, ({ run }) => run.cell),
    (members): Cell | undefined => {
      const metrics = metricsOf(
        members.map(({ run }) => run),
        settings,
      );
      const sides = groupsOf(members, ({ run }) => run.build)
        .map((own): Side => {
          const { build } = own[0].run;
          const samples = new Map<string, Sample>();
          for (const metric of metrics.keys()) {
            const sample = sampleOf(build, own, metric, settings.alpha);
            if (sample) samples.set(metric, sample);
          }
          return { build, runs: own, samples };
        })
        .filter(({ samples }) => samples.size > 0)
        // One order for all cells, so that a baseline chosen by order is the same in each.
        .sort((a, b) => (places.get(a.build) ?? 0) - (places.get(b.build) ?? 0));
      const [first] = sides;
      if (!first) return undefined;
      const named =
        sides.find(isHistory)?.build ??
        chosen.find((name) => sides.some(({ build }) => build === name)) ??
        statedBaseline(sides);
      const isUsersOrder = sides.every(({ runs: [own] }) =>
        /argument|manifest|--rename/.test(own?.run.labels[0]?.from ?? ""),
      );
      const id = `${isUsersOrder} ${sides.map(({ build }) => places.get(build))}`;
      const inferred =
        baselines.get(id) ?? inferBaseline([first.build, ...sides.slice(1).map(({ build }) => build)], isUsersOrder);
      baselines.set(id, inferred);
      // An archived master that comes before today's master is the baseline, whatever the entry is called.
      const likely = first.runs[0]?.run.details.archivedBuild === inferred.build ? first.build : inferred.build;
      const baseline = sides.find(({ build }) => build === (named ?? likely)) ?? first;
      const { cell, config } = members[0].run;
      const others = sides.filter((side) => side !== baseline);
      const baselineByOrder = !named && !inferred.reasoned;
      const rivalBaseline =
        named || isUsersOrder
          ? undefined
          : releaseBeside(
              baseline.build,
              others.map(({ build }) => build),
            );
      return { cell, config, sides: [baseline, ...others], baselineByOrder, rivalBaseline, metrics };
    },
  );
}
