// One set of results, written out in every combination of some common habits. Each must be read the same, with no doubt.
import { expect, test } from "vitest";
import { read, readText } from "../../src/index.js";
import { folderWith } from "../support/files.js";
import { cellsOf, tpsLine } from "../support/runs.js";

const BUILDS = [
  ["master", "patched"],
  ["PG 17", "PG 18"],
  ["w/o patch", "with patch"],
  ["REL_17_STABLE", "wal-locks"],
  ["HEAD", "v1", "v2"],
  ["master", "0001", "0002"],
];
const rateOf = (build, load, run = 0) => 1213 + 4111 * load + 307 * build + [0, 17, 9][run];

/** Every `step`th choice of one item from each list. */
function combinations(step, ...lists) {
  const all = lists.reduce((chosen, list) => chosen.flatMap((some) => list.map((item) => [...some, item])), [[]]);
  return all.filter((_, at) => at % step === 0);
}

/** The samples of each cell, whatever their names and order. */
const samplesOf = (cells) => cells.map((cell) => Object.values(cell).map(String).sort()).sort();

function expectSamples(dataset, [builds, loads, runs], input) {
  const wanted = loads.map((_, load) => builds.map((_, build) => runs.map((run) => rateOf(build, load, run))));
  expect(samplesOf(cellsOf(dataset)), input).toEqual(samplesOf(wanted));
  expect(dataset.reading, input).toBe("sure");
}

const HEADINGS = [
  (text) => `${text}:`,
  (text) => text,
  (text) => `## ${text}`,
  (text) => `=== ${text} ===`,
  (text) => `-- ${text}`,
  (text) => `**${text}**`,
  (text) => `${text}\n${"-".repeat(text.length)}`,
  (text) => `* ${text}`,
  (text) => `##########\n# ${text}\n##########`,
];
const LOADS = [
  ["read-only", "read-write"],
  ["8 clients", "64 clients"],
  ["work_mem=4MB", "work_mem=64MB"],
];

test("any heading may stand inside any other", async () => {
  const bodies = [tpsLine, (tps) => `${tps} tps\n`];
  const cases = combinations(7, HEADINGS, HEADINGS, BUILDS.slice(0, 3), LOADS, [true, false], bodies, ["\n", "\n\n"]);
  for (const [outer, inner, builds, loads, isBuildOuter, body, gap] of cases) {
    const [outers, inners] = isBuildOuter ? [builds, loads] : [loads, builds];
    const runsOf = (a, b) => [0, 1].map((run) => body(isBuildOuter ? rateOf(a, b, run) : rateOf(b, a, run))).join("");
    const text = outers
      .map(
        (title, a) =>
          outer(title) + gap + inners.map((name, b) => `${inner(name)}\n${runsOf(a, b)}`).join(gap.slice(1)),
      )
      .join(gap.slice(1));
    expectSamples(await readText(text), [builds, loads, [0, 1]], text);
  }
});

function aligned(rows, gap) {
  const widths = rows[0].map((_, at) => Math.max(...rows.map((row) => row[at].length)));
  return rows.map((row) => row.map((cell, at) => (at ? cell.padStart(widths[at]) : cell.padEnd(widths[at]))).join(gap));
}

test("any table may have its builds across or down", async () => {
  const frames = [
    (rows) => aligned(rows, "  "),
    (rows) =>
      aligned(
        rows.map((row) => row.with(0, `${row[0]}:`)),
        "  ",
      ),
    (rows) => aligned(rows, " | "),
    (rows) => rows.map((row) => row.join("\t")),
    (rows) => rows.map((row) => row.join(",")),
    (rows) =>
      rows
        .toSpliced(
          1,
          0,
          rows[0].map(() => "---"),
        )
        .map((row) => `| ${row.join(" | ")} |`),
  ];
  const sweeps = [
    ["clients", "1", "8", "64"],
    ["rows", "10k", "100k", "1M"],
    ["work_mem", "4MB", "64MB", "1GB"],
    ["workers", "0", "2", "4"],
  ];
  for (const [frame, builds, [key, ...loads], isAcross] of combinations(1, frames, BUILDS, sweeps, [true, false])) {
    const rows = isAcross
      ? [[key, ...builds], ...loads.map((name, load) => [name, ...builds.map((_, build) => `${rateOf(build, load)}`)])]
      : [[key, ...loads], ...builds.map((name, build) => [name, ...loads.map((_, load) => `${rateOf(build, load)}`)])];
    const text = `TPS:\n\n${frame(rows).join("\n")}`;
    expectSamples(await readText(text), [builds, loads, [0]], text);
  }
});

const eachRun = (builds, loads, write) =>
  combinations(1, [...builds.keys()], [...loads.keys()], [0, 1, 2]).map(([build, load, run]) =>
    write([builds[build], loads[load], run + 1], rateOf(build, load, run)),
  );

test("a line may name its build, load and run in any way", async () => {
  const labels = [
    ([build, load]) => `${build}, ${load}`,
    ([build, load, run]) => `${build} ${load} run ${run}`,
    ([build, load, run]) => `${build} (${load}, run ${run})`,
    ([build, load, run]) => `run ${run}, ${load}, ${build}`,
  ];
  const figures = [(tps) => `: ${tps} tps\n`, (tps) => `: ${tpsLine(tps)}`, (tps) => ` tps=${tps}\n`];
  const loadings = [...LOADS, ["q1", "q2"], ["10MB", "1GB"], ["c=8", "c=64"]];
  for (const [label, figure, builds, loads] of combinations(
    1,
    labels,
    figures,
    BUILDS.slice(3).concat([BUILDS[0]]),
    loadings,
  )) {
    const text = eachRun(builds, loads, (names, tps) => label(names) + figure(tps)).join("");
    expectSamples(await readText(text), [builds, loads, [0, 1, 2]], text);
  }
});

test("so may a path", async () => {
  const paths = [
    ([build, load, run]) => `${build}/${load}/run${run}.log`,
    ([build, load, run]) => `${build}-${load}-${run}.txt`,
    ([build, load]) => `${load}_${build}.log`,
    ([build, load]) => `${load}/${build}.log`,
  ];
  const loadings = [LOADS[0], ["q1", "q2"], ["8clients", "64clients"], ["8", "64"]];
  for (const [path, builds, loads] of combinations(1, paths, BUILDS.slice(4).concat([BUILDS[0]]), loadings)) {
    const files = {};
    eachRun(builds, loads, (names, tps) => {
      files[path(names)] = (files[path(names)] ?? "") + tpsLine(tps);
    });
    expectSamples(await read([folderWith(files)]), [builds, loads, [0, 1, 2]], Object.keys(files).join());
  }
});
