import { expect, test } from "vitest";
import { compare, gate, readText } from "../../src/index.js";
import { cellsIn, cellsOf, codesOf, tpsLine } from "../support/runs.js";

const TWO_TESTS = [
  { master: [812], patched: [612] },
  { master: [902], patched: [742] },
];
const time = (ms) => `Time: ${ms}.000 ms\n`;
/** Each build's heading over what `write` gives for its two results. */
const byBuild = (write) => `master:\n${write(812, 902)}\npatched:\n${write(612, 742)}`;
const byTest = (first, second) =>
  `${first}\nmaster: 812 ms\npatched: 612 ms\n\n${second}\nmaster: 902 ms\npatched: 742 ms\n`;

test.each(
  Object.entries({
    "a quoted question": byTest("", "> What about text keys?\n"),
    "headings that count something": byTest("Test 1: 100 tables", "Test 2: 120 tables"),
    "numbered statements": byTest("Test 1: select count(*) from t;", "Test 2: select sum(a) from t;"),
    "the corners of tables whose rows are the builds":
      "| sort | time |\n|-|-|\n| master | 812 ms |\n| patched | 612 ms |\n\n| hash | time |\n|-|-|\n| master | 902 ms |\n| patched | 742 ms |",
    "the corners of tables whose rows are repeats":
      "| int4 | master | patched |\n|-|-|-|\n| run 1 | 812 ms | 612 ms |\n\n| numeric | master | patched |\n|-|-|-|\n| run 1 | 902 ms | 742 ms |",
    "the corners of a sheet's tables":
      ",sort,time_ms\n,master,812\n,patched,612\n\n,hash,time_ms\n,master,902\n,patched,742",
    letters: byBuild((a, b) => `Test A\n${time(a)}Test B\n${time(b)}`),
    "long statements that differ at their ends": byBuild((...times) =>
      ["pglz", "lz4"]
        .map(
          (method, at) => `ALTER TABLE documents ALTER body SET COMPRESSION ${method};\nTABLE t;\n${time(times[at])}`,
        )
        .join(""),
    ),
    "psql -f": byBuild((a, b) => `$ psql -f q1.sql\n${time(a)}$ psql -f q2.sql\n${time(b)}`),
    "\\i": byBuild((a, b) => `db=# \\i q1.sql\n${time(a)}db=# \\i q2.sql\n${time(b)}`),
    "a vacuum": byBuild((a, b) => `=# table t;\n${time(a)}=# vacuum t;\nVACUUM\n=# table t;\n${time(b)}`),
    "statements that only the first build shows": `master:\nselect a from t;\n${time(812)}select b from t;\n${time(902)}\npatched:\n${time(612)}${time(742)}`,
    "a sentence that lists the clients": "With 8 and 16 clients I get:\n\nmaster: 812, 902 ms\npatched: 612, 742 ms",
    "a heading that lists the queries": "Q1 / Q2:\n\nmaster: 812 ms / 902 ms\npatched: 612 ms / 742 ms",
    brackets: "master: 812 ms (text), 902 ms (csv)\npatched: 612 ms (text), 742 ms (csv)",
    banners: byTest(
      ...["B-tree", "GiST"].map((name) => `${"#".repeat(24)}\n######## ${name} ########\n${"#".repeat(24)}\n`),
    ),
    "a label that reaches its figure":
      "Time:\n\n          master  patched\nheap      812 ms  612 ms\n3 indexes 902 ms  742 ms",
  }),
)("two tests are told apart by %s", async (_, text) => {
  const dataset = await readText(text);
  expect([dataset.reading, cellsOf(dataset, "time_ms")]).toEqual(["sure", TWO_TESTS]);
});

test.each(
  Object.entries({
    "a list of run numbers": "Runs 1, 2 and 3:\n\nmaster: 812, 815, 811 ms\npatched: 612, 615, 611 ms",
    "a list of loads above a heading that picks one":
      "I tried 1, 8 and 64 clients.\n\n8 clients:\nmaster: 812, 815, 811 ms\npatched: 612, 615, 611 ms",
    "a quotation between one build's runs":
      "master:\n812 ms\n815 ms\n\n> Is that stable?\n\n811 ms\n\npatched:\n612 ms\n615 ms\n611 ms",
    "a quotation between the builds": "master: 812, 815, 811 ms\n\n> And with it?\n\npatched: 612, 615, 611 ms",
  }),
)("repeats stay together under %s", async (_, text) => {
  expect(cellsOf(await readText(text), "time_ms")).toEqual([{ master: [812, 815, 811], patched: [612, 615, 611] }]);
});

test("timings that are like the last statement's are its repeats", async () => {
  const text = `master:\nselect a from t;\n${time(9)}select b from t;\n${time(902)}\npatched:\n${time(742)}${time(745)}`;
  expect(cellsOf(await readText(text), "time_ms")).toEqual([{ master: [9] }, { master: [902], patched: [742, 745] }]);
});

test("a run after prose that may name a third build raises a doubt", async () => {
  const { notes } = await readText(
    `master:\n${time(812)}\npatched:\n${time(612)}\nFor comparison, 8.1.3 gives:\n${time(992)}`,
  );
  expect(notes).toMatchObject([{ code: "guessed-label", line: 8 }]);
});

test("a time that grows with the table compares no builds", async () => {
  const text =
    "When the table grows from 1M to 2M rows, it goes from 410 ms to 812 ms.\n\nmaster: 812 ms\npatched: 612 ms";
  expect(cellsOf(await readText(text), "time_ms")).toEqual([TWO_TESTS[0]]);
});

test("a second pair in a sentence has the first one's unit", async () => {
  const dataset = await readText(
    "This takes it from 310k to 385k tps with 64 clients, and from 21.1k to 21.4k with 1 client.",
  );
  expect(cellsOf(dataset)).toEqual([
    { before: [310_000], after: [385_000] },
    { before: [21_100], after: [21_400] },
  ]);
});

test("a gain in planning is pointed out, and its claim is not held against the execution", async () => {
  const plan = (planning, execution) => ` Planning Time: ${planning} ms\n Execution Time: ${execution} ms\n`;
  const dataset = await readText(`master:\n${plan(10, 1.1)}\npatched:\n${plan(1, 1.2)}\nSo planning is 10x faster.`);
  const { notes, claims } = compare(dataset);
  expect([claims, notes[0].message]).toEqual([[], expect.stringContaining('-90.0% with "patched"')]);
  expect(codesOf(compare(dataset, { metric: "planning" }))).not.toContain("planning-dominates");
});

test("a time is a result though its label ends in a word that counts runs", async () => {
  const { runs } = await readText("Head: 812 ms\nPatch: 612 ms\nHead + index: 902 ms\nPatch + index: 742 ms");
  expect(runs.map(({ build, metrics }) => `${build} ${metrics.time_ms}`)).toEqual([
    "Head 812",
    "Patch 612",
    "Head 902",
    "Patch 742",
  ]);
});

test("two builds at the end of a growing load are compared", async () => {
  const text = "Going from 100 to 1000 partitions, planning takes 812 ms on master and 612 ms with the patch.";
  expect(cellsOf(await readText(text), "time_ms")).toEqual([{ master: [812], "with the patch": [612] }]);
});

test.each(["client-count - ", "batch - ", "fillfactor: "])(
  "a round number that a script echoes after %j keeps its runs apart",
  async (name) => {
    const dataset = await readText(byBuild((a, b) => `${name}50\n${tpsLine(a)}${name}100\n${tpsLine(b)}`));
    expect([dataset.reading, cellsOf(dataset)]).toEqual(["sure", TWO_TESTS]);
  },
);

test.each([
  ["dead tuples", 5684, 6314],
  ["deadlocks", 0, 2],
  ["random seed", 1000, 2000],
  ["pass", "first", "second"],
  ["order", "forward", "reverse"],
])("a script's line on %s before each run does not", async (name, first, second) => {
  const text = byBuild((a, b) => `${name}: ${first}\n${tpsLine(a)}${name}: ${second}\n${tpsLine(b)}`);
  expect(cellsOf(await readText(text))).toEqual([{ master: [812, 902], patched: [612, 742] }]);
});

const bothBuilds = (a, b) => `master:\n${tpsLine(a)}patched:\n${tpsLine(b)}`;

test.each([
  ["under each build", byBuild((a, b) => `compression: lz4\n${tpsLine(a)}compression: zstd\n${tpsLine(b)}`)],
  ["above the builds", `compression: lz4\n${bothBuilds(812, 612)}compression: zstd\n${bothBuilds(902, 742)}`],
])("a key that takes another value %s keeps its runs apart", async (_, text) => {
  const dataset = await readText(text);
  expect([dataset.reading, cellsOf(dataset)]).toEqual(["sure", TWO_TESTS]);
});

test("a key that reports on the run above does not", async () => {
  const text = byBuild((a, b) => `${tpsLine(a)}autovacuum: idle\n${tpsLine(b)}autovacuum: active\n`);
  expect(cellsOf(await readText(text))).toEqual([{ master: [812, 902], patched: [612, 742] }]);
});

test.each([
  ["INSERT INTO t VALUES (1);", "UPDATE t SET a = 1;"],
  ["Test 1: INSERT INTO t VALUES (1);", "Test 2: UPDATE t SET a = 1;"],
])("%j above the builds heads them both", async (first, second) => {
  const dataset = await readText(`${first}\n${bothBuilds(812, 612)}\n${second}\n${bothBuilds(902, 742)}`);
  expect([dataset.reading, cellsOf(dataset)]).toEqual(["sure", TWO_TESTS]);
});

const twice = (tps) => tpsLine(tps) + tpsLine(tps + 3);

test("numbered captions under each build keep their runs apart", async () => {
  const text = byBuild((a, b) => `Table 1: point lookups\n${twice(a)}Table 2: range scans\n${twice(b)}`);
  const cells = cellsOf(await readText(text));
  expect(cells.map((cell) => Object.values(cell).map(({ length }) => length))).toEqual([
    [2, 2],
    [2, 2],
  ]);
});

test.each([
  ["$ pgbench -i -s 100\n$ pgbench -S -T 60", "$ pgbench -i -s 1000\n$ pgbench -S -T 60"],
  ["$ taskset -c 0-3 pgbench -S -T 60", "$ taskset -c 0-7 pgbench -S -T 60"],
  ['$ pg_ctl restart -o "-c huge_pages=off"', '$ pg_ctl restart -o "-c huge_pages=on"'],
  ["db=# \\c utf8", "db=# \\c latin1"],
])("runs that %j and %j part alike in two builds are pooled in doubt", async (first, second) => {
  const text = byBuild((a, b) => `${first}\n${twice(a)}${second}\n${twice(b)}`);
  const readingWith = async (options) => (await readText(text, options)).reading;
  expect([await readingWith({}), await readingWith({ ignore: ["run"] })]).toEqual(["doubtful", "sure"]);
});

test.each([
  ["$ ./run.sh 100", "$ ./run.sh 500", "doubtful"],
  ["$ ./run.sh 1", "$ ./run.sh 2", "sure"],
  ["$ ./run.sh > 1.log", "$ ./run.sh > 2.log", "sure"],
])("one run after each of %j and %j is %s", async (first, second, reading) => {
  expect((await readText(byBuild((a, b) => `${first}\n${tpsLine(a)}${second}\n${tpsLine(b)}`))).reading).toBe(reading);
});

test.each([
  [
    "a start and then restarts",
    ["$ pg_ctl start", "$ pg_ctl restart", "$ pg_ctl restart", "$ pg_ctl restart"],
    [0, 20, 21, 22],
  ],
  ["variants whose results mingle", ["$ sleep 2", "$ sleep 2", "$ sleep 10", "$ sleep 10"], [0, 20, 10, 22]],
])("%s raise no doubt", async (_, commands, offsets) => {
  const text = byBuild((tps) => commands.map((command, at) => `${command}\n${tpsLine(tps + offsets[at])}`).join(""));
  expect((await readText(text)).reading).toBe("sure");
});

test("a named build may be run again after each of the others", async () => {
  const text = ["master", "patched", "v2", "patched"].map((build, at) => `${build}:\n${twice(812 + at)}`).join("");
  expect((await readText(text)).reading).toBe("sure");
});

test("a heading that follows each build's runs is doubted as a third build", async () => {
  const text = byBuild((a, b) => `${twice(a)}Now with data checksums enabled:\n${twice(b)}`);
  expect((await readText(text)).notes.map(({ message }) => message)).toEqual([
    expect.stringContaining("may be a variant of each"),
  ]);
  expect((await readText(text, { pin: ["with data checksums enabled=build"] })).reading).toBe("sure");
});

test("among several workloads, the caution on planning says in how many it takes longer", async () => {
  const plans = (factor) =>
    [
      ["q1", 14],
      ["q2", 0.4],
    ]
      .map(([name, planning]) => `${name}:\n Planning Time: ${planning} ms\n Execution Time: ${factor}.5 ms\n`)
      .join("");
  const { notes } = compare(await readText(`=== master ===\n${plans(2)}\n=== patched ===\n${plans(1)}`));
  expect(notes.find(({ code }) => code === "planning-dominates").message).toContain("longer in 1 of the 2 workloads");
});

const FIRST_TABLE =
  "All times are in milliseconds.\n\nWith a cold cache:\n\n| work_mem | master | patched |\n|---|---|---|\n| 4MB | 706.6 | 604.9 |\n";

test.each([
  [
    "a table that numbers its runs",
    "I repeated it with more rows.\n\n| build | work_mem | run1 | run2 |\n|---|---|---|---|\n| master | 4MB | 980.2 | 981.2 |\n| patched | 4MB | 845.5 | 846.5 |\n",
    [{ master: [980.2, 981.2], patched: [845.5, 846.5] }],
  ],
  [
    "lists of bare figures",
    "The same test with a warm cache:\n\nmaster:\n  int4: 980.2\n  text: 1525\n\npatched:\n  int4: 1385.4\n  text: 2160.5\n",
    [
      { master: [980.2], patched: [1385.4] },
      { master: [1525], patched: [2160.5] },
    ],
  ],
])("below a table and some prose, %s gives further tests", async (_, text, cells) => {
  expect(await cellsIn(`${FIRST_TABLE}\n${text}`, {}, "time_ms")).toEqual([
    { master: [706.6], patched: [604.9] },
    ...cells,
  ]);
});

test("what is said of all numbers holds below a remark on time", async () => {
  const list = (a, b) => `master: ${a}, ${a + 2}\npatched: ${b}, ${b + 2}\n`;
  const text = `All numbers are TPS.\n\nWith checksums disabled:\n\n${list(9012, 9410)}\nNote that master spends most of its time in the kernel here.\n\nWith checksums enabled:\n\n${list(12012, 8410)}`;
  expect((await cellsIn(text)).at(-1)).toEqual({ master: [12012, 12014], patched: [8410, 8412] });
});

test("where nearly all of a query's time is planning, the gate rests on that too", async () => {
  const plans = (planning) =>
    [1, 2, 3].map((run) => ` Planning Time: ${planning + run}.4 ms\n Execution Time: 1.20${run} ms\n`).join("");
  const result = compare(await readText(`master:\n${plans(30)}\npatched:\n${plans(210)}`));
  expect(result.comparisons.map(({ metric, primary, verdict }) => [metric, primary, verdict])).toEqual([
    ["time_ms", true, "equivalent"],
    ["planning_time_ms", true, "worse"],
  ]);
  expect([gate(result).isTripped, codesOf(result).includes("planning-dominates")]).toEqual([true, false]);
});

test("a candidate lacks nothing where another build stands in for a missing baseline", async () => {
  const text = "clients,direct tps,pooler tps,proxy tps\n100,62011,44902,55310\n1000,N/A,41330,54118\n";
  expect(gate(compare(await readText(text))).causes).toEqual([]);
});

test.each([
  ["master", "patch", ["master", "patched"]],
  ["unpatched", "with the patch", ["master", "patched"]],
  ["master", "v2 patch", ["master", "patched", "v2 patch"]],
  ["base", "HEAD", ["master", "patched", "base", "HEAD"]],
])("a second test of %s and %s leaves the builds %j", async (baseline, candidate, builds) => {
  const { runs } = await readText(
    `Test 1:\nmaster: 10211 tps\npatched: 11402 tps\n\nTest 2:\n${baseline}: 8120 tps\n${candidate}: 9811 tps\n`,
  );
  expect([...new Set(runs.map(({ build }) => build))]).toEqual(builds);
});

test("a reply's new patch beside a quoted baseline raises a doubt, which its flag settles", async () => {
  const text = `> master:\n> ${tpsLine(20118.4)}>\n> v1:\n> ${tpsLine(19402.1)}\nI reran with v2:\n${tpsLine(21102.1)}`;
  expect((await readText(text)).notes[0]).toMatchObject({
    code: "guessed-label",
    remedy: expect.stringContaining("--ignore voice"),
  });
  const joined = await readText(text, { ignore: ["voice"] });
  expect([joined.reading, cellsOf(joined)]).toEqual(["sure", [{ master: [20118.4], v1: [19402.1], v2: [21102.1] }]]);
});

test("the best and the worst case for a patch are two tests", async () => {
  const text =
    "Best case for the patch:\nmaster: 1204 ms\nv3: 402 ms\n\nWorst case for the patch:\nmaster: 1311 ms\nv3: 1350 ms\n";
  expect(await cellsIn(text, {}, "time_ms")).toEqual([
    { master: [1204], v3: [402] },
    { master: [1311], v3: [1350] },
  ]);
});

test.each([
  ["another workload", "select:\nmaster: 15 ms\npatched: 12 ms\n\ninsert:\nmaster: 12 ms\npatched: 15 ms\n", 4],
  ["another size", "10k rows:\nmaster: 7 ms\npatched: 6 ms\n\n100k rows:\nmaster: 7 ms\npatched: 6 ms\n", 4],
  ["another build", "master:\n1 client: 12 ms\n8 clients: 45 ms\n\npatched:\n1 client: 45 ms\n8 clients: 12 ms\n", 4],
  ["a summary", "Details:\nmaster: 15 ms\npatched: 12 ms\n\nIn short:\nmaster: 15 ms\npatched: 12 ms\n", 2],
])("the same figures under %s", async (_, text, runs) => {
  expect((await readText(text)).runs).toHaveLength(runs);
});
