import { distinct, gathered, groupBy, groupsOf, picked } from "../../base/collections.js";
import type { Place } from "../../base/errors.js";
import { list, quoted } from "../../base/phrases.js";
import { builtinNamedIn } from "../../model/config.js";
import { isSpeed } from "../../model/measures.js";
import { note } from "../../model/notes.js";
import type { Note } from "../../model/schema/dataset.js";
import { inferBaseline } from "../lexicon/baseline.js";
import { differAsBuilds, isPlainlyBuild, leaningOf, namesBuild, wordsOf } from "../lexicon/build-words.js";
import { hasWord, namesHardware, namesTests } from "../lexicon/words.js";
import { shellQuote } from "../text/shell.js";
import { buildsOf, facetAt, fileOf, type KeyedFacet, needsKey, type Placement } from "./placement.js";
import { isFromPath, type Kept } from "./series.js";

/** For each build, the values it has for one key; undefined where a run states none. */
type Values = Map<string, (string | undefined)[]>;

/** A column's values are settings, as "threshold=8" is. */
const isSetting = (facet: KeyedFacet): boolean =>
  facet.kind === "setting" || (facet.kind === "name" && facet.from === "row" && facet.axis === facet.key);

/** A job's id, a temporary name or a date is none. */
const isWords = (name: string): boolean => /^(?:(?:[a-z]+|[A-Z]+)\d{0,2}(?:[ _.-]|$))+$/.test(name);

const lettersOf = (name: string): string => name.replace(/[^a-z]+/gi, " ").trim();

/** Whether some names are of different statements, or one build has several workloads' names. */
function areUnlikeWorkloads(values: Values): boolean {
  const named = [...values.values()].map((own) =>
    own.filter((name): name is string => name !== undefined && isWords(name) && hasWord("workload", name)),
  );
  const statements = picked(named.flat(), (name) => /select|insert|update|delete|copy/i.exec(name)?.[0].toLowerCase());
  return distinct(statements).length > 1 || named.some((own) => distinct(own.map(lettersOf)).length > 1);
}

/** A script may name each build within its log, and call the file or folder after the day or the job. */
function areBatchNames(names: readonly string[], builds: readonly string[]): boolean {
  return (
    builds.every(isPlainlyBuild) &&
    names.every(
      (name) =>
        name !== "" && !hasWord("workload", name) && !namesHardware(name) && !/^o(?:n|ff)$/.test(leaningOf(name) ?? ""),
    )
  );
}

function belongsToBuild(facets: [KeyedFacet, ...KeyedFacet[]], values: Values, baseline: string): boolean {
  const [sample] = facets;
  const { kind, key } = sample;
  const perBuild = [...values];
  const singles = perBuild.map(([, own]) => own[0] ?? "");
  const followsBuild = perBuild.every(([, own]) => own.length === 1) && distinct(singles).length > 1;
  if (key === "machine" || key === "workload" || facets.some((facet) => facet.kind === "fixed")) return false;
  if (kind === "load") {
    const stem = (value: string): readonly string[] => wordsOf(value.replace(/\.\w+$/, ""));
    const isNamed = perBuild.every(
      ([build, [value]]) => value !== undefined && stem(value).every((word) => wordsOf(build).includes(word)),
    );
    // "With X" and "without X" may well be two versions of one custom script.
    const isSwitched = perBuild.every(
      ([build, [value]]) => /^(?:on|off)$/.test(leaningOf(build) ?? "") && !builtinNamedIn(value ?? ""),
    );
    const areVersions = differAsBuilds(distinct(singles)) || (isSwitched && differAsBuilds([...values.keys()]));
    return followsBuild && (isNamed || (key === "script" && areVersions));
  }
  // A script must write something for a setting that the baseline lacks.
  const isPlaceholder = (value: string): boolean =>
    /^(?:none|null|nan|\\N|-1)$/i.test(value) &&
    perBuild.every(([build, own]) => build === baseline || !own.includes(value));
  const isUnstated = values.get(baseline)?.every((value) => value === undefined || isPlaceholder(value)) === true;
  if (isSetting(sample) && kind === "name")
    return (
      (isUnstated && !(namesTests(key) && perBuild.some(([, own]) => own.length > 1))) ||
      (followsBuild && !hasWord("workloadKey", key))
    );
  if (kind === "setting" && isUnstated) return true;
  if (followsBuild && singles.every((value) => value === "" || namesBuild(value)) && singles.filter(Boolean).length > 1)
    return true;
  // A subject line stands over the first build only because prose closed it.
  if (
    followsBuild &&
    facets.every(({ from, line = 0 }) => from === "heading" && line <= 2) &&
    singles.filter(Boolean).length === 1
  )
    return true;
  // A heading over a whole comparison is its test, though the next may spell its builds otherwise.
  const under = groupsOf(perBuild, ([, [value]]) => value).map((own) => own.map(([build]) => build));
  if (followsBuild && under.every(differAsBuilds)) return false;
  if (followsBuild && facets.every(isFromPath) && areBatchNames(singles, [...values.keys()])) return true;
  // "Test 1" over one build and "Test 2" over the other only count them.
  if (!facets.every(({ isInner, value }) => isInner || /^(?:test|case|scenario|step|part)? ?#?\d{1,2}$/i.test(value)))
    return false;
  if (facets.every(isFromPath)) {
    // File names are config only where they recur across builds.
    const all = perBuild.flatMap(([, own]) => own.filter((value) => value !== undefined));
    return distinct(all).length === all.length && !areUnlikeWorkloads(values);
  }
  const namesWorkloads = kind === "name" && distinct(singles).filter((value) => hasWord("workload", value)).length > 1;
  return !namesWorkloads && (followsBuild || isUnstated);
}

/** Folders that have other words for names, and each number their own runs, hold no repeats of one another. */
function areOwnSeries({ key, from }: KeyedFacet, placements: readonly Placement[]): boolean {
  const nameOf = ({ config }: Placement): string => facetAt(config, key)?.value ?? "";
  const repeatOf = ({ build, series }: Placement): string => `${build.value}\0${series.readings[0].run.details.repeat}`;
  return (
    from === "folder name" &&
    placements.every((each) => each.series.readings[0].run.details.repeat && isWords(nameOf(each))) &&
    groupsOf(placements, repeatOf).some((same) => distinct(same.map(nameOf).map(lettersOf)).length > 1)
  );
}

function foldGroup(experiment: readonly Placement[]): Kept<Placement> {
  let placements = [...experiment];
  const notes: Note[] = [];
  const settings: { stated: string[]; at: Place }[] = [];
  for (const [key, facets] of groupBy(
    gathered(experiment, ({ config }) => config),
    (facet) => facet.key,
  )) {
    const byBuild = groupBy(placements, ({ build }) => build.value);
    const [first, ...others] = byBuild.keys();
    if (first === undefined || others.length === 0) break;
    // Where another table's builds are this key's values, they do not lack it.
    if (facets[0].from === "row" && placements.some(({ build }) => build.key === key)) continue;
    const values: Values = new Map(
      [...byBuild].map(([build, own]) => [build, distinct(own.map(({ config }) => facetAt(config, key)?.value))]),
    );
    if (!belongsToBuild(facets, values, inferBaseline([first, ...others]).build)) continue;
    const [sample] = facets;
    const isPath = isFromPath(sample) && sample.kind === "name";
    const areApart = isPath && areOwnSeries(sample, placements);
    const show = (value: string): string =>
      sample.kind === "name" && !(isSetting(sample) && needsKey({ ...sample, value })) ? value : `${key}=${value}`;
    placements = placements.map((placement) => {
      const { build, config } = placement;
      const value = facetAt(config, key)?.value;
      const isVariant = value !== undefined && (values.get(build.value)?.length ?? 0) > 1 && (!isPath || areApart);
      return {
        ...placement,
        build: isVariant ? { ...build, value: `${build.value}, ${show(value)}` } : build,
        config: config.filter((facet) => facet.key !== key),
      };
    });
    const stated = [...values].flatMap(([build, own]) =>
      own.flatMap((value) => (value === undefined ? [] : [`${quoted(build)} has ${quoted(show(value))}`])),
    );
    const at = {
      file: fileOf(experiment.find(({ config }) => config.includes(sample)) as Placement),
      line: sample.line,
    };
    const isOwnName = [...values].every(
      ([build, own]) =>
        (own.length > 1 && isSetting(sample)) ||
        own.every(
          (value) =>
            value === undefined ||
            namesBuild(value) ||
            value.endsWith(`: ${build}`) ||
            wordsOf(value).every((word) => wordsOf(build).includes(word)),
        ),
    );
    if (areApart) {
      const message = `Folders that each number their own runs were kept apart: ${list(stated, 2)}.`;
      const remedy = `To pool them, pass --ignore ${key}; to make them the builds, --pin ${shellQuote(`${sample.value}=build`)}.`;
      notes.push(note("guessed-label", message, remedy, at));
    }
    if ((isPath && sample.isInner) || isOwnName || (!sample.isInner && sample.line === 1)) continue;
    if (sample.kind !== "name" || isSetting(sample)) settings.push({ stated, at });
    else {
      const message = `Labels that differ between the builds were taken as part of them: ${list(stated, 2)}.`;
      const doubt = note(
        "guessed-label",
        message,
        `If they are different workloads, the builds cannot be compared; --ignore ${key} confirms that they are not.`,
        at,
      );
      notes.push({ ...doubt, choices: [{ label: "They belong to the builds", flags: ["--ignore", key] }] });
    }
  }
  const message = `A setting counts as part of the build: ${list(
    settings.flatMap(({ stated }) => stated),
    2,
  )}.`;
  if (settings[0])
    notes.push(note("settings-differ", message, "Make sure that this difference is the one meant.", settings[0].at));
  return { kept: placements, notes };
}

/**
 * A setting or label that only goes with a build is part of that build, and does not keep it from being compared. If
 * the build has several of its values, each makes a candidate. Loads fold only when the builds are named after them.
 */
export function foldIntoBuilds(experiment: readonly Placement[]): Kept<Placement> {
  // A table, list or sentence with builds of its own says nothing of another's.
  const passages = groupsOf(experiment, ({ series }) => series.passage);
  const hasBaseline = (some: readonly Placement[]): boolean =>
    [...buildsOf(some)].some((build) => /baseline|off/.test(leaningOf(build) ?? ""));

  // Nor does a stray size or count, as in a line that describes the machine.
  const hasSpeed = (own: Placement[]): boolean =>
    own.some(
      ({ series }) =>
        !/list|table/.test(series.passage.kind) || Object.keys(series.readings[0].run.metrics).some(isSpeed),
    );
  const isAnyBaseline = hasBaseline(passages.filter(hasSpeed).flat());
  const ownBuilds = (own: Placement[]): string =>
    own[0]?.series.passage.kind !== "data" &&
    buildsOf(own).size > 1 &&
    (hasBaseline(own) || (!isAnyBaseline && own[0]?.series.passage.kind === "table"))
      ? [...buildsOf(own)].sort().join()
      : "";
  const folded = groupsOf(passages, (own) => hasSpeed(own) && ownBuilds(own)).map((same) => foldGroup(same.flat()));
  if (folded.length === 1 && passages.length === 1) return folded[0] as Kept<Placement>;
  const bySeries = new Map(folded.flatMap(({ kept }) => kept.map((each) => [each.series, each] as const)));
  return {
    kept: experiment.map((each) => bySeries.get(each.series) ?? each),
    notes: folded.flatMap(({ notes }) => notes),
  };
}
