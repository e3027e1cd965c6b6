import { PgverdictError } from "../../base/errors.js";
import { quoted } from "../../base/phrases.js";
import type { Grid, Row } from "../blocks/block.js";
import { areMajorVersions, isFigureCell, namesRows } from "../blocks/cells.js";
import { namesBuild } from "../lexicon/build-words.js";
import { identifies, namesSpeed, termsOf } from "../lexicon/terms.js";
import { isBuildHead, isRelease, loadKeyOf } from "../lexicon/words.js";
import type { Pins } from "../pins.js";
import type { Lexer } from "../quantities.js";
import type { ColumnRole } from "./column.js";
import { partsOf, spelledOut, withFailedShare } from "./column-names.js";
import { columnRoles } from "./columns.js";
import type { Label } from "./figure.js";
import { namesOfHeadless } from "./headless.js";
import { rowLabels } from "./rows.js";

export interface NamedColumn {
  index: number;
  name: string;
}

export interface ValueColumn extends NamedColumn {
  labels: Label[];
  /** Where a cell holds several numbers, the labels of each. */
  parts: Label[][] | undefined;
}

/** A table's columns by their roles. */
export interface TableLayout {
  width: number;
  /** --columns named them. */
  isGiven: boolean;
  /** What the corner says of all figures. */
  about: Label[];
  keys: NamedColumn[];
  repeat: NamedColumn | undefined;
  values: ValueColumn[];
  statuses: NamedColumn[];
  derived: NamedColumn[];
  /** A written table's column of notes. */
  notes: NamedColumn | undefined;
}

/** The role that a name in --columns gives its column. */
function givenRole(name: string): ColumnRole {
  const terms = termsOf(name);
  if (name === "-") return "ignored";
  if (name === "run") return "repeat";
  return namesSpeed(terms) || terms.unit || namesBuild(name) ? "value" : "label";
}

/** "gcc master patched" beside "clang master patched" names the two figures of each of its cells. */
function sharedParts(name: string, names: readonly string[], cell: string): string[] | undefined {
  const words = name.split(" ");
  const size = /^[\d.]+(?:,? [\d.]+)+$/.test(cell) ? cell.split(" ").length : words.length;
  const [owner, parts] = [words.slice(0, -size).join(" "), words.slice(-size)];
  const isShared = names.some((other) => other !== name && other.endsWith(` ${parts.join(" ")}`));
  return owner && isShared && parts.every((part) => termsOf(part).name)
    ? parts.map((part) => `${owner} ${part}`)
    : undefined;
}

/** What the head of a column of labels says of all results: its measure, or the unit of "Query (ms)" over names. */
function saidOfAll(corner: string, body: readonly Row[]): string | undefined {
  const labels = body.map(({ cells }) => cells[0] ?? "");
  // "MB" over a column of numbers is their unit, and not that of the results.
  if (termsOf(corner).unit?.kind === "size" && labels.every((label) => /^\d+$/.test(label))) return undefined;
  if (!identifies(termsOf(corner))) return corner;
  const speed = `in ${/(?<=\(|\(time in )\w+(?=\)$)|^tps(?= by )/i.exec(corner)?.[0] ?? ""}`;
  return namesSpeed(termsOf(speed)) && !labels.some(isFigureCell) ? speed : undefined;
}

export function tableLayout(grid: Grid, body: readonly Row[], lexer: Lexer, pins: Pins, file: string): TableLayout {
  const { head } = grid;
  const given = pins.columnsFor(grid.names?.length ?? body[0]?.cells.length ?? 0);
  if (given && !given.some((name) => givenRole(name) === "value") && pins.isEmpty)
    throw new PgverdictError(
      `--columns names no measure: ${quoted(given.join())}`,
      "Call the column of results tps, time_ms, time_s or latency_ms, or after its build.",
      { file, line: head.number },
    );
  const written =
    given ?? (grid.names ? spelledOut(withFailedShare(grid.names, body)) : namesOfHeadless(grid, lexer, file));
  // A label column after the last head has no name.
  const names = [
    ...written,
    ...(body.every(({ cells }) => cells.length === written.length + 1 && !isFigureCell(cells.at(-1) ?? ""))
      ? [""]
      : []),
  ];
  const roles = columnRoles(
    names,
    body,
    lexer,
    (name, holdsResults) => pins.columnRole(name, holdsResults) ?? (given && givenRole(name)),
  );
  const having = (role: ColumnRole): NamedColumn[] =>
    names.flatMap((name, index) => (roles[index] === role ? [{ index, name }] : []));
  const [keys, [repeat], derived] = [having("label"), having("repeat"), having("derived")];
  const remarks = having("ignored").filter(({ name }) => /^(?:note|comment|remark)s?$/i.test(name));
  // A remark on several builds' figures does not show whose run failed.
  const statuses = [...having("status"), ...(having("value").some(({ name }) => namesBuild(name)) ? [] : remarks)];

  // Where the columns are steps, the corner names what steps: "Build/Clients 2 12 48".
  const areReleases =
    (having("value").every(({ name }) => isRelease(name, names)) && namesRows(names[0] ?? "")) ||
    areMajorVersions(names[0] ?? "", names.slice(1));
  const areSteps =
    having("value").every(({ name }) => isFigureCell(name)) && roles[0] === "label" && !areReleases && !keys[1]?.name;
  const corner = areSteps ? (names[0] ?? "").split(/\s*[\\/]\s*/) : [];
  const stepName = corner.find(loadKeyOf) ?? corner.at(-1) ?? "";
  if (areSteps && keys[0] && (corner.length > 1 || body.every(({ cells }) => !isFigureCell(cells[0] ?? ""))))
    keys[0].name = corner.find((part) => part !== stepName) ?? "";
  const isStepNamed = keys[0]?.name !== names[0] && !isBuildHead(stepName) && identifies(termsOf(stepName));
  const said = roles[0] === "label" ? saidOfAll(names[0] ?? "", body) : undefined;
  const about = said === undefined ? [] : [{ axis: "corner", text: said, from: "column", line: head.number }];
  const areRowsBuilds = keys.some(({ index, name }) => name === "build" || namesBuild(body[0]?.cells[index] ?? ""));
  const labelled = (text: string): Label[] => [{ axis: "column", text, from: "column", line: head.number }];
  const values = having("value").map(({ index, name }): ValueColumn => {
    // Where the user says so, or the rows are the builds, "tps, tps, tps" are repeats.
    const isRepeat =
      (given !== undefined || (areRowsBuilds && names.filter((other) => other === name).length > 2)) &&
      namesSpeed(termsOf(name)) &&
      termsOf(name).name === "";
    const isDouble = name !== "" && names.indexOf(name) < index && !isRepeat;
    const labels = isDouble
      ? labelled(`${name} column ${index + 1}`)
      : isStepNamed
        ? rowLabels(name, stepName, 0, head.number, grid, false).map((each) => ({ ...each, from: "column" }))
        : labelled(name);
    const parts = (partsOf(name) ?? sharedParts(name, names, body[0]?.cells[index] ?? ""))?.map(labelled);
    return { index, name, labels, parts };
  });
  const notes = grid.isData || given ? undefined : remarks[0];
  return { width: names.length, isGiven: given !== undefined, about, keys, repeat, values, statuses, derived, notes };
}
