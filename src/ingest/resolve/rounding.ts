import { mean, median } from "simple-statistics";
import { distinct, groupsOf, total } from "../../base/collections.js";
import { namesBuild } from "../lexicon/build-words.js";
import { scaled, type Unit } from "../lexicon/units.js";
import type { Quantity } from "../quantities.js";
import { quantitiesOf, type Strand, sampleOf, signatureOf } from "./series.js";

export function scaledValue({ value, unit, suffix }: Quantity, fallback: Unit | undefined): number {
  if (suffix === "m" && (unit ?? fallback)?.kind === "time") return scaled(value, 60_000 / 1e6);
  // Nobody counts millions of megabytes.
  if (suffix === "M" && !unit && fallback?.kind === "size" && fallback.scale >= 2 ** 20)
    return scaled(value, 2 ** 20 / 1e6);
  return scaled(value, (unit ?? fallback)?.scale ?? 1);
}

/** Each sample's values for each of its metrics. */
export function samplesOf(strands: readonly Strand[]): number[][] {
  return groupsOf(strands, sampleOf).flatMap((own) => {
    const pairs = own.flatMap(({ figures, measure, unit }) =>
      figures.flatMap(({ run, quantity }): [string, number][] =>
        quantity ? [[measure, scaledValue(quantity, unit)]] : Object.entries(run?.metrics ?? {}),
      ),
    );
    return groupsOf(pairs, ([metric]) => metric).map((same) => same.map(([, value]) => value));
  });
}

export type Restates = (quantity: Quantity, unit?: Unit) => boolean;

/** Tells whether a written figure is, rounded, a value of some samples or the mean or median of one. */
export function restates(samples: readonly number[][]): Restates {
  // An author may leave a cold first run out of the average.
  const known = Float64Array.from(
    samples.flatMap((values) => [
      ...values,
      mean(values),
      median(values),
      ...(values.length > 3 ? [mean(values.slice(1))] : []),
    ]),
  ).sort();
  return (quantity, unit) => {
    const [value, scale] = [scaledValue(quantity, unit), (quantity.unit ?? unit)?.scale ?? 1];
    // Trailing zeros are rounding too, up to 3% of the figure.
    const zeros = Number.isInteger(quantity.value) ? (/0*$/.exec(String(quantity.value))?.[0].length ?? 0) : 0;
    const reach = scale * Math.max(quantity.step, Math.min(10 ** zeros / 2, quantity.value * 0.03) * Math.sign(zeros));
    let [low, high] = [0, known.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((known[middle] ?? 0) < value - reach / 2) low = middle + 1;
      else high = middle;
    }
    return (known[low] ?? Number.POSITIVE_INFINITY) < value + reach;
  };
}

/** Each figure is tried against all others, and a post has fewer. */
const MOST_FIGURES = 1000;

/** The passages whose figures all stand elsewhere, under the same name and with more digits. Few or short ones may agree by chance. */
export function roundedAgain(passages: readonly Strand[][]): Strand[][] {
  if (total(passages.flat(), ({ figures }) => figures.length) > MOST_FIGURES) return [];
  const figuresOf = (own: readonly Strand[]): { name: string; value: number; step: number }[] =>
    own.flatMap((strand) =>
      quantitiesOf(strand).map((quantity) => ({
        name: signatureOf(strand.facets.filter(({ from, value }) => from !== "heading" || namesBuild(value))),
        value: scaledValue(quantity, strand.unit),
        step: scaledValue({ ...quantity, value: quantity.step }, strand.unit),
      })),
    );
  const all = passages.flatMap(figuresOf);
  const isRounded = ({ name, value, step }: (typeof all)[number]): boolean =>
    value >= 1000 * step &&
    all.some((other) => other.name === name && other.step < step && Math.abs(other.value - value) <= step / 2);
  const isSummary = (own: readonly Strand[]): boolean =>
    distinct(own.map(sampleOf)).length > 2 && figuresOf(own).every(isRounded);
  return passages.filter(isSummary);
}
