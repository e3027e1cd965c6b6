import { distinct, groupsOf } from "../../base/collections.js";
import { count } from "../../base/phrases.js";
import { note } from "../../model/notes.js";
import type { Ledger } from "../ledger.js";
import { namesBuild } from "../lexicon/build-words.js";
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
  return makesTable && isOnce && areRepeated && !opening.some(({ isPinned }) => isPinned) ? opening : [];
}

const FAR_LONGER = 20;
const RESETS = /^(?:truncate|checkpoint|drop table|vacuum)\b/;

/** One voice's timings of what only clears up between the far longer runs of one statement, unless its prose speaks of that. */
function resetsIn(timed: readonly [Strand, ...Strand[]]): Strand[] {
  const timeOf = ({ figures: [{ run }] }: Strand): number => run?.metrics.time_ms ?? Number.NaN;
  const prose = timed[0].passage.voice.prose.toLowerCase();
  const isBetweenRuns = (at: number): boolean => {
    const [before, own, after] = [timed[at - 1], timed[at] as Strand, timed[at + 1]];
    return (
      !!before && !!after && statementOf(before) === statementOf(after) && timeOf(own) * FAR_LONGER < timeOf(before)
    );
  };
  return groupsOf(timed.keys(), (at) => statementOf(timed[at] as Strand)).flatMap((places) => {
    const own = places.map((at) => timed[at] as Strand);
    const verb = RESETS.exec(statementOf(own[0] as Strand))?.[0];
    const isReset =
      verb && !prose.includes(verb.slice(0, 7)) && 2 * places.filter(isBetweenRuns).length > places.length;
    return isReset && !own.some(({ isPinned }) => isPinned) ? own : [];
  });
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
  ).flatMap(openingOfScript);
  const setUp = new Set([
    ...scripts,
    ...groupsOf(timed, ({ passage }) => passage.voice).flatMap((own) => [...setUpIn(own, lone), ...resetsIn(own)]),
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
