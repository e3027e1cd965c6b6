import { distinct, groupBy, groupsOf, total } from "../../base/collections.js";
import { isInFolder } from "../figures/figure.js";
import { differAsBuilds, isCommit, leaningOf, namesBuild } from "../lexicon/build-words.js";
import { termsOf } from "../lexicon/terms.js";
import { countsThings, DAY_STAMP, hasWord } from "../lexicon/words.js";
import { countedNames, counts } from "./counters.js";
import { type Facet, facetsOf, type Series, signatureOf } from "./series.js";

/** What a file's path says: its folders and its name, as far as they differ among the files. */
export interface PathLabels {
  facets: Facet[];
  repeat?: number | undefined;
}

const EXTENSIONS =
  /(?:\.(?:log|txt|out|err|md|csv|tsv|eml|mbox|json|dat|res|results?|tps|time|seconds|stdout|html?))?(?:\.gz|\.failed)?$/i;
const COUNTER = /^(.*?)[ ._-]?(\d{1,6})$/;

export function partsOf(file: string): { folders: string[]; stem: string } {
  const parts = file
    .replace(/#(?:body|text)$/, "")
    .split(/[/\\#]/)
    .filter((part) => part !== "" && part !== ".");
  const stem = (parts.pop() ?? "")
    .replace(EXTENSIONS, "")
    .replace(/(?<=\d)[._-](?:rerun|retry)$/, "")
    .replace(/^(\d{1,3})[_-](reports?|results?|output)$/i, "$2_$1")
    .replace(/^pgbench_log\.\d+$/, "pgbench_log")
    .replace(/(?<=[a-z\d])(?=(?:Run|Clients|Threads|Scale)\d)/g, "_");
  return { folders: parts, stem: stem === "-" ? "stdin" : stem };
}

export function isBuildLog(file: string): boolean {
  return /^(?:make|compile|configure|ninja)\b|^build$/i.test(partsOf(file).stem);
}

/** Named after a command that describes the machine, and after nothing else. */
export function isSystemDump(file: string): boolean {
  return /^(?:dmesg|ls(?:cpu|pci|blk|hw)|(?:cpu|mem)info|dmidecode)(?:[._-](?:before|after|\d+))?$/i.test(
    partsOf(file).stem,
  );
}

/** The name for the one build of a file that names none. */
export function nameFromPath({
  passage: {
    voice: { file, origin },
  },
}: Series): Facet {
  const isFolder = isInFolder(origin) && !file.includes("#");
  const { folders, stem } = partsOf(isFolder ? origin.input : file);
  const value = stem === "pgbench_log" ? (folders.at(-1) ?? stem) : stem;
  return { axis: "file", value: value || origin.input, kind: "name", from: isFolder ? "folder name" : "file name" };
}

/** The names that end in a count of repeats, as "master-1" and "master-2" do, and "pg-16" or "v1" do not. */
function counted(
  stems: readonly string[],
  runsIn: (stem: string) => number,
  isWholeInput: boolean,
): Map<string, { base: string; repeat?: number }> {
  const numbered = stems.flatMap((stem) => {
    const [, base, number] = COUNTER.exec(stem) ?? [];
    return base === undefined ||
      (isCommit(stem) && /[a-f]/.test(stem)) ||
      termsOf(stem).loads.some(
        ([, value]) => Number(value) === Number(number) && termsOf(base).loads.length < termsOf(stem).loads.length,
      )
      ? []
      : [{ stem, base, repeat: Number(number) }];
  });
  const groups = groupsOf(numbered, ({ base }) => base);
  const hasBareBaseline = stems.some((stem) => !COUNTER.test(stem) && leaningOf(stem) === "baseline");
  // Where every name also stands bare, that is its first run.
  const areAlike =
    groups.length > 1 && groups.every((group) => group.length === groups[0]?.length && stems.includes(group[0].base));
  const bare = areAlike && differAsBuilds(groups.map(([{ base }]) => base)) ? [1] : [];
  const numbersOf = (group: typeof numbered): number[] => [...bare, ...group.map(({ repeat }) => repeat)];
  // Master has no versions, so what counts its runs counts those of the others.
  const ofMaster = groups.find(([{ base }]) => /^(?:master|head|main|baseline)$/i.test(base));
  return new Map(
    groups.flatMap((group) => {
      const [{ base, stem, repeat }] = group;
      const isProcessId = repeat > 300 && /(?:\.|^(?:slurm|job)[_-])\d+$/.test(stem) && !/\d$/.test(base);
      // A version has three parts at most, so a fourth that counts under several is a repeat.
      const isApart =
        /[_-]\d+$/.test(stem) ||
        (/v\d\.\d+$/.test(stem) && ofMaster?.length === group.length && /\.\d+$/.test(ofMaster[0].stem)) ||
        (groups.length > 1 && group.length > 2 && /\bv\d+(?:\.\d+){3}$/.test(stem));
      const isVersion = /(?:^|[^a-z])(?:[vqw]|pg|version|rel|query)$|\d$/i.test(base) && !isApart;
      // "standbys-2" says what it counts, where "many-tables-2" is a second run.
      const isOfThings = !isProcessId && countsThings(base) && hasWord("workloadKey", base);
      const areTheBuilds =
        isWholeInput &&
        groups.length === 1 &&
        (numbered.length === stems.length
          ? !namesBuild(base) && (group.length === 2 || group.every((each) => runsIn(each.stem) > 2))
          : // Beside one "master", "patch1" and "patch2" are two patches.
            group.length > 1 && !isProcessId && leaningOf(base) !== "baseline");
      // So are "0001" and "0002".
      const arePatches = /(?<!\d)000\d$/.test(stem) && !namesBuild(base) && hasBareBaseline;
      const isCount =
        !arePatches && (counts(numbersOf(group)) || isProcessId) && !isVersion && !areTheBuilds && !isOfThings;
      return isCount ? group.map((each) => [each.stem, isProcessId ? { base } : each] as const) : [];
    }),
  );
}

/** Two files named on the command line are two things, even if only a date or a filler word tells them apart. */
function asPair(labels: Map<string, PathLabels>, common: number): Map<string, PathLabels> {
  const [a, b] = [...labels.values()].map(({ facets }) =>
    facets
      .filter(({ kind }) => kind !== "load")
      .map(({ value }) => value)
      .join(),
  );
  const paths = [...labels.keys()].map((file) => ({ file, ...partsOf(file) }));
  const isRepeat = paths.every(({ folders, stem }) =>
    /(?:run|try|iter|round|rep)\w?[-_]?\d|c\d|\dc/i.test(`${folders.at(-1)}/${stem}`),
  );
  if ((a && b && a !== b) || (isRepeat && a === b)) return labels;
  const nameOf = ({ file, stem, folders }: (typeof paths)[number]): string =>
    paths[0]?.stem === paths[1]?.stem ? folders.slice(common).join("/") || file : stem;
  return new Map(
    paths.map((path) => [
      path.file,
      { facets: [{ axis: "file", value: nameOf(path), kind: "name", from: "file name" }] },
    ]),
  );
}

/** A folder for each run of each build, as in "20250301_1105_master", has a time of the same day that no other shares. */
function areStampedRuns(folders: readonly string[]): boolean {
  const stamps = distinct(folders.map((name) => /20\d\d[\d_T:-]*\d/.exec(name)?.[0]));
  const days = distinct(stamps.map((stamp) => stamp?.replace(/\D/g, "").slice(0, 8)));
  return (
    days.length === 1 &&
    stamps.length === folders.length &&
    differAsBuilds(distinct(folders.map((name) => termsOf(name).name)))
  );
}

/** Splits the names of files and folders into names, loads and repeats. */
export function pathLabels(series: readonly Series[]): Map<string, PathLabels> {
  const paths = [...groupBy(series, ({ passage }) => passage.voice.file)].map(([file, own]) => ({
    file,
    own,
    runs: total(own, ({ readings }) => readings.length),
    loads: own[0].facets.filter(({ kind }) => kind === "load"),
    ...partsOf(file),
  }));
  const [first] = paths;
  if (!first || paths.length < 2) return new Map();

  const parting = first.folders.findIndex((folder, depth) => paths.some(({ folders }) => folders[depth] !== folder));
  const common = parting < 0 ? first.folders.length : parting;
  // A number that only repeats the load that the runs state is no name.
  const isStated = (numberIn: (path: (typeof paths)[number]) => string | undefined): boolean =>
    distinct(paths.map(numberIn)).length > 1 &&
    ["clients", "scale"].some(
      (key) =>
        paths.every(
          (path) =>
            [undefined, Number(numberIn(path))].includes(
              path.loads.length > 0 ? Number(path.loads.find((load) => load.key === key)?.value) : undefined,
            ) && numberIn(path),
        ) && paths.some(({ loads }) => loads.length > 0),
    );
  const endsInLoad = isStated(({ stem }) => COUNTER.exec(stem)?.[2]) && paths.every(({ loads }) => loads.length > 0);
  const levels = Array.from({ length: Math.max(...distinct(paths.map(({ folders }) => folders.length))) }, (_, depth) =>
    distinct(paths.flatMap(({ folders }) => folders[depth] ?? [])),
  );
  const depths = levels.map((names, depth) => {
    const isLoad = names.every((name) => /^\d+$/.test(name)) && isStated(({ folders }) => folders[depth]);
    return !isLoad &&
      names.every((name) => /^\d{1,3}$/.test(name)) &&
      counts(names.map(Number)) &&
      (depth > common || names.length > 2)
      ? "repeat"
      : "name";
  });
  const areStamped = levels.map(areStampedRuns);
  const byFolder = groupsOf(paths, ({ folders }) => folders.join("/"));
  const found = countedNames(
    paths.map(({ stem, folders, own, loads }) => ({
      name: stem,
      context: folders.join("/") + signatureOf(loads),
      series: own,
    })),
  );
  const labels = new Map<string, PathLabels>();
  for (const siblings of byFolder) {
    const runs = new Map(siblings.map(({ stem, runs }) => [stem, runs]));
    const repeats = endsInLoad
      ? undefined
      : counted([...runs.keys()], (stem) => runs.get(stem) ?? 0, byFolder.length === 1);

    const areLetters = byFolder.length > 1 && siblings.every(({ stem }) => /^[a-z]$/i.test(stem));
    for (const { file, folders, stem } of siblings) {
      const count = found?.get(stem) ?? repeats?.get(stem);
      let repeat = count?.repeat ?? termsOf(stem).repeat;
      const outer = folders.flatMap((text, depth): Facet[] => {
        repeat ||= depths[depth] === "repeat" ? Number(text) : termsOf(text).repeat;
        if (depth < common || depths[depth] === "repeat") return [];
        const label = { axis: `folder ${depth - common}`, text, from: "folder name" };
        // Folders that differ only by date hold different experiments.
        return facetsOf(DAY_STAMP.test(text) && !areStamped[depth] ? { ...label, kind: "name" } : label);
      });
      const text =
        endsInLoad && termsOf(stem).loads.length === 0
          ? (COUNTER.exec(count?.base ?? stem)?.[1] ?? stem)
          : (count?.base.replace(/[._-]r(?:un)?$/i, "") ?? stem);
      labels.set(file, {
        facets: [...outer, ...(areLetters ? [] : facetsOf({ axis: "file", text, from: "file name" }))],
        repeat,
      });
    }
  }
  return paths.length === 2 && distinct(series.map(({ passage }) => passage.voice.origin.input)).length === 2
    ? asPair(labels, common)
    : labels;
}
