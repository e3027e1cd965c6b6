// Tables with several columns for each build, and exports that nest their runs.
import { expect, test } from "vitest";
import { read, readText } from "../../src/index.js";
import { folderWith } from "../support/files.js";
import { cellsIn, cellsOf } from "../support/runs.js";

const CELLS = [
  [[40.2], [54.3]],
  [[63.5], [84.7]],
];

test.each([
  [
    "a second measure",
    "| rows | master time (ms) | master memory (MB) | v2 time (ms) | v2 memory (MB) |\n|-|-|-|-|-|\n| 10k | 40.2 | 37.5 | 54.3 | 39.5 |\n| 100k | 63.5 | 57.2 | 84.7 | 55.0 |",
  ],
  [
    "a sigma",
    "Timings in ms:\n\ntype   pg16 avg   pg16 σ   pg17 avg   pg17 σ\nint4      40.2     0.24      54.3     0.21\ntext      63.5     0.49      84.7     0.32",
  ],
  [
    "a minimum",
    "Execution time (ms)\n,master,,,patched,,\nquery,min,avg,max,min,avg,max\nQ1,39.1,40.2,42.6,52.8,54.3,55.7\nQ2,62.1,63.5,64.7,82.0,84.7,85.6",
  ],
  [
    "a ratio beside spreads",
    "work_mem   master           patched          patched/master\n4MB        40.2 ms ± 1.6%   54.3 ms ± 0.7%   1.35\n64MB       63.5 ms ± 0.7%   84.7 ms ± 1.4%   1.33",
  ],
  [
    "a difference behind two groups",
    "Time (ms):\n\n             before             after\n  workers      mean       ±      mean       ±     diff\n  0            40.2     1.5      54.3     1.3     14.1\n  2            63.5     1.2      84.7     1.9     21.2",
  ],
  [
    "a geometric mean",
    "query            master (ms)  patched (ms)\nQ1                     40.2         54.3\nQ2                     63.5         84.7\nGeometric mean         50.5         67.8",
  ],
])("a table with %s has two builds and two workloads", async (_, text) => {
  const dataset = await readText(`${text}\n`);
  expect([cellsOf(dataset, "time_ms").map(Object.values), dataset.runs.length]).toEqual([CELLS, 4]);
});

test("beside a total, the columns are workloads", async () => {
  const text =
    "Time (ms):\n\n| build | seqscan | sort | Total |\n|-|-|-|-|\n| master | 40.2 | 63.5 | 103.7 |\n| patched | 54.3 | 84.7 | 139.0 |\n";
  expect((await cellsIn(text, {}, "time_ms")).map(Object.values).slice(0, 2)).toEqual(CELLS);
});

const TIMES = { master: [701.1, 703.5], patched: [951.1, 953.5] };
const BUILDS = Object.entries(TIMES);

test("a change behind the last run does not make it the mean", async () => {
  const text = "master:\n24.04 s\n23.78 s\n24.24 s\n\npatched:\n33.97 s\n34.14 s\n34.06 s (+42%)\n";
  expect((await cellsIn(text, {}, "time_ms"))[0].patched).toEqual([33970, 34140, 34060]);
});

test.each([
  [
    "records with a list of times",
    { "all.json": BUILDS.map(([build, times_ms]) => ({ build, query: "q1", times_ms })) },
  ],
  [
    "builds over queries",
    { "all.json": { ...Object.fromEntries(BUILDS.map(([build, q1]) => [build, { q1 }])), unit: "ms" } },
  ],
  [
    "a file for each build",
    Object.fromEntries(
      BUILDS.map(([build, times]) => [
        `${build}.json`,
        { build, results: times.map((time_ms, at) => ({ run: at + 1, time_ms })) },
      ]),
    ),
  ],
])("JSON with %s is read", async (_, files) => {
  const folder = folderWith(
    Object.fromEntries(Object.entries(files).map(([name, value]) => [name, JSON.stringify(value)])),
  );
  expect(cellsOf(await read([folder]), "time_ms")).toEqual([TIMES]);
});

test("hyperfine's CSV may have parameters", async () => {
  const row = (build, mean) => `/opt/${build}/bin/psql -f q1.sql,${mean},0.011,1.3,0.02,0.01,1.2,1.9,${build}\n`;
  const text = `command,mean,stddev,median,user,system,min,max,parameter_branch\n${row("master", 1.303)}${row("patched", 1.806)}`;
  expect(await cellsIn(text, {}, "time_ms")).toEqual([{ "branch=master": [1303], "branch=patched": [1806] }]);
});

test("programs in the folders of builds are the builds, and a parameter is not", async () => {
  const rows = ["master", "patched"].flatMap((build, at) =>
    [2, 4].map((jobs) => `/opt/${build}/bin/pg_dump -j ${jobs},${jobs}.${at},0.011,1.3,0.02,0.01,1.2,1.9,${jobs}\n`),
  );
  const text = `command,mean,stddev,median,user,system,min,max,parameter_jobs\n${rows.join("")}`;
  expect((await cellsIn(text, {}, "time_ms")).map(Object.values)).toEqual([
    [[2000], [2100]],
    [[4000], [4100]],
  ]);
});
