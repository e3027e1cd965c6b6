// The lines of a list that stand for a run with no figure.

import { namesBuild } from "../lexicon/build-words.js";
import { reportsFailure, saysFailure } from "../lexicon/failures.js";
import { namesSpeed, termsOf } from "../lexicon/terms.js";
import { hasWord } from "../lexicon/words.js";
import type { Lexer } from "../quantities.js";
import type { Line } from "../text/line.js";
import { BULLET, withoutMarkup } from "../text/markup.js";
import { type Item, shapeOf } from "./block.js";
import { isNoise } from "./code.js";
import { isShortLabel } from "./headings.js";
import { indentOf, itemAt } from "./lists.js";

const LABELLED = /^([^:]{1,60}?)(?::\s+|\s\s+|\t)(\S.{0,100}?)\.?$/;
const NOT_RUN = /^(?:n\/?a|-+|not (?:tested|run|measured|supported)|skipped)(?: \([^()]*\))?$/i;

/** A script prints "tps=" where it found none. */
const isFailure = (words: string): boolean => saysFailure(words) || /^tps ?=$/i.test(words);

const BARE_FIGURE = /^\s*~?\d[\d.,]{2,20} ?(?:k?tps|m?s)?$/i;

/** Below the figures of "success" or "committed", "failure" or "aborted" heads the next case. */
function isUnderCase(lines: readonly Line[], at: number): boolean {
  const top = lines.slice(Math.max(0, at - 20), at).findLast(({ text }) => !BARE_FIGURE.test(text))?.text ?? "";
  return /^\s*[a-z ]{1,30}$/i.test(top) && !namesBuild(top) && !saysFailure(top.trim()) && !namesSpeed(termsOf(top));
}

/** "crashed" alone, as one of the lines of a column of bare figures. */
function failedLineAt(lines: readonly Line[], at: number): Item | undefined {
  const [above = "", words = "", below = ""] = [-1, 0, 1].map((step) => lines[at + step]?.text.slice(0, 40).trim());
  const isListed = BARE_FIGURE.test(above) || (above.endsWith(":") && BARE_FIGURE.test(below));
  // Above a figure, "timeout" may be its heading.
  const isFailed = isListed && (BARE_FIGURE.test(below) ? reportsFailure(words) : saysFailure(words) && below === "");
  return isFailed && !isUnderCase(lines, at)
    ? { line: lines[at] as Line, text: "", quantities: [], failures: [words] }
    : undefined;
}

/** "patched run=2 tps=" or "... tps=failed", beside a line of the same shape that has its figure. */
function emptyPairAt(lines: readonly Line[], at: number): Item | undefined {
  const line = lines[at] as Line;
  const [, lead, word = ""] = /^(\S.{0,100} tps=)(\D{0,20})$/i.exec(line.text) ?? [];
  if (lead === undefined || !(word === "" || saysFailure(word))) return undefined;
  const isFilled = (step: number): boolean => shapeOf(lines[at + step]?.text ?? "").startsWith(`${shapeOf(lead)}0`);
  return isFilled(-1) || isFilled(1)
    ? { line, text: lead.slice(0, -" tps=".length), quantities: [], failures: [word || "tps="] }
    : undefined;
}

/** "patched: crashed" or "v3: not tested", as one of a list whose other lines have their figures there. */
function labelledAt(lines: readonly Line[], at: number, lexer: Lexer): Item | undefined {
  const partsAt = (index: number): string[] =>
    LABELLED.exec(withoutMarkup(lines[index]?.text.slice(0, 200).replace(BULLET, "") ?? "").trim()) ?? [];
  const isMissing = (word = ""): boolean => NOT_RUN.test(word) || isFailure(word);
  const line = lines[at] as Line;
  const [, label = "", word = ""] = /(?::\s|\s\s|\t)[a-z(-]/i.test(line.text) ? partsAt(at) : [];
  if (!isMissing(word) || !isShortLabel(label, 7) || isNoise(line.text)) return undefined;
  // "killed after 20 min" has a figure of its own.
  if (/ after ~?[\d.]+ ?\w+$/.test(word) && itemAt(lines, at, lexer)) return undefined;
  const leadsToFigure = (step: number): boolean => {
    const other = [1, 2, 3].map((count) => at + count * step).find((index) => !isMissing(partsAt(index)[2])) ?? -1;
    // "Case 3: lock timeout" heads the lines below, unless they are cases too.
    const isHeading = hasWord("workloadKey", label) && !hasWord("workloadKey", partsAt(other)[1] ?? "");
    return (
      !isHeading &&
      /^(?:tps ?= ?)?~?\d/i.test(partsAt(other)[2] ?? "") &&
      indentOf(lines[other]) === indentOf(line) &&
      !!itemAt(lines, other, lexer)
    );
  };
  return leadsToFigure(-1) || leadsToFigure(1)
    ? { line, text: label, quantities: [], failures: isFailure(word) ? [word] : [] }
    : undefined;
}

export function missingItemAt(lines: readonly Line[], at: number, lexer: Lexer): Item | undefined {
  return labelledAt(lines, at, lexer) ?? failedLineAt(lines, at) ?? emptyPairAt(lines, at);
}
