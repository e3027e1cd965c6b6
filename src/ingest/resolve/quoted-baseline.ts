import { quoted } from "../../base/phrases.js";
import { note } from "../../model/notes.js";
import type { Note } from "../../model/schema/dataset.js";
import { leaningOf, namesBuild } from "../lexicon/build-words.js";
import { cellSignature, type Placement } from "./placement.js";
import { placeOf } from "./series.js";

const isQuoted = ({ series }: Placement): boolean => series.passage.voice.depth > 0;
const isBaseline = ({ build }: Placement): boolean => leaningOf(build.value) === "baseline";
const workOf = (each: Placement): string =>
  cellSignature({ ...each, config: each.config.filter(({ key }) => key !== "voice") });

/** A reply that measures only a new patch may mean it against the baseline that it quotes. Voices are never compared unasked. */
export function quotedBaselineNotes(placements: readonly Placement[]): Note[] {
  const baselines = new Map(
    placements.filter((each) => isQuoted(each) && isBaseline(each)).map((each) => [workOf(each), each]),
  );
  const own = baselines.size > 0 ? placements.filter((each) => !isQuoted(each)) : [];
  const [first] = own;
  const baseline = first && baselines.get(workOf(first));
  if (
    !baseline ||
    isBaseline(first) ||
    !namesBuild(first.build.value) ||
    own.some(({ build }) => build.value !== first.build.value)
  )
    return [];
  const doubt = note(
    "guessed-label",
    `${quoted(first.build.value)} was compared with nothing, since only a quotation has ${quoted(baseline.build.value)}.`,
    "If both ran on one machine, pass --ignore voice.",
    placeOf(first.series.readings[0].figures[0]),
  );
  return [{ ...doubt, choices: [{ label: "Compare them", flags: ["--ignore", "voice"] }] }];
}
