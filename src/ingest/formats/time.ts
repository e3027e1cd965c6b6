import { namesBuild } from "../lexicon/build-words.js";
import { inMilliseconds } from "../lexicon/units.js";
import type { Line } from "../text/line.js";
import { endOf, type Format, labelsBeside, type Output, printedNumber, type ToolRun, toolRun } from "./format.js";
import { FAILED, failureAbove, wrapperNotes } from "./stopwatch.js";
import { commandLabels, timedCommand } from "./workloads.js";

const N = String.raw`\d[\d.,:hm]{0,20}`;
const REAL = new RegExp(String.raw`^(.{0,60}?(?::|\s\s|^))\s*real:?\s+(${N})s?$`);
const CPU = new RegExp(String.raw`^.{0,60}?\b(user|sys):?\s+(${N})s?$`);
const GNU = new RegExp(String.raw`(${N})user (${N})system (${N})elapsed(?:.{0,60} (\d+)maxresident)?`);
const ZSH = new RegExp(
  String.raw`^(?<command>.*?)\s*(?<user>${N})s user (?<system>${N})s system \d+% cpu (?<real>${N}) total$`,
);
const BSD = new RegExp(String.raw`^\s*(?<real>${N}) real\s+(?<user>${N}) user\s+(?<system>${N}) sys$`);

/** "1m24.5", "1:24.5" and "84.5" are the same. */
function milliseconds(clock: string | undefined): number | undefined {
  if (clock === undefined) return undefined;
  return inMilliseconds(
    clock.split(/[:hm]/).reduce((sum, part) => sum * 60 + (printedNumber(part) ?? 0), 0),
    "s",
  );
}

interface Clocks {
  real?: string | undefined;
  user?: string | undefined;
  system?: string | undefined;
  kilobytes?: string | undefined;
  command?: string | undefined;
  failure?: string | undefined;
  beside?: string | undefined;
}

function timed(lines: readonly Line[], start: number, end: number, clocks: Clocks): Output {
  const { real, user, system, kilobytes, command, beside, failure = failureAbove(lines, start) } = clocks;
  const line = lines[start] as Line;
  const run = toolRun("time", lines.slice(start, end), {
    metrics: {
      time_ms: milliseconds(real),
      user_time_ms: milliseconds(user),
      system_time_ms: milliseconds(system),
      peak_rss_bytes: kilobytes === undefined ? undefined : Number(kilobytes) * 1024,
    },
    failure,
    labels: [...labelsBeside(line, beside), ...(command ? commandLabels(command, line.number) : [])],
  });
  return { runs: [run], end };
}

function verbose(lines: readonly Line[], start: number): Output {
  const end = endOf(lines, start + 1, (text, at) => at < start + 30 && /^\s*[A-Z][\w ()/:]+: [\d?]/.test(text));
  const block = lines
    .slice(start, end)
    .map(({ text }) => text)
    .join("\n");
  const field = (name: string): string | undefined => new RegExp(`${name}.*: (\\S+)$`, "m").exec(block)?.[1];
  const [real, status = "0"] = [field("Elapsed"), field("Exit status")];
  const clocks = { real, user: field("User time"), system: field("System time"), kilobytes: field("Maximum resident") };
  const failure =
    real === undefined
      ? "its report is cut off"
      : status === "0"
        ? undefined
        : `the command exited with status ${status}`;
  return timed(lines, start, end, { ...clocks, command: /timed: "(.*)"/.exec(block)?.[1], failure });
}

/** zsh prints a line for each stage of a pipeline. They end together, and the last is the whole. */
function pipeline(lines: readonly Line[], start: number): Output {
  const stage = (at: number): Clocks | undefined => ZSH.exec(lines[at]?.text.slice(0, 1000) ?? "")?.groups;
  const commands = [stage(start)?.command];
  const end = endOf(lines, start + 1, (_, at) => {
    const [last = 0, next = 0] = [at - 1, at].map((each) => milliseconds(stage(each)?.real));
    const isNextStage = next > 0 && !commands.includes(stage(at)?.command) && Math.abs(next - last) <= 10;
    return isNextStage && commands.push(stage(at)?.command) > 0;
  });
  return timed(lines, start, end, { ...stage(end - 1), command: commands.join(" | ") });
}

/** The command that `time` was put before, out of a line that may be a loop. */
function timedIn(shell: string): string | undefined {
  return /(?:^|[\s;(/\\])time(?: -[pvl]| --verbose| -[fo] (?:'[^']*'|"[^"]*"|\S+))* (.+?)(?: ?; ?done\b.*)?$/.exec(
    shell,
  )?.[1];
}

/** `time` of bash, POSIX, GNU, zsh and BSD: one report is one run. */
export const time: Format = {
  name: "time",
  isStopwatch: true,
  lines: [{ sign: /\dm\d/, pattern: /\b(?:real|user|sys)\s{1,8}\d{1,5}m[\d.,]{1,10}s/g }],

  read(lines, at) {
    const text = lines[at]?.text.slice(0, 1000) ?? "";
    if (!/real|user|being timed|^Command /.test(text)) return undefined;
    if (/^\s*Command being timed: /.test(text)) return verbose(lines, at);
    if (FAILED.test(text)) return { runs: [], end: at + 1 };
    if (text.endsWith(" total") && ZSH.test(text)) return pipeline(lines, at);
    const bsd = BSD.exec(text)?.groups;
    if (bsd)
      return timed(
        lines,
        at,
        endOf(lines, at + 1, (next) => /^\s+\d+ {2}[a-z]/.test(next)),
        bsd,
      );
    const [, user, system, real, kilobytes] = GNU.exec(text) ?? [];
    if (real)
      return timed(lines, at, at + (/pagefaults/.test(lines[at + 1]?.text ?? "") ? 2 : 1), {
        real,
        user,
        system,
        kilobytes,
        // The command's own last words may stand there too.
        beside: /^([^\d\s].{0,60}?)\s+[\d.]+user /.exec(text)?.slice(1).find(namesBuild),
      });
    const [, beside, clock] = REAL.exec(text) ?? [];
    if (!clock) return undefined;
    const end = endOf(lines, at + 1, (next, index) => index < at + 3 && CPU.test(next));
    const cpu = Object.fromEntries(lines.slice(at + 1, end).map((line) => CPU.exec(line.text)?.slice(1) ?? []));
    return timed(lines, at, end, { real: clock, user: cpu.user, system: cpu.sys, beside });
  },

  withTyped(run, { shell }): ToolRun {
    const command = shell && !run.labels.some(({ key }) => key === "command") && timedIn(shell.text);
    return command ? { ...run, labels: [...run.labels, ...commandLabels(command, shell.line)] } : run;
  },

  reconcile: wrapperNotes("time"),
  suggest: timedCommand,
};
