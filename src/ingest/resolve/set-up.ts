import { distinct, groupsOf } from "../../base/collections.js";
import { count } from "../../base/phrases.js";
import { note } from "../../model/notes.js";
import type { Ledger } from "../ledger.js";
import { namesBuild, wordsOf } from "../lexicon/build-words.js";
import { type Kept, LONG_PROSE, placeOf, type Strand } from "./series.js";

const FILLS_TABLE = /^(?:create (?:\w+ )?table|insert|vacuum|analy[sz]e|select pg_prewarm)\b/;

const statementOf = ({ facets }: Strand): string => facets.find(({ key }) => key === "statement")?.value ?? "";
const buildOf = ({ facets }: Strand): string =>
  facets
    .filter(({ key, kind, value }) => key !== "statement" && (kind === "setting" || namesBuild(value)))
    .map(({ value }) => value)
    .join();

/** One voice's timings of the statements that only made its test ready. `lone` are timed nowhere else. */
function setUpIn(timed: readonly [Strand, ...Strand[]], lone: ReadonlySet<Strand>): Strand[] {
  const start = timed.findIndex(
    (strand) => !lone.has(strand) || buildOf(strand) !== "" || !FILLS_TABLE.test(statementOf(strand)),
  );
  if (start < 1) return [];
  const tested = timed.slice(start);
  const verbOf = (strand: Strand): string | undefined => FILLS_TABLE.exec(statementOf(strand))?.[0];
  const verbs = new Set(timed.slice(0, start).map(verbOf));
  // Each build may fill a table of its own, and that may be what is compared.
  if (tested.some((strand) => verbs.has(verbOf(strand)))) return [];
  const comparesBuilds = groupsOf(tested, statementOf).some((same) => distinct(same.map(buildOf)).length > 1);
  const isDiscussed = tested.length > 1 && timed[0].passage.voice.prose.length > LONG_PROSE;
  return comparesBuilds || isDiscussed ? timed.slice(0, start) : [];
}

const PREPARES = /^(?:drop|create|truncate|copy|insert|vacuum|analy[sz]e|checkpoint)\b/;
const FEWEST_REPEATS = 3;

/** A script that each build runs times its set-up once, and then only queries, each of them again and again. */
function openingOfScript(timed: readonly [Strand, ...Strand[]]): Strand[] {
  const start = timed.findIndex((strand) => !PREPARES.test(statementOf(strand)));
  const [opening, tested] = [timed.slice(0, Math.max(0, start)), groupsOf(timed.slice(start), statementOf)];
  const makesTable = opening.some((strand) => /^create (?:\w+ )?table/.test(statementOf(strand)));
  const areRepeated = tested.every((same) => same.length >= FEWEST_REPEATS && !PREPARES.test(statementOf(same[0])));
  const isOnce = distinct(opening.map(statementOf)).length === opening.length;
  return makesTable && isOnce && areRepeated ? opening : [];
}

const FAR_LONGER = 20;
const RESETS = /^(?:truncate|drop table)\b/;

/** The timings of what only clears up between the far longer runs of one statement. */
function resetsIn(timed: readonly Strand[]): Strand[] {
  const timeOf = ({ figures: [{ run }] }: Strand): number => run?.metrics.time_ms ?? Number.NaN;
  const isBetweenRuns = ([at, own]: [number, Strand]): boolean => {
    const [before, after] = [timed[at - 1], timed[at + 1]];
    return (
      !!before && !!after && statementOf(before) === statementOf(after) && timeOf(own) * FAR_LONGER < timeOf(before)
    );
  };
  return groupsOf(timed.entries(), ([, strand]) => statementOf(strand))
    .filter((same) => RESETS.test(statementOf(same[0][1])) && 2 * same.filter(isBetweenRuns).length > same.length)
    .flatMap((same) => same.map(([, strand]) => strand));
}

/** Whether the user pinned a statement's timing, or the prose speaks of such statements. */
function isMeant(strand: Strand): boolean {
  const verb = /^\w+/.exec(statementOf(strand))?.[0] ?? "";
  return strand.isPinned === true || wordsOf(strand.passage.voice.prose.slice(0, 5000)).includes(verb);
}

/** With \timing on, a session also times the statements that create, fill and empty its tables. They are no results. */
export function withoutSetUp(strands: readonly Strand[], ledger: Ledger | undefined): Kept<Strand> {
  const timed = strands.filter((strand) => strand.passage.kind === "tool" && statementOf(strand) !== "");
  const lone = new Set(
    groupsOf(timed, statementOf).flatMap(([only, other]) =>
      other || only.isPinned || only.passage.voice.origin.build !== undefined ? [] : [only],
    ),
  );
  const scripts = groupsOf(
    strands.filter(({ figures: [{ run }] }) => run?.tool === "psql"),
    ({ passage }) => passage.voice,
  );
  // A script that ran often enough has runs of its set-up too.
  const openings = scripts.length < 2 * FEWEST_REPEATS ? scripts.flatMap(openingOfScript) : [];
  const setUp = new Set([
    ...groupsOf(timed, ({ passage }) => passage.voice).flatMap((own) => setUpIn(own, lone)),
    ...groupsOf([...openings, ...resetsIn(timed)], statementOf).flatMap((same) => (same.some(isMeant) ? [] : same)),
  ]);
  const figures = [...setUp].flatMap((strand) => strand.figures);
  if (!figures[0]) return { kept: [...strands], notes: [] };
  ledger?.enter(figures, "ignored", "its statement sets the test up");
  const message = `Left out, as they only set the test up: ${count(figures.length, "timed statement")}.`;
  return {
    kept: strands.filter((strand) => !setUp.has(strand)),
    notes: [note("set-up-skipped", message, "To use one, name its build: --pin LINE=build:NAME.", placeOf(figures[0]))],
  };
}
