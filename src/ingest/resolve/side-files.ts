import { mean, median } from "simple-statistics";
import { distinct, groupBy, groupsOf, picked } from "../../base/collections.js";
import { folderOf } from "../../base/paths.js";
import { formatNamed } from "../formats/registry.js";
import { leaningOf } from "../lexicon/build-words.js";
import { termsOf } from "../lexicon/terms.js";
import { isClockKey } from "../lexicon/words.js";
import type { Quantity } from "../quantities.js";
import { isBuildLog, partsOf } from "./paths.js";
import { innerNames, isFirm, isWritten, quantitiesOf, type Strand } from "./series.js";

type File = readonly [Strand, ...Strand[]];

const pathOf = ([{ passage }]: File): string => passage.voice.file;

/** A compiler's log is no benchmark's. A file that is named after the tool was saved for its runs. */
function isIncidental({ figures: [{ run }], passage: { voice } }: Strand): boolean {
  if (run?.tool === "time" && isBuildLog(voice.file)) return true;
  return (
    !!run &&
    !!formatNamed(run.tool)?.isIncidental?.(run) &&
    !voice.file.slice(voice.origin.input.length).includes(run.tool)
  );
}

/** A table by percentile or by the second describes one run. */
function describesRun([{ figures }]: File): boolean {
  return (
    !figures[0].repeat &&
    figures[0].labels.some(({ key = "" }) => isClockKey(key) || /^(?:pct|percentile|quantile)$/.test(key))
  );
}

function centresOf(logs: readonly File[]): number[] {
  const rates = logs.flat().flatMap(({ figures }) => picked(figures, ({ run }) => run?.metrics.tps));
  return rates.length > 0 ? [mean(rates), median(rates)] : [];
}

/** Its only rates are statistics of the runs that have these centres. */
function sumsUp(file: File, centres: readonly number[]): boolean {
  const rates = file.filter(({ measure }) => measure === "tps");
  if (!rates.every(({ statistic }) => statistic)) return false;
  // A script may have averaged more digits than the logs show.
  const isCentre = ({ value, step }: Quantity): boolean =>
    centres.some((centre) => Math.abs(value - centre) <= Math.max(step, centre / 1e4));
  return rates.every((rate) => rate.statistic !== "centre" || quantitiesOf(rate).every(isCentre));
}

/** Plain numbers that are called results, and that no folder's name gives a measure. */
function areBareResults(file: File): boolean {
  const namesMeasure = (name: string): boolean =>
    !!(termsOf(name).counted ?? termsOf(name).unit?.kind.match(/time|size/) ?? termsOf(name).measure?.endsWith("_ms"));
  const { file: path, origin, prose } = file[0].passage.voice;
  const { folders, stem } = partsOf(path.slice(origin.input.length));
  return (
    file.every(({ isAssumed }) => isAssumed) &&
    prose.trim() === "" &&
    /^(?:results?|tps)\b/i.test(stem) &&
    !folders.some(namesMeasure)
  );
}

function comparesBuilds(file: File): boolean {
  const sides = distinct(innerNames(file).map(leaningOf)).filter((each) => each === "baseline" || each === "change");
  return sides.length > 1 && file.some(isFirm);
}

/**
 * Sorts the files of a folder that holds a tool's logs. `side` files hold no results: sysctl, a listing, the server's
 * log, or a run's percentiles. `bare` ones are the results of another test, which its script saved as plain numbers.
 */
export function sortedFiles(strands: readonly Strand[]): { side: Strand[]; bare: Strand[] } {
  const files = groupsOf(strands, ({ passage }) => passage.voice.file);
  const printed = files.filter((file) => !file.every(isWritten));
  const asked = printed.filter((file) => file.some((strand) => !isWritten(strand) && !isIncidental(strand)));
  const logs = new Set(asked.length > 0 ? asked : printed);
  if (logs.size === 0) return { side: [], bare: [] };

  const folders = groupBy(logs, (file) => folderOf(pathOf(file)));
  const centres = new Map([...folders].map(([folder, own]) => [folder, centresOf(own)]));
  const isBesideLog = (file: File): boolean => folders.has(folderOf(pathOf(file)));
  const describesLogs = (file: File): boolean =>
    isBesideLog(file) && (describesRun(file) || sumsUp(file, centres.get(folderOf(pathOf(file))) ?? []));
  const others = files.filter((file) => !logs.has(file) && !file.some(({ isPinned }) => isPinned));
  const logsTps = [...logs].some((file) => file.some(({ figures: [{ run }] }) => run?.metrics.tps !== undefined));
  const hasTps = (file: File): boolean =>
    file.some((strand) => strand.measure === "tps" && isFirm(strand) && strand.passage.kind !== "sentence");
  const isResult = (file: File): boolean => comparesBuilds(file) || (logsTps && hasTps(file) && !describesLogs(file));
  const isOtherTest = (file: File): boolean => !isBesideLog(file) && areBareResults(file);
  const unused = others.filter((file) => !isResult(file));
  return { side: unused.filter((file) => !isOtherTest(file)).flat(), bare: unused.filter(isOtherTest).flat() };
}
