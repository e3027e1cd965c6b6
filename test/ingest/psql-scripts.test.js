// What psql prints for a script that is run once for each build.

import { expect, test } from "vitest";
import { compare, gate, read, readText } from "../../src/index.js";
import { folderWith } from "../support/files.js";
import { cellsOf } from "../support/runs.js";
import { eachRun, readFolder, SAMPLES } from "../support/two-builds.js";

const LEVELS = { master: 700, patched: 900 };
const perBuild = (textOf) =>
  read([
    folderWith(
      Object.fromEntries(Object.entries(LEVELS).map(([build, level]) => [`${build}.out`, textOf(level, build)])),
    ),
  ]);
const timings = (level) => `Time: ${level}.100 ms\nTime: ${level + 1}.200 ms\n`;
const cellAt = (step) => ({ master: [700.1 + step, 701.2 + step], patched: [900.1 + step, 901.2 + step] });

test.each([
  ["a notice", (name) => `psql:bench.sql:7: NOTICE:  testing ${name}\n`],
  ["a query's answer", (name) => ` test \n------\n ${name}\n(1 row)\n\n`],
  ["a connection", (name) => `You are now connected to database "${name}" as user "me".\n`],
  ["a comment at the prompt", (name) => `postgres=# -- Q${name === "small" ? 1 : 2}\n`],
])("%s tells workloads apart", async (_, labelOf) => {
  const dataset = await perBuild((level) => labelOf("small") + timings(level) + labelOf("large") + timings(level + 50));
  expect(cellsOf(dataset, "time_ms")).toEqual([cellAt(0), cellAt(50)]);
});

test("a comment at the prompt may mark a warm-up", async () => {
  const dataset = await perBuild(
    (level) => `postgres=# -- warmup\nTime: 2504.336 ms\npostgres=# -- Q1\n${timings(level)}`,
  );
  expect(cellsOf(dataset, "time_ms")).toEqual([cellAt(0)]);
});

const EXPLAIN = "postgres=# explain analyze select * from t;\n";

test.each([
  ["ERROR:  stack depth limit exceeded\n", true],
  ["ERROR:  canceling statement due to statement timeout\nTime: 5000.112 ms (00:05.000)\n", true],
  ["ERROR:  canceling statement due to user request\nTime: 5000.112 ms (00:05.000)\n", false],
  ['ERROR:  relation "t" does not exist\n', false],
])("an EXPLAIN that ends in %j trips the gate: %s", async (error, isTripped) => {
  const plans = [1, 2, 3].map((run) => `${EXPLAIN} Execution Time: 70${run}.101 ms\n\n`).join("");
  const dataset = await perBuild((_, build) => plans + (build === "patched" ? EXPLAIN + error : ""));
  expect(gate(compare(dataset)).isTripped).toBe(isTripped);
});

test("two indexes that are made and dropped in turn each have their repeats", async () => {
  const made = (column, time) =>
    `postgres=# create index i on t (${column});\nCREATE INDEX\nTime: ${time} ms\npostgres=# drop index i;\nDROP INDEX\nTime: 2.680 ms\n`;
  const dataset = await perBuild(
    (level) => made("a", level + 0.1) + made("b", level + 50.1) + made("a", level + 1.2) + made("b", level + 51.2),
  );
  const runs = dataset.runs.filter(({ config }) => config.statement.startsWith("create"));
  expect(cellsOf({ runs }, "time_ms")).toEqual([cellAt(0), cellAt(50)]);
});

test("a query's narrower banner stands under its build's", async () => {
  const part = ([build, level]) =>
    `==== ${build} ====\nVACUUM\nTime: 5.257 ms\n=== Q1 ===\n${timings(level)}=== Q2 ===\n${timings(level + 50)}`;
  const dataset = await readText(Object.entries(LEVELS).map(part).join(""));
  expect(cellsOf(dataset, "time_ms").slice(1)).toEqual([cellAt(0), cellAt(50)]);
});

test.each(["postgres=# -- a few more\n", "NOTICE:  Test 1 done\n", "NOTICE:  after: 9024\n"])(
  "%j parts no repeats",
  async (line) => {
    const dataset = await perBuild((level) => timings(level).replace("\n", `\n${line}`));
    expect(cellsOf(dataset, "time_ms")).toEqual([cellAt(0)]);
  },
);

test.each([
  [3, 1],
  [1, 4],
])("a script that fills a table and then times a query %i times has %i workloads", async (times, workloads) => {
  const setUp = "DROP TABLE\nTime: 3.101 ms\nCREATE TABLE\nTime: 5.220 ms\nINSERT 0 1000000\nTime: 912.4 ms\n";
  const query = (time) => ` count\n-------\n 50213\n(1 row)\n\nTime: ${time}.5 ms\n`;
  const dataset = await perBuild(
    (level) => setUp + Array.from({ length: times }, (_, at) => query(level + at)).join(""),
  );
  expect(cellsOf(dataset, "time_ms")).toHaveLength(workloads);
});

test("a script that ran three times for each build has runs of its set-up too", async () => {
  const log = (time) =>
    `CREATE TABLE\nTime: 5.2 ms\nCOPY 1000000\nTime: ${time} ms\n${" count\n-------\n 5\n(1 row)\n\nTime: 20.5 ms\n".repeat(3)}`;
  const dataset = await readFolder(eachRun((build, run, time) => [`${build}-${run}.log`, log(time)]));
  expect(cellsOf(dataset, "time_ms")).toContainEqual(SAMPLES);
});
