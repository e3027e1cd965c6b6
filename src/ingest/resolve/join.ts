import { distinct, groupsOf } from "../../base/collections.js";
import { isSpeed, measureOf } from "../../model/measures.js";
import { type Figure, isTabular, type Measured } from "../figures/figure.js";
import { scaledValue } from "./rounding.js";
import { isRepeatNumber, isWritten, numbered, type Reading, type Series, type Strand, signatureOf } from "./series.js";

type Part = { figure: Figure; strand: Strand };

/** Shared by all written runs, of which a study has very many. */
const NO_PROGRESS: Measured["progress"] = [];

/** Beside tps these count failed transactions, which the gate looks at. One may be a part of another, so the largest stands for all. */
const FAILURES =
  /^(?:(?:n|num|total|serialization|deadlock)_)?(?:failed|failures|errors|aborts|aborted)(?:_(?:t[a-z]+|xacts?|count))?$/;

/** Hand-written figures are taken to come from the tool whose output stands beside them. */
function toolOf(strands: readonly Strand[], hasOlderName: boolean): string {
  const measures = new Set(strands.map(({ measure }) => measure));
  const printed = strands.find(
    ({ figures: [{ run }] }) => run && Object.keys(run.metrics).some((metric) => measures.has(metric)),
  );
  const isPgbench =
    hasOlderName || measures.has("tps") || measures.has("tps_including_connections") || measures.has("latency_avg_ms");
  return (
    printed?.figures[0].run?.tool ??
    strands.find(({ figures }) => figures[0].command)?.figures[0].command?.tool ??
    (isPgbench ? "pgbench" : "unknown")
  );
}

function readingOf(parts: readonly [Part, ...Part[]], tool: string, hasOlderName: boolean): Reading {
  const metrics: Measured["metrics"] = {};
  const { figure: first, strand: own } = parts[0];
  const basis = isTabular(own.passage) ? "table" : first.isListed ? "list" : "figure";
  const repeat = first.repeat ?? own.repeat;
  const details: Measured["details"] = isRepeatNumber(repeat) ? { basis, repeat } : { basis };
  let excerpt = first.excerpt ?? "";
  for (const { figure, strand } of parts) {
    if (figure.quantity) metrics[strand.measure] = scaledValue(figure.quantity, strand.unit);
    if (strand.spread) details.spread ??= { metric: strand.measure, ...strand.spread };
    // A missing count spoils nothing.
    if (figure.failure && (figure.quantity || isSpeed(strand.measure) || parts.length === 1))
      details.incompleteBecause ??= figure.failure;
    if (figure.line !== first.line) excerpt += `\n${figure.excerpt}`;
  }
  if (hasOlderName && metrics.time_ms !== undefined && metrics.tps === undefined)
    metrics.latency_avg_ms ??= metrics.time_ms;
  if (metrics.tps !== undefined && parts.length > 1) delete metrics.tps_including_connections;
  const failures = metrics.tps === undefined ? [] : parts.filter(({ strand }) => FAILURES.test(strand.measure));
  if (failures.length > 0) metrics.failed ??= Math.max(...failures.map(({ strand }) => metrics[strand.measure] ?? 0));
  if (first.command) details.command = first.command.text;
  const run: Measured = {
    tool,
    status: details.incompleteBecause ? "incomplete" : "complete",
    metrics,
    progress: NO_PROGRESS,
    details,
    excerpt,
  };
  return {
    run,
    figures: parts.map(({ figure }) => figure) as Reading["figures"],
  };
}

/** One list of figures for each measure gives a run for each place in them, or else for each line. */
function joinedParts(strands: readonly Strand[]): [Part, ...Part[]][] {
  const [only] = strands;
  if (only && strands.length === 1) return only.figures.map((figure) => [{ figure, strand: only }]);
  const lists = groupsOf(strands, ({ measure }) => measure).map((same) =>
    same
      .flatMap((strand) => strand.figures.map((figure) => ({ figure, strand })))
      .sort((a, b) => a.figure.line - b.figure.line),
  );
  const [first = []] = lists;
  if (
    lists.every(({ length }) => length === first.length) &&
    (first.length === 1 || strands[0]?.passage.kind !== "data" || lists.length === 1)
  )
    return first.map((_, index) => lists.map((list) => list[index]) as [Part, ...Part[]]);
  const places = lists.flatMap((list) =>
    groupsOf(list, ({ figure }) => figure.line).flatMap((same) =>
      same.map((part, index) => ({ part, place: `${part.figure.line} ${index}` })),
    ),
  );
  return groupsOf(places, ({ place }) => place).map((same) => same.map(({ part }) => part) as [Part, ...Part[]]);
}

/** A table of tps and a table of latency with the same labels describe the same runs. */
function joinPassages(series: readonly Series[]): Series[] {
  const joined = new Set<Series>();
  const metricsOf = ({ readings }: Series): string[] => Object.keys(readings[0].run.metrics);
  const isLoose = (each: Series): boolean =>
    each.passage.kind !== "stored" &&
    each.passage.kind !== "sentence" &&
    (isWritten(each) || metricsOf(each).join() === "latency_avg_ms");
  if (distinct(series.map(({ passage }) => passage)).length < 2) return [...series];
  for (const group of groupsOf(series.filter(isLoose), ({ facets }) => signatureOf(facets))) {
    const [first, ...others] = groupsOf(group, (each) => metricsOf(each).join());
    const targets = first?.flatMap(({ readings }) => readings) ?? [];
    for (const other of others) {
      const readings = other.flatMap((each) => each.readings);
      const kindsOf = (names: string[]): string[] =>
        names.map((name) => (measureOf(name).kind === "time" && name.startsWith("time") ? "latency_avg_ms" : name));
      if (
        readings.length !== targets.length ||
        kindsOf(metricsOf(other[0])).some((metric) =>
          kindsOf(Object.keys(targets[0]?.run.metrics ?? {})).includes(metric),
        )
      )
        continue;
      targets.forEach((target, index) => {
        const { run, figures } = readings[index] as Reading;
        const metrics = { ...target.run.metrics, ...run.metrics };
        if (metrics.tps !== undefined) delete metrics.tps_including_connections;
        target.run = { ...target.run, metrics, excerpt: `${target.run.excerpt}\n${run.excerpt}` };
        target.figures.push(...figures);
      });
      for (const each of other) joined.add(each);
    }
  }
  return series.filter((each) => !joined.has(each));
}

/** Makes runs of figures: those with the same labels and different measures are one run. */
export function seriesOf(strands: readonly Strand[]): Series[] {
  // A plain time in ms or us is also given under its older name.
  const hasOlderName = strands.some(
    ({ measure, unit, figures }) =>
      measure === "time_ms" && figures.some(({ quantity }) => ((quantity?.unit ?? unit)?.scale ?? 1) <= 1),
  );
  const tool = toolOf(strands, hasOlderName);
  return groupsOf(strands, ({ passage }) => passage.voice).flatMap((voice) =>
    joinPassages(
      groupsOf(voice, ({ passage }) => passage).flatMap((own): Series[] => {
        const [{ passage }] = own;
        if (isWritten(own[0]))
          return groupsOf(own, ({ facets }) => signatureOf(facets)).map((same) => ({
            passage,
            facets: same[0].facets,
            readings: joinedParts(same).map((parts) => readingOf(parts, tool, hasOlderName)) as Series["readings"],
          }));
        return own.flatMap(({ facets, figures, repeat }) =>
          figures.map(
            (figure): Series => ({
              passage,
              facets,
              readings: [{ run: numbered(figure.run as Measured, repeat), figures: [figure] }],
            }),
          ),
        );
      }),
    ),
  );
}
