import { expect, test } from "vitest";
import { compare, readText } from "../../src/index.js";
import { cellsIn, cellsOf, codesOf, tpsLine } from "../support/runs.js";

const timesIn = (text) => cellsIn(text, {}, "time_ms");
const both = (line) => `master: ${line(900)}\npatched: ${line(700)}`;
const ONE = [{ master: [900], patched: [700] }];
const REPEATS = [{ master: [900, 910, 920], patched: [700, 710, 720] }];
const TWO = [...ONE, { master: [90], patched: [70] }];

test.each([
  [(ms) => `3 runs: ${ms}, ${ms + 10}, ${ms + 20} ms`, REPEATS],
  [(ms) => `run1 ${ms}ms, run2 ${ms + 10}ms, run3 ${ms + 20}ms, avg ${ms + 10}ms`, REPEATS],
  [(ms) => `run1=${ms} run2=${ms + 10} run3=${ms + 20} ms`, REPEATS],
  [(ms) => `${ms} (cold), ${ms / 10} ms (warm)`, TWO],
  [(ms) => `cold=${ms}ms, warm=${ms / 10}ms`, TWO],
  [(ms) => `${ms} ms @ 8 clients, ${ms / 10} ms @ 1 client`, TWO],
  [(ms) => `${ms} ms, of which JIT ${ms / 10} ms`, ONE],
  [(ms) => `${ms - 90} ms user, 20 ms system, ${ms} ms total`, ONE],
  [(ms) => `${ms} ms avg, ${ms + 90} ms p95, ${ms * 2} ms max`, ONE],
])("a line of several figures: %#", async (line, cells) => {
  expect(await timesIn(both(line))).toEqual(cells);
});

test("settings on a build's line stay settings", async () => {
  expect(await timesIn(both((ms) => `workers=4 time=${ms}ms`))).toEqual(ONE);
});

test("the least of a minimum, a mean and a maximum names no workload", async () => {
  const { runs } = await readText(both((ms) => `min ${ms - 9} ms, avg ${ms} ms, max ${ms + 9} ms`));
  expect(runs.map(({ config, metrics }) => [config, metrics.time_ms])).toEqual([
    [{}, 900],
    [{}, 700],
  ]);
});

test.each([
  ["2 min 10 s (130 s)", 130_000],
  [`2'40"`, 160_000],
  ["3h59", 14_340_000],
])("%s is one time", async (written, ms) => {
  expect(await timesIn(`master: ${written}\npatched: 45 s`)).toEqual([{ master: [ms], patched: [45_000] }]);
});

test.each([
  "master:\nscan: 900 ms\nindex: 90 ms\npatched:\nscan: 700 ms\nindex: 70 ms",
  "master    cold: 900 ms\n          warm:  90 ms\npatched   cold: 700 ms\n          warm:  70 ms",
  "rows: 1,000\nmaster: 900 ms\npatched: 700 ms\n\nrows: 100\nmaster: 90 ms\npatched: 70 ms",
  "query    master   patched (ms)\nq1       900      700\nq2       90       70",
  "            master   patched   (ms)\nhash join   900      700\nmerge join  90       70",
  "size    | 1k  | 10k\nmaster  | 900 | 90\npatched | 700 | 70\n\nTimes are in ms.",
  "master:\n workers  time(ms)\n 0  900\n 2  90\npatched:\n workers  time(ms)\n 0  700  (22% reduction)\n 2  70  (22% reduction)",
  "| master | ms |\n|--|--|\n| insert | 900 |\n| update | 90 |\n\n| patched | ms |\n|--|--|\n| insert | 700 |\n| update | 70 |",
  "query |\nmaster (ms) |\npatched (ms) |\njoin |\n900 |\n700 |\nsort |\n90 |\n70 |",
])("two workloads of two builds: %#", async (text) => {
  const dataset = await readText(text);
  expect([cellsOf(dataset, "time_ms"), dataset.reading]).toEqual([TWO, "sure"]);
});

test.each([
  "master #1: 900 ms\npatched #1: 700 ms\nmaster #2: 910 ms\npatched #2: 710 ms\nmaster #3: 920 ms\npatched #3: 720 ms",
  "master: 900 ms, 910 ms\npatched: 700 ms, 710 ms\nmaster (again): 920 ms\npatched (again): 720 ms",
  "| No. | master | patched |\n|--|--|--|\n| 1 | 900 ms | 700 ms |\n| 2 | 910 ms | 710 ms |\n| 3 | 920 ms | 720 ms |",
  "           master          patched\n1 client   900 910 920     700 710 720\n\nTimes are in ms.",
])("three runs of two builds: %#", async (text) => {
  expect(await timesIn(text)).toEqual(REPEATS);
});

test("numbered rows that lie far apart are workloads", async () => {
  const rows = [90, 300, 900, 2700].map((ms, at) => `| ${at + 1} | ${ms} ms | ${ms - 20} ms |`);
  expect(await timesIn(`| No. | master | patched |\n|--|--|--|\n${rows.join("\n")}`)).toHaveLength(4);
});

test("rising steps under a measure's name are a head", async () => {
  expect(await cellsIn("TPS      1    2    4\nHEAD   510  998 1890\nv5     512 1010 1950")).toEqual([
    { HEAD: [510], v5: [512] },
    { HEAD: [998], v5: [1010] },
    { HEAD: [1890], v5: [1950] },
  ]);
});

test("a row with a cell too many shifts no other, and is reported", async () => {
  const dataset = await readText(
    "step     master   patched\ndiff     334 196  63 ms\nload     900 ms   700 ms\ndelete   90 ms    70 ms",
  );
  expect(cellsOf(dataset, "time_ms")).toEqual(TWO);
  expect(codesOf(dataset)).toContain("unread-line");
});

test("a sweep stays a sweep below other builds' figures", async () => {
  const text =
    "gcc: 4.2 s\nclang: 2.8 s\n\nAnd in tps:\n\nwriters  sse2  avx2\n256      1195  1188\n512      928   1054";
  expect(await cellsIn(text)).toEqual([
    { sse2: [1195], avx2: [1188] },
    { sse2: [928], avx2: [1054] },
  ]);
});

test("a switch down the side may part the tests of the columns", async () => {
  const text =
    "tps             fdatasync  open_sync\narchiving off   17076      17094\narchiving on    15704      15898";
  expect((await readText(text)).reading).toBe("doubtful");
});

test.each([
  "target: 800 ms\nmaster: 900 ms\npatched: 700 ms",
  "master: 900 ms\npatched: 700 ms\n\nNetwork time: 2 ms",
  "---\ntitle: Sorting\ntags:\n- 9.4\n- sort\n---\nmaster: 900 ms\npatched: 700 ms",
])("what only describes the test is no build: %#", async (text) => {
  expect(await timesIn(text)).toEqual(ONE);
});

test("bare figures under pgbench's command are tps, whatever the prose says of time", async () => {
  const text = "pgbench -n -T 30 -f a.sql db\n\nThe time goes to I/O.\n\nlimit  master  patched\n1      900     700";
  expect(await cellsIn(text)).toEqual(ONE);
});

test("commands behind a prompt of > keep their timings apart", async () => {
  const { runs } = await readText("> time pg_dump -j 1 db\n\nreal 1m10.2s\n\n> time pg_dump -j 2 db\n\nreal 0m43.5s");
  expect(runs.map(({ build }) => build)).toEqual(["pg_dump -j 1 db", "pg_dump -j 2 db"]);
});

test("a trace's echo names the build where its output went elsewhere", async () => {
  const text = `+ echo 'build: master'\n${tpsLine(900)}+ (( i++ ))\n${tpsLine(910)}+ echo 'build: patched'\n${tpsLine(700)}`;
  expect(await cellsIn(text)).toEqual([{ master: [900, 910], patched: [700] }]);
});

test("a function's body may open below its first line", async () => {
  const body =
    "CREATE FUNCTION f()\nRETURNS int\nAS $$\nBEGIN\n  before := 1;\n\n  RETURN 1;\nEND\n$$ LANGUAGE plpgsql;";
  const { runs } = await readText(`${body}\n\nTime: 900.1 ms`);
  expect(runs.map(({ build, config }) => [build, Object.keys(config)])).toEqual([["unnamed", ["statement"]]]);
});

test("benchstat's rates are read", async () => {
  const text = "name  old ops/s   new ops/s   delta\nKV95  14.3k ± 2%  14.9k ± 2%  +4.08%  (p=0.008 n=5+5)";
  expect(await cellsIn(text, {}, "ops_per_s")).toEqual([{ old: [14_300], new: [14_900] }]);
});

test.each([
  ["The baseline is v17.\n\nv16: 1200 tps\nv17: 1300 tps\nv18: 1400 tps", "v17"],
  ["I take v17 as the baseline:\n\nv16: 1200 tps\nv17: 1300 tps", "v17"],
  ["query  ours   theirs  change\na      62 ms  100 ms  -38%\nb      68 ms  100 ms  -32%", "theirs"],
  ["query  ours   theirs  change\na      62 ms  100 ms  +61%\nb      68 ms  100 ms  +47%", "ours"],
  ["query  patched  master  change\na      62 ms    100 ms  +61%\nb      68 ms    100 ms  +47%", "master"],
  ["commit 4f2a9c1: 2310 ms\ncommit 9e1b7d0 (its parent): 1980 ms", "commit 9e1b7d0 (its parent)"],
])("a text may say which build is its baseline, in words or by its percentages: %#", async (text, build) => {
  const { comparisons } = compare(await readText(text));
  expect([...new Set(comparisons.map(({ baseline }) => baseline.build))]).toEqual([build]);
});

test("--baseline overrules the text", async () => {
  const dataset = await readText("The baseline is v17.\n\nv16: 1200 tps\nv17: 1300 tps");
  expect(compare(dataset, { baseline: "v16" }).comparisons[0].baseline.build).toBe("v16");
});

test.each([
  ["(a) HEAD\n(b) patched\n\n(a) 412 ms\n(b) 371 ms\n", { HEAD: [412], patched: [371] }],
  ["1) HEAD\n2) HEAD + 0001\n\nResults:\n\n1) 412 ms\n2) 371 ms\n", { HEAD: [412], "HEAD + 0001": [371] }],
  ["A: master\nB: A + v5\n\n| | A | B |\n|-|-|-|\n| q1 | 412 ms | 371 ms |\n", { master: [412], "master + v5": [371] }],
  ["With the patch (master in parentheses):\n\nsort: 371 ms (412)\n", { "With the patch": [371], master: [412] }],
  ["After this change:\n\n- sort: 371 ms (was 412 ms)\n", { after: [371], before: [412] }],
  ["HEAD:\nNOTICE:  len=100: 412 ms\n\nv4:\nNOTICE:  len=100: 371 ms\n", { HEAD: [412], v4: [371] }],
  [
    "On master:\nTime: 412 ms\n\nI then applied the patch on top of master and got:\nTime: 371 ms\n",
    { master: [412], patch: [371] },
  ],
])("the text above names the builds of %j", async (text, cell) => {
  const dataset = await readText(text);
  expect([dataset.reading, cellsOf(dataset, "time_ms")]).toEqual(["sure", [cell]]);
});
