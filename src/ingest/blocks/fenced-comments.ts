import { holdsResults, type PlacedBlock } from "./block.js";

const fencesIn = ({ kind, lines }: PlacedBlock): number =>
  kind === "code" ? lines.filter(({ text }) => /^\s*(?:```|~~~)[\w ]*$/.test(text)).length : 0;

/** In a fenced script or settings file "#" opens a comment. It may label what comes next, but is no title of the page. */
export function withFencedComments(blocks: readonly PlacedBlock[]): readonly PlacedBlock[] {
  const comments = new Set<PlacedBlock>();
  let [opened, fences] = [0, 0];
  for (const [at, block] of blocks.entries()) {
    const marks = fencesIn(block);
    if (marks === 0) continue;
    const fenced = fences % 2 === 1 ? blocks.slice(opened, at) : [];
    if (!fenced.some(holdsResults)) for (const each of fenced) comments.add(each);
    [opened, fences] = [at, fences + marks];
  }
  return blocks.map((block) =>
    block.kind === "heading" && block.heading.style === "#" && comments.has(block)
      ? { ...block, heading: { ...block.heading, style: "comment", isMarked: false } }
      : block,
  );
}
