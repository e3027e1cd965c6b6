import { expect, test } from "vitest";
import { read, readText } from "../../src/index.js";
import { folderWith } from "../support/files.js";
import { cellsIn, cellsOf, tpsLine } from "../support/runs.js";
import { eachRun, SAMPLES } from "../support/two-builds.js";

const CELL = { master: [4107, 4215, 4162], patched: [4630, 4588, 4711] };
const RUNS = Object.entries(CELL).flatMap(([build, values]) => values.map((tps, at) => [build, at + 1, tps]));
const each = (text) => RUNS.map((run, at) => text(...run, at + 1)).join("");
const filesNamed = (name) => Object.fromEntries(RUNS.map((run, at) => [name(run[0], run[1], at + 1), tpsLine(run[2])]));
const readFiles = (files) => read([folderWith(files)]);
const failedIn = ({ runs }) => runs.filter(({ status }) => status === "incomplete").map(({ build }) => build);

test.each(
  Object.entries({
    "behind a sign": (build, run, tps) => `== ${build} #${run} ==\n${tpsLine(tps)}`,
    "before the build": (build, run, tps) => `== ${run} ${build} ==\n${tpsLine(tps)}`,
    "out of all": (build, run, tps) => `== ${build} ${run}/3 ==\n${tpsLine(tps)}`,
    "through all builds": (build, _, tps, nth) => `== ${nth} ${build} ==\n${tpsLine(tps)}`,
    "in a line below the run": (build, run, tps) => `${tpsLine(tps)}finished ${build} run ${run}\n`,
    "both above and below the run": (build, run, tps) =>
      `== ${build} run ${run} ==\n${tpsLine(tps)}Finished ${build} run ${run}\n`,
  }),
)("a loop may count its runs %s", async (_, text) => {
  expect(await cellsIn(each(text))).toEqual([CELL]);
});

test.each(
  Object.entries({
    first: (build, run) => `${run}_${build}.log`,
    "through all builds": (build, _, nth) => `00${nth}-${build}.log`,
    "in camel case": (build, run) => `${build}Run${run}.txt`,
    "before an extension of their own": (build, run) => `${build}.${run}.tps`,
  }),
)("files may have their number %s", async (_, name) => {
  expect(cellsOf(await readFiles(filesNamed(name)))).toEqual([CELL]);
});

test("numbers whose results lie far apart count no repeats", async () => {
  const text = each((build, run, tps) => `== ${build} #${run} ==\n${tpsLine(tps * run)}`);
  expect(await cellsIn(text)).toHaveLength(3);
});

test.each(
  Object.entries({
    "an exit status": `${tpsLine(4588)}exit code: 2\n`,
    "a word": "FAILED\n",
    "nothing under its heading": "",
  }),
)("a script may show a failed run by %s", async (_, failed) => {
  const dataset = await readText(
    each((build, run, tps) => `== ${build} run ${run} ==\n${tps === 4588 ? failed : tpsLine(tps)}`),
  );
  expect([failedIn(dataset), cellsOf(dataset)]).toEqual([["patched"], [{ ...CELL, patched: [4630, 4711] }]]);
});

test.each([
  ["timed_out", "false", "true"],
  ["valid", "1", "0"],
  ["rc", "0", "139"],
  ["error", "", "could not connect"],
  ["notes", "", "server crashed"],
])("a column %j may show a failed run", async (name, well, failed) => {
  const rows = each((build, run, tps) => `${build},${run},${tps},${tps === 4588 ? failed : well}\n`);
  const dataset = await readFiles({ "results.csv": `build,run,tps,${name}\n${rows}` });
  expect([failedIn(dataset), cellsOf(dataset)]).toEqual([["patched"], [{ ...CELL, patched: [4630, 4711] }]]);
});

test.each([
  ["the time of day", "time", (_, nth) => `10:0${nth}:00`],
  ["a count that the runs leave behind", "checkpoints", (_, nth) => [2, 3, 2, 2, 2, 3][nth - 1]],
])("%s parts no runs", async (_, name, cell) => {
  const rows = each((build, run, tps, nth) => `${build},${run},${cell(run, nth)},${tps}\n`);
  const dataset = await readFiles({ "results.csv": `build,run,${name},tps\n${rows}` });
  expect(cellsOf(dataset)).toEqual([CELL]);
  expect(cellsOf(dataset, "time_ms")).toEqual([]);
});

test("a column may mark the warm-ups", async () => {
  const rows = each((build, run, tps) => `${run === 1 ? `${build},1,${tps - 900}\n` : ""}${build},0,${tps}\n`);
  expect(cellsOf(await readFiles({ "results.csv": `build,warmup,tps\n${rows}` }))).toEqual([CELL]);
});

test("a summary of the other files is no further run", async () => {
  const raw = (build) => `run,tps\n${CELL[build].map((tps, at) => `${at + 1},${tps}\n`).join("")}`;
  const dataset = await readFiles({
    "master.csv": raw("master"),
    "patched.csv": raw("patched"),
    "summary.csv": "build,avg_tps\nmaster,4161.3\npatched,4643.0\n",
  });
  expect(cellsOf(dataset)).toEqual([CELL]);
});

test("the time that a build took to compile is no result", async () => {
  const compiled = "real\t0m55.370s\nuser\t6m1.000s\nsys\t0m30.000s\n";
  const dataset = await readFiles({
    ...filesNamed((build, run) => `${build}/run${run}.log`),
    "master/make.log": compiled,
    "patched/build.log": compiled.replace("55", "56"),
  });
  expect([cellsOf(dataset), cellsOf(dataset, "time_ms")]).toEqual([[CELL], []]);
});

test("a line that follows every run heads none", async () => {
  const text = each((build, run, tps) => `${run === 1 ? `== ${build} ==\n` : ""}${tpsLine(tps)}cooling down for 30s\n`);
  expect(await cellsIn(text)).toEqual([CELL]);
});

test("a closing sentence that opens as a heading does leaves the heading", async () => {
  const text = `Master:\n${tpsLine(4107)}\nPatched:\n${tpsLine(4630)}\nPatched is about 12% faster.\n`;
  expect(await cellsIn(text)).toEqual([{ Master: [4107], Patched: [4630] }]);
});

test.each([
  ["beta 3:", "RC 1:"],
  ["before crash", "post crash"],
])("the headings %j and %j report no failure", async (first, second) => {
  const dataset = await readText(
    each((build, run, tps) => (run > 1 ? "" : `${build === "master" ? first : second}\n`) + tpsLine(tps)),
  );
  expect([failedIn(dataset), cellsOf(dataset).flatMap(Object.values)]).toEqual([[], Object.values(CELL)]);
});

test.each(
  Object.entries({
    patches: [[1, 2, 3].flatMap((n) => [`patch-${n}-c8`, `patch-${n}-c32`]), 2],
    standbys: [[1, 2, 3].flatMap((n) => [`master-${n}-standby`, `patched-${n}-standby`]), 3],
  }),
)("numbered %s are no repeats, however near their results lie", async (_, [names, cells]) => {
  const dataset = await readFiles(Object.fromEntries(names.map((name, at) => [`${name}.log`, tpsLine(4100 + at)])));
  expect(cellsOf(dataset)).toHaveLength(cells);
  expect(cellsOf(dataset).flatMap(Object.values)).toHaveLength(6);
});

test.each([
  ["timeout", ["0", "1"]],
  ["partitions", ["10", "1000"]],
  ["mode", ["lock timeout", "statement timeout"]],
])("a setting %j parts the runs, in whatever order they came", async (name, values) => {
  const row = (build, run, side, tps) => `${build},${run},${values[side]},${tps + 500 * side}\n`;
  const rows = each((build, run, tps) => {
    const side = build === "master" ? 0 : 1;
    return row(build, 2 * run - 1, side, tps) + row(build, 2 * run, 1 - side, tps);
  });
  const dataset = await readFiles({ "results.csv": `build,run,${name},tps\n${rows}` });
  expect(cellsOf(dataset)).toEqual([CELL, { master: [4607, 4715, 4662], patched: [5130, 5088, 5211] }]);
});

test("a column of errors may say that there were none", async () => {
  const rows = each((build, run, tps) => `${build},${run},${tps},no errors\n`);
  expect(cellsOf(await readFiles({ "results.csv": `build,run,tps,errors\n${rows}` }))).toEqual([CELL]);
});

test.each(["warmup", "crashed"])("a flag %j that is on for half of the runs is a setting", async (name) => {
  const rows = each((build, run, tps) => `${build},no,${run},${tps}\n${build},yes,${run},${tps + 500}\n`);
  const dataset = await readFiles({ "results.csv": `build,${name},run,tps\n${rows}` });
  expect(cellsOf(dataset)).toEqual([CELL, { master: [4607, 4715, 4662], patched: [5130, 5088, 5211] }]);
});

test("a line that also announces the next build is no trailer", async () => {
  const text = `### master\n${tpsLine(4107)}master done, switching to patched\n${tpsLine(4630)}all done\n`;
  expect((await cellsIn(text)).flatMap(Object.values)).toEqual([[4107], [4630]]);
});

test("files that are numbered in the order of their runs pool, however few and noisy they are", async () => {
  const runs = { "01-master": 1000, "02-patched": 1250, "03-master": 1450, "04-patched": 1800 };
  const files = Object.entries(runs).map(([name, tps]) => [`${name}.log`, tpsLine(tps)]);
  expect(cellsOf(await readFiles(Object.fromEntries(files)))).toEqual([
    { master: [1000, 1450], patched: [1250, 1800] },
  ]);
});

test("psql's times in a build.log are results", async () => {
  const files = { "master/build.log": "Time: 912.500 ms\n", "patched/build.log": "Time: 812.500 ms\n" };
  const dataset = await readFiles({ ...files, ...filesNamed((build, run) => `${build}/run${run}.log`) });
  expect(cellsOf(dataset, "time_ms")).toEqual([{ master: [912.5], patched: [812.5] }]);
});

test("a number beside a word counts that, however near the results lie", async () => {
  expect(await cellsIn(each((build, run, tps) => `== ${build}, zstd ${run} ==\n${tpsLine(tps)}`))).toHaveLength(3);
});

test("a summary that is named after its build stays, though the other build's figures agree with it", async () => {
  const dataset = await readFiles({ "master-summary.txt": "avg: 4161 tps\n", "patched.txt": "4107 tps\n4215 tps\n" });
  expect(dataset.runs.map(({ metrics }) => metrics.tps)).toEqual([4161, 4107, 4215]);
});

test("a build's plain heading holds over the comments that a script echoes below it", async () => {
  const log = (build, tps) => `${build}:\n# run 1\n${tpsLine(tps)}# run 2\n${tpsLine(tps + 1)}`;
  expect(await cellsIn(log("master", 501) + log("patched", 551))).toEqual([
    { master: [501, 502], patched: [551, 552] },
  ]);
});

test("a numbered banner's pairs with colons are settings", async () => {
  const steps = [
    ["4MB", "on", 5.184],
    ["4MB", "off", 9.598],
    ["64MB", "on", 4.071],
    ["64MB", "off", 7.322],
  ];
  const text = steps
    .map(
      ([memory, sorting, time], at) =>
        `===== ${at + 1} [Wed Mar  7 01:58:0${at} CET 2018] work_mem:${memory} incremental:${sorting} =====\nTime: ${time} ms\n`,
    )
    .join("");
  expect(await cellsIn(text, {}, "time_ms")).toEqual([
    { "incremental=on": [5.184], "incremental=off": [9.598] },
    { "incremental=on": [4.071], "incremental=off": [7.322] },
  ]);
});

test("COPYs of different round sizes are no repeats", async () => {
  const copies = (level) => `COPY 1000000\nTime: ${level}.752 ms\nCOPY 10000000\nTime: ${level}0.125 ms\n`;
  expect(await cellsIn(`master:\n${copies(664)}\npatched:\n${copies(601)}`, {}, "time_ms")).toEqual([
    { master: [664.752], patched: [601.752] },
    { master: [6640.125], patched: [6010.125] },
  ]);
});

const perBuildLog = (textOf) =>
  Object.entries(SAMPLES)
    .map(([build, rates]) => textOf(build, rates))
    .join("");

test.each([
  [
    "Test N",
    perBuildLog((build, rates) => `${build}\n${rates.map((tps, at) => `Test ${at + 1}\n${tpsLine(tps)}`).join("")}`),
  ],
  ["Run N: BUILD (-c 4)", eachRun((build, run, tps) => `Run ${run}: ${build} (-c 4)\n${tpsLine(tps)}`).join("")],
  ["BUILD, workers = 2", perBuildLog((build, rates) => `${build}, workers = 2\n${rates.map(tpsLine).join("")}`)],
  ["BUILD done", perBuildLog((build, rates) => `${rates.map(tpsLine).join("")}${build} done\n`)],
  [
    "a version",
    perBuildLog((build, rates) => `${build === "master" ? "16.4" : "17.0"}\n${rates.map(tpsLine).join("")}`),
  ],
])("a script that echoes %s has two builds of three runs", async (_, text) => {
  const dataset = await readText(text);
  expect([dataset.reading, cellsOf(dataset).map(Object.values)]).toEqual(["sure", [Object.values(SAMPLES)]]);
});

test("numbered tests that each have several runs stay apart", async () => {
  const tested = (rates) => [1, 2, 3].map((number) => `Test ${number}\n${rates.map(tpsLine).join("")}`).join("");
  expect(await cellsIn(perBuildLog((build, rates) => `${build}\n${tested(rates)}`))).toHaveLength(3);
});
