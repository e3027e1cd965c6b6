import { namesBuild } from "../lexicon/build-words.js";
import { namesSpeed, termsOf } from "../lexicon/terms.js";
import { isRule, type Line } from "../text/line.js";
import { headedTable } from "./aligned.js";
import type { Grid, Match } from "./block.js";
import { delimitedTable } from "./delimited.js";

/** Of a table that a person wrote. */
const MOST_ROWS = 200;

const openingOf = (line: Line | undefined): string | undefined => /[\w.]+/.exec(line?.text.slice(0, 100) ?? "")?.[0];
const shapeOfRows = ({ body }: Grid): string =>
  body.map(({ cells }) => `${cells[0]}\0${cells.filter(Boolean).length}`).join("\n");

/** Whether a caption names other builds or another measure, where the head has its own. */
function contradicts(caption: string, names: readonly string[]): boolean {
  const { measure, unit, counted, statistic } = termsOf(caption);
  return (
    Boolean(statistic ?? counted ?? (unit?.kind === "size" || undefined)) ||
    (Boolean(measure ?? unit) && names.some((name) => namesSpeed(termsOf(name)))) ||
    (namesBuild(caption) && names.some(namesBuild))
  );
}

/** Rows with no head take that of the table before them, if they have its rows' labels and as many cells. */
export function sequelTable(lines: readonly Line[], start: number, former: Grid | undefined): Match {
  const { names, head, body = [] } = former ?? {};
  if (!former || !head || !names || body.length < 2 || body.length > MOST_ROWS) return undefined;
  if (openingOf(lines[start]) !== openingOf(body[0]?.line)) return undefined;
  const caption = lines.slice(Math.max(0, start - 3), start).findLast(({ text }) => text !== "" && !isRule(text));
  if (contradicts(caption?.text ?? "", names)) return undefined;
  const joined = [head, ...lines.slice(start, start + 2 * body.length + 1)];
  const match = delimitedTable(joined, 0) ?? headedTable(joined, 0);
  if (match?.block.kind !== "table" || shapeOfRows(match.block.grid) !== shapeOfRows(former)) return undefined;
  return { block: { kind: "table", grid: { ...match.block.grid, names } }, end: start + match.end - 1 };
}
