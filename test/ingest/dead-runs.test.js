import { expect, test } from "vitest";
import { read, readText } from "../../src/index.js";
import { pgverdict } from "../support/cli.js";
import { folderWith } from "../support/files.js";
import { cellsOf, codesOf, summary, tpsLine } from "../support/runs.js";

const log = (...rates) => rates.map((tps) => summary({ tps })).join("");
const MASTER = log(5000.5, 5010.5, 4990.5);
const statusesOf = ({ runs }, name) => runs.filter(({ build }) => build === name).map(({ status }) => status);
const gate = async (files, input = "") =>
  (await pgverdict([`${folderWith(files)}/${input}`, "--fail-on", "worse"])).status;
const ONE_DEAD = ["complete", "complete", "incomplete"];

test.each([
  "pgbench (15.4)\nstarting vacuum...end.",
  "pgbench (15.4)\nstarting vacuum...end.\nKilled",
  "pgbench (15.4)\n./bench.sh: line 14: 3133 Segmentation fault      (core dumped) pgbench -c 8",
  'pgbench (15.4)\npgbench: error: could not count number of branches: ERROR:  relation "b" does not exist',
  "pg_ctl: could not start server\nExamine the log output.",
])("a log that ends in %j has one failed run", async (ending) => {
  const files = { "master.log": MASTER, "patched.log": `${log(5001.5, 5011.5)}${ending}\n` };
  expect(statusesOf(await read([folderWith(files)]), "patched")).toEqual(ONE_DEAD);
  expect(await gate(files)).toBe(1);
});

test("so has one with a banner that the next one follows", async () => {
  const { runs } = await readText(`${log(5001.5)}pgbench (15.4)\n${log(5011.5)}`);
  expect(runs.map(({ status }) => status)).toEqual(["complete", "incomplete", "complete"]);
});

test.each([
  ["what --version prints", `pgbench (PostgreSQL) 15.4\n${MASTER}pgbench (PostgreSQL) 15.4\n`],
  [
    "an error that prose quotes",
    `${MASTER}\nAn earlier version of this did fail, and I then saw this.\n\nPANIC:  stuck spinlock`,
  ],
  ["a sentence that quotes one", `${MASTER}With the patch I no longer get "PANIC:  stuck spinlock" here.\n`],
  ["a standby's farewell", `${MASTER}psql: error: server closed the connection unexpectedly\n`],
  ["a banner above a cut summary", [1, 2, 3].map((run) => `pgbench (15.4)\n[snip]\n${tpsLine(5000 + run)}`).join("")],
  [
    "an echo of the next line's label",
    [1, 2, 3].map((run) => `run ${run}\nrun ${run} ${tpsLine(5000 + run)}`).join(""),
  ],
  ["the banner of each run's warm-up", [1, 2, 3].map((run) => `pgbench (15.4)\n${log(5000.5 + run)}`).join("")],
  ["an error of the set-up", `pg_ctl: could not start server\n${MASTER}`],
])("%s is no failed run", async (_, text) => {
  expect((await readText(text)).runs.map(({ status }) => status)).toEqual(["complete", "complete", "complete"]);
});

test.each([
  ["Time: 799.029 ms", "psql:q.sql:5: server closed the connection unexpectedly"],
  [" Execution Time: 501.466 ms", "ERROR:  canceling statement due to statement timeout"],
])("a statement that ends without its %j has failed", async (result, error) => {
  const session = (...ends) => ends.map((end) => `select count(*) from orders;\n${end}\n`).join("");
  const dataset = await readText(`master:\n${session(result, result)}\npatched:\n${session(result, result, error)}`);
  expect(statusesOf(dataset, "patched")).toEqual(ONE_DEAD);
});

test("a label with nothing behind it, among grepped lines, is a failed run", async () => {
  const lines = (build, ...rates) =>
    rates.map((tps, at) => `${build} run ${at + 1}: ${tps ? tpsLine(tps) : "\n"}`).join("");
  const dataset = await readText(lines("main", 900.5, 901.5, 902.5) + lines("pr", 903.5, 0, 904.5));
  expect(statusesOf(dataset, "pr")).toEqual(["complete", "incomplete", "complete"]);
  expect(new Set(dataset.runs.map(({ cell }) => cell)).size).toBe(1);
});

test("the only file of errors fails its run", async () => {
  const files = Object.fromEntries(
    ["main", "pr"].flatMap((build) =>
      [1, 2, 3].map((run) => [`${build}/run${run}.log`, log(5000 + run + build.length / 10)]),
    ),
  );
  files["pr/run3.err"] = "pgbench: error: Run was aborted; the above results are incomplete.\n";
  expect(statusesOf(await read([folderWith(files)]), "pr").slice(0, 3)).toEqual(ONE_DEAD);
});

const csv = (head, cellOf) =>
  [
    `branch,run,${head}`,
    ...["main", "pr"].flatMap((build) => [1, 2, 3].map((run) => `${build},${run},${cellOf(build, run)}`)),
  ].join("\n");

test.each([
  ["returncode", "0", "-9"],
  ["retval", "0", "2"],
  ["ret", "0", "1"],
  ["outcome", "completed", "aborted"],
  ["state", "done", "cancelled"],
  ["correct", "yes", "no"],
])("a column called %s tells which run failed", async (name, good, bad) => {
  const text = csv(`seconds,${name}`, (build, run) => `12.0${run},${build === "pr" && run === 3 ? bad : good}`);
  expect(statusesOf(await readText(text), "pr")).toEqual(ONE_DEAD);
});

test.each(["None", "❌"])("%s in place of a result is a failed run", async (cell) => {
  const text = csv("time_ms", (build, run) => (build === "pr" && run === 3 ? cell : `12.0${run}`));
  expect(statusesOf(await readText(text), "pr")).toEqual(ONE_DEAD);
});

test.each([
  ["failed_txns", 1],
  ["num_failed", 1],
  ["serialization_failures", 1],
  ["aborts", 1],
  ["checkpoint_writes", 0],
])("beside tps, a rise in %s gives the gate's status %i", async (name, status) => {
  const text = csv(`tps,${name}`, (build, run) => `500${run}.5,${build === "pr" ? 90_011 + run : 0}`);
  expect(await gate({ "results.csv": text }, "results.csv")).toBe(status);
});

const LISTS = {
  "a column of figures": (build, cells) => `${build}:\n${cells((tps) => `${tps} tps`).join("\n")}\n`,
  "a column of grepped lines": (build, cells) => `${build}:\n${cells((tps) => tpsLine(tps).trim()).join("\n")}\n`,
  "a list with commas": (build, cells) => `${build} (tps): ${cells(String).join(", ")}`,
  "a list with slashes": (build, cells) => `${build} (tps): ${cells(String).join(" / ")}`,
  "lines of pairs": (build, cells) =>
    cells(String)
      .map((cell, at) => `build=${build} run=${at + 1} tps=${cell}`)
      .join("\n"),
};

test.each(Object.keys(LISTS))("a word stands for a failed run anywhere in %s", async (name) => {
  for (const word of ["FAILED", "crashed", "OOM", "DNF"])
    for (const place of [0, 1, 2]) {
      const master = LISTS[name]("master", (shown) => [5213, 5230, 5222].map(shown));
      const patched = LISTS[name]("patched", (shown) => [5520, 5537].map(shown).toSpliced(place, 0, word));
      const dataset = await readText(`${master}\n${patched}\n`);
      expect(cellsOf(dataset), patched).toEqual([{ master: [5213, 5230, 5222], patched: [5520, 5537] }]);
      expect(statusesOf(dataset, "patched").sort(), patched).toEqual(ONE_DEAD);
    }
});

const timings = (...times) => times.map((time) => `Time: ${time} ms\n`).join("");

test.each([
  "Segmentation fault reported last week is fixed in this version too.",
  "No space left on device errors are gone, as it spills less.",
  "Fixes: PANIC: stuck spinlock detected",
  "Before the fix:\n\nERROR:  out of memory",
  "## Original bug\n```\nERROR:  out of memory\n```",
])("%j below the results tells of no failed run", async (ending) => {
  const text = `master:\n${timings(120.1, 121.2)}\npatched:\n${timings(110.1, 111.2)}\n${ending}\n`;
  expect((await readText(text)).runs.map(({ status }) => status)).toEqual(Array(4).fill("complete"));
});

test("a remark between a banner and its summary fails no run", async () => {
  const text = MASTER.replaceAll(/^pgbench \(.*\n/gm, "").replaceAll(
    /^transaction type/gm,
    "pgbench (15.4)\n[snip]\n$&",
  );
  expect(text.match(/\[snip\]/g)).toHaveLength(3);
  expect((await readText(text)).runs.map(({ status }) => status)).toEqual(Array(3).fill("complete"));
});

test.each([
  (build, time) => `${build}:\nsuccess\n${time}.1 ms\n${time}.3 ms\nfailure\n2${time}.1 ms\n2${time}.3 ms\n\n`,
  (build, time) => `${build}: lock timeout, ${time}0 ms, ${time}1 ms\n`,
  (build, time) => `${build}: aborted, ${time}00 tps, ${time}.6 ms\n`,
])("a case that is named after a failure is no failed run (%#)", async (written) => {
  const { runs } = await readText(written("master", 12) + written("patched", 11));
  expect(new Set(runs.map(({ status }) => status))).toEqual(new Set(["complete"]));
  expect(new Set(runs.map(({ build }) => build)).size).toBe(2);
});

const amidRuns = (message, ...later) =>
  `=== master ===\n${MASTER}=== patched ===\n${log(5001.5)}${message}\n${log(...later)}`;

test.each([
  "./bench.sh: line 14: pgbench: command not found",
  "./bench.sh: 14: pgbench: not found",
  "./bench.sh: line 14:  3133 Killed                  taskset -c 0-3 pgbench -c 8",
  "./bench.sh: line 14: /opt/pg/bin/pgbench: No such file or directory",
  "pgbench: error while loading shared libraries: libpq.so.5: cannot open shared object file",
  "pg_ctl: could not start server",
])("%j in place of a run is a failed one", async (message) => {
  const dataset = await readText(amidRuns(message, 5011.5));
  expect(statusesOf(dataset, "patched")).toEqual(["complete", "incomplete", "complete"]);
  expect(cellsOf(dataset)).toEqual([{ master: [5000.5, 5010.5, 4990.5], patched: [5001.5, 5011.5] }]);
});

test.each([
  ["pg_ctl: could not start server\nExamine the log output.\nserver started", true],
  ["./bench.sh: line 9:  311 Segmentation fault      (core dumped) perf report", true],
  ["./bench.sh: line 9:  311 Killed                  vmstat 1", false],
  ["./bench.sh: line 9:  311 Killed                  tail -f /var/log/pgbench.log", false],
  ["./bench.sh: line 3: cd: /home/postgres: Permission denied", false],
  ["./bench.sh: line 9:  311 Killed                  pidstat -C pgbench 1", false],
  ['./bench.sh: line 9:  311 Killed                  psql -c "select pg_sleep(9999)"', false],
  ["./bench.sh: line 7: numactl: command not found", false],
  ["cp: error writing '/mnt/old/x.tar': No space left on device", false],
  ["rm: cannot remove '/tmp/x': No such file or directory", false],
])("%j fails and parts no runs where none is missing", async (message, isNoted) => {
  const dataset = await readText(amidRuns(message, 5011.5, 4991.5));
  expect(dataset.runs).toHaveLength(6);
  expect(cellsOf(dataset)).toEqual([{ master: [5000.5, 5010.5, 4990.5], patched: [5001.5, 5011.5, 4991.5] }]);
  expect(codesOf(dataset)).toEqual(isNoted ? ["logged-error"] : []);
});

test.each(["pgbench -c 8", "$PGBENCH -c 8", "./run.sh", "perf record pgbench -c 8"])(
  "a crash of %j counts, though the script ran it again",
  async (command) => {
    const text = amidRuns(`./bench.sh: line 9: 311 Segmentation fault      (core dumped) ${command}`, 5011.5, 4991.5);
    expect(await gate({ "all.log": text }, "all.log")).toBe(1);
  },
);

test("an error that left no gap fails only a strict gate", async () => {
  const file = `${folderWith({ "all.log": amidRuns("pg_ctl: could not start server\nserver started", 5011.5, 4991.5) })}/all.log`;
  expect((await pgverdict([file, "--fail-on", "worse"])).status).toBe(0);
  expect((await pgverdict([file, "--fail-on", "worse", "--strict"])).status).toBe(1);
});

test("the baseline's last failure does not hide a candidate's", async () => {
  const dead = "./bench.sh: line 14: pgbench: command not found\n";
  const dataset = await readText(`=== master ===\n${MASTER}${dead}=== patched ===\n${dead}`);
  expect(statusesOf(dataset, "patched")).toEqual(["incomplete"]);
});

test("the gate warns of a candidate with fewer runs", async () => {
  const folder = folderWith({ "master.log": MASTER + log(5002.5), "patched.log": log(5001.5, 5011.5, 4991.5) });
  const { status, stderr } = await pgverdict([folder, "--fail-on", "worse"]);
  expect(status).toBe(0);
  expect(stderr.replace(/\s+/g, " ")).toContain('"patched" has fewer runs than "master", 3 against 4');
});

test.each([
  ["make: *** [Makefile:12: all] Error 2", 1],
  ["ninja: build stopped: subcommand failed.", 1],
  ["make: *** [Makefile:12: all] Error 2\nmake: Leaving directory '/src'", 1],
  ["make: *** [Makefile:12: docs] Error 1 (ignored)", 0],
  ["make: *** No rule to make target 'distclean'.  Stop.\ngcc -o postgres main.o", 0],
])("a folder with only a build log that ends in %j gives the gate's status %i", async (ending, status) => {
  const files = { "master/runs.log": MASTER, "v1/runs.log": log(5001.5, 5011.5, 4991.5), "v2/make.log": `${ending}\n` };
  expect(await gate(files)).toBe(status);
});

test.each([
  ["failed_pct", ""],
  ["Error %", ""],
  ["failed (%)", ""],
  ["errors", "%"],
  ["error_rate", ""],
])("a rise in the share under %j trips the gate", async (name, sign) => {
  const text = (share) =>
    csv(`tps,${name}`, (build, run) => `500${run}.5,${build === "pr" ? share : 0}.0${run}${sign}`);
  expect(await gate({ "results.csv": text(31) }, "results.csv")).toBe(1);
  expect(await gate({ "results.csv": text(0) }, "results.csv")).toBe(0);
});

test("a server that never started counts, though runs follow", async () => {
  expect(await gate({ "all.log": amidRuns("pg_ctl: could not start server", 5011.5, 4991.5) }, "all.log")).toBe(1);
});

test("a statement that failed under perf stat is no fast run", async () => {
  const report = (seconds) =>
    `\n Performance counter stats for 'psql -f q.sql':\n\n       ${seconds} seconds time elapsed\n\n`;
  const error = 'ERROR:  relation "payment" does not exist\nLINE 1: update payment set amount = 1;\n               ^\n';
  const files = {
    "master.log": ["4.139", "4.175"].map((seconds) => `UPDATE 100\n${report(seconds)}`).join(""),
    "patched.log": ["0.041", "0.040"].map((seconds) => error + report(seconds)).join(""),
  };
  expect(statusesOf(await read([folderWith(files)]), "patched")).toEqual(["incomplete", "incomplete"]);
  expect(await gate(files)).toBe(1);
});

test("a gate that passes says so if the candidate is worse overall", async () => {
  const rows = [1, 2, 3, 4, 5, 6].map((at) => `q${at},${at * 1000 + 7},${at * 500 + 3}\n`).join("");
  const folder = folderWith({ "tps.csv": `workload,master_tps,patched_tps\n${rows}` });
  expect(await pgverdict([folder, "--fail-on", "worse"])).toMatchObject({
    status: 0,
    stderr: expect.stringMatching(/is worse overall \(-50\.0%\)/),
  });
});

test("perf that watched the system until it was interrupted has not failed", async () => {
  const report = "^C\n Performance counter stats for 'system wide':\n\n       10.139 seconds time elapsed\n";
  expect(statusesOf(await readText(`master:\n${report}`), "master")).toEqual(["complete"]);
});

test("a test of HammerDB that starts and gives no result has failed", async () => {
  const start = "Vuser 1:RUNNING\nVuser 1:Beginning rampup time of 2 minutes\n";
  const whole = `${start}Vuser 1:TEST RESULT : System achieved 133646 NOPM from 307385 PostgreSQL TPM\n`;
  expect(statusesOf(await readText(`patched:\n${whole}${whole}${start}`), "patched")).toEqual(ONE_DEAD);
});

test("a command that fails while perf watches the whole system is a failed run", async () => {
  const report = " Performance counter stats for 'system wide':\n\n       0.039 seconds time elapsed\n";
  const { runs } = await readText(`ERROR:  relation "t" does not exist\n\n${report}`);
  expect(runs.map(({ status }) => status)).toEqual(["incomplete"]);
});
