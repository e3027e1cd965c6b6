import { ascending, distinct, groupsOf, picked } from "../../base/collections.js";
import { memoised } from "../../base/memoised.js";
import { baseName, folderOf } from "../../base/paths.js";
import { amount, list, quoted } from "../../base/phrases.js";
import { byPreference, measureOf } from "../../model/measures.js";
import { note } from "../../model/notes.js";
import type { Note } from "../../model/schema/dataset.js";
import type { Run } from "../../model/schema/run.js";
import { termsOf } from "../lexicon/terms.js";
import { areSwept, BATCH_GAP, lieApart, lieWithin, PAIR_GAP, REPEAT_GAP, spans, widthOf } from "../quantities.js";
import { counts } from "./counters.js";
import { partingVariants, type VariantsAbove } from "./parting-lines.js";
import { partsOf } from "./paths.js";

/** Steps of this factor that every build takes at the same run are no noise. */
const STEP_GAP = 1.25;
/** A time that could round to 0 is under this many of its last digit. */
const FAR_FROM_ZERO = 20;

/** One build's runs in one cell, and their results in the same order. */
interface Sample {
  runs: [Run, ...Run[]];
  metric: string;
  values: number[];
}

interface Finding {
  sample: Sample;
  cause: string;
  remedy: string;
}

const BY_PIN =
  "If they are different workloads, label each with --pin FIRST-LAST[@NUMBER]=test:NAME, or choose some with --filter";
const BY_PATH = "If they are different workloads, name them with --path-pattern, or leave some out with --exclude";

/** In a study a few samples look odd by chance, so a sign counts only where it shows in half of those that could show it. */
function prevailing<T>(items: readonly T[], shows: (item: T) => boolean): T | undefined {
  const showing = items.filter(shows);
  return showing.length * 2 >= items.length ? showing[0] : undefined;
}

function farApart(samples: readonly Sample[]): Finding | undefined {
  const sample = samples.find(({ runs, values }) => {
    const [{ config, details, metrics }] = runs;
    // Lines that were cut from their summaries may be those of any command.
    const statesLoad =
      details.basis === "summary" && config.clients && config.script && Object.keys(metrics).length > 1;
    const isWrittenPair = values.length === 2 && details.basis === "figure";
    const isNumbered = details.repeat && runs[1]?.details.repeat !== details.repeat;
    return !isNumbered && !statesLoad && spans(values, isWrittenPair ? PAIR_GAP : REPEAT_GAP);
  });
  return sample && { sample, cause: "since nothing tells them apart", remedy: BY_PIN };
}

/** The numbers of "config_1.log" and "config_2.log" may count settings. */
function filesFarApart(samples: readonly Sample[]): Finding | undefined {
  const filed = samples.filter(({ runs }) => runs.length > 3 && runs[0].source.file !== runs[1]?.source.file);
  const sample = prevailing(
    filed,
    ({ runs, values }) => !/run|iter|rep|round/i.test(baseName(runs[0].source.file)) && spans(values, REPEAT_GAP),
  );
  return sample && { sample, cause: "since only a number tells their files apart", remedy: BY_PATH };
}

/** Whether some files' names differ in more than a date, an id or a count. */
function areNamedApart(files: readonly string[]): boolean {
  const names = distinct(
    files.map((file) =>
      termsOf(partsOf(file).stem).name.replace(
        /\b(?!\d{1,3}0{3,}\b)[\da-f]{5,}\b(?<=\d\w*)|(?<=\D)(?!\d{1,3}0{3,}\b)\d{5,}/g,
        "",
      ),
    ),
  );
  const numbers = names.map((name) => Number(/\d+/.exec(name)?.[0] ?? 1));
  return (
    names.length > 1 && (distinct(names.map((name) => name.replace(/[\W\d_]/g, ""))).length > 1 || !counts(numbers))
  );
}

/** Data files that each hold all the builds may be more runs of one test, or be named after different tests. */
function namedFiles(cells: readonly (readonly Sample[])[]): Finding | undefined {
  const filesOf = ({ runs }: Sample): string[] => distinct(runs.map(({ source }) => source.file));
  const [sample] =
    cells.find(
      ([first, second]) =>
        first?.runs.some(({ source }) => source.file !== first.runs[0].source.file) &&
        second &&
        filesOf(first).join() === filesOf(second).join() &&
        areNamedApart(filesOf(first)),
    ) ?? [];
  return sample && { sample, cause: "but their files are named differently", remedy: BY_PATH };
}

/** "run_16", "run_32" and "run_64" may count clients. */
function numberedAsSweep(samples: readonly Sample[]): Finding | undefined {
  // Builds that take turns may share one count, so all samples are looked at together.
  const numbered = samples.filter(({ runs }) => runs.every(({ details }) => details.repeat));
  const numbers = new Set<number>();
  for (const { runs } of numbered) for (const { details } of runs) numbers.add(details.repeat ?? 0);
  const sample = areSwept([...numbers]) ? prevailing(numbered, ({ values }) => spans(values, STEP_GAP)) : undefined;
  return sample && { sample, cause: "but their numbers look like the steps of a sweep", remedy: BY_PIN };
}

/** Figures that rise and fall alike in two builds are those of different workloads. */
function inStep(cells: readonly (readonly Sample[])[]): Finding | undefined {
  const pairs = cells.flatMap(([first, second]) =>
    first && first.values.length > 2 && first.values.length === second?.values.length ? [{ first, second }] : [],
  );
  const sample = prevailing(pairs, ({ first: { values }, second }) => {
    // Runs that settle were warming up.
    if (!spans(values, STEP_GAP) || (values.length > 3 && lieWithin(values.slice(-3), BATCH_GAP))) return false;
    const ratios = ascending(second.values.map((value, at) => value / (values[at] ?? 1)));
    return widthOf(ratios) ** 3 < widthOf(ascending(values));
  })?.first;
  return sample && { sample, cause: "but they rise and fall alike in two builds", remedy: BY_PIN };
}

/** A command may hold a secret, so only its line is given. */
function afterVariants(cells: readonly (readonly Sample[])[], above: VariantsAbove): Finding | undefined {
  for (const cell of above.size > 0 ? cells : []) {
    const [[sample], variants] = [cell, partingVariants(cell, above)];
    if (!sample || !variants) continue;
    const lines = list(ascending(variants.map(({ line }) => line)).map(String));
    return { sample, cause: `but lines ${lines} differ, and part the runs of two builds alike`, remedy: BY_PIN };
  }
  return undefined;
}

/** Whether each run is the first to have its number, the second, and so on. */
function recounts(runs: readonly Run[]): (number | undefined)[] {
  if (runs.every(({ details }, at) => details.repeat === at + 1)) return [];
  const seen = new Map<number, number>();
  return runs.map(({ details: { repeat } }) => repeat && seen.set(repeat, (seen.get(repeat) ?? 0) + 1).get(repeat));
}

const folderOfFile = memoised(folderOf);

/** What can part a sample into batches, as a mark for each run. */
const PARTINGS: { cause: string; remedy: string; marksOf(runs: readonly Run[]): unknown[] }[] = [
  {
    cause: "but each folder has a level of its own",
    remedy: BY_PATH,
    marksOf: (runs) => runs.map(({ source }) => folderOfFile(source.file)),
  },
  {
    cause: "but each file has a level of its own",
    remedy: BY_PATH,
    marksOf: (runs) => runs.map(({ source }) => source.file),
  },
  {
    cause: "but each duration has a level of its own",
    remedy: BY_PIN,
    marksOf: (runs) => runs.map(({ details: { seconds } }) => Number.isInteger(seconds) && seconds),
  },
  { cause: "but those that share a run number differ in level", remedy: BY_PIN, marksOf: recounts },
];

function inBatches(samples: readonly Sample[]): Finding | undefined {
  for (const { cause, remedy, marksOf } of PARTINGS) {
    const parted = picked(samples, (sample) => {
      const marks = marksOf(sample.runs);
      if (marks.every((mark) => mark === marks[0])) return undefined;
      const batches = groupsOf(marks.keys(), (at) => marks[at])
        .filter(({ length }) => length > 1)
        .map((places) => places.map((at) => sample.values[at] ?? 0));
      return batches.length > 1 ? { sample, batches } : undefined;
    });
    const sample = prevailing(parted, ({ batches }) => lieApart(batches))?.sample;
    if (sample) return { sample, cause, remedy };
  }
  return undefined;
}

/** A script often warms up with one short run, and does not say so. */
function shortRunApart(samples: readonly Sample[]): Finding | undefined {
  const sample = samples.find(({ runs: [first, ...later], values: [own = 0, ...others] }) => {
    const { seconds = 0 } = first.details;
    const isShort =
      seconds > 0 && later.length > 1 && later.every(({ details }) => (details.seconds ?? 0) >= 2 * seconds);
    return isShort && lieApart([[own], others], BATCH_GAP);
  });
  const remedy = "If it is a warm-up, leave out each build's with --pin LINE=ignore or --exclude";
  return sample && { sample, cause: "but the first is much shorter than the others, and lies apart", remedy };
}

function sampleOf(all: readonly [Run, ...Run[]]): Sample | undefined {
  const [metric = ""] = all.length > 1 ? byPreference(Object.keys(all[0].metrics)) : [];
  const hasResult = ({ metrics }: Run): boolean => Boolean(metrics[metric]);
  const runs = (all.every(hasResult) ? all : all.filter(hasResult)) as Sample["runs"];
  return runs.length > 1 ? { runs, metric, values: runs.map(({ metrics }) => metrics[metric] ?? 0) } : undefined;
}

/** A script that times a failed run often writes 0. */
function zeroTimeNotes(runs: readonly Run[]): Note[] {
  const zero = runs.find(({ metrics }) => metrics.time_ms === 0);
  if (!zero) return [];
  const others = runs.filter(
    ({ cell, build, metrics }) => cell === zero.cell && build === zero.build && metrics.time_ms,
  );
  if (others.length === 0 || others.some(({ source }) => Number(source.figure?.replace(/\D/g, "")) < FAR_FROM_ZERO))
    return [];
  const message = `A time of 0 was taken for a run of ${quoted(zero.build)}, though it may mark a failure.`;
  return [
    note(
      "guessed-label",
      message,
      "If so, leave it out with --filter 'time_ms>0'; if not, pass --ignore run.",
      zero.source,
    ),
  ];
}

/** Doubts that the runs of one build and cell are repeats of one benchmark. */
export function unlikeRepeatNotes(runs: readonly Run[], above: VariantsAbove): Note[] {
  const found = runs.filter(({ status, details }) => status === "complete" && !details.measurement);
  const cells = groupsOf(found, ({ cell }) => cell).map((cell) =>
    picked(
      groupsOf(cell, ({ build }) => build),
      sampleOf,
    ),
  );
  const samples = cells.flat();
  const finding =
    inBatches(samples) ??
    shortRunApart(samples) ??
    farApart(samples) ??
    numberedAsSweep(samples) ??
    inStep(cells) ??
    filesFarApart(samples) ??
    afterVariants(cells, above) ??
    namedFiles(cells);
  if (!finding) return zeroTimeNotes(found);
  const {
    runs: [{ build, source }],
    metric,
    values,
  } = finding.sample;
  const [sorted, { kind, label }] = [ascending(values), measureOf(metric)];
  const range = `${amount(sorted[0] ?? 0)} to ${amount(sorted.at(-1) ?? 0)} ${kind === "time" ? "ms" : label}`;
  const message = `Runs of ${quoted(build)} from ${range} were taken for repeats, ${finding.cause}.`;
  const doubt = note(
    "guessed-label",
    message,
    `${finding.remedy}; --ignore run confirms that they are repeats.`,
    source,
  );
  return [{ ...doubt, choices: [{ label: "They are repeats", flags: ["--ignore", "run"] }] }];
}
