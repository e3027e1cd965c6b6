// Runs as people first type them: on one line for each build, with few marks.

import { expect, test } from "vitest";
import { compare, gate, readText } from "../../src/index.js";
import { cellsIn } from "../support/runs.js";

test.each([
  ["before 45 46 44 ms\nafter 52 51 53 ms", [45, 46, 44], [52, 51, 53]],
  ["master 88/87/89 ms\npatched 101/100/102 ms", [88, 87, 89], [101, 100, 102]],
  ["A: 812 820 815 ms\nB: 701 695 710 ms", [812, 820, 815], [701, 695, 710]],
  ["master: 220 218 ms\npatched: 190 188 ms", [220, 218], [190, 188]],
  ["master: 220 518 ms\npatched: 190 188 ms", [220518], [190188]],
  ["old: [1020, 1040, 1010] ms\nnew: [810, 830, 800] ms", [1020, 1040, 1010], [810, 830, 800]],
  ["old = [10.2, 10.4, 10.1] ms\nnew = [8.1, 8.3, 8.0] ms", [10.2, 10.4, 10.1], [8.1, 8.3, 8]],
  ["master: .52 .53 .51 s\npatched: .61 .62 .60 s", [520, 530, 510], [610, 620, 600]],
  ["old 04:10 04:12 04:08\nnew 05:30 05:28 05:35", [250e3, 252e3, 248e3], [330e3, 328e3, 335e3]],
  ["Before: 20.1, 20.3, 19.9. After: 23.1, 23.0, 23.4. All in ms.", [20.1, 20.3, 19.9], [23.1, 23, 23.4]],
  ["master: 410 412 408 (avg 410) ms\npatched: 466 470 462 (avg 466) ms", [410, 412, 408], [466, 470, 462]],
  ["master: 900 (warmup), 300, 298, 305 ms\npatched: 950 (warmup), 350, 348, 355 ms", [300, 298, 305], [350, 348, 355]],
  ["         run1  run2  run3\nold (ms) 101   103   99\nnew (ms) 131   129   133", [101, 103, 99], [131, 129, 133]],
  ["master\n#1 300 ms\n#2 298 ms\n\npatched\n#1 350 ms\n#2 348 ms", [300, 298], [350, 348]],
  ["duration old new\n1 10 13\n2 11 14\n3 10 13", [10, 11, 10], [13, 14, 13]],
  ["A 10.5 ms\nB 12.5 ms", [10.5], [12.5]],
  ["master/patched\nQ1 10/14 ms", [10], [14]],
  ["patched: 25 ms (master: 30 ms)", [25], [30]],
  ["master: 310 (± 5) ms; 34 (± 1) MB/s\npatched: 290 (± 4) ms; 36 (± 1) MB/s", [310], [290]],
  ["On 16 the query runs in 200 ms, on 17 it takes 3 seconds.", [200], [3000]],
])("%j has the times %j and %j", async (text, first, second) => {
  expect((await cellsIn(`${text}\n`, {}, "time_ms")).map(Object.values)).toEqual([[first, second]]);
});

test("the steps of a sweep are no runs", async () => {
  const { runs } = await readText("I used scales 10 15 20, and workers 4 5 6.\n\nmaster: 220 ms\npatched: 190 ms\n");
  expect(runs.map(({ metrics }) => metrics.time_ms)).toEqual([220, 190]);
});

test.each(["190 failed 188 ms", "190 189 crash", "190, 189, 12 ms (wrong results!)"])(
  "%j holds a failed run",
  async (runs) => {
    const dataset = await readText(`master: 220 218 223 ms\npatched: ${runs}\n`);
    expect(dataset.runs.slice(3).map(({ status }) => status)).toEqual(["complete", "complete", "incomplete"]);
    expect(gate(compare(dataset)).isTripped).toBe(true);
  },
);

test.each([
  ["master: 5000 tps, 0 errors\npatched: 5200 tps, 312 errors", "failed", { master: [0], patched: [312] }],
  ["master: 1200 rows/sec\npatched: 9 thousand rows/sec", "rows_per_s", { master: [1200], patched: [9000] }],
  ["master=9500 patched=8700 (qps)", "qps", { master: [9500], patched: [8700] }],
  ["master: 250 ms\npatched: <1 ms", "time_ms", { master: [250], patched: [1] }],
  [
    "latency average = 1.912 ms (master)\nlatency average = 2.340 ms (patched)",
    "latency_avg_ms",
    { master: [1.912], patched: [2.34] },
  ],
])("%j gives %s", async (text, metric, cell) => {
  expect(await cellsIn(`${text}\n`, {}, metric)).toEqual([cell]);
});
