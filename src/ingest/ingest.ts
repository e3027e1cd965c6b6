import { distinct, groupsOf, maxBy } from "../base/collections.js";
import { NoResults, PgverdictError } from "../base/errors.js";
import { LIMITS, overLimit, tooManyRuns } from "../base/limits.js";
import { list } from "../base/phrases.js";
import { ignoredKeys } from "../model/config.js";
import { orderNotes, readingOf } from "../model/notes.js";
import type { Dataset, Note, StatedClaim } from "../model/schema/dataset.js";
import type { Run } from "../model/schema/run.js";
import type { Overrides, Source } from "../model/schema/source.js";
import { SCHEMA_VERSION } from "../model/version.js";
import { alignBatches, type Batched, nameBatches } from "./batches.js";
import { statedClaims } from "./claims/stated-claims.js";
import { FORMATS } from "./formats/registry.js";
import type { Ledger } from "./ledger.js";
import { withRunOverrides } from "./overrides.js";
import { Pins, withFileInPins } from "./pins.js";
import { withoutWarmup, withProgressMeans } from "./progress-runs.js";
import { concatRead, type Read, readText } from "./read-text.js";
import { withoutPooledCopies } from "./resolve/copies.js";
import { variantsAbove } from "./resolve/parting-lines.js";
import { resolve } from "./resolve/resolve.js";
import type { Resolved } from "./resolve/to-runs.js";
import { unlikeRepeatNotes } from "./resolve/unlike-repeats.js";
import { isOurJson, readJson, type StoredRuns, storedFigures } from "./stored-runs.js";
import { withoutSurvivedErrors } from "./survived-errors.js";
import { fillUnstated } from "./unstated.js";

type Pass = (runs: Run[]) => { runs: Run[]; notes: Note[] };

async function read(
  sources: readonly Source[],
  archived: readonly StoredRuns[],
  overrides: Overrides,
  pins: Pins,
  ledger: Ledger | undefined,
): Promise<{ all: Read[]; claims: StatedClaim[]; batched: Batched }> {
  const stored = [...archived];
  const raw: Source[] = [];
  for (const source of sources) {
    if (source.kind === "text" && !source.trial && isOurJson(source)) stored.push(await readJson(source));
    else raw.push(source);
  }
  const named = nameBatches(raw, stored);
  const all = named.stored.map(storedFigures);
  // A measured run's logs are its own, however like another run's they are.
  for (const together of groupsOf(named.sources, ({ trial, build }) => trial && JSON.stringify([build, trial]))) {
    const texts: Read[] = [];
    for (const source of together)
      if (source.kind === "text") texts.push(await readText(source, overrides, pins, ledger));
    const logs = together.filter((source) => source.kind === "log");
    all.push(
      logs.length > 0
        ? (await import("./logs/log-runs.js")).withLogRuns(concatRead(texts), logs, overrides.mergeLogs)
        : concatRead(texts),
    );
  }
  return { all, claims: named.stored.flatMap((each) => each.statedClaims), batched: named.batched };
}

/** As the server and its utilities report how long something took. */
const LOGGED_TIME = /\b(?:duration:|elapsed:|done in) (\d{1,9}\.\d{1,9}) m?s\b/;

function nothingFound(
  sources: readonly Source[],
  { leftovers }: Read,
  notes: readonly Note[],
  { noQuotes }: Overrides,
): PgverdictError {
  const isOwn = (file: string | undefined): boolean => sources.some((source) => file?.startsWith(source.file));
  // A folder's main table is most often at its top.
  const refusal = maxBy(
    leftovers.filter((each) => each.refusal && isOwn(each.voice.file)),
    ({ voice }) => -voice.file.split("/").length,
  )?.refusal;
  const unread = notes.find(({ code, file }) => code === "unread-line" && isOwn(file));
  if (refusal) return refusal;
  if (unread?.file)
    return new PgverdictError(`no benchmark results found. ${unread.message}`, unread.remedy, {
      file: unread.file,
      line: unread.line,
    });
  const file = list(distinct(sources.map(({ input }) => (input === "-" ? "standard input" : input))));
  const isJson = sources.every((source) => source.kind === "text" && /^\s*[[{]\s*["{]/.test(source.text));
  if (isJson)
    return new PgverdictError(
      "no benchmark results found: it is not valid JSON, or of no kind that pgverdict knows",
      "pgverdict reads its own JSON, hyperfine's, EXPLAIN's, and lists of objects, one for each run. Make such a list with jq.",
      { file },
    );
  const timed = sources.length === 1 && sources[0]?.kind === "text" ? LOGGED_TIME.exec(sources[0].text) : null;
  if (timed) {
    const line = timed.input.slice(0, timed.index).split("\n").length;
    return new NoResults(
      `no benchmark results found: a log's "${timed[0]}" is read only when asked, since the run may have failed after it`,
      `If it is a result, pass --pin ${line}@${timed[1]}=build:NAME, and the like for each run.`,
      { file, line },
    );
  }
  const remedy = `pgverdict reads the output of ${list(
    FORMATS.map(({ name }) => name),
    20,
  )}; tables; and lines such as "master: 1234 tps" or "patched: 12.4 s".`;
  return new NoResults(`no benchmark results found${noQuotes ? " outside quotations" : ""}`, remedy, { file });
}

/** An input that yields nothing beside others that do is most likely a run that failed. */
function barrenInput(sources: readonly Source[], { figures }: Read): Source[] | undefined {
  const fruitful = new Set(distinct(figures.map(({ passage }) => passage.voice.origin)).map(({ input }) => input));
  return groupsOf(
    sources.filter(({ input, kind }) => kind === "text" && !fruitful.has(input)),
    ({ input }) => input,
  ).find(([{ input }]) => !sources.some((source) => source.kind === "log" && source.input === input));
}

/** A run that never started counts against its build beside others, and is no result by itself. */
function checkRuns(runs: readonly Run[]): void {
  const [first] = runs;
  const neverStarted = ({ status, progress, metrics, labels, details }: Run): boolean =>
    status === "incomplete" &&
    /connect|no result/.test(details.incompleteBecause ?? "") &&
    progress.length + Object.keys(metrics).length === 0 &&
    !labels.some(({ from }) => from === "summary");
  if (first && runs.every(neverStarted))
    throw new PgverdictError(
      `no benchmark results found: ${first.tool} could not connect`,
      "Check the server, and run it again.",
      first.source,
    );
  if (runs.length > LIMITS.runs) throw tooManyRuns();
  if (distinct(runs.map(({ build }) => build)).length > LIMITS.builds)
    throw overLimit(
      "builds",
      LIMITS.builds,
      "A label that differs in every run was probably taken for the build: pass --build-key, or BUILD=FILE.",
      first?.source,
    );
}

/**
 * From sources to labelled runs. `order` lists the INPUT arguments, since the first build seen may be the baseline.
 * A `ledger` is told what becomes of every number.
 */
export async function ingest(
  sources: readonly Source[],
  archived: readonly StoredRuns[],
  overrides: Overrides,
  order: readonly string[] = [],
  ledger?: Ledger,
): Promise<Dataset> {
  const pins = new Pins(overrides);
  const { all, claims, batched } = await read(sources, archived, overrides, pins, ledger);
  const found = concatRead(all);
  const places = new Map(order.map((input, index) => [input, index] as const).reverse());
  if (places.size > 1)
    found.figures.sort(
      (a, b) => (places.get(a.passage.voice.origin.input) ?? 0) - (places.get(b.passage.voice.origin.input) ?? 0),
    );
  const resolved = resolve(found, overrides, pins, ledger);
  pins.checkAllUsed();
  const barren = resolved.kept.length === 0 ? sources : overrides.noQuotes ? undefined : barrenInput(sources, found);
  if (barren) throw nothingFound(barren, found, resolved.notes, overrides);

  let runs = resolved.kept.map(({ run }) => run);
  checkRuns(runs);
  // A run keeps its source object through every pass, which ties it to its figures.
  let figures: Map<Run["source"], Resolved["figures"]> | undefined;
  const figuresOf = ({ source }: Run): Resolved["figures"] | undefined => {
    figures ??= new Map(resolved.kept.map((each) => [each.run.source, each.figures]));
    return figures.get(source);
  };
  const tools = new Set(runs.map(({ tool }) => tool));
  const areRepeatsConfirmed = ignoredKeys(overrides.ignore).includes("run");
  // Stored runs come with the doubts that they raised, or that were settled, unless a flag pools them anew.
  const keepsStoredPools =
    !overrides.ignore?.length && !overrides.rename?.length && found.figures.some(({ stored }) => stored);
  const isPooledAnew = (run: Run): boolean => !(keepsStoredPools && figuresOf(run)?.[0].stored);
  const passes: (Pass | false | undefined)[] = [
    overrides.mergeLogs && (await import("./logs/merge-hosts.js")).mergeHosts,
    batched.size > 0 && ((own) => alignBatches(own, batched, overrides)),
    (own) => fillUnstated(withRunOverrides(own, overrides)),
    sources.length + archived.length > 1 &&
      ((own) => withoutPooledCopies(own, (run) => figuresOf(run)?.[0].passage.voice.origin)),
    (own) => withoutSurvivedErrors(own, (run) => figuresOf(run)?.[0].isSurvivable ?? false),
    ...FORMATS.map(({ name, reconcile }) => tools.has(name) && reconcile),
    (own) => ({
      runs: withProgressMeans(own),
      notes: areRepeatsConfirmed
        ? []
        : unlikeRepeatNotes(own.filter(isPooledAnew), variantsAbove(resolved.kept, found.leftovers)),
    }),
    Boolean(overrides.skipWarmup) && ((own) => withoutWarmup(own, overrides.skipWarmup ?? 0)),
  ];
  const notes = [...found.notes, ...resolved.notes].filter(
    ({ remedy }) => !(areRepeatsConfirmed && remedy.includes("--ignore run")),
  );
  for (const pass of passes) {
    const next = pass ? pass(runs) : { runs, notes: [] };
    runs = next.runs;
    for (const each of next.notes) notes.push(each);
  }

  const unsettled = notes.filter((each) => !pins.settles(each));
  const open = sources.length > 1 ? unsettled.map(withFileInPins) : unsettled;
  const pairs =
    found.remarks.length + claims.length > 0 || ledger
      ? runs.map((run) => ({ run, figures: figuresOf(run) ?? [] }))
      : [];
  ledger?.enter(
    resolved.kept.flatMap((each) => each.figures),
    "ignored",
    "its run was filtered out, or is a copy",
  );
  for (const [index, pair] of pairs.entries()) ledger?.enter(pair.figures, "used", "it is a result", index);
  const cellsNow = new Map(pairs.map(({ figures: [figure], run }) => [figure?.stored?.cell, run.cell]));
  const storedClaims = claims.flatMap((claim) =>
    cellsNow.has(claim.cell) ? [{ ...claim, cell: cellsNow.get(claim.cell) ?? "" }] : [],
  );
  return {
    schemaVersion: SCHEMA_VERSION,
    reading: readingOf(open),
    runs,
    notes: orderNotes(open),
    inputs: [
      ...archived.map(({ origin }) => origin),
      ...sources.flatMap((source) => (source.kind === "log" && source.parts) || [source]),
    ].map(({ file, bytes, sha256 }) => ({
      file,
      bytes,
      sha256,
    })),
    statedClaims: [...storedClaims, ...statedClaims(found.remarks, pairs)],
  };
}
