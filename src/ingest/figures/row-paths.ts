import { distinct, picked } from "../../base/collections.js";
import { memoised } from "../../base/memoised.js";
import type { Grid, Row } from "../blocks/block.js";
import { EMPTY_CELL, FAILED_CELL } from "../blocks/cells.js";
import { differAsBuilds } from "../lexicon/build-words.js";
import { termsOf } from "../lexicon/terms.js";
import { hasWord, loadKeyOf } from "../lexicon/words.js";
import { isSwitch } from "./columns.js";
import type { Label } from "./figure.js";
import { rowLabels } from "./rows.js";
import { areFlags, YES } from "./statuses.js";
import type { TableLayout } from "./table-layout.js";
import { aggregatesIn, testNamesIn } from "./test-names.js";

/** What the labels of a row say. */
export interface RowPath {
  /** The cells of its label columns. */
  texts: string[];
  /** For each column of values, all the labels of its figure. Rows that say the same share these. */
  labels: Label[][];
}

/** What the cell says where a run's number is due: the number, or in its place a word such as "mean" or "95% CI". */
const counterIn = memoised((cell): { repeat: number; summary: string } => {
  const namesStatistic =
    !/^\d+(?![\d%])/.test(cell) &&
    termsOf(cell).repeat === undefined &&
    (termsOf(cell).statistic ?? termsOf(cell).measure) !== undefined;
  const isRun = (/\d/.test(cell) && !namesStatistic) || EMPTY_CELL.test(cell) || FAILED_CELL.test(cell);
  return { repeat: Number(/^[\d.]+e\+\d+$|\d+/i.exec(cell)?.[0]), summary: isRun ? "" : cell };
});

export const counterOf = ({ cells }: Row, { repeat }: TableLayout): ReturnType<typeof counterIn> =>
  counterIn((repeat && cells[repeat.index]) || "");

/**
 * A spreadsheet's merged cells are saved blank. They show where only the first of some repeats has labels, or where each
 * workload or build is named once, beside the first of as many rows.
 */
function hasMergedCells(body: readonly Row[], { keys, repeat }: TableLayout): boolean {
  const isLater = ({ cells }: Row): boolean => repeat !== undefined && Number(cells[repeat.index]) > 1;
  if (body.some(isLater) && body.every((row) => !isLater(row) || keys.every(({ index }) => !row.cells[index])))
    return true;
  const [outer, inner] = keys;
  if (outer?.index !== 0 || !inner || !body[0]?.cells[0]) return false;
  const named = picked(body, ({ cells }) => cells[0] || undefined);
  const size = body.length / named.length;
  if (size < 2 || !Number.isInteger(size) || distinct(named).length < named.length) return false;
  if (hasWord("workloadKey", outer.name) || loadKeyOf(outer.name)) return true;
  // A blank build may be the baseline, so its rows must differ from the named one's.
  const rowAt = (at: number): string | undefined => body[at]?.cells[inner.index];
  return (
    differAsBuilds(named) &&
    distinct(body.map((_, at) => rowAt(at))).length === size &&
    body.every(({ cells }, at) => rowAt(at) === rowAt(at % size) && !cells[0] === at % size > 0)
  );
}

/** Labels the rows of a table, which must be asked for from the top down. */
export function rowPaths(grid: Grid, body: readonly Row[], layout: TableLayout): (row: Row) => RowPath {
  const { about, keys, values, isGiven } = layout;
  // A data file's few values recur on every row, and share their labels.
  const labellers = keys.map(({ index, name }) => {
    const known = new Map<string, Label[]>();
    const texts = body.map(({ cells }) => cells[index] ?? "");
    const testNames = grid.isData
      ? aggregatesIn(texts, name)
      : testNamesIn(index === 0 ? body : [], grid.names?.[0] ?? "");
    const isBoolean = texts.every((text) => /^[tf]$/.test(text)) || isSwitch(name, texts);
    const spelled = (text: string): string => (isBoolean ? String(text === "t" || text === "1") : text);
    // A flag that is on for half of the runs or more is a setting.
    const flags = termsOf(name).isWarmup ? texts : [];
    const marksWarmups = areFlags(flags) && 2 * flags.filter((flag) => YES.test(flag)).length < flags.length;
    return (text: string, line: number): Label[] => {
      if (marksWarmups) return YES.test(text) ? [{ from: "row", line, axis: "row", text: "warm-up" }] : [];

      const labels = known.get(text) ?? rowLabels(spelled(text), name, index, line, grid, isGiven);
      if (testNames.has(text)) for (const label of labels) label.kind = "name";
      if (grid.isData) known.set(text, labels);
      return labels;
    };
  });
  const inherits = !grid.isData || hasMergedCells(body, layout);
  const paths = new Map<string, RowPath>();

  const pathOf = (texts: string[], { line, group }: Row, summary: string): RowPath => {
    const outer: Label[] = group ? [...about, { axis: "group", from: "row", ...group }] : [...about];
    for (const [at, labelsOf] of labellers.entries()) outer.push(...labelsOf(texts[at] ?? "", line.number));
    if (summary) outer.push({ axis: "row", text: summary, from: "row", line: line.number });
    return { texts, labels: values.map(({ labels }) => outer.concat(labels)) };
  };

  let above: { path: RowPath; group: Row["group"]; summary: string } | undefined;
  return (row) => {
    const { cells, group } = row;
    const { summary } = counterOf(row, layout);
    const former = above?.path.texts ?? [];
    if (
      above?.summary === summary &&
      above.group === group &&
      keys.every(({ index }, at) => cells[index] === former[at])
    )
      return above.path;
    // In a drawn table, blank cells at the start of a row repeat those above.
    let isLeading = inherits;
    const texts = keys.map(({ index }, at) => {
      isLeading &&= !cells[index];
      return (isLeading ? former[at] : cells[index]) ?? "";
    });
    const id = `${texts.join("\0")}\0${group?.line}\0${summary}`;
    const path = paths.get(id) ?? pathOf(texts, row, summary);
    paths.set(id, path);
    above = { path, group, summary };
    return path;
  };
}
