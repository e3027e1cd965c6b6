// The wide files that a benchmark's harness writes, with its ids, clocks and failed rows.
import { describe, expect, test } from "vitest";
import { compare, gate, read, readText, render } from "../../src/index.js";
import { folderWith } from "../support/files.js";
import { cellsIn, cellsOf } from "../support/runs.js";

const RATES = { master: [900.5, 901.5, 902.5], patched: [630.5, 631.5, 632.5] };
const rowsOf = (rowOf, builds = Object.keys(RATES)) =>
  builds.flatMap((build) => RATES[build].map((rate, at) => `${rowOf(build, rate, at + 1)}\n`)).join("");

test.each([
  ["started_at,version,build,time_ms", (build, time) => `2025-03-01 10:00:07,18devel,${build},${time}`],
  ["build,time_ms,started_at,id", (build, time) => `${build},${time},2025-03-01 10:00:07,1041`],
  ["build,test,time_ms", (build, time) => `${build},batch 10,${time}`],
])("the commas of %s are no decimal marks", async (head, rowOf) => {
  const rows = [
    ["master", "902.314"],
    ["master", "897.551"],
    ["patched", "988.402"],
    ["patched", "979.936"],
  ];
  const text = `${head}\n${rows.map((row) => rowOf(...row)).join("\n")}\n`;
  expect(await cellsIn(text, {}, "time_ms")).toEqual([{ master: [902.314, 897.551], patched: [988.402, 979.936] }]);
});

describe.each([
  ["a CSV", (text) => text],
  [
    "a Markdown table",
    (text) =>
      text.replace(/^.+$/gm, (row) => `| ${row.replaceAll(",", " | ")} |`).replace("\n", "\n|---|---|---|---|---|\n"),
  ],
])("in %s", (_, drawn) => {
  test.each([",,", "N/A,,", "0,,"])("the results %j are a failed run", async (cells) => {
    const text = `build,run,time_ms,hit_ratio,load\n${rowsOf((build, time, run) => `${build},${run},${time},0.9${run},1.${run}`)}patched,4,${cells}\n`;
    const dataset = await readText(drawn(text));
    expect(dataset.runs.filter(({ status }) => status === "incomplete").map(({ build }) => build)).toEqual(["patched"]);
    expect(gate(compare(dataset)).isTripped).toBe(true);
  });
});

test.each([
  ["run_id", (build, run) => `${build === "master" ? "b174f6c" : "63b944f"}${run}`],
  ["logfile", (build, run) => `logs/${build}-174082320${run}.log`],
  ["pid", (build, run) => build.length * 1013 + run * 311],
  ["port", (build) => (build === "master" ? 5432 : 5433)],
])("a column %s labels nothing", async (name, idOf) => {
  const dataset = await readText(
    `${name},branch,tps\n${rowsOf((build, rate, run) => `${idOf(build, run)},${build},${rate}`)}`,
  );
  expect([cellsOf(dataset), dataset.reading]).toEqual([[RATES], "sure"]);
});

describe.each(["BUILD.csv", "BUILD/results.csv"])("with a file %s for each build", (path) => {
  test.each([
    ["commit", (build) => (build === "master" ? "dd56c91" : "82b7130")],
    ["pg_version", () => "18devel"],
    ["sync_commit", () => "on"],
    ["pg_version,branch", (build) => `18devel,${build}`],
  ])("the columns %s only describe it", async (head, cellOf) => {
    const files = Object.keys(RATES).map((build) => [
      path.replace("BUILD", build),
      `${head},run,tps\n${rowsOf((_, rate, run) => `${cellOf(build)},${run},${rate}`, [build])}`,
    ]);
    const dataset = await read([folderWith(Object.fromEntries(files))]);
    expect([cellsOf(dataset), compare(dataset).comparisons[0].baseline.build]).toEqual([[RATES], "master"]);
  });
});

test.each([
  [["sift-128", "gist-960"], "doubtful"],
  [["rows_100000", "rows_10000000"], "doubtful"],
  [["results1", "results2"], "sure"],
  [["bench-20250301_101000", "bench-20250302_111300"], "sure"],
])("the files %j, each with both builds, pool, and the reading is %s", async (names, reading) => {
  const files = names.map((name, at) => [
    `${name}.csv`,
    `build,tps\n${rowsOf((build, rate) => `${build},${rate + at / 4}`)}`,
  ]);
  const dataset = await read([folderWith(Object.fromEntries(files))]);
  expect([cellsOf(dataset).length, dataset.reading]).toEqual([1, reading]);
});

test("exec_ms and a count beside it are measures of the same runs", async () => {
  const rows = rowsOf((build, time, run) => `${build},${run},${time},50${build.length}7${run * 3}`);
  const dataset = await readText(`build,run,exec_ms,shared_hit\n${rows}`);
  expect([cellsOf(dataset, "time_ms"), dataset.runs.length]).toEqual([[RATES], 6]);
});

test("a row with a size and no time has not failed", async () => {
  const rows = rowsOf((build, time, run) => `${build},scan,${run},${time},\n${build},index size,${run},,41${run}.5`);
  const { runs } = await readText(`build,test,run,size_mb,time_ms\n${rows.replace(/,([\d.]*),([\d.]*)$/gm, ",$2,$1")}`);
  expect(
    runs.filter(({ build, status, metrics }) => build === "patched" && status === "complete" && !metrics.time_ms)
      .length,
  ).toBe(3);
});

test("in one build's file, large steps are no ids", async () => {
  const csv = (build) =>
    `build,clients,tps\n${[1000, 2000, 5000, 10000].map((clients, at) => `${build},${clients},90${at}.5\n`).join("")}`;
  const dataset = await read([folderWith({ "master.csv": csv("master"), "patched.csv": csv("patched") })]);
  expect(cellsOf(dataset).length).toBe(4);
});

test("a comma between words makes no CSV of the lines below", async () => {
  const text = "index on (a,b):\nmaster: 0,912 ms\npatched: 1,034 ms\n";
  expect(await cellsIn(text, {}, "time_ms")).toEqual([{ master: [0.912], patched: [1.034] }]);
});

test.each([
  ["before", "after"],
  ["pg16", "pg17"],
])("psql's count of rows does not hide a table of %s and %s", async (...builds) => {
  const text = `TPS:\n\n build  | run1  | run2\n--------+-------+-------\n ${builds[0]} | 900.5 | 901.5\n ${builds[1]} | 630.5 | 631.5\n(2 rows)\n`;
  expect(await cellsIn(text)).toEqual([{ [builds[0]]: [900.5, 901.5], [builds[1]]: [630.5, 631.5] }]);
});

const DATED = `started_at,version,build,tps\n${rowsOf((build, rate, run) => `2025-03-01 1${build.length}:0${run}:07,18devel,${build},${rate}`)}`;

test.each(["NaN", ""])("a first row whose result is %j is a failed run, and no second head", async (cell) => {
  const { runs } = await readText(DATED.replace("900.5", cell));
  expect(runs.map(({ status }) => status)).toEqual(["incomplete", ...Array(5).fill("complete")]);
});

test("a closing total makes no workloads of the dates above it", async () => {
  expect(await cellsIn(`${DATED}Total,,,4599\n`)).toEqual([RATES]);
});

test("the CSV that pgverdict writes reads back as the same runs", async () => {
  const csv = await render(compare(await readText(DATED)), { format: "csv" });
  expect(await cellsIn(csv)).toEqual([RATES]);
});
