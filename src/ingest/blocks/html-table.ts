import type { Line } from "../text/line.js";
import { cleanCell } from "../text/markup.js";
import { type SpanningCell, withSpannedPlaces } from "../text/spanned-cells.js";
import type { Match, Row } from "./block.js";
import { delimitedTable } from "./delimited.js";

const OPENS_TABLE = /^\s*<table\b/i;

const COLSPAN = /^[^>]* colspan ?= ?["']?(\d+)/i;
const ROWSPAN = /^[^>]* rowspan ?= ?["']?(\d+)/i;

/** Where cells span others the head may have two rows, and a row may name a group, as in a table that is drawn. */
function tableOf(rows: readonly { cells: SpanningCell[]; line: Line }[]): NonNullable<Match>["block"] | undefined {
  const filled = withSpannedPlaces(
    rows.map(({ cells }) => cells),
    (cell) => cell,
  );
  const plain = rows.map(({ line }, at): Row => ({ line, cells: filled[at]?.map((cell) => cell?.text ?? "") ?? [] }));
  const [head, ...body] = plain;
  if (!filled.some((cells) => cells.includes(undefined)))
    return head && { kind: "table", grid: { names: head.cells, head: head.line, body, isData: false } };
  const drawn = plain.map(({ line, cells }) => ({
    ...line,
    text: `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`,
  }));
  const match = delimitedTable(drawn, 0);
  return match?.end === drawn.length ? match.block : undefined;
}

/** An HTML table, as GitHub comments may hold. */
export function htmlTable(lines: readonly Line[], start: number): Match {
  if (!OPENS_TABLE.test(lines[start]?.text ?? "")) return undefined;
  const rows: { cells: SpanningCell[]; line: Line }[] = [];
  for (let at = start; at < lines.length; at++) {
    const line = lines[at] as Line;
    if (at > start && OPENS_TABLE.test(line.text)) break;
    for (const piece of line.text.split(/(?=<t[rdh][ >])/i)) {
      const [cells, opening] = [rows.at(-1)?.cells, piece.slice(0, 1000)];
      if (/^<tr/i.test(piece)) rows.push({ cells: [], line });
      else if (/^<t[dh][ >]/i.test(piece))
        cells?.push({ text: "", colspan: COLSPAN.exec(opening)?.[1], rowspan: ROWSPAN.exec(opening)?.[1] });
      // A cell's text may go on over several lines.
      const cell = rows.at(-1)?.cells.at(-1);
      if (cell) cell.text = cleanCell(`${cell.text} ${opening}`.slice(0, 1000).replace(/<[^<>]*>/g, " "));
    }
    if (/<\/table>/i.test(line.text)) {
      const block = tableOf(rows);
      return block && { block, end: at + 1 };
    }
  }
  return undefined;
}
