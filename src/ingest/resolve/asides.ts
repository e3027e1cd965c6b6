import { distinct, groupsOf } from "../../base/collections.js";
import { list, quoted } from "../../base/phrases.js";
import { isSpeed } from "../../model/measures.js";
import { note } from "../../model/notes.js";
import type { Note } from "../../model/schema/dataset.js";
import { canNameBuild, leaningOf } from "../lexicon/build-words.js";
import { isWord, readsAsSentence } from "../lexicon/words.js";
import { buildsOf, comparedCells, type Placement, pinsFor, primaryOf } from "./placement.js";
import { isWritten, placeOf, signatureOf } from "./series.js";

const WORK = /^(?:statement|command|tables|script)$/;

/** A lone figure so many times larger or smaller than all results is of something else. */
const FAR = 30;

const isNamed = ({ build: { key = "", value } }: Placement): boolean =>
  !WORK.test(key) && canNameBuild(value) && leaningOf(value) !== undefined;
const lineOf = ({ series }: Placement): number => series.readings[0].figures[0].line;
const workOf = ({ series: { facets, readings } }: Placement): string =>
  readings[0].run.tool + signatureOf(facets.filter(({ key = "" }) => WORK.test(key)));

/**
 * Where a post compares named builds, what names none and does other work only describes the test: a timed step of
 * its set-up, or a list of settings and hardware above it. Such runs must not become builds beside the named ones.
 */
export function outsidersIn(voice: readonly Placement[]): Placement[] {
  const core = comparedCells(voice.filter((each) => isNamed(each) && each.series.passage.kind !== "sentence")).flat();
  if (core.length === 0) return [];
  const named = new Set(voice.filter(isNamed).map(({ series }) => series.passage));
  const start = Math.min(...core.map(lineOf));
  const works = new Set(core.map(workOf));
  const others = voice.filter(({ series }) => !series.build && !named.has(series.passage));
  const measures = new Set(core.map(primaryOf));
  const printed = others.filter(
    (each) =>
      each.series.passage.kind === "tool" &&
      each.series.readings[0].run.status === "complete" &&
      measures.has(primaryOf(each)),
  );
  const levels = core.flatMap(({ series }) => Object.values(series.readings[0].run.metrics));
  const isFarFromCore = ({ series: { readings } }: Placement): boolean =>
    readings.length === 1 &&
    Object.values(readings[0].run.metrics).every((value) =>
      levels.every((level) => value > FAR * level || value * FAR < level),
    );
  return [
    // The same other work under two labels is a comparison of its own.
    ...groupsOf(printed, workOf).flatMap((same) => (works.has(workOf(same[0])) || buildsOf(same).size > 1 ? [] : same)),
    ...voice.filter(
      ({ series, build }) =>
        series.passage.kind === "list" &&
        !series.build &&
        isWord("goal", build.value.toLowerCase()) &&
        series.readings.length === 1,
    ),
    ...others.filter(
      (each) =>
        each.series.passage.kind === "list" &&
        (lineOf(each) < start || readsAsSentence(each.build.value) || isFarFromCore(each)),
    ),
  ];
}

/** What was measured more than once may be a build after all, or a comparison of its own. */
export function outsiderNotes(outsiders: readonly Placement[]): Note[] {
  return groupsOf(outsiders, primaryOf).flatMap((own) => {
    if (!isSpeed(primaryOf(own[0])) || own.flatMap(({ series }) => series.readings).length < 2) return [];
    const names = list(distinct(own.map(({ build }) => quoted(build.value))));
    return note(
      "unread-line",
      `Not used, since they name no build and stand apart from those that do: the figures of ${names}.`,
      `If these are results, pass ${pinsFor(own, "test:NAME")}; if not, ${pinsFor(own, "ignore")}.`,
      placeOf(own[0].series.readings[0].figures[0]),
    );
  });
}

/** Beside a comparison, a hand-written figure whose build is compared with nothing is an aside. */
export function asidesIn(placements: readonly Placement[]): Set<Placement> {
  if (!placements.some(({ series }) => isWritten(series) && series.passage.kind !== "data")) return new Set();
  const cells = comparedCells(placements);
  const metricsOf = ({ series }: Placement): string[] => Object.keys(series.readings[0].run.metrics);
  const compared = new Set(
    cells
      .flatMap((cell) =>
        cell.filter(
          (each) =>
            cell.length > 200 ||
            cell.some(
              (other) =>
                other.build.value !== each.build.value &&
                metricsOf(other).some((metric) => metricsOf(each).includes(metric)),
            ),
        ),
      )
      .map(({ build }) => build.value),
  );
  // So is a lone timing that only illustrates a point.
  const printed = placements.filter(({ series }) => !isWritten(series));
  const isSlight = ({ series }: Placement): boolean =>
    series.passage.kind === "list" ||
    (printed.length === 1 &&
      printed[0]?.series === series &&
      cells.flat().some((each) => metricsOf(each)[0] === Object.keys(series.readings[0].run.metrics)[0]));
  // A failure has no figure to compare, and counts wherever its list does.
  const lists = new Set(cells.flat().map(({ series }) => series.passage));
  const isFailure = (each: Placement): boolean => metricsOf(each).length === 0 && lists.has(each.series.passage);
  return new Set(
    compared.size === 0
      ? []
      : placements.filter(
          (each) => isSlight(each) && !isFailure(each) && !each.series.build && !compared.has(each.build.value),
        ),
  );
}
