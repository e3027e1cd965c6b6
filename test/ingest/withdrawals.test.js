import { expect, test } from "vitest";
import { readText } from "../../src/index.js";
import { cellsOf } from "../support/runs.js";

const RUNS = "master: 901, 905, 903 tps\npatched: 951, 955, 990 tps";

test.each([
  "The last run failed because the disk filled up.",
  "Please ignore the third run.",
  "Sorry, disregard these numbers: assertions were on.",
  "Run 3 of patched was aborted.",
  "It turns out that the results above are\ncompletely bogus.",
])("prose that takes figures back raises a doubt: %s", async (sentence) => {
  const { reading, notes } = await readText(`${RUNS}\n\n${sentence}`);
  expect(reading).toBe("doubtful");
  expect(notes[0]).toMatchObject({ line: 4, message: expect.stringContaining("no figure was left out") });
});

test.each([
  "I always discard the first run.",
  "No run failed.",
  "Method: run each build four times, discard the first run, and keep the rest.",
  "It also fixes a bug where the query results were incorrect.",
  "The patch makes the planner ignore the results of that check.",
])("prose that only tells a method raises none: %s", async (sentence) => {
  expect((await readText(`${RUNS}\n\n${sentence}`)).reading).toBe("sure");
});

test.each([
  ["4=confirm", [951, 955, 990]],
  ["2@990=ignore", [951, 955]],
])("--pin %s settles it", async (pin, patched) => {
  const dataset = await readText(`${RUNS}\n\nThe last run failed.`, { pin: [pin] });
  expect(dataset.reading).toBe("sure");
  expect(cellsOf(dataset)).toEqual([{ master: [901, 905, 903], patched }]);
});
