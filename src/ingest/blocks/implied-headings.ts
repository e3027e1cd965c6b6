import { distinct, picked } from "../../base/collections.js";
import type { Note } from "../../model/schema/dataset.js";
import { namesBuild } from "../lexicon/build-words.js";
import { buildNamedIn } from "../lexicon/cues.js";
import { confirmable } from "../pins.js";
import { headingBlock, type PlacedBlock } from "./block.js";

/** Puts a heading above each block that implies a build, provided that they imply several. */
function headedBy(
  blocks: readonly PlacedBlock[],
  style: string,
  buildOf: (block: PlacedBlock, at: number) => string | undefined,
): readonly PlacedBlock[] {
  const builds = blocks.map(buildOf);
  if (distinct(builds.filter(Boolean)).length < 2) return blocks;
  return blocks.flatMap((block, at) => {
    const [text, line = 0] = [builds[at], block.lines[0]?.number];
    return text ? [headingBlock({ text, style, line, isMarked: true }), block] : block;
  });
}

const namesOwnBuild = ({ kind, lines }: PlacedBlock): boolean =>
  kind !== "code" && kind !== "paragraph" && lines.some(({ text }) => namesBuild(text.slice(0, 100)));

const startedFrom = (block: PlacedBlock): string | undefined =>
  block.kind === "shell"
    ? /^\S{0,300}\/([^\s/]+)\/bin\/pg_ctl .*\b(?:re)?start\b/.exec(block.text.slice(0, 1000))?.[1]
    : undefined;

/** "/opt/patched/bin/pg_ctl start" says whose the next runs are, where no heading does and one server runs at a time. */
export function withStartedBuilds(blocks: readonly PlacedBlock[]): readonly PlacedBlock[] {
  if (distinct(picked(blocks, startedFrom)).filter(namesBuild).length < 2) return blocks;
  const steps = blocks.filter((block) => block.kind === "output" || startedFrom(block));
  const takeTurns = steps.every((block, at) => block.kind === "output" || steps[at + 1]?.kind !== "shell");
  const areHeaded = blocks.some((block) => block.kind === "heading" && namesOwnBuild(block));
  return takeTurns && !areHeaded ? headedBy(blocks, "checkout", startedFrom) : blocks;
}

/** In a reply that names no build, a tool's output under "> And with the patch?" is the patch's. */
export function withQuotedBuilds(blocks: readonly PlacedBlock[]): readonly PlacedBlock[] {
  const headed = headedBy(blocks, "quotation", ({ lines }, at) => {
    const quotation = lines[0]?.answers;
    const build =
      quotation && blocks.slice(at, at + 2).some(({ kind }) => kind === "output") ? buildNamedIn(quotation) : undefined;
    return build === "before" || build === "after" ? undefined : build;
  });
  const leadsIn = (block: PlacedBlock, at: number): boolean =>
    blocks[at + 1]?.kind === "output" && buildNamedIn(block.lines.at(-1)?.text ?? "") !== undefined;
  return headed === blocks || blocks.some((block, at) => namesOwnBuild(block) || leadsIn(block, at)) ? blocks : headed;
}

export function quotedBuildNotes(blocks: readonly PlacedBlock[], file: string): Note[] {
  const first = blocks.filter((block) => block.kind === "heading").find(({ heading }) => heading.style === "quotation");
  const remedy = "If they are wrong, pass --pin FIRST-LAST=build:NAME for each.";
  const message = "Only the quotations above the runs name their builds.";
  return first ? [confirmable(message, remedy, { file, line: first.heading.line })] : [];
}
