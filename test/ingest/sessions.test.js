import { expect, test } from "vitest";
import { readText } from "../../src/index.js";
import { cellsIn, cellsOf, codesOf, tpsLine } from "../support/runs.js";

const TWO_LOADS = [
  { master: [901, 902], patched: [701, 702] },
  { master: [801, 802], patched: [601, 602] },
];
const twoRuns = (tps) => tpsLine(tps + 1) + tpsLine(tps + 2);
const bothBuilds = (runs) => `== master ==\n${runs(900)}== patched ==\n${runs(700)}`;

test("a size that a script echoes keeps the runs below it apart", async () => {
  expect(await cellsIn(bothBuilds((tps) => `8\n${twoRuns(tps)}64\n${twoRuns(tps - 100)}`))).toEqual(TWO_LOADS);
});

test.each([
  ["a count", 1, 2],
  ["a process id", 48211, 48377],
])("%s that a script echoes parts no repeats", async (_, first, second) => {
  const text = bothBuilds((tps) => `${first}\n${tpsLine(tps + 1)}${second}\n${tpsLine(tps + 2)}`);
  expect(await cellsIn(text)).toEqual([TWO_LOADS[0]]);
});

test.each([
  ["numbered runs", (tps) => `Run 1\n${tpsLine(tps + 1)}Run 2\n${tpsLine(tps + 2)}`],
  ["a second announcement", (tps) => `Measuring...\n${twoRuns(tps)}`],
])("an announced warm-up is left out before %s", async (_, runs) => {
  expect(await cellsIn(bothBuilds((tps) => `Warming up...\n${tpsLine(500)}${runs(tps)}`))).toEqual([TWO_LOADS[0]]);
});

test("a warm-up that prints nothing takes no run", async () => {
  expect(await cellsIn(bothBuilds((tps) => `Warming up...\n${twoRuns(tps)}`))).toEqual([TWO_LOADS[0]]);
});

test("numbered tests are split into build and workload", async () => {
  const text = ["master, select", "master, update", "patched, select", "patched, update"]
    .map((name, at) => `Test ${at + 1}: ${name}\n${twoRuns(900 - 100 * at)}`)
    .join("");
  expect(await cellsIn(text)).toEqual([
    { master: [901, 902], patched: [701, 702] },
    { master: [801, 802], patched: [601, 602] },
  ]);
});

test("a psql variable is part of the statements that use it", async () => {
  const timed = (size, ms) =>
    `db=# \\set n ${size}\n${[1, 2].map((run) => `db=# select f(:n)::int;\nTime: ${ms + run}.0 ms\n`).join("")}`;
  const dataset = await readText(bothBuilds((ms) => timed(20, ms) + timed(18, ms - 100)));
  expect(cellsOf(dataset, "time_ms")).toEqual(TWO_LOADS);
  expect(dataset.runs[0].config.statement).toBe("select f(20)::int");
});

test("a silent warm-up takes no run before the next load", async () => {
  const text = bothBuilds((tps) => `Warming up...\n${tpsLine(tps)}64 clients:\n${tpsLine(tps - 100)}`);
  expect((await readText(text)).runs).toHaveLength(4);
});

test("a psql variable's text stays out of the labels", async () => {
  const dataset = await readText("db=# \\set v 'hunter2'\ndb=# select crypt(:'v', :v);\nTime: 90.0 ms\n");
  expect(dataset.runs[0].config.statement).toBe("select crypt(:'v', :v)");
});

const timed = (statement, ms) => `db=# ${statement};\nTime: ${ms}.0 ms\n`;
const SET_UP = timed("create table t (a int)", 3) + timed("insert into t select generate_series(1, 9999)", 1500);

test("timed statements that set the test up are left out", async () => {
  const dataset = await readText(`${SET_UP}\n${bothBuilds((ms) => timed("select sum(a) from t", ms))}`);
  expect([cellsOf(dataset, "time_ms"), dataset.reading]).toEqual([[{ master: [900], patched: [700] }], "sure"]);
  expect(codesOf(dataset)).toContain("set-up-skipped");
});

test.each([
  ["each build times them", bothBuilds((ms) => SET_UP + timed("select sum(a) from t", ms)), 6],
  ["nothing is compared", SET_UP + timed("select sum(a) from t", 900) + timed("select max(a) from t", 800), 4],
])("they are results where %s", async (_, text, runs) => {
  expect((await readText(text)).runs).toHaveLength(runs);
});

test("a statement under a build's heading is no set-up", async () => {
  const side = (table, ms) => timed(`insert into ${table} values (1)`, ms) + timed("select sum(a) from t", ms - 100);
  const text = `Currently:\n${side("t1", 900)}\nWith the patch:\n${side("t2", 700)}`;
  expect((await readText(text)).runs).toHaveLength(4);
});

test("a time in a server's log is refused with the pin that reads it", async () => {
  const text = ["1520.331", "1220.331"].map((ms) => `LOG:  duration: ${ms} ms  statement: select a from t\n`).join("");
  await expect(readText(text)).rejects.toMatchObject({
    remedy: expect.stringContaining("--pin 1@1520.331=build:NAME"),
  });
  const pin = ["1@1520.331=build:master", "2@1220.331=build:patched"];
  expect(await cellsIn(text, { pin }, "time_ms")).toEqual([{ master: [1520.331], patched: [1220.331] }]);
});

test("a password inside DO takes no runs with it", async () => {
  const role = "db=# do $$ begin execute 'create role r password ''x'''; end $$;\n";
  expect(
    await cellsIn(
      bothBuilds((ms) => `${role}DO\n${timed("select 1", ms)}`),
      {},
      "time_ms",
    ),
  ).toEqual([{ master: [900], patched: [700] }]);
});

test.each([" ", "\n"])("a timing under a build's name is not that of the SET above: %j", async (gap) => {
  const under = (jit, ms) =>
    `set jit = ${jit};\nmaster:${gap}Time: ${ms}.0 ms\npatched:${gap}Time: ${ms - 20}.0 ms\n\n`;
  expect(await cellsIn(under("off", 90) + under("on", 80), {}, "time_ms")).toEqual([
    { master: [90], patched: [70] },
    { master: [80], patched: [60] },
  ]);
});

test("two tests stay apart though they spell their builds differently", async () => {
  const text =
    "Test 1\nmaster\nTime: 340.0 ms\npatched\nTime: 280.0 ms\n\nTest 2\nHEAD\nTime: 540.0 ms\npatch\nTime: 580.0 ms";
  expect(await cellsIn(text, {}, "time_ms")).toEqual([
    { master: [340], patched: [280] },
    { master: [540], patched: [580] },
  ]);
});

const timedSession = (build, ...steps) =>
  `${build}:\n\n${steps.map((step) => (typeof step === "string" ? `=# set work_mem = '${step}';\n` : `=# select count(*) from t;\nTime: ${step} ms\n`)).join("")}\n`;

test("a build's session that makes the same SETs begins as the one before did", async () => {
  const text =
    timedSession("master", 100.1, "64MB", 70.1, "1GB", 50.1) + timedSession("patched", 90.1, "64MB", 60.1, "1GB", 45.1);
  expect(await cellsIn(text, {}, "time_ms")).toEqual([
    { master: [100.1], patched: [90.1] },
    { master: [70.1], patched: [60.1] },
    { master: [50.1], patched: [45.1] },
  ]);
});

test("a SET that the next build does not repeat holds for it too", async () => {
  const { runs } = await readText(timedSession("master", "1GB", 50.1) + timedSession("patched", 45.1));
  expect(runs.map(({ config }) => config.work_mem)).toEqual(["1GB", "1GB"]);
});

const filledTwice = (build, time, prose = "") => {
  const insert = (run) => `=# insert into t select generate_series(1, 1000000);\nTime: ${time + run}.1 ms\n`;
  return `${prose}${build}:\n\n${insert(1)}=# truncate t;\nTime: 12.1 ms\n${insert(2)}\n`;
};

test.each([
  ["", 1],
  ["This should make TRUNCATE faster, as the timings show.\n\n", 2],
])("after %j, a truncate between two loads leaves %i workloads", async (prose, workloads) => {
  expect(await cellsIn(filledTwice("HEAD", 1800, prose) + filledTwice("patched", 1500), {}, "time_ms")).toHaveLength(
    workloads,
  );
});

test("a trigger's line in a cut plan raises no doubt", async () => {
  const plan = (time) =>
    ` Trigger for constraint fk: time=${time - 90}.402 calls=1000000\n Execution Time: ${time}.118 ms\n`;
  expect((await readText(`master:\n${plan(9402)}\npatched:\n${plan(4411)}`)).reading).toBe("sure");
});

test("perf's task clock above its elapsed time is a measure of that run", async () => {
  const { runs } = await readText(
    "   1,204.11 msec task-clock   #  0.998 CPUs utilized\n\n   1.2064 seconds time elapsed\n",
  );
  expect(runs.map(({ metrics }) => metrics)).toEqual([{ time_ms: 1206.4, cpu_time_ms: 1204.11 }]);
});
