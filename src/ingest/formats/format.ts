import { clip } from "../../base/phrases.js";
import { LARGEST_FIGURE } from "../../model/measures.js";
import type { Note } from "../../model/schema/dataset.js";
import type { Config, Run } from "../../model/schema/run.js";
import type { Figure, Label, Measured } from "../figures/figure.js";
import type { Line } from "../text/line.js";

/** One run in a tool's output. */
export interface ToolRun {
  run: Measured;
  line: number;
  endLine: number;
  /** The load that the output itself states. */
  load: Config;
  /** Other things that it says of the run: its name, its parameters, or text on the same line. */
  labels: Label[];
  /** The command that it timed, whose own output may stand right above. */
  timed?: string | undefined;
  isSurvivable?: Figure["isSurvivable"];
}

/** What a format found at a line. It may take lines that hold no run. */
export interface Output {
  runs: ToolRun[];
  /** The index of the first line after it. */
  end: number;
}

/** What a command line says of the runs that follow. */
export interface Options {
  load: Config;
  /** Where it connects: no part of the workload, but it can tell builds apart. */
  target: Config;
}

/** What was typed last before some output. */
export interface Typed {
  /** A command that runs this format's `program`. */
  command?: (Options & { text: string; line: number }) | undefined;
  /** Any shell command. */
  shell?: { text: string; line: number } | undefined;
  statement?: { text: string; line: number } | undefined;
}

/** How to measure a run again. */
export interface Suggestion {
  /** The command's words, unquoted. */
  words: string[];
  /** The words are the input's own, and not rebuilt. */
  isOwn?: boolean;
  /** pgverdict does the timing: of the statements in QUERY.sql, or of the command. */
  timing?: "sql" | "command";
  /** It does not end by itself, and must be stopped after this long. */
  stopAfterSeconds?: number;
  /** PGPORT has no effect on it, so two builds must take turns on one port. */
  hasFixedPort?: boolean;
  /** What the reader must check or add. */
  advice: string[];
}

/** All that is particular to one benchmark tool. */
export interface Format {
  /** The `tool` of its runs. */
  name: string;
  /** It times any command, from outside. */
  isStopwatch?: boolean;
  /** Whether the server printed a run unasked. Beside other logs, a file of such runs is no result. */
  isIncidental?(run: Measured): boolean;
  /** Called at every line that nothing before has taken, so it should give up quickly. */
  read(lines: readonly Line[], at: number): Output | undefined;
  /** Its lines in lower case, by which text that lost or gained line ends is mended. `sign` is a cheap first test. */
  lines?: { sign: RegExp; pattern: RegExp }[];
  /** The program's file name, and what its arguments say. Undefined if they start no benchmark. */
  program?: RegExp;
  options?(args: string[]): (Options & { isLikeProse?: boolean }) | undefined;
  /** Adds what was typed before a run. Undefined if that shows it to be none. By default the command's load is added. */
  withTyped?(run: ToolRun, typed: Typed): ToolRun | undefined;
  /** A last look at all runs, once they have their builds and cells. */
  reconcile?(runs: readonly Run[]): { runs: Run[]; notes: Note[] };
  /** `own` is the words of the run's command, where the input has them whole. */
  suggest?(run: Run, own: string[] | undefined): Suggestion | undefined;
}

export function excerptOf(lines: readonly Line[]): string {
  const texts = lines.map(({ text }) => clip(text, 240)).filter((text) => text !== "");
  const kept =
    texts.length > 48 ? [...texts.slice(0, 8), `[${texts.length - 40} more lines]`, ...texts.slice(-32)] : texts;
  return kept.join("\n");
}

export function withoutUndefined<T extends object>(fields: T): { [K in keyof T]: Exclude<T[K], undefined> } {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)) as never;
}

/** A tool never groups digits, so a lone comma is a decimal mark put there by a locale or a person. */
export function printedNumber(text: string | undefined): number | undefined {
  const digits = /^\d[\d.,]*/.exec(text ?? "")?.[0].replace(/[.,]$/, "") ?? "none";
  const value = Number(/^\d+,\d+$/.test(digits) ? digits.replace(",", ".") : digits.replace(/,(?=\d{3})/g, ""));
  return value < LARGEST_FIGURE ? value : undefined;
}

interface Printed extends Partial<Pick<ToolRun, "load" | "labels">> {
  metrics: Record<string, number | undefined>;
  /** Why the run is incomplete. */
  failure?: string | undefined;
  details?: Partial<Run["details"]>;
}

/** The run that some lines of a tool's output hold. A figure that is no number, such as 1.2.3, makes it incomplete. */
export function toolRun(
  tool: string,
  lines: readonly Line[],
  { metrics, failure, details, load = {}, labels = [] }: Printed,
): ToolRun {
  const printed = Object.entries(withoutUndefined(metrics));
  const sound = printed.filter(([, value]) => value < LARGEST_FIGURE);
  const incompleteBecause = failure ?? (sound.length < printed.length ? "one of its figures is damaged" : undefined);
  return {
    run: {
      tool,
      status: incompleteBecause ? "incomplete" : "complete",
      metrics: Object.fromEntries(sound),
      progress: [],
      details: withoutUndefined({ basis: "summary" as const, incompleteBecause, ...details }),
      excerpt: excerptOf(lines),
    },
    line: lines[0]?.number ?? 1,
    endLine: lines.at(-1)?.number ?? 1,
    load,
    labels,
  };
}

/** It points at one run among the others, and makes no summary of it. */
const RANK = /(?:<-+ ?)?(?:best|worst|fastest|slowest|median)\W*$/i;

/** What a person wrote before or after a tool's line, such as "patched:". */
export function labelsBeside({ number, text: whole }: Line, before = "", after = ""): Label[] {
  return [before, whole.includes("<-") ? after.replace(RANK, "") : after].flatMap((text, side) =>
    /[^\s:|()-]/.test(text) ? [{ axis: `beside ${side}`, text: text.trim(), from: "label", line: number }] : [],
  );
}

/** The index of the first line from `start` that fails a test. */
export function endOf(lines: readonly Line[], start: number, holds: (text: string, at: number) => boolean): number {
  let at = start;
  while (at < lines.length && holds(lines[at]?.text ?? "", at)) at++;
  return at;
}

/** For a benchmark that is part of the source tree under test. */
export function runInTree(...words: string[]): NonNullable<Format["suggest"]> {
  return () => ({ words, advice: ["Run each build in its own tree."] });
}
