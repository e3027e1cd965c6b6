import { isBuildWord, namesBuild } from "../lexicon/build-words.js";
import { namesSpeed, termsOf } from "../lexicon/terms.js";
import { isRepeatKey, isWord, loadKeyOf } from "../lexicon/words.js";
import { isRule, type Line, LONG_LINE } from "../text/line.js";
import { cleanCell } from "../text/markup.js";
import { EMPTY_CELL } from "./cells.js";

/** Two rows of a head as one. An upper cell spans the empty ones after it. */
export function joinHeads(upper: readonly string[], lower: readonly string[]): string[] {
  // In the corner, a measure is that of all columns.
  const [corner = "", ...groups] = upper;
  if (
    groups[0] &&
    termsOf(corner).name === "" &&
    namesSpeed(termsOf(corner)) &&
    ![...groups, ...lower].some((name) => namesSpeed(termsOf(name)))
  )
    return joinHeads(["", ...groups.map((name) => name && `${name} ${corner}`)], lower);
  let open = "";
  return lower.map((name, index) => {
    open =
      upper[index] ||
      (namesSpeed(termsOf(name)) || lower.indexOf(name) < index || lower.lastIndexOf(name) > index ? open : "");
    if (EMPTY_CELL.test(name)) return open;
    const isKey = name.length > 1 && (loadKeyOf(name) || isRepeatKey(name)) && !namesSpeed(termsOf(open));
    return isKey
      ? name
      : `${open} ${name === "s" || (name === "min" && !lower.includes("max")) ? `(${name})` : name}`.trim();
  });
}

/** For each cell of a drawn row, the cell of the row above that stands over its middle. */
export function cellsAbove(upper: string, lower: string): string[] {
  const cellsOf = (text: string): RegExpExecArray[] =>
    [...text.trimEnd().matchAll(/[^|]+/g)].filter(
      ({ 0: cell, index }) => index > 0 || cell.trim() !== "" || !text.trim().endsWith("|"),
    );
  const above = cellsOf(upper);
  return cellsOf(lower).map(({ 0: cell, index }) =>
    cleanCell(above.findLast((each) => each.index <= index + cell.length / 2)?.[0] ?? ""),
  );
}

/** How likely two neighbouring words are parts of one column's name. */
function affinity(left: string, right: string): number {
  const [before, after] = [left.toLowerCase(), right.toLowerCase()];
  if (/^[([]/.test(after) || /[([][^)\]]*$/.test(before) || /^[^([]*[)\]]$/.test(after)) return 5;
  if (
    /^(?:[%#+&/-]|with(?:out)?|w\/o?|no|of|vs\.?|this|the|in|per|number|pg|postgres(?:ql)?)$/.test(before) ||
    /^(?:[+&/]|of|vs\.?|(?:count|factor)(?:\/.*)?)$/.test(after)
  )
    return 4;
  if (/^(?:before|after)$/.test(before) && /^(?:patch|fix)$/.test(after)) return 4;
  if (/^v?\d/.test(after) && !/^v?\d/.test(before)) return 3;
  if (/^\d+$/.test(before) && loadKeyOf(after)) return 3;
  if (isWord("centre", before) || after === "%") return 2;
  return namesSpeed(termsOf(right)) && (isBuildWord(before) || !namesSpeed(termsOf(left)))
    ? 1 + Number(isBuildWord(before)) / 2
    : 0;
}

/** Words joined into a number of names, where they hold together best. Undefined if some join would be blind. */
export function grouped(words: readonly string[], count: number): string[] | undefined {
  const gaps = words.slice(1).map((word, at) => ({ at, strength: affinity(words[at] ?? "", word) }));
  const joins = gaps.toSorted((a, b) => b.strength - a.strength).slice(0, words.length - count);
  const mustJoin = gaps.filter(({ strength }) => strength >= 4).length;
  if (words.length < count || joins.some(({ strength }) => strength === 0) || joins.length < mustJoin) return undefined;
  const names: string[] = [];
  for (const [at, word] of words.entries())
    names.push(joins.some((join) => join.at === at - 1) ? `${names.pop()} ${word}` : word);
  return names;
}

/** Joins the line above a head that names groups of its columns: "master  patched" over "tps lat tps lat". */
export function upperHead(
  lines: readonly Line[],
  start: number,
  names: readonly string[],
): { names: string[]; start: number } | undefined {
  const above = [1, 2, 3].map((back) => start - back).find((at) => lines[at]?.text && !isRule(lines[at].text)) ?? -1;
  const written = lines[above]?.text.replaceAll("|", "  ").trim() ?? "";
  // One colon ends a title, and several end as many names.
  const text = /:\s{2}|:\t/.test(written) ? written.replace(/:(?=\s|$)/g, "") : written;
  const opener = names.find((name, index) => name !== "" && names.indexOf(name, index + 1) > 0);
  const starts = names.flatMap((name, index) => (name === opener ? [index] : []));
  if (starts.length < 2 || text.length > LONG_LINE || /[.:]$/.test(text)) return undefined;
  const splits = [text.split(/\s{2,}|\t/), grouped(text.split(/\s+/), starts.length) ?? []];
  const groups =
    splits.find(({ length }) => length === starts.length) ??
    splits.find(({ length }) => length === starts.length + 1)?.slice(1);
  if (!groups || (groups !== splits[0] && !/^\s/.test(lines[above]?.text ?? "") && !groups.some(namesBuild)))
    return undefined;
  return {
    names: names.map((name, index) =>
      // A change that only the last group has is of the whole row.
      termsOf(name).statistic === "change" && index === names.length - 1 && names.indexOf(name) === index
        ? name
        : `${groups[starts.findLastIndex((at) => at <= index)] ?? ""} ${name}`.trim(),
    ),
    start: above,
  };
}

/** The first cells of the few rows under a line. */
export function labelsBelow(lines: readonly Line[], at: number, gap: RegExp | string): string[] {
  const rows = lines.slice(at + 1, at + 5).filter(({ text }) => !isRule(text));
  return rows.map(
    ({ text }) =>
      text
        .slice(0, 60)
        .replace(/^[\s|]+/, "")
        .split(gap)[0]
        ?.trim() ?? "",
  );
}
