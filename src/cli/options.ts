import { type Command, InvalidArgumentError, Option } from "commander";
import type { GateOptions } from "../analysis/gate.js";
import type { CompareOptions } from "../analysis/options.js";
import type { Overrides } from "../model/schema/source.js";
import { GIVEN_UNITS } from "../model/units.js";
import { FORMATS, type Format } from "../report/render.js";
import type { Layout } from "../report/view/context.js";

export interface ReadFlags extends Omit<Overrides, "noQuotes"> {
  quotes?: boolean;
  archive?: string;
  reread?: boolean;
  include?: string[];
  exclude?: string[];
}

export interface OutputFlags {
  format?: Format;
  output?: string[];
}

export interface ReportFlags extends OutputFlags, Layout, GateOptions, Omit<CompareOptions, "claims" | "holm"> {
  claim?: string[];
  againstHistory?: number | true;
  tag?: string[];
  title?: string;
  template?: string;
}

export const repeated = (value: string, earlier: string[] = []): string[] => [...earlier, value];

const joined = (value: string, earlier?: string): string => (earlier === undefined ? value : `${earlier};${value}`);

export function number(text: string): number {
  if (!/^(?:\d+\.?\d*|\.\d+)(?:e-?\d+)?$/i.test(text)) throw new InvalidArgumentError("Give a number.");
  return Number(text);
}

export function wholeNumber(text: string): number {
  if (!/^\d{1,6}$/.test(text)) throw new InvalidArgumentError("Give a whole number.");
  return Number(text);
}

function entryCount(text: string): number {
  if (!/^\d{1,6}$/.test(text))
    throw new InvalidArgumentError("Give a number of entries, or put the option after the inputs.");
  return Number(text);
}

/** The sign is required, since "0.5" could mean 50% or half a percent. */
export function percentage(text: string): number {
  if (!text.endsWith("%") && text !== "0")
    throw new InvalidArgumentError("Give a percentage with its sign, such as 3%.");
  return number(text.replace(/%$/, "")) / 100;
}

export function addOutputOptions(command: Command, formats: readonly string[]): Command {
  return command
    .optionsGroup("Output:")
    .addOption(new Option("--format <format>", "what goes to standard output (default: text)").choices(formats))
    .option("-o, --output <file>", "also write a file, in the format that its extension names; repeatable", repeated);
}

export function addReportOptions(command: Command): Command {
  return addOutputOptions(command, FORMATS)
    .option("--explain", "add estimates, p values, the method and every run")
    .option("--full", "list every comparison of a study, and shorten nothing")
    .option("--only-changed", "leave out the workloads that did not change")
    .addOption(new Option("--sort <first>", "which changes come first").choices(["worst", "best"]))
    .option("--pivot-rows <key,key>", "the keys down the side of the pivot table", repeated)
    .option("--pivot-columns <key,key>", "the keys across its top; others are averaged over", repeated)
    .option("--title <text>", "a title for the report")
    .option("--template <file>", "print your own Handlebars template instead")
    .optionsGroup("Verdict:")
    .option("--baseline <build>", "the build that the others are compared with")
    .option(
      "--metric <name[:higher|:lower]>",
      "what the verdict rests on (tps, time, p99, ...), and which way is better; repeatable",
      repeated,
    )
    .option("--claim <gain>", "check a claim: 14%, 2x or 2-3x; repeatable", repeated)
    .addOption(
      new Option("--fail-on <gate>", "exit 1 when a primary comparison ends so, or a candidate is broken").choices([
        "worse",
        "not-better",
      ]),
    )
    .option("--strict", "the gate also fails what it cannot test, or reads in doubt")
    .option("--allow-missing", "the gate lets a candidate lack workloads")
    .option(
      "--against-history [n]",
      "compare with the last n matching entries of the archive (default: 20)",
      entryCount,
    )
    .option("--tag <key=value>", "only entries with this tag are that history; repeatable", repeated)
    .addOption(new Option("--method <test>", "override the choice of test").choices(["welch", "rank"]))
    .option("--paired", "pair the builds' runs in order")
    .option("--alpha <level>", "significance level (default: 0.05)", number)
    .option("--margin <percent>", "a change too small to matter (default: 3%)", percentage)
    .option("--noise <percent>", "assumed run-to-run noise, for single runs", percentage)
    .option(
      "--batch-noise <percent>",
      "assumed noise between batches, for the overall verdict (default: 3% or 4%)",
      percentage,
    );
}

export function addArchiveOption(command: Command): Command {
  return command
    .optionsGroup("Archive:")
    .option(
      "--archive <path|url>",
      "a file or postgres:// URL (default: $PGVERDICT_ARCHIVE, else in your data folder)",
    );
}

export function addReadOptions(command: Command): Command {
  command
    .optionsGroup("Reading:")
    .option("--build-key <key>", "the key that is the build, or none")
    .option("--columns <names>", "name a table's columns in order: build,clients,-,run,tps; repeatable", joined)
    .option(
      "--pin <what=role>",
      "settle one decision: NAME=build, 12=ignore, 12=confirm, 12=build:master; repeatable",
      repeated,
    )
    .option("--include <glob>", "read only these files of a folder; repeatable", repeated)
    .option("--exclude <glob>", "leave out these files of a folder; repeatable", repeated)
    .option("--set <[input:]key=value>", "set a config key; repeatable", repeated)
    .option("--path-pattern <pattern>", "take keys from paths: '{build}/c{clients}-{run}.log'")
    .option("--rename <old=new>", "rename or merge builds or workloads; repeatable", repeated)
    .option("--ignore <key>", "compare across a config key; repeatable", repeated)
    .option("--filter <condition>", "keep runs with key=a,b, key!=a, key>=8 or run>1; repeatable", repeated)
    .option("--no-quotes", "leave out quoted results")
    .addOption(new Option("--decimal <mark>", "how to read 1,234").choices(["point", "comma"]))
    .addOption(new Option("--unit <unit>", "of numbers that state none").choices(GIVEN_UNITS))
    .option("--skip-warmup <seconds>", "leave out the start of every run (needs -P or -l)", number)
    .option("--merge-logs", "-l logs that overlap in time are one run from several hosts");
  return addArchiveOption(command).option("--reread", "parse @NAME entries again from their stored text");
}
