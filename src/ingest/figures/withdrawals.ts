import { picked } from "../../base/collections.js";
import { quoted } from "../../base/phrases.js";
import type { Note } from "../../model/schema/dataset.js";
import type { PlacedBlock } from "../blocks/block.js";
import { confirmable, type Pins } from "../pins.js";
import { LONG_LINE } from "../text/line.js";

const FIGURES = String.raw`\b(?:the|my|that|those|these) (?:(?:previous|earlier|above|old|first|second|third|last|patched|master) )?(?:number|result|figure|timing|measurement|run)s?`;
const RUN = String.raw`\b(?:the (?:last|first|second|third|fourth|fifth|final|\d+[a-z]{2}) (?:\w+ )?run|run #?\d+)(?: (?:of|on|with) (?:the )?\w+)?`;

/** Each way to say it: its verb, which is cheap to look for, and the whole. */
const WITHDRAWALS: [RegExp, RegExp][] = [
  // "I ignore the first run" only tells a method.
  [
    /ignore|disregard|discard/i,
    new RegExp(String.raw`(?:please|sorry|so),? (?:ignore|disregard|discard) ${FIGURES}\b`, "i"),
  ],
  [
    /wrong|bogus|invalid|incorrect/,
    new RegExp(
      String.raw`(?:${RUN}|${FIGURES}(?: above| below)?) (?:is|are|was|were) (?:\w+ly )?(?:wrong|bogus|invalid|incorrect)\b`,
      "i",
    ),
  ],
  [
    /fail|crash|abort|killed|timed out/,
    new RegExp(String.raw`${RUN} (?:was |had )?(?:failed|crashed|aborted|killed|timed out)\b`, "i"),
  ],
];

/** Prose may take back figures that still stand in the text. Which ones is for a person to say. */
export function withdrawalNotes(blocks: readonly PlacedBlock[], file: string, pins: Pins): Note[] {
  // Who leaves out figures of this file has looked.
  if (pins.leavesOutIn(file)) return [];
  return picked(blocks, ({ kind, lines }) => {
    if (kind !== "paragraph" && kind !== "heading") return undefined;
    const text = lines.map((line) => line.text.slice(0, LONG_LINE).trim()).join(" ");
    const [words] = picked(WITHDRAWALS, ([verb, whole]) => (verb.test(text) ? whole.exec(text)?.[0] : undefined));
    if (words === undefined) return undefined;
    const message = `The text says ${quoted(words.replace(/^\W+/, ""))}, but no figure was left out for that.`;
    const remedy = "Leave out those that it means with --pin FIRST-LAST=ignore.";
    return confirmable(message, remedy, { file, line: lines[0]?.number });
  });
}
