import { distinct, groupsOf, maxBy } from "../base/collections.js";
import { PgverdictError } from "../base/errors.js";
import { list, quoted } from "../base/phrases.js";
import { configAt, configValue, ignoredKeys, withConfig, withoutKeys } from "../model/config.js";
import type { Run } from "../model/schema/run.js";
import type { Overrides } from "../model/schema/source.js";
import { splitPair } from "./options.js";

/** The name that a --rename means, and its new one. A build's name comes before a workload's. */
function renaming(builds: readonly string[], workloads: readonly string[], text: string): [string, string] {
  // Names may hold "=" themselves, so the old name is the longest that fits.
  const old = maxBy(
    [...builds, ...workloads].filter((name) => text.startsWith(`${name}=`)),
    ({ length }) => length,
  );
  const [pattern, name] =
    old === undefined ? splitPair(text, "--rename", "OLD=NEW") : [old, text.slice(old.length + 1)];
  const holding = (names: readonly string[]): string[] =>
    names.filter((each) => each.toLowerCase().includes(pattern.toLowerCase()));
  const [match, ...others] =
    old === undefined ? ([holding(builds), holding(workloads)].find(({ length }) => length > 0) ?? []) : [old];
  if (match === undefined || others.length > 0 || name === "") {
    throw new PgverdictError(
      `--rename ${quoted(pattern)} ${name === "" ? "gives no new name" : `fits ${match === undefined ? "no" : "more than one"} build or workload`}`,
      `The builds are ${list(builds.map(quoted), 12)}.${workloads.length > 0 ? ` The workloads are ${list(workloads.map(quoted), 12)}.` : ""}`,
    );
  }
  return [match, name];
}

/** All renamings apply at once, so that two builds can swap their names. */
function renamed(runs: readonly Run[], texts: readonly string[]): Run[] {
  if (texts.length === 0) return [...runs];
  const builds = distinct(runs.map(({ build }) => build));
  const workloads = distinct(
    runs.flatMap(({ config }) => Object.values(config).filter((value) => typeof value === "string")),
  ).filter((name) => !builds.includes(name));
  const names = new Map(texts.map((text) => renaming(builds, workloads, text)));
  const newName = (key: string, value: string | number | undefined): string | undefined =>
    typeof value === "string" && builds.includes(value) === (key === "build") ? names.get(value) : undefined;
  return runs.map((run) => {
    const labels = run.labels.map(({ key, value }, index) => {
      const name = newName(key, key === "build" ? run.build : value);
      return name === undefined ? (run.labels[index] as Run["labels"][number]) : { key, value: name, from: "--rename" };
    });
    const config = Object.fromEntries(
      Object.entries(run.config).map(([key, value]) => [key, newName(key, value) ?? value]),
    );
    return withConfig({ ...run, build: newName("build", run.build) ?? run.build, labels }, config);
  });
}

/** Each run's number among its repeats: as its text gives it, or else by order. */
function repeatsOf(runs: readonly Run[]): Map<Run, number> {
  const samples = groupsOf(runs, ({ cell, build }) => `${cell}\0${build}`);
  return new Map(
    samples.flatMap((own) => {
      // A run that was numbered 0 keeps no number, and is the one before run 1.
      const first = own[1]?.details.repeat === 1 ? 0 : 1;
      return own.map((run, index) => [run, run.details.repeat ?? run.details.round ?? index + first] as const);
    }),
  );
}

function filtered(runs: readonly Run[], text: string): Run[] {
  const [, key, operator, wanted] = /^(.+?)(!=|<=|>=|=|<|>)(.+)$/.exec(text) ?? [];
  if (key === undefined || wanted === undefined)
    throw new PgverdictError(
      `--filter ${quoted(text)} is no condition`,
      "Write KEY=VALUE, KEY!=VALUE or KEY>=NUMBER; commas separate alternatives.",
    );
  const repeats = /^(?:run|repeat)$/.test(key) ? repeatsOf(runs) : undefined;
  const valueIn = (run: Run): string | number | undefined => {
    if (key === "build" || key === "line") return key === "build" ? run.build : run.source.line;
    // A column that became the build, as in "version=12", is still a key.
    const inBuild = run.build
      .split(", ")
      .find((part) => part.startsWith(`${key}=`))
      ?.slice(key.length + 1);
    return (
      configAt(run.config, key) ??
      configAt(run.metrics, key) ??
      repeats?.get(run) ??
      (key === "file" ? run.source.file : inBuild && configValue(inBuild))
    );
  };
  const kept = runs.filter((run) => {
    const value = valueIn(run);
    const isAmong = [wanted, ...wanted.split(",")].some(
      (each) => configValue(each) === value || each === value || (each.trim() !== "" && Number(each) === value),
    );
    const [number, bound] = [Number(value), Number(wanted)];
    return {
      "=": isAmong,
      "!=": !isAmong,
      "<": number < bound,
      "<=": number <= bound,
      ">": number > bound,
      ">=": number >= bound,
    }[operator ?? "="];
  });
  const values = distinct(runs.flatMap((run) => valueIn(run) ?? [])).map(String);
  if (kept.length > 0 && values.length > 0) return kept;
  throw new PgverdictError(
    `--filter ${quoted(text)} ${values.length > 0 ? "leaves no run" : "names a key that no run has"}`,
    values.length > 0 ? `The values of ${key} are ${list(values, 12)}.` : "`pgverdict runs` shows the keys.",
  );
}

/** Applies --rename, --filter and --ignore, in that order. */
export function withRunOverrides(runs: readonly Run[], { rename = [], filter = [], ignore }: Overrides): Run[] {
  const kept = filter.reduce(filtered, renamed(runs, rename));
  const keys = ignoredKeys(ignore);
  return keys.length === 0 ? kept : kept.map((run) => withConfig(run, withoutKeys(run.config, keys)));
}
