// Scripts name a build or a workload in several places at once: the folder, the file and every banner.
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { compare, read, readText } from "../../src/index.js";
import { folderWith } from "../support/files.js";
import { cellsOf, summary } from "../support/runs.js";

const WORKLOADS = ["insert", "lookup", "report"];
const ratesOf = (side, workload) => [1, 2].map((run) => 1000 * (workload + 1) + 100 * side + run + 0.5);
const runsOf = (side, workload) =>
  ratesOf(side, workload)
    .map((tps) => summary({ tps }))
    .join("");
const cellsFor = (builds) =>
  WORKLOADS.map((_, workload) => Object.fromEntries(builds.map((build, side) => [build, ratesOf(side, workload)])));
const logOf = (banner, build, side, workloads = WORKLOADS) =>
  workloads
    .map((name, at) => `${banner.replace("BUILD", build).replace("TEST", name)}\n${runsOf(side, at)}`)
    .join("\n");

describe.each([
  "=== BUILD: TEST ===",
  "Running TEST on BUILD",
  "Running TEST BUILD...",
  "[BUILD] TEST",
  "## BUILD-TEST",
  "Test BUILD TEST [START]",
  "# results/BUILD/TEST.log",
])("a log for each build, with banners like %s", (banner) => {
  test.each([
    ["master", "patched"],
    ["pg16", "pg17"],
    ["main", "aio-v2"],
    ["ext4", "xfs"],
  ])("compares %s with %s in each workload", async (...builds) => {
    const folder = folderWith(
      Object.fromEntries(builds.map((each, side) => [`${each}.log`, logOf(banner, each, side)])),
    );
    const given = builds.map((each) => `${each}=${join(folder, `${each}.log`)}`);
    for (const inputs of [[folder], given]) expect(cellsOf(await read(inputs))).toEqual(cellsFor(builds));
  });
});

test("a build that stopped after its first workload is compared in that", async () => {
  const banner = "=== BUILD: TEST ===";
  const files = { "a.log": logOf(banner, "master", 0), "b.log": logOf(banner, "patched", 1, ["insert"]) };
  expect(cellsOf(await read([folderWith(files)]))[0]).toEqual(cellsFor(["master", "patched"])[0]);
});

test("one build's workloads are not surely builds for bearing its name", async () => {
  expect((await readText(logOf("=== BUILD: TEST ===", "master", 0))).reading).toBe("doubtful");
});

test.each([
  ["TEST.log", "TEST_patched.log", ["before", "patched"]],
  ["TEST.log", "TEST.after.log", ["before", "after"]],
  ["old-TEST.log", "TEST.log", ["old", "after"]],
])("%s beside %s are two builds' files", async (first, second, builds) => {
  const files = WORKLOADS.flatMap((name, at) =>
    [first, second].map((file, side) => [file.replace("TEST", name), runsOf(side, at)]),
  );
  const dataset = await read([folderWith(Object.fromEntries(files))]);
  expect([cellsOf(dataset), compare(dataset).comparisons[0].baseline.build]).toEqual([cellsFor(builds), builds[0]]);
});

test("a title and the banner of a run below it are no table", async () => {
  const log = (build, times) =>
    `Benchmarking ${build}\n${times.map((time, at) => `\n>>> run ${at + 1}\n\nreal\t0m${time}s\nuser\t0m0.010s\nsys\t0m0.004s\n`).join("")}`;
  const files = {
    "master/out.log": log("master", ["10.180", "10.108"]),
    "patched/out.log": log("patched", ["9.081", "9.142"]),
  };
  expect(cellsOf(await read([folderWith(files)]), "time_ms")).toEqual([
    { master: [10180, 10108], patched: [9081, 9142] },
  ]);
});

test("nopatch is the baseline", async () => {
  const dataset = await readText("pg: 100 tps\npg-nopatch: 120 tps");
  expect(compare(dataset).comparisons[0].baseline.build).toBe("pg-nopatch");
});

test("files that are named after their day do not keep the builds within them apart", async () => {
  const log = (build, side) => `Benchmarking ${build}\n\n${logOf("=== TEST ===", build, side)}`;
  const folder = folderWith({ "2025-03-01/out.log": log("master", 0), "2025-03-02/out.log": log("patched", 1) });
  const [doubted, confirmed] = [await read([folder]), await read([folder], { ignore: ["folder"] })];
  expect([cellsOf(doubted), doubted.reading]).toEqual([cellsFor(["master", "patched"]), "doubtful"]);
  expect([cellsOf(confirmed), confirmed.reading]).toEqual([cellsFor(["master", "patched"]), "sure"]);
});

test("files that are named after machines do", async () => {
  const log = (build, side) => `Benchmarking ${build}\n\n${logOf("=== TEST ===", build, side)}`;
  const dataset = await read([folderWith({ "laptop.log": log("master", 0), "xeon.log": log("patched", 1) })]);
  expect(compare(dataset).comparisons).toEqual([]);
});

test("the heading of a dead build's only test is no title", async () => {
  const files = {
    "master/pgb-master.log": logOf("=== TEST ===", "master", 0, ["small", "large"]),
    "patched/pgb-patched.log": logOf("=== TEST ===", "patched", 1, ["small"]),
  };
  expect(cellsOf(await read([folderWith(files)]))[0]).toEqual(cellsFor(["master", "patched"])[0]);
});

test.each(["Running BUILD...", "Running BUILD:", "Server: BUILD"])("%s names a patch's revision", async (banner) => {
  const builds = ["patch v1", "patch v2"];
  const text = builds.map((build, side) => logOf(banner, build, side, [""])).join("\n");
  expect(cellsOf(await readText(text)).map(Object.values)).toEqual([Object.values(cellsFor(builds)[0])]);
});

test("a column of builds keeps its names whole", async () => {
  const csv = (build) => `build,tps\n${build}-lz4,100.5\n${build}-lz4,101.5\n${build}-zstd,90.5\n${build}-zstd,91.5\n`;
  const dataset = await read([folderWith({ "master.csv": csv("master"), "patched.csv": csv("patched") })]);
  expect(cellsOf(dataset).map(Object.keys)).toEqual([["master-lz4", "master-zstd", "patched-lz4", "patched-zstd"]]);
});

test("a suffix of some files names no build beside folders that do", async () => {
  const files = ["pg16", "pg17"].flatMap((build, side) =>
    ["scan", "scan_new", "copy", "copy_new"].map((name, at) => [`${build}/${name}.log`, runsOf(side, at)]),
  );
  const cells = cellsOf(await read([folderWith(Object.fromEntries(files))]));
  expect(cells.map(Object.keys)).toEqual(Array(4).fill(["pg16", "pg17"]));
});
