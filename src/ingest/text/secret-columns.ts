import { isPlainlyBuild } from "../lexicon/build-words.js";
import { saysFailure } from "../lexicon/failures.js";
import { namesSpeed, termsOf } from "../lexicon/terms.js";
import { isRule } from "./line.js";

/** The name of a field or a column that holds a secret. */
export const SECRET_FIELD =
  /^"?(?:(?:pg|db|sql|user|admin|root)[ _-]?(?:pass(?:w(?:or)?d)?|pwd)|passw(?:or)?d|(?:auth|api|access|github)[ _-]?token|\w{0,20}secret(?:_access)?_key)"?$/i;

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

/** The cells of the rows below a head, by line, and the line where they end: past a gap, at a line of another width or at another head. */
function rowsUnder(
  lines: readonly string[],
  head: number,
  { names, separator }: Head,
): { rows: Map<number, string[]>; end: number } {
  const rows = new Map<number, string[]>();
  let [end, isAfterGap] = [head + 1, false];
  for (; end < lines.length; end++) {
    const line = lines[end] ?? "";
    const cells = cellsOf(line, separator);
    const fits = cells.length === names.length;
    const isGap = cells.length < 2 || (line.startsWith("#") && (separator.isSpace || !fits));
    if (isGap || !/\w/.test(line) || line === lines[head]) {
      isAfterGap ||= isGap;
      continue;
    }
    const isHead =
      (isAfterGap || rows.size === 0) &&
      ((cells.some(isSpeedName) && cells.every((cell) => /^\D+$/.test(cell))) ||
        (isAfterGap && isRule(lines[end + 1] ?? "")));
    const isListed = isAfterGap && cells[0]?.includes(": ");
    if (isHead || isListed || (!fits && (isAfterGap || separator.isSpace))) break;
    // Within a quoted cell of several lines, the places of cells are unknown.
    if (fits || cells.every((cell) => cell.startsWith('"') === cell.endsWith('"'))) rows.set(end, cells);
    isAfterGap = false;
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
      lines[row] = piecesOf(lines[row] ?? "", separator)
        .map((piece, place) =>
          place % 2 === 0 && isSecret(place / 2) ? piece.replace(/\S(?:.*\S)?|^(?=\r?$)/, mask) : piece,
        )
        .join("");
    }
    at = end - 1;
  }
  return lines.join("\n");
}
