import { countsThings } from "../lexicon/words.js";
import { areAlikeInSize, hasSpeedUnit, isRound, lieWithin, type Quantity, REPEAT_GAP, TIGHT } from "../quantities.js";

const PARTS_RUNS = /^(?:,? {1,3}| ?\/ ?)$/;
/** Whether a word takes the number behind it: "PostgreSQL 16.4", "run 2". */
export function takesNumber(word: string, { step }: Quantity): boolean {
  return (
    /^(?:postgres\w*|pg|version|test|query|step)$/i.test(word) ||
    (step >= 1 && /^(?:run|clients?|scale|port|pr)$/i.test(word))
  );
}

/** Behind a list stands its unit, a mark or nothing, where behind the steps of a sweep stands what they count. */
const ENDS_LIST = /^(?:$|\s*[\]})([.,;±]|\s\s)/;

const wordBefore = ({ start }: Quantity, text: string): string =>
  /(\w+)[:=]? $/.exec(text.slice(Math.max(0, start - 20), start))?.[1] ?? "";

function areRuns(list: readonly Quantity[], text: string, hasUnits: boolean): boolean {
  const [first, second] = list;
  const last = list.at(-1);
  if (!first || !second || !last) return false;
  const values = list.map(({ value }) => value);
  // The first of two may be a load, unless a slash joins them or they are near and follow a label's end.
  const isOpened = /(?::|\s\s) *$/.test(text.slice(Math.max(0, first.start - 4), first.start));
  const isPair =
    (last.unit?.kind === "time" && text.slice(first.end, second.start) === "/") ||
    (hasSpeedUnit(last) && isOpened && areAlikeInSize(first, last, TIGHT));
  const areSteps =
    values.every((value, at) => at === 0 || value === (values[at - 1] ?? 0) + 1) ||
    values.every((value, at) => isRound(value) && value > (values[at - 1] ?? 0));
  return (
    (list.length > 2 || isPair) &&
    lieWithin(values, REPEAT_GAP) &&
    (last.unit ? last.unit.kind !== "size" : !areSteps && !hasUnits && !countsThings(wordBefore(first, text))) &&
    ENDS_LIST.test(text.slice(last.end, last.end + 4))
  );
}

/** Numbers of one size that follow each other alike are runs, however small and plain each of them is: "45 46 44 s". */
export function listedRuns(text: string, quantities: readonly Quantity[]): Set<Quantity> {
  const lists: Quantity[][] = [];
  let gap: string | undefined;
  for (const quantity of quantities) {
    const list = lists.at(-1) ?? [];
    const own = text.slice(list.at(-1)?.end ?? 0, quantity.start).slice(0, 10);
    const goesOn = list.length > 0 && PARTS_RUNS.test(own) && (list.length === 1 || own.trim() === gap);
    if (quantity.isRelative || takesNumber(wordBefore(quantity, text), quantity)) lists.push([]);
    else if (goesOn) list.push(quantity);
    else lists.push([quantity]);
    gap = own.trim();
  }
  const hasUnits = quantities.some(hasSpeedUnit);
  return new Set(lists.filter((list) => areRuns(list, text, hasUnits)).flat());
}
