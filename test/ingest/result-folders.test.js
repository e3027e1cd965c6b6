import { expect, test } from "vitest";
import { read } from "../../src/index.js";
import { folderWith } from "../support/files.js";
import { cellsOf, codesOf, summary, tpsLine } from "../support/runs.js";
import { eachRun, readFolder, SAMPLES } from "../support/two-builds.js";

const RUNS = [1, 2, 3];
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

test("among several files, a suggested pin leaves out its own file's line alone", async () => {
  const logs = eachRun((build, run, tps) => [`${build}/run${run}.log`, tpsLine(tps)]);
  logs[0][1] = `Earlier it ran at about 950.5 tps on this machine.\n\n${logs[0][1]}`;
  const folder = folderWith(Object.fromEntries(logs));
  const [, pin] = /--pin (\S+=ignore)/.exec((await read([folder])).notes[0].remedy);
  const dataset = await read([folder], { pin: [pin] });
  expect([cellsOf(dataset), dataset.reading]).toEqual([[SAMPLES], "sure"]);
});

test("the r of an instance's family counts no repeats", async () => {
  const logs = Object.entries(SAMPLES).flatMap(([build, rates]) =>
    [4, 5].map((family, at) => [`${build}/db.r${family}.xlarge.log`, tpsLine(rates[at])]),
  );
  expect(cellsOf(await readFolder(logs))).toHaveLength(2);
});

test("a JSON file of numbered runs for each build is read with its load, and adds nothing to their logs", async () => {
  const json = (clients) => (build) => [
    `${build}/results.json`,
    JSON.stringify(
      {
        date: "2026-03-11",
        benchmark: { tool: "pgbench", clients: clients[build] },
        results: SAMPLES[build].map((tps, at) => ({ run: at + 1, tps })),
      },
      null,
      1,
    ),
  ];
  const alike = Object.keys(SAMPLES).map(json({ master: 8, patched: 8 }));
  expect(cellsOf(await readFolder(alike))).toEqual([SAMPLES]);
  expect(cellsOf(await readFolder(Object.keys(SAMPLES).map(json({ master: 8, patched: 64 }))))).toHaveLength(2);
  const logs = eachRun((build, run, tps) => [`${build}/run${run}.log`, summary({ tps })]);
  expect(cellsOf(await readFolder([...alike, ...logs]))).toEqual([SAMPLES]);
});

test.each([
  ["the first has no number", (build, run) => `${build}${run === 1 ? "" : run}.log`, ["master", "patched"]],
  [
    "a dot follows a version",
    (build, run) => `${build === "master" ? build : "patch-v2"}.${run}.log`,
    ["master", "patch-v2"],
  ],
])("numbered logs are repeats where %s", async (_, nameOf, builds) => {
  const [cell] = cellsOf(await readFolder(eachRun((build, run, tps) => [nameOf(build, run), tpsLine(tps)])));
  expect(cell).toEqual({ [builds[0]]: SAMPLES.master, [builds[1]]: SAMPLES.patched });
});

test("patch and patch2 beside one master are two builds", async () => {
  const { runs } = await readFolder(
    ["master", "patch", "patch2"].map((name, at) => [`${name}.log`, tpsLine(1000.5 + at)]),
  );
  expect(runs.map(({ build }) => build)).toEqual(["master", "patch", "patch2"]);
});

test("lines that were grepped from the logs beside them add no runs", async () => {
  const logs = eachRun((build, run, tps) => [`${build}_${run}.log`, summary({ tps: tps + 0.000123 })]);
  const grepped = logs.map(([name, text]) => `${name}:${/^tps.*\n/m.exec(text)[0]}`).join("");
  const { runs } = await readFolder([["all.txt", grepped], ...logs]);
  expect(runs.map(({ config }) => config.clients)).toEqual(Array(6).fill(8));
});

test.each([
  ["before_ms.txt", "after_ms.txt", "sure"],
  ["before_delay_ms.txt", "after_delay_ms.txt", "doubtful"],
])("bare numbers in %s and %s are %s", async (before, after, reading) => {
  const dataset = await readFolder([
    [before, "240.1\n242.2\n241.3\n"],
    [after, "210.1\n212.2\n211.3\n"],
  ]);
  expect([dataset.reading, "time_ms" in dataset.runs[0].metrics]).toEqual([reading, reading === "sure"]);
});
