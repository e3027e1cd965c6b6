import { groupsOf } from "../../base/collections.js";
import { namesBuild } from "../lexicon/build-words.js";
import { headingBlock, type PlacedBlock, shapeOf, withoutCode } from "./block.js";

/** A script's own clock is no result beside a load test's. */
const WALL_CLOCK = /^(?:elapsed|took|(?:run \d+ )?(?:done|finished|completed) in)\b/i;

const LOOKS_AHEAD = /\b(?:switch|start|next|now|then)/i;
const ENDING = /\b(?:done|finished|completed?|end(?:ed)?|elapsed|took|stopped|stopping|saved)\b(?!.*:$)/i;

/** What a lone line shares with its like after other runs: the word that says a run is over, or all but its numbers. */
function endingOf({ kind, lines: [line, ...more] }: PlacedBlock, above: PlacedBlock | undefined): string | undefined {
  const text = line?.text.trim().slice(0, 200) ?? "";
  const isClock = above?.kind === "output" && above.runs[0]?.run.metrics.tps !== undefined && WALL_CLOCK.test(text);
  const isWords = kind === "heading" || kind === "paragraph" || (kind === "list" && isClock);
  // The last may run into the script's farewell.
  if (!isWords || more.some((each) => !ENDING.test(each.text.slice(0, 200))) || LOOKS_AHEAD.test(text))
    return undefined;
  return ENDING.exec(text)?.[0] ?? (namesBuild(text) || text.endsWith(":") ? undefined : shapeOf(text));
}

/**
 * What a script echoes after each run, the last one too, heads nothing: "Finished master run 1". Where no other line
 * names the builds, each such line names the runs above it, if each has as many.
 */
export function withoutTrailers(blocks: readonly PlacedBlock[]): readonly PlacedBlock[] {
  const telling = withoutCode(blocks);
  const outputs = telling.filter(({ kind }) => kind === "output");
  if (outputs.length < 2) return blocks;
  const lines = telling.map((block, at) => ({
    block,
    above: telling[at - 1],
    ending: endingOf(block, telling[at - 1]),
  }));
  const follows = ({ block, above }: (typeof lines)[number]): boolean =>
    above?.kind === "output" && (block.lines[0]?.number ?? 0) - (above.lines.at(-1)?.number ?? 0) <= 2;
  const trailers = groupsOf(lines, ({ ending }) => ending).find(
    (own) => own[0].ending && own.length > 1 && own.every(follows) && own.at(-1)?.above === outputs.at(-1),
  );
  if (!trailers) return blocks;
  const gone = new Set(trailers.map(({ block }) => block));
  const textOf = ({ lines: [line] }: PlacedBlock): string => line?.text.trim() ?? "";
  const areCaptions =
    [...gone].some((block) => namesBuild(textOf(block))) &&
    !telling.some((block) => !gone.has(block) && namesBuild(textOf(block)));
  const size = outputs.length / trailers.length;
  const areEven = trailers.every(({ above }, at) => above === outputs[size * (at + 1) - 1]);
  if (areCaptions && !areEven) return blocks;
  const captions = new Map(areCaptions ? trailers.map(({ block }, at) => [outputs[size * at], block]) : []);
  return blocks.flatMap((block): PlacedBlock[] => {
    const caption = captions.get(block);
    if (!caption) return [gone.has(block) ? { kind: "code", lines: block.lines } : block];
    return [
      headingBlock({ text: textOf(caption), style: "echo", line: caption.lines[0]?.number ?? 0, isMarked: true }),
      block,
    ];
  });
}
