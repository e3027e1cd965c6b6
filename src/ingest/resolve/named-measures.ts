// A time or a size with a name of its own is either a workload, or a further measure of a run.

import { distinct, picked } from "../../base/collections.js";
import { isSpeed, measureOf } from "../../model/measures.js";
import { columnOf, type Label } from "../figures/figure.js";
import { isPlainlyBuild, leaningOf, namesBuild, wordsOf } from "../lexicon/build-words.js";
import { metricName, termsOf, tidy } from "../lexicon/terms.js";
import { isWord } from "../lexicon/words.js";
import { partsOf } from "./paths.js";
import type { Facet, Strand } from "./series.js";

const ownName = ({ facets }: Strand): Facet | undefined => facets.find(({ axis }) => axis === "column");

/**
 * Rows such as "build time", "query p50" and "query mean" are so many things that were timed, and not the measures of
 * one run. Changes the strands.
 */
export function findTimedWorkloads(strands: readonly Strand[]): void {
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
export function findExecutionTime(strands: readonly Strand[]): void {
  const isExec = ({ axis, value }: Facet): boolean => axis === "column" && /^exec(?:ution)?$/i.test(value);
  const times = strands.filter(({ measure }) => measure === "time_ms");
  if (times.length === strands.length || !times.every(({ facets }) => facets.some(isExec))) return;
  for (const strand of times) strand.facets = strand.facets.filter((facet) => !isExec(facet));
}

/**
 * Where the rows or the file name the builds, a column such as "io_time_ms" beside a plain "time_ms" is another measure
 * of the same runs. Changes the strands.
 */
export function findFurtherTimes(strands: readonly Strand[]): void {
  const times = strands.filter(({ measure, figures }) => measure === "time_ms" && columnOf(figures[0]));
  const plain = times.find(
    (strand) => /^(?:exec\w*[ _])?time(?![a-z])/i.test(columnOf(strand.figures[0]) ?? "") && !ownName(strand),
  );
  if (!plain) return;
  const { folders, stem } = partsOf(plain.passage.voice.file);
  const rows = picked(plain.facets, ({ from, value }) => (from === "row" ? value : undefined));
  if (![...rows, stem, folders.at(-1) ?? ""].some(isPlainlyBuild)) return;
  for (const strand of times) {
    const name = ownName(strand);
    if (!name || !wordsOf(name.value).every((word) => isWord("overhead", word))) continue;
    strand.measure = `${metricName(name.value)}_time_ms`;
    strand.facets = strand.facets.filter((facet) => facet !== name);
  }
}

/** Beside a table's one column of speeds, "Index size" is a further measure of that workload. Changes the strands. */
export function findSizesBeside(strands: readonly Strand[]): void {
  const speeds = strands.filter(({ measure }) => isSpeed(measure));
  const [speed] = speeds;
  if (
    !speed ||
    speeds.length === strands.length ||
    distinct(speeds.map(({ figures }) => columnOf(figures[0]))).length > 1
  )
    return;
  const workload = ownName(speed);
  if (leaningOf(workload?.value ?? "")) return;
  for (const strand of strands) {
    const name = ownName(strand);
    if (!name || measureOf(strand.measure).kind !== "size" || leaningOf(name.value) || name.value === workload?.value)
      continue;
    strand.measure = `${metricName(name.value)}_${strand.measure}`;
    strand.facets = strand.facets.flatMap((facet) => (facet === name ? (workload ?? []) : facet));
  }
}
