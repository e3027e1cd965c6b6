import { configValue } from "../../model/config.js";
import type { Config } from "../../model/schema/run.js";
import type { Options } from "../formats/format.js";
import { formatRunBy } from "../formats/registry.js";
import { LONG_LINE } from "../text/line.js";
import { shellWords } from "../text/shell.js";

/** A shell line that runs a benchmark tool. */
export interface Command extends Options {
  text: string;
  line: number;
  tool: string;
  /** From PGOPTIONS. */
  settings: Config;
  /** Config keys that a shell loop varies, with its variable, and its values when they are written out. */
  loops: Map<string, { variable: string; values: string[] }>;
}

export type Loops = Map<string, string[]>;

const PROMPT =
  /^\s*(?:\([\w.-]+\) )?(?:\[[^\]]{1,120}\] ?[$#%]|[\w.-]+@[\w.-]+(?:[: ]\S{0,120})? ?[$#%>]|PS [^>]{1,120}>|[A-Z]:\\[^>]{0,120}>|[\w.~/:-]{0,80}\$|[❯➜]|☁ [^$]{0,100}?(?= +\S*bench -)|%(?= +(?!gain|diff|change|impr|of |cumul)[a-zA-Z./])|#(?= (?:\.?\/\w|(?:su|sudo|echo|cat|cd|ls|service|systemctl|sysctl|mount|pg_ctl|psql|uname|time) [^A-Z ]))|\+{1,3}(?= (?:\S*(?:bench|notify|pg_ctl )|for \w+ in |grep |sleep \d|tee |echo ['\d]|awk '|date \+|\(\( )))(?:\s+|$)/;
const WRAPPERS =
  /^(?:sudo|su|time|env|nice|numactl|taskset|chrt|perf|docker|podman|kubectl|ssh|timeout|nohup|exec|for|do|while|seq|cd|sleep|stdbuf|\w+=.*)$/;
const NOT_RUNNERS = /^(?:g?cc|clang|g\+\+|make|cat|ls|grep|which|man|echo|createdb|dropdb|psql|git|cp|rm|vim?)$/;
/** Commands that people paste without a prompt. */
const UNPROMPTED =
  /^\s*(?:(?:\/usr\/bin\/|\\)?time (?:-\w )?(?:\.{0,2}\/\S|\S+ .*(?:-\w|['"<>])|p(?:sql|g_\w+) )|(?:sudo|systemctl|pg_ctl(?:cluster)?|psql|hyperfine|perf (?:stat|record)) -|git (?:checkout|switch|am|apply) \S+$|export [A-Z_]+=|\.\/[\w./-]+(?: -|$)|for \w+ in .*(?:; ?do\b|\bseq\b|[\d}]$)|(?:sudo|systemctl|pg_ctl(?:cluster)?) \S)/;

/** The command on a line, without its prompt. Undefined if the line is none. */
export function shellLine(text: string): string | undefined {
  if (text.length > LONG_LINE) return undefined;
  // git's answer stands for the command, which a script's log lacks.
  const branch = /^(?:Switched to (?:a new )?branch|Already on) '(\S+)'$/.exec(text)?.[1];
  if (branch) return `git checkout ${branch}`;
  const prompt = PROMPT.exec(text)?.[0];
  return prompt === undefined ? (UNPROMPTED.test(text) ? text.trim() : undefined) : text.slice(prompt.length);
}

/** The loop variables in a shell line, each with its values if they are written out. */
export function loopsIn(text: string): [string, string[]][] {
  return [...text.matchAll(/\bfor (\w+) in ([^;]*)/g)].map(([, name = "", values = ""]) => [
    name,
    /[$`{*]/.test(values) ? [] : values.trim().split(/\s+/),
  ]);
}

function serverSettings(words: readonly string[]): Config {
  const options = words
    .map((word) => /^PGOPTIONS=(.*)|\boptions=['"]?(.*)/.exec(word))
    .map((match) => match?.[1] ?? match?.[2]);
  const pairs = [...options.join(" ").matchAll(/(?:-c ?|--)([\w.-]+)=([^\s'"]+)/g)];
  return Object.fromEntries(pairs.map(([, name = "", value = ""]) => [name.replaceAll("-", "_"), configValue(value)]));
}

/** Takes out the values that only the shell knows, and notes in `loops` which of them a loop varies. */
function withoutVariables(config: Config, variables: Loops, loops: Command["loops"]): Config {
  const known = Object.entries(config).filter(([key, value]) => {
    const name = /[${]\{?\(?(\w+)/.exec(String(value))?.[1];
    const values = variables.get(name ?? "");
    if (name && values)
      loops.set(key, { variable: name, values: values.map((each) => String(value).replace(/\$\{?\w+\}?/, each)) });
    return name === undefined;
  });
  return Object.fromEntries(known);
}

/** Reads a line that runs a benchmark. A line that only names the tool, such as a compiler's or a sentence, is none. */
export function parseCommand(line: string, number: number, earlierLoops: Loops = new Map()): Command | undefined {
  if (line.length > LONG_LINE || !/bench|test|\.lua/.test(line)) return undefined;
  const prompted = PROMPT.test(line) ? shellLine(line) : undefined;
  const text = (prompted ?? line.replace(/^\s*(?:[#*-] |run(?:ning)?:? )?/i, "")).trim();
  const words = shellWords(text);
  const at = words.findIndex((word, index) => {
    if (!formatRunBy(word)) return false;
    const before = words.slice(0, index);
    const [runner = ""] = before.slice(before.findLastIndex((each) => /^(?:[|;&]+|do)$/.test(each)) + 1);
    return (
      !/^(?:-i|--initialize)$/.test(words[index + 1] ?? "") &&
      !NOT_RUNNERS.test(runner) &&
      !/^(?:-[dUo]|[<>]+)$/.test(words[index - 1] ?? "")
    );
  });
  const [program = "", format] = [words[at], formatRunBy(words[at] ?? "")];
  if (!format || (at > 0 && prompted === undefined && !WRAPPERS.test(words[0] ?? "") && !formatRunBy(words[0] ?? "")))
    return undefined;
  const stop = words.findIndex((word, index) => index > at && /^[|;&<>#]/.test(word));
  const args = words.slice(
    at + 1,
    stop < 0 ? undefined : stop - (words[stop - 1] === "2" && text.includes("2>") ? 1 : 0),
  );
  const options = format.options?.(args);
  const hasNoOption = !args[0]?.startsWith("-") && !args[1]?.startsWith("-") && !program.includes("/");
  if (!options || (prompted === undefined && (hasNoOption || options.isLikeProse || /[:,]$/.test(text))))
    return undefined;
  const environment = words.slice(0, at).flatMap((word) => /^PG(?:HOST|PORT|DATABASE)=(.*)/.exec(word)?.[1] ?? []);
  const connection = [...environment, ...Object.values(options.target)].join(" ");
  const [variables, loops] = [new Map([...earlierLoops, ...loopsIn(text)]), new Map()];
  return {
    text,
    line: number,
    tool: format.name,
    load: withoutVariables(options.load, variables, loops),
    settings: withoutVariables(serverSettings(words), variables, loops),
    target: withoutVariables(
      { ...(connection && { connection }), ...(/\w\//.test(program) && { program }) },
      variables,
      loops,
    ),
    loops,
  };
}

/** Whether a line with no prompt is a command by its words. */
export function isTypedCommand(text: string): boolean {
  return text.length < LONG_LINE && (UNPROMPTED.test(text) || parseCommand(text, 0) !== undefined);
}

/** A command in backticks or after "label:", and the line's other text. */
export function embeddedCommand(
  text: string,
  number: number,
  loops: Loops,
): { command: Command; rest: string } | undefined {
  if (text.length > LONG_LINE || !/bench|test/.test(text)) return undefined;
  for (const [span, inner = ""] of [...text.matchAll(/`([^`]+)`/g), ...text.matchAll(/(?<=: )(\S+ -.*)$/g)]) {
    // What stands in backticks is no prose, whatever its words.
    const command = parseCommand(span.startsWith("`") && / -\w/.test(inner) ? `$ ${inner}` : inner, number, loops);
    if (command) return { command, rest: text.replace(span, " ") };
  }
  return undefined;
}
