import { groupsOf, maxBy, total } from "../../base/collections.js";
import type { Place } from "../../base/errors.js";
import { LIMITS } from "../../base/limits.js";
import { count, quoted } from "../../base/phrases.js";
import { note } from "../../model/notes.js";
import type { Note } from "../../model/schema/dataset.js";
import type { Run } from "../../model/schema/run.js";
import type { Measured } from "../figures/figure.js";
import type { Ledger } from "../ledger.js";
import { confirmable } from "../pins.js";
import { fixedFacet, type Kept, placeOf, type Reading, type Series } from "./series.js";

/** Six decimals do not agree by chance. */
function isPrecise({ tps }: Run["metrics"]): boolean {
  return /\.\d{4}/.test(String(tps));
}

function copiesNote(copies: number, place: Place): Note {
  return note(
    "duplicate-input",
    `${count(copies, "run")} stood in more than one place and counted once.`,
    "Pass each result once.",
    place,
  );
}

/** Whether an equal run elsewhere must be this one. A rounded figure is a copy only with the same label. */
function isUnmistakable({ log, metrics, details, histogram }: Measured): boolean {
  return histogram !== undefined || (log === undefined && isPrecise(metrics) && details.basis === "summary");
}

/** A line that was grepped from a summary has only its tps. */
function marksOf(run: Measured): unknown {
  return isUnmistakable(run) && isPrecise(run.metrics) ? run.metrics.tps : [run.metrics, run.progress.at(-1)];
}

/** A run that is quoted, or saved in a second file, counts once. The fullest, the least quoted and then the first copy stays. */
export function withoutCopies(series: readonly Series[], ledger: Ledger | undefined): Kept<Series> {
  const copies = new Set<Reading>();
  const own = series.filter(({ passage }) => !passage.voice.origin.trial && passage.kind !== "stored");
  const all = own.every(({ passage }) => passage.voice === own[0]?.passage.voice)
    ? []
    : own.flatMap(({ passage: { voice }, facets, readings }) =>
        readings.map((reading) => {
          const label = isUnmistakable(reading.run) ? "" : facets.findLast(({ kind }) => kind === "name")?.value;
          return {
            reading,
            voice,
            identity: JSON.stringify([voice.origin.build, marksOf(reading.run), label]),
          };
        }),
      );
  for (const same of groupsOf(all, ({ identity }) => identity)) {
    const original = maxBy(
      same,
      ({ reading, voice }) => Object.keys(reading.run.metrics).length - voice.depth / LIMITS.quoteDepth,
    );
    for (const { reading, voice } of same)
      if (
        voice !== original.voice &&
        (voice.depth > 0 || (isUnmistakable(reading.run) && voice.file !== original.voice.file))
      )
        copies.add(reading);
  }
  const figures = [...copies].map((reading) => reading.figures);
  ledger?.enter(figures.flat(), "ignored", "it is a copy of a run elsewhere");
  const kept =
    copies.size === 0
      ? series
      : series.flatMap((each) => {
          const [first, ...rest] = each.readings.filter((reading) => !copies.has(reading));
          return first ? [{ ...each, readings: [first, ...rest] as Series["readings"] }] : [];
        });
  // Voices never pool, and need a name only beside another.
  const crowded = new Set(
    groupsOf(kept, ({ passage }) => passage.voice.origin)
      .filter((same) => same.some(({ passage }) => passage.voice !== same[0].passage.voice))
      .map(([{ passage }]) => passage.voice.origin),
  );
  const first = figures.flat().find(({ passage }) => passage.voice.depth === 0);
  return {
    kept: kept.map((each) => {
      const { name, origin } = each.passage.voice;
      return name && crowded.has(origin)
        ? { ...each, facets: [fixedFacet("voice", name, "quotation"), ...each.facets] }
        : each;
    }),
    notes: first ? [copiesNote(copies.size, placeOf(first))] : [],
  };
}

/**
 * A copied file, our JSON beside its source or a digest beside its log would double a build's runs. They show once
 * the labels are known: the same sample gets the same figures from two inputs.
 */
export function withoutPooledCopies(
  runs: readonly Run[],
  originOf: (run: Run) => unknown,
): { runs: Run[]; notes: Note[] } {
  const copies = new Set<Run>();
  for (const sample of groupsOf(runs, ({ cell, build }) => `${cell}\0${build}`)) {
    const seen = new Set<string>();
    for (const own of groupsOf(sample, originOf)) {
      const marks = own.map(({ metrics, source, details, log }) =>
        JSON.stringify([
          metrics,
          !details.measurement && (log || isPrecise(metrics))
            ? log?.seconds.epoch[0]
            : [source.file, source.line, details.date],
        ]),
      );
      const whole =
        own.length > 2 && own.some(({ status }) => status === "complete") && !own[0].details.measurement
          ? JSON.stringify(own.map(({ metrics, progress }) => [metrics, progress.at(-1)]))
          : undefined;
      own.forEach((run, index) => {
        if (seen.has(marks[index] ?? "") || (whole && seen.has(whole))) copies.add(run);
      });
      for (const mark of [...marks, whole]) if (mark) seen.add(mark);
    }
  }
  const [first] = copies;
  const kept = runs.filter((run) => !copies.has(run));
  return { runs: kept, notes: [...(first ? [copiesNote(copies.size, first.source)] : []), ...sharedOutputNotes(kept)] };
}

/** Whether so many digits of timings would not agree by chance in any pair of `runs` runs. */
function isBeyondChance(excerpt: string, runs: number): boolean {
  const timings = excerpt.match(/(?<![\d.])\d+\.\d{3,}/g) ?? [];
  return total(timings, (timing) => timing.replace(/^[0.]+|\./g, "").length) > 6 + 2 * Math.log10(runs);
}

/** One output in the files of two builds, as when a terminal's whole history was saved twice, is a run of one of them. */
function sharedOutputNotes(runs: readonly Run[]): Note[] {
  const whole = runs.filter(({ status, excerpt }) => status === "complete" && excerpt.includes("\n"));
  for (const [first, ...others] of groupsOf(whole, ({ excerpt }) => excerpt)) {
    const twin = others.find(({ build, source }) => build !== first.build && source.file !== first.source.file);
    if (!twin || !isBeyondChance(first.excerpt, whole.length)) continue;
    const [one, other] = [first, twin].map(({ source }) => `${source.file}:${source.line}`);
    const message = `The same output counts for both ${quoted(first.build)} and ${quoted(twin.build)}: ${one} and ${other}.`;
    return [confirmable(message, "Leave out the copy with --pin FILE:LINE=ignore.", twin.source)];
  }
  return [];
}
