import { distinct } from "../../base/collections.js";
import { clip, quoted } from "../../base/phrases.js";
import type { Grid, Row } from "../blocks/block.js";
import { EMPTY_CELL, isFailedCell, isFigureCell } from "../blocks/cells.js";
import { differAsBuilds, namesBuild } from "../lexicon/build-words.js";
import { identifies, namesSpeed, termsOf } from "../lexicon/terms.js";
import { UNIT } from "../lexicon/units.js";
import { STANDARD_DEVIATION } from "../lexicon/words.js";
import type { Pins } from "../pins.js";
import type { Lexer, Quantity } from "../quantities.js";
import type { Line } from "../text/line.js";
import type { BareFigure, Label } from "./figure.js";
import type { PhraseFigure } from "./phrase.js";
import { phraseFigures } from "./phrases.js";
import { counterOf, rowPaths } from "./row-paths.js";
import { rowOfMeans, rowsOf } from "./rows.js";
import { FAILED_SHARE, failuresBy } from "./statuses.js";
import { type TableLayout, tableLayout, type ValueColumn } from "./table-layout.js";

export interface TableFigures {
  figures: BareFigure[];
  changes: Quantity[];
  /** Rows with a result that was not understood. */
  unread: Line[];
}

/** Where all other rows have a first label, a last one with no label or run number may be a total, and is no repeat of the row above. */
function totalIn(body: readonly Row[], { keys, repeat }: TableLayout): Row | undefined {
  const last = body.at(-1);
  const areLabelled = keys[0]?.index === 0 && body.length > 2 && body.filter(({ cells }) => !cells[0]).length === 1;
  return areLabelled && [...keys, ...(repeat ? [repeat] : [])].every(({ index }) => !last?.cells[index])
    ? last
    : undefined;
}

const RANGE_CELL = /^~?(\d[\d.]*) ?[-–] ?(\d[\d.]*)$/;
const HEADS_UNIT = new RegExp(String.raw`(?:[([]|\bin |_|^)(${UNIT})[)\]]?$`, "i");

/** A range, and a figure before a bracket, are read by their unit, which a table gives in its head. */
function withHeadsUnit(cell: string, head: string): string {
  const [, low, high] = RANGE_CELL.exec(cell) ?? [];
  const unit = low || /^[\d.,]+ \(~?[\d.]+ ?[a-z]+\)$/.test(cell) ? HEADS_UNIT.exec(head)?.[1] : undefined;
  if (!unit) return cell;
  return low ? `${low}-${high} ${unit}` : cell.replace(" ", ` ${unit} `);
}

/** The figures of a cell that holds more than one number. */
function innerFigures(
  cell: string,
  quantities: readonly Quantity[],
  { name, parts }: ValueColumn,
  own: readonly Label[],
  line: number,
  legends: readonly string[],
): PhraseFigure[] {
  // A head may name the change that stands behind a figure, or leave it out.
  const namesChange = parts?.some((labels) => labels.some(({ text }) => termsOf(text).statistic === "change"));
  const plain = quantities.filter(({ isRelative }) => !isRelative);
  const named = [plain, ...(namesChange ? [quantities] : [])].find(({ length }) => length === parts?.length);
  if (named)
    return named.flatMap((quantity, at) =>
      quantity.isRelative ? [] : { quantity, labels: [...own.slice(0, -1), ...(parts?.[at] ?? [])] },
    );
  const figures = phraseFigures(cell, quantities, line, [name, ...legends]);
  // The words around a cell's one figure only describe it, and those among several tell them apart.
  const areTelling = distinct(figures.map(({ labels }) => labels.map(({ text }) => text).join())).length > 1;
  const isOwn = ({ axis, text }: Label): boolean =>
    /^(?:side|step|case|aside|condition)$/.test(axis) || (areTelling && axis !== "row") || !identifies(termsOf(text));
  return figures.map(({ labels, ...figure }) => ({ ...figure, labels: [...own, ...labels.filter(isOwn)] }));
}

const faultOf = (cell: string): string => `its cell ${cell ? `says ${quoted(cell)}` : "is blank"}`;

/** Every figure of a table, with the labels of its row and its column. */
export function tableFigures(
  grid: Grid,
  lexer: Lexer,
  pins: Pins,
  file: string,
  legends: readonly string[],
): TableFigures {
  const body = rowsOf(grid);
  const layout = tableLayout(grid, body, lexer, pins, file);
  const { width, values, statuses, derived, notes } = layout;
  const failureIn = failuresBy(statuses);
  const pathOf = rowPaths(grid, body, layout);
  const total = grid.isData ? undefined : totalIn(body, layout);
  const heading = grid.head.text && grid.names ? `${clip(grid.head.text, 240)}\n` : "";
  // Where the other columns are further measures of a run, a blank in the first shows that it failed.
  const isBlankFailure =
    grid.isData &&
    !differAsBuilds(values.map(({ name }) => name)) &&
    !/errors?$/i.test(values[0]?.name ?? "") &&
    values.slice(1).every(({ name }) => namesSpeed(termsOf(name)) || termsOf(name).counted);
  const speeds = values.filter(({ name }) => namesSpeed(termsOf(name)));
  const isRunPerRow =
    (grid.isData || layout.repeat !== undefined) && speeds.length > 0 && !values.some(({ name }) => namesBuild(name));
  const results = speeds.length > 0 ? speeds : values;
  /** A row with no result stands for a run that gave none. So does one with a 0, and nothing else that was measured. */
  const isDead = (row: Row): boolean => {
    const isEmpty = ({ index }: ValueColumn): boolean => EMPTY_CELL.test(row.cells[index] ?? "");
    const isZero = row.cells[results[0]?.index ?? 0] === "0" && values.length > 2;
    if (failureIn(row) !== undefined) return results.every(isEmpty);
    return isRunPerRow && values.every((column) => isEmpty(column) || (isZero && column === results[0]));
  };
  const found: TableFigures = { figures: [], changes: [], unread: [] };

  const add = (row: Row, labels: readonly Label[], quantity: Quantity | undefined, failure = failureIn(row)): void => {
    const { number, text } = row.line;
    const excerpt = heading + clip(text, 240);
    const repeat = counterOf(row, layout).repeat || undefined;
    const comment = notes && row.cells[notes.index];
    // The walker fills in the last two. A key that is added later would cost each figure a second object.
    const figure = {
      labels,
      line: number,
      quantity,
      excerpt,
      failure,
      repeat,
      comment,
      passage: undefined,
      command: undefined,
    };
    found.figures.push(figure);
  };

  /** With a column for each build, a blank is a failed run where the next run has all its figures. */
  const isMissedRun = (row: Row, { name }: ValueColumn, next: Row | undefined): boolean =>
    grid.isData &&
    namesBuild(name) &&
    next !== undefined &&
    counterOf(next, layout).repeat > counterOf(row, layout).repeat &&
    values.every(({ index }) => isFigureCell(next.cells[index] ?? ""));

  const deviations = new Set(
    derived.filter(({ name }) => name.replace(STANDARD_DEVIATION, "") === "").map(({ index }) => index),
  );
  const withSpreadBeside = (quantity: Quantity, { cells }: Row, { index }: ValueColumn): Quantity => {
    const beside = deviations.has(index + 1) && !grid.isData ? lexer.only(cells[index + 1] ?? "") : undefined;
    return beside && beside.unit?.scale === quantity.unit?.scale && beside.unit?.kind === quantity.unit?.kind
      ? { ...quantity, spread: beside.value }
      : quantity;
  };

  const addRow = (row: Row, next: Row | undefined): void => {
    const { texts, labels } = pathOf(row);
    values.forEach((column, at) => {
      const cell = withHeadsUnit(row.cells[column.index] ?? "", column.name);
      const own = labels[at] ?? [];
      const quantity = lexer.only(column.name === FAILED_SHARE ? cell.replace(/ ?%$/, "") : cell);
      if (column.index === row.cutAt) add(row, own, undefined, "its line is cut off");
      else if (column === results[0] && !quantity?.value && isDead(row))
        add(row, own, undefined, failureIn(row) ?? faultOf(cell));
      else if (quantity && !quantity.isRelative) add(row, own, withSpreadBeside(quantity, row, column));
      else if (
        isFailedCell(cell) ||
        (isBlankFailure && at === 0 && (EMPTY_CELL.test(cell) || cell === "None")) ||
        (EMPTY_CELL.test(cell) && isMissedRun(row, column, next)) ||
        (layout.repeat && /^[❌✗✘]$/.test(cell))
      )
        add(row, own, undefined, faultOf(cell));
      else if (quantity) found.changes.push(quantity);
      else if (!EMPTY_CELL.test(cell)) {
        const all = lexer.all(cell);
        const inner = innerFigures(cell, all, column, own, row.line.number, [...legends, ...texts]);
        for (const each of inner) add(row, each.labels, each.quantity, each.failure);
        found.changes.push(...all.filter(({ isRelative }) => isRelative));
        const holdsNumber =
          all.length > 0 ? all.some(({ isRelative }) => !isRelative) : /^\W?\d.* (?:m?s|tps)$|^[\d.]+[GT]$/.test(cell);
        if (inner.length === 0 && holdsNumber) found.unread.push(row.line);
      }
    });
    if (body.length < 500) for (const { index } of derived) found.changes.push(...lexer.all(row.cells[index] ?? ""));
  };

  const means = rowOfMeans(body, layout, lexer);
  const rows = body.filter((each) => each !== means);
  rows.forEach((row, at) => {
    const { cells } = row;
    const overflows = cells.length > width && cells.slice(width).some((cell) => /^\d+$/.test(cell));
    if (cells.length === 0 || row === total || overflows) found.unread.push(row.line);
    else addRow(row, rows[at + 1]);
  });
  return found;
}
