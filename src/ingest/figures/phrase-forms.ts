import { distinct } from "../../base/collections.js";
import { quoted } from "../../base/phrases.js";
import { FAILED, SUBJECT } from "../lexicon/failures.js";
import type { Quantity } from "../quantities.js";
import { ARROW, bracketedCases, LIST_GAP, sidesByRival, sidesOf, stepsOf, trailingCases } from "./list-names.js";
import {
  hasBuildsBehind,
  labelIn,
  labelled,
  type Phrase,
  type PhraseFigure,
  withoutBracket,
  withoutChanges,
} from "./phrase.js";

/** Around the time at which a run ended without its result. */
const FAILED_AFTER = new RegExp(
  String.raw`(?:^|(?<=:|\s\s)) *(?:${SUBJECT}(?:${FAILED}|error)(?: it)? after|>) ?~?$`,
  "i",
);
const FAILED_THEN = new RegExp(String.raw`^,? \(?(?:then )?${FAILED}\)?\.?$`, "i");

type Form = (phrase: Phrase) => PhraseFigure[] | undefined;

/** "master: killed after 20 min". */
const failedRun: Form = (phrase) => {
  const {
    text,
    lead,
    tail,
    values: [quantity, other],
  } = phrase;
  if (other || quantity?.unit?.kind !== "time" || !(FAILED_AFTER.test(lead.slice(-200)) || FAILED_THEN.test(tail)))
    return undefined;
  const labels = labelled(phrase, "label", labelIn(lead.replace(FAILED_AFTER, "")));
  return [{ quantity, labels, failure: `it says ${quoted(text.slice(lead.indexOf(":") + 1).trim())}` }];
};

/** Gives each figure the phrase's label, and its own of some names. */
function named(phrase: Phrase, values: readonly Quantity[], axis: string, names: readonly string[]): PhraseFigure[] {
  const shared = labelled(phrase, "label", labelIn(phrase.lead));
  return values.map((quantity, at) => ({ quantity, labels: [...shared, ...labelled(phrase, axis, names[at])] }));
}

const inOneUnit = ({ values, unit }: Phrase): Quantity[] =>
  values.map((value) => ({ ...value, unit: value.unit ?? unit }));

/** "master: 120 ms for int, 340 ms for text". */
const cases: Form = (phrase) => {
  const { values, gaps, tail } = phrase;
  const mayTrail = values.every(({ unit }) => unit?.measure === values[0]?.unit?.measure) && !hasBuildsBehind(phrase);
  const names = bracketedCases(gaps, tail) ?? (mayTrail ? trailingCases(gaps, tail) : undefined);
  return (
    names && named(phrase, values.slice(0, -1).some(({ unit }) => unit) ? values : inOneUnit(phrase), "case", names)
  );
};

/** "master: 120, 340 ms" under "with 8 and 16 clients". */
const steps: Form = (phrase) => {
  const names = stepsOf(phrase.gaps, phrase.lead, phrase.legends);
  return names && named(phrase, inOneUnit(phrase), "step", names);
};

/** "sort: 340 -> 120 ms". */
const sides: Form = (phrase) => {
  const { values, lead, gaps, tail, legends } = phrase;
  const names =
    sidesByRival(gaps, [lead, ...legends.slice(0, 1)], tail) ??
    sidesOf(values, gaps.map(withoutBracket), lead, legends);
  if (!names) return undefined;
  const row = labelIn(
    withoutChanges(lead)
      .replace(/\bfrom\W*$/, "")
      .replace(/\([^()]*(?:\/|vs|->)[^()]*\)|\b(?:reduction|improvement|change)\b/i, " "),
  );
  return inOneUnit(phrase).map((quantity, at) => ({
    quantity,
    labels: [...labelled(phrase, "row", row), ...labelled(phrase, "side", names[at], "column")],
  }));
};

/** "14.1 s -> 12.9 s, 612 MB -> 580 MB" has an arrow for each measure. */
const sidesByMeasure: Form = (phrase) => {
  const { values, gaps, lead } = phrase;
  const arePairs =
    values.length % 2 === 0 && gaps.every((gap, at) => (at % 2 ? LIST_GAP : ARROW).test(withoutBracket(gap)));
  if (!arePairs || distinct(values.map(({ unit }) => unit?.measure ?? "")).length * 2 !== values.length)
    return undefined;
  return values.map((quantity, at) => ({
    quantity,
    labels: [
      ...labelled(phrase, "row", labelIn(lead)),
      ...labelled(phrase, "side", at % 2 ? "after" : "before", "column"),
    ],
  }));
};

/** In "340 ms / 2100 buffers -> 120 ms / 600 buffers" each side leads with its result. */
const leadingResults: Form = (phrase) => {
  const {
    text,
    lead,
    gaps,
    values: [first, ...others],
  } = phrase;
  if (!first || !gaps[0]?.startsWith(" /") || text.split("->").length !== 2) return undefined;
  const later = others.find(({ start }) =>
    ARROW.test(
      text
        .slice(0, start)
        .slice(-4)
        .replace(/^[^-]*/, ""),
    ),
  );
  if (!later?.unit || later.unit.measure !== first.unit?.measure) return undefined;
  return [first, later].map((quantity, at) => ({
    quantity,
    labels: [
      ...labelled(phrase, "row", labelIn(lead)),
      ...labelled(phrase, "side", at === 0 ? "before" : "after", "column"),
    ],
  }));
};

/** The forms in which a phrase's figures do not simply have their labels beside them. The first that fits has it. */
export const FORMS: readonly Form[] = [failedRun, cases, steps, sides, sidesByMeasure, leadingResults];
