import { mean, median, sampleStandardDeviation, standardDeviation } from "simple-statistics";
import { differAsBuilds, namesBuild, wordsOf } from "../lexicon/build-words.js";
import { NAMED_CASE, termsOf } from "../lexicon/terms.js";
import { hasWord, isWord, type WordKind } from "../lexicon/words.js";
import type { Quantity } from "../quantities.js";

/** A column's head, and for each sampled row its number if the cell is just that. */
export interface Numbers {
  name: string;
  numbers: (Quantity | undefined)[];
}

/** Beside "psql mean", "psql max" is a spread, though alone it could name a query or a setting. */
export function isSpreadOf(name: string, names: readonly string[]): boolean {
  const others = (text: string, kind: WordKind): string | undefined => {
    const words = wordsOf(text.replace(/^error$/i, "sd").replace(NAMED_CASE, ""));
    return words.some((word) => isWord(kind, word)) ? words.filter((word) => !isWord(kind, word)).join() : undefined;
  };
  const owner = others(name, "spread");
  return owner !== undefined && names.some((other) => others(other, "centre") === owner);
}

/** Beside "master" and "alice", "alice_pct" is that build's change. So is "patched/master" beside those two. */
export function isChangeOf(name: string, names: readonly string[]): boolean {
  const sides = name.split(/ ?\/ ?/);
  if (sides.length === 2 && sides.every((side) => namesBuild(side) && names.includes(side)))
    return !names.includes(sides.toReversed().join("/"));
  const owner = /^(.+)[ _](?:pct|percent|ratio|diff|speedup)$/i.exec(name)?.[1];
  return owner !== undefined && names.includes(owner) && !termsOf(owner).counted && names.some(namesBuild);
}

const SUMMARIES = [mean, median, sampleStandardDeviation, standardDeviation];

/** Arithmetic shows in any language what names do not: a column that is, in every row, a summary or ratio of earlier ones. */
export function isDerived(column: Numbers, earlier: readonly Numbers[]): boolean {
  const rows = column.numbers.flatMap((own, row) =>
    own ? [{ own, others: earlier.map(({ numbers }) => numbers[row]?.value ?? Number.NaN) }] : [],
  );
  const follows = (worked: (others: number[]) => number): boolean =>
    rows.every(({ own, others }) => Math.abs(Math.abs(worked(others)) - own.value) <= own.step);
  const isJoined = joinsHeads(
    column.name,
    earlier.map(({ name }) => name),
  );
  // Whole numbers in a row or two agree by chance.
  const digits = rows.reduce((sum, { own }) => sum + Math.log10(1 + own.value / own.step), 0);
  if (
    earlier.length < 2 ||
    digits < (isJoined || hasWord("change", column.name) ? 1.5 : 4) ||
    (!isJoined && (namesBuild(column.name) || termsOf(column.name).repeat || /^\D*\d+$/.test(column.name)))
  )
    return false;
  if (SUMMARIES.some((summary) => (summary !== median || earlier.length > 2) && follows(summary))) return true;
  const [places, last] = [[...earlier.keys()], earlier.length - 1];
  const pairs = isJoined
    ? places.flatMap((i) => places.filter((j) => j !== i).map((j) => [i, j]))
    : [last - 1, 0].flatMap((at) => [
        [at, last],
        [last, at],
      ]);
  return pairs.some(([i = 0, j = 0]) =>
    [
      (a: number, b: number) => a / b,
      (a: number, b: number) => (100 * (a - b)) / b,
      (a: number, b: number) => (100 * a) / b,
      (a: number, b: number) => a - b,
    ].some((worked) => follows((others) => worked(others[i] ?? 0, others[j] ?? 0))),
  );
}

/** Whether a column gives another's figures again in a coarser unit, as "size_mb" does beside "size_bytes". */
export function isConverted(column: Numbers, other: Numbers): boolean {
  const [terms, others] = [termsOf(column.name), termsOf(other.name)];
  const [own, theirs] = [terms.unit, others.unit];
  if (terms.name !== others.name || terms.measure !== others.measure) return false;
  if (!own || own.measure !== theirs?.measure || own.scale <= theirs.scale) return false;
  return column.numbers.every((number, row) => {
    const twin = other.numbers[row];
    if (!number || !twin) return number === twin;
    // A double that is printed whole ends in dust.
    const rounding = Math.max(number.step * own.scale, twin.step * theirs.scale, 1e-12 * number.value * own.scale);
    return Math.abs(number.value * own.scale - twin.value * theirs.scale) <= rounding;
  });
}

/** Whether a head is made of two others, as "v2/master" and "v2 - master" are. A ratio may spell one of them otherwise. */
function joinsHeads(name: string, names: readonly string[]): boolean {
  const known = names.map((each) => termsOf(each).name || each);
  const parts = name.split(/ ?[/-] ?/);
  const named = parts.filter((part) => part !== "" && known.includes(part));
  return parts.length === 2 && (name.includes("/") ? named.length > 0 || differAsBuilds(parts) : named.length > 1);
}
