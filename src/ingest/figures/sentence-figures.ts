import { clip, quoted } from "../../base/phrases.js";
import type { Note } from "../../model/schema/dataset.js";
import { type Leaning, leaningOf, namesBuild } from "../lexicon/build-words.js";
import { REPEAT_WORD } from "../lexicon/words.js";
import { confirmable } from "../pins.js";
import type { Lexer } from "../quantities.js";
import { type Figure, keyedLabels, type Label, type Passage, type Voice } from "./figure.js";
import { isInvented, LONGEST_SENTENCE, type Mention } from "./mentions.js";

const ENUMERATES = /\b[a-z]\w*, [a-z]\w*,? and [a-z]|\d and \d+ (?:client|thread|connection|worker|row)s/i;
const SPEAKS_OF_REPEATS = new RegExp(String.raw`\b(?:${REPEAT_WORD}|tries)s?\b(?<!takes?)`, "i");
/** The widest that repeats are believed to spread, where their sentence lists other things too. */
const WIDEST_SPREAD = 1.3;
const WIDEST_RESPECTIVE_SPREAD = 1.1;

/** In "Q1, Q2 and Q3 took 9, 5 and 12 ms" the figures are no repeats. */
function listsItems({ listed, quantity, sentence }: Mention): boolean {
  const values = [...listed, quantity].map(({ value }) => value);
  const spread = Math.max(...values) / Math.min(...values);
  if (SPEAKS_OF_REPEATS.test(sentence)) return false;
  return sentence.includes("respectively")
    ? spread > WIDEST_RESPECTIVE_SPREAD
    : spread > WIDEST_SPREAD && ENUMERATES.test(sentence);
}

const leaningIn = ({ build = "" }: Mention): Leaning | undefined => leaningOf(build);

const SPEAKS_OF_CHANGE = /\b(?:patch\w*|branch|attached|fix|change|commit|PR|now|optimi[sz]\w+|v\d+)\b/i;

function namesOnlyBaseline(pair: readonly Mention[]): boolean {
  const said = pair.map(({ sentence }) => sentence).join(" ");
  const areBaselines = pair.every((each) => leaningIn(each) === "baseline");
  return /\b(?:[Mm]aster|HEAD)\b/.test(said) && pair.some(isInvented) && (areBaselines || !SPEAKS_OF_CHANGE.test(said));
}

function setsBuildAgainstOther(pair: readonly Mention[]): boolean {
  return !pair.every(leaningIn) && pair.some(({ build = "" }) => namesBuild(build));
}

function mayBeFromList(pair: readonly Mention[]): boolean {
  const endsList = ({ before }: Mention): boolean =>
    /(?:\d,|patch|gives?|takes?|gets?) [1-9][\d.]+,? and ~?$/.test(before);
  const isRemark = ({ before, after }: Mention): boolean => before === " (" && /^ [a-z]+\) \w/.test(after);
  const isRespective = (each: Mention): boolean => isInvented(each) && each.sentence.includes("respectively");
  return pair.some((each) => each.listed.length === 0 && (endsList(each) || isRemark(each) || isRespective(each)));
}

/** The signs that a pair may compare no two builds, each with what to say of it. */
const WEAKNESSES: [shows: (pair: readonly Mention[]) => boolean, cause: string][] = [
  [(pair) => pair.some(listsItems), "The figures of a list were kept apart, and paired in their order"],
  [namesOnlyBaseline, "Two figures were compared, though their sentence names only the baseline"],
  [setsBuildAgainstOther, "A build was compared with what may be a workload"],
  [mayBeFromList, "Figures were paired that may be parts of a list, or remarks"],
];

function passageOf(pair: readonly Mention[], voice: Voice, lexer: Lexer): Passage {
  const [{ line, sentence, before }, { after }] = pair as [Mention, Mention];
  const title =
    (/^\W*(\w+-\w+) (?:goes|went) from ~?$/.exec(before) ??
      /^ (?:with|for|on|at|using) ((?:[\w.-]+ ?){1,3})[,.;]/.exec(after) ??
      /[,:;] ([\w./-]+) (?:[+-][\d.]+% |unchanged )?\($/.exec(before) ??
      /(?:^|, (?:and )?)(?:for|with|at) (\d[\w.]* \w+),? \D*$/i.exec(before))?.[1] ?? "";
  return {
    voice,
    kind: "sentence",
    nearby: [before],
    section: { title: pair.some(({ build }) => build === title) ? "" : title, line },
    headings: [],
    changes: lexer.all(sentence).filter(({ isRelative }) => isRelative),
  };
}

/** The figures of one comparison in prose. */
export function sentenceFigures(
  pair: readonly Mention[],
  voice: Voice,
  lexer: Lexer,
): { figures: Figure[]; notes: Note[] } {
  const passage = passageOf(pair, voice, lexer);
  const areItems = pair.some(listsItems);
  const figures = pair.flatMap(({ quantity: last, listed, build = "", line, sentence }) => {
    const label: Label = {
      axis: `pair ${passage.section.line} ${last.unit?.measure}`,
      text: build,
      kind: "name",
      from: "sentence",
      line,
    };
    return [...listed, last].map((quantity, at) => ({
      passage,
      labels: areItems ? [label, ...keyedLabels({ item: at + 1 }, "fixed", "sentence", line)] : [label],
      line,
      quantity,
      excerpt: clip(sentence, LONGEST_SENTENCE),
      isListed: listed.length > 0 && !areItems,
    }));
  });
  const [, cause] = WEAKNESSES.find(([shows]) => shows(pair)) ?? [];
  if (!cause) return { figures, notes: [] };
  const doubt = confirmable(
    `${cause}: ${quoted(pair[0]?.sentence ?? "")}.`,
    'If that is wrong, write each build\'s figures on a line of their own, as in "master: 340 ms".',
    { file: voice.file, line: passage.section.line },
  );
  return { figures, notes: [doubt] };
}
