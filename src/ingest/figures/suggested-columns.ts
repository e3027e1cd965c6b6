import { median } from "simple-statistics";
import { ascending, distinct, groupsOf, maxBy } from "../../base/collections.js";
import type { Row } from "../blocks/block.js";
import { leaningOf, namesBuild } from "../lexicon/build-words.js";
import { isRelease } from "../lexicon/words.js";
import type { Lexer } from "../quantities.js";

/** Stands for a column of results where nothing shows what they measure. A wrong guess would reverse the verdict. */
export const MEASURE = "MEASURE";

const MOST_ROWS = 20_000;
const MOST_COLUMNS = 40;
/** Of the rows that differ only in their run's number, the usual highest result is under this many times the lowest. */
const WIDEST_REPEATS = 1.3;
/** A time, a date or a checksum. */
const STAMP = /(?<!\d)1\d{9}(?!\d)|^\d{4}-\d\d-\d\d|^\d\d:\d\d:\d\d|^[\da-f]{32}$/;

interface Column {
  index: number;
  cells: string[];
  /** Its different cells. */
  kinds: string[];
  /** NaN for a cell that is no number. */
  values: number[];
}

/** A blank is a run that failed, while most of them did not. */
function isNumeric({ values, cells }: Column): boolean {
  const blanks = cells.filter((cell) => cell === "").length;
  return 2 * blanks < cells.length && (values.filter(Number.isNaN).length - blanks) * 10 <= values.length;
}

const isStamp = ({ kinds }: Column): boolean => kinds.every((cell) => STAMP.test(cell));
const isRowNumber = ({ values }: Column): boolean =>
  values.length > 50 && values.every((value, row) => value === (values[0] ?? 0) + row);
const areVersions = ({ kinds }: Column): boolean => kinds.every((cell) => isRelease(cell, kinds));

/** Results are numbers that seldom recur, and settings numbers that do. */
function isMeasured(column: Column): boolean {
  const { index, kinds, cells } = column;
  const hasDecimals = kinds.some((cell) => /\.\d\d/.test(cell));
  const varies = kinds.length > Math.min(40, cells.length / (hasDecimals ? 4 : 2));
  return index > 0 && isNumeric(column) && varies && !isStamp(column) && !areVersions(column);
}

function buildScore(column: Column): number {
  if (column.kinds.length > 50 || isStamp(column) || isMeasured(column)) return 0;
  const leanings = column.kinds.map(leaningOf);
  const words = leanings.some((each) => each === "baseline" || each === "change") ? 2 : 0;
  const isNamed = column.kinds.some(namesBuild) || areVersions(column);
  const isSwitch = leanings.includes("off") && leanings.includes("on");
  return words + (isNamed ? 1 : isSwitch ? 0.5 : 0);
}

/** The column that counts 1, 2, 3 over results that hardly differ. */
function runColumn(keys: readonly Column[], { values }: Column): Column | undefined {
  const counts = ({ kinds }: Column): boolean =>
    kinds.length > 1 &&
    kinds.every((cell) => /^\d+$/.test(cell)) &&
    ascending(kinds.map(Number)).every((number, at, [first = 0]) => first <= 1 && number === first + at);
  const spreadAcross = (counter: Column): number =>
    median(
      groupsOf(values.keys(), (row) => keys.map((key) => (key === counter ? "" : key.cells[row])).join("\0")).map(
        (rows) => {
          const own = ascending(rows.map((row) => values[row] || 1));
          return own.length > 1 ? (own.at(-1) ?? 1) / (own[0] ?? 1) : Number.POSITIVE_INFINITY;
        },
      ),
    );
  // A switch that is 0 or 1 may well have no effect.
  const counters = keys.filter((key) => counts(key) && key.kinds.toSorted().join() !== "0,1");
  const best = maxBy(counters, (counter) => -spreadAcross(counter));
  return best && spreadAcross(best) < WIDEST_REPEATS ? best : undefined;
}

/** By Little's law, tps times the latency in seconds is the number of clients. */
function clientsColumn(keys: readonly Column[], tps: Column, latency: Column): Column | undefined {
  const fits = (clients: number, row: number): boolean =>
    Math.abs(((tps.values[row] ?? 0) * (latency.values[row] ?? 0)) / 1000 / clients - 1) < 0.1;
  return keys.find(({ values }) => values.filter(fits).length > 0.8 * values.length);
}

/** A size in bytes has no fraction, and the length of a run hardly varies. */
function likeliestResult(measured: readonly Column[]): Column | undefined {
  const hasFractions = ({ values }: Column): boolean => values.some((value) => value % 1 > 0);
  const varies = ({ values }: Column): boolean => distinct(values.map((value) => value.toPrecision(2))).length > 3;
  return measured.findLast((column) => hasFractions(column) && varies(column));
}

/** The names for --columns that a table's values suggest. The user checks them, so they need not be sure. */
export function suggestedColumns(body: readonly Row[], lexer: Lexer, file: string): string[] {
  const rows = body.slice(0, MOST_ROWS);
  const names = (rows[0]?.cells ?? []).map((_, index) => `key${index + 1}`);
  const columns = names.slice(0, MOST_COLUMNS).map((_, index): Column => {
    const cells = rows.map((row) => row.cells[index] ?? "");
    return { index, cells, kinds: distinct(cells), values: cells.map((cell) => lexer.only(cell)?.value ?? Number.NaN) };
  });
  const name = (column: Column | undefined, text: string): void => {
    if (column) names[column.index] = text;
  };
  const varying = columns.filter(isMeasured);
  const measured = varying.length > 0 ? varying : columns.filter(isNumeric).slice(-1);
  const keys = columns.filter((column) => !measured.includes(column) && !isStamp(column) && !isRowNumber(column));
  for (const column of columns) if (!keys.includes(column)) name(column, "-");
  const build = maxBy(keys, buildScore);
  if (build && buildScore(build) > 0) name(build, "build");

  const [last, beforeLast] = measured.toReversed();
  if (!last) return names;
  const clients = beforeLast && clientsColumn(keys, beforeLast, last);
  const result = clients ? last : (likeliestResult(measured) ?? last);
  name(runColumn(keys, result), "run");
  if (clients) {
    name(clients, "clients");
    name(beforeLast, "tps");
    name(last, "latency_ms");
  } else {
    const isRepeat = ({ values }: Column): boolean =>
      Math.abs(Math.log(median(values.map((value, row) => value / (result.values[row] ?? 1) || 1)))) < Math.log(1.05);
    const repeats = measured.filter(isRepeat);
    for (const column of repeats.length > 2 ? repeats : [result])
      name(column, /(?<![a-z])tps/i.test(file) ? "tps" : MEASURE);
  }

  return names;
}
