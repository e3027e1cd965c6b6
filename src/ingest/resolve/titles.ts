import { distinct, groupsOf } from "../../base/collections.js";
import { canNameBuild, leaningOf } from "../lexicon/build-words.js";
import { hasWord, isWorkloadName } from "../lexicon/words.js";
import { type Facet, type Series, signatureOf } from "./series.js";

const isHeading = ({ kind, from, value }: Facet): boolean =>
  kind === "name" && from === "heading" && !(leaningOf(value) && canNameBuild(value));

/** The headings that stand over every one of some series. */
function titlesOver(series: readonly Series[]): Facet[] {
  return (series[0]?.facets ?? []).filter(
    (title) =>
      isHeading(title) &&
      series.every(({ facets }) => facets.some(({ value, from }) => from === "heading" && value === title.value)),
  );
}

function without(series: readonly Series[], titles: readonly Facet[]): Series[] {
  if (titles.length === 0) return [...series];
  return series.map((each) => ({
    ...each,
    facets: each.facets.filter((facet) => !isHeading(facet) || !titles.some(({ value }) => value === facet.value)),
  }));
}

/** Any short line above the results is a heading. Of those over all of a voice, only a machine and the nearest plain title are kept. */
export function withoutIdleTitles(series: readonly Series[]): Series[] {
  return groupsOf(series, ({ passage }) => passage.voice).flatMap((voice) => {
    const titles = titlesOver(voice);
    const isPlain = ({ value }: Facet): boolean => value.split(" ").length <= 8 && !/:\/\/|[;{}=]/.test(value);
    // A data file's columns say all, and its title nothing.
    const kept = [
      voice.every(({ passage }) => passage.kind === "data") ? undefined : titles.findLast(isPlain),
      titles.findLast((title) => isPlain(title) && hasWord("machine", title.value)),
    ];
    return without(
      voice,
      titles.filter((title) => !kept.includes(title)),
    );
  });
}

/** Where folders and names together tell every file from the others, the files' titles could only keep like runs apart. */
export function withoutFileTitles(
  voices: readonly (readonly Series[])[],
  pathOf: (series: Series) => Facet[],
): Series[] {
  const paths = voices.map(([first]) => (first ? pathOf(first) : []));
  const pathsTell = distinct(paths.map(signatureOf)).length === paths.length && paths.some(({ length }) => length > 1);
  if (!pathsTell) return voices.flat();
  const titles = voices.map(titlesOver);
  // A build that died after its first test has that test's heading over all its runs.
  const tests = new Set(
    voices
      .flatMap((own, at) =>
        own.flatMap(({ facets }) => facets.filter((facet) => !titles[at]?.some(({ value }) => value === facet.value))),
      )
      .map(({ value }) => value),
  );
  return voices.flatMap((own, at) =>
    without(own, titles[at]?.filter(({ value }) => !isWorkloadName(value) && !tests.has(value)) ?? []),
  );
}
