import type { Line } from "../text/line.js";
import { endOf, type Format, labelsBeside, toolRun } from "./format.js";

/** The order of the two figures changed in version 4.0, and a setting brings the old one back. */
const RESULT =
  /^(.{0,120}?)(?:Vuser \d+: ?)?(?:TEST RESULT ?: ?)?System achieved (?=.{0,60}?(\d{1,12}) NOPM)(?=.{0,60}?(\d{1,12}) [a-zA-Z ]{0,24}TPM)/;
const STARTS = /^Vuser 1: ?Beginning rampup/;
const USERS = /(\d+) (?:Active )?Virtual Users configured/;
const FAILED = /^(?:Vuser \d+:FINISHED FAILED|Error in Virtual User \d+)/;
const CHATTER = /^\s*(?:Vuser \d+[: ]|\d+ [\w ]{1,20} tpm$|ALL VIRTUAL USERS|\d+ Virtual Users Created)/;

/** The lines of the same test above a result, nearest first. */
function testAbove(lines: readonly Line[], at: number): string[] {
  const own: string[] = [];
  for (let back = at - 1; back >= 0 && !lines[back]?.text.includes("System achieved"); back--)
    own.push(lines[back]?.text ?? "");
  return own;
}

/** How far above a test's start the result of the one before is looked for. */
const REACH = 500;

/** Whether a log's later test starts at a line, and gives no result before the next starts. */
function lacksResult(lines: readonly Line[], at: number): boolean {
  const isResult = (text = ""): boolean => text.includes("System achieved");
  if (lines[at - 1]?.text !== "Vuser 1:RUNNING") return false;
  const end = endOf(lines, at + 1, (text) => !isResult(text) && !STARTS.test(text));
  return !isResult(lines[end]?.text) && lines.slice(Math.max(0, at - REACH), at).some(({ text }) => isResult(text));
}

/** HammerDB's TPROC-C: one result line is one run. TPM counts all the server's commits, so NOPM comes first. */
export const hammerdb: Format = {
  name: "hammerdb",

  read(lines, at) {
    const line = lines[at] as Line;
    const [, before, nopm, tpm] = (line.text.includes("System achieved") && RESULT.exec(line.text)) || [];
    if (STARTS.test(line.text) && lacksResult(lines, at))
      return { runs: [toolRun("hammerdb", [line], { metrics: {}, failure: "it has no result" })], end: at + 1 };
    if (nopm === undefined)
      return CHATTER.test(line.text) || FAILED.test(line.text) || USERS.test(line.text.slice(0, 100))
        ? { runs: [], end: at + 1 }
        : undefined;
    const above = testAbove(lines, at);
    const users = above.map((text) => USERS.exec(text.slice(0, 200))?.[1]).find(Boolean);
    // The failures of an earlier test are printed after its result, and before this one's start.
    const start = above.findIndex((text) => /Vuser 1:RUNNING|Beginning rampup/.test(text));
    const hasFailed = above.slice(0, start < 0 ? undefined : start).some((text) => FAILED.test(text));
    const run = toolRun("hammerdb", [line], {
      metrics: { nopm: Number(nopm), tpm: Number(tpm) },
      failure: hasFailed ? "a virtual user failed" : undefined,
      load: users ? { clients: Number(users) } : {},
      labels: labelsBeside(line, before),
    });
    return { runs: [run], end: at + 1 };
  },

  suggest: () => ({
    words: ["./hammerdbcli", "auto", "TEST.tcl"],
    hasFixedPort: true,
    advice: ["Put the test's script in TEST.tcl."],
  }),
};
