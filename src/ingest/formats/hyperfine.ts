import { keyedLabels, type Label } from "../figures/figure.js";
import { inMilliseconds } from "../lexicon/units.js";
import { jsonAt } from "../text/json.js";
import type { Line } from "../text/line.js";
import { endOf, type Format, type Output, printedNumber, type ToolRun, toolRun } from "./format.js";
import { commandLabels, timedCommand } from "./workloads.js";

const HEAD = /^\s*Benchmark #?\d+: (.+)$/;
const MEAN = /^\s*Time \((?:mean|abs)[^)]*\):\s+([\d.]+) (\S+)(?: \S+\s+([\d.]+) (\w+|µs))?/;

/** hyperfine exists to compare the commands that it is given, so they are likelier builds than other commands are. */
function labelsOf(command: string, line: number): Label[] {
  return commandLabels(command, line).map((label) => ({ ...label, from: "benchmark" }));
}

/** Behind a command, hyperfine prints the parameters that it does not show: "make (rev = HEAD~, jobs = 4)". */
function printedLabelsOf(name: string, line: number): Label[] {
  const [, command = name, listed] = /^(.+) \((\w+ = [^(),]+(?:, \w+ = [^(),]+)*)\)$/.exec(name.slice(0, 1000)) ?? [];
  const values = Object.fromEntries(listed?.split(", ").map((each) => each.split(" = ")) ?? []);
  return [...labelsOf(command, line), ...keyedLabels(values, "setting", "parameter", line)];
}

/** A value is no part of a longer number, as the 1 of "pg16" is. */
function withPlaceholder(command: string, value: string, key: string): string {
  return command.replaceAll(value, (_, at: number) =>
    /^\d+$/.test(value) && /\d/.test(command.charAt(at - 1) + command.charAt(at + value.length)) ? value : `{${key}}`,
  );
}

/** With its parameters taken out, an exported command is what the runs share. */
function exportedLabels(command: string, parameters: Record<string, string>, line: number): Label[] {
  const template = Object.entries(parameters).reduce(
    (text, [key, each]) => (each ? withPlaceholder(text, each, key) : text),
    command,
  );
  return [...labelsOf(template, line), ...keyedLabels(parameters, "setting", "parameter", line)];
}

interface Exported {
  command?: unknown;
  times?: unknown;
  exit_codes?: unknown[];
  memory_usage_byte?: unknown[];
  parameters?: Record<string, unknown>;
}

const size = (value: unknown): number | undefined => {
  const number = typeof value === "string" && value !== "" ? Number(value) : value;
  return typeof number === "number" && number >= 0 && number < 1e15 ? number : undefined;
};

/** --export-json has every run, in seconds. */
function exported(lines: readonly Line[], start: number): Output | undefined {
  const { value, end = start } = jsonAt(lines, start) ?? {};
  const results = (value as { results?: (Exported | null)[] } | undefined)?.results;
  if (
    !Array.isArray(results) ||
    !results.every((each) => typeof each?.command === "string" && Array.isArray(each.times))
  )
    return undefined;
  let at = start;
  const runs = (results as Exported[]).flatMap(
    ({ command, times, exit_codes: codes, memory_usage_byte: memory, parameters }) => {
      const values = Object.fromEntries(Object.entries(parameters ?? {}).map(([key, each]) => [key, String(each)]));
      at = Math.min(
        end - 1,
        endOf(lines, at, (text, index) => index < end && !text.includes('"times"')),
      );
      const line = lines[at]?.number ?? 1;
      const labels = exportedLabels(String(command), values, line);
      return (times as unknown[]).map((seconds, i): ToolRun => {
        const code = codes?.[i] === undefined ? 0 : codes[i];
        if (at < end - 1) at++;
        const own = { ...(lines[at] as Line), text: `"times": [${seconds}]` };
        const metrics = { time_ms: inMilliseconds(size(seconds) ?? 0, "s"), peak_rss_bytes: size(memory?.[i]) };
        return toolRun("hyperfine", [own], {
          metrics,
          labels,
          failure:
            Number(code ?? 1) !== 0
              ? `the command exited with status ${code}`
              : size(seconds) === undefined
                ? "its time is no number"
                : undefined,
        });
      });
    },
  );
  return { runs, end };
}

/** The text has only a mean, its deviation and the number of runs. */
function printed(lines: readonly Line[], start: number): Output | undefined {
  const command = HEAD.exec(lines[start]?.text ?? "")?.[1];
  const from = command === undefined ? start : endOf(lines, start + 1, (text, at) => text === "" && at < start + 2);
  const [, mean, unit = "", sd, sdUnit = ""] = MEAN.exec(lines[from]?.text ?? "") ?? [];
  const isStopped = /^Error: /.test(lines[from]?.text ?? "") || (from >= lines.length && start > 1);
  if (mean === undefined && !(command && isStopped)) return undefined;
  const end = endOf(lines, from + 1, (text) => /^\s*(?:$|Range \(|Warning: )/.test(text));
  const own = lines.slice(start, end);
  const n = Number(own.map(({ text }) => /\b(\d{1,15}) runs$/.exec(text)?.[1]).find(Boolean));
  const failed = own.some(({ text }) => /Ignoring non-zero exit code/.test(text));
  const run = toolRun("hyperfine", own, {
    metrics: mean === undefined ? {} : { time_ms: inMilliseconds(Number(mean), unit) },
    failure:
      mean === undefined
        ? "the benchmark did not finish"
        : failed
          ? "the command exited with another status than 0"
          : undefined,
    labels: command === undefined ? [] : printedLabelsOf(command, own[0]?.number ?? 1),
    details:
      sd && n > 1 ? { spread: { metric: "time_ms", n, sd: inMilliseconds(printedNumber(sd) ?? 0, sdUnit) } } : {},
  });
  return { runs: [run], end };
}

const CSV_HEAD = /^command,mean,stddev,median,user,system,min,max((?:,parameter_\w{1,60}){0,20})$/;

/** --export-csv has only a mean for each command, in seconds, and its parameters. */
function exportedMeans(lines: readonly Line[], start: number, keys: readonly string[]): Output {
  const row = new RegExp(String.raw`^"?(.+?)"?,([\d.]+)(?:,[\d.e-]*){6}${",([^,]*)".repeat(keys.length)}$`);
  const end = endOf(lines, start + 1, (text) => row.test(text));
  const runs = lines.slice(start + 1, end).map((line) => {
    const [, command = "", mean, ...values] = row.exec(line.text) ?? [];
    const parameters = Object.fromEntries(keys.map((key, at) => [key, values[at] ?? ""]));
    return toolRun("hyperfine", [line], {
      metrics: { time_ms: inMilliseconds(Number(mean), "s") },
      labels: exportedLabels(command, parameters, line.number),
    });
  });
  return { runs, end };
}

export const hyperfine: Format = {
  name: "hyperfine",

  read(lines, at) {
    const [text, next] = [lines[at]?.text ?? "", lines[at + 1]?.text ?? ""];
    if (/^\s*\{/.test(text))
      return /^\s*\{\s*"results"/.test(text + (next || lines[at + 2]?.text)) ? exported(lines, at) : undefined;
    const parameters = CSV_HEAD.exec(text)?.[1];
    if (parameters !== undefined) return exportedMeans(lines, at, parameters.split(",parameter_").slice(1));
    if (/^\s*Summary$/.test(text) && next.endsWith(" ran"))
      return { runs: [], end: endOf(lines, at + 2, (each) => / times (?:faster|slower) than /.test(each)) };
    return /Benchmark |Time \(/.test(text) ? printed(lines, at) : undefined;
  },

  suggest: timedCommand,
};
