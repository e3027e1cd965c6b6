// One long log of a script that loops over builds, settings and runs.
import { expect, test } from "vitest";
import { readText } from "../../src/index.js";
import { cellsOf, tpsLine } from "../support/runs.js";

const [BUILDS, MODES, SIZES, RUNS] = [
  ["master", "patched"],
  ["simple", "prepared"],
  ["128MB", "8GB"],
  [1, 2, 3],
];
const rateOf = (build, mode, size, run) =>
  1000 + 100 * BUILDS.indexOf(build) + 1000 * MODES.indexOf(mode) + 2000 * SIZES.indexOf(size) + run + 0.5;
const each = (values, linesOf) => values.map(linesOf).join("");
const CELLS = MODES.flatMap((mode) =>
  SIZES.map((size) => BUILDS.map((build) => RUNS.map((run) => rateOf(build, mode, size, run)))),
);

/** `lines` gives what is echoed at each level, and after each run. */
const logOf = ({ build: ofBuild, mode: ofMode, size: ofSize, run: ofRun, after }) =>
  each(
    BUILDS,
    (build) =>
      (ofBuild?.(build) ?? "") +
      each(
        MODES,
        (mode) =>
          (ofMode?.(mode) ?? "") +
          each(
            SIZES,
            (size) =>
              (ofSize?.(size) ?? "") +
              each(
                RUNS,
                (run) =>
                  (ofRun?.(build, mode, size, run) ?? "") +
                  tpsLine(rateOf(build, mode, size, run)) +
                  (after?.(run) ?? ""),
              ),
          ),
      ),
  );

const NESTED = {
  build: (build) => `===== ${build} =====\n`,
  mode: (mode) => `--- mode=${mode} ---\n`,
  size: (size) => `[work_mem=${size}]\n`,
};

test.each([
  ["arrows under banners", logOf({ ...NESTED, size: (size) => `==> work_mem=${size}\n` })],
  ["two chevrons", logOf({ ...NESTED, size: (size) => `>> work_mem=${size}\n` })],
  [
    "git's and make's words",
    logOf({
      ...NESTED,
      build: (build) =>
        `===== ${build} =====\nHEAD is now at ${build.length}f2a9c1 Fix a typo\nPostgreSQL installation complete.\n`,
    }),
  ],
  [
    "a clock after each run, and a farewell",
    `${logOf({ ...NESTED, after: (run) => `finished in 6${run}s\n` })}All done. Total time: 732s\n`,
  ],
  [
    "a setting beside the run's number",
    logOf({ ...NESTED, size: undefined, run: (_, __, size, run) => `shared_buffers: ${size}, run ${run}/3\n` }),
  ],
  [
    "pairs with colons",
    logOf({
      run: (build, mode, size, run) => `=== mode: ${mode}, branch: ${build}, run ${run}, work_mem: ${size} ===\n`,
    }),
  ],
  ["the build amid the workload", logOf({ run: (build, mode, size) => `=== ${mode} ${build} ${size} ===\n` })],
  [
    "an opening line",
    `Benchmark started at Sat Mar  1 10:00:00 UTC 2025 on bench01\n${logOf({ run: (build, mode, size, run) => `run=${run}, mode=${mode}, branch=${build}, work_mem=${size}\n` })}`,
  ],
])("with %s", async (_, text) => {
  const dataset = await readText(text);
  expect([cellsOf(dataset).map(Object.values), dataset.reading]).toEqual([CELLS, "sure"]);
});

test("a closing table of bare seconds adds no runs", async () => {
  const timed = (seconds) => `\nreal\t0m${seconds}s\nuser\t0m0.004s\nsys\t0m0.004s\n`;
  const log = `=== master ===\n${timed("3.100")}${timed("3.120")}=== patched ===\n${timed("4.200")}${timed("4.220")}`;
  const dataset = await readText(`${log}\n=== Summary ===\nquery  master  patched\nq1     3.11    4.21\n`);
  expect(cellsOf(dataset, "time_ms")).toEqual([{ master: [3100, 3120], patched: [4200, 4220] }]);
});

test("a build's name before a colon is no setting's", async () => {
  const text = each(BUILDS, (build) =>
    each(MODES, (mode) => `== ${build}: ${mode}, clients: 8 ==\n${tpsLine(rateOf(build, mode, "128MB", 1))}`),
  );
  expect(cellsOf(await readText(text)).map(Object.keys)).toEqual([BUILDS, BUILDS]);
});

test("two commits under one build's banner are not pooled", async () => {
  const runs = (commit, tps) => `HEAD is now at ${commit} Fix a typo\n${tpsLine(tps)}${tpsLine(tps + 1)}`;
  const text = `=== master ===\n${tpsLine(700.5)}=== patched ===\n${runs("3f2a9c1", 748.5)}${runs("9be04d7", 950.5)}`;
  expect(cellsOf(await readText(text)).flatMap(({ patched }) => (patched ? [patched] : []))).toEqual([
    [748.5, 749.5],
    [950.5, 951.5],
  ]);
});
