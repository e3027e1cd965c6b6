import { ascending, distinct, groupsOf } from "../../base/collections.js";
import { byPreference } from "../../model/measures.js";
import { leaningOf } from "../lexicon/build-words.js";
import { hasWord } from "../lexicon/words.js";
import { type Facet, isFromPath, keyOf, type Series } from "./series.js";

export const UNNAMED = "unnamed";

export type KeyedFacet = Facet & {
  key: string;
  /** It stands under the build's label, not above it. */
  isInner: boolean;
};

/** A series with its roles decided: one facet is the build, and the rest have their config keys. */
export interface Placement {
  series: Series;
  build: Facet;
  config: KeyedFacet[];
  hints: KeyedFacet[];
}

const NO_BUILD: Facet = { axis: "", value: UNNAMED, kind: "name", from: "no label" };

/** A value that says nothing without its key. */
export function needsKey({ key, kind, value }: Facet): boolean {
  return (
    key !== undefined &&
    key !== "build" &&
    (kind === "setting" ||
      key === "server" ||
      (kind === "name" && /^(?:(?!00)[\d.^]+ ?\w{0,2}|on|off|true|false)$/i.test(value)))
  );
}

export function place(series: Series, chosen: Facet | undefined): Placement {
  const { facets } = series;
  const buildAt = chosen ? facets.indexOf(chosen) : -1;
  const keyed: KeyedFacet[] = [];
  const taken: string[] = [];
  // From the inside out: the innermost value of a key wins, and an extra title above shifts no other key.
  for (let index = facets.length - 1; index >= 0; index--) {
    const facet = facets[index] as Facet;
    if (facet === chosen || facet.kind === "build") continue;
    const isMachine = (): boolean =>
      hasWord("machine", facet.value) && leaningOf(facet.value) !== "baseline" && !taken.includes("machine");
    let key = facet.key ?? (isFromPath(facet) ? keyOf(facet) : isMachine() ? "machine" : "section");
    for (let n = 2, stem = key; facet.key === undefined && taken.includes(key); n++) key = `${stem}${n}`;
    if (taken.includes(key)) continue;
    taken.push(key);
    const { axis, value, kind, from, line } = facet;
    keyed.push({
      axis,
      value,
      kind,
      from,
      line,
      key,
      isInner: index > buildAt || (line === chosen?.line && from === chosen?.from),
    });
  }
  return {
    series,
    build: chosen && needsKey(chosen) ? { ...chosen, value: `${chosen.key}=${chosen.value}` } : (chosen ?? NO_BUILD),
    config: keyed.filter(({ kind }) => kind !== "hint").toReversed(),
    hints: keyed.filter(({ kind }) => kind === "hint").toReversed(),
  };
}

export function cellSignature({ config, series }: Placement): string {
  return `${series.readings[0].run.tool}\0${config
    .map(({ key, value }) => `${key}\0${value}`)
    .sort()
    .join("\0")}`;
}

/** The metric that its verdict would rest on. */
export function primaryOf({ series }: Placement): string {
  return byPreference(Object.keys(series.readings[0].run.metrics))[0] ?? "";
}

export function buildsOf(placements: readonly Placement[]): Set<string> {
  return new Set(placements.map(({ build }) => build.value));
}

/** The cells that hold more than one build. */
export function comparedCells(placements: readonly Placement[]): [Placement, ...Placement[]][] {
  return groupsOf(placements, cellSignature).filter((cell) => buildsOf(cell).size > 1);
}

export function facetAt(facets: readonly KeyedFacet[], key: string): KeyedFacet | undefined {
  return facets.find((facet) => facet.key === key);
}

export function fileOf({ series }: Placement): string {
  return series.passage.voice.file;
}

/** The flags that give some figures a role. Other results may stand between them. */
export function pinsFor(placements: readonly Placement[], role: string): string {
  const lines = distinct(placements.flatMap(({ series }) => series.readings.map(({ figures }) => figures[0].line)));
  return groupsOf(ascending(lines).entries(), ([at, line]) => line - at)
    .map((own) => `--pin ${distinct([own[0][1], own.at(-1)?.[1]]).join("-")}=${role}`)
    .join(" ");
}
