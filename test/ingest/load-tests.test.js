import { expect, test } from "vitest";
import { compare, readText } from "../../src/index.js";
import { cellsOf, summary } from "../support/runs.js";
import { readFolder, SAMPLES } from "../support/two-builds.js";

const perf = (seconds) =>
  `\n Performance counter stats for './tpcc.lua --threads=8 --tables=10 run':\n\n  29,808,369      dTLB-loads\n\n  ${seconds} seconds time elapsed\n\n`;
const BANNER =
  "sysbench 1.0.20 (using bundled LuaJIT 2.1.0-beta2)\n\nRunning the test with following options:\nNumber of threads: 8\n\n";
const timedRun = (tps) =>
  `${BANNER}SQL statistics:\n    transactions:   60000 (${tps} per sec.)\n\nGeneral statistics:\n    total time:   60.0010s\n${perf("60.250000000")}`;

test("perf's counters belong to the load test that it timed, and a failed test fails once", async () => {
  const refusal =
    'FATAL: Connection to database failed: Connection refused\n\tIs the server running on host "db" and accepting\n\tTCP/IP connections on port 5432?\n\n';
  const dataset = await readFolder([
    ["master/out.log", SAMPLES.master.map(timedRun).join("")],
    ["patched/out.log", `${BANNER}${refusal}${refusal}${perf("0.030000000")}${SAMPLES.patched.map(timedRun).join("")}`],
  ]);
  expect(cellsOf(dataset)).toEqual([SAMPLES]);
  expect(dataset.runs.map(({ metrics }) => metrics.dtlb_loads)).toEqual([
    ...Array(3).fill(29808369),
    undefined,
    ...Array(3).fill(29808369),
  ]);
  expect(
    compare(dataset)
      .comparisons.filter(({ primary }) => primary)
      .map(({ metric }) => metric),
  ).toEqual(["tps"]);
});

test("a stopwatch that ran shorter than the load test above it timed something else", async () => {
  const time = (seconds) => `\nreal\t0m${seconds}s\nuser\t0m1.000s\nsys\t0m0.500s\n`;
  const counts = [];
  for (const seconds of ["30.021", "55.021", "12.021"])
    counts.push((await readText(summary({ tps: 1000.5 }) + time(seconds))).runs.length);
  expect(counts).toEqual([1, 1, 2]);
});

test("a stopwatch that tells of a crash, or names another command, stays a run of its own", async () => {
  const crashed = "Command terminated by signal 11\n1.00user 0.50system 0:30.02elapsed 5%CPU\n";
  const other = " Performance counter stats for 'psql -f q1.sql':\n\n  40.100000000 seconds time elapsed\n";
  const statuses = [];
  for (const report of [crashed, other])
    statuses.push((await readText(summary({ tps: 1000.5 }) + report)).runs.map(({ status }) => status));
  expect(statuses).toEqual([
    ["complete", "incomplete"],
    ["complete", "complete"],
  ]);
});

test("sysbench's reports as CSV are the progress of one whole run", async () => {
  const reports =
    "Threads started!\n\n1,8,978.39,19359.52,13458.52,3888.61,2087.03,12.79,0.00,0.00\n2,8,0.00,0.00,0.00,0.00,0.00,0.00,0.00,0.00\n";
  const { runs } = await readText(`${BANNER}${reports}SQL statistics:\n    transactions:   978 (489.20 per sec.)\n`);
  expect(runs).toMatchObject([
    { status: "complete", config: { clients: 8 }, metrics: { tps: 489.2 }, progress: [{ tps: 978.39 }, { tps: 0 }] },
  ]);
});

test("sysbench keeps its threads and its summary whole under --forced-shutdown", async () => {
  const text = `${BANNER}Forcing shutdown in 63 seconds\n\nThreads started!\n\nSQL statistics:\n    transactions:   60000 (1000.50 per sec.)\n\nNumber of unfinished transactions on forced shutdown: 3\n\nGeneral statistics:\n    total time:   60.0010s\n`;
  expect((await readText(text)).runs).toMatchObject([{ config: { clients: 8 }, details: { seconds: 60.001 } }]);
});

test("sysbench 0.5 without transactions is judged by its queries", async () => {
  const output = (rate) =>
    `sysbench 0.5:  multi-threaded system evaluation benchmark\n\nNumber of threads: 32\n\nOLTP test statistics:\n` +
    `    transactions:        0      (0.00 per sec.)\n    read/write requests: ${rate * 60} (${rate}.00 per sec.)\n`;
  const { runs } = await readText(`master:\n${output(9000)}\npatched:\n${output(4500)}`);
  expect(runs.map(({ metrics }) => metrics)).toEqual([{ qps: 9000 }, { qps: 4500 }]);
});
