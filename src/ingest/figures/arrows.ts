// A line with arrows may hold several measures. Each way to write them is cut into plainer phrases.
import { identifies, termsOf } from "../lexicon/terms.js";
import { type Quantity, shifted } from "../quantities.js";
import type { Phrase } from "./phrase.js";

/** A stretch of a line, with the workload or the side that the rest of the line gives it. */
export interface Piece {
  text: string;
  quantities: readonly Quantity[];
  row?: string | undefined;
  side?: string;
}

/** A longer line is not cut. */
const LONGEST = 2000;

/** The stretch `from` `to`, behind the line's first `opening` characters. */
function pieceOf({ text, quantities }: Piece, from: number, to: number, opening = 0): Piece {
  const own = quantities.filter(({ start }) => start >= from && start < to);
  return {
    text: text.slice(0, opening) + text.slice(from, to).replace(/[,;]? +$/, ""),
    quantities: [...quantities.filter(({ end }) => end <= opening), ...shifted(own, opening - from)],
  };
}

const FIRST_ARROW =
  /^(?:[^>]{0,200}\d[^>]{0,20}->(?:[^,;()>]|\([^()]*\)|,\d){1,80}?)(?:[,;] +|(?<=\S) {2,})(?=(?:[a-z]|\d[\w ]{0,20}:)[^>]{0,100}\d[^>]{0,20}->)/i;

/** "a: 1 -> 2 ms, b: 3 -> 4 ms". In "a: 1 -> 2 ms, p99 3 -> 4 ms" the second is a's too. */
function byArrow(whole: Piece, { values: [, second] }: Phrase): Piece[] | undefined {
  const cut = FIRST_ARROW.exec(whole.text)?.[0].length;
  if (!cut || !second || second.end > cut || /\(\w+=[^()]*$/.test(whole.text.slice(0, cut))) return undefined;
  const [first, later] = [pieceOf(whole, 0, cut), pieceOf(whole, cut, whole.text.length)];
  const name = /^.*?(?=:? +~?\d)/.exec(later.text)?.[0] ?? "";
  const opening = whole.row ?? /^[^:]*(?=: )/.exec(first.text)?.[0] ?? "";
  // In "WAL: 120 MB -> 80 MB, tps: 1200 -> 1000" the opening names the size.
  const namesSize = second.unit?.measure === "bytes" && later.text.startsWith(`${name}:`);
  const isShared = !identifies(termsOf(name)) && !termsOf(opening).measure && !namesSize;
  return [first, { ...later, row: isShared ? opening : undefined }];
}

/** "a: 38 ms / 21 MB -> 24 ms / 6 MB" has the same measures on each side of its one arrow. */
function bySide(whole: Piece, { values, lead, legends }: Phrase): Piece[] | undefined {
  const [left = "", right, more] = whole.text.split(/(?<= )->(?= )/);
  const before = values.filter(({ end }) => end <= left.length);
  const [first, after] = [before[0], values[before.length]];
  if (!first || !after || right === undefined || more !== undefined || before.length < 2) return undefined;
  const areAlike = before.every(({ unit }, at) => unit && unit.measure === values[before.length + at]?.unit?.measure);
  // Square brackets hold an interval, and a legend names the sides itself.
  const isOtherwise = left.includes("[") || [lead, ...legends.slice(0, 1)].some((text) => /->| vs\b/.test(text));
  const isNamed = /[a-z]/i.test(whole.text.slice(left.length, after.start));
  if (isNamed || !areAlike || 2 * before.length !== values.length || isOtherwise) return undefined;
  return [
    { ...pieceOf(whole, 0, left.length), side: "before" },
    { ...pieceOf(whole, after.start, whole.text.length, first.start), side: "after" },
  ];
}

/** Undefined for a line that needs no cut. */
export function cutAtArrows(whole: Piece, phrase: Phrase): Piece[] | undefined {
  if (!whole.text.includes("->") || whole.text.length > LONGEST) return undefined;
  return byArrow(whole, phrase) ?? bySide(whole, phrase);
}
