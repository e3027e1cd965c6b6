import { expect, test } from "vitest";
import { compare, readText } from "../../src/index.js";
import { cellsIn, cellsOf, codesOf } from "../support/runs.js";

const table = (key, ...rows) => [`${key}   master   patched`, ...rows.map((row) => row.join("     "))].join("\n");
const metricsOf = ({ runs }) => [...new Set(runs.flatMap(({ metrics }) => Object.keys(metrics)))];

test.each([
  ["I varied commit_delay (in microseconds), and pgbench reports:", "commit_delay"],
  ["I ran pgbench with the standby delayed by a few milliseconds.", "delay"],
  ["Here is pgbench for different row widths in bytes:", "width"],
])("the unit of a swept setting is not that of the results: %s", async (sentence, key) => {
  const dataset = await readText(`${sentence}\n\n${table(key, [10, 4120, 4170], [100, 5610, 6120])}`);
  expect(cellsOf(dataset)).toEqual([
    { master: [4120], patched: [4170] },
    { master: [5610], patched: [6120] },
  ]);
  expect(codesOf(dataset)).toContain("assumed-unit");
});

test("the results' own unit holds beside the setting's, in later tables too", async () => {
  const text = `For an input of N bytes, I see these times (in seconds):

${table("N", [8, 0.41, 0.43], [64, 0.82, 0.51])}

On my laptop it is similar:

${table("N", [8, 0.31, 0.33], [64, 0.62, 0.41])}`;
  const dataset = await readText(text);
  expect(cellsOf(dataset, "time_ms").flatMap(({ master }) => master)).toEqual([410, 820, 310, 620]);
  expect(dataset.reading).toBe("sure");
});

test.each([
  ["The times for different numbers of partitions, in ms:", "partitions"],
  ["For each delay I measured the latency in ms:", "delay"],
])("a unit behind a key that has none, or behind a measure, is the results': %s", async (sentence, key) => {
  const dataset = await readText(`${sentence}\n\n${table(key, [10, 4120, 4170], [100, 5610, 6120])}`);
  expect(cellsOf(dataset, "latency_avg_ms")[0]).toEqual({ master: [4120], patched: [4170] });
  expect(dataset.reading).toBe("sure");
});

const afterTps = (sentence, ...rows) =>
  readText(
    `Throughput in TPS:\n\n${table("clients", [8, 4120, 4310], [32, 12030, 13180])}\n\n${sentence}\n\n${table("clients", ...rows)}`,
  );

test.each(["The gain comes from doing fewer lseek calls, as strace shows:", "Pages written during those runs:"])(
  "a second table of another size is in doubt: %s",
  async (sentence) => {
    expect(codesOf(await afterTps(sentence, [8, 912040, 12010], [32, 2710330, 35120]))).toContain("assumed-unit");
  },
);

test("a second table may say what it counts", async () => {
  const dataset = await afterTps(
    "The number of buffer accesses explains it:",
    [8, 912040, 12010],
    [32, 2710330, 35120],
  );
  expect(metricsOf(dataset)).toEqual(["tps", "accesses"]);
});

test("how long something took is a time", async () => {
  const dataset = await afterTps("How long the standby took to catch up:", [8, 112, 71], [32, 305, 188]);
  expect(cellsOf(dataset, "time_ms")).toHaveLength(2);
  expect(dataset.reading).toBe("doubtful");
});

test("a second table of another size that nothing explains is in doubt", async () => {
  const dataset = await afterTps("and the worst stall that I saw:", [8, 1912, 210], [32, 4710, 351]);
  expect(codesOf(dataset)).toContain("assumed-unit");
});

test.each([
  ["And this is what I get with the read-only script:", 20],
  ["I also tried it on a cold cache:", 0.8],
])("another case of the test keeps the measure: %s", async (sentence, factor) => {
  const dataset = await afterTps(sentence, [8, 4120 * factor, 4310 * factor], [32, 12030 * factor, 13180 * factor]);
  expect(cellsOf(dataset)).toHaveLength(4);
  expect(dataset.reading).toBe("sure");
});

test("a closing claim that names another machine is not held against the last one", async () => {
  const text = (claim) => `AMD Zen2:
master: 1812, 1809, 1817 tps
patched: 1901, 1898, 1905 tps

Apple M2:
master: 1711, 1704, 1719 tps
patched: 1713, 1708, 1716 tps

${claim}`;
  expect(compare(await readText(text("So the Zen2 is 5% faster."))).claims).toEqual([]);
  expect(compare(await readText(text("So the M2 is 5% faster."))).claims).toHaveLength(1);
});

test.each(["Median of three 15-minute runs:", "I did three five-minute pgbench runs and took the median."])(
  "the length of the runs is not their unit: %s",
  async (sentence) => {
    const dataset = await readText(`${sentence}\n\n${table("clients", [8, 4120, 4310], [32, 12030, 13180])}`);
    expect(metricsOf(dataset)).toEqual(["tps"]);
  },
);

const LOADS = "          run 1   run 2\nmaster     41.2    41.8\npatched    33.1    33.6";

test("throughput in passing gives way to a stated unit, and is in doubt without one", async () => {
  const text = `I compared the throughput by loading 10M rows:\n\n${LOADS}\n`;
  expect(await cellsIn(`${text}\nNumbers are elapsed seconds.`, {}, "time_ms")).toEqual([
    { master: [41200, 41800], patched: [33100, 33600] },
  ]);
  expect(codesOf(await readText(text))).toContain("assumed-unit");
  expect((await readText(`Throughput, higher is better:\n\n${LOADS}`)).reading).toBe("sure");
});

test("what the patch is for does not make pgbench's figures latencies", async () => {
  const text = `The patch cuts commit latency. I ran pgbench and got:\n\n${table("clients", [8, 4120, 4310], [32, 12030, 13180])}`;
  expect(metricsOf(await readText(text))).toEqual(["tps"]);
});

test("a unit in the singular is one where a sentence says so", async () => {
  expect(await cellsIn(`I measured the elapsed time. Unit is second.\n\n${LOADS}`, {}, "time_ms")).toEqual([
    { master: [41200, 41800], patched: [33100, 33600] },
  ]);
});

test("a size's unit does not spread to the column beside it", async () => {
  const text = "test | user_diff | wal_size\n---+---+---\nHEAD | 24.81 | 727 MB\npatch | 26.11 | 455 MB";
  expect((await readText(text)).runs[0].metrics).toEqual({ user_diff: 24.81, wal_size_bytes: 727 * 2 ** 20 });
});

test.each(["Laufzeit (Sek.)", "実行時間(秒)", "Время, сек"])("%s heads seconds", async (head) => {
  const text = `build;${head}\nmaster;11,990\nmaster;11,881\npatched;10,697\npatched;10,759`;
  expect(await cellsIn(text, {}, "time_ms")).toEqual([{ master: [11990, 11881], patched: [10697, 10759] }]);
});

test("a name that ends in ms keeps its letters", async () => {
  const text = "build,tps,items\nmaster,901.5,17\nmaster,903.5,19\npatched,951.5,23\npatched,953.5,29";
  expect(metricsOf(await readText(text))).toEqual(["tps", "items"]);
});

test("numbered captions give their tables their units", async () => {
  const text = `Table 1: throughput in tps\n\n${table("clients", [8, 12040, 13110])}\n\nTable 2: catch-up time in seconds\n\n${table("clients", [8, 120, 101])}`;
  const dataset = await readText(text);
  expect([cellsOf(dataset), cellsOf(dataset, "time_ms")]).toEqual([
    [{ master: [12040], patched: [13110] }],
    [{ master: [120000], patched: [101000] }],
  ]);
});

test.each(["With many more rows:", "When the table no longer fits in memory:", "And with a cold cache:"])(
  "a condition before a table of another size counts nothing: %s",
  async (sentence) => {
    const dataset = await afterTps(sentence, [8, 412, 431], [32, 1203, 1318]);
    expect([metricsOf(dataset), dataset.reading]).toEqual([["tps"], "sure"]);
  },
);

test("a unit for the whole mail is in doubt under pgbench", async () => {
  const text =
    "All times are in seconds.\n\n1. Load\nmaster 412.1 409.5\npatched 320.3 318.8\n\n2. pgbench read-only\nmaster 88120 87455\npatched 97210 98004";
  expect(codesOf(await readText(text))).toContain("assumed-unit");
});

test.each([
  "| Tables | Before | After | Queries before | Queries after |\n|---|---|---|---|---|\n| 10 | 120 ms | 41 ms | 31 | 4 |",
  "In ms:\n\nQuery   Before  After   Workers (before/after)\nQ3      120.0   41.0    2/4",
])("counts for each build do not take the unit beside them: %s", async (text) => {
  expect(await cellsIn(text, {}, "time_ms")).toEqual([{ Before: [120], After: [41] }]);
});

test("--unit settles a table that stands under another's heading", async () => {
  const text = `TPS:\n\n${table("clients", [8, 4120, 4310])}\n\nWorst stall:\n\n${table("clients", [8, 912, 210])}`;
  expect((await readText(text)).reading).toBe("doubtful");
  const settled = await readText(text, { unit: "ms" });
  expect([settled.reading, cellsOf(settled), cellsOf(settled, "time_ms")]).toEqual([
    "sure",
    [{ master: [4120], patched: [4310] }],
    [{ master: [912], patched: [210] }],
  ]);
});

test("builds with a feature in their names keep their columns", async () => {
  const text =
    "tps:\n\nclients  master  patched  master-checksums  patched-checksums\n8        8110    8420     7910              7020";
  expect((await readText(text)).runs).toHaveLength(4);
});

test("latency with and without the patch stays latency above a sentence on pgbench", async () => {
  const text = `Here is the latency before and after the patch. This is pgbench.\n\n${table("clients", [8, 4120, 4310])}`;
  expect(metricsOf(await readText(text))).toEqual(["latency_avg_ms"]);
});

test.each([
  ["Context switches during the same runs:", "switches"],
  ["And the buffers touched by each:", "buffers"],
])("a table under %j holds counts", async (title, metric) => {
  const dataset = await readText(
    `TPS:\n\n${table("clients", [16, 44_100, 44_870], [64, 91_300, 118_400])}\n\n${title}\n\n${table("clients", [16, 88_210, 61_400], [64, 240_300, 97_200])}`,
  );
  expect(cellsOf(dataset).flatMap(({ master }) => master)).toEqual([44_100, 91_300]);
  expect(cellsOf(dataset, metric).flatMap(({ master }) => master)).toEqual([88_210, 240_300]);
});

test("more context switches a second are no gain", async () => {
  const { comparisons } = compare(await readText("master: 51200 switches/s\npatched: 20400 switches/s"));
  expect(comparisons[0].better).toBe("unknown");
});

test("under a stated unit, cache hits and misses are workloads", async () => {
  const text =
    "Lookup times in ms.\n\nCache hits:\nmaster: 12.1\npatched: 10.1\n\nCache misses:\nmaster: 121\npatched: 151";
  expect(await cellsIn(text, {}, "time_ms")).toEqual([
    { master: [12.1], patched: [10.1] },
    { master: [121], patched: [151] },
  ]);
});

test("a title of counts is believed where nothing gives a unit, and raises a doubt where prose does", async () => {
  const text = `Throughput is level. Dead tuples left after the runs on the larger of our two test servers, as autovacuum saw them:

${table("clients", [16, 88_210, 61_400], [64, 240_300, 97_200])}`;
  expect(metricsOf(await readText(text))).toEqual(["tuples"]);
  expect(codesOf(await readText(`All figures are in tps.\n\n${text}`))).toContain("assumed-unit");
});

test("figures that a label calls times are not offered as tps", async () => {
  const { notes } = await readText("build,latency\nmaster,10.5\npatched,9.5\n");
  const { choices, remedy } = notes.find(({ code }) => code === "assumed-unit");
  expect([choices.map(({ label }) => label), remedy.includes("tps")]).toEqual([["ms", "s", "us", "ns"], false]);
});

test.each([
  ["I timed the load (lower is better).", "The patch improves throughput by 28%.", "time_ms", 15.1],
  ["pgbench -S results:", "Latency was also a bit lower with the patch.", "tps", 15.1],
  ["I added 10 ms of network latency and ran pgbench.", "", "tps", 15.1],
  ["throughput (x1000 tps)", "", "tps", 15100],
])("between %j and %j the figures are %s", async (above, below, metric, first) => {
  const text = `${above}\n\nworkers   HEAD   patch\n1   15.1   11.8\n16   40.2   39.8\n\n${below}\n`;
  expect((await cellsIn(text, {}, metric))[0].HEAD).toEqual([first]);
});
