import { distinct, groupsOf, total } from "../../base/collections.js";
import { count } from "../../base/phrases.js";
import { measureOf } from "../../model/measures.js";
import { note } from "../../model/notes.js";
import { shapeOf } from "../blocks/block.js";
import type { Figure } from "../figures/figure.js";
import type { Ledger } from "../ledger.js";
import { differAsBuilds, namesBuild, versionIn } from "../lexicon/build-words.js";
import { unitNamed } from "../lexicon/units.js";
import { hasWord } from "../lexicon/words.js";
import { averagesNote } from "./averages.js";
import { derivedIn } from "./derived.js";
import { partsOf } from "./paths.js";
import { restates, roundedAgain, samplesOf, scaledValue } from "./rounding.js";
import { type Facet, isWritten, type Kept, placeOf, quantitiesOf, type Strand, sampleOf } from "./series.js";

/** "select" and "select-only", "insert" and "bulk insert", or "v16" and "pg 16". */
function areSpellings(one: string, other: string): boolean {
  const isCut = (short: string, long: string): boolean =>
    `${long}-`.startsWith(`${short}-`) || (long.endsWith(` ${short}`) && !namesBuild(short));
  return (
    isCut(one, other) ||
    isCut(other, one) ||
    (versionIn(one) !== undefined && versionIn(one) === versionIn(other) && !/\+/.test(one + other))
  );
}

/** Whether two figures stand under rival labels of one kind: two builds, two loads or two workloads. */
function areRivals(one: Strand, other: Strand): boolean {
  const isOfTest = ({ kind, value }: Facet): boolean => kind !== "name" || hasWord("workload", value);
  const rivals = (own: Facet, their: Facet): boolean =>
    own.axis === their.axis &&
    !areSpellings(own.value.toLowerCase(), their.value.toLowerCase()) &&
    (differAsBuilds([own.value, their.value]) ||
      (isOfTest(own) && isOfTest(their)) ||
      shapeOf(own.value) === shapeOf(their.value) ||
      (own.from === "heading" && namesBuild(own.value) && namesBuild(their.value)));
  return one.facets.some((own) => own.kind !== "hint" && other.facets.some((their) => rivals(own, their)));
}

/** Of the earlier figures with one value. */
const MOST_TWINS = 20;

/** The passages whose figures stand in a larger or earlier one too, as in a summary above and a table below. */
function givenAgain(passages: readonly Strand[][]): Strand[][] {
  const seen = new Map<string, Strand[]>();
  return passages
    .toSorted((a, b) => b.length - a.length)
    .filter((own) => {
      const figures = own.flatMap((strand) =>
        quantitiesOf(strand).map((quantity) => ({
          strand,
          mark: `${measureOf(strand.measure).kind} ${scaledValue(quantity, strand.unit)}`,
        })),
      );
      // One figure alone may agree by chance, unless it has many digits.
      const isTelling =
        distinct(figures.map(({ mark }) => mark)).length > 1 ||
        own.flatMap(quantitiesOf).some(({ value, step }) => value >= 1e5 * step);
      const isAgain =
        isTelling && figures.every(({ strand, mark }) => seen.get(mark)?.some((twin) => !areRivals(strand, twin)));
      for (const { strand, mark } of figures) seen.set(mark, [...(seen.get(mark) ?? []).slice(-MOST_TWINS), strand]);
      return isAgain;
    });
}

/** Passages that say again what other passages give more fully: in runs, or else with more digits. */
function summariesIn(strands: readonly Strand[]): Set<Strand> {
  const passages = groupsOf(strands, ({ passage }) => passage);
  const summaries = new Set<Strand>();
  if (passages.length < 2 || !strands.some((strand) => isWritten(strand) || strand.statistic)) return summaries;
  const repeated = new Set(
    groupsOf(
      strands.filter(({ statistic }) => !statistic),
      sampleOf,
    )
      .filter(
        (own) =>
          !isWritten(own[0]) ||
          groupsOf(own, ({ passage }) => passage.section).some(
            (near) => total(near, ({ figures }) => figures.length) > 1,
          ),
      )
      .flat(),
  );
  const hasRuns = new Set(strands.filter(({ statistic }) => !statistic).map(sampleOf));
  const drop = (
    candidates: readonly Strand[][],
    originals: readonly Strand[],
    isNew: (strand: Strand) => boolean,
  ): void => {
    if (candidates.length === 0 || originals.length === 0) return;
    const isRestated = restates(samplesOf(originals));
    for (const own of candidates) {
      const speeds = own.filter(({ measure }) => measureOf(measure).better !== "unknown");
      const figures = (speeds.length > 0 ? speeds : own).flatMap((strand) =>
        quantitiesOf(strand).map(
          (quantity) =>
            isNew(strand) &&
            (isRestated(quantity, strand.unit) ||
              (!!strand.isAssumed && quantity.step < 1 && isRestated(quantity, unitNamed("s")))),
        ),
      );
      const isSummary = figures.filter(Boolean).length > figures.length * 0.6;
      for (const strand of own)
        if (
          isSummary ||
          (strand.statistic && quantitiesOf(strand).every((quantity) => isRestated(quantity, strand.unit)))
        )
          summaries.add(strand);
    }
  };
  const left = (kinds: RegExp): Strand[][] =>
    passages.filter(([first]) => kinds.test(first.passage.kind) && !summaries.has(first) && !first.isPinned);
  drop(
    left(/table|list|data/),
    strands.filter((strand) => !isWritten(strand)),
    () => true,
  );
  drop(
    left(/table|list/),
    [...repeated].filter((strand) => !summaries.has(strand)),
    (strand) => !repeated.has(strand),
  );
  drop(
    left(/sentence/),
    strands.filter((strand) => strand.passage.kind !== "sentence" && !summaries.has(strand)),
    () => true,
  );
  for (const own of givenAgain(left(/table|list|sentence/))) for (const strand of own) summaries.add(strand);
  for (const own of roundedAgain(left(/table|list/))) for (const strand of own) summaries.add(strand);
  for (const strand of strands) if (strand.statistic && hasRuns.has(sampleOf(strand))) summaries.add(strand);
  return summaries;
}

/**
 * A file of hand-written figures that only repeats what a tool printed in another, as a script's CSV beside the logs
 * does, or that holds only the averages of the other files.
 */
function repeatingFiles(strands: readonly Strand[]): Strand[] {
  const all = groupsOf(strands, ({ passage }) => passage.voice.file);
  const written = all.filter((own) => own.every(isWritten) && own[0].passage.voice.origin.build === undefined);
  const printed = strands.filter(({ passage }) => passage.kind === "tool");
  const isAverages = (own: (typeof all)[number]): boolean =>
    own.every(({ statistic }) => statistic) || /summary[^/]*$/i.test(own[0].passage.voice.file);
  // A summary that is named after a build is that build's own result.
  const files =
    printed.length > 0
      ? written
      : written.filter((own) => isAverages(own) && !namesBuild(partsOf(own[0].passage.voice.file).stem));
  const originals = printed.length > 0 || files.length === 0 ? printed : all.filter((own) => !isAverages(own)).flat();
  if (files.length === 0 || originals.length === 0) return [];
  const byFile = groupsOf(originals, ({ passage }) => passage.voice.file);
  const isRestated = restates([...samplesOf(originals), ...(printed.length > 0 ? [] : byFile.flatMap(samplesOf))]);
  return files
    .filter((own) => {
      const rates = own.filter(({ measure }) => measure === "tps");
      const best = [rates.filter(({ isAssumed }) => !isAssumed), rates].find(({ length }) => length > 0) ?? own;
      const figures = best
        .filter(({ statistic }) => statistic !== "spread")
        .flatMap((strand) => quantitiesOf(strand).map((quantity) => ({ quantity, unit: strand.unit })));
      const matching = figures.filter(({ quantity, unit }) => isRestated(quantity, unit));
      return (
        matching.length > figures.length * 0.8 &&
        total(matching, ({ quantity }) => Math.log10(1 + quantity.value / quantity.step)) > 5
      );
    })
    .flat();
}

/** Leaves out warm-ups, and what the author worked out from runs that are themselves there. */
export function withoutRestatements(strands: readonly Strand[], ledger: Ledger | undefined): Kept<Strand> {
  const figuresOf = (some: Iterable<Strand>): Figure[] => [...some].flatMap(({ figures }) => figures);
  let kept = [...strands];
  const leave = (some: Iterable<Strand>, fate: "derived" | "ignored", why: string): Figure[] => {
    const gone = new Set([...some].filter(({ isPinned, passage }) => !isPinned && passage.kind !== "stored"));
    if (gone.size > 0) kept = kept.filter((strand) => !gone.has(strand));
    ledger?.enter(figuresOf(gone), fate, why);
    return figuresOf([...gone].filter(({ statistic }) => !statistic));
  };
  const warmups = leave(
    strands.every(({ isWarmup }) => isWarmup)
      ? []
      : strands.filter(({ isWarmup, passage }) => isWarmup && !passage.voice.origin.trial),
    "ignored",
    "it is labelled as a warm-up",
  );
  leave(
    groupsOf(kept.filter(isWritten), ({ passage }) => passage).flatMap(derivedIn),
    "derived",
    "it is worked out from the figures beside it",
  );
  const again = [
    ...leave(
      groupsOf(kept, ({ passage }) => passage.voice).flatMap((own) => [...summariesIn(own)]),
      "derived",
      "it restates figures that are given more fully",
    ),
    ...leave(repeatingFiles(kept), "derived", "it repeats a run in another file"),
  ];
  return {
    kept,
    notes: [
      warmups[0] &&
        note(
          // A label that was meant for one run may stand over all that follow.
          warmups.length > 2 * figuresOf(kept).length ? "unread-line" : "warm-up-skipped",
          `Left out as labelled warm-ups: ${count(warmups.length, "run")}.`,
          "To use one, name its build: --pin LINE=build:NAME.",
          placeOf(warmups[0]),
        ),
      again[0] &&
        note(
          "duplicate-input",
          `Left out as restating runs that are given in full: ${count(again.length, "figure")}.`,
          "If they are runs of their own, name their build: --pin LINE=build:NAME.",
          placeOf(again[0]),
        ),
      averagesNote(kept),
    ].filter((each) => each !== undefined),
  };
}
