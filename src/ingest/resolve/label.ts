import { distinct, groupsOf } from "../../base/collections.js";
import { PgverdictError } from "../../base/errors.js";
import { list, quoted } from "../../base/phrases.js";
import { ignoredKeys } from "../../model/config.js";
import { note } from "../../model/notes.js";
import type { Note } from "../../model/schema/dataset.js";
import type { Overrides } from "../../model/schema/source.js";
import type { Pins } from "../pins.js";
import { asidesIn, outsiderNotes, outsidersIn } from "./asides.js";
import { withOneNameEach } from "./build-synonyms.js";
import { withWholeConfigurations } from "./configurations.js";
import { withoutCounters } from "./counters.js";
import { experimentsOf } from "./experiments.js";
import { withFileParts } from "./file-parts.js";
import { foldIntoBuilds } from "./fold.js";
import { withBuildKey, withGivenLabels, withRepeat } from "./given.js";
import { comparedAtLast } from "./last-resort.js";
import { labelMeasured } from "./measured.js";
import { farApartNotes, oddShapeNotes } from "./odd-shapes.js";
import { outcomeNotes } from "./outcomes.js";
import { pathLabels } from "./paths.js";
import { buildsOf, type KeyedFacet, type Placement, UNNAMED } from "./placement.js";
import { quotedBaselineNotes } from "./quoted-baseline.js";
import { separateByHints, separateSections } from "./sections.js";
import { isWritten, type Kept, keyOf, MOST_IN_A_POST, placeOf, type Series } from "./series.js";
import { markStatedBaselines } from "./stated-baseline.js";
import { withoutIdleTitles } from "./titles.js";

function withoutIgnored(placements: readonly Placement[], ignored: readonly string[]): readonly Placement[] {
  if (ignored.length === 0) return placements;
  const isKept = ({ key, kind }: KeyedFacet): boolean => !ignored.includes(key) || kind === "fixed" || kind === "load";
  return placements.map((each) => ({ ...each, config: each.config.filter(isKept), hints: each.hints.filter(isKept) }));
}

function checkIgnored(placements: readonly Placement[], ignored: readonly string[]): void {
  if (ignored.length === 0) return;
  const known = distinct(placements.flatMap(({ config, hints }) => [...config, ...hints].map(({ key }) => key)));
  const unknown = ignored.find((key) => !known.includes(key) && !["run", "test", "variant", "workload"].includes(key));
  if (unknown !== undefined)
    throw new PgverdictError(
      `--ignore ${quoted(unknown)} names a key that no run has`,
      known.length > 0 ? `The keys are ${list(known, 20)}.` : "These runs have no keys.",
    );
}

function unnamedNotes(placements: readonly Placement[]): Note[] {
  const toolOf = ({ series }: Placement): string => series.readings[0].run.tool;
  const named = new Set(placements.filter(({ build }) => build.from !== "no label").map(toolOf));
  const unnamed = placements.find((each) => each.build.from === "no label" && named.has(toolOf(each)));
  if (!unnamed) return [];
  return [
    note(
      "guessed-label",
      `Some runs have no label, and count as a build of their own, "${UNNAMED}".`,
      `Name it with --rename ${UNNAMED}=NAME.`,
      placeOf(unnamed.series.readings[0].figures[0]),
    ),
  ];
}

/** More builds than this are believed only when their names say so. */
const MOST_GUESSED = 50;

function checkGuess(placements: readonly Placement[]): void {
  const [builds, [first]] = [[...buildsOf(placements)], placements];
  if (first && builds.length > MOST_GUESSED)
    throw new PgverdictError(
      `no label reads as a build, and the best guess gives ${builds.length} builds: ${list(builds.map(quoted))}`,
      "Name the builds with --build-key KEY or BUILD=FILE; --build-key none summarises the runs as one build.",
      placeOf(first.series.readings[0].figures[0]),
    );
}

/** Gives every series its build and config. `asides` are those that turn out to be no part of any comparison. */
export function labelSeries(
  found: readonly Series[],
  overrides: Overrides,
  pins: Pins,
): Kept<Placement> & { asides: Series[] } {
  const measured = labelMeasured(withFileParts(withoutIdleTitles(withoutCounters(found))));
  const given = withGivenLabels(measured.kept, overrides);
  const paths = pathLabels(
    given.kept.filter(
      ({ passage: { voice, kind } }) => !given.patterned.has(voice.file) && !voice.origin.trial && kind !== "stored",
    ),
  );
  const series =
    paths.size === 0
      ? given.kept
      : given.kept.map((each) => withRepeat(each, paths.get(each.passage.voice.file)?.repeat));
  const { buildKey } = overrides;
  const ignored = ignoredKeys(overrides.ignore);
  const bySettings = experimentsOf(series, paths, pins);
  const configured = withWholeConfigurations(
    series,
    bySettings.flatMap(({ placements }) => placements),
    (key) => key === buildKey || ignored.includes(key) || pins.roleOf([key]) !== undefined,
  );
  const experiments = configured ? experimentsOf(configured, paths, pins) : bySettings;
  const chosen = experiments.flatMap(({ placements }) => placements);
  const rekeyed = buildKey === undefined ? chosen : withBuildKey(chosen, buildKey);
  checkIgnored(chosen, ignored);

  const notes = [...measured.notes, ...given.notes];
  const asides: Series[] = [];
  const isUnflagged = buildKey === undefined && pins.isEmpty && pins.lines.every(({ key }) => key === undefined);
  const isOneSource = distinct(series.map(({ passage }) => passage.voice.origin)).length === 1;
  let offset = 0;
  const placed = experiments.flatMap((experiment) => {
    const own = rekeyed.slice(offset, offset + experiment.placements.length);
    offset += own.length;
    const isDecided =
      buildKey !== undefined &&
      own.some((each, at) => each !== experiment.placements[at] || keyOf(each.build) === buildKey);
    if (!isDecided && experiment.notes.length > 0) checkGuess(own);
    const isPost = isUnflagged && own.length <= MOST_IN_A_POST && isOneSource;
    const apart = isPost ? groupsOf(own, (each) => each.series.passage.voice).map(outsidersIn) : [];
    const outsiders = new Set(apart.flat());
    notes.push(...apart.flatMap(outsiderNotes));
    const folded = foldIntoBuilds(
      withoutIgnored(
        own.filter((each) => !outsiders.has(each)),
        ignored,
      ),
    );
    const separated = groupsOf(folded.kept, (each) => each.series.passage.voice).flatMap(separateSections);
    const aside = new Set([
      ...outsiders,
      ...asidesIn(separated.filter((each) => isWritten(each.series) || each.series.passage.kind === "tool")),
    ]);
    const found = separated.filter((each) => !aside.has(each));
    const isGuessed = ({ series }: Placement): boolean => isPost && !series.build && series.passage.kind !== "data";
    const voices = groupsOf(found.filter(isGuessed), (each) => each.series.passage.voice)
      .map(withOneNameEach)
      .map(comparedAtLast);
    const kept = [...found.filter((each) => !isGuessed(each)), ...voices.flatMap((voice) => voice.kept)];
    notes.push(...voices.flatMap((voice) => [...voice.notes, ...oddShapeNotes(voice.kept)]));
    const data = kept.filter(({ series }) => series.passage.kind === "data");
    notes.push(...outcomeNotes(data, pins));
    if (buildKey === undefined && pins.isEmpty)
      notes.push(...farApartNotes(data.filter(({ series, build }) => !series.build && build.key !== "build")));
    asides.push(...[...aside].map((each) => each.series));
    // A guess among asides changes no comparison.
    const asideLines = new Set<number | undefined>([...aside].map(({ series }) => series.readings[0].figures[0].line));
    notes.push(
      ...(isDecided
        ? []
        : [
            ...experiment.notes.filter(({ line }) => !asideLines.has(line)),
            ...(overrides.rename?.some((text) => text.startsWith(UNNAMED))
              ? []
              : groupsOf(kept, (each) => each.series.passage.voice).flatMap(unnamedNotes)),
          ]),
      ...folded.notes,
    );
    return kept;
  });
  const separated = separateByHints(placed);
  if (!ignored.includes("voice")) notes.push(...quotedBaselineNotes(separated.kept));
  markStatedBaselines(separated.kept);
  // Logs that are about to be merged differ in their connections, and do not stay apart.
  return { kept: separated.kept, asides, notes: [...notes, ...(overrides.mergeLogs ? [] : separated.notes)] };
}
