import { namesBuild } from "../../lexicon/build-words.js";
import type { Line } from "../../text/line.js";
import { endOf, excerptOf, labelsBeside, type Output } from "../format.js";
import { type Field, progressPoint } from "./lines.js";
import { interpretPgbench, type Printed } from "./run.js";
import { readScriptBlocks } from "./scripts.js";
import { ERRORS, isOnStderr, nextField, pastGap, stderrBelow } from "./streams.js";

const RESULTS = ["tps", "tps including", "latency average", "number of transactions actually processed"];

function hasSummary({ fields }: Printed): boolean {
  return fields.has("transaction type") || fields.has("number of clients") || RESULTS.some((name) => fields.has(name));
}

function hasStdout(printed: Printed): boolean {
  return printed.fields.has("banner") || hasSummary(printed);
}

/** Progress and client errors come before their summary, and "Run was aborted" after it. */
function startsAnotherRun(printed: Printed, { name, value }: Field, isRightBelow: boolean): boolean {
  const { fields, progress } = printed;
  if (name === "run aborted") return fields.has(name);
  // A script may write standard error right above the rest of its run.
  const isAwaited = isRightBelow && !hasStdout(printed) && !fields.has("refused");
  const isOver =
    fields.has("run aborted") && (fields.has("tps") || isOnStderr(name) || !(isAwaited || hasStdout(printed)));
  if (isOver || fields.has("gave up")) return true;
  if (name === "banner") return !isAwaited;
  if (name === "vacuum") return progress.length > 0 || [...fields.keys()].some((seen) => seen !== "banner");
  if (name === "progress")
    return hasSummary(printed) || progressPoint(value).seconds <= (progress.at(-1)?.seconds ?? -1);
  if (ERRORS.has(name)) return hasSummary(printed);
  if (fields.has("tps") && !name.startsWith("latency")) return true;
  return fields.has(name) || (fields.has("tps including") && name !== "tps" && !name.startsWith("latency"));
}

function addField(printed: Printed, { name, value }: Field): void {
  if (name === "progress") printed.progress.push(progressPoint(value));
  else printed.fields.set(name, value);
}

/** pgbench prints six decimals and a remark, so a last line with less was cut. */
function isCutOff(lines: readonly Line[], at: number, { name, value }: Field, printed: Printed): boolean {
  if (name !== "tps" || at !== lines.length - 1 || /\.\d{6}|\(/.test(value)) return false;
  return printed.fields.has("query mode") || lines.slice(-8, -1).some(({ text }) => /tps = \d+\.\d{6} \(/.test(text));
}

/** A heading may quote the tps of the summary under it. */
function isRestatedBelow(lines: readonly Line[], at: number, { name, prefix }: Field): boolean {
  if (name !== "tps" || !/^#{2,} /.test(prefix)) return false;
  const end = endOf(lines, at + 1, (text, next) => next < at + 30 && !text.startsWith("#"));
  return lines.slice(at + 1, end).some(({ text }) => text.startsWith("query mode:"));
}

/** Of one summary. */
const MOST_LINES = 30;

/** In a log of whole outputs, one after the other, a banner with no summary is that of a run that died. `--version` prints another. */
function hasOnlyStarted({ fields }: Printed, lines: readonly Line[], start: number): boolean {
  const banner = fields.get("banner");
  if (banner === undefined || /postgresql\)/i.test(banner)) return false;
  const above = lines.slice(Math.max(0, start - MOST_LINES), start).filter(({ text }) => text !== "");
  const below = lines.slice(start + 1, start + MOST_LINES).find(({ text }) => /^(?:pgbench \(|tps = )/.test(text));
  if (below?.text.startsWith("tps")) return false;
  // Where the last run had two banners as well, each has a warm-up whose summary was thrown away.
  const banners = above.map(({ text }) => text.startsWith("pgbench ("));
  if (below && banners[banners.lastIndexOf(true) - 1]) return false;
  return above.at(-1)?.text.startsWith("tps = ") === true && above.some(({ text }) => text.startsWith("query mode:"));
}

/** Reads one execution of pgbench, from whichever of its lines are there. */
export function readPgbench(lines: readonly Line[], start: number): Output | undefined {
  let next = nextField(lines, start, false);
  // pgbench prints its partitions after other lines, and a script echoes them before a run.
  if (!next || next.field.name === "partitions" || isRestatedBelow(lines, start, next.field)) return undefined;
  const printed: Printed = { fields: new Map(), progress: [], scripts: [] };
  let suffix = "";
  let prefix: string | undefined;
  let [end, blocks] = [start, readScriptBlocks([], 0, "")];
  while (next && !startsAnotherRun(printed, next.field, next.at === pastGap(lines, end))) {
    const { field, at } = next;
    if (!ERRORS.has(field.name) || (field.name.endsWith("aborted") && field.prefix)) {
      // A label may stand before the first line alone; another label is another run.
      if (prefix && field.prefix && field.prefix !== prefix) break;
      if (prefix === "" && field.prefix && RESULTS.some((name) => printed.fields.has(name))) break;
      prefix ||= field.prefix;
    }
    if (isCutOff(lines, at, field, printed)) printed.fields.set("cut off", "");
    addField(printed, field);
    if (field.name.startsWith("tps") || (field.name === "latency average" && namesBuild(field.suffix)))
      suffix = field.suffix;
    end = at + 1;
    if (field.name === "tps" || (field.name === "number of failed transactions" && !field.prefix)) {
      blocks = readScriptBlocks(lines, end, prefix ?? "");
      end = blocks.end;
    }
    next = nextField(lines, end, !printed.fields.has("tps"));
  }
  const { below, isShared } = stderrBelow(lines, start, end, printed);
  for (const { field, at } of below.every(({ field }) => !field.prefix || field.prefix === prefix) ? below : []) {
    addField(printed, field);
    // An abort between two summaries counts against both, so that the broken run is never kept.
    if (!isShared) end = at + 1;
  }
  const isRun =
    printed.progress.length > 0 ||
    (prefix && printed.fields.has("client aborted")) ||
    ["query mode", "refused", "gave up"].some((name) => printed.fields.has(name)) ||
    RESULTS.slice(0, 3).some((name) => printed.fields.has(name)) ||
    hasOnlyStarted(printed, lines, start);
  if (!isRun) {
    // A lone "number of clients: 8" is a label for what follows, and a lone time of -C a figure.
    const isText =
      printed.fields.size === 1 &&
      ["number of clients", "scaling factor", "average connection time"].some((name) => printed.fields.has(name));
    return isText ? undefined : { runs: [], end };
  }
  const own = lines.slice(start, end);
  const [line = 0, endLine = 0] = [own[0]?.number, own.at(-1)?.number];
  const labels = labelsBeside(lines[start] as Line, prefix, suffix.replace(/\(?[~+-]?[\d.]+ ?[%x].*/, ""));
  const { run, load } = interpretPgbench({ ...printed, scripts: blocks.scripts });
  const statements = blocks.statements.length > 0 ? { statements: blocks.statements } : {};
  return { runs: [{ run: { ...run, ...statements, excerpt: excerptOf(own) }, load, labels, line, endLine }], end };
}
