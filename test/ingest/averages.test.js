// An author's mean and standard deviation stand for the runs behind them.

import { expect, test } from "vitest";
import { compare, readText } from "../../src/index.js";

const LIST = "master: 120.4 ± 1.2 ms\npatched: 118.0 ± 1.5 ms\n";
const firstOf = async (text) => compare(await readText(text)).comparisons[0];

test.each([
  `Mean ± sd of 10 runs:\n\n${LIST}`,
  "Mean and stddev of ten runs:\n\nmaster: 0.1204 s ± 1.2 ms\npatched: 0.1180 s ± 1.5 ms\n",
  "Average time in ms (stddev) over 10 runs:\n\nquery  master  patched\nq1  120.4 (1.2)  118.0 (1.5)\n",
  "Time in ms over 10 runs:\n\nbuild  avg  stddev\nmaster  120.4  1.2\npatched  118.0  1.5\n",
])("%j is tested as 10 runs a side", async (text) => {
  const { baseline, candidate, p } = await firstOf(text);
  expect([baseline.n, candidate.n]).toEqual([10, 10]);
  // scipy.stats.ttest_ind_from_stats(120.4, 1.2, 10, 118.0, 1.5, 10, equal_var=False)
  expect(p).toBeCloseTo(0.0010137893339834752, 9);
});

test.each([
  "Mean of 10 runs:",
  "Mean ± sd:",
  "Median ± sd of 10 runs:",
  "Mean ± standard error of 10 runs (sd was low):",
  "Mean ± sd of 10 runs, or of 5 runs for the patch:",
])("under %j each figure is one run", async (words) => {
  expect(await firstOf(`${words}\n\n${LIST}`)).toMatchObject({ baseline: { n: 1 }, verdict: "too-few-runs" });
});

test("a mean that is rounded to more than its spread is one run", async () => {
  expect((await firstOf("Mean ± sd of 10 runs:\n\nmaster: 12 ± 0.1 ms\npatched: 11 ± 0.1 ms\n")).baseline.n).toBe(1);
});

test.each([
  "Average of 10 runs, stddev % in parentheses:\n\nquery  master  patched\nq1  120.4 ms (1.2)  118.0 ms (1.5)\n",
  "Average of 10 runs; the stddev was low. Batches in brackets:\n\nquery  master  patched\nq1  120.4 ms (4)  118.0 ms (2)\n",
  "Average of 10 runs:\n\nbuild  tps  latency stddev\nmaster  4120.2  0.8\npatched  3720.4  0.9\n",
])("%j has no deviation of its results", async (text) => {
  expect((await firstOf(text)).baseline.n).toBe(1);
});
