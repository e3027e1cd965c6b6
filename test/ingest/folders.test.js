import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { compare, read, readText } from "../../src/index.js";
import { folderWith } from "../support/files.js";
import { cellsIn, cellsOf, codesOf, summary, tpsLine } from "../support/runs.js";

const SAMPLES = { master: [100.5, 101.5, 102.5], patched: [120.5, 121.5, 122.5] };
const rows = (row) =>
  Object.entries(SAMPLES).flatMap(([build, values]) => values.map((tps, i) => row(build, i + 1, tps)));
const logs = (nameOf) => Object.fromEntries(rows((build, run, tps) => [nameOf(build, run), summary({ tps })]));

describe("a folder", () => {
  test.each([
    ["BUILD/runN.log", (build, run) => `${build}/run${run}.log`],
    ["BUILD/N/out.log", (build, run) => `${build}/${run}/out.log`],
    ["one name for all", (build, run) => `select-c-0008-${build}-${run}.txt`],
  ])("laid out as %s", async (_, nameOf) => {
    const { runs } = await read([folderWith(logs(nameOf))]);
    expect(Object.values(cellsOf({ runs })[0])).toEqual(Object.values(SAMPLES));
    expect(runs.map(({ details }) => details.repeat)).toEqual([1, 2, 3, 1, 2, 3]);
  });

  test("files numbered in the order in which they ran are repeats, and q1 and q2 are not", async () => {
    const inTurns = logs((build, run) => `00${2 * run - Number(build === "master")}-${build}.log`);
    expect(cellsOf(await read([folderWith(inTurns)]))).toEqual([SAMPLES]);
    expect(cellsOf(await read([folderWith(logs((build, run) => `${build}/q${run}.log`))]))).toHaveLength(3);
    expect(cellsOf(await read([folderWith(logs((build, run) => `${build}_run${run}.log`))]))).toEqual([SAMPLES]);
  });

  const FILES = logs((build, run) => `${build}/run${run}.log`);

  test("side files, warm-ups and a script's copy add no runs, and are listed", async () => {
    const dataset = await read([
      folderWith({
        ...FILES,
        "master/sysctl.log": "kernel.pid_max = 4194304\nvm.swappiness = 60\n",
        "master/warmup.log": summary({ tps: 50.5 }),
        "all.csv": `build,tps\n${rows((build, _, tps) => `${build},${tps}`).join("\n")}`,
      }),
    ]);
    expect(cellsOf(dataset)).toEqual([SAMPLES]);
    expect(dataset.notes.find(({ code }) => code === "skipped-file").message).toMatch(
      /all\.csv.*sysctl\.log.*warmup\.log/,
    );
  });

  test.each([
    ["names a build", "all.dat", "x 5 master 8 1 100.525\n", "doubtful"],
    ["is a side file", "load.csv", "x,5,7,8,1,100.525\n", "sure"],
  ])("a table with no head that %s", async (_, name, row, reading) => {
    const csv = `build,tps\n${rows((build, _, tps) => `${build},${tps}`).join("\n")}`;
    const dataset = await read([folderWith({ "results.csv": csv, [name]: row.repeat(8) })]);
    expect([cellsOf(dataset), dataset.reading]).toEqual([[SAMPLES], reading]);
    expect(dataset.notes[0].message).toContain(name);
    expect(dataset.notes[0].remedy.includes("--columns")).toBe(reading === "doubtful");
  });

  test("an empty log among its like is a failed run", async () => {
    const { runs } = await read([folderWith({ ...FILES, "patched/run4.log": "" })]);
    expect(runs.at(-1)).toMatchObject({ build: "patched", cell: runs[0].cell, status: "incomplete" });
  });

  test.each([
    [{ exclude: ["run3.log"] }],
    [{ include: ["run[12].*"] }],
    [{ filter: ["run<3"] }],
    [{ pathPattern: "{build}/run{run}.log", filter: ["run!=3"] }],
  ])("%j", async (options) => {
    expect(cellsOf(await read([folderWith(FILES)], options))).toEqual([
      { master: [100.5, 101.5], patched: [120.5, 121.5] },
    ]);
  });

  test("a file that --path-pattern does not match is left out with a note", async () => {
    const dataset = await read([folderWith({ ...FILES, "master/try.log": tpsLine(5.5) })], {
      pathPattern: "{build}/run{run}.log",
    });
    expect([cellsOf(dataset), codesOf(dataset)]).toEqual([[SAMPLES], ["skipped-file"]]);
  });

  test("files that name their build in a column pool", async () => {
    const csv = (build) => `build,tps\n${SAMPLES[build].map((tps) => `${build},${tps}\n`).join("")}`;
    expect(cellsOf(await read([folderWith({ "monday.csv": csv("master"), "tuesday.csv": csv("patched") })]))).toEqual([
      SAMPLES,
    ]);
  });
});

describe("a data file", () => {
  test("each value of a setting that only the patch has is a candidate, and a blank cell inherits nothing", async () => {
    expect(await cellsIn("build,threshold,tps\npatch,1,70\nmaster,,100\npatch,8,140\nmaster,,101")).toEqual([
      { "patch, threshold=1": [70], master: [100, 101], "patch, threshold=8": [140] },
    ]);
  });

  test("repeats and their mean are told by their values, in any language", async () => {
    const text = "Lauf;master;patched\n1;100,5;120,5\n2;101,5;121,5\n3;102,5;122,5\nSchnitt;101,5;121,5";
    expect(await cellsIn(text, { unit: "tps" })).toEqual([SAMPLES]);
  });

  test("with no head, it is refused until --columns names them", async () => {
    const text = rows((build, run, tps) => `${build} 50 select ${run} 8 ${tps}`).join("\n");
    await expect(readText(text)).rejects.toMatchObject({ remedy: expect.stringContaining("--columns build,") });
    expect(await cellsIn(text, { columns: "build,scale,-,run,clients,tps" })).toEqual([SAMPLES]);
  });

  test("the oldest version is the baseline", async () => {
    const { comparisons } = compare(await readText("version,tps\n10.23,110\n9.6.24,100\n17.2,130"));
    expect(comparisons.map(({ baseline }) => baseline.median)).toEqual([100, 100]);
  });

  test("--rename joins two names of one workload", async () => {
    const text = "build,script,tps\nmaster,a.sql,100\npatch,a.sql,101\nmaster,sel.sql,200\npatch,select.sql,150";
    expect((await cellsIn(text, { rename: ["sel.sql=select.sql"] }))[1]).toEqual({ master: [200], patch: [150] });
  });

  test("a spreadsheet is refused with its remedy", async () => {
    const file = join(folderWith({ "a.xlsx": Buffer.from("PK\x03\x04\x14\0\x06\0\x08\0\x01\x02\x03") }), "a.xlsx");
    await expect(read([file])).rejects.toMatchObject({ remedy: expect.stringContaining("save it as CSV") });
  });
});

describe("a saved mail", () => {
  const runs = (build) => SAMPLES[build].map(tpsLine).join("");
  const POST = `master:\n${runs("master")}\npatched:\n${runs("patched")}`;
  const HEAD = "From: tester@example.org\nSubject: results\n";
  const multipart = (...parts) =>
    `${HEAD}Content-Type: multipart/mixed;\n boundary=b\n\n${parts.map((part) => `--b\n${part}\n`).join("")}--b--\n`;

  test.each([
    [
      "forwarded",
      multipart(
        "\nSee below.",
        `Content-Type: message/rfc822\n\n${HEAD}Content-Transfer-Encoding:\n base64\n\n${btoa(POST)}`,
      ),
    ],
    [
      "with inline logs",
      multipart(
        ...Object.keys(SAMPLES).map(
          (build) => `Content-Type: text/plain\nContent-Disposition: inline; filename="${build}.log"\n\n${runs(build)}`,
        ),
      ),
    ],
    ["as a web page", `<html><body>${POST.replace(/^.*$/gm, "<div>$&</div>")}</body></html>`],
  ])("%s", async (_, text) => {
    expect(await cellsIn(text)).toEqual([SAMPLES]);
  });

  test("in an 8-bit charset", async () => {
    const mail = `${HEAD}Content-Type: text/plain; charset=ISO-8859-1; format=flowed\n\nThe times are these:\n\nmaster: 950 µs\npatched: 1.20 ms\n`;
    const dataset = await read([join(folderWith({ "a.eml": Buffer.from(mail, "latin1") }), "a.eml")]);
    expect(cellsOf(dataset, "time_ms")).toEqual([{ master: [0.95], patched: [1.2] }]);
  });
});

test("one plan in the files of two builds raises a doubt", async () => {
  const plan = (ms) => `Hash Join  (cost=1.00..90.00 rows=50 width=8) (actual time=0.412..${ms - 1}.904 rows=50 loops=1)
  ->  Seq Scan on orders  (cost=0.00..80.00 rows=500 width=8) (actual time=0.011..3.250 rows=500 loops=1)
Planning Time: 0.213 ms
Execution Time: ${ms}.046 ms
`;
  const readingOf = async (after) => (await read([folderWith({ "before.txt": plan(8), "after.txt": after })])).reading;
  expect(await readingOf(plan(6))).toBe("sure");
  expect(await readingOf(`${plan(8)}\n${plan(6)}`)).toBe("doubtful");
});

test("files named master and patched outrank headings that only say before and after", async () => {
  const phases = (build) =>
    ["before", "after"]
      .map((phase, at) => `${phase} vacuum\n${SAMPLES[build].map((tps) => summary({ tps: tps + 500 * at })).join("")}`)
      .join("");
  const dataset = await read([folderWith({ "master.log": phases("master"), "patched.log": phases("patched") })]);
  expect(cellsOf(dataset)).toEqual([SAMPLES, { master: [600.5, 601.5, 602.5], patched: [620.5, 621.5, 622.5] }]);
});

test("a number after a version's three parts counts repeats", async () => {
  const files = logs((build, run) => `pooler-v1.${build === "master" ? 8 : 9}.1.${run}.log`);
  expect(cellsOf(await read([folderWith(files)]))).toEqual([
    { "pooler-v1.8.1": SAMPLES.master, "pooler-v1.9.1": SAMPLES.patched },
  ]);
});

test.each([
  ["results_REL_17_STABLE", "results_master"],
  ["pg17-bench", "master-bench"],
])("%s is the baseline of %s", async (older, newer) => {
  const dataset = await read([folderWith(logs((build, run) => `${build === "master" ? older : newer}.run${run}.log`))]);
  expect(compare(dataset).comparisons[0].baseline.median).toBe(101.5);
});

test.each([
  ["16.4", "17.0"],
  ["head", "fastlock"],
  ["jit-off", "jit-on"],
])("TPC-C's transactions are workloads of %s and %s", async (older, newer) => {
  const files = ["new_order", "stock_level"].map((load, at) =>
    rows((build, run, tps) => [
      `${build === "master" ? older : newer}_${load}_${run}.log`,
      summary({ tps: tps + 500 * at }),
    ]),
  );
  expect(cellsOf(await read([folderWith(Object.fromEntries(files.flat()))]))).toEqual([
    { [older]: SAMPLES.master, [newer]: SAMPLES.patched },
    { [older]: [600.5, 601.5, 602.5], [newer]: [620.5, 621.5, 622.5] },
  ]);
});

test("a dot parts a version from a size", async () => {
  const rates = { "pg16.1M": 1600.5, "pg16.10M": 160.5, "pg17.1M": 1700.5, "pg17.10M": 170.5 };
  const files = Object.fromEntries(Object.entries(rates).map(([name, tps]) => [`${name}.log`, tpsLine(tps)]));
  expect(cellsOf(await read([folderWith(files)]))).toEqual([
    { pg16: [1600.5], pg17: [1700.5] },
    { pg16: [160.5], pg17: [170.5] },
  ]);
});

test.each([
  ["summary.json", (build, mean) => JSON.stringify({ build, runs: 3, mean_tps: mean, stddev: 1.0 })],
  ["summary.txt", (_, mean) => `average tps: ${mean}\nmax tps: ${mean + 1}\n`],
])("a %s beside each build's logs adds no runs", async (name, written) => {
  const summaries = Object.entries(SAMPLES).map(([build, [, mean]]) => [`${build}/${name}`, written(build, mean)]);
  const files = { ...logs((build, run) => `${build}/run${run}.log`), ...Object.fromEntries(summaries) };
  expect(cellsOf(await read([folderWith(files)]))).toEqual([SAMPLES]);
});
