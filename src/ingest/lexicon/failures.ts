/** How people say that a run ended without its result, as a pattern to be matched in any letter case. */
export const FAILED =
  "(?:crash(?:e[sd])?|segfault(?:s|ed)?|segmentation fault|h[au]ngs?|abort(?:s|ed)?|killed|cancel+ed|oom|out of memory|time[ds]?[ -]?out|fail(?:s|ed|ure)?|g[ai]ve up|dnf|(?:did ?n[o']t|does ?n[o']t|never) (?:finish|complete)(?:e?[sd])?|still running)";

/** What failed: "server crashed", "I gave up". After "no" or a preposition nothing did. */
export const SUBJECT = "(?:(?!(?:no|not|nothing|never|none|without|after|before|with|on|per|until|if) )[a-z]+ ){0,2}";

const FAILURE = new RegExp(
  String.raw`^\(?(?:${SUBJECT}${FAILED}(?: it)?|error|panic|deadlock|too many (?:connections|clients))(?: (?:half|mid)way(?: through)?| here| (?:with|after|before|on|in|at|due|by|during) .*|, (?:skipp|continu|retry)ing| \(.*\))?\)?\.?$`,
  "i",
);

/** Whether some words, where a figure was due, say that its run failed. */
export function saysFailure(words: string): boolean {
  return words.length < 100 && FAILURE.test(words);
}

/** The same where a name may stand too, as "statement timeout" and "post crash" may be. */
export function reportsFailure(words: string): boolean {
  return saysFailure(words) && /ed\b|^(?:fail|error|seg|oom|out of|did|dnf)/i.test(words);
}

/** The same beside a figure, where "one run failed" and "master crashed here" speak of something else. */
export function saysRunFailed(words: string): boolean {
  return (
    reportsFailure(words) && /^\(?(?:(?:the )?(?:server|backend|postmaster|pgbench) |crashed|segfault)/i.test(words)
  );
}

/** "exit code: 1" or "rc=1", as a pattern whose one group is the number. */
export const EXIT_STATUS = String.raw`(?:exit(?:ed with)?(?:[ _]?(?:code|status))?|return code|rc(?= ?[:=]))(?: ?[:=] ?| )(\d{1,3})`;

/** A benchmark's program or a variable that holds it, and no file or folder of that name. */
const BENCHMARK = String.raw`(?:[^\s:]*/|"?\$\{?)?(?:pgbench|psql|sysbench|PGBENCH|PSQL)(?![\w./-])`;
/** The shell's notice of a crash, which ends in the command. */
const CRASH = String.raw`(?:^|(?<=\d ))(?:Segmentation fault(?! [a-z])|Aborted +\(core)`;
const MONITOR = ".{0,40}? (?:perf|[a-z]{2,3}stat|sar|top|tail|strace|bpftrace) ";

/** What the server, a client or the shell prints when no run can go on. */
export const FATAL_MESSAGE = new RegExp(
  [
    "PANIC: |Run was aborted|pgbench: (?:fatal|error): could not",
    `${CRASH}(?!${MONITOR}(?!.*${BENCHMARK}))`,
    String.raw`(?<=\d )(?:Killed|Bus error)(?!${MONITOR}|.{0,60}psql) .{0,100}?(?<= )${BENCHMARK}`,
    `(?<=^|: )${BENCHMARK}: (?:(?:command )?not found|No such file or directory|Permission denied|error while loading shared lib|symbol lookup error)`,
  ].join("|"),
);

/** What ends a run unless the script tries again, or it is a monitor's trouble. */
export const SURVIVABLE_MESSAGE = new RegExp(`No space left on device(?! [a-z])|pg_ctl: could not start|${CRASH}`);

/** How make or ninja ends a build that failed. */
export const BUILD_FAILURE =
  /(?:^|\n)(?:g?make(?:\[\d+\])?: \*\*\* .*(?<!\(ignored\))|ninja: build stopped: .*)(?:\r?\n.*Leaving directory.*)*$/;

/** What ends a timed statement. Most errors are harmless: an opening DROP, a retry, a setting that one build lacks. */
export const FATAL_TO_STATEMENT =
  /ERROR: +(?:out of memory|canceling statement|invalid memory alloc|could not (?:write to|extend) file)|server closed the connection unexpectedly/;
