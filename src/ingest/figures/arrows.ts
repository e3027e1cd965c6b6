// A line with arrows may hold several measures. Each way to write them is cut into plainer phrases.
import { identifies, termsOf } from "../lexicon/terms.js";
import { type Quantity, shifted } from "../quantities.js";

/** A stretch of a line, behind the words that it shares with the others. */
export interface Piece {
  text: string;
  quantities: readonly Quantity[];
  side?: string;
}

/** Of a line that is cut. */
const LONGEST = 2000;

function pieceOf({ text, quantities }: Piece, opening: number, from: number, to = LONGEST): Piece {
  const own = quantities.filter(({ start }) => start >= from && start < to);
  return {
    text: text.slice(0, opening) + text.slice(from, to).replace(/[,;]? +$/, ""),
    quantities: [...quantities.filter(({ end }) => end <= opening), ...shifted(own, opening - from)],
  };
}

const FIRST_ARROW =
  /^(?:[^>]{0,200}\d[^>]{0,20}->(?:[^,;()>]|\([^()]*\)|,\d){1,80}?)(?:[,;] +|(?<=\S) {2,})(?=(?:[a-z]|\d[\w ]{0,20}:)[^>]{0,100}\d[^>]{0,20}->)/i;

/** "a: 1 -> 2 ms, b: 3 -> 4 ms". In "a: 1 -> 2 ms, p99 3 -> 4 ms" the second is a's too. */
function byArrow(whole: Piece): Piece[] | undefined {
  const cut = FIRST_ARROW.exec(whole.text)?.[0].length;
  if (!cut || /\(\w+=[^()]*$/.test(whole.text.slice(0, cut))) return undefined;
  const name = /^.*?(?=:? +~?\d)/.exec(whole.text.slice(cut, cut + 100))?.[0] ?? "";
  const opening = identifies(termsOf(name)) ? 0 : (/^([^:]*): +/.exec(whole.text.slice(0, cut))?.[0].length ?? 0);
  const isShared = !termsOf(whole.text.slice(0, opening)).measure;
  return [pieceOf(whole, 0, 0, cut), pieceOf(whole, isShared ? opening : 0, cut)];
}

/** "a: 38 ms / 21 MB -> 24 ms / 6 MB" has as many figures on each side of its one arrow. */
function bySide(whole: Piece, values: readonly Quantity[]): Piece[] | undefined {
  const [left = "", right, more] = whole.text.slice(0, LONGEST).split(/(?<= )->(?= )/);
  const before = values.filter(({ end }) => end <= left.length);
  const [first] = before;
  const areAlike = before.every(({ unit }, at) => unit && unit.measure === values[before.length + at]?.unit?.measure);
  if (!first || right === undefined || more !== undefined || before.length < 2 || 2 * before.length !== values.length)
    return undefined;
  // Square brackets hold an interval.
  if (!areAlike || left.includes("[")) return undefined;
  return [
    { ...pieceOf(whole, 0, 0, left.length), side: "before" },
    { ...pieceOf(whole, first.start, (values[before.length] as Quantity).start), side: "after" },
  ];
}

/** Undefined for a line that needs no cut. `values` are its results. */
export function cutAtArrows(whole: Piece, values: readonly Quantity[]): Piece[] | undefined {
  return whole.text.includes("->") ? (byArrow(whole) ?? bySide(whole, values)) : undefined;
}
