import { distinct, groupsOf } from "../../base/collections.js";
import { isInFolder } from "../figures/figure.js";
import {
  differAsBuilds,
  isCommit,
  isPlainlyBuild,
  leaningOf,
  namesBuild,
  namesSource,
} from "../lexicon/build-words.js";
import { tidy } from "../lexicon/terms.js";
import { hasWord } from "../lexicon/words.js";
import type { Pins } from "../pins.js";
import { type Choice, chooseBuilds } from "./builds.js";
import { IMPLIED } from "./implied-build.js";
import { nameFromPath, type PathLabels } from "./paths.js";
import { buildsOf, fileOf, type KeyedFacet, type Placement, place, UNNAMED } from "./placement.js";
import { type Facet, isFromPath, type Series } from "./series.js";
import { withoutFileTitles } from "./titles.js";

/** Runs whose builds were chosen together. */
export type Experiment = Pick<Choice, "placements" | "notes">;

type Paths = ReadonlyMap<string, PathLabels>;

const pathOf = ({ passage }: Series, paths: Paths): Facet[] => paths.get(passage.voice.file)?.facets ?? [];

function withPath(series: Series, paths: Paths): Series {
  const outer = pathOf(series, paths).filter(
    ({ key }) => key === undefined || !series.facets.some((facet) => facet.key === key),
  );
  return outer.length === 0 ? series : { ...series, facets: [...outer, ...series.facets] };
}

function namesBuildInColumn({ series, build }: Placement): boolean {
  return series.passage.kind === "data" && build.from === "row" && hasWord("buildKey", build.key ?? "");
}

/** A file's name without a word that "-" or "_" sets off. */
function withoutWord(name: string, word: string): string {
  const around = `-${name}-`.replaceAll("_", "-").indexOf(`-${word.replaceAll("_", "-")}-`);
  return around < 0 ? name : tidy(name.slice(0, around) + name.slice(around + word.length + 1));
}

/**
 * A file that names several builds is its own experiment, as soon as there is another file to confuse it with. Data
 * files that name their builds in a column pool, unless they hold the results of one machine or workload.
 */
function withSource(placement: Placement, paths: Paths, isOneMachine: boolean): Placement {
  const own = pathOf(placement.series, paths);
  if (own.length === 0) return placement;
  const pools = namesBuildInColumn(placement);
  const name = own
    .filter(
      ({ kind, from, value }) =>
        kind === "name" &&
        (!pools || isOneMachine || from === "folder name" || hasWord("machine", value) || hasWord("workload", value)),
    )
    // "ro-pg16" and "ro-pg17" hold one workload.
    .map(({ value }) => (pools && !isOneMachine ? withoutWord(value, placement.build.value) : value))
    .filter(Boolean)
    .join("/");
  const keyed = own.filter(
    ({ key }) => key !== undefined && !placement.config.some((facet) => facet.key === key),
  ) as KeyedFacet[];
  const source: KeyedFacet[] = name
    ? [{ axis: "source", key: "source", value: name, kind: "fixed", from: "file name", isInner: false }]
    : [];
  return { ...placement, config: [...source, ...keyed, ...placement.config] };
}

/** Where every data file lies in a folder that is named as its one build, that folder tells no experiments apart. */
function withoutBuildFolders(files: readonly Experiment[], paths: Paths): Paths {
  if (paths.size === 0) return paths;
  const rests = new Map<string, PathLabels>();
  for (const { placements } of files) {
    const [[first], [build = "", other]] = [placements, buildsOf(placements)];
    const own = first ? pathOf(first.series, paths) : [];
    const facets = own.filter(({ value }) => value.toLowerCase() !== build.toLowerCase());
    if (!first || other !== undefined || facets.length === own.length) return paths;
    rests.set(fileOf(first), { facets });
  }
  return rests;
}

/** A run with no label is named after its folder, or after its file where there are several inputs. */
function namedByPath(placement: Placement, areSeveral: boolean): Placement {
  const { series, build } = placement;
  const isFound = isInFolder(series.passage.voice.origin);
  if (build.value !== UNNAMED || !(areSeveral || isFound)) return placement;
  const facets = series.facets.filter((facet) => !isFromPath(facet) || facet.kind !== "name" || isFound);
  return place({ ...series, facets }, nameFromPath(series));
}

/** "Baseline query" may be a workload, where the files are named after builds. */
function restsOnWorkloadName({ placements }: Experiment): boolean {
  const [only, other] = [...buildsOf(placements.filter(({ build }) => build.from !== IMPLIED))].filter(namesBuild);
  return other === undefined && /^baseline /i.test(only ?? "") && hasWord("workload", only ?? "");
}

function merged(experiments: readonly Experiment[]): Experiment {
  return {
    placements: experiments.flatMap(({ placements }) => placements),
    notes: experiments.flatMap(({ notes }) => notes),
  };
}

const hasColumnOfBuilds = ({ placements }: Experiment): boolean => placements.every(namesBuildInColumn);
const hasOneBuild = ({ placements }: Experiment): boolean => buildsOf(placements).size === 1;

/** Within one build's file "branch" and "version" are alike constant. Only all the files show which names the builds. */
function pooledFiles(files: readonly Experiment[], pins: Pins): readonly Experiment[] {
  if (files.length < 2 || !files.every(hasOneBuild)) return files;
  const together = chooseBuilds(
    merged(files).placements.map(({ series }) => series),
    pins,
  );
  return hasColumnOfBuilds(together) && !hasOneBuild(together)
    ? groupsOf(together.placements, fileOf).map((placements, at) => ({ placements, notes: at ? [] : together.notes }))
    : files;
}

/** Whether columns such as "commit" or "version" only describe the builds that the files' paths name. */
function areOutranked(files: readonly Experiment[], pathNames: readonly string[], arePathsSources: boolean): boolean {
  const { placements } = merged(files);
  const builds = [...buildsOf(placements)];
  if (files.length < 2 || placements.some(({ build }) => build.key === "build") || builds.some(namesSource))
    return false;
  const areCommits = files.every(hasOneBuild) && builds.every((name) => isCommit(name.replace(/^\w+=/, "")));
  const namesBaseline = (name: string): boolean => leaningOf(name) === "baseline" && isPlainlyBuild(name);
  return (
    arePathsSources ||
    ((builds.length === 1 || areCommits) && differAsBuilds(pathNames)) ||
    (areCommits && pathNames.some(namesBaseline))
  );
}

/** Sorts the series into experiments: texts that name several builds themselves, and all the rest together. */
export function experimentsOf(series: readonly Series[], paths: Paths, pins: Pins): Experiment[] {
  const given = series.flatMap((each) => (each.build ? [place(withPath(each, paths), each.build)] : []));
  const voices = groupsOf(
    series.filter(({ build }) => !build),
    ({ passage }) => passage.voice,
  ).map((own) => ({ own, ...chooseBuilds(own, pins) }));
  const areMachinesNamed = [...paths.values()].some(({ facets }) =>
    facets.some(({ from, value }) => from === "file name" && hasWord("machine", value)),
  );
  const alone = ({ placements, notes }: Experiment, own = paths): Experiment => {
    const isOneMachine = areMachinesNamed && buildsOf(placements).size > 1;
    return { placements: placements.map((each) => withSource(each, own, isOneMachine)), notes };
  };
  const pathNames = distinct([...paths.values()].flatMap(({ facets }) => facets.map(({ value }) => value)));
  const arePathsBuilds = differAsBuilds(pathNames);
  const arePathsSources = differAsBuilds(pathNames.filter((name) => namesSource(name) && isPlainlyBuild(name)));
  const byColumn = voices.filter(hasColumnOfBuilds);
  const isOutranked = pins.isEmpty && areOutranked(byColumn, pathNames, arePathsSources);
  const pooling = isOutranked ? [] : pooledFiles(byColumn, pins);
  const rests = withoutBuildFolders(pooling, paths);
  const pooled = pooling.map((each) => alone(each, rests));
  const others = voices.filter((voice) => isOutranked || !hasColumnOfBuilds(voice));
  const yieldsToPaths = (voice: Choice): boolean =>
    arePathsSources ? ![...buildsOf(voice.placements)].some(namesSource) : arePathsBuilds && restsOnWorkloadName(voice);
  const standsAlone = (voice: Choice): boolean =>
    voice.isNamed && !(pins.isEmpty && yieldsToPaths(voice)) && !hasColumnOfBuilds(voice);
  const named = [merged(pooled), ...others.filter(standsAlone).map((each) => alone(each))];
  const loose = others.filter((voice) => !standsAlone(voice));
  const files = distinct(loose.map(({ own }) => own[0].passage.voice.file));
  const inputs = distinct(series.map(({ passage }) => passage.voice.origin.input)).length;
  if (files.length > 1) {
    const { placements, notes } = chooseBuilds(
      withoutFileTitles(
        loose.map(({ own }) => own),
        (each) => pathOf(each, paths),
      ).map((each) => withPath(each, paths)),
      pins,
    );
    // Files that are repeats of one another are one build.
    const areRepeats =
      distinct(loose.map(({ own }) => JSON.stringify(pathOf(own[0], paths).filter(({ kind }) => kind !== "load"))))
        .length === 1;
    const areSeveral = inputs > 1 && (!areRepeats || given.length > 0);
    return [...named, { placements: [...given, ...placements.map((each) => namedByPath(each, areSeveral))], notes }];
  }
  const guessed = loose.filter(({ placements }) => given.length === 0 && buildsOf(placements).size > 1);
  const single = loose
    .filter((voice) => !guessed.includes(voice))
    .flatMap(({ placements }) => {
      const isGuess = buildsOf(placements).size > 1;
      return placements.map(({ series: own, build }) => {
        const label = isGuess
          ? undefined
          : own.facets.find(({ axis, value }) => axis === build.axis && build.value.endsWith(value));
        return namedByPath(place(withPath(own, paths), label), inputs > 1);
      });
    });
  return [...named, ...guessed.map((each) => alone(each)), { placements: [...given, ...single], notes: [] }];
}
