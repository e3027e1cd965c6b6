// Taking a label apart loses words: "execution time" and "total time" are both times, and "logs" and "stats" both say nothing.
import { distinct, gathered, groupsOf, picked } from "../../base/collections.js";
import { memoised } from "../../base/memoised.js";
import { measureOf } from "../../model/measures.js";
import { isTabular, type Label } from "../figures/figure.js";
import { wordsOf } from "../lexicon/build-words.js";
import { metricName, termsOf, tidy } from "../lexicon/terms.js";
import { unitNamed } from "../lexicon/units.js";
import { isRepeatKey, isWord } from "../lexicon/words.js";
import { isWritten, type Strand, signatureOf } from "./series.js";

const topicsIn = (text: string): string =>
  distinct(wordsOf(text).flatMap((word) => (isWord("topic", word) ? word.replace(/s$/, "") : []))).join("_");

/** The words by which a label names a measure, or else its only words if these are no name. */
const lostWords = memoised((text): string => {
  const { name, loads, settings, measure, statistic } = termsOf(text);
  if (statistic && statistic !== "centre") return "";
  if (!measure) return name ? "" : topicsIn(text);
  const kept = wordsOf([name, ...loads.flat(), ...settings.flat()].join(" "));
  const isLost = (word: string): boolean =>
    !kept.includes(word) &&
    !/^(?:\d+|in|per|of|the)$/.test(word) &&
    !isRepeatKey(word.replace(/\d+$/, "")) &&
    !(statistic && isWord("centre", word)) &&
    unitNamed(word)?.kind !== "time";
  return metricName(text).split("_").filter(isLost).join("_");
});

/** A strand, and the words that it lost of one label. */
interface Worded {
  strand: Strand;
  words: string;
  label?: Label;
}

function wordedBy(strand: Strand, isWanted: (label: Label) => boolean): Worded | undefined {
  const label = strand.figures[0].labels.findLast((each) => !each.kind && isWanted(each) && lostWords(each.text));
  return label && { strand, label, words: lostWords(label.text) };
}

/** The groups that would be pooled though their words differ, with one member for each wording. */
function collisionsIn(near: readonly Worded[]): Worded[][] {
  if (near.every(({ words }) => words === near[0]?.words)) return [];
  const poolOf = ({ strand: { measure, figures, facets, repeat, statistic } }: Worded): string =>
    [measure || Object.keys(figures[0].run?.metrics ?? {})[0], signatureOf(facets), repeat, statistic].join("\0");
  return groupsOf(near, poolOf)
    .map((pool) => groupsOf(pool, ({ words }) => words).map(([first]) => first))
    .filter(({ length }) => length > 1);
}

const namesMeasure = ({ text, from }: Label): boolean => from !== "heading" && termsOf(text).measure !== undefined;

function ownMeasure({ words, strand: { measure } }: Worded): string {
  return words === measure ? measure : words + (measureOf(measure).kind === "time" ? "_ms" : "_per_s");
}

/** Of the wordings of one measure, a tool's or the plainest keeps it, or else the first. The others are measures of their own. */
function keepMeasuresApart(strands: readonly Strand[]): void {
  const worded = picked(strands, (strand): Worded | undefined => {
    if (isWritten(strand)) return wordedBy(strand, namesMeasure);
    const printed = /^[a-z ]{1,30}(?=:.*$)/i.exec(strand.figures[0].run?.excerpt ?? "")?.[0];
    return printed ? { strand, words: lostWords(printed) } : undefined;
  });
  const collisions = groupsOf(worded, ({ strand }) => strand.passage.section).flatMap(collisionsIn);
  // Whoever types a list may word each line anew, but not alike under two builds.
  const meant = groupsOf(collisions, (rivals) => rivals.map(({ words }) => words).join()).flatMap((same) =>
    same.length > 1 || same[0].every(({ strand }) => isTabular(strand.passage)) ? same : [],
  );
  const others = gathered(meant, (rivals) => {
    const main = rivals.find((each) => !each.label || ownMeasure(each) === each.strand.measure) ?? rivals[0];
    return rivals.filter((each) => each !== main && each.label);
  });
  const apart = new Set(others.map(({ words }) => words));
  for (const each of worded) if (each.label && apart.has(each.words)) each.strand.measure = ownMeasure(each);
}

/** Sibling labels that would be pooled become the names of workloads. */
function keepTopicsApart(strands: readonly Strand[], isWanted: (label: Label) => boolean): void {
  const worded = picked(strands, (strand) => wordedBy(strand, (label) => isWanted(label) && !namesMeasure(label)));
  const axes = groupsOf(worded, ({ strand }) => strand.passage.voice).flatMap((voice) =>
    groupsOf(voice, ({ label }) => label?.axis),
  );
  const apart = new Set(axes.flatMap(collisionsIn).flatMap((rivals) => rivals.map(({ words }) => words)));
  for (const { strand, words, label } of worded) {
    if (!label || !apart.has(words)) continue;
    const { axis, text, from, key, line = 0 } = label;
    const inner = strand.facets.findIndex((facet) => (facet.line ?? line + 1) > line);
    const facet = { axis, value: tidy(text), kind: "name" as const, from, key, line };
    strand.facets = strand.facets.toSpliced(inner < 0 ? strand.facets.length : inner, 0, facet);
  }
}

/** Figures whose labels have different words are no repeats of each other. Changes the strands. */
export function keepSynonymsApart(all: readonly Strand[]): void {
  const strands = all.filter(({ passage }) => passage.kind !== "stored");
  keepMeasuresApart(strands);
  keepTopicsApart(strands, ({ from }) => from !== "heading");
  keepTopicsApart(strands, ({ from }) => from === "heading");
}
