import { namesBuild } from "../lexicon/build-words.js";
import { namesSpeed, termsOf } from "../lexicon/terms.js";

/** The name of a field or a column that holds a secret. */
export const SECRET_FIELD =
  /^"?(?:(?:pg|db|sql|user|admin|root)_?(?:pass(?:w(?:or)?d)?|pwd)|passw(?:or)?d|(?:auth|api|access|github)_?token|\w{0,20}secret(?:_access)?_key)"?$/i;

/** This name may as well head a setting or a result, as in a test of the ways to log in. */
const PLAIN_PASSWORD = /^"?passw/i;
const WIDEST_ROW = 20_000;
const FIGURE = /^"?\d[\d,]*(?:\.\d+)?(?: ?(?:[mu]?s|tps))?"?$/;

interface Separator {
  /** Finds it, or a quoted cell, within which it does not count. */
  pattern: RegExp;
  isSpace: boolean;
}

const SEPARATORS = [String.raw`\|`, String.raw`\t`, ";", ",", " {2,}", " +"].map(
  (gap): Separator => ({
    pattern: new RegExp(String.raw`(?<![^\s|;,])"(?:[^"]|""){0,500}"|(${gap})`, "g"),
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

const cellsOf = (line: string | undefined, separator: Separator): string[] =>
  piecesOf(line ?? "", separator).flatMap((piece, at) => (at % 2 === 0 ? piece.trim() : []));

/** The head at a line, if it has a secret's column. Unless it begins a delimited file, it must name results too. */
function headAt(lines: readonly string[], at: number): { names: string[]; separator: Separator } | undefined {
  const line = lines[at]?.replace(/^# ?/, "") ?? "";
  if (!/pass|pwd|token|secret/i.test(line.slice(0, WIDEST_ROW))) return undefined;
  for (const separator of SEPARATORS) {
    const names = cellsOf(line, separator);
    const isSecret = (name: string): boolean =>
      SECRET_FIELD.test(name) && !(separator === SEPARATORS.at(-1) && PLAIN_PASSWORD.test(name));
    if (names.length < 2 || !names.some(isSecret) || names.some((name) => FIGURE.test(name))) continue;
    const namesResults = (name: string): boolean =>
      namesSpeed(termsOf(name)) || (!separator.isSpace && namesBuild(name));
    const isRow = /\d/.test(lines[at - 1] ?? "") && cellsOf(lines[at - 1], separator).length === names.length;
    if ((at === 0 && !separator.isSpace) || (!isRow && names.some(namesResults))) return { names, separator };
  }
  return undefined;
}

/** The rows below a head. Past an empty line or a comment, the table goes on only with a row of its width and a figure. */
function rowsUnder(lines: readonly string[], head: number, width: number, separator: Separator): number[] {
  const rows: number[] = [];
  let isParted = false;
  for (let at = head + 1; at < lines.length; at++) {
    const line = lines[at] ?? "";
    const cells = cellsOf(line, separator);
    const isComment = line.startsWith("#") && (separator.isSpace || cells.length !== width);
    if (line.trim() === "" || isComment) isParted = true;
    else if (/\w/.test(line) && line !== lines[head]) {
      const goesOn = cells.length === width && cells.some((cell) => FIGURE.test(cell) || /^fail/i.test(cell));
      if (cells.length < 2 || (isParted ? !goesOn : separator.isSpace && cells.length !== width)) break;
      rows.push(at);
      isParted = false;
    }
  }
  return rows;
}

function holdsSecret(name: string, values: readonly string[]): boolean {
  const isOneWord = new Set(values).size === 1 && !/^"?\d+\.\d/.test(values[0] ?? "");
  return SECRET_FIELD.test(name) && (isOneWord || !PLAIN_PASSWORD.test(name));
}

/** Masks the columns such as "db_pass" of the tables in a text. */
export function maskColumns(text: string, mask: string): string {
  const lines = text.split("\n");
  for (let at = 0; at < lines.length; at++) {
    const head = headAt(lines, at);
    if (!head) continue;
    const { names, separator } = head;
    const rows = rowsUnder(lines, at, names.length, separator);
    const table = rows.map((row) => cellsOf(lines[row], separator));
    const areSecret = names.map((name, column) =>
      holdsSecret(
        name,
        table.flatMap((cells) => cells[column] || []),
      ),
    );
    for (const row of areSecret.includes(true) ? rows : []) {
      const pieces = piecesOf(lines[row] ?? "", separator);
      // A secret that holds the separator makes its row longer.
      const extra = Math.max(0, (pieces.length + 1) / 2 - names.length);
      const isSecret = (cell: string, column: number): boolean =>
        areSecret[column] ||
        (!FIGURE.test(cell.trim()) && areSecret.slice(Math.max(0, column - extra), column).includes(true));
      lines[row] = pieces
        .map((piece, place) =>
          place % 2 === 0 && isSecret(piece, place / 2) ? piece.replace(/\S(?:.*\S)?|^(?=\r?$)/, mask) : piece,
        )
        .join("");
    }
    at = rows.at(-1) ?? at;
  }
  return lines.join("\n");
}
