import { distinct } from "../../base/collections.js";
import { memoised } from "../../base/memoised.js";
import type { Grid, Row } from "../blocks/block.js";
import { EMPTY_CELL, FAILED_CELL } from "../blocks/cells.js";
import { termsOf } from "../lexicon/terms.js";
import { hasWord } from "../lexicon/words.js";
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

/** Labels the rows of a table, which must be asked for from the top down. */
export function rowPaths(grid: Grid, body: readonly Row[], layout: TableLayout): (row: Row) => RowPath {
  const { about, keys, repeat, values, isGiven } = layout;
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
  // A spreadsheet's merged cells are saved blank. They show where only the first of some repeats has labels.
  const isLater = ({ cells }: Row): boolean => repeat !== undefined && Number(cells[repeat.index]) > 1;
  // Or where each workload is named once, beside its first build.
  const tests =
    keys[0]?.index === 0 && keys.length > 1 && hasWord("workloadKey", keys[0].name)
      ? body.map(({ cells }) => cells[0])
      : [];
  const named = tests.filter(Boolean);
  const inherits =
    !grid.isData ||
    (Boolean(tests[0]) &&
      named.length * 2 <= tests.length &&
      distinct(named).length === named.length &&
      tests.length % named.length === 0) ||
    (body.some(isLater) && body.every((row) => !isLater(row) || keys.every(({ index }) => !row.cells[index])));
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
