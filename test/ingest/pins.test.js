import { join } from "node:path";
import { expect, test } from "vitest";
import { readText } from "../../src/index.js";
import { json, pgverdict } from "../support/cli.js";
import { folderWith } from "../support/files.js";
import { cellsIn, tpsLine } from "../support/runs.js";

const GRID = "| | north | south |\n|-|-|-|\n| red | 100 tps | 110 tps |\n| blue | 200 tps | 220 tps |";
const LIST = "master: 100 tps\npatched: 120 tps\nother: 7 tps";

test.each([
  [
    GRID,
    ["north=build"],
    [
      { north: [100], south: [110] },
      { north: [200], south: [220] },
    ],
  ],
  [
    GRID,
    ["red=build"],
    [
      { red: [100], blue: [200] },
      { red: [110], blue: [220] },
    ],
  ],
  [
    GRID,
    ["north=config"],
    [
      { red: [100], blue: [200] },
      { red: [110], blue: [220] },
    ],
  ],
  [GRID, ["north=repeat"], [{ red: [100, 110], blue: [200, 220] }]],
  [GRID, ["south=ignore"], [{ red: [100], blue: [200] }]],
  [LIST, ["3=ignore"], [{ master: [100], patched: [120] }]],
  [LIST, ["3=build:master"], [{ master: [100, 7], patched: [120] }]],
  [LIST, ["1-2=ignore", "2=build:mine"], [{ mine: [120], other: [7] }]],
  [
    "We saw 4100 at first, and 5200 on Monday.",
    ["1@4100=build:old", "1@5200=build:new", "1=measure:tps"],
    [{ old: [4100], new: [5200] }],
  ],
])("%j with %j", async (text, pin, cells) => {
  expect(await cellsIn(text, { pin })).toEqual(cells);
});

test("a pinned measure sets the unit", async () => {
  expect(await cellsIn("master: 3.5\npatched: 2.5", { pin: ["1-2=measure:seconds"] }, "time_ms")).toEqual([
    { master: [3500], patched: [2500] },
  ]);
});

test.each([
  [{ pin: ["9=ignore"] }, /fits nothing/],
  [{ pin: ["nowhere=build"] }, /fits nothing/],
  [{ pin: ["master=best"] }, /is not understood/],
  [{ columns: "build,tps" }, /names 2 columns, but no table was found/],
])("%j is refused", async (options, message) => {
  await expect(readText(LIST, options)).rejects.toThrow(message);
});

test("runs --numbers accounts for every number, also when the reading is refused", async () => {
  const text = "On 2 machines.\n\nselect 17 from t;\n\n8 clients:\nmaster: 100 tps\npatched: 120 tps (+20%)\n";
  const { numbers, runs } = await json(["runs", "-", "--numbers"], { input: text });
  expect(numbers.map(({ text: number, fate, run }) => [number, fate, runs[run]?.build])).toEqual([
    ["2", "ignored", undefined],
    ["17", "ignored", undefined],
    ["8", "label", undefined],
    ["100", "used", "master"],
    ["120", "used", "patched"],
    ["20", "derived", undefined],
  ]);
  expect(await pgverdict(["runs", "-", "--numbers"], { input: "It has 3 parts." })).toMatchObject({
    status: 2,
    stdout: expect.stringMatching(/:1: ignored 3 /),
  });
});

test("pins are archived with the entry", async () => {
  const folder = folderWith({ "post.txt": LIST });
  const archive = ["--archive", join(folder, "archive.db")];
  await pgverdict(["archive", "add", join(folder, "post.txt"), "--name", "a", "--pin", "3=ignore", ...archive]);
  expect((await json(["runs", "@a", "--reread", ...archive])).runs.map(({ build }) => build)).toEqual([
    "master",
    "patched",
  ]);
});

test("--baseline takes the short name that a report shows", async () => {
  const input = "master: 100 tps\nv7-0001-Wake-fewer-backends-on-notify.patch: 120 tps\n";
  const { comparisons } = await json(["-", "--baseline", "v7 patch"], { input });
  expect(comparisons[0].baseline.median).toBe(120);
});

test.each([
  ["master: 400-450 ms\npatched: 300 ms", 1],
  [`$ for c in 1 8; do pgbench -c $c; done\n${tpsLine(100)}${tpsLine(700)}`, 1],
])("the pin that a doubt offers confirms the reading, and changes no run: %j", async (text, line) => {
  const doubted = await readText(text);
  expect(doubted.reading).toBe("doubtful");
  expect(doubted.notes[0].remedy).toContain(`--pin text:${line}=confirm`);
  const confirmed = await readText(text, { pin: [`${line}=confirm`] });
  expect(confirmed.reading).toBe("sure");
  expect(confirmed.runs).toEqual(doubted.runs);
  expect((await readText(text, { pin: [`${line + 1}=confirm`] })).reading).toBe("doubtful");
});

test("a confirmation settles no doubt that asks for a decision", async () => {
  const { notes } = await readText("master: 100\npatched: 120", { pin: ["1=confirm"] });
  expect(notes.map(({ code }) => code)).toContain("assumed-unit");
});

test("the pin for an unread figure spares the results on its line", async () => {
  const text = "With the patch the query went from 340.5 ms to 290.5 ms, and a colleague's query took 310.5 ms.";
  const { runs, notes } = await readText(text);
  expect(notes[0].remedy).toContain("--pin 1@310.5=ignore");
  const settled = await readText(text, { pin: ["1@310.5=ignore"] });
  expect(settled).toMatchObject({ reading: "sure", runs });
});
