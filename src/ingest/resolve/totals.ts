import { geometricMean, max, mean, min, sum } from "simple-statistics";
import { distinct, groupsOf, total } from "../../base/collections.js";
import { shapeOf } from "../blocks/block.js";
import { leaningOf } from "../lexicon/build-words.js";
import type { Quantity } from "../quantities.js";
import { scaledValue } from "./rounding.js";
import { type Facet, quantitiesOf, type Strand, signatureOf } from "./series.js";

/** With fewer rows, or fewer digits in all, a row may be the sum or the mean of the others by chance. */
const FEWEST_ROWS = 3;
const FEWEST_DIGITS = 4;

interface Row {
  strand: Strand;
  facet: Facet;
}

const valuesOf = ({ strand }: Row, of: (quantity: Quantity) => number): number[] =>
  quantitiesOf(strand).map((quantity) => scaledValue({ ...quantity, value: of(quantity) }, strand.unit));

/**
 * How many digits of the last of some rows a summary of the others foretells, over all its runs. Zeros at the end count
 * for nothing, and nor do the digits that a mean shares with all its values. NaN if it is not that summary.
 */
function digitsForetold(summary: (values: number[]) => number, rows: readonly Row[]): number {
  const values = rows.map((row) => valuesOf(row, ({ value }) => value));
  const [own = [], last] = [values.pop(), rows.at(-1) as Row];
  if (values.length < FEWEST_ROWS || values.some((others) => others.length !== own.length || others.includes(0)))
    return Number.NaN;
  const steps = valuesOf(last, ({ step }) => step * (summary === sum ? Math.sqrt(values.length) : 1));
  const zeros = quantitiesOf(last.strand).map(({ text }) => /0*$/.exec(text)?.[0].length ?? 0);
  return total(own.entries(), ([run, value]) => {
    const [others, step = 0] = [values.map((each) => each[run] ?? 0), steps[run]];
    const range = summary === sum ? value : max(others) - min(others);
    return Math.abs(summary(others) - value) <= step
      ? Math.max(0, Math.log10(range / (2 * step)) - (zeros[run] ?? 0))
      : Number.NaN;
  });
}

function closingRows(axis: readonly Row[]): Strand[] {
  const names = distinct(axis.map(({ facet }) => facet.value));
  const last = names.pop() ?? "";
  if (leaningOf(last) || names.some((name) => shapeOf(name) === shapeOf(last))) return [];
  const columns = groupsOf(
    axis,
    ({ strand, facet }) => strand.measure + signatureOf(strand.facets.filter((each) => each !== facet)),
  );
  const isSummary =
    columns.every((rows) => rows.at(-1)?.facet.value === last) &&
    [sum, mean, geometricMean].some(
      (summary) => total(columns, (rows) => digitsForetold(summary, rows)) >= FEWEST_DIGITS,
    );
  return isSummary ? axis.filter(({ facet }) => facet.value === last).map(({ strand }) => strand) : [];
}

/** A last workload that is, for every build, the sum or the mean of those before it is none, whatever it is called. */
export function totalsIn(passage: readonly Strand[]): Set<Strand> {
  const rows = passage.flatMap((strand) =>
    strand.facets.filter(({ kind, from }) => kind === "name" && from !== "heading").map((facet) => ({ strand, facet })),
  );
  return new Set(groupsOf(rows, ({ facet }) => facet.axis).flatMap(closingRows));
}
