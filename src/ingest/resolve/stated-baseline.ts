import { median } from "simple-statistics";
import { distinct, groupsOf, picked } from "../../base/collections.js";
import { improves, isSpeed, measureOf } from "../../model/measures.js";
import { inferBaseline } from "../lexicon/baseline.js";
import { leaningOf } from "../lexicon/build-words.js";
import type { Quantity } from "../quantities.js";
import { buildsOf, comparedCells, type Placement, primaryOf } from "./placement.js";

const NAME = String.raw`([\w=+-]+(?:\.\w+)*)`;
const DECLARED = new RegExp(
  String.raw`\bbaseline(?: here)? (?:is|was) ${NAME}(?=[.,;)]|$)|(?<![\w-]|\bnot )${NAME} (?:is|was|as) (?:the |our |my )?baseline(?=[.,;:)]|$)`,
  "gi",
);

const EARLIER = /\b(?:last time|previously|earlier|so far|until now)\b[^.]{0,200}/gi;

/** The one build that "the baseline is v17" or "with v17 as the baseline" names. */
function declared(voice: readonly Placement[]): string | undefined {
  const prose = voice[0]?.series.passage.voice.prose.slice(0, 50_000) ?? "";
  const names = Array.from(prose.replace(EARLIER, "").matchAll(DECLARED), ([, behind, ahead]) =>
    (behind ?? ahead ?? "").toLowerCase(),
  );
  const [only, other] = [...buildsOf(voice)].filter((build) => names.includes(build.toLowerCase()));
  return other === undefined ? only : undefined;
}

const levelOf = (placement: Placement): number =>
  median(placement.series.readings.map(({ run }) => run.metrics[primaryOf(placement)] ?? Number.NaN));

/** A time that halves is called 50% lower, and also 100% faster. */
function percentagesFor(base: Placement, other: Placement): number[] {
  const ratio = levelOf(other) / levelOf(base);
  const isSpeedUp = ratio < 1 && measureOf(primaryOf(base)).kind === "time";
  return [ratio, ...(isSpeedUp ? [1 / ratio] : [])].map((each) => 100 * Math.abs(each - 1));
}

/** The build against which the author's percentages were worked out. They differ by which side is taken for 100%. */
function workedFrom(voice: readonly Placement[], builds: readonly string[]): string | undefined {
  const percentages = distinct(voice.map(({ series }) => series.passage))
    .flatMap(({ changes }) => changes)
    .filter(({ unit }) => unit?.kind === "relative");
  const cells = comparedCells(voice);
  const explainedBy = (build: string): Quantity[] => {
    const worked = cells.flatMap((cell) => {
      const base = cell.find((each) => each.build.value === build);
      return base ? cell.filter((each) => each !== base).flatMap((each) => percentagesFor(base, each)) : [];
    });
    return percentages.filter(({ value, step }) => worked.some((each) => Math.abs(each - value) <= 0.6 * step));
  };
  const [best, next] = builds
    .map((build) => ({ build, count: explainedBy(build).length }))
    .sort((a, b) => b.count - a.count);
  return best && best.count >= 0.75 * percentages.length && best.count > (next?.count ?? 0) + 1
    ? best.build
    : undefined;
}

/** Of two builds, the one that the other is called faster or slower than, in every row that says so. */
function judgedAgainst(voice: readonly Placement[]): string | undefined {
  const judged = picked(comparedCells(voice), ([one, other, third]) => {
    const row = one.series.passage.kind === "table" ? one.series.readings[0].figures[0].excerpt : undefined;
    const word = /\d ?[x×%] (faster|slower)\W*$/.exec(row ?? "")?.[1];
    if (!word || !other || third || !isSpeed(primaryOf(one))) return undefined;
    const isOtherFaster = improves(measureOf(primaryOf(one)).better, levelOf(other) / levelOf(one));
    return (isOtherFaster === (word === "faster") ? one : other).build.value;
  });
  return distinct(judged).length === 1 ? judged[0] : undefined;
}

/** Of a post's table. */
const [MOST_SERIES, MOST_BUILDS] = [500, 12];

function baselineOf(voice: readonly Placement[]): string | undefined {
  const [first, ...others] = buildsOf(voice);
  if (first === undefined || others.length === 0 || others.length >= MOST_BUILDS || voice.length > MOST_SERIES)
    return undefined;
  const inferred = inferBaseline([first, ...others]);
  const stated =
    declared(voice) ??
    (leaningOf(inferred.build) === "baseline" ? undefined : workedFrom(voice, [first, ...others])) ??
    (inferred.reasoned ? undefined : judgedAgainst(voice));
  return stated === inferred.build && inferred.reasoned ? undefined : stated;
}

/** Marks the runs of the build that a text takes for its baseline, where the names alone would not give it. Changes the runs. */
export function markStatedBaselines(placements: readonly Placement[]): void {
  const guessed = placements.filter(({ series }) => !series.build);
  for (const voice of groupsOf(guessed, ({ series }) => series.passage.voice)) {
    const baseline = baselineOf(voice);
    for (const { series } of voice.filter(({ build }) => build.value === baseline))
      for (const reading of series.readings)
        reading.run = { ...reading.run, details: { ...reading.run.details, isBaseline: true } };
  }
}
