import { isSpeed, measureOf } from "../../model/measures.js";
import { columnOf } from "../figures/figure.js";
import { leaningOf, namesBuild } from "../lexicon/build-words.js";
import { metricName } from "../lexicon/terms.js";
import { hasWord } from "../lexicon/words.js";
import type { Facet, Strand } from "./series.js";

const isColumnName = ({ axis, kind }: Facet): boolean => axis === "column" && kind === "name";
const nameOf = ({ facets }: Strand): string => facets.find(isColumnName)?.value ?? "";

const isRowsBuild = ({ from, key = "", value }: Facet): boolean =>
  from === "row" && (namesBuild(value) || hasWord("buildKey", key));

/**
 * Where each row is a build's run with its time, a column such as "io time" is a part of that run, and no workload. "exec"
 * is the run's time if no column is plainer. Beside a total, the others may be tests. Changes the strands.
 */
export function findSideTimes(strands: readonly Strand[]): void {
  const named = strands.filter((strand) => nameOf(strand) && measureOf(strand.measure).kind === "time");
  if (named.length === 0 || named.some((strand) => leaningOf(nameOf(strand)))) return;
  const plain = strands.filter((strand) => !nameOf(strand) && isSpeed(strand.measure));
  const hasTime = plain.some(
    ({ measure, figures }) => measure === "time_ms" && !/total/i.test(columnOf(figures[0]) ?? ""),
  );
  const main = new Set(
    plain.some(({ measure }) => measure === "time_ms")
      ? []
      : named.filter((strand) => /^exec(?:ution)?$/i.test(nameOf(strand))),
  );
  const areRuns = main.size > 0 || (hasTime && named.every(({ facets }) => facets.some(isRowsBuild)));
  for (const strand of areRuns ? named : []) {
    if (hasWord("workload", nameOf(strand))) continue;
    if (!main.has(strand)) strand.measure = `${metricName(nameOf(strand))}_${strand.measure}`;
    strand.facets = strand.facets.filter((facet) => !isColumnName(facet));
  }
}
