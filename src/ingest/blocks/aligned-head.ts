import { distinct } from "../../base/collections.js";
import { differAsBuilds, leaningOf, namesBuild } from "../lexicon/build-words.js";
import { unitNamed } from "../lexicon/units.js";
import { loadKeyOf } from "../lexicon/words.js";
import { LONG_LINE } from "../text/line.js";
import { cleanCell } from "../text/markup.js";
import { isFigureCell, isKnownHead } from "./cells.js";
import { grouped } from "./heads.js";
import { isChange, nearest, type Span, spansIn, WIDE_GAPS, WORDS } from "./spans.js";

/** The head's names for the body's columns: by count if that fits, else by position, else by which words hold together. */
export function namesFor(text: string, columns: readonly Span[]): string[] | undefined {
  const [wide, words] = [spansIn(text, WIDE_GAPS), spansIn(text, WORDS)];
  // Changes and remarks in brackets at the end of a row may have no name.
  const changes =
    columns.length -
    1 -
    columns.findLastIndex((column) => !isChange(column) && !/^(?:\(|<-+ )[a-z]/i.test(column.text));
  const fit = (names: string[] | undefined): string[] | undefined => {
    const [first = ""] = names ?? [];
    const missing = columns.length - (names?.length ?? 0);
    const namesFirst =
      !!loadKeyOf(first) ||
      (isFigureCell(columns[0]?.text ?? "") && !(namesBuild(first) && nearest(columns, words[0] as Span) > 0)) ||
      (nearest(columns, words[0] as Span) === 0 && !namesBuild(first));
    if (!names || missing === 0 || (missing > 0 && missing <= changes && namesFirst)) return names;
    return names.length > 1 && (missing === 1 || missing === changes + 1) && !loadKeyOf(first)
      ? ["", ...names]
      : undefined;
  };
  const byWords = (): string[] | undefined => {
    const all = text
      .trim()
      .split(/\s+/)
      .map((word) => cleanCell(word).replace(/:$/, ""));
    if (areRuns(all.slice(1 - columns.length)) && all.length > columns.length)
      return leadingPhrase(all, columns.length);
    const counts = [0, changes, 1, changes + 1].map((missing) => columns.length - missing);
    const fits = counts.map((count) => fit(grouped(all, count))).filter((names) => names !== undefined);
    // A first name that reads as a build, or as a step, heads figures and not the rows' labels.
    return (
      fits.find(([first = ""]) => !namesBuild(first) || isFigureCell(columns[0]?.text ?? "") || /[/\\]/.test(first)) ??
      fits[0] ??
      leadingPhrase(
        words.map((word) => word.text),
        columns.length,
      )
    );
  };
  // A tab that became one space joins two names: "Clients HEAD".
  const [load = "", build = ""] = wide[0]?.text.split(" ") ?? [];
  if (wide.length < 2 || (wide.length < columns.length && loadKeyOf(load) && namesBuild(build))) return byWords();
  const placed = columns.map((): string[] => []);
  for (const word of words) placed[nearest(columns, word)]?.push(word.text);
  const named = Math.max(
    1,
    placed.findIndex(({ length }) => length > 0),
  );
  // Only the leading columns, which label the rows, may lack a name.
  const isPlaced = placed.slice(named).every(({ length }) => length > 0) && (named === 1 || placed.length - named > 1);
  const byPosition = isPlaced ? placed.map((own) => own.join(" ")) : undefined;
  const exact = wide.length === columns.length ? wide.map((span) => span.text) : undefined;
  return (
    exact ??
    (byPosition?.[0] &&
    (wide[0]?.from ?? 0) < (columns[0]?.to ?? 0) &&
    wide.length === columns.length - 1 &&
    wide[0]?.text !== byPosition[0]
      ? byPosition
      : undefined) ??
    fit(wide.map((span) => span.text)) ??
    byPosition ??
    byWords()
  );
}

/** "AVG Test1 Test2 Test3". */
function areRuns(names: readonly string[]): boolean {
  const others = names.filter((name) => !/^[a-z]+\d+$/i.test(name));
  return names.length - others.length > 2 && others.length < 2 && others.every(isKnownHead);
}

/** "Build/Client count 1 8 16", "Index type master patched": all words before the steps, runs or builds are the corner. */
function leadingPhrase(words: readonly string[], count: number): string[] | undefined {
  const [corner, names] = [words.slice(0, 1 - count), words.slice(1 - count)];
  const areBuilds =
    differAsBuilds(names) && !corner.some(leaningOf) && names.every((name) => namesBuild(name) || isKnownHead(name));
  return words.length > count && (areBuilds || areRuns(names) || names.every((name) => /^\d+$/.test(name)))
    ? [corner.join(" "), ...names]
    : undefined;
}

/** A second row of a head that holds only units, at most one for each name. */
export function unitsUnder(head: string, below: string): Span[] {
  const units = (/\d/.test(below) || below.length > LONG_LINE ? [] : spansIn(below, WIDE_GAPS)).map((span) => ({
    ...span,
    text: span.text.replace(/^[([](.*)[)\]]$/, "$1"),
  }));
  const areUnits = units.length > 1 && units.every(({ text }) => unitNamed(text));
  return areUnits &&
    units.length <= spansIn(head, WIDE_GAPS).length &&
    !/^\S/.test(below) &&
    distinct(units.map(({ text }) => text).filter((text) => text !== "%")).length === 1
    ? units
    : [];
}
