import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { read, readText } from "../../src/index.js";
import { fixtureText, folderWith, ROOT } from "../support/files.js";
import { cellsIn, cellsOf, codesOf } from "../support/runs.js";
import { eachRun, SAMPLES } from "../support/two-builds.js";

const MAIL = fixtureText("mails/gain.txt");
const CELL = {
  master: [71677.201722, 73228.220325, 73310.423826, 73995.625009, 70970.431944],
  patched: [81620.992919, 84173.755675, 83634.329802, 84311.700356, 83340.278357],
};

const readSaved = (content, name = "saved") => read([join(folderWith({ [name]: content }), name)]);
const base64 = (text) => Buffer.from(text).toString("base64").replace(/.{76}/g, "$&\n");
const mail = (fields, body) => `From: tester@example.org\nSubject: results\nMIME-Version: 1.0\n${fields}\n\n${body}`;

test.each(
  Object.entries({
    clean: MAIL,
    CRLF: MAIL.replaceAll("\n", "\r\n"),
    "CR alone": MAIL.replaceAll("\n", "\r"),
    "a BOM": `\ufeff${MAIL}`,
    "UTF-16LE": Buffer.from(`\ufeff${MAIL}`, "utf16le"),
    "UTF-16BE": Buffer.from(`\ufeff${MAIL}`, "utf16le").swap16(),
    "UTF-16 with no BOM": Buffer.from(MAIL, "utf16le"),
    "Latin-1": Buffer.from(`Gr\u00fc\u00dfe.\n\n${MAIL}`, "latin1"),
    "no-break spaces": MAIL.replaceAll(" ", "\u00a0"),
    "colour codes": MAIL.replace(/^tps.*/gm, "\x1b[1;32m$&\x1b[0m"),
    "upper case": MAIL.replace(/^tps.*/gm, (line) => line.toUpperCase()),
    "empty lines between all": MAIL.replaceAll("\n", "\n\n"),
    "decimal commas": MAIL.replace(/(\d)\.(\d{6})/g, "$1,$2"),
    timestamps: MAIL.replace(/^/gm, "2026-01-05 10:00:01 UTC "),
    "a code fence": `\`\`\`text\n${MAIL}\`\`\`\n`,
    gzip: gzipSync(MAIL),
    base64: mail("Content-Transfer-Encoding: base64", base64(MAIL)),
    "base64 with CR alone": mail("Content-Transfer-Encoding: base64", base64(MAIL)).replaceAll("\n", "\r"),
    "quoted-printable": mail(
      "Content-Transfer-Encoding: quoted-printable",
      MAIL.replaceAll("=", "=3D").replace(/\d{3} \(/g, "=\n$&"),
    ),
    "format=flowed": mail("Content-Type: text/plain; format=flowed", MAIL.replaceAll("initial ", "initial \n")),
    "HTML mail": mail("Content-Type: text/html", `<p>${MAIL.replaceAll("\n", "<br>")}</p>`),
    attachment: mail(
      'Content-Type: multipart/mixed; boundary="b"',
      `--b\nContent-Type: text/plain\n\nSee the file.\n--b\nContent-Type: text/plain\nContent-Disposition: attachment; filename="r.txt"\nContent-Transfer-Encoding: base64\n\n${base64(MAIL)}\n--b--\n`,
    ),
  }),
)("%s", async (_, content) => {
  const dataset = await readSaved(content);
  expect(cellsOf(dataset)).toEqual([CELL]);
  expect(dataset.notes).toEqual([]);
});

describe("a spreadsheet's export", () => {
  const HEAD = "build,clients,run,tps,latency_ms,notes\n";
  const ROWS =
    "master,8,1,5120.5,1.562,\nmaster,8,2,5098.25,1.569,\npatch,8,1,5620.75,1.423,\npatch,8,2,5598.5,1.429,\n";

  test.each(
    Object.entries({
      "whole numbers with a point": HEAD + ROWS.replaceAll(",8,", ",8.0,"),
      "a row of totals": `${HEAD}${ROWS}Total,32,6,21438,5.983,\n`,
      "a row of units": `${HEAD},-,-,-,ms,\n${ROWS}`,
      "a head above the head": `Details,Values,,,,\n${HEAD}${ROWS}`,
      "a line break in a cell": HEAD + ROWS.replace("1.562,", '1.562,"cold,\nafter a restart"'),
      "a full stop after a name": HEAD + ROWS.replace("master", "master."),
    }),
  )("with %s", async (_, text) => {
    const dataset = await readText(text);
    expect(cellsOf(dataset)).toEqual([{ master: [5120.5, 5098.25], patch: [5620.75, 5598.5] }]);
    expect(dataset.runs[0].config).toMatchObject({ clients: 8 });
    expect(dataset.notes).toEqual([]);
  });

  test.each(["NaN", "n/a", "", "#DIV/0!", "inf"])("counts a run as failed when its tps is %j", async (cell) => {
    const dataset = await readText(HEAD + ROWS.replace("5120.5", cell));
    expect(cellsOf(dataset)).toEqual([{ master: [5098.25], patch: [5620.75, 5598.5] }]);
    expect(dataset.runs[0]).toMatchObject({ build: "master", status: "incomplete", source: { line: 2 } });
  });
});

test.each(["gain.txt", "gain.explained.txt", "ab.txt", "client-sweep.txt", "three-builds.txt", "three-machines.txt"])(
  "our own report %s, pasted below the runs, adds none",
  async (name) => {
    const report = readFileSync(join(ROOT, "test/golden", name), "utf8");
    const { runs } = await readText(`${MAIL}\npgverdict says:\n\n${report}`);
    expect(runs).toHaveLength(10);
  },
);

test("each message of an mbox is its own voice", async () => {
  const message = (master, patch) =>
    `From tester@example.org Mon Jan  5 10:00:00 2026\n${mail("To: list@example.org", `master: ${master} tps\npatch: ${patch} tps\n\n`)}`;
  expect(await cellsIn(message(100, 120) + message(900, 950))).toEqual([
    { master: [100], patch: [120] },
    { master: [900], patch: [950] },
  ]);
});

test.each([
  ["as it is", "", ""],
  ["in a code fence", "```json\n", "\n```\n"],
  ["under a comment", "// Monday\n", ""],
])("our own JSON gives the same runs back %s", async (_, above, below) => {
  const dataset = await readText(fixtureText("mails/flattened.txt"));
  expect((await readSaved(above + JSON.stringify(dataset) + below, "runs.json")).runs).toEqual(dataset.runs);
});

describe("a copy never doubles a sample", () => {
  const CSV = "tps\n101\n102\n103\n";

  test.each([
    ["the same file twice", ["a.csv", "a.csv"]],
    ["a copy of a file", ["a.csv", "b.csv"]],
    ["our JSON beside its source", ["a.csv", "a.json"]],
  ])("%s", async (_, names) => {
    const folder = folderWith({ "a.csv": CSV, "b.csv": CSV, "c.csv": "tps\n120\n" });
    const stored = folderWith({ "a.json": JSON.stringify(await read([join(folder, "a.csv")])) });
    const inputs = names.map((name) => `master=${join(name.endsWith("json") ? stored : folder, name)}`);
    const dataset = await read([...inputs, `patch=${join(folder, "c.csv")}`]);
    expect(cellsOf(dataset)).toEqual([{ master: [101, 102, 103], patch: [120] }]);
    expect(codesOf(dataset)).toContain("duplicate-input");
  });

  test("a quotation of the same runs", async () => {
    expect(await cellsIn(`${MAIL.replace(/^/gm, "> ")}\n${MAIL}`)).toEqual([CELL]);
  });

  test("but rounded figures that agree by chance all count", async () => {
    const folder = folderWith({ "run1.txt": "100 tps\n", "run2.txt": "100 tps\n" });
    expect(cellsOf(await read([`master=${folder}`]))).toEqual([{ master: [100, 100] }]);
  });
});

const rowsOfRuns = (row) => [0, 1, 2].map((at) => `${row(at + 1, SAMPLES.master[at], SAMPLES.patched[at])}\n`).join("");

test.each([
  ["a head that opens with #", `#,master tps,patched tps\n${rowsOfRuns((...cells) => cells.join())}`],
  [
    "settings above its head",
    `Machine,r6i,\nScale,100,\n,,\nrun,master tps,patched tps\n${rowsOfRuns((...cells) => cells.join())}`,
  ],
  [
    "a count through all rows",
    `test_id,build,tps\n${eachRun((build, run, tps) => `${run + (build === "master" ? 0 : 3)},${build},${tps}\n`).join("")}`,
  ],
  ["numbered measures", `build,tps1,tps2,tps3\nmaster,${SAMPLES.master}\npatched,${SAMPLES.patched}\n`],
])("a sheet with %s is read as a plain one", async (_, text) => {
  const dataset = await readText(text);
  expect([dataset.reading, cellsOf(dataset)]).toEqual(["sure", [SAMPLES]]);
});

test("a load that is named once holds for the builds beside it", async () => {
  expect(await cellsIn("clients,build,tps\n4,master,1000\n,patched,1100\n16,master,3000\n,patched,3300\n")).toEqual([
    { master: [1000], patched: [1100] },
    { master: [3000], patched: [3300] },
  ]);
});

test("major versions may head the columns, and the corner give their unit", async () => {
  const dataset = await readText("Query (s),16,17\nq1,2.5,2.1\nq2,5.5,4.5\n");
  expect(codesOf(dataset)).not.toContain("assumed-unit");
  expect(cellsOf(dataset, "time_ms")).toEqual([
    { 16: [2500], 17: [2100] },
    { 16: [5500], 17: [4500] },
  ]);
});

test("rows with spaced bars and no head are refused, and read with --columns", async () => {
  const text = eachRun((build, run, tps) => `${build} | 4 | ${run} | ${tps}\n`).join("");
  await expect(readText(text)).rejects.toThrow("its 4 columns");
  expect(await cellsIn(text, { columns: "build,clients,run,tps" })).toEqual([SAMPLES]);
});

test.each(['"Machine","r6i",""\n"","",""\n', "Results of March,,\n\nMachine, r6i, \nDuration, 300, \n, , \n"])(
  "a sheet may open with %j",
  async (opening) => {
    const dataset = await readText(`${opening}run,master tps,patched tps\n${rowsOfRuns((...cells) => cells.join())}`);
    expect([dataset.reading, cellsOf(dataset)]).toEqual(["sure", [SAMPLES]]);
  },
);

test("an unlabelled row of means is none of the runs, wherever their numbers stand", async () => {
  const text = `master tps,patched tps,run\n${rowsOfRuns((run, ...rates) => [...rates, run].join())}1002.5,1102.5,\n`;
  expect(await cellsIn(text)).toEqual([SAMPLES]);
});
