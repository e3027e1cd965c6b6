import { quoted } from "../../base/phrases.js";
import { note } from "../../model/notes.js";
import type { Note } from "../../model/schema/dataset.js";
import type { PlacedBlock } from "../blocks/block.js";
import { FAILED } from "../lexicon/failures.js";
import type { Pins } from "../pins.js";
import { LONG_LINE } from "../text/line.js";

const FIGURES = "(?:numbers?|results?|figures?|timings?|measurements?|runs?)";
const WORTHLESS = "(?:is|are|was|were) (?:\\w+ly )?(?:wrong|bogus|invalid|incorrect|garbage|meaningless)";
const WHICH = String.raw`(?:the|my|that|those|these) (?:[\w-]+ ){0,2}`;

/** An author who asks this of the reader takes figures back. "I ignore the first run" only tells a method. */
const ASKS = `(?:^|please,? |[.,;:(] ?(?:so )?)(?:ignore|disregard|discard|forget|scratch) ${WHICH}${FIGURES}`;
const RUN = String.raw`(?:the (?:last|first|second|third|fourth|fifth|final|\d+(?:st|nd|rd|th)) (?:\w+ )?run|run #?\d+)`;
const WITHDRAWAL = new RegExp(
  String.raw`${ASKS}\b|\b${RUN} (?:(?:of|on|with) (?:the )?\w+ )?(?:(?:was |had )?${FAILED}|${WORTHLESS})\b|\b${WHICH}${FIGURES} (?:above |below )?${WORTHLESS}\b`,
  "i",
);

/** Prose may take back figures that still stand in the text. Which ones is for a person to say. */
export function withdrawalNotes(blocks: readonly PlacedBlock[], file: string, pins: Pins): Note[] {
  for (const { kind, lines } of blocks) {
    if (kind !== "paragraph" && kind !== "heading") continue;
    const text = lines.map((line) => line.text.slice(0, LONG_LINE).trim()).join(" ");
    const [words] = (/run|number|result|figure|timing|measurement/i.test(text) && WITHDRAWAL.exec(text)) || [];
    const line = lines[0]?.number ?? 0;
    if (words === undefined) continue;
    // The user has looked, who pins this line or leaves out any other.
    if (pins.at(file, line, line, () => true).length > 0 || pins.lines.some(({ key }) => key === undefined)) return [];
    const message = `The text says ${quoted(words.replace(/^\W+/, ""))}, but no figure was left out for that.`;
    const remedy = `Leave out those that it means with --pin FIRST-LAST=ignore, or keep all with --pin ${line}=ignore.`;
    const choices = [{ label: "Keep all figures", flags: ["--pin", `${file}:${line}=ignore`] }];
    return [{ ...note("guessed-label", message, remedy, { file, line }), choices }];
  }
  return [];
}
