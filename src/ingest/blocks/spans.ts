import { isDuration } from "../durations.js";
import { saysFailure } from "../lexicon/failures.js";
import { AFTER_PERCENT, UNIT } from "../lexicon/units.js";
import { cleanCell } from "../text/markup.js";
import { EMPTY_CELL, FAILED_CELL, isFigureCell } from "./cells.js";

export interface Span {
  text: string;
  from: number;
  to: number;
}

export const WIDE_GAPS = /\S+(?: \S+)*/g;

/** Units, spreads and remarks in brackets stay with the word or number before them. */
export const WORDS = new RegExp(
  String.raw`\S+(?: (?:(?<=\d[km]? )(?:${UNIT}|clients?)|(?<=\d ?min )[\d.]+(?:s|secs?)?(?<=[a-z]|(?= s))|(?<=% )${AFTER_PERCENT}|(?:±|\+/?-|/|->) \S+|±\S+|\([^()]*\)|\[[^\][]*\])(?= |$))*`,
  "gi",
);

function expandTabs(text: string): string {
  return text
    .split("\t")
    .reduce(
      (left, part) => `${left.padEnd((Math.floor(left.length / 8) + 1) * 8)}${left.length % 8 === 7 ? " " : ""}${part}`,
    );
}

export function spansIn(text: string, pattern: RegExp, offset = 0): Span[] {
  // Padding before or inside brackets, as in "(   2.18%)", is no gap. Stars in their place mark a change as significant.
  const closed = expandTabs(text)
    .replace(/(?<=\d +)[\u2600-\u2bff](?=\s|$)/g, " ")
    .replace(/(?<=\d)±( {1,3})([\d.]+(?: [a-z]{1,3})?(?: \([^()]*\))?)/g, "±$2$1")
    .replace(/(?<= )\*( {0,12}-?[\d.]{1,9}%)\*/g, "($1)")
    .replace(/\(( {1,12})([^()\s]{1,20}\))/g, "($2$1")
    .replace(/(?<=\d) ( {1,8})(\([+-]?[\d.]{1,9}%\))/g, " $2$1");
  return Array.from(closed.matchAll(pattern), ({ 0: cell, index }) => ({
    text: cleanCell(cell).replace(/:$/, ""),
    from: offset + index,
    to: offset + index + cell.length,
  }));
}

export const wideCells = (text: string): string[] => text.trim().split(/\s{2,}|\t/);

export const isFilled = ({ text }: Span): boolean =>
  isFigureCell(text) || EMPTY_CELL.test(text) || FAILED_CELL.test(text) || /^x[\d.]+$/.test(text);

export const isChange = ({ text }: Span): boolean => /^\(?[+-]\d|^x[\d.]+$|^[^ ]*[\d.] ?[%x×](?: \w+)?\)?$/.test(text);

/** A row's cells: by wide gaps where it has them, else by words, with a label of several words kept whole. */
export function rowSpans(text: string, keepsWords = false): Span[] {
  return spansIn(text, WIDE_GAPS).flatMap((wide, index, all): Span[] => {
    const words = spansIn(wide.text, WORDS, wide.from);
    if (
      index > 0 &&
      (saysFailure(wide.text) ||
        (all.length > 2 && isDuration(wide.text)) ||
        (/[a-z]$/i.test(wide.text) && hasGroupedDigits(wide.text)))
    )
      return [wide];
    if (keepsWords || words.every(isFilled)) return words;
    const size = words.findLastIndex((word) => !isFilled(word)) + 1;
    if (all.length > 1 && (index > 0 || words.length - size < 2)) return [wide];
    const label = words.slice(0, size);
    return [
      { text: label.map((word) => word.text).join(" "), from: wide.from, to: label.at(-1)?.to ?? 0 },
      ...words.slice(size),
    ];
  });
}

/** Numbers as alike as "98 101 102" are repeats. */
function hasGroupedDigits(cell: string): boolean {
  const groups = /^(\d\d?(?: \d{3})+)(?:[.,]\d+)?(?: [a-z]+)?$/i.exec(cell)?.[1]?.split(" ") ?? [];
  return groups.slice(1).some((group) => group.startsWith("0") || Number(group) > 2 * Number(groups[0]));
}

/** A row with a figure such as "12 345", if its wide gaps alone give a cell for each word of the head. */
export function groupedSpans(text: string, head: string): Span[] | undefined {
  const cells = /\d \d{3}/.test(text) ? spansIn(text, WIDE_GAPS) : [];
  const isGrouped = cells.slice(1).some(({ text }) => hasGroupedDigits(text));
  const counts = [WIDE_GAPS, WORDS].map((gaps) => (isGrouped ? spansIn(head, gaps).length : 0));
  return isGrouped && counts.every((count) => count === cells.length) ? cells : undefined;
}

export function nearest(columns: readonly Span[], { from, to }: Span): number {
  const distances = columns.map((column) => Math.max(column.from, from) - Math.min(column.to, to));
  return distances.indexOf(Math.min(...distances));
}
