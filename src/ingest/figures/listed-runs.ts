import { ascending } from "../../base/collections.js";
import { isRound, type Quantity, REPEAT_GAP, widthOf } from "../quantities.js";

const PARTS_RUNS = /^(?:,? {1,3}| ?\/ ?)$/;
/** Such a word takes the number behind it: "PostgreSQL 16". */
export const TAKES_NUMBER = /^(?:postgres\w*|pg|version|run|clients?|scale|port|test|pr|query|step)$/i;
/** Behind a list stands its unit, a mark or nothing, where behind the steps of a sweep stands what they count. */
const ENDS_LIST = /^(?:$|\s*[\]})([.,;±]|\s\s)/;

function areRuns(list: readonly Quantity[], text: string): boolean {
  const [first, second] = list;
  const last = list.at(-1);
  if (!first || !second || !last) return false;
  const values = list.map(({ value }) => value);
  const isPair = last.unit?.kind === "time" && text.slice(first.end, second.start) === "/";
  const areSteps =
    values.every((value, at) => at === 0 || value === (values[at - 1] ?? 0) + 1) ||
    values.every((value, at) => isRound(value) && value > (values[at - 1] ?? 0));
  return (
    (list.length > 2 || isPair) &&
    widthOf(ascending(values)) < REPEAT_GAP &&
    (last.unit ? last.unit.kind !== "size" : !areSteps) &&
    ENDS_LIST.test(text.slice(last.end, last.end + 4))
  );
}

/** Numbers of one size that follow each other alike are runs, however small and plain each of them is: "45 46 44 s". */
export function listedRuns(text: string, quantities: readonly Quantity[]): Set<Quantity> {
  const lists: Quantity[][] = [];
  let gap: string | undefined;
  for (const quantity of quantities) {
    const word = /(\w+)s?[:=]? $/.exec(text.slice(Math.max(0, quantity.start - 20), quantity.start))?.[1];
    const list = lists.at(-1) ?? [];
    const own = text.slice(list.at(-1)?.end ?? 0, quantity.start).slice(0, 10);
    const goesOn = list.length > 0 && PARTS_RUNS.test(own) && (list.length === 1 || own.trim() === gap);
    if (quantity.isRelative || TAKES_NUMBER.test(word ?? "")) lists.push([]);
    else if (goesOn) list.push(quantity);
    else lists.push([quantity]);
    gap = own.trim();
  }
  return new Set(lists.filter((list) => areRuns(list, text)).flat());
}
