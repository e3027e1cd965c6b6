import { leaningOf, namesBuild } from "../lexicon/build-words.js";
import { identifies, termsOf } from "../lexicon/terms.js";
import { isSpeedUnit, UNIT, type Unit, unitNamed } from "../lexicon/units.js";
import type { Quantity } from "../quantities.js";
import { withoutEchoes } from "./echoes.js";
import type { BareFigure, Label } from "./figure.js";
import { qualifiersIn, withoutQualifiers } from "./qualifiers.js";
import { valuesIn } from "./values.js";

/** A line or a cell, cut at its results. */
export interface Phrase {
  text: string;
  line: number;
  /** Texts above that may name figures that stand side by side. */
  legends: readonly string[];
  values: Quantity[];
  /** The first that any of them has. */
  unit: Unit | undefined;
  /** The words before the first, between each and the next, and behind the last. Changes are left out of the later two. */
  lead: string;
  gaps: string[];
  tail: string;
  /** The load that stands behind its result, as "with 10 ms latency" does. */
  condition: string | undefined;
}

export type PhraseFigure = Pick<BareFigure, "failure"> & { quantity: Quantity; labels: Label[] };

/** What joins a label to its figure: ", the rate is", " takes about". */
const VERB =
  /,? (?:the (?:\w* )?|I |we |it )?(?:is|was|gets?|got|gives|gave|reache[sd]|achieve[sd]|takes?|took)(?: (?:about|around|roughly))? *~?$/;

export const labelIn = (text: string): string =>
  text
    .slice(-200)
    .replace(VERB, "")
    .replace(/: +about *$/, "")
    .replace(/^(?:[\s,;:.)\]}|/>=]|-(?![cj] ?\d))+|[\s:=({[|,~≈–—<>.-]+$/g, "")
    .replace(/^(?:and|vs\.?|versus|but|while|whereas)(?: |$)| (?:vs|versus)$/gi, "");

export const withoutChanges = (words: string): string =>
  words.replace(/(?:±|\+\/?-) ?[\d.,]+ ?\w{0,2}(?:%|\/\w+)?|[~+-]?[\d.,]+ ?(?:%|[x×]\b)[^(),;]*/g, " ");

export const hasName = (words: string): boolean => identifies(termsOf(labelIn(words)));

/** A bracket at the start of a gap belongs to the figure before it. */
export const withoutBracket = (gap: string): string => gap.replace(/^\s*\([^()]*\)/, "");

export function labelled({ line }: Phrase, axis: string, text = "", from = "label"): Label[] {
  return text ? [{ axis, text, from, line }] : [];
}

const CLOSING_UNIT = new RegExp(String.raw`(?:[\])] | \(|\. All in )(${UNIT})\)?\.?$`, "i");

/** A unit that closes a line holds for its figures, if none has its own: "[10, 12] ms", "a=95 b=87 (tps)". */
function withClosingUnit(values: Quantity[], text: string): Quantity[] {
  const unit = unitNamed(CLOSING_UNIT.exec(text.slice(-40))?.[1]?.replace(/^[A-Z]$/, "") ?? "");
  const end = text.length - 2;
  return isSpeedUnit(unit) && values.length > 1 && values.every((each) => !each.unit && each.end < end)
    ? values.map((each) => ({ ...each, unit }))
    : values;
}

/** Undefined if it holds no result. */
export function phraseOf(
  whole: string,
  quantities: readonly Quantity[],
  line: number,
  legends: readonly string[],
): Phrase | undefined {
  const qualifiers = qualifiersIn(whole, quantities);
  const written = valuesIn(whole, quantities, qualifiers);
  const [first] = written;
  if (!first) return undefined;
  const text = withoutQualifiers(whole, qualifiers);
  const condition = qualifiers.find((each) => each.condition)?.condition;
  const values = withClosingUnit(withoutEchoes(text, written, legends), text);
  // Counts for each operation that stand before the time are no part of its name.
  const lead = text.slice(0, first.start).replace(/(?<=[:,] +)[\d.,]+ ?(?:allocs|[kmg]?i?b)\/op,?/gi, "");
  const gaps = values.slice(1).map((value, i) => withoutChanges(text.slice(values[i]?.end, value.start).slice(0, 300)));
  const tail = withoutChanges(text.slice(values.at(-1)?.end).slice(0, 200));
  return { text, line, legends, values, unit: values.find(({ unit }) => unit)?.unit, lead, gaps, tail, condition };
}

/** "100 tps on master, 120 tps with the patch" has its builds behind the figures. */
export function hasBuildsBehind({ values, lead, gaps, tail }: Phrase): boolean {
  if (!hasName(tail) || namesBuild(lead)) return false;
  return values.length > 1
    ? (!!leaningOf(tail) || /^ [a-z][\w -]* -> ~?$/.test(gaps[0] ?? "")) && hasName(gaps[0] ?? "")
    : !hasName(lead) || (namesBuild(tail) && !/:\s*~?$/.test(lead));
}
