import { describe, expect, test } from "vitest";
import { readText } from "../../src/index.js";
import { cellsIn, cellsOf, summary } from "../support/runs.js";

const FIRST = [{ master: [100.5], patched: [90.5] }];
const SECOND = [{ master: [112.5], patched: [104.5] }];
const LAYOUTS = {
  columns: (a, b) => `build,${a},${b}\nmaster,100.5,112.5\npatched,90.5,104.5\n`,
  rows: (a, b) => `| | master | patched |\n|---|---|---|\n| ${a} | 100.5 | 90.5 |\n| ${b} | 112.5 | 104.5 |\n`,
  "a long file": (a, b) =>
    `build,metric,value\nmaster,${a},100.5\nmaster,${b},112.5\npatched,${a},90.5\npatched,${b},104.5\n`,
  "each build's columns": (a, b) =>
    `query,master_${a},master_${b},patched_${a},patched_${b}\nq1,100.5,112.5,90.5,104.5\n`,
};

describe.each(Object.entries(LAYOUTS))("two names for one kind of measure, in %s", (_, layout) => {
  test.each([
    ["execution_time_ms", "total_time_ms", "time_ms", "total_time_ms"],
    ["wall_time_ms", "time_ms", "wall_time_ms", "time_ms"],
    ["latency_ms", "response_time_ms", "latency_avg_ms", "response_time_ms"],
    ["throughput", "tps", "throughput_per_s", "tps"],
  ])("%s and %s are no repeats", async (a, b, first, second) => {
    const dataset = await readText(layout(a, b));
    expect([cellsOf(dataset, first), cellsOf(dataset, second)]).toEqual([FIRST, SECOND]);
  });
});

test.each([
  "master: execution time 100.5 ms, total time 112.5 ms\npatched: execution time 90.5 ms, total time 104.5 ms",
  "master:\nExecution Time: 100.5 ms\nTotal time: 112.5 ms\n\npatched:\nExecution Time: 90.5 ms\nTotal time: 104.5 ms",
])("nor are the two times of %j", async (text) => {
  const dataset = await readText(text);
  expect([cellsOf(dataset, "time_ms"), cellsOf(dataset, "total_time_ms")]).toEqual([FIRST, SECOND]);
});

test("numbered columns of two times are the runs of each", async () => {
  const head = "build,run1_exec_time_ms,run1_total_time_ms,run2_exec_time_ms,run2_total_time_ms";
  const dataset = await readText(`${head}\nmaster,100.5,103.5,101.5,104.5\npatched,90.5,93.5,91.5,94.5\n`);
  expect(cellsOf(dataset, "total_time_ms")).toEqual([{ master: [103.5, 104.5], patched: [93.5, 94.5] }]);
});

test("tables that prose parts may word their one measure differently", async () => {
  const table = (head, a, b) => `| build | ${head} |\n|---|---|\n| master | ${a} |\n| patched | ${b} |\n`;
  const text = `${table("execution time (ms)", 100.5, 90.5)}\nThen I ran it on a larger table.\n\n${table("elapsed (ms)", 112.5, 104.5)}`;
  expect(await cellsIn(text, {}, "time_ms")).toEqual([...FIRST, ...SECOND]);
});

test.each([
  ["Execution time", "Total time"],
  ["Logs", "Metrics"],
])("the headings %s and %s are two workloads", async (a, b) => {
  const text = `## ${a}\nmaster: 100.5 ms\npatched: 90.5 ms\n\n## ${b}\nmaster: 112.5 ms\npatched: 104.5 ms\n`;
  expect(await cellsIn(text, {}, "time_ms")).toEqual([...FIRST, ...SECOND]);
});

test("so are the labels data and log", async () => {
  const text = "master:\ndata: 100.5 ms\nlog: 112.5 ms\n\npatched:\ndata: 90.5 ms\nlog: 104.5 ms\n";
  expect(await cellsIn(text, {}, "time_ms")).toEqual([...FIRST, ...SECOND]);
});

test("headings that only announce results part no runs", async () => {
  const text = `master\n\n## Results\n${summary({ tps: 100.5 })}\n## Benchmark output\n${summary({ tps: 101.5 })}`;
  expect((await cellsIn(text)).map(Object.values)).toEqual([[[100.5, 101.5]]]);
});

test("beside columns of measures, a column called metric names the workloads", async () => {
  const text =
    "build,metric,qps,p50_ms\nmaster,cosine,100.5,9.1\nmaster,l2,112.5,8.2\npatched,cosine,90.5,9.9\npatched,l2,104.5,8.8\n";
  expect(await cellsIn(text, {}, "qps")).toEqual([...FIRST, ...SECOND]);
});

test("in a data file, avg beside count is a query", async () => {
  const text = "query,build,time_ms\ncount,master,100.5\navg,master,112.5\ncount,patched,90.5\navg,patched,104.5\n";
  expect(await cellsIn(text, {}, "time_ms")).toEqual([...FIRST, ...SECOND]);
});

test("a list that words one measure anew from line to line has repeats", async () => {
  const text = "master:\nruntime: 100.5 ms\nrun time: 101.5 ms\n\npatched:\nruntime: 90.5 ms\nruntime: 91.5 ms\n";
  expect(await cellsIn(text, {}, "time_ms")).toEqual([{ master: [100.5, 101.5], patched: [90.5, 91.5] }]);
});

test("an average that closes a table is no query, though one is called count", async () => {
  const text = "query,master_ms,patched_ms\ncount,100.5,90.5\njoin,112.5,104.5\nAVG,106.5,97.5\n";
  expect(await cellsIn(text, {}, "time_ms")).toEqual([...FIRST, ...SECOND]);
});
