import { groupBy, groupsOf } from "../../base/collections.js";
import type { Note } from "../../model/schema/dataset.js";
import type { PlacedBlock } from "../blocks/block.js";
import { statementLabel } from "../formats/workloads.js";
import { confirmable } from "../pins.js";
import type { Figure, Label } from "./figure.js";
import { statementOf } from "./replays.js";

export const READS_TABLE = /^select .* from (?!pg_)/i;

/** Each list of queries that stand one after the other, with no timing right below the last. */
function listsIn(blocks: readonly PlacedBlock[]): Label[][] {
  const lists: Label[][] = [];
  let open: Label[] = [];
  for (const block of blocks) {
    if (block.kind === "statement" && READS_TABLE.test(block.text.replace(/^\w+ ?\w{0,3}: /, "")))
      open.push(...statementLabel(block.text, block.lines[0]?.number ?? 0));
    else {
      if (open.length > 1 && block.kind !== "output") lists.push(open);
      open = [];
    }
  }
  return lists;
}

/** Where queries are listed first and each build has as many timings, those are one for each. Changes the figures. */
export function findListedQueries(blocks: readonly PlacedBlock[], figures: readonly Figure[]): Note[] {
  const lists = listsIn(blocks);
  const below = groupBy(lists.length > 0 ? figures : [], (figure) => statementOf(figure)?.line);
  return lists.flatMap((queries) => {
    const timed = below.get(queries.at(-1)?.line);
    const samples = groupsOf(timed ?? [], ({ passage }) => passage.headings.at(-1));
    if (!timed || !samples.every(({ length }) => length === queries.length)) return [];
    for (const [at, figure] of samples.flatMap((sample) => [...sample.entries()]))
      figure.labels = figure.labels.map((label) => (label.key === "statement" && queries[at]) || label);
    return confirmable(
      `The timings were given in turn to the ${queries.length} queries that are listed above them.`,
      "Put each query above its own timings.",
      { file: timed[0].passage.voice.file, line: queries[0]?.line },
    );
  });
}
