import { expect, test } from "vitest";
import { compare, readText } from "../../src/index.js";
import { cellsIn } from "../support/runs.js";

const TIMES = [
  [1203, 2207, 3211],
  [1104, 2108, 3109],
];
const each = (names, shown) => names.map(shown).join("");

/** Each writes two builds' times for three workloads. */
const LAYOUTS = {
  "lists under builds": (builds, loads) =>
    each(builds, (build, b) => `${build}:\n${each(loads, (load, l) => `${load}: ${TIMES[b][l]} ms\n`)}\n`),
  "spaced lines under builds": (builds, loads) =>
    each(builds, (build, b) => `## ${build}\n\n${each(loads, (load, l) => `${load}: ${TIMES[b][l]} ms\n\n`)}`),
  "lists under workloads": (builds, loads) =>
    each(loads, (load, l) => `${load}:\n${each(builds, (build, b) => `${build}: ${TIMES[b][l]} ms\n`)}\n`),
  "headings of one style": (builds, loads) =>
    each(builds, (build, b) => `${build}:\n\n${each(loads, (load, l) => `${load}:\nTime: ${TIMES[b][l]}.000 ms\n\n`)}`),
  "a table with builds down": (builds, loads) =>
    `| | ${loads.join(" | ")} |\n|--|--|--|--|\n${each(builds, (build, b) => `| ${build} | ${TIMES[b].join(" ms | ")} ms |\n`)}`,
  "a data file": (builds, loads) =>
    `name,kind,time_ms\n${each(builds, (build, b) => each(loads, (load, l) => `${build},${load},${TIMES[b][l]}\n`))}`,
  "labels with a comma": (builds, loads) =>
    each(builds, (build, b) => each(loads, (load, l) => `${build}, ${load}: ${TIMES[b][l]} ms\n`)),
};

const pairsIn = async (text) =>
  compare(await readText(text))
    .comparisons.filter(({ primary }) => primary)
    .map(({ baseline, candidate }) => [baseline.median, candidate.median]);
const PAIRS = TIMES[0].map((time, at) => [time, TIMES[1][at]]);

test.each(Object.keys(LAYOUTS))("a build's word in a workload's name makes no build, in %s", async (layout) => {
  for (const builds of [
    ["master", "patched"],
    ["PG 16", "PG 17"],
    ["HEAD", "v3 patch"],
  ])
    for (const loads of [
      ["new order", "payment", "stock level"],
      ["new_order", "payment", "stock_level"],
      ["base backup", "restore", "verify"],
      ["insert new rows", "update old rows", "delete"],
      ["jsonb", "reference table", "local table"],
    ]) {
      const text = LAYOUTS[layout](builds, loads);
      expect(await pairsIn(text), text).toEqual(PAIRS);
    }
});

test.each([
  [
    "statement",
    ["orders", "old_orders", "items"],
    (table, ms) => `select count(*) from ${table};\nTime: ${ms}.000 ms\n`,
  ],
  ["command", ["a", "new", "c"], (folder, ms) => `$ time pg_dump -f /tmp/${folder}\nreal 0m${ms / 1000}s\n`],
])("a build's word in a %s does not end its heading", async (_, names, shown) => {
  const text = each(
    ["master", "patched"],
    (build, b) => `${build}:\n${each(names, (name, l) => shown(name, TIMES[b][l]))}\n`,
  );
  expect(await pairsIn(text)).toEqual(PAIRS);
});

test("names that share one version are no sure builds", async () => {
  const text = "bulk[pg16].insert: 23.577 s\nbulk[pg16].recovery: 18.264 s\nbulk[pg16].compaction: 15.052 s\n";
  expect((await readText(text)).reading).toBe("doubtful");
});

const hyperfine = (...names) =>
  each(names, (name, at) => `Benchmark ${at + 1}: ${name}\n  Time (mean ± σ):     ${120 + at}.5 ms ±   1.2 ms\n\n`);

test.each([
  ["pg_dump db (revision = HEAD~)", "pg_dump db (revision = HEAD)"],
  ["pg_dump db (jobs = 4, revision = master)", "pg_dump db (jobs = 4, revision = HEAD)"],
  ["pg_dump -Fd db (HEAD~2)", "pg_dump -Fd db (HEAD~1)"],
  ["pg_dump -Fd db (v1.35.0)", "pg_dump -Fd db (HEAD)"],
  ["HEAD^: pg_dump", "HEAD: pg_dump"],
  ["pg_dump db in origin/master", "pg_dump db in HEAD"],
])("%j is the baseline of %j, whichever comes first", async (older, newer) => {
  expect(await pairsIn(hyperfine(older, newer))).toEqual([[120.5, 121.5]]);
  expect(await pairsIn(hyperfine(newer, older))).toEqual([[121.5, 120.5]]);
});

test("hyperfine's printed parameters keep workloads apart", async () => {
  const names = ["heap", "columnar"].flatMap((am) => ["HEAD~", "HEAD"].map((rev) => `load (am = ${am}, rev = ${rev})`));
  expect(await cellsIn(hyperfine(...names), {}, "time_ms")).toEqual([
    { "rev=HEAD~": [120.5], "rev=HEAD": [121.5] },
    { "rev=HEAD~": [122.5], "rev=HEAD": [123.5] },
  ]);
});

test("what a query takes now is the baseline of what it takes with the patch", async () => {
  const text = "This case takes about 101ms now, but after this patch only needs 6ms.";
  expect(await cellsIn(text, {}, "time_ms")).toEqual([{ before: [101], "after this patch": [6] }]);
});

test.each([
  [["master", "patched"], ["best case", "average case", "worst case"], Object.keys(LAYOUTS)],
  [
    ["master", "patched"],
    ["commit", "date", "c"],
    ["lists under builds", "spaced lines under builds"],
  ],
  [["REL_17_STABLE", "master"], ["select", "insert", "delete"], Object.keys(LAYOUTS)],
])("%j are compared at each of %j", async (builds, loads, layouts) => {
  for (const text of layouts.map((layout) => LAYOUTS[layout](builds, loads)))
    expect(await pairsIn(text), text).toEqual(PAIRS);
});

test("an old and a new thing are the builds, under each of two versions", async () => {
  const text = each(
    ["PG 16", "PG 17"],
    (version, l) => `## ${version}\nold driver: ${TIMES[0][l]} ms\nnew driver: ${TIMES[1][l]} ms\n\n`,
  );
  expect(await pairsIn(text)).toEqual(PAIRS.slice(0, 2));
});

test("HEAD is the baseline of a name that only holds the letters of main", async () => {
  expect(await pairsIn("HEAD with maintenance flag: 1104 ms\nHEAD: 1203 ms\n")).toEqual([PAIRS[0]]);
});

test("of builds that are bare releases, the oldest is the baseline", async () => {
  const { comparisons } = compare(
    await readText("build,tps\n12,1201.5\n9,901.5\n10,1001.5\n12,1202.5\n9,902.5\n10,1002.5\n"),
  );
  expect(comparisons.map(({ baseline }) => baseline.build)).toEqual(["9", "9"]);
});

test.each([
  [["pg178", "pg1222", "pg182"], "pg1222"],
  [["pg10", "pg96", "pg17"], "pg96"],
])("of the releases %j, written without dots, %s is the oldest", async (builds, oldest) => {
  const { comparisons } = compare(await readText(builds.map((build, at) => `${build}: 100${at}.5 tps\n`).join("")));
  expect(comparisons[0].baseline.build).toBe(oldest);
});

test.each([
  [["1.4.0", "1.5.0", "HEAD"], "1.4.0"],
  [["master", "17.2", "16.4"], "16.4"],
  [["v10.1", "v10.2", "master"], "master"],
  [["17.2 (patched)", "master"], "master"],
])("of %j, the baseline is %s", async (builds, baseline) => {
  const { comparisons } = compare(
    await readText(
      `| query | ${builds.join(" | ")} |\n|${"---|".repeat(builds.length + 1)}\n| q1 |${builds.map((_, at) => ` 13${at} ms |`).join("")}\n`,
    ),
  );
  expect(comparisons[0].baseline.build).toBe(baseline);
});

test.each([
  [["HEAD", "v17.2", "v16.4"], "v16.4"],
  [["master", "18beta1"], "18beta1"],
  [["master", "PG 17 (release)"], "'PG 17 (release)'"],
  [["master", "v12"], undefined],
  [["master", "17.2 (patched)"], undefined],
])("beside the first of %j, a caution offers %s as the baseline", async (builds, rival) => {
  const dataset = await readText(builds.map((build, at) => `${build}: 13${at}.5 ms`).join("\n"));
  const offered = (options) =>
    compare(dataset, options)
      .notes.find(({ code }) => code === "assumed-baseline")
      ?.remedy.match(/--baseline (.*?);/)[1];
  expect([offered({}), offered({ baseline: builds[0] })]).toEqual([rival, undefined]);
});
