import { quoted } from "../../base/phrases.js";
import { differAsBuilds, isPlainlyBuild, leaningOf, namesBuild } from "../lexicon/build-words.js";
import { saysFailure } from "../lexicon/failures.js";
import { identifies, termsOf, tidy } from "../lexicon/terms.js";
import { areAlikeInSize, type Quantity } from "../quantities.js";
import { cutAtArrows, type Piece } from "./arrows.js";
import { detailAt } from "./details.js";
import { keyedLabels } from "./figure.js";
import { LIST_GAP } from "./list-names.js";
import {
  hasBuildsBehind,
  hasName,
  labelIn,
  labelled,
  type Phrase,
  type PhraseFigure,
  phraseOf,
  withoutBracket,
} from "./phrase.js";
import { FORMS } from "./phrase-forms.js";

/** In "7.1 / 7.2 us  139 / 140 ops/s" each list ends in its unit. */
function withListUnits(values: readonly Quantity[], gaps: readonly string[]): Quantity[] {
  const filled = [...values];
  for (let at = gaps.length - 1; at >= 0; at--) {
    const [own, next] = [filled[at] as Quantity, filled[at + 1] as Quantity];
    const isAlike = areAlikeInSize(own, next);
    if (!own.unit && isAlike && /^(?: ?\/ ?|, )$/.test(gaps[at] ?? "")) filled[at] = { ...own, unit: next.unit };
  }
  return filled;
}

/** The first label in two parts: what it says of all figures, and what of its own. A mark parts them, or else the next label's length. */
function openingOf([first = "", second = ""]: readonly string[]): string[] {
  const marked = /^(.*)(?:: |\s\s|; -- )\s*(\S.*)$/.exec(first);
  if (marked) return marked.slice(1);
  const [words, size] = [first.split(" "), second.split(" ").length];
  const [opening, own] = [words.slice(0, -size).join(" "), words.slice(-size).join(" ")];
  return opening && !leaningOf(opening) && differAsBuilds([own, second]) ? [opening, own] : [];
}

/** Of the figures in one bracket. */
const MOST_DETAILS = 10;

/** Gives each figure the words beside it. One whose words only name a measure, as in "(latency 2 ms)", belongs to the one before. */
function figuresWithWords(phrase: Phrase): PhraseFigure[] {
  const { values, unit, lead, gaps, tail } = phrase;
  const isBehind = hasBuildsBehind(phrase);
  const words = isBehind
    ? [...gaps, tail].map((each) => tidy(labelIn(each)))
    : [lead, ...gaps.map(withoutBracket)].map(labelIn);
  // "read-only: master 100 tps, patched 120 tps" says its first part of both.
  const isShared = !isBehind && words.slice(1).some(hasName);
  const [shared = isBehind ? labelIn(lead) : "", own = words[0] ?? ""] = isShared ? openingOf(words) : [];
  const outer = labelled(phrase, "row", shared);
  // The words after the last figure may still say what it is: "12 evictions", "(best of 3)".
  const { name, counted, statistic, repeat, isWarmup } = termsOf(labelIn(tail));
  const remark =
    !isBehind && (isWarmup || (name === "" && (statistic !== "change" || repeat)) || counted?.name === "")
      ? labelled(phrase, "remark", labelIn(tail))
      : [];
  const hasOneUnit = values.every(
    (each) => !each.unit || (each.unit.measure === unit?.measure && each.unit.scale === unit.scale),
  );
  let [named, labels] = [outer, outer];
  return withListUnits(values, gaps).map((value, index) => {
    // In "95 ms (120 ms on master)" the bracket holds another build's figure.
    const rival = /^\s*\(~?$/.test(gaps[index - 1] ?? "") ? /^[^()]*(?=\))/.exec(gaps[index] ?? tail)?.[0] : undefined;
    if (rival && namesBuild(rival) && !/^ (?:over|above|below|vs)\b/.test(rival))
      return { quantity: value, labels: [...outer, ...labelled(phrase, "label", tidy(rival))] };
    const bracketed = /^\s*\(([^():]+): ~?$/.exec(gaps[index - 1] ?? "")?.[1];
    if (bracketed && isPlainlyBuild(bracketed) && namesBuild(lead))
      return { quantity: value, labels: [...outer, ...labelled(phrase, "label", bracketed)] };
    const detail = isBehind || index === 0 ? undefined : detailAt(phrase, index);
    const each = index === 0 ? own : (detail ?? words[index] ?? "");
    const terms = termsOf(each);
    const isName =
      (index === 0 && !(shared && terms.statistic === "spread")) ||
      (detail === undefined &&
        identifies(terms) &&
        terms.counted?.name !== "" &&
        !terms.statistic &&
        !/\([^()]*$/.test(gaps.slice(Math.max(0, index - MOST_DETAILS), index).join("")));
    if (isName) named = [...outer, ...labelled(phrase, "label", each)];
    if (isName || each) labels = isName ? named : [...named, ...labelled(phrase, "aside", each, "aside")];
    const isList = hasOneUnit && LIST_GAP.test(gaps[index - 1] ?? gaps[0] ?? "x");
    return {
      quantity: isList && !value.unit ? { ...value, unit } : value,
      labels: index === values.length - 1 && remark[0] && gaps.length === 0 ? [...labels, ...remark] : labels,
    };
  });
}

/** "901 (crashed)" is what a run gave before it failed, and "901 (warm-up)" one that does not count. */
function withRemark(figure: PhraseFigure, { text, line, values }: Phrase): PhraseFigure {
  const { end } = figure.quantity;
  const remark = /^ *\(([^()]*)\)/.exec(text.slice(end, end + 30))?.[1] ?? "";
  if (saysFailure(remark) || /^(?:wrong|incorrect) results?!?$/.test(remark))
    return { ...figure, failure: `it says ${quoted(remark)}` };
  return values.length > 2 && termsOf(remark).isWarmup
    ? { ...figure, labels: [...figure.labels, { axis: "remark", text: remark, from: "label", line }] }
    : figure;
}

function withCondition(figure: PhraseFigure, { condition, line }: Phrase): PhraseFigure {
  return condition
    ? { ...figure, labels: [...figure.labels, ...keyedLabels({ condition }, "load", "label", line)] }
    : figure;
}

function pieceFigures(piece: Piece, line: number, legends: readonly string[]): PhraseFigure[] {
  const phrase = phraseOf(piece.text, piece.quantities, line, legends);
  if (!phrase) return [];
  const pieces = cutAtArrows(piece, phrase);
  if (pieces) return pieces.flatMap((each) => pieceFigures({ row: piece.row, ...each }, line, legends));
  let figures: PhraseFigure[] | undefined;
  for (const form of FORMS) figures ??= form(phrase);
  return (figures ?? figuresWithWords(phrase)).map((figure) => {
    const own = figure.labels.map((label) =>
      piece.side && label.axis === "label" ? { ...label, axis: "row" } : label,
    );
    const labels = [...labelled(phrase, "row", piece.row), ...own, ...labelled(phrase, "side", piece.side, "column")];
    return withCondition(withRemark({ ...figure, labels }, phrase), phrase);
  });
}

/** The figures of a line or a cell, with their labels. `legends` are texts above that may name figures that stand side by side. */
export function phraseFigures(
  text: string,
  quantities: readonly Quantity[],
  line: number,
  legends: readonly string[],
): PhraseFigure[] {
  return pieceFigures({ text, quantities }, line, legends);
}
