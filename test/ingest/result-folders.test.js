import { expect, test } from "vitest";
import { compare, read, readText } from "../../src/index.js";
import { folderWith } from "../support/files.js";
import { cellsIn, cellsOf, codesOf, summary, tpsLine } from "../support/runs.js";

const RUNS = [1, 2, 3];
const SAMPLES = { master: [1001.5, 1002.5, 1003.5], patched: [1101.5, 1102.5, 1103.5] };
const readFolder = (entries, options) => read([folderWith(Object.fromEntries(entries))], options);
const eachRun = (made) =>
  Object.entries(SAMPLES).flatMap(([build, rates]) => rates.map((tps, at) => made(build, at + 1, tps)));
const buildsOf = ({ runs }) => [...new Set(runs.map(({ build }) => build))];

test("folders above one version that each number their runs are not pooled", async () => {
  const levels = { "fork-lto/16.4": 900, "fork-pgo/16.4": 930, "pg/17.2": 1000, "pg-pgo/17.2": 1030 };
  const logs = Object.entries(levels).flatMap(([folder, tps]) =>
    RUNS.map((run) => [`${folder}/run${run}.txt`, summary({ tps: tps + run })]),
  );
  const dataset = await readFolder(logs);
  expect(Object.values(cellsOf(dataset)[0]).map(({ length }) => length)).toEqual([3, 3, 3, 3]);
  expect(dataset.reading).toBe("doubtful");
  const chosen = await readFolder(logs, { pin: ["fork-lto=build"] });
  expect([buildsOf(chosen).toSorted(), chosen.reading]).toEqual([["fork-lto", "fork-pgo", "pg", "pg-pgo"], "sure"]);
  expect(buildsOf(await readFolder(logs, { ignore: ["folder"] }))).toEqual(["16.4", "17.2"]);
});

test("folders named as releases are the builds, with or without a minor number", async () => {
  const logs = ["9.6", "12", "17"].flatMap((release) =>
    ["prepared", "simple"].map((mode) => [
      `${release}/${mode}/out.log`,
      summary({ tps: 1000.5 + Number(release) }).replace("simple", mode),
    ]),
  );
  expect(buildsOf(await readFolder(logs))).toEqual(["9.6", "12", "17"]);
});

test("a path that names the build of its file's column keeps only its other parts", async () => {
  const files = Object.entries(SAMPLES).flatMap(([build, rates]) =>
    [1000, 32768].map((limit) => [
      `${build}/${limit}/results.csv`,
      `build,run,tps\n${rates.map((tps, at) => `${build},${at + 1},${tps}\n`).join("")}`,
    ]),
  );
  expect(cellsOf(await readFolder(files))).toEqual([SAMPLES, SAMPLES]);
});

test("the kernel's log is passed over", async () => {
  const dmesg =
    "[    1.400000] 00:03: ttyS0 (irq = 4, base_baud = 115200)\n[    1.500000] tpm_tis 00:05: 2.0 TPM (rev-id 22)\n";
  const dataset = await readFolder([
    ...eachRun((build, run, tps) => [`${build}/run${run}.log`, summary({ tps })]),
    ["patched/dmesg.log", dmesg],
  ]);
  expect([cellsOf(dataset), dataset.reading, codesOf(dataset)]).toEqual([[SAMPLES], "sure", ["skipped-file"]]);
});

const STEP = "1700000000 [2023-11-14 22:13:20] loading tables\n";
const sortLog = (level) =>
  `${STEP}${["a", "b", "c", "d", "e", "f", "g", "h"].map((column, at) => `170000007${at} 8MB 'SELECT * FROM t ORDER BY ${column}' ${level + at}.51 ${level + at}.62\n`).join("")}${STEP}`;

test("a stray number does not stand in for a folder's tables that want a head", async () => {
  const files = [
    ["master/sort.log", sortLog(20)],
    ["patched/sort.log", sortLog(10)],
    ["query.time", "7.97\n"],
  ];
  await expect(readFolder(files)).rejects.toThrow("the table has no head");
  const cells = cellsOf(await readFolder(files, { columns: "-,work_mem,query,time_s,time_s" }), "time_ms");
  expect([cells.length, cells[0]]).toEqual([8, { master: [20510, 20620], patched: [10510, 10620] }]);
});

test("the suggested columns find the results among blanks", async () => {
  const rows = ["O0", "O1", "O2", "Ofast"].flatMap((level) =>
    [1, 2, 3, 4].flatMap((query) =>
      RUNS.map(
        (run) => `gcc;${level};q${query};${run};${level === "Ofast" ? "" : `${query * 10}.${run}${level[1]}7`}\n`,
      ),
    ),
  );
  await expect(readText(rows.join(""))).rejects.toMatchObject({ remedy: expect.stringMatching(/,run,MEASURE$/) });
});

test("a count that jitters between numbered runs is no setting", async () => {
  const rows = ["q1", "q2", "q3"].flatMap((query, at) =>
    eachRun(
      (build, run, tps) =>
        `${build},${query},${run},${at < 2 ? 1000 * (at + 1) : Math.floor(99_000 + tps * 7)},${tps}\n`,
    ),
  );
  expect(await cellsIn(`build,query,run,nfound,tps\n${rows.join("")}`)).toEqual([SAMPLES, SAMPLES, SAMPLES]);
});

test("a round wait that every build goes through is a setting", async () => {
  const rows = Object.keys(SAMPLES).flatMap((build, at) =>
    [0, 200, 1000].map((wait) => `${build},${wait},${3001 - wait - 99 * at}\n`),
  );
  expect(await cellsIn(`build,wait_us,tps\n${rows.join("")}`)).toHaveLength(3);
});

test("beside a column of speeds, a column of an unknown name holds no tps", async () => {
  const { runs } = await readText(
    "path,p50_ms,returned\nscan,8.71,10.2\nscan,8.75,10.4\nindex,2.25,9.7\nindex,2.21,9.9\n",
  );
  expect(runs.map(({ metrics }) => Object.keys(metrics))).toEqual(Array(4).fill(["latency_p50_ms", "returned"]));
});

test("beside a count for master, another build's column of that name is a count", async () => {
  const text = "query,cnt_master,master_ms,cnt_p1,p1_ms\nq1,3,179.09,3,150.21\nq2,3,76.21,3,60.47\n";
  const { runs } = await readText(text);
  expect(runs.map(({ build, metrics }) => [build, metrics.cnt, metrics.tps])).toEqual(
    ["master", "p1", "master", "p1"].map((build) => [build, 3, undefined]),
  );
});

test("among sizes, a bare M is megabytes, and a G that is not read raises a doubt", async () => {
  expect(await cellsIn("Index size:\nmaster: 2GB\nv1: 3GB\nv2: 1500M\n", {}, "bytes")).toEqual([
    { master: [2 * 2 ** 30], v1: [3 * 2 ** 30], v2: [1500 * 2 ** 20] },
  ]);
  const dataset = await readText("build,run,size\nmaster,1,1.2G\nmaster,2,1.3G\npatched,1,980M\npatched,2,990M\n");
  expect(codesOf(dataset)).toContain("unread-line");
});

const perf = (seconds) =>
  `\n Performance counter stats for './tpcc.lua --threads=8 --tables=10 run':\n\n  29,808,369      dTLB-loads\n\n  ${seconds} seconds time elapsed\n\n`;
const BANNER =
  "sysbench 1.0.20 (using bundled LuaJIT 2.1.0-beta2)\n\nRunning the test with following options:\nNumber of threads: 8\n\n";
const timedRun = (tps) =>
  `${BANNER}SQL statistics:\n    transactions:   60000 (${tps} per sec.)\n\nGeneral statistics:\n    total time:   60.0010s\n${perf("60.250000000")}`;

test("perf's counters belong to the load test that it timed, and a failed test fails once", async () => {
  const refusal =
    'FATAL: Connection to database failed: Connection refused\n\tIs the server running on host "db" and accepting\n\tTCP/IP connections on port 5432?\n\n';
  const dataset = await readFolder([
    ["master/out.log", SAMPLES.master.map(timedRun).join("")],
    ["patched/out.log", `${BANNER}${refusal}${refusal}${perf("0.030000000")}${SAMPLES.patched.map(timedRun).join("")}`],
  ]);
  expect(cellsOf(dataset)).toEqual([SAMPLES]);
  expect(dataset.runs.map(({ metrics }) => metrics.dtlb_loads)).toEqual([
    ...Array(3).fill(29808369),
    undefined,
    ...Array(3).fill(29808369),
  ]);
  expect(
    compare(dataset)
      .comparisons.filter(({ primary }) => primary)
      .map(({ metric }) => metric),
  ).toEqual(["tps"]);
});

test("a stopwatch that ran shorter than the load test above it timed something else", async () => {
  const time = (seconds) => `\nreal\t0m${seconds}s\nuser\t0m1.000s\nsys\t0m0.500s\n`;
  const counts = [];
  for (const seconds of ["30.021", "55.021", "12.021"])
    counts.push((await readText(summary({ tps: 1000.5 }) + time(seconds))).runs.length);
  expect(counts).toEqual([1, 1, 2]);
});

test("a short table's ratio is no build, where its head calls it a speedup", async () => {
  expect(
    await cellsIn(
      "| query | on_ms | off_ms | speedup_ios |\n|---|---|---|---|\n| q1 | 7.53 | 698.95 | 92.82 |\n",
      {},
      "time_ms",
    ),
  ).toEqual([{ on: [7.53], off: [698.95] }]);
});

test("a stopwatch that tells of a crash, or names another command, stays a run of its own", async () => {
  const crashed = "Command terminated by signal 11\n1.00user 0.50system 0:30.02elapsed 5%CPU\n";
  const other = " Performance counter stats for 'psql -f q1.sql':\n\n  40.100000000 seconds time elapsed\n";
  const statuses = [];
  for (const report of [crashed, other])
    statuses.push((await readText(summary({ tps: 1000.5 }) + report)).runs.map(({ status }) => status));
  expect(statuses).toEqual([
    ["complete", "incomplete"],
    ["complete", "complete"],
  ]);
});

test("a file of averages that are not those of the logs beside it holds runs", async () => {
  const logs = eachRun((build, run, tps) => [`${build}/run${run}.log`, summary({ tps })]);
  const tables = Object.keys(SAMPLES).map((build) => [
    `${build}/app.csv`,
    "run,avg_tps\n1,501.5\n2,502.5\n3,503.5\n4,504.5\n",
  ]);
  expect((await readFolder([...logs, ...tables])).runs).toHaveLength(14);
});

test("folders that are named by a job's id hold repeats", async () => {
  const logs = eachRun((build, run, tps) =>
    [1, 2].map((n) => [`job-3fa${run}5f${build.length}4/${build}/run${n}.log`, summary({ tps: tps + n / 8 })]),
  );
  expect(buildsOf(await readFolder(logs.flat())).toSorted()).toEqual(["master", "patched"]);
});

test.each([
  [["update_index", "update_non_index"], ["update"]],
  [["insert"], ["select"]],
])("files named %j on master are neither pooled nor compared with %j", async (master, patched) => {
  const logs = Object.entries({ master, patched }).flatMap(([build, names]) =>
    names.map((name, at) => [`${build}/${name}.log`, summary({ tps: 1000.5 + 90 * at + build.length })]),
  );
  expect(cellsOf(await readFolder(logs)).map((cell) => Object.values(cell).flat().length)).toEqual(logs.map(() => 1));
});

test("sysbench's reports as CSV are the progress of one whole run", async () => {
  const reports =
    "Threads started!\n\n1,8,978.39,19359.52,13458.52,3888.61,2087.03,12.79,0.00,0.00\n2,8,0.00,0.00,0.00,0.00,0.00,0.00,0.00,0.00\n";
  const { runs } = await readText(`${BANNER}${reports}SQL statistics:\n    transactions:   978 (489.20 per sec.)\n`);
  expect(runs).toMatchObject([
    { status: "complete", config: { clients: 8 }, metrics: { tps: 489.2 }, progress: [{ tps: 978.39 }, { tps: 0 }] },
  ]);
});

test("a write-up that adds results to a folder's data raises a doubt", async () => {
  const data = ["runs.csv", `build,run,tps\n${eachRun((...cells) => `${cells.join()}\n`).join("")}`];
  const writeUp = ["report.md", "| op | master ns/row | patched ns/row |\n|---|---|---|\n| add | 50.11 | 10.52 |\n"];
  expect((await readFolder([data, writeUp])).reading).toBe("doubtful");
  expect((await readFolder([data, writeUp], { exclude: ["*.md"] })).reading).toBe("sure");
});

test("a number in a file's name that is its clients names no build", async () => {
  const logs = [
    ["metal", [1, 2, 4, 8]],
    ["tuned", [1, 8]],
  ].flatMap(([folder, loads]) =>
    ["ro", "rw"].flatMap((test) =>
      loads.map((clients) => [
        `${folder}/${test}-${clients}.txt`,
        summary({ tps: 1000.5 * clients + folder.length + test.charCodeAt(1), clients }),
      ]),
    ),
  );
  expect(buildsOf(await readFolder(logs))).toEqual(["metal", "tuned"]);
});

test("another program's JSON is not ours for having a schemaVersion and a count of runs", async () => {
  await expect(readText('{"schemaVersion": 1, "results": [{"op": {"name": "q"}, "runs": 3}]}')).rejects.toThrow(
    "of no kind that pgverdict knows",
  );
});

test("a long table that psql drew is read as the same rows in a CSV are", async () => {
  const rows = Array.from({ length: 2100 }, (_, at) => [
    at % 2 ? "nvme" : "sata",
    `q${at >> 1}`,
    `${100 + at}.25`,
    `${90 + at}.75`,
  ]);
  const drawn = (separator) =>
    [["device", "query", "master_ms", "p1_ms"], ...rows].map((cells) => cells.join(separator));
  const [head, ...body] = drawn(" | ");
  const cells = await cellsIn([head, "-------+----------+-----------+------", ...body].join("\n"), {}, "time_ms");
  expect([cells.length, cells[1]]).toEqual([2100, { master: [101.25], p1: [91.75] }]);
  expect(cells).toEqual(await cellsIn(drawn(",").join("\n"), {}, "time_ms"));
});

test("among several files, a suggested pin leaves out its own file's line alone", async () => {
  const logs = eachRun((build, run, tps) => [`${build}/run${run}.log`, tpsLine(tps)]);
  logs[0][1] = `Earlier it ran at about 950.5 tps on this machine.\n\n${logs[0][1]}`;
  const folder = folderWith(Object.fromEntries(logs));
  const [, pin] = /--pin (\S+=ignore)/.exec((await read([folder])).notes[0].remedy);
  const dataset = await read([folder], { pin: [pin] });
  expect([cellsOf(dataset), dataset.reading]).toEqual([[SAMPLES], "sure"]);
});

test("sysbench keeps its threads and its summary whole under --forced-shutdown", async () => {
  const text = `${BANNER}Forcing shutdown in 63 seconds\n\nThreads started!\n\nSQL statistics:\n    transactions:   60000 (1000.50 per sec.)\n\nNumber of unfinished transactions on forced shutdown: 3\n\nGeneral statistics:\n    total time:   60.0010s\n`;
  expect((await readText(text)).runs).toMatchObject([{ config: { clients: 8 }, details: { seconds: 60.001 } }]);
});

test("the r of an instance's family counts no repeats", async () => {
  const logs = Object.entries(SAMPLES).flatMap(([build, rates]) =>
    [4, 5].map((family, at) => [`${build}/db.r${family}.xlarge.log`, tpsLine(rates[at])]),
  );
  expect(cellsOf(await readFolder(logs))).toHaveLength(2);
});

test("a column of the users that a test was run with is a load", async () => {
  const { runs } = await readText(
    "build,run_with_num_users,NOPM\npg16,1,4103\npg16,2,8057\npg17,1,4507\npg17,2,8863\n",
  );
  expect(runs.map(({ config }) => config.clients)).toEqual([1, 2, 1, 2]);
});
