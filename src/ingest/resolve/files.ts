import { distinct, groupBy, picked } from "../../base/collections.js";
import { baseName, folderOf } from "../../base/paths.js";
import { list } from "../../base/phrases.js";
import { note } from "../../model/notes.js";
import type { Note } from "../../model/schema/dataset.js";
import { type Figure, filePassage, isInFolder, type Voice } from "../figures/figure.js";
import type { Ledger } from "../ledger.js";
import { isBuildWord, namesBuild, wordsOf } from "../lexicon/build-words.js";
import { termsOf } from "../lexicon/terms.js";
import { confirmable } from "../pins.js";
import { withRecordedFailures } from "./failure-files.js";
import { partsOf } from "./paths.js";
import { isWritten, type Kept, placeOf, type Reading, type Series } from "./series.js";
import type { Leftovers } from "./unread.js";

/** Equal for files that one script wrote: their names differ only in numbers and builds. */
function shapeOf(file: string): string {
  return wordsOf(baseName(file))
    .filter((word) => !/^\d/.test(word) && !isBuildWord(word) && word !== "failed")
    .join(" ");
}

const namesRun = (file: string): boolean => /\d/.test(baseName(file)) || namesBuild(baseName(file));

function failedRun(voice: Voice, { run: { tool } }: Reading, incompleteBecause = "its file holds no result"): Series {
  const passage = filePassage(voice);
  const run = {
    tool,
    status: "incomplete" as const,
    metrics: {},
    progress: [],
    details: { basis: "summary" as const, incompleteBecause },
    excerpt: "",
  };
  return { passage, facets: [], readings: [{ run, figures: [{ passage, labels: [], line: 1, run }] }] };
}

/** The folder of a numbered run that has its siblings' side files, and lacks their one log, is a failed run too. */
function missingLogs(barren: readonly Voice[], series: readonly Series[]): Series[] {
  const logged = new Set(series.map(({ passage }) => folderOf(passage.voice.file)));
  const usual = new Set(barren.filter(({ file }) => logged.has(folderOf(file))).map(({ file }) => baseName(file)));
  const familyOf = (file: string): string => folderOf(file).replace(/\d+$/, "#");
  const models = new Map(
    picked(
      groupBy(series, ({ passage }) => familyOf(passage.voice.file)),
      ([family, own]) => {
        const isOneLog =
          distinct(own.map(({ passage }) => baseName(passage.voice.file))).length === 1 && !own.some(isWritten);
        return isOneLog ? ([family, own[0]] as const) : undefined;
      },
    ),
  );
  const sideFiles = barren.filter(({ file }) => usual.has(baseName(file)));
  return [...groupBy(sideFiles, ({ file }) => folderOf(file))].flatMap(([folder, [voice]]) => {
    const model =
      !logged.has(folder) && termsOf(baseName(folder)).repeat ? models.get(familyOf(voice.file)) : undefined;
    return model
      ? failedRun({ ...voice, file: `${folder}/${baseName(model.passage.voice.file)}` }, model.readings[0])
      : [];
  });
}

/**
 * A build's folder with no results, beside others that have some, is a failed run if its build failed. The run takes
 * the name of their logs.
 */
function failedBuilds(leftovers: readonly Leftovers[], series: readonly Series[]): Series[] {
  const fileOf = ({ passage }: Series): string => passage.voice.file;
  return leftovers.flatMap(({ voice, ending }) => {
    if (ending?.kind !== "build") return [];
    const folder = folderOf(voice.file);
    const name = baseName(folder);
    const model = namesBuild(name)
      ? series.find((each) => folderOf(folderOf(fileOf(each))) === folderOf(folder))
      : undefined;
    if (!model || series.some((each) => fileOf(each).startsWith(`${folder}/`))) return [];
    return failedRun({ ...voice, file: `${folder}/${baseName(fileOf(model))}` }, model.readings[0], ending.failure);
  });
}

function refusedTableNotes(refused: readonly Leftovers[]): Note[] {
  const [first] = refused;
  if (!first?.refusal) return [];
  const message = `Not read, though it may hold results: ${list(refused.map(({ voice }) => voice.file))}. The table has no head.`;
  return [note("unread-line", message, `${first.refusal.remedy}; or leave it out with --exclude.`)];
}

/** A write-up beside a folder's results is most often worked out from them, and would count them twice. */
export function writeUpNotes(series: readonly Series[]): Note[] {
  const isWriteUp = ({ passage: { voice } }: Series): boolean => /\.md$/i.test(voice.file) && isInFolder(voice.origin);
  const first = series.every(isWriteUp) ? undefined : series.find((each) => isWriteUp(each) && isWritten(each));
  if (!first) return [];
  const place = placeOf(first.readings[0].figures[0]);
  const message = `The figures of ${baseName(place.file)} count as results of their own, though they may sum up the other files.`;
  return [confirmable(message, "If they do, pass --exclude '*.md'.", place)];
}

function skippedFileNotes(files: readonly string[]): Note[] {
  if (files.length === 0) return [];
  const names = files.length > 3 ? distinct(files.map((file) => baseName(file))) : files;
  const message = `Passed over, as warm-ups, copies or files without results: ${list(names)}${names.length < files.length ? ` (${files.length} files)` : ""}.`;
  return [note("skipped-file", message, "`pgverdict runs --numbers` says why; --exclude leaves files out unread.")];
}

/**
 * Sorts out a folder's files. One named as a warm-up adds no run. One without a result is a failed run if its name is
 * like those of the logs that have one, and else is passed over.
 */
export function withFailedFiles(
  all: readonly Series[],
  figures: readonly Figure[],
  leftovers: readonly Leftovers[],
  ledger: Ledger | undefined,
): Kept<Series> {
  // A table that was refused for want of a head is a side file, unless it names a build, or among tables its path does.
  const hasLogs = !all.every(isWritten);
  const mayHoldResults = ({ refusal, voice: { file, origin } }: Leftovers): boolean =>
    refusal !== undefined && (refusal.namesBuild || (!hasLogs && namesBuild(file.slice(origin.input.length))));
  const voices = leftovers.filter((each) => !mayHoldResults(each)).map(({ voice }) => voice);
  const isFound = ({ origin }: Voice): boolean => isInFolder(origin) && !origin.trial;
  const isWarmup = ({ passage: { voice } }: Series): boolean =>
    isFound(voice) &&
    partsOf(voice.file.slice(voice.origin.input.length))
      .folders.concat(partsOf(voice.file).stem)
      .some((part) => termsOf(part).isWarmup);
  if (!leftovers.some(({ voice }) => isFound(voice))) return { kept: withRecordedFailures(all, leftovers), notes: [] };
  const warmups = new Set(all.every(isWarmup) ? [] : all.filter(isWarmup));
  const series = all.filter((each) => !warmups.has(each));
  ledger?.enter(
    [...warmups].flatMap(({ readings }) => readings.flatMap((reading) => reading.figures)),
    "ignored",
    "its file is named as a warm-up",
  );
  const fruitful = new Set(series.map(({ passage }) => passage.voice.origin.file));
  const printed = new Set(figures.filter(({ run }) => run).map(({ passage }) => passage.voice.origin.file));
  const shapes = groupBy(
    series.filter(({ passage }) => passage.kind === "tool"),
    ({ passage }) => shapeOf(passage.voice.origin.file),
  );
  const barren = [
    ...groupBy(
      voices.filter((voice) => isFound(voice) && !fruitful.has(voice.origin.file)),
      ({ origin }) => origin.file,
    ).values(),
  ].map(([voice]) => voice);
  const failed = barren.flatMap((voice) => {
    const like = printed.has(voice.origin.file) ? undefined : shapes.get(shapeOf(voice.origin.file));
    // Beside "tps-64" and "tps-128", "tps" is no run's.
    return like && (namesRun(voice.origin.file) || !namesRun(like[0].passage.voice.origin.file))
      ? [failedRun(voice, like[0].readings[0])]
      : [];
  });
  const logged = [...series, ...failed];
  const isFailed = new Set(failed.map(({ passage }) => passage.voice));
  const skipped = barren.filter((voice) => !isFailed.has(voice));
  const notes = [
    ...refusedTableNotes(leftovers.filter(mayHoldResults)),
    ...skippedFileNotes(skipped.map(({ origin }) => origin.file)),
  ];
  return {
    kept: [
      ...withRecordedFailures(series, leftovers),
      ...failed,
      ...missingLogs(skipped, logged),
      ...failedBuilds(leftovers, logged),
    ],
    notes: series.length > 0 ? notes : [],
  };
}
