import { max, mean, median, min, sampleStandardDeviation, sum } from "simple-statistics";
import { distinct, groupBy, groupsOf, total } from "../../base/collections.js";
import { namesBuild } from "../lexicon/build-words.js";
import { termsOf } from "../lexicon/terms.js";
import { quantitiesOf, type Strand, sampleOf } from "./series.js";
import { totalsIn } from "./totals.js";

/** A row is tried against so many samples. */
const MOST_SAMPLES = 200;

/** A last run is seldom the mean of the others, if they spread over so many of its last digit. */
const BEYOND_CHANCE = 50;

/** How a figure's line is written. A change behind it sets it off only where its value is no chance. */
function formOf({ figures }: Strand, isTelling: boolean): string {
  return (figures[0].excerpt ?? "").replace(isTelling ? /[\d.,\s]+/g : /\([+-][\d.]+%\)|[\d.,\s]+/g, "");
}

/**
 * A row that holds a summary of the runs above it is told by its values, in any language. With no label of its own, as
 * in "=> 9160 ms", it must come last, and be written unlike them.
 */
function sumsUpRuns(strand: Strand, repeated: readonly Strand[][]): boolean {
  const [quantity, other] = quantitiesOf(strand);
  if (!quantity || other || quantity.value < quantity.step * 100) return false;
  const own = strand.facets.map(({ value }) => value);
  return repeated.some((sample) => {
    const { facets, measure } = sample[0] as Strand;
    const isLabelled =
      !own.every(namesBuild) && facets.length === own.length - 1 && facets.every(({ value }) => own.includes(value));
    const runs = sample.at(-1) === strand ? sample.slice(0, -1) : sample;
    if (measure !== strand.measure || !(isLabelled || (runs.length > 1 && runs !== sample && !strand.repeat)))
      return false;
    const values = runs.flatMap(quantitiesOf).map(({ value }) => value);
    const isTelling = values.length > 2 && max(values) - min(values) > BEYOND_CHANCE * quantity.step;
    const [form, another] = distinct(runs.map((run) => formOf(run, isTelling)));
    const isSetOff = another === undefined && formOf(strand, isTelling) !== form;
    return (isLabelled ? [mean, median, sampleStandardDeviation] : isSetOff ? [mean, sum] : []).some(
      (summary) => Math.abs(summary(values) - quantity.value) <= quantity.step,
    );
  });
}

/** The figures of one passage that its author worked out from the others. */
export function derivedIn(strands: readonly Strand[]): Strand[] {
  const rowOf = ({ figures: [{ labels }] }: Strand): string =>
    labels.findLast(({ from, kind }) => kind === undefined && from !== "column" && from !== "heading")?.text ?? "";
  const isTotal = (strand: Strand): boolean => /^(?:(?:grand )?totals?|sum|overall)\W*$/i.test(rowOf(strand));
  const isOwnRow = (strand: Strand): boolean =>
    termsOf(rowOf(strand)).statistic === "centre" &&
    /^[a-z]{3}/i.test(termsOf(rowOf(strand)).name) &&
    !namesBuild(rowOf(strand));

  const plain = strands.filter((strand) => !strand.statistic && !isTotal(strand));
  if (strands.length > 2000 && plain.length === strands.length) return [];
  // "(avg of 5)" in a cell says how that one figure came about, unless its runs are there too.
  const remarked = new Set(
    strands.filter(
      ({ figures: [{ labels }] }) => labels.at(-1)?.axis === "remark" && /\bof \d/.test(labels.at(-1)?.text ?? ""),
    ),
  );
  const withRuns = new Set(remarked.size > 0 ? plain.map(sampleOf) : []);
  const standsAlone = (strand: Strand): boolean =>
    (isOwnRow(strand) && !(/^geometric$/i.test(termsOf(rowOf(strand)).name) && plain.length > 3)) ||
    (remarked.has(strand) && !withRuns.has(sampleOf(strand)));
  const measures = new Map(
    groupsOf(plain, ({ measure }) => measure).map((own) => [
      own[0].measure,
      total(own, ({ figures }) => figures.length),
    ]),
  );
  const centres = groupBy(
    strands.filter(({ statistic }) => statistic === "centre"),
    sampleOf,
  );
  const isTable = strands[0]?.passage.kind !== "list";
  const repeated = groupsOf(plain, sampleOf).filter((sample) => total(sample, (each) => quantitiesOf(each).length) > 1);
  const hasRuns = new Set(repeated.map(([first]) => sampleOf(first)));
  const totals = totalsIn(plain);
  const tried = repeated.slice(0, MOST_SAMPLES);
  return strands.filter((strand) => {
    const { statistic, measure, figures } = strand;
    const others = measures.get(measure) ?? 0;
    if (statistic === "change") return true;
    if (statistic === "spread")
      return others + centres.size > 0 || !figures[0].labels.some(({ text }) => /(?<![a-z])(?:min|max)/i.test(text));
    // Of a mean and a median of the same runs, the first stands for them.
    const first = centres.get(sampleOf(strand))?.[0];
    const wordOf = (each: Strand | undefined): string | undefined =>
      /med|best|mean|av/i.exec(
        each?.figures[0].labels
          .map(({ text }) => text)
          .reverse()
          .join() ?? "",
      )?.[0];
    if (statistic === "centre")
      return (
        (isTable ? others > 0 && !standsAlone(strand) : hasRuns.has(sampleOf(strand))) ||
        wordOf(first) !== wordOf(strand)
      );
    return isTotal(strand) ? others > 2 : totals.has(strand) || sumsUpRuns(strand, tried);
  });
}
