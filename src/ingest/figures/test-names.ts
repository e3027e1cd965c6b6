import type { Row } from "../blocks/block.js";
import { isFigureCell } from "../blocks/cells.js";
import { namesBuild } from "../lexicon/build-words.js";
import { termsOf } from "../lexicon/terms.js";
import { hasWord, namesTests } from "../lexicon/words.js";

const nameOf = ({ cells }: Row): string => cells[0] ?? "";
const has = (body: readonly Row[], name: RegExp): boolean => body.some((row) => name.test(nameOf(row)));

/** Beside a "count" that has a unit or a fraction, "sum" is an aggregate that was tested; and beside "hash", so is "range". */
function areAllTests(body: readonly Row[]): boolean {
  const isCountTimed = body.some(
    ({ cells: [name = "", cell = ""] }) => /^count$/i.test(name) && /\d ?m?s$|\.\d*[1-9]\d?$/.test(cell),
  );
  return (
    (isCountTimed && has(body, /^sum$/i)) || (has(body, /^range$/i) && has(body, /^(?:hash|list|point|equality)$/i))
  );
}

/** How a row writes its first figure, whatever the digits are. */
const formOf = ({ cells }: Row): string | undefined =>
  cells
    .slice(1)
    .find(isFigureCell)
    ?.replace(/^[\d.,]+ ?m?s$/, "time")
    .replace(/\d[\d,]*/g, "0");

/**
 * The first labels that name tests, whatever else their words may mean. Under "query", a "count" or "diff" is one if it
 * stands above other tests and is written as they are, since what sums them up comes last.
 */
export function testNamesIn(body: readonly Row[], corner: string): Set<string> {
  if (areAllTests(body)) return new Set(body.map(nameOf));
  // Beside "date" and "text", "time" is a type.
  if (has(body, /^(?:date|timestamp(?:tz)?|timetz)$/i) && has(body, /^(?:int\d?|text|numeric|interval|uuid)$/i))
    return new Set(["time"]);
  const ambiguous = has(body, /^count$/i) ? /^(?:count|sum|avg|min|max|diff|range)$/i : /^(?:diff|range)$/i;
  const isAmbiguous = (row: Row): boolean => ambiguous.test(nameOf(row));
  const namesMeasure = (row: Row): boolean => {
    const { measure, unit, counted, repeat } = termsOf(nameOf(row));
    return namesBuild(nameOf(row)) || (!isAmbiguous(row) && (measure ?? unit ?? counted ?? repeat) !== undefined);
  };
  const areTests =
    (namesTests(corner) || /^(?:operation|command|function|type|step|phase)$/i.test(corner)) &&
    new Set(body.map(nameOf)).size === body.length &&
    !body.some(namesMeasure);
  const last =
    areTests &&
    body.findLast(
      (row) => !isAmbiguous(row) && !/^(?:total|overall)/i.test(nameOf(row)) && !termsOf(nameOf(row)).statistic,
    );
  const above = last ? body.slice(0, body.indexOf(last)).filter((row) => formOf(row) === formOf(last)) : [];
  return new Set(above.filter(isAmbiguous).map(nameOf));
}

/** In a data file's column of tests, an "avg" beside "count" is an aggregate that was tested, unless it only closes the table. */
export function aggregatesIn(cells: readonly string[], head: string): Set<string> {
  const names = hasWord("workloadKey", head) || /^agg/i.test(head) ? [...new Set(cells.slice(0, -1))] : [];
  return new Set(names.some((name) => /^count$/i.test(name)) ? names.filter((name) => /^avg$/i.test(name)) : []);
}
