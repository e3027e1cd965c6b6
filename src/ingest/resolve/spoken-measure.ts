import { distinct, picked } from "../../base/collections.js";
import { measureOf } from "../../model/measures.js";
import type { Figure, Passage, Voice } from "../figures/figure.js";
import { wordsOf } from "../lexicon/build-words.js";
import { thingsCountedIn } from "../lexicon/cues.js";
import { namesSpeed, type Terms, termsOf } from "../lexicon/terms.js";
import { UNIT, type Unit, unitNamed } from "../lexicon/units.js";
import { hasWord, readsAsSentence } from "../lexicon/words.js";
import { sentencesOf } from "../text/markup.js";

type Sentence = Terms & { text: string };

/** What the text says of some figures. */
export interface Spoken {
  measure?: string | undefined;
  unit?: Unit | undefined;
  /** They count this, and are no speeds. */
  counted?: string;
  isAssumed?: boolean;
  isFromAfar?: boolean;
}

export const TPS = unitNamed("tps") as Unit;
const MS = unitNamed("ms") as Unit;

export const fits = (measure: string | undefined, unit: Unit | undefined): boolean =>
  measure !== undefined && (!unit || measureOf(measure).kind === unit.kind);

/** Whether a table would take its measure from words that were written for an earlier one. */
export function isOfFormer({ kind, former = [] }: Passage, words: string): boolean {
  return kind === "table" && former.some((heading) => heading.includes(words));
}

const UNITS = new RegExp(`(?<![\\w/'])${UNIT}`, "gi");

/** A sentence without the units of the settings that a table sweeps: "commit_delay (in microseconds)", "a buffer of N bytes". */
function withoutUnitsOf(keys: readonly string[], sentence: string): string {
  if (!keys.some((key) => sentence.toLowerCase().includes(key))) return sentence;
  return sentence.replace(UNITS, (unit, at: number) => {
    const { kind } = unitNamed(unit) ?? {};
    const owners = keys.filter(
      (key) => (kind === "size" && !/\b(?:memory|WAL)\b/i.test(sentence)) || (kind === "time" && hasWord("pause", key)),
    );
    const words = wordsOf(sentence.slice(Math.max(0, at - 50), at)).slice(-5);
    const last = words.findLastIndex((word) => owners.some((key) => [key, `${key}s`, `${key}ed`].includes(word)));
    return last < 0 || namesSpeed(termsOf(words.slice(last + 1).join(" "))) ? unit : "";
  });
}

const inTps = (text: string): string => text.replace(/\b(?:transactions|trans|txns?) per sec(?:ond)?/gi, "tps");

function sentenceOf(text: string, keys: readonly string[]): Sentence {
  const plain = withoutUnitsOf(keys, inTps(text));
  const isTimed = /(?:^|measured? |shows? )how long .{0,80}\b(?:takes?|took|needs?|needed)\b/i.test(plain);
  return { text, ...termsOf(isTimed ? plain.replace(/how long|throughput/gi, "time") : plain) };
}

/** Of the sets of keys that one voice's tables sweep. */
const MOST_SWEEPS = 20;
const spoken = new WeakMap<Voice, Map<string, Sentence[]>>();

/** The sentences of a voice's prose that speak of a rate or a time. */
function speedsIn(voice: Voice, swept: readonly string[]): Sentence[] {
  const known = spoken.get(voice) ?? new Map<string, Sentence[]>();
  const keys = known.size < MOST_SWEEPS ? swept : [];
  const all =
    known.get(keys.join()) ??
    sentencesOf(inTps(voice.prose.slice(0, 50_000)))
      .map((text) => sentenceOf(/\d ?k?tps\b/i.test(text) ? "tps" : text, keys))
      .filter(namesSpeed);
  spoken.set(voice, known.set(keys.join(), all));
  return all;
}

const statesUnit = ({ unit, measure }: Sentence): boolean => unit !== undefined || measure === "tps";

/** Below a benchmark's command, only the sentences that lead into some figures can say that they are counts. */
const CAPTION_SENTENCES = 3;

const namesCount = ({ text, counted, loads }: Sentence): boolean =>
  !!counted &&
  loads.length === 0 &&
  /\b(?:number of|counts?|events|(?:cycles|instructions) per)\b/i.test(text) &&
  !/\d/.test(text);

/** The sentences around some figures that may speak of them. The first that names a speed overrules an earlier table's heading. */
function bearingOn(passage: Passage, sentences: readonly Sentence[]): Sentence[] {
  const nearest = sentences.find(namesSpeed)?.measure;
  const onPgbench = sentences.findIndex(({ text }) => /\bpgbench\b/.test(text));
  return sentences.filter((said, at) => {
    // Above a sentence on pgbench, "the patch cuts latency" only tells what the patch is for.
    const isPurpose =
      onPgbench >= 0 &&
      at > onPgbench &&
      !statesUnit(said) &&
      /\bpatch (?:\w+ ){0,3}(?:cut|reduce|improve|lower)/.test(said.text);
    const isOverruled = isOfFormer(passage, said.text) && nearest !== undefined && !fits(nearest, said.unit);
    return (namesSpeed(said) || said.unit) && !isPurpose && !isOverruled;
  });
}

/** People also speak of throughput when they time a load. */
const isInPassing = ({ unit, name, text }: Sentence): boolean =>
  !unit &&
  name !== "" &&
  readsAsSentence(text) &&
  !/\b(?:(?:shows?|is|are) the (?:\w+ )?|measured )throughput/.test(text);

function statedIn(near: readonly Sentence[], { passage, command, labels }: Figure): Spoken | undefined {
  const stated = near.find((said) => statesUnit(said) && !isInPassing(said)) ?? near.find(statesUnit);
  if (!stated) return undefined;
  const hasClients = (): boolean =>
    command?.tool === "pgbench" ||
    labels.some(({ key }) => key === "clients" || key === "threads") ||
    /pgbench|\btps\b/i.test(passage.voice.prose);
  const { measure, unit, text } = stated;
  return { measure, unit, isAssumed: isInPassing(stated) && !hasClients(), isFromAfar: isOfFormer(passage, text) };
}

/** Where no sentence nearby gives a unit: the only one that the voice speaks of, or else a guess. */
function fromAfar(
  { passage: { nearby, voice }, command, labels, quantity }: Figure,
  measure: string | undefined,
  near: readonly Sentence[],
  far: readonly Sentence[],
): Spoken {
  // What distant prose speaks of may be another benchmark's measure.
  const isOfPgbench = measure === undefined && near.length === 0 && /^pgbench\b/i.test(nearby[0] ?? "");
  const all = far.filter((said) => !(isOfPgbench && said.unit?.kind === "rate" && said.measure !== "tps"));
  const withUnit = all.filter(statesUnit);
  const [first] = withUnit;
  const isOne = distinct(withUnit.map(({ unit = TPS }) => `${unit.measure} ${unit.scale}`)).length === 1;
  const namesLatency = (some: readonly Sentence[]): boolean => some.some((said) => said.measure?.startsWith("latency"));
  const isTimed = first?.unit?.kind === "time";
  // "Time" is a common word, and only beside the figures does it speak against tps.
  const isOfAll = /\ball (?:the )?(?:numbers|figures|results|values)\b/i.test(first?.text ?? "");
  if (first && isOne && (isTimed || isOfAll || (near.length === 0 && !namesLatency(all))))
    return {
      measure: first.measure,
      unit: first.unit,
      isFromAfar: true,
      isAssumed: isTimed && isOfPgbench && !namesLatency(all),
    };
  // Numbered queries, as of TPC-H, are timed.
  const areQueries = labels.some(
    ({ text, from }) => from === "row" && /^q(?:uery)? ?\d{1,2}$|^(?:q\d\d?[a-z]?|\d\d?[a-z])\.sql$/i.test(text),
  );
  const speaksOfTime =
    near.length > 0 ||
    ((all.length > 0 || areQueries) &&
      withUnit.every(({ unit }) => unit?.kind === "time") &&
      !/pgbench/i.test(voice.prose));
  // What pgbench reports is a rate, unless the figures' own labels say otherwise, or the words beside them name latency.
  const isTime =
    measure !== undefined ||
    (quantity?.suffix === "m" && all.length === 0) ||
    namesLatency(near) ||
    (speaksOfTime && command?.tool !== "pgbench");
  const time = withUnit.find(({ unit }) => unit?.kind === "time")?.unit ?? MS;
  return isTime ? { measure: near[0]?.measure, unit: time, isAssumed: true } : { unit: TPS, isAssumed: true };
}

const LOWER_IS_BETTER = /^(?!.*(?:(?:higher|more) is better|\btps\b|per sec)).*\b(?:lower|less|smaller) is better/i;
const isRate = ({ measure, unit }: Sentence): boolean => measure === "tps" || unit?.kind === "rate";
/** The latency of a network was set, and one that was "also" measured is not in the table. */
const isAside = ({ text, unit }: Sentence): boolean =>
  !unit && /\b(?:network|artificial|simulated|added|injected) latency|\blatenc\w+ (?:\w+ )?also\b/i.test(text);

/** What the text around says of figures whose own labels say too little: first that nearby, then all that the voice says. */
export function fromContext(figure: Figure, measure: string | undefined): Spoken {
  const { passage, command, labels } = figure;
  const keys = picked(labels, ({ key, kind, text }) =>
    key && !kind && /^\d+$/.test(text) ? wordsOf(key).at(-1) : undefined,
  );
  const sentences = passage.nearby.flatMap((text) => sentencesOf(text).reverse()).map((text) => sentenceOf(text, keys));
  const [title] = sentences;
  const things = title && measure === undefined ? thingsCountedIn(title.text) : undefined;
  if (things && !speedsIn(passage.voice, keys).some(({ unit }) => unit)) return { counted: things };
  const nearest = sentences.find(
    (said, at) => namesSpeed(said) || (namesCount(said) && (!command || at < CAPTION_SENTENCES)),
  );
  if (measure === undefined && nearest?.counted && !namesSpeed(nearest)) return { counted: nearest.counted.measure };
  const isLowerBetter = measure === undefined && LOWER_IS_BETTER.test(passage.nearby[0] ?? "");
  const agrees = (said: Sentence): boolean =>
    !(isLowerBetter && isRate(said)) &&
    !isAside(said) &&
    (measure === undefined || (said.unit !== undefined && fits(measure, said.unit)));
  const near = bearingOn(passage, sentences).filter(agrees);
  const said = statedIn(near, figure) ?? fromAfar(figure, measure, near, speedsIn(passage.voice, keys).filter(agrees));
  if (isLowerBetter && said.unit === TPS) return { unit: MS, isAssumed: true };
  // "Cache misses:" may head counts, or the times of that case.
  return things && passage.kind === "table" ? { ...said, isAssumed: true } : said;
}
