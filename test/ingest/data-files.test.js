import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { compare, gate, read, readText } from "../../src/index.js";
import { folderWith } from "../support/files.js";
import { cellsIn, cellsOf, tpsLine } from "../support/runs.js";
import { eachRun, readFolder, SAMPLES } from "../support/two-builds.js";

const CELL = { master: [4107, 4215, 4162], patched: [4630, 4588, 4711] };
const rows = (row) =>
  Object.entries(CELL)
    .flatMap(([build, values]) => values.map((value, i) => `${row(build, i + 1, value)}\n`))
    .join("");
const readCsv = (text) => read([join(folderWith({ "results.csv": text }), "results.csv")]);

// The same runs, as scripts and spreadsheets save them.
test.each(
  Object.entries({
    "merged cells": `build,run,tps\n${rows((build, run, tps) => `${run === 1 ? build : ""},${run},${tps}`)}`,
    "R's write.table": `"build" "tps"\n${rows((build, run, tps) => `"${run + (build === "master" ? 0 : 3)}" "${build}" ${tps}`)}`,
    "a second head in another order":
      "build,run,tps\nmaster,1,4107\nmaster,2,4215\nmaster,3,4162\ntps,build,run\n4630,patched,1\n4588,patched,2\n4711,patched,3\n",
    "every number with an exponent": `build,run,tps\n${rows((build, run, tps) => `${build},${run}E+00,${tps / 1000}E+03`)}`,
    "numbered columns": "build,1,2,3\nmaster,4107,4215,4162\npatched,4630,4588,4711\n",
    "means without a label": "master,patched\n4107,4630\n4215,4588\n4162,4711\n\n4161.33,4643.00\n",
  }),
)("%s", async (_, text) => {
  expect(cellsOf(await readCsv(text))).toEqual([CELL]);
});

test("an accent names one build, whether it is one character or two", async () => {
  const text = "build,tps\nmaster,4107\nmaster,4215\ncaf\u00e9,4630\ncafe\u0301,4588\n";
  expect(cellsOf(await readCsv(text))).toEqual([{ master: [4107, 4215], "caf\u00e9": [4630, 4588] }]);
});

test.each([
  ["cut off at the end", 6, '{"build": "patched", "tps": 47'],
  ["cut off in the middle", 3, '{"build": "patched", "tps": 47'],
  ["with a number too large to keep", 2, '{"build": "master", "tps": 1e9916}'],
  ["with a stray comma at the start", 0, '{"build": "master", "tps": 9000,}'],
])("a JSON line %s is named, and the others are read", async (_, at, broken) => {
  const lines = rows((build, _, tps) => JSON.stringify({ build, tps })).split("\n");
  const dataset = await readText(lines.toSpliced(at, 0, broken).join("\n"));
  expect(cellsOf(dataset)).toEqual([CELL]);
  expect(dataset.notes).toMatchObject([{ code: "unread-line", line: at + 1 }]);
});

test("titles keep stacked tables apart", async () => {
  const table = `build,run,tps\n${rows((...cells) => cells.join())}`;
  expect(cellsOf(await readCsv(`read-only,,\n${table}read-write,,\n${table}`))).toEqual([CELL, CELL]);
});

test.each(["rows_per_sec", "rowsPerSecond", "ops_sec"])("%s is a rate, not a time", async (name) => {
  const { comparisons } = compare(await readCsv(`build,${name}\n${rows((build, _, value) => `${build},${value}`)}`));
  expect(comparisons).toMatchObject([{ better: "higher", verdict: "better" }]);
});

test("a column of units gives each row its unit", async () => {
  const text = "build,time,unit\nmaster,1.2,s\nmaster,1.3,s\npatched,900,ms\npatched,950,ms\n";
  expect(cellsOf(await readCsv(text), "time_ms")).toEqual([{ master: [1200, 1300], patched: [900, 950] }]);
});

test.each(["-1", ">600"])("a time of %s is a failed run", async (cell) => {
  const { runs } = await readCsv(`build,time_s\nmaster,41\nmaster,42\npatched,39\npatched,${cell}\n`);
  expect(runs.map(({ status }) => status)).toEqual(["complete", "complete", "complete", "incomplete"]);
});

test("the seconds of one run are not its repeats", async () => {
  const series = (build, tps) =>
    [1, 2, 3, 4, 5, 6, 7, 8].map((second) => `${build},${second},${tps + (second % 3)}.5\n`);
  const result = await readCsv(["build,second,tps\n", ...series("master", 410), ...series("patched", 460)].join(""));
  expect(cellsOf(result).map(({ master }) => master.length)).toEqual(Array(8).fill(1));
});

test("1.003 beside 987 is in doubt until --decimal says", async () => {
  const text = "build;time_ms\nmaster;987\nmaster;1.003\nmaster;995\npatched;951\npatched;960\npatched;944\n";
  expect(compare(await readText(text)).reading).toBe("doubtful");
  expect(await cellsIn(text, { decimal: "comma" }, "time_ms")).toMatchObject([{ master: [987, 1003, 995] }]);
});

test("numbers that end every build's file names are loads", async () => {
  const names = ["alder", "birch"].flatMap((build) =>
    ["10-2", "10-8", "50-2", "50-8"].map((load) => `${build}-${load}`),
  );
  const folder = folderWith(
    Object.fromEntries(names.map((name, i) => [`${name}.log`, tpsLine(900 * 2 ** (i % 4) + i)])),
  );
  expect(cellsOf(await read([folder])).map(Object.keys)).toEqual(Array(4).fill(["alder", "birch"]));
});

test("a tar file is refused, and not read as one log", async () => {
  const tar = `${"master.log".padEnd(257, "\0")}${"ustar".padEnd(255, "\0")}${tpsLine(4107).repeat(2000)}`;
  const file = join(folderWith({ "results.tgz": gzipSync(tar) }), "results.tgz");
  await expect(read([file])).rejects.toThrow("it is a packed folder");
});

test.each([",", ";", "\t", " "])("a title above cells separated by %j changes nothing", async (separator) => {
  const table = `machine,build,run,tps\n${rows((build, run, tps) => `i5,${build},${run},${tps}.5`)}"",patched,4,99.5\n"",master,4,98.5\n`;
  const [clean, titled] = await Promise.all(
    ["", "Results of 3 May\n\n"].map((title) => readCsv(title + table.replaceAll(",", separator))),
  );
  const labels = ({ runs }) => runs.map(({ build, config, metrics }) => [build, config, metrics]);
  expect(labels(titled)).toEqual(labels(clean));
  expect(titled.runs.at(-1).config).toEqual({});
});

test("a long number after a comma proves the decimal point", async () => {
  const { notes } = await readCsv(
    "build,clients,tps\nmaster,1,899.563\nmaster,8,4876.119\npatched,1,909.125\npatched,8,4990.250\n",
  );
  expect(notes).toEqual([]);
});

test("a space within an aligned cell parts nothing, though the head has as many words", async () => {
  const row = (build, run, tps) => `${build === "master" ? "PG 17" : "PG 18"}     ${run}     ${tps}   1.05`;
  expect(cellsOf(await readCsv(`version   run   tps    latency (ms)\n${rows(row)}`))).toEqual([
    { "PG 17": CELL.master, "PG 18": CELL.patched },
  ]);
});

test("beside a maximum, min is no minutes", async () => {
  const text = "build,duration_min,duration_max,duration_avg\nmaster,10.5,10.9,10.7\npatched,9.5,19.5,15.5\n";
  const dataset = await readText(text, { unit: "ms" });
  expect(cellsOf(dataset, "time_ms")).toEqual([{ master: [10.7], patched: [15.5] }]);
});

test("systems whose figures lie ten thousand times apart are compared in doubt", async () => {
  const { notes } = await readCsv("system,size,tps\nalpha,s,14945.97\nomega,s,0.96\nalpha,l,13125.02\nomega,l,0.83\n");
  expect(notes).toMatchObject([{ message: expect.stringContaining("as far apart as") }]);
});

test.each(["NULL", "\\N", "none", "NaN", "-1"])("%s stands for a setting that the baseline lacks", async (blank) => {
  const rows = [
    ["master", blank, 500],
    ["patched", 32, 550],
    ["patched", 256, 650],
  ].flatMap(([build, size, tps]) => [1, 2].map((run) => `${build},${size},${tps + run}.5`));
  expect(await cellsIn(["branch,batch_size,tps", ...rows].join("\n"))).toEqual([
    { master: [501.5, 502.5], "patched, batch_size=32": [551.5, 552.5], "patched, batch_size=256": [651.5, 652.5] },
  ]);
});

test("the index that pandas saved parts no repeats", async () => {
  const text =
    "Unnamed: 0,id,build,tps\n0,4711,master,99.5\n1,4712,patched,79.5\n2,4713,master,98.5\n3,4714,patched,78.5";
  expect(await cellsIn(text)).toEqual([{ master: [99.5, 98.5], patched: [79.5, 78.5] }]);
});

test("max_rss_kb is a measure, and no spread", async () => {
  const text = "build,tps,max_rss_kb\nmain,99.5,9043\nmain,98.5,9031\npr,97.5,13453\npr,96.5,13564";
  expect((await readText(text)).runs[0].metrics).toEqual({ tps: 99.5, max_rss_bytes: 9043 * 1024 });
});

test("a filter knows a run that is numbered 0", async () => {
  const text = "iter,build,tps\n0,old,35.5\n1,old,11.5\n2,old,12.5\n0,new,28.5\n1,new,9.5\n2,new,9.75";
  expect(await cellsIn(text, { filter: ["run>0"] })).toEqual([{ old: [11.5, 12.5], new: [9.5, 9.75] }]);
});

test("a row of empty quoted cells is no failed run", async () => {
  const rows = ["build,tps", "master,99.5", "master,98.5", "patch,79.5", "patch,78.5", ",", ","];
  const { runs } = await readText(rows.map((row) => `"${row.replace(",", '";"')}"`).join("\n"));
  expect(runs.map(({ metrics }) => metrics.tps)).toEqual([99.5, 98.5, 79.5, 78.5]);
});

test("0 is a setting's value, so runs with other values are not compared with it", async () => {
  const text = "build,partitions,tps\nmaster,0,1200\nmaster,0,1210\npatched,100,700\npatched,100,710";
  expect(await cellsIn(`${text}\npatched,1000,400\npatched,1000,410`)).toEqual([
    { master: [1200, 1210] },
    { patched: [700, 710] },
    { patched: [400, 410] },
  ]);
});

/** Two builds at two values of a further column, three runs each. */
const withColumn = (name, [first, second], levels) =>
  [
    `build,tps,${name}`,
    ...["master", "patched"].flatMap((build, at) =>
      [first, second].flatMap((value, step) =>
        [3, 11, 7].map((own) => `${build},${levels[step] + 100 * at + own}.5,${value}`),
      ),
    ),
  ].join("\n");

test.each([
  ["selectivity", ["10%", "50%"]],
  ["dead %", [5, 50]],
  ["ratio", [0.5, 0.9]],
  ["work_mem", ["4MB", "1GB"]],
  ["duration", [60, 300]],
  ["n", [1000, 10000]],
  ["comment", ["cold", "warm"]],
  ["id", ["q1", "q2"]],
])("a column called %j keeps runs apart where each of its values has a level", async (name, values) => {
  expect(await cellsIn(withColumn(name, values, [1200, 1700]))).toEqual([
    { master: [1203.5, 1211.5, 1207.5], patched: [1303.5, 1311.5, 1307.5] },
    { master: [1703.5, 1711.5, 1707.5], patched: [1803.5, 1811.5, 1807.5] },
  ]);
});

test.each([
  ["comment", ["morning", "evening"], [1200, 1202]],
  ["date", ["2026-01-05", "2026-01-06"], [1200, 1700]],
  ["latency_ms", [7, 5], [1200, 1700]],
  ["checkpoints", [1, 0], [1200, 1700]],
])("a column called %j with the values %j parts no runs", async (name, values, levels) => {
  expect(await cellsIn(withColumn(name, values, levels))).toHaveLength(1);
});

test("a swept column still keeps runs apart where one run is missing", async () => {
  const text = withColumn("selectivity", ["10%", "50%"], [1200, 1700]).replace(/\n.*$/, "");
  expect((await cellsIn(text)).map(({ patched }) => patched)).toEqual([
    [1303.5, 1311.5, 1307.5],
    [1803.5, 1811.5],
  ]);
});

const wide = (...runs) => `run,master tps,patched tps\n${runs.map((run, at) => `${at + 1},${run}\n`).join("")}`;

test.each([
  ["amid a build's runs is a failed run", wide("1000,1200", "1010,", "1005,1210", "1002,1205"), 1],
  ["written as null is one too", wide("1000,1200", "1010,null", "1005,1210", "1002,1205"), 1],
  ["below a build's last run is none", wide("1000,1200", "1010,1205", "1005,1210", "1002,"), 0],
  ["where the builds take turns is none", wide("1000,", ",1200", "1010,", ",1210", "1005,", ",1205"), 0],
])("with a column for each build, a blank %s", async (_, text, failed) => {
  const { runs } = await readText(text);
  expect(runs.filter(({ status }) => status === "incomplete").map(({ build }) => build)).toEqual(
    Array(failed).fill("patched"),
  );
});

test("a build that is named once, beside the first of its rows, holds for them all", async () => {
  const text = "build,clients,tps\nmaster,1,1000.5\n,8,7000.5\npatched,1,1100.5\n,8,7700.5\n";
  expect(await cellsIn(text)).toEqual([
    { master: [1000.5], patched: [1100.5] },
    { master: [7000.5], patched: [7700.5] },
  ]);
});

test("a named time beside the plain one is a further measure, which no gate rests on", async () => {
  const dataset = await readText(
    `build,run,time_ms,io_time_ms\n${[1, 2, 3].map((run) => `master,${run},10${run}.1,10.${run}\npatched,${run},8${run}.1,15.${run}\n`).join("")}`,
  );
  expect(cellsOf(dataset, "io_time_ms")).toEqual([{ master: [10.1, 10.2, 10.3], patched: [15.1, 15.2, 15.3] }]);
  expect(gate(compare(dataset)).isTripped).toBe(false);
});

test("a number before a file's name may count its repeats", async () => {
  const files = eachRun((build, run, tps) => [`${build}/${run}_report.csv`, `clients,tps\n8,${tps}\n`]);
  expect(cellsOf(await readFolder(files))).toEqual([SAMPLES]);
});
