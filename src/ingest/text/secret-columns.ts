import { isPlainlyBuild } from "../lexicon/build-words.js";
import { saysFailure } from "../lexicon/failures.js";
import { namesSpeed, termsOf } from "../lexicon/terms.js";
import { isRule, MOST_CELL_LINES } from "./line.js";

/** The name of a field or a column that holds a secret. */
export const SECRET_FIELD =
  /^"?(?:parameter_)?(?:(?:pg|db|sql|user|admin|root)[ _-]?(?:pass(?:w(?:or)?d)?|pwd)|passw(?:or)?d|(?:auth|api|access|github)[ _-]?token|\w{0,20}secret(?:_access)?_key)"?$/i;

/** This name may as well head a setting or a result, as in a test of the ways to log in. */
const PLAIN_PASSWORD = /^"?passw/i;
const WIDEST_ROW = 20_000;
const FIGURE = /^"?\d[\d,]*(?:\.\d+)?(?: ?(?:[mu]?s|tps))?"?$/;

interface Separator {
  /** Finds it, or a quoted cell, within which it does not count. */
  pattern: RegExp;
  isSpace: boolean;
}

const SEPARATORS = [String.raw`(?<!\\)\|`, String.raw`\t`, ";", ",", " {2,}", " +"].map(
  (gap): Separator => ({
    pattern: new RegExp(String.raw`(?<![^\s|;,])"[^"]*(?:""[^"]*)*"|(${gap})`, "g"),
    isSpace: gap.startsWith(" "),
  }),
);

/** A line's cells at the even places, and what parts them at the odd ones. */
function piecesOf(line: string, { pattern, isSpace }: Separator): string[] {
  const text = line.slice(0, WIDEST_ROW);
  const end = text.trimEnd().length;
  const pieces: string[] = [];
  let done = 0;
  for (const { 1: gap, index } of text.matchAll(pattern)) {
    if (!gap || (isSpace && (index === 0 || index >= end))) continue;
    pieces.push(line.slice(done, index), gap);
    done = index + gap.length;
  }
  return [...pieces, line.slice(done)];
}

const cellsOf = (line: string, separator: Separator): string[] =>
  piecesOf(line, separator).flatMap((piece, at) => (at % 2 === 0 ? piece.trim() : []));

interface Head {
  names: string[];
  separator: Separator;
  /** It is a program's, with no space behind its separators. */
  isBare: boolean;
}

const isFigure = (cell: string): boolean => FIGURE.test(cell);
const isSpeedName = (name: string): boolean => termsOf(name).name === "" && namesSpeed(termsOf(name));

/** The head that a line is, if it has a secret's column. Prose and comments list such names too, but with no results. */
function headOf(line: string): Head | undefined {
  if (line.length > WIDEST_ROW || !/pass|pwd|token|secret/i.test(line)) return undefined;
  for (const separator of SEPARATORS) {
    const names = cellsOf(line.replace(/^# ?/, ""), separator);
    const secret = names.length > 1 ? names.find((name) => SECRET_FIELD.test(name)) : undefined;
    if (secret === undefined) continue;
    if (PLAIN_PASSWORD.test(secret) && (names.some(isFigure) || separator === SEPARATORS.at(-1))) continue;
    const isBare = !separator.isSpace && !/[,;|] /.test(line.trimEnd());
    const isDrawn = !separator.isSpace && !/^#|, /.test(line);
    const namesResults = names.some((name) =>
      isDrawn ? namesSpeed(termsOf(name)) || isPlainlyBuild(name) : isSpeedName(name),
    );
    if (isBare || namesResults) return { names, separator, isBare };
  }
  return undefined;
}

/** The row at a line, with the further lines of a quoted cell that spans several. */
function rowAt(lines: readonly string[], at: number, { names, separator }: Head): string {
  const isOpen = (text: string): boolean => text.length < WIDEST_ROW && text.split('"').length % 2 === 0;
  const line = lines[at] ?? "";
  let text = line;
  for (let next = at + 1; isOpen(text) && next < Math.min(at + MOST_CELL_LINES + 1, lines.length); next++)
    text += `\n${lines[next]}`;
  const fits = (row: string): boolean => cellsOf(row, separator).length === names.length;
  // Whole rows may each have a lone mark, for "ditto" or for inches.
  return text !== line && !isOpen(text) && fits(text) && !(fits(line) && fits(lines[at + 1] ?? "")) ? text : line;
}

/** The cells of the rows below a head, by line, and the line where they end: past a gap, at a line of another width or at another head. */
function rowsUnder(lines: readonly string[], start: number, head: Head): { rows: Map<number, string[]>; end: number } {
  const { names, separator } = head;
  const rows = new Map<number, string[]>();
  let [end, isAfterGap] = [start + 1, false];
  for (; end < lines.length; end++) {
    const line = rowAt(lines, end, head);
    const cells = cellsOf(line, separator);
    const fits = cells.length === names.length;
    const isGap = cells.length < 2 || (line.startsWith("#") && (separator.isSpace || !fits));
    if (isGap || !/\w/.test(line) || line === lines[start]) {
      isAfterGap ||= isGap;
      continue;
    }
    const isHead =
      (isAfterGap || rows.size === 0) &&
      ((cells.some(isSpeedName) && cells.every((cell) => /^\D+$/.test(cell))) ||
        (isAfterGap && isRule(lines[end + 1] ?? "")));
    const isListed = isAfterGap && cells[0]?.includes(": ");
    if (isHead || isListed || (!fits && (isAfterGap || separator.isSpace))) break;
    // Behind a quotation that never closes, the places of cells are unknown.
    if (fits || cells.every((cell) => cell.startsWith('"') === cell.endsWith('"'))) rows.set(end, cells);
    isAfterGap = false;
    end += line.split("\n").length - 1;
  }
  return { rows, end };
}

/** Figures that differ are results, unless a program's head says otherwise. */
function holdsSecret(name: string, values: readonly string[], { isBare }: Head): boolean {
  const isConstant = new Set(values).size === 1 && values[0] !== name;
  const areFigures = values.some(isFigure);
  const isOneWord = isConstant && (!areFigures || (values.length > 1 && !values[0]?.includes(".")));
  return isOneWord || (!PLAIN_PASSWORD.test(name) && (isBare || !areFigures));
}

/** A cell of several lines keeps its line ends, and so its quotation marks. */
function maskCell(cell: string, mask: string): string {
  const breaks = cell.replace(/[^\n]/g, "");
  return cell.replace(/\S(?:.*\S)?|^(?=\r?$)/s, () => (breaks ? `"${mask}${breaks}"` : mask));
}

/** Masks the columns such as "db_pass" of the tables in a text. */
export function maskColumns(text: string, mask: string): string {
  const lines = text.split("\n");
  for (let at = 0; at < lines.length; at++) {
    const head = headOf(lines[at] ?? "");
    if (!head) continue;
    const { names, separator } = head;
    const { rows, end } = rowsUnder(lines, at, head);
    const table = [...rows.values()];
    const areSecret = names.map(
      (name, column) =>
        SECRET_FIELD.test(name) &&
        holdsSecret(
          name,
          table.flatMap((cells) => cells[column] || []),
          head,
        ),
    );
    // Words where the figure behind a secret is due are the rest of one that holds the separator.
    const isRest = (cells: readonly string[], column: number): boolean =>
      cells.length > names.length &&
      !!areSecret[column - 1] &&
      isSpeedName(names[column] ?? "") &&
      !isFigure(cells[column] ?? "") &&
      !saysFailure(cells[column] ?? "");
    for (const [row, cells] of areSecret.includes(true) ? rows : []) {
      const isSecret = (column: number): boolean => areSecret[column] || isRest(cells, column);
      const masked = piecesOf(rowAt(lines, row, head), separator)
        .map((piece, place) => (place % 2 === 0 && isSecret(place / 2) ? maskCell(piece, mask) : piece))
        .join("");
      for (const [below, text] of masked.split("\n").entries()) lines[row + below] = text;
    }
    at = end - 1;
  }
  return lines.join("\n");
}
