// Prose names the builds of the outputs that it runs through.

import { expect, test } from "vitest";
import { compare, readText } from "../../src/index.js";

const pasted = (mail, command = "") =>
  `${mail
    .replace("[B]", `\n\n${command}Time: 100.1 ms\n\n`)
    .replace("[P]", `\n\n${command}Time: 140.1 ms\n\n`)
    .replace(/ *\n */g, "\n")}\n`;
const sidesOf = async (text) =>
  compare(await readText(text)).comparisons.map(({ baseline, candidate }) => [baseline.median, candidate.median]);

const MAILS = [
  "HEAD takes [B] vs [P] with the patch.",
  "With v3 I get [P] compared to [B] on master.",
  "I get [P] with the patch, versus [B] without.",
  "A quick run shows [B] for master and [P] for the patched build.",
  "The query took [B] before, and takes [P] now.",
  "[B] That's master. [P] That's with the patch.",
  "Hi, [B] (master) [P] (patched)",
  "Comparing master and the patch, in that order: [B] and [P]",
  "The same query on 14 and then on 16: [B] and [P]",
  "With the attached patch, the runtime goes from [B] to [P]",
  "With the patch: [P] What we get now: [B]",
  "Unpatched: [B] And here is what we get now: [P]",
  "It takes [P] with the patch, compared to [B] now.",
  "Right now we get [B] whereas the patch gives [P]",
  "Numbers from HEAD are [B] With Anna's patch they are [P]",
  "On HEAD I get [P] Same thing on 15: [B]",
  "On REL_17_STABLE I get [B] but on master [P]",
  "With master: [P] With 16.4: [B]",
  "Hi,\n\nWith v8 applied: [P] With the patch reverted: [B]",
  "With 0001 applied: [P] If I revert it: [B]",
  "EXPLAIN ANALYZE output without the patch is as follows. [B] EXPLAIN ANALYZE output with the patch is as follows. [P]",
];

test.each(MAILS)("%s", async (mail) => {
  for (const command of ["", "postgres=# select count(*) from t;\n"])
    expect(await sidesOf(pasted(mail, command))).toEqual([[100.1, 140.1]]);
});

test("names in brackets above the outputs head them", async () => {
  expect(await sidesOf(pasted("(master) [B] (patched) [P]"))).toEqual([[100.1, 140.1]]);
});

test.each([
  "On master: [B] With the patch: [P] With jit off, on master: [B] and with the patch: [P]",
  "For 8 clients master gives [B] and the patch gives [P] For 32 clients master gives [B] and the patch gives [P]",
])("%s is two tests", async (mail) => {
  expect(await sidesOf(pasted(pasted(mail)))).toEqual([
    [100.1, 140.1],
    [100.1, 140.1],
  ]);
});

test.each([
  "Master: [B] Patched: [P] That's slower than before.",
  "On master I get [B] now with the patch. [P]",
  "On 17 I get the following with the patch: [P] Without the patch: [B]",
])("%s names each output from above", async (mail) => {
  expect(await sidesOf(pasted(`Hi,\n\n${mail}`))).toEqual([[100.1, 140.1]]);
});

test("two outputs that one build is said to give are its runs", async () => {
  const { runs } = await readText(pasted("With the patch applied on master I get: [B] and [P]"));
  expect(new Set(runs.map(({ build }) => build)).size).toBe(1);
});

test('"On 16 I get" may count workers, so it is in doubt', async () => {
  const text =
    "On master, with 8 workers it takes:\n\nTime: 812.3 ms\n\nOn 16 I get the following:\n\nTime: 412.3 ms\n";
  expect((await readText(text)).reading).toBe("doubtful");
});

test('outputs that "and" may join within a build are in doubt', async () => {
  const mail = "The two queries take [B] and [B] on master, and [P] and [P] with the patch.";
  expect((await readText(pasted(pasted(mail)))).reading).toBe("doubtful");
});
