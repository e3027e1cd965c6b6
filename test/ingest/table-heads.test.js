import { expect, test } from "vitest";
import { compare, gate, readText } from "../../src/index.js";
import { cellsIn, cellsOf } from "../support/runs.js";

const CELLS = [
  { master: [124], patched: [126] },
  { master: [1102], patched: [483] },
];

test.each([
  [
    "bars between groups of columns",
    `  machine   rows |  master   patched |  ratio
  --------------------------------------------
  i5           1 |     124       126 |   102%
              10 |    1102       483 |    44%`,
  ],
  [
    "a line that names the groups",
    `         |  master       |  patched
         |  ms    stddev |  ms    stddev
---------+---------------+--------------
 create  |  124    3.1   |  126    2.9
 miss    | 1102    4.3   |  483    2.2`,
  ],
  ["names in bold", "*Connections* *master* *patched* *% change*\n16 124 126 1.61\n64 1,102 483 -56.17"],
  [
    "a hash before what it counts",
    "# indexes   master   patched\n1            124      126\n2           1102      483",
  ],
  [
    "a change in each cell",
    "n | master | patched (% change)\n--+--------+---\n1 | 124 | 126 (+1.6%)\n8 | 1102 | 483 (-56%)",
  ],
  [
    "a row of ratios",
    "            Q1      Q2\nmaster     124    1102\npatched    126     483\nmaster/patched  0.98    2.28",
  ],
])("a table with %s", async (_, table) => {
  expect(await cellsIn(`Times in ms:\n\n${table}`, {}, "time_ms")).toEqual(CELLS);
});

test("the ratio of a version to HEAD is no build", async () => {
  const text = "Times in ms:\n\n         Q1     Q2\nHEAD    124   1102\nv1      126    483\nv1/HEAD  1.02   0.44";
  expect(Object.keys((await cellsIn(text, {}, "time_ms"))[0])).toEqual(["HEAD", "v1"]);
});

test("padded lists of runs stand under their builds", async () => {
  const text =
    "tps:\n\nlevel    master            patched\nnone     1210 1198 1222    1480 1502 1471\nlz4       610  615  608     702  699  710";
  expect((await cellsIn(text))[1]).toEqual({ master: [610, 615, 608], patched: [702, 699, 710] });
});

test("a column C of fractions counts no clients", async () => {
  const text = "In ms:\n\n            C    libc\nmaster:   4.1    11.9\npatched:  4.2    11.2";
  expect((await cellsIn(text, {}, "time_ms"))[0]).toEqual({ master: [4.1], patched: [4.2] });
});

test("a short table of percentages holds no runs", async () => {
  const results = "Time in ms:\n\n n | master | patched\n---+---+---\n 1 | 124 | 126\n64 | 1102 | 483";
  const shares = "Speedup:\n\n n | v1 | v2\n---+---+---\n 1 | 97.2% | 99.0%\n64 | 129.2% | 130.7%";
  expect((await readText(`${results}\n\n${shares}`)).runs).toHaveLength(4);
});

test.each([
  [
    "the unit of the average",
    "test;build;run1;run2;avg (ms)\na;master;124;126;125\na;patched;110;112;111\nb;master;50;52;51\nb;patched;40;42;41",
    "time_ms",
    { master: [124, 126], patched: [110, 112] },
  ],
  [
    "both of pgbench's rates",
    "build,tps_incl,tps_excl\nmaster,394.4,398.3\nmaster,396.1,400.1\npatched,436.7,440.8\npatched,436.2,441.4",
    "tps",
    { master: [398.3, 400.1], patched: [440.8, 441.4] },
  ],
  [
    "builds in comments",
    "# clients tps\n# master\n1 9063.6\n4 36245.7\n\n# patched\n1 9990.1\n4 39572.2",
    "tps",
    { master: [9063.6], patched: [9990.1] },
  ],
  [
    "pg_stat_statements' columns",
    "build,query,calls,total_exec_time,mean_exec_time\nmaster,a,1000,800.5,0.8005\nmaster,b,1000,200.5,0.2005\npatched,a,1100,800.5,0.7277\npatched,b,1100,200.5,0.1823",
    "time_ms",
    { master: [0.8005], patched: [0.7277] },
  ],
])("a data file with %s", async (_, text, metric, first) => {
  const dataset = await readText(text);
  expect(cellsOf(dataset, metric)[0]).toEqual(first);
  expect(dataset.reading).toBe("sure");
});

test("a column patch of 0 and 1 names the builds, and 0 is the baseline", async () => {
  const { comparisons } = compare(await readText("patch,run,seconds\n1,1,10.1\n1,2,10.2\n0,1,12.1\n0,2,12.2"));
  expect(comparisons.map(({ baseline, candidate }) => [baseline.values, candidate.values])).toEqual([
    [
      [12100, 12200],
      [10100, 10200],
    ],
  ]);
});

const SWEEP = [
  { master: [989, 992], patched: [1089, 1096] },
  { master: [8072, 8022], patched: [8748, 8768] },
];

test.each([
  [
    "merged cells over numbered runs",
    "TPS,master,,patched,\nclients,run 1,run 2,run 1,run 2\n1,989,992,1089,1096\n8,8072,8022,8748,8768",
  ],
  [
    "a measure over the steps",
    "tps,1,8,16\nmaster,989,8072,16001\nmaster,992,8022,16101\npatched,1089,8748,17001\npatched,1096,8768,17101",
  ],
  [
    "pandas' printed index",
    `                      tps
build   clients run
master  1       1     989
                2     992
        8       1    8072
                2    8022
patched 1       1    1089
                2    1096
        8       1    8748
                2    8768`,
  ],
  [
    "a tibble's types and row numbers",
    `# A tibble: 8 × 3
  build   clients   tps
  <chr>     <dbl> <dbl>
1 master        1  989.
2 master        1  992.
3 master        8 8072.
4 master        8 8022.
5 patched       1 1089.
6 patched       1 1096.
7 patched       8 8748.
8 patched       8 8768.`,
  ],
])("a sweep with %s", async (_, text) => {
  expect((await cellsIn(text)).slice(0, 2)).toEqual(SWEEP);
});

test("pandas saves the names of measures, builds and rows on three lines", async () => {
  const text =
    ",tps,tps,latency_ms,latency_ms\nbuild,master,patched,master,patched\nclients,,,,\n1,1007.1,1105.3,0.99,0.90\n8,8004.8,8879.2,1.06,0.89";
  const { runs } = await readText(text);
  expect(runs[1]).toMatchObject({
    build: "patched",
    config: { clients: 1 },
    metrics: { tps: 1105.3, latency_avg_ms: 0.9 },
  });
});

test.each([
  [
    "numbered settings",
    " digits1 | digits2 | head_tps | patch_tps\n---+---+---+---\n 5 | 5 | 91203 | 93100\n 10 | 10 | 8512 | 10120",
    { digits1: 5, digits2: 5 },
  ],
  [
    "a corner of three words",
    "Client Count/Patch_ver 5 8 16\nHEAD 91203 95695 99886\nPatch-1 93100 95568 99898\n\nAll in tps.",
    { clients: 5 },
  ],
  [
    "a target",
    "build,target_tps,lag_ms\nmaster,5000,40.5\nmaster,5000,40.3\npatched,5000,36.4\npatched,5000,35.8",
    { target_tps: 5000 },
  ],
])("%s are config", async (_, text, config) => {
  expect((await readText(text)).runs[0].config).toMatchObject(config);
});

test("steps that are round numbers are all results", async () => {
  const text =
    "conns   1      2      4      16\nHEAD    1000   1950   3800   12000\npatch   1010   1990   3950   14100";
  expect(await cellsIn(text)).toHaveLength(4);
});

test.each([
  [
    "a mean with its name in the margin",
    "       HEAD   patched\n     8211.4    8733.0\n     8190.2    8801.7\nmean 8200.8    8767.4\n\nAll in tps.",
    "tps",
    { HEAD: [8211.4, 8190.2], patched: [8733, 8801.7] },
  ],
  [
    "a percentile under the runs",
    "run   HEAD      patched\n1     101 ms    91 ms\n2     103 ms    93 ms\n3     109 ms    94 ms\np50   103 ms    93 ms",
    "time_ms",
    { HEAD: [101, 103, 109], patched: [91, 93, 94] },
  ],
  [
    "minutes among hours",
    "job      old       new\nvacuum   45m       38m\nload     2h 10m    1h\ndump     1h        42m",
    "time_ms",
    { old: [2700000], new: [2280000] },
  ],
  [
    "a factor right behind each figure",
    "n | master (ms) | patched (ms)\n1 | 1162.7(1X) | 581.1(2X)\n8 | 1110.2(1X) | 370.1(3X)",
    "time_ms",
    { master: [1162.7], patched: [581.1] },
  ],
])("a table with %s", async (_, text, metric, first) => {
  expect((await cellsIn(text, {}, metric))[0]).toEqual(first);
});

test.each([
  [
    " set | clients | tps | avg_latency | 90%<\n---+---+---+---+---\n 1 | 32 | 557 | 57.41 | 181.22\n 2 | 32 | 628 | 50.90 | 160.37",
    { latency_p90_ms: 181.22 },
  ],
  [
    "Times are in seconds.\n\nbuild,elapsed,user,sys\nmaster,90.1,59.6,3.1\nmaster,89.7,59.1,3.2\npatched,87.1,57.2,3.3\npatched,87.0,57.3,3.0",
    { time_ms: 90100, user_time_ms: 59600 },
  ],
])("the columns of one run keep their measures: %s", async (text, metrics) => {
  expect((await readText(text)).runs[0].metrics).toMatchObject(metrics);
});

test("counts beside a switch's columns make no build", async () => {
  const text =
    " query | off (ms) | on (ms) | hits | misses\n---+---+---+---+---\n 6d | 4120.3 | 2210.8 | 410221 | 1204\n 16b | 1102.9 | 812.1 | 921877 | 41022";
  expect(new Set((await readText(text)).runs.map(({ build }) => build))).toEqual(new Set(["off", "on"]));
});

test("rounded results beside named rows are no settings", async () => {
  const text =
    "tps:\n\n| Library | Enqueue | Dequeue |\n|---|---|---|\n| old | 41,200 | 3,100 |\n| new | 98,000 | 7,200 |";
  expect(await cellsIn(text)).toEqual([
    { old: [41200], new: [98000] },
    { old: [3100], new: [7200] },
  ]);
});

test("a colon may follow the name of a sweep", async () => {
  const text = "TPS:\n\nclients:      64     96    128\nmaster:    31020  30410  28870\npatched:   36840  37020  37110";
  expect((await readText(text)).runs.map(({ config }) => config.clients)).toEqual([64, 96, 128, 64, 96, 128]);
});

test("releases over rows of modes are the builds", async () => {
  const text = "TPS:\n\nmode        16.4     17.0\nsimple      70120    72410\nprepared    118300   124950";
  expect(await cellsIn(text)).toEqual([
    { 16.4: [70_120], "17.0": [72_410] },
    { 16.4: [118_300], "17.0": [124_950] },
  ]);
});

test.each([
  [
    "releases beside run numbers",
    "run    1     2     3\nPG 17  5017  5030  5043\nPG 18  5324  5337  5350",
    ["PG 17", "PG 18"],
  ],
  [
    "a long name over short figures",
    "       w/o patch  with patch\n----------------------------\nrun 1       5017        5324\nrun 2       5030        5337\nrun 3       5043        5350",
    ["w/o patch", "with patch"],
  ],
  [
    "psql's rows of builds",
    " run  |    1 |    2 |    3\n------+------+------+------\n HEAD | 5017 | 5030 | 5043\n v1   | 5324 | 5337 | 5350\n(2 rows)",
    ["HEAD", "v1"],
  ],
  [
    "lines that open with their number",
    [5017, 5030, 5043]
      .map((tps, at) => `#${at + 1} master: ${tps} tps\n#${at + 1} patched: ${tps + 307} tps`)
      .join("\n"),
    ["master", "patched"],
  ],
])("%s keep their builds", async (_, table, [baseline, candidate]) => {
  expect(await cellsIn(`TPS:\n\n${table}`)).toEqual([
    { [baseline]: [5017, 5030, 5043], [candidate]: [5324, 5337, 5350] },
  ]);
});

const timed = (corner, names) =>
  `Times in ms:\n\n| ${corner} | master | patched |\n|---|---|---|\n${names.map((name, at) => `| ${name} | ${at + 1}20.5 | ${at + 1}01.5 |\n`).join("")}`;

test.each([
  ["type", ["int4", "date", "time", "text"]],
  ["test", ["status", "diff", "log"]],
  ["query", ["count", "filter", "max", "join"]],
])("under %j, each of %j is a workload", async (corner, names) => {
  const { runs } = await readText(timed(corner, names));
  const master = runs.filter(({ build }) => build === "master");
  expect(master.map(({ config, metrics }) => [config[corner], metrics.time_ms])).toEqual(
    names.map((name, at) => [name, 100 * (at + 1) + 20.5]),
  );
});

test("below the tests, avg and max sum them up", async () => {
  expect(await cellsIn(timed("query", ["filter", "join", "avg", "max"]), {}, "time_ms")).toHaveLength(2);
});

test("a row of threads under a head of clients holds no results", async () => {
  const text = "tps:\n\nclients   1      8\nthreads   1      4\nmaster   1003   7001\npatched  1104   7702\n";
  expect(await cellsIn(text)).toEqual([
    { master: [1003], patched: [1104] },
    { master: [7001], patched: [7702] },
  ]);
});

test("a time zone is no run, and a lone baseline makes no builds of another table's queries", async () => {
  const table =
    "| query | heap_ms | columnar_ms |\n|---|---|---|\n| scan | 254.28 | 90.70 |\n| sum/avg of one column | 379.89 | 85.83 |\n";
  for (const above of ["=== MAIN SUITE ===\nstarted 2026-07-27T12:49:19+02:00\n", "master: 12.5 ms\n"]) {
    const { runs } = await readText(`${above}\n=== Queries ===\n${table}`);
    expect(
      runs.filter(({ build }) => build !== "master").map(({ build, config }) => `${build}: ${config.query}`),
    ).toEqual(["heap: scan", "columnar: scan", "heap: sum/avg of one column", "columnar: sum/avg of one column"]);
  }
});

test("a build's column of percentages is no build", async () => {
  const text =
    "Times in ms:\n\n| device | master | alice | alice_pct |\n|---|---|---|---|\n| nvme | 629.95 | 557.40 | 88 |\n| sata | 81.13 | 72.51 | 89 |\n";
  expect(await cellsIn(text, {}, "time_ms")).toEqual([
    { master: [629.95], alice: [557.4] },
    { master: [81.13], alice: [72.51] },
  ]);
});

test("a name that ends in digits keeps the unit behind it", async () => {
  const text = "| op | stock ms | lz4 ms | int128 ms |\n|---|---|---|---|\n| add | 50.11 | 10.52 | 12.25 |\n";
  expect(await cellsIn(text, {}, "time_ms")).toEqual([{ stock: [50.11], lz4: [10.52], int128: [12.25] }]);
});

test("a legend names numbered columns", async () => {
  const text = "col-1 : pg17\ncol-2 : pg18\n\ncol-1\tcol-2\n26000\t28885\tpoint-query\n9000\t9821\trange-scan\n";
  expect(await cellsIn(text)).toEqual([
    { pg17: [26000], pg18: [28885] },
    { pg17: [9000], pg18: [9821] },
  ]);
});

test("rows named as the files of numbered queries are taken for times", async () => {
  const text = "query,master,patched\n1a.sql,617.37,301.25\n10b.sql,42.37,20.11\n";
  expect(await cellsIn(text, {}, "time_ms")).toHaveLength(2);
});

test.each([
  ["spaces", (cells) => cells.join("    ")],
  ["bars", (cells) => `| ${cells.join(" | ")} |`],
  ["tabs", (cells) => cells.join("\t")],
])("a second table drawn with %s may leave out the first one's head", async (_, drawn) => {
  const rows = (...lines) => lines.map((line) => drawn(line.split(" "))).join("\n");
  const dataset = await readText(
    `master:\n\n${rows("clients tps latency_ms", "1 1000 1.0", "8 7000 1.14")}\n\npatched:\n\n${rows("1 1100 0.91", "8 7700 1.04")}\n`,
  );
  expect([dataset.reading, cellsOf(dataset)]).toEqual([
    "sure",
    [
      { master: [1000], patched: [1100] },
      { master: [7000], patched: [7700] },
    ],
  ]);
});

test("rows with other labels take no earlier head", async () => {
  const { runs } = await readText(
    "clients  master (tps)  patched (tps)\n1  1000  1100\n8  7000  7700\n\nLocks:\n\n1  12  14\n2  17  19\n",
  );
  expect(runs.filter(({ build }) => build === "master").map(({ metrics }) => metrics.tps)).toEqual([1000, 7000]);
});

test("a head of steps may end in a mean", async () => {
  const text =
    "Results in tps:\n\nbuild  1  8  32  geomean\nmaster  1000  7000  20000  5192.5\npatched  1100  7700  22000  5711.7\n";
  expect(await cellsIn(text)).toEqual([
    { master: [1000], patched: [1100] },
    { master: [7000], patched: [7700] },
    { master: [20000], patched: [22000] },
  ]);
});

test("the unit behind the last run's name is that of every run", async () => {
  const dataset = await readText("build  run1  run2  run3 (s)\nmaster  10.1  10.2  10.3\npatched  9.1  9.2  9.3\n");
  expect([dataset.reading, cellsOf(dataset, "time_ms")]).toEqual([
    "sure",
    [{ master: [10100, 10200, 10300], patched: [9100, 9200, 9300] }],
  ]);
});

test.each([
  ["master    patched\n4120 ms   3211 ms\n", { master: [4120], patched: [3211] }],
  ["| master | v1 | v2 |\n|-|-|-|\n| 4000 ms | 3200 ms | 3000 ms |\n", { master: [4000], v1: [3200], v2: [3000] }],
  ["| hash | merge |\n|-|-|\n| 4120 ms | 3211 ms |\n", { hash: [4120], merge: [3211] }],
  [
    "Time in ms:\n\n# run   HEAD   patched\n1   62.1   48.2\n2   61.8   48.9\n",
    { HEAD: [62.1, 61.8], patched: [48.2, 48.9] },
  ],
  ["version   time_ms\n16.2   192\n17devel   213\n", { "version=16.2": [192], "17devel": [213] }],
])("the first column of %j is read by its head", async (text, cell) => {
  expect(await cellsIn(text, {}, "time_ms")).toEqual([cell]);
});

test("a head may have several keys before its steps", async () => {
  const dataset = await readText(`Timings in ms:

  build       workers     1MB     4MB
  -----------------------------------
  master            0     980     910
                    4     390     330
  patched           0     901     800
                    4     302     300
`);
  expect([dataset.reading, cellsOf(dataset, "time_ms")]).toEqual([
    "sure",
    [
      { master: [980], patched: [901] },
      { master: [910], patched: [800] },
      { master: [390], patched: [302] },
      { master: [330], patched: [300] },
    ],
  ]);
});

test("the keys of a table of percentages are no results", async () => {
  const text =
    "Timing relative to master:\n\ndataset  workers  1MB  4MB\nrandom   0   98%  91%\nrandom   4   99%  93%\nsorted   0   101%  100%\nsorted   4   102%  100%\n";
  await expect(readText(text)).rejects.toThrow("no benchmark results found");
});

test("a sentence below a file of tabs may give its unit", async () => {
  const dataset = await readText(
    "\tmaster\tpatched\n1\t1402.1\t1398.3\n2\t2711.4\t2730.0\n4\t5120.9\t5302.2\nThe figures are TPS.\n",
  );
  expect([dataset.reading, cellsOf(dataset).length]).toEqual(["sure", 3]);
});

test.each([
  ["releases with and without a point", "query   9.6   10\nQ1   4120   3980\n", [{ 9.6: [4120], 10: [3980] }]],
  [
    "builds over the same steps",
    "        master         patched\nscale   8     32       8     32\n100   612   1804     621   1993\n",
    [
      { master: [612], patched: [621] },
      { master: [1804], patched: [1993] },
    ],
  ],
  [
    "steps under a ruled title",
    `RESULT - rollback to savepoint\n${"-".repeat(60)}\nrollback ratio   10%   20%   50%\nHEAD   44.1   41.2   33.8\npatched   30.2   30.1   29.9\n`,
    [
      { HEAD: [44.1], patched: [30.2] },
      { HEAD: [41.2], patched: [30.1] },
      { HEAD: [33.8], patched: [29.9] },
    ],
  ],
  [
    "a row that is named as things are counted",
    "| table | before | after |\n|-|-|-|\n| orders | 6m12s | 2m40s |\n| events | 1h52m | 48m |\n",
    [
      { before: [372000], after: [160000] },
      { before: [6720000], after: [2880000] },
    ],
  ],
])("a table may have %s", async (_, table, cells) => {
  expect(await cellsIn(`Times in ms:\n\n${table}`, {}, "time_ms")).toEqual(cells);
});

test("a size beside the one speed belongs to its run, and the gate judges the speed", async () => {
  const dataset = await readText(
    "| version | Build time (s) | Index size (MB) |\n|-|-|-|\n| master | 412 | 820 |\n| PR | 288 | 810 |\n",
  );
  expect(dataset.runs.map(({ metrics }) => metrics)).toEqual([
    { time_ms: 412000, index_size_bytes: 820 * 2 ** 20 },
    { time_ms: 288000, index_size_bytes: 810 * 2 ** 20 },
  ]);
  expect(gate(compare(dataset)).isTripped).toBe(false);
});

const TWO_TESTS = [
  { master: [532.8], patched: [460.8] },
  { master: [481.4], patched: [460.2] },
];

test.each([
  "build select-only read-write\nmaster 532.8 481.4\npatched 460.8 460.2",
  "build | 8kB | 64kB\nmaster | 532.8 | 481.4\npatched | 460.8 | 460.2",
  "rows  master  patched\n100k  532.8  460.8\n1M    481.4  460.2",
  "master:\nrows  time\n100k  532.8ms\n1M    481.4ms\n\npatched:\nrows  time\n100k  460.8ms\n1M    460.2ms",
  "     master  patched  diff\n8kB  532.8   460.8    -13.5%\n1MB  481.4   460.2    -4.4%",
  "query | master (ms) | patched (ms)\nQ1 | 532.8 | 460.8 (0.86)\nQ3 | 481.4 | 460.2 (0.96)",
  "workload | build | time\nseq scan | master | 532.8\nseq scan | patched | 460.8\nhash join | master | 481.4\nhash join | patched | 460.2",
])("%j is two tests of two builds", async (table) => {
  expect(await cellsIn(`Execution time (ms):\n\n${table}\n`, {}, "time_ms")).toEqual(TWO_TESTS);
});

test.each([
  ["without patch | with patch\n30 ms | 26 ms\n30 ms | 27 ms\n", { "without patch": [30, 30], "with patch": [26, 27] }],
  [
    "rows | run | master | patched\n10k | 1 | 412 ms | 334 ms\n10k | 2 | 414 ms | 330 ms\n10k | 3 | 427 ms | 327 ms\n",
    { master: [412, 414, 427], patched: [334, 330, 327] },
  ],
  [" build | result\n-------+-------\n PG16  | 969 ms\n PG17  | 884 ms\n(2 rows)\n", { PG16: [969], PG17: [884] }],
])("%j is one test", async (text, cell) => {
  expect(await cellsIn(text, {}, "time_ms")).toEqual([cell]);
});

test.each(["Memory use in MB:", "v2 against v3:", "Buffers hit:"])(
  "under %j rows take no earlier head",
  async (caption) => {
    const { runs } = await readText(
      `test  master  patched\nq1  412 ms  380 ms\nq2  812 ms  780 ms\n\n${caption}\n\nq1  1200  3400\nq2  2200  4400\n`,
    );
    expect(runs.filter(({ build }) => build === "master").map(({ metrics }) => metrics.time_ms)).toEqual([412, 812]);
  },
);
