// A sentence may run on through pasted outputs: "I get", an output, "on master, and", an output, "with the patch."
import { AT_PRESENT, buildNamedIn, buildsNamedIn } from "../lexicon/cues.js";
import { headingBlock, type PlacedBlock } from "./block.js";

/** Outputs that follow each other, with their commands, and the words around them. */
interface Stretch {
  start: number;
  above: PlacedBlock | undefined;
  below: PlacedBlock | undefined;
  /** What the words below say of it. */
  clause?: Clause | undefined;
}

interface Clause {
  build: string;
  /** It leads into more outputs. */
  goesOn: boolean;
}

const CONNECTOR = String.raw`(?:and|but|vs\.?|versus|compared (?:to|with)|as opposed to|instead of|(?:down|up) from|against)`;
const ONLY_CONNECTS = new RegExp(`^${CONNECTOR}:?$`, "i");
const CLAUSE = new RegExp(
  String.raw`^(?:((?:with|without|on|for|before|after)\b[^,.:]{0,30}?|now)|That(?:'s| is| was) ((?:(?:on|with(?:out)?) (?:the )?)?\w+)|\(([^()]{1,30})\)$)(?:(,? ${CONNECTOR}(?: takes| gives)?|,)|\.(?: .*)?|(?<=\)))$`,
);

const proseLineOf = (block: PlacedBlock | undefined, line = 0): string =>
  block?.kind === "heading" || block?.kind === "paragraph"
    ? (block.lines.at(line)?.text.slice(0, 400).trim() ?? "")
    : "";

/** The build that words name as they go on below some results. */
function clauseIn(block: PlacedBlock | undefined): Clause | undefined {
  const [whole, ...parts] = CLAUSE.exec(proseLineOf(block)) ?? [];
  const goesOn = parts.pop() !== undefined;
  const build = parts[0] === "now" ? AT_PRESENT : whole && buildNamedIn(parts.join(""));
  return build ? { build, goesOn } : undefined;
}

function stretchesIn(blocks: readonly PlacedBlock[]): Stretch[] {
  const stretches: Stretch[] = [];
  let start = 0;
  for (const [at, block] of blocks.entries()) {
    const open = stretches.at(-1);
    if (block.kind === "output" && (!open || open.below))
      stretches.push({ start, above: blocks[start - 1], below: undefined });
    else if (!/output|code|shell|statement/.test(block.kind)) {
      if (open) open.below ??= block;
      start = at + 1;
    }
  }
  return stretches.map((stretch) => ({ ...stretch, clause: clauseIn(stretch.below) }));
}

/** The builds of the stretches that a clause below names, from the one at which a sentence ends back to its first. */
function namedBelow(stretches: readonly Stretch[], last: number): [Stretch, string][] {
  const named: [Stretch, string][] = [];
  for (let at = last; at >= 0; at--) {
    const [stretch, former] = [stretches[at] as Stretch, stretches[at - 1]];
    named.push([stretch, stretch.clause?.build ?? ""]);
    if (former?.below === stretch.above && former?.clause?.goesOn) continue;
    // Among more outputs, a bare "and" may as well join two of one build.
    if (stretches.length > 2 && /^and:?$/.test(proseLineOf(stretch.above))) return [];
    const isFree = former?.clause || buildsNamedIn(proseLineOf(stretch.above, -1)).length === 0;
    return isFree ? named : [];
  }
  return named;
}

/** "On 14 and then on 16:", an output, "and", an output. */
function namedInTurn(first: Stretch, second: Stretch | undefined): [Stretch, string][] {
  const areJoined = second && first.below === second.above && ONLY_CONNECTS.test(proseLineOf(first.below));
  const halves = areJoined
    ? proseLineOf(first.above, -1).split(
        / (?=(?:and|vs\.?|versus) (?:then )?(?:on |the |with )?\S+(?:, in that order)?:$)/,
      )
    : [];
  const [one, other] = halves.map(buildNamedIn);
  return second && one && other && one !== other
    ? [
        [first, one],
        [second, other],
      ]
    : [];
}

/** Puts a heading above the outputs whose build only such a sentence names. */
export function withClausesAbove(blocks: readonly PlacedBlock[]): readonly PlacedBlock[] {
  const stretches = stretchesIn(blocks);
  // Words in brackets may as well head what follows, unless they follow the last output too.
  const mayBeBracketed = stretches.at(-1)?.clause !== undefined && !buildNamedIn(proseLineOf(stretches[0]?.above, -1));
  const named = stretches.flatMap((stretch, at) => {
    const endsSentence =
      stretch.clause?.goesOn === false && (mayBeBracketed || !proseLineOf(stretch.below).startsWith("("));
    return endsSentence ? namedBelow(stretches, at) : namedInTurn(stretch, stretches[at + 1]);
  });
  const isJoined = ([{ above }]: [Stretch, string]): boolean => ONLY_CONNECTS.test(proseLineOf(above));
  if (named.length < 2 && !named.some(isJoined)) return blocks;
  const builds = new Map(named.map(([{ start }, build]) => [start, build]));
  const spoken = new Set(named.flatMap((each) => [each[0].clause && each[0].below, isJoined(each) && each[0].above]));
  return blocks.flatMap((block, at): PlacedBlock[] => {
    const [text, line = 0] = [builds.get(at), block.lines[0]?.number];
    if (text) return [headingBlock({ text, style: "clause", line, isMarked: false }), block];
    return [spoken.has(block) ? { kind: "paragraph", lines: block.lines } : block];
  });
}
