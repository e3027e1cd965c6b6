import { gathered, groupsOf } from "../../base/collections.js";
import { remembering } from "../../base/memoised.js";
import { measureOf } from "../../model/measures.js";
import type { Overrides } from "../../model/schema/source.js";
import type { Figure, Label } from "../figures/figure.js";
import { namesBuild } from "../lexicon/build-words.js";
import { termsOf, tidy } from "../lexicon/terms.js";
import { unitNamed } from "../lexicon/units.js";
import type { Pins } from "../pins.js";
import { checkBorrowedMeasures } from "./borrowed-measures.js";
import { measurerFor } from "./measures.js";
import { findFirstRuns, findRepeats } from "./repeats.js";
import { type Facet, facetsOf, isWritten, type Strand } from "./series.js";

/** The names by which --pin can mean a label's axis. */
const namesOf = ({ key, text, from }: Label): (string | undefined)[] => [
  key,
  text,
  termsOf(text).name,
  key === undefined ? from : undefined,
];

/**
 * Rows such as "build time", "query p50" and "query mean" are so many things that were timed, and not the measures of
 * one run. Changes the strands.
 */
function withTimesAsWorkloads(strands: readonly Strand[]): void {
  const times = strands.filter(({ measure }) => measureOf(measure).kind === "time");
  const rowOf = ({ figures: [{ labels }] }: Strand): Label | undefined =>
    labels.findLast(
      ({ from, kind, text }) => !kind && (from === "row" || from === "label") && termsOf(text).measure !== undefined,
    );
  const isNamed = (strand: Strand): boolean =>
    termsOf(rowOf(strand)?.text ?? "x").name !== "" && !namesBuild(rowOf(strand)?.text ?? "");
  if (
    strands.some(({ measure }) => measureOf(measure).kind === "rate") ||
    !times.some(({ measure }) => measure === "time_ms") ||
    !times.every((strand) => strand.measure === "time_ms" || isNamed(strand))
  )
    return;
  for (const strand of times) {
    const row = rowOf(strand);
    if (!row || strand.measure === "time_ms") continue;
    strand.measure = "time_ms";
    strand.facets = strand.facets.map((facet) =>
      facet.axis === row.axis && facet.kind === "name" ? { ...facet, value: tidy(row.text) } : facet,
    );
  }
}

/** As a table's only time, "exec (ms)" is no workload, and belongs with the counts beside it. Changes the strands. */
function findExecutionTime(strands: readonly Strand[]): void {
  const isExec = ({ axis, value }: Facet): boolean => axis === "column" && /^exec(?:ution)?$/i.test(value);
  const times = strands.filter(({ measure }) => measure === "time_ms");
  if (times.length === strands.length || !times.every(({ facets }) => facets.some(isExec))) return;
  for (const strand of times) strand.facets = strand.facets.filter((facet) => !isExec(facet));
}

function passageStrands(figures: readonly [Figure, ...Figure[]], pins: Pins, unit: Overrides["unit"]): Strand[] {
  const [{ passage }] = figures;
  const groups = gathered(
    groupsOf(figures, ({ labels }) => labels),
    (same) =>
      same.every(({ quantity }) => !quantity?.unit)
        ? [same]
        : groupsOf(
            same,
            ({ quantity }) =>
              quantity?.unit?.measure ?? same.find((each) => each.quantity?.unit)?.quantity?.unit?.measure,
          ),
  );
  const roles = new Map(
    pins.isEmpty
      ? []
      : groups.flatMap(([{ labels }]) =>
          labels.flatMap((label) => {
            const role = pins.roleOf(namesOf(label));
            return role ? [[label.axis, role] as const] : [];
          }),
        ),
  );
  const measurer = isWritten({ passage })
    ? measurerFor(groups, unit, (axis) => roles.get(axis) === "measure")
    : undefined;
  const sharedFacets = remembering((label: Label) => facetsOf(label));
  const strands = groups.map((own): Strand => {
    const { labels } = own[0];
    const { names, measure = "", unit: named, isAssumed = false, isFromAfar = false } = measurer?.(own) ?? {};
    const strand: Strand = {
      passage,
      figures: own,
      facets: [],
      measure,
      unit: named,
      isAssumed,
      isFromAfar,
      isPinned: false,
      isWarmup: false,
      statistic: undefined,
      repeat: undefined,
    };
    for (const label of labels) {
      if (roles.get(label.axis) !== "repeat" && label.key !== "unit" && label.from !== "--pin measure")
        strand.facets.push(...(names?.has(label) ? facetsOf(label, names.get(label)) : sharedFacets(label)));
      strand.isPinned ||= label.from.startsWith("--pin");
      if (label.kind) continue;
      const { statistic, repeat, isWarmup } = termsOf(label.text);
      // A title may speak of an "improvement" without making its figures one.
      const isOwn = label.from !== "heading" && label.axis !== "corner";
      if (isOwn ? statistic && strand.statistic !== "change" : statistic === "centre") strand.statistic = statistic;
      if (
        isOwn &&
        label.from !== "sentence" &&
        !labels.some(({ axis }) => axis === "side") &&
        /\S vs\.? \S/.test(label.text) &&
        label.text.split(/ vs\.? /).every(namesBuild)
      )
        strand.statistic = "change";
      strand.repeat = repeat || strand.repeat;
      strand.isWarmup ||= isWarmup;
    }
    return strand;
  });
  if (measurer) findRepeats(strands, (axis) => roles.has(axis));
  if (measurer && !roles.has("column")) findExecutionTime(strands);
  if (measurer && passage.kind !== "data") withTimesAsWorkloads(strands);
  return strands;
}

/** Takes the figures' labels apart, and names their measures. */
export function strandsOf(all: readonly Figure[], pins: Pins, unit: Overrides["unit"]): Strand[] {
  const figures = pins.isEmpty
    ? all
    : all.filter(({ labels }) => !labels.some(({ text }) => pins.roleOf([text, termsOf(text).name]) === "ignore"));
  const strands = gathered(
    groupsOf(figures, ({ passage }) => passage),
    (own) => passageStrands(own, pins, unit),
  );
  for (const voice of groupsOf(strands, ({ passage }) => passage.voice)) {
    findFirstRuns(voice);
    checkBorrowedMeasures(voice, unit && unitNamed(unit));
  }
  return strands;
}
