// Rows that sum up the others are told by their values.

import { expect, test } from "vitest";
import { readText } from "../../src/index.js";
import { cellsIn } from "../support/runs.js";

const QUERIES = [
  { master: [100.1], patched: [90.2] },
  { master: [200.3], patched: [210.4] },
  { master: [50.3], patched: [40.4] },
];
const table = (last) =>
  `query  master (ms)  patched (ms)\nq1  100.1  90.2\nq2  200.3  210.4\nq3  50.3  40.4\n${last}\n`;

test.each(["Summe  350.7  341.0", "moyenne  116.9  113.7", "GM  100.3  91.5"])("%s is no workload", async (last) => {
  expect(await cellsIn(table(last), {}, "time_ms")).toEqual(QUERIES);
});

test.each([
  ["only one build's figure is the sum", "join  350.7  322.0"],
  ["it is named as the others are", "q4  350.7  341.0"],
])("a last row is a workload where %s", async (_, last) => {
  expect(await cellsIn(table(last), {}, "time_ms")).toHaveLength(4);
});

test("each build's last row in a data file may be its sum", async () => {
  const rows = ["master", "patched"].flatMap((build) => [
    ...QUERIES.map((cell, at) => `${build},q${at + 1},${cell[build]}`),
    `${build},all,${build === "master" ? "350.7" : "341.0"}`,
  ]);
  expect(await cellsIn(`build,query,time_ms\n${rows.join("\n")}\n`, {}, "time_ms")).toEqual(QUERIES);
});

test.each([
  ["905.0 ms\n910.2 ms\n914.8 ms\n910.0 ms", [905, 910.2, 914.8]],
  ["905 ms\n910 ms\n915 ms\n910 ms", [905, 910, 915, 910]],
])("a last figure with a change behind it is the mean only beyond chance: %j", async (lines, patched) => {
  const text = `master:\n700.1 ms\n705.3 ms\n710.9 ms\n\npatched:\n${lines} (+29%)\n`;
  expect(await cellsIn(text, {}, "time_ms")).toEqual([{ master: [700.1, 705.3, 710.9], patched }]);
});

test("aggregates are tests where the count has a fraction", async () => {
  const text = "Times in ms:\n\nagg  master  patched\ncount  120.5  100.2\nsum  220.1  180.4\navg  230.7  290.3\n";
  expect(await cellsIn(text, {}, "time_ms")).toEqual([
    { master: [120.5], patched: [100.2] },
    { master: [220.1], patched: [180.4] },
    { master: [230.7], patched: [290.3] },
  ]);
});

test.each([
  ["means", "Run,master tps,patched tps\n1,1000,1100\n2,1010,1130\n3,1050,1160\n,1020,1130\n", 6],
  ["sums", "Query,master tps,patched tps\nq1,100,90\nq2,250,200\nq3,400,380\n,750,670\n", 6],
  ["other figures", "Run,master tps,patched tps\n1,1000,1100\n2,1010,1130\n3,1050,1160\n,1030,1120\n", 8],
])("a sheet's last row of %s with no label", async (_, text, runs) => {
  expect((await readText(text)).runs).toHaveLength(runs);
});

test.each([
  ["round figures", "small  100 ms  90 ms\nmedium  200 ms  180 ms\nlarge  300 ms  270 ms\nhuge  600 ms  540 ms"],
  [
    "figures that hardly differ",
    "int  4.10 s  3.81 s\ntext  4.14 s  3.85 s\nuuid  4.12 s  3.83 s\ndate  4.12 s  3.83 s",
  ],
])("%s add up by chance", async (_, rows) => {
  expect(await cellsIn(`test  master  patched\n${rows}\n`, {}, "time_ms")).toHaveLength(4);
});
