// A script that writes a log for each build repeats the build in every banner: "master: insert", "master: lookup".

import { commonTo, distinct, gathered, groupBy, groupsOf, maxBy } from "../../base/collections.js";
import { isPlainlyBuild, leaningOf } from "../lexicon/build-words.js";
import { tidy } from "../lexicon/terms.js";
import { hasWord } from "../lexicon/words.js";
import { type Facet, MOST_IN_A_POST, type Series } from "./series.js";

/** A name in two parts: what all the names of its file have, and the rest. */
interface Parts {
  own: string;
  rest: string;
}

const MOST_IN_A_LONE_FILE = 200;

type Names = readonly string[];

const TOKEN = /(?:[^\s,;:_()[\]/.-]|(?<=\d)\.(?=\d))+/g;
const tokensOf = (name: string): string[] => name.match(TOKEN) ?? [];
const keeping = (name: string, isKept: (token: string) => boolean): string =>
  tidy(name.replace(TOKEN, (token) => (isKept(token) ? token : "")));

/** Splits each file's names at the tokens that all of them have and that `isOwn` admits. Equal rests get one spelling. */
function splitAt(files: readonly Names[], isOwn: (token: string) => boolean): Map<string, Parts>[] {
  const spellings = new Map<string, string>();
  return files.map((names) => {
    const tokens = new Set(commonTo(names.map(tokensOf)).filter(isOwn));
    const own = keeping(names[0] ?? "", (token) => tokens.has(token));
    return new Map(
      names.map((name) => {
        const rest = keeping(name, (token) => !tokens.has(token));
        const id = tokensOf(rest).join(" ");
        if (!spellings.has(id)) spellings.set(id, rest);
        return [name, { own, rest: spellings.get(id) ?? rest }];
      }),
    );
  });
}

/** Beside "select", "io_uring select" is another build's. */
function isWorkload(rest: string, all: readonly Parts[]): boolean {
  const extendsOne = all.some((other) => rest.endsWith(` ${other.rest}`) || rest.startsWith(`${other.rest} `));
  return hasWord("workload", rest) && !leaningOf(rest) && !extendsOne;
}

/** Splits the names on one axis if most rests are then in several files, or in a lone file are one build's workloads. */
function partsOf(files: readonly Names[]): Map<string, Parts>[] | undefined {
  if (files.every(({ length }) => length < 2)) return undefined;
  const isLone = files.length === 1;
  if (isLone && (files[0]?.length ?? 0) > MOST_IN_A_LONE_FILE) return undefined;
  const first = tokensOf(files[0]?.[0] ?? "");
  const holders = groupBy(isLone ? [] : files.flatMap((names) => distinct(names.flatMap(tokensOf))), String);
  const split = splitAt(files, (token) =>
    isLone
      ? [first[0], first.at(-1)].includes(token) && isPlainlyBuild(token)
      : (holders.get(token)?.length ?? 0) < files.length,
  );
  const all = split.flatMap((names) => [...names.values()]);
  const fitting = isLone
    ? all.filter(({ own, rest }) => own && isWorkload(rest, all))
    : groupsOf(all, ({ rest }) => rest).flatMap((same) => (same.some(({ own }) => own !== same[0].own) ? same : []));
  // A build that died early has only the first few.
  const beyondLongest = isLone ? all.length : all.length - (maxBy(files, ({ length }) => length)?.length ?? 0);
  return all.every(({ rest }) => rest) && fitting.length > Math.min(all.length / 2, beyondLongest) ? split : undefined;
}

/** Makes an axis of its own of the part that a file repeats in all its names. */
export function withFileParts(series: readonly Series[]): readonly Series[] {
  const files = groupsOf(
    series.filter(({ passage }) => passage.kind !== "stored" && !passage.voice.origin.trial),
    ({ passage }) => passage.voice.file,
  );
  if (files.length < 2 && series.length > MOST_IN_A_POST) return series;
  const names = files.flatMap((file) =>
    groupsOf(
      gathered(file, ({ facets }) =>
        facets.filter(({ kind, key = "" }) => kind === "name" && !hasWord("buildKey", key)),
      ),
      ({ axis }) => axis,
    ),
  );
  const parts = new Map<Facet, Parts | undefined>();
  for (const axis of groupsOf(names, ([first]) => first.axis)) {
    const split = partsOf(axis.map((facets) => distinct(facets.map(({ value }) => value))));
    for (const [at, byName] of split?.entries() ?? [])
      for (const facet of axis[at] ?? []) parts.set(facet, byName.get(facet.value));
  }
  const inParts = (facet: Facet): Facet[] => {
    const { own, rest = facet.value } = parts.get(facet) ?? {};
    const outer = own ? [{ ...facet, axis: `${facet.axis} of file`, key: undefined, value: own }] : [];
    return [...outer, { ...facet, value: rest }];
  };
  return parts.size === 0 ? series : series.map((each) => ({ ...each, facets: each.facets.flatMap(inParts) }));
}
