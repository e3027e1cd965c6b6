import { gathered, groupsOf } from "../../base/collections.js";
import { remembering } from "../../base/memoised.js";
import type { Overrides } from "../../model/schema/source.js";
import type { Figure, Label } from "../figures/figure.js";
import { namesBuild } from "../lexicon/build-words.js";
import { termsOf } from "../lexicon/terms.js";
import { unitNamed } from "../lexicon/units.js";
import type { Pins } from "../pins.js";
import { checkBorrowedMeasures } from "./borrowed-measures.js";
import { measurerFor } from "./measures.js";
import { findExecutionTime, findFurtherTimes, findSizesBeside, findTimedWorkloads } from "./named-measures.js";
import { findFirstRuns, findRepeats } from "./repeats.js";
import { facetsOf, isWritten, type Strand } from "./series.js";

/** The names by which --pin can mean a label's axis. */
const namesOf = ({ key, text, from }: Label): (string | undefined)[] => [
  key,
  text,
  termsOf(text).name,
  key === undefined ? from : undefined,
];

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
  if (measurer && !roles.has("column"))
    for (const find of [findExecutionTime, findFurtherTimes, findSizesBeside]) find(strands);
  if (measurer && passage.kind !== "data") findTimedWorkloads(strands);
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
