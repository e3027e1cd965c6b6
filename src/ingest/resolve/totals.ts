import { geometricMean, mean, sum } from "simple-statistics";
import { distinct, groupsOf, total } from "../../base/collections.js";
import { shapeOf } from "../blocks/block.js";
import { leaningOf } from "../lexicon/build-words.js";
import type { Quantity } from "../quantities.js";
import { scaledValue } from "./rounding.js";
import { type Facet, quantitiesOf, type Strand, signatureOf } from "./series.js";

/** With fewer rows, or fewer digits in all, a row may be the sum or the mean of the others by chance. */
const FEWEST_ROWS = 3;
const FEWEST_DIGITS = 5;

interface Row {
  strand: Strand;
  facet: Facet;
}

const valuesOf = ({ strand }: Row, of: (quantity: Quantity) => number): number[] =>
  quantitiesOf(strand).map((quantity) => scaledValue({ ...quantity, value: of(quantity) }, strand.unit));

/** Whether, in each run, the last of some rows is a summary of the others, as far as their rounding shows. */
function closesWith(summary: (values: number[]) => number, rows: readonly Row[]): boolean {
  const values = rows.map((row) => valuesOf(row, ({ value }) => value));
  const [own = [], steps] = [values.pop(), valuesOf(rows.at(-1) as Row, ({ step }) => step)];
  const reach = summary === sum ? Math.sqrt(values.length) : 1;
  return (
    values.length >= FEWEST_ROWS &&
    values.every((others) => others.length === own.length && !others.includes(0)) &&
    own.every(
      (value, run) => Math.abs(summary(values.map((others) => others[run] ?? 0)) - value) <= reach * (steps[run] ?? 0),
    )
  );
}

function closingRows(axis: readonly Row[]): Strand[] {
  const names = distinct(axis.map(({ facet }) => facet.value));
  const last = names.pop() ?? "";
  if (leaningOf(last) || names.some((name) => shapeOf(name) === shapeOf(last))) return [];
  const columns = groupsOf(
    axis,
    ({ strand, facet }) => strand.measure + signatureOf(strand.facets.filter((each) => each !== facet)),
  );
  const closing = axis.filter(({ facet }) => facet.value === last).map(({ strand }) => strand);
  const digits = total(closing.flatMap(quantitiesOf), ({ value, step }) => Math.log10(1 + value / step));
  const isSummary = [sum, mean, geometricMean].some((summary) =>
    columns.every((rows) => rows.at(-1)?.facet.value === last && closesWith(summary, rows)),
  );
  return digits >= FEWEST_DIGITS && isSummary ? closing : [];
}

/** A last workload that is, for every build, the sum or the mean of those before it is none, whatever it is called. */
export function totalsIn(passage: readonly Strand[]): Set<Strand> {
  const rows = passage.flatMap((strand) =>
    strand.facets.filter(({ kind, from }) => kind === "name" && from !== "heading").map((facet) => ({ strand, facet })),
  );
  return new Set(groupsOf(rows, ({ facet }) => facet.axis).flatMap(closingRows));
}
