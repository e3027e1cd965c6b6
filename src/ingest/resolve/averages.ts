import { distinct, groupsOf } from "../../base/collections.js";
import { byPreference, isSpeed } from "../../model/measures.js";
import { note } from "../../model/notes.js";
import type { Note } from "../../model/schema/dataset.js";
import { STANDARD_DEVIATION } from "../lexicon/words.js";
import { scaledValue } from "./rounding.js";
import { isWritten, placeOf, type Strand, sampleOf } from "./series.js";

const RUNS = /\b(?:of|over|across) (\d{1,3}|three|five|ten) (?:runs|repetitions|repeats|trials)\b/gi;
const SPELLED: Record<string, number> = { three: 3, five: 5, ten: 10 };
const MEAN = /\b(?:means?|averages?d?|avg)\b/i;
/** With any of these a figure may be no mean, or its spread no standard deviation. */
const OTHER_STATISTIC =
  /\b(?:median|best|fastest|std\.? ?err\w*|standard error|SEM|CI|confidence|relative|percent\w*|drop\w*|discard\w*)\b/i;

const SD = STANDARD_DEVIATION.source;
const IN_BRACKETS = new RegExp(String.raw`\(${SD}\)|${SD} (?:is )?in (?:parenthes|brackets)`, "i");
const AS_SHARE = new RegExp(String.raw`${SD}\W*(?:in |as )?%|% ?${SD}`, "i");

/** The number of runs behind some figures, if the words around them say that they are means with standard deviations. */
function runsBehind({ passage, figures: [{ excerpt = "" }] }: Strand): number | undefined {
  const words = [...passage.nearby, excerpt].join("\n");
  const isMarked =
    /±|\+\/?-/.test(excerpt) || STANDARD_DEVIATION.test(excerpt)
      ? STANDARD_DEVIATION.test(words)
      : IN_BRACKETS.test(words);
  if (!isMarked || !MEAN.test(words) || OTHER_STATISTIC.test(words) || AS_SHARE.test(words)) return undefined;
  const [runs = 0, other] = distinct(
    Array.from(words.matchAll(RUNS), ([, n = ""]) => SPELLED[n.toLowerCase()] ?? Number(n)),
  );
  return runs > 2 && other === undefined ? runs : undefined;
}

/** An author's mean of some runs, with their standard deviation, can be tested as those runs. Changes the strands. */
export function findSpreads(strands: readonly Strand[]): void {
  const spread = strands.filter(
    (strand) => isWritten(strand) && strand.figures[0].quantity?.spread && isSpeed(strand.measure),
  );
  for (const passage of groupsOf(spread, (strand) => strand.passage)) {
    const n = runsBehind(passage[0]);
    if (!n) continue;
    for (const [strand, other] of groupsOf(passage, sampleOf)) {
      const [{ quantity }, more] = strand.figures;
      // A mean that is rounded to more than its spread would let the rounding decide.
      if (quantity?.spread && !other && !more && quantity.step <= quantity.spread)
        strand.spread = { n, sd: scaledValue({ ...quantity, value: quantity.spread }, strand.unit) };
    }
  }
}

const SUMMARY =
  /\b(?:best|fastest|median|mean|average|avg|min(?:imum)?) (?:\w+ )?(?:of|over|across|out of) (?:\d{1,4}|two|three|four|five|six|ten)\b(?! ?(?:[.,]\d|m?s|sec|min|%|tps))/i;

/** Says how the author's averages count, where their runs are not given. */
export function averagesNote(kept: readonly Strand[]): Note | undefined {
  const lone = kept.filter((strand) => isWritten(strand) && strand.figures.length === 1 && !strand.spread);
  const stated = groupsOf(lone, ({ passage }) => passage.voice)
    .map(([strand]) => ({ strand, words: SUMMARY.exec(strand.passage.voice.prose)?.[0] }))
    .find(({ words }) => words);
  const average = stated?.strand ?? kept.find((strand) => strand.statistic && isWritten(strand) && !strand.spread);
  const [primary] = byPreference(distinct(kept.map(({ measure }) => measure)));
  const tested = kept.find(({ spread, measure }) => spread && measure === primary);
  const what = stated
    ? `The author's figures are the ${stated.words?.toLowerCase()}`
    : "Some figures are the author's averages";
  const message = tested
    ? `The test rests on the author's means and standard deviations of ${tested.spread?.n} runs.`
    : `${what}. Each counts as one run, since the spread behind it is unknown.`;
  const first = tested ?? average;
  return first && note("averaged-input", message, "Ask for the single runs.", placeOf(first.figures[0]));
}
