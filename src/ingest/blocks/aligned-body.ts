import { SCALE_LINE } from "../figures/values.js";
import { startsOutput } from "../formats/registry.js";
import { saysFailure } from "../lexicon/failures.js";
import { readsAsSentence } from "../lexicon/words.js";
import { isRule, type Line, LONG_LINE } from "../text/line.js";
import { BULLET } from "../text/markup.js";
import type { Row } from "./block.js";
import { EMPTY_CELL, isFigureCell, isHead } from "./cells.js";
import { isNoise } from "./code.js";
import { isShortLabel } from "./headings.js";
import { isChange, isFilled, nearest, rowSpans, type Span, spansIn, WORDS, wideCells } from "./spans.js";

/** A row whose every run failed has no figure. */
function isFailedRow(text: string): boolean {
  const cells = text.length < 200 ? wideCells(text).slice(1) : [];
  return cells.some(saysFailure) && cells.every((cell) => saysFailure(cell) || EMPTY_CELL.test(cell));
}

/** Under a row, a line may give only its spreads or changes in brackets: "(sd 12)  (sd 9)". */
function annotatesRow(text: string): boolean {
  return (
    text.length < 200 &&
    /^\s/.test(text) &&
    wideCells(text).every((cell) =>
      /^\((?:(?:±|\+\/?-|sd|stddev|cv)[ =:]*[\d.]+ ?[a-z%]{0,3}|[+-]?[\d.]+ ?[%x])\)$|^(?:±|\+\/?-) ?[\d.]+ ?[a-z%]{0,3}$/i.test(
        cell,
      ),
    )
  );
}

/** "==> run 1" and "Running test 1..." announce a run. */
const SCRIPTS_LINE = /^(?!.*\S\s\s)(?:(?:={2,}>?|-{2,}>?|\*{3,}) .*[a-z] \d{1,3}\W*|.*\d\.{3})$/i;

function isRow(text: string): boolean {
  if (
    text.length > LONG_LINE ||
    !/\d/.test(text) ||
    /^\s*#(?!\d{1,2}\s\s)|:$|= +\d|=\S* \S+=|\d *-+> *~?\d|\btime: |^\s*[\d.]+ ?[a-z]{0,3}, +\d|\d, +\d[\d.]*, /i.test(
      text.replace(/\(p=[^()]*\)|^\s*\w+ = \d+(?=\s\s.*\d\s\s+\d)|^\s*(?:[\w.]+=[^\s=]+ ){2,}(?=\s[^=]*$)/, "name"),
    ) ||
    isNoise(text) ||
    SCRIPTS_LINE.test(text) ||
    SCALE_LINE.test(text) ||
    BULLET.test(text.replace(/^\s*\d+[.)]/, ""))
  )
    return false;
  const [first, ...rest] = rowSpans(text);
  const label = first?.text ?? "";
  // In "avg 68 s std 7.7" each figure has its own label.
  const namesNextFigure = /\d ?[a-z]+ (?:std|sd|stddev)$/i.test(label);
  return rest.some((cell) => isFigureCell(cell.text)) && !readsAsSentence(label) && !namesNextFigure;
}

/** The rows from a line on. They go on past a gap, or a group's name, as long as they keep their shape. */
export function bodyFrom(
  lines: readonly Line[],
  start: number,
  mostRows: number,
): { body: Omit<Row, "cells">[]; end: number } {
  const body: Omit<Row, "cells">[] = [];
  const widths = new Set<number>();
  let [end, width, group, waiting] = [start, 0, undefined as Row["group"], undefined as Row["group"]];
  for (let at = start; at < lines.length && at < end + 4 && body.length < mostRows; at++) {
    const line = lines[at] as Line;
    if (line.text === "" || isRule(line.text)) continue;
    if (at === end && body.length > 0 && annotatesRow(line.text)) {
      end++;
      continue;
    }
    const isFailed = body.length > 0 && isFailedRow(line.text);
    if (!(isFailed || isRow(line.text)) || (body.length < 2 && startsOutput(lines, at))) {
      // Groups have names only if the first has one.
      if (
        waiting ||
        (body.length > 0 && !group) ||
        !isShortLabel(line.text.trim(), 5) ||
        isNoise(line.text) ||
        /\S {2,}\S|^#/.test(line.text)
      )
        break;
      waiting = { text: line.text.trim(), line: line.number };
      continue;
    }
    const cells = rowSpans(line.text).map((span) => span.text);
    // Below a rule, a row may have the label that the rows above it left blank.
    const keepsShape =
      at === end || (isRule(lines[at - 1]?.text ?? "") ? widths.has(cells.length) : cells.length === width);
    if (body.length > 0 && (!keepsShape || (!isFailed && isHead(cells)))) break;
    widths.add(cells.length);
    [group, waiting, width, end] = [waiting ?? group, undefined, cells.length, at + 1];
    body.push({ line, group });
  }
  return { body, end };
}

/** A long label leaves only one space before its first figure, which still stands in its column. */
function withLabelCut(cells: Span[], [, column]: readonly Span[]): Span[] {
  const [first, ...rest] = cells;
  const figure = first && spansIn(first.text, WORDS, first.from).slice(1).at(-1);
  if (!first || !figure || !column || !isFigureCell(figure.text) || figure.to <= column.from) return cells;
  return [{ ...first, text: first.text.slice(0, -figure.text.length).trim(), to: figure.from - 1 }, figure, ...rest];
}

/** The cells of the widest row, unless it alone is wider than the head and the rows that fit it. */
export function columnsOf(rows: readonly Span[][], headWidth: number): Span[] {
  const [widest = [], second = [], third = []] = rows.toSorted((a, b) => b.length - a.length);
  const isAlone = second.length === headWidth && third.length === headWidth;
  return isAlone && widest.length > headWidth && (widest.at(-1)?.from ?? 0) < (second.at(-1)?.to ?? 0)
    ? second
    : widest;
}

/** A short row is placed by position, since any of its cells may be the missing one. One that fits nowhere has no cells. */
export function fitRow(written: Span[], columns: readonly Span[]): string[] {
  if (written.length > columns.length) return [];
  const cells = written.length < columns.length ? withLabelCut(written, columns) : written;
  const places = cells.map((cell) => nearest(columns, cell));
  const lacksLabel =
    cells.length < columns.length &&
    places[0] !== 0 &&
    places.at(-1) === columns.length - 1 &&
    isChange(cells.at(-1) as Span);
  if (!lacksLabel && columns.slice(cells.length).every((column) => isChange(column) || !isFilled(column)))
    return cells.map((cell) => cell.text);
  const isAligned =
    new Set(places).size === cells.length &&
    columns.some((column, i) => column.from - (columns[i - 1]?.to ?? column.from) > 1);
  return isAligned ? columns.map((_, i) => cells[places.indexOf(i)]?.text ?? "") : [];
}
