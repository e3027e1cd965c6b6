import { expect, test } from "vitest";
import { readText } from "../../src/index.js";
import { cellsIn, codesOf } from "../support/runs.js";
import { eachRun, SAMPLES } from "../support/two-builds.js";

const RUNS = [1, 2, 3];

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

test("a short table's ratio is no build, where its head calls it a speedup", async () => {
  expect(
    await cellsIn(
      "| query | on_ms | off_ms | speedup_ios |\n|---|---|---|---|\n| q1 | 7.53 | 698.95 | 92.82 |\n",
      {},
      "time_ms",
    ),
  ).toEqual([{ on: [7.53], off: [698.95] }]);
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

test("a column of the users that a test was run with is a load", async () => {
  const { runs } = await readText(
    "build,run_with_num_users,NOPM\npg16,1,4103\npg16,2,8057\npg17,1,4507\npg17,2,8863\n",
  );
  expect(runs.map(({ config }) => config.clients)).toEqual([1, 2, 1, 2]);
});

test("with the rows' names last, a first column like the next is a build's", async () => {
  const text = "tps\n\npg18_a\tpg18_b\n359857\t254205\thot-points\n142688\t103322\tpoint-query\n1761\t1258\tscan\n";
  expect(await cellsIn(text)).toEqual([
    { pg18_a: [359857], pg18_b: [254205] },
    { pg18_a: [142688], pg18_b: [103322] },
    { pg18_a: [1761], pg18_b: [1258] },
  ]);
});

test("a first column of settings stays one, though its values are like the results", async () => {
  const text =
    "Time in ms\n| num_parts | master | patched |\n|---|---|---|\n| 12 | 30.1 | 25.2 |\n| 24 | 34.2 | 33.3 |\n";
  expect(await cellsIn(text, {}, "time_ms")).toEqual([
    { master: [30.1], patched: [25.2] },
    { master: [34.2], patched: [33.3] },
  ]);
});
