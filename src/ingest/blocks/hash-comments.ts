// Where "#" opens a comment, and no chapter of a Markdown page.
import { groupsOf, picked } from "../../base/collections.js";
import { holdsResults, type PlacedBlock, withoutCode } from "./block.js";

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

/** Where the same "# run 1" follows each of several plain headings, a script echoed it, and those headings hold over it. */
export function withEchoedComments(blocks: readonly PlacedBlock[]): readonly PlacedBlock[] {
  const telling = withoutCode(blocks);
  const pairs = picked(telling.entries(), ([at, above]) => {
    const below = telling[at + 1];
    const isPair = above.kind === "heading" && !above.heading.isMarked && below?.kind === "heading";
    // Right under a "#" heading, a plain line only remarks on it.
    const before = telling[at - 1];
    if (before?.kind === "heading" && before.heading.style.startsWith("#")) return undefined;
    return isPair && below.heading.style.startsWith("#") ? { above, text: below.heading.text } : undefined;
  });
  const recurring = groupsOf(pairs, ({ text }) => text).filter(({ length }) => length > 1);
  const owners = new Set<PlacedBlock>(recurring.flat().map(({ above }) => above));
  return blocks.map((block) =>
    block.kind === "heading" && owners.has(block) ? { ...block, heading: { ...block.heading, isMarked: true } } : block,
  );
}
