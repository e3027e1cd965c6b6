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

test.each([
  ["master: 7200 7300 ms\npatched: 7700 7750 ms", [7200, 7300], [7700, 7750]],
  ["master: 18 / 18.1 ms\npatched: 29.4 / 28.7 ms", [18, 18.1], [29.4, 28.7]],
  ["master: 412 455 ms\npatched: 371 398 ms", [412455], [371398]],
  ["master  68, 67 ms\npatched 65, 64 ms", [68, 67], [65, 64]],
  ["main    392.25, 379.10 ms\nthis PR 318.39, 322.95 ms", [392.25, 379.1], [318.39, 322.95]],
  ["master  12.6\npatched 11.6", [12.6], [11.6]],
  ["master    14.7\npatch v1  15.4", [14.7], [15.4]],
  ["sort: master 13.4, patched 12", [13.4], [12]],
  ["main 784.08, this PR 596.34", [784.08], [596.34]],
  ["master:\n#1: 679.56\n#2: 706.37\n\npatched:\n#1: 825.77\n#2: 817.19", [679.56, 706.37], [825.77, 817.19]],
  ["     master  patched\n#1   63   57\n#2   62   59\navg  62.5   58", [63, 62], [57, 59]],
  ["sort (w/o patch): 514.27 / 509.55\nsort (w/ patch): 397.67 / 395.12", [514.27, 509.55], [397.67, 395.12]],
  ["master: 5 ms\npatched: 4 ms (0.80)", [5], [4]],
  ["master: 41.2 ms, 41.5 ms/iter\npatched: 45.1 ms, 45.3 ms/iter", [41.2, 41.5], [45.1, 45.3]],
  ["master: mix 45/43/44, 412 ms\npatched: mix 45/43/44, 380 ms", [412], [380]],
  ["test | master | patched\nq1 | 361 362 345 | 382 371 370", [361, 362, 345], [382, 371, 370]],
  ["test  master  patched\nq1  808.64, 776.59 ms  643.98, 643.01 ms", [808.64, 776.59], [643.98, 643.01]],
])("under a caption, %j has the times %j and %j", async (text, first, second) => {
  expect((await cellsIn(`Execution time (ms):\n\n${text}\n`, {}, "time_ms")).map(Object.values)).toEqual([
    [first, second],
  ]);
});

test.each([
  ["master  352,893\npatched  269,303\nv2  307,500", { master: [352893e3], patched: [269303e3], v2: [307500e3] }],
  ["master:\nq1: 404.6, 396.7\n\npatched:\nq1: 353.2, 354.5", { master: [404600, 396700], patched: [353200, 354500] }],
])("a sentence with a comma gives %j only its unit", async (text, cell) => {
  expect(await cellsIn(`All numbers are in s, lower is better.\n\n${text}\n`, {}, "time_ms")).toEqual([cell]);
});
