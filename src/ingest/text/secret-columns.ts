import { namesBuild } from "../lexicon/build-words.js";
import { namesSpeed, termsOf } from "../lexicon/terms.js";

/** The name of a field or a column that holds a secret. */
export const SECRET_FIELD =
  /^"?(?:(?:pg|db|sql|user|admin|root)_?(?:pass(?:w(?:or)?d)?|pwd)|passw(?:or)?d|(?:auth|api|access|github)_?token|\w{0,20}secret(?:_access)?_key)"?$/i;

const WIDEST_ROW = 20_000;
const NUMBER = /^"?[\d.,]+(?: ?[a-z/]{1,5})?"?$/i;

/** Each finds a separator, or a quoted cell, in which one does not count. Wide gaps come before single spaces. */
const SEPARATORS = [String.raw`\|`, String.raw`\t`, ";", ",", " {2,}", " +"].map(
  (separator) => new RegExp(`"[^"]{0,500}"|(${separator})`, "g"),
);

/** A line's cells at the even places, and what parts them at the odd ones. */
function piecesOf(line: string, separator: RegExp): string[] {
  const [text = "", ending = ""] = line.split(/(?<=\S)(?=\s{1,200}$)/, 2);
  const pieces: string[] = [];
  let done = 0;
  for (const { 1: gap, index } of text.slice(0, WIDEST_ROW).matchAll(separator)) {
    if (!gap || (index === 0 && gap.startsWith(" "))) continue;
    pieces.push(text.slice(done, index), gap);
    done = index + gap.length;
  }
  return [...pieces, text.slice(done), ending];
}

const cellsOf = (line: string, separator: RegExp): string[] =>
  piecesOf(line, separator).flatMap((piece, at) => (at % 2 === 0 ? piece.trim() : []));

/** How a line is parted, if it heads a secret's column. Unless it begins a delimited file, it must head results too. */
function separatorOfHead(line: string, isFirst: boolean): RegExp | undefined {
  if (line.length > WIDEST_ROW || !/pass|pwd|token|secret/i.test(line)) return undefined;
  return SEPARATORS.find((separator) => {
    const names = cellsOf(line.replace(/^# ?/, ""), separator);
    const headsResults = (name: string): boolean => namesSpeed(termsOf(name)) || namesBuild(name);
    return (
      names.some((name) => SECRET_FIELD.test(name)) &&
      ((isFirst && names.length > 1 && "  ".search(separator) < 0) || names.some(headsResults))
    );
  });
}

/** Numbers that differ are results. A plain "password" whose values differ is a setting, as in a test of ways to log in. */
function holdsSecret(name: string, values: readonly string[]): boolean {
  const isConstant = new Set(values).size === 1;
  if (!SECRET_FIELD.test(name)) return false;
  if (values.every((value) => NUMBER.test(value))) return isConstant && values.length > 1;
  return isConstant || !/^"?passw/i.test(name);
}

/** The lines below a head that are its rows, and the line at which the table ends. */
function rowsUnder(lines: readonly string[], head: number, separator: RegExp): { rows: number[]; end: number } {
  const rows: number[] = [];
  let end = head + 1;
  for (; end < lines.length; end++) {
    const line = lines[end] ?? "";
    if (!/\w/.test(line) || line.startsWith("#") || line === lines[head]) continue;
    if (!/\d/.test(line) || cellsOf(line, separator).length < 2) break;
    rows.push(end);
  }
  return { rows, end };
}

/** Masks the columns such as "db_pass" of the tables in a text. */
export function maskColumns(text: string, mask: string): string {
  const lines = text.split("\n");
  for (let at = 0; at < lines.length; at++) {
    const separator = separatorOfHead(lines[at] ?? "", at === 0);
    if (!separator) continue;
    const names = cellsOf(lines[at]?.replace(/^# ?/, "") ?? "", separator);
    const { rows, end } = rowsUnder(lines, at, separator);
    const whole = rows
      .map((row) => cellsOf(lines[row] ?? "", separator))
      .filter(({ length }) => length === names.length);
    const areSecret = names.map(
      (name, column) =>
        2 * whole.length >= rows.length && holdsSecret(name, whole.map((cells) => cells[column] ?? "").filter(Boolean)),
    );
    for (const row of areSecret.includes(true) ? rows : []) {
      const pieces = piecesOf(lines[row] ?? "", separator);
      // A secret that holds the separator makes its row longer.
      const extra = Math.max(0, pieces.length / 2 - names.length);
      const isSecret = (column: number): boolean =>
        areSecret.slice(Math.max(0, column - extra), column + 1).includes(true);
      lines[row] = pieces
        .map((piece, place) => (place % 2 === 0 && isSecret(place / 2) ? piece.replace(/\S(?:.*\S)?/, mask) : piece))
        .join("");
    }
    at = end - 1;
  }
  return lines.join("\n");
}
