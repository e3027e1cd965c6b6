import { expect, test } from "vitest";
import { compare, readText } from "../../src/index.js";
import { cellsIn, cellsOf, tpsLine } from "../support/runs.js";

const COMPARED = [{ master: [900, 901], patched: [700, 701] }];
const both = (runs) => `master:\n${runs(900)}${runs(901)}\npatched:\n${runs(700)}${runs(701)}\n`;
const RATES = both(tpsLine);
const TIMES = both((ms) => `db=# select sum(a) from t;\nTime: ${ms}.0 ms\n`);

test.each([
  ["a timed statement", `db=# show work_mem;\nTime: 0.2 ms\n\n${TIMES}`, "time_ms"],
  ["a timed script", `Setup:\n$ time ./fill.sh\nreal 9m48.2s\n\n${TIMES}`, "time_ms"],
  ["a rate of the machine", `Disk: NVMe SSD, 3.2 GB/s\n\n${RATES}`, "tps"],
  ["lscpu", `CPU(s):              32\nThread(s) per core:  2\n\n${RATES}`, "tps"],
  [
    "a table of hosts",
    `           old host    new host\ncores      16          16\nRAM (GB)   64          64\n\n${RATES}`,
    "tps",
  ],
  ["ping's summary", `${TIMES}rtt min/avg/max/mdev = 0.365/0.390/0.418/0.021 ms\n`, "time_ms"],
  ["a clock and a process id", TIMES.replaceAll("db=#", "Started at: 10:15:25\npid: 43545\ndb=#"), "time_ms"],
  ["attachments", `${RATES}v2-0001-Sort-faster.patch   6.1 KB\nbench.sh   812 bytes\n`, "tps"],
])("%s beside the results adds no runs", async (_, text, metric) => {
  const dataset = await readText(text);
  expect([cellsOf(dataset, metric), dataset.runs.length, dataset.reading]).toEqual([COMPARED, 4, "sure"]);
});

test("other work that takes about as long as the results is left out in doubt", async () => {
  const dataset = await readText(`db=# copy t to '/dev/null';\nTime: 800.0 ms\n\n${TIMES}`);
  expect([cellsOf(dataset, "time_ms"), dataset.reading]).toEqual([COMPARED, "doubtful"]);
});

test.each([
  ["latencies of the machine", `L1 hit: 1 ns\nL3 hit: 12 ns\n\n${TIMES}`, "time_ms", "1-2"],
  ["runs under a name that is no build's", `clang: 800 tps, 801 tps\n\n${RATES}`, "tps", "1"],
])("%s above the results are left out in a doubt that its remedy settles", async (_, text, metric, lines) => {
  const dataset = await readText(text);
  expect([cellsOf(dataset, metric), dataset.reading]).toEqual([COMPARED, "doubtful"]);
  expect(dataset.notes[0].remedy).toContain(`--pin ${lines}=ignore`);
  const settled = await readText(text, { pin: [`${lines}=ignore`] });
  expect([cellsOf(settled, metric), settled.reading]).toEqual([COMPARED, "sure"]);
});

test.each([
  ["under other names for the builds", `${RATES}WAL written:\nbefore: 120 MB\nafter: 300 MB`, [120, 300]],
  ["of files named after the builds", "Dump sizes:\nmaster.sql 120 MB\npatched.sql 90 MB", [120, 90]],
])("sizes %s are results", async (_, text, megabytes) => {
  const [cell] = await cellsIn(text, {}, "bytes");
  expect(Object.values(cell)).toEqual(megabytes.map((size) => [size * 2 ** 20]));
});

test("a heading that counts CPUs is not taken for lscpu's output", async () => {
  const text = `4 CPU(s):\n${RATES}8 CPU(s):\n${both((tps) => tpsLine(2 * tps))}`;
  expect(await cellsIn(text)).toEqual([...COMPARED, { master: [1800, 1802], patched: [1400, 1402] }]);
});

test("a label for one loop does not settle another that has the same values", async () => {
  const loops = "for c in 16 64; do for j in 16 64; do pgbench -c $c -j $j | grep tps; done; done";
  expect(await cellsIn(`${loops}\n\n${RATES.replaceAll(":", ", 16 clients:")}`)).toEqual([
    { master: [900], patched: [700] },
    { master: [901], patched: [701] },
  ]);
});

test("a CSV whose first cells hold a colon is still a table", async () => {
  const text = "test,master_ms,patched_ms\nrows: 1000,12.4,11.9\nrows: 10000,118.2,96.0";
  expect(await cellsIn(text, {}, "time_ms")).toEqual([
    { master: [12.4], patched: [11.9] },
    { master: [118.2], patched: [96] },
  ]);
});

test.each([
  ["the queries took 900, 950 and 1400 ms respectively", 3, "doubtful"],
  ["select, insert and delete took 900, 950 and 1400 ms", 3, "doubtful"],
  ["the three runs took 900, 950 and 1400 ms respectively", 1, "sure"],
])("where %s, the cells number %i and the reading is %s", async (clause, count, reading) => {
  const dataset = await readText(`On master ${clause}. With the patch they took 700, 750 and 1100 ms.`);
  expect([cellsOf(dataset, "time_ms").length, dataset.runs.length, dataset.reading]).toEqual([count, 6, reading]);
});

test("the remedy for work above and below the results spares the results", async () => {
  const text = `Setup:\n$ time ./fill.sh\nreal 9m48.2s\n\n${TIMES}Cleanup:\n$ time ./drop.sh\nreal 0m48.2s\n`;
  const [{ remedy }] = (await readText(text)).notes;
  const settled = await readText(text, { pin: remedy.match(/\S+=ignore/g) });
  expect([cellsOf(settled, "time_ms"), settled.reading]).toEqual([COMPARED, "sure"]);
});

test("a third build that does the same work stays, whatever it is called", async () => {
  const text = `${TIMES}clang:\ndb=# select sum(a) from t;\nTime: 800.0 ms\n`;
  expect(await cellsIn(text, {}, "time_ms")).toEqual([{ ...COMPARED[0], clang: [800] }]);
});

test.each([
  [[], "doubtful"],
  [["1=test:production"], "sure"],
  [["1=ignore"], "sure"],
])("a sentence's comparison beside the results, with the pins %j, is %s", async (pin, reading) => {
  expect((await readText(`In production p99 went from 12 ms to 19 ms.\n\n${RATES}`, { pin })).reading).toBe(reading);
});

test("a mail that Outlook quotes is another voice", async () => {
  const earlier =
    "________________\nFrom: A <a@example.org>\nSent: Monday, March 9, 2026 4:12 PM\nSubject: Re: speed\n\n";
  expect(await cellsIn(`${RATES}${earlier}master:\n${tpsLine(500)}patched:\n${tpsLine(400)}`)).toEqual([
    ...COMPARED,
    { master: [500], patched: [400] },
  ]);
});

test("a label for the clients settles the threads that follow them in a loop", async () => {
  const text = `for c in 16 64; do pgbench -c $c -j $c | grep tps; done\n\n${RATES.replaceAll(":", ", 16 clients:")}`;
  expect(await cellsIn(text)).toEqual(COMPARED);
});

test.each([
  [
    "lists in sentences",
    "On master it took 900 ms, 901 ms and 902 ms. With the patch it took 700 ms, 701 ms and 702 ms.",
  ],
  [
    "lists below a line with commas",
    "pages: 0 removed, 4424 remain, 4424 scanned\n\nmaster: 900 ms, 901 ms, 902 ms\npatched: 700 ms, 701 ms, 702 ms",
  ],
])("%s", async (_, text) => {
  expect((await cellsIn(text, {}, "time_ms")).map(Object.values)).toEqual([
    [
      [900, 901, 902],
      [700, 701, 702],
    ],
  ]);
});

test("the connection times of -C are results by themselves", async () => {
  const text = both((ms) => `average connection time = ${ms}.000 ms\n`);
  expect(await cellsIn(text, {}, "connection_time_ms")).toEqual(COMPARED);
});

test("a first column called changes labels the rows", async () => {
  const text = "changes   master (ms)   patched (ms)\n1000      12.4          11.9\n10000     118.2         96.0";
  expect(await cellsIn(text, {}, "time_ms")).toEqual([
    { master: [12.4], patched: [11.9] },
    { master: [118.2], patched: [96] },
  ]);
});

test("a picture is no heading", async () => {
  const { runs } = await readText("![image](https://example.org/a.png)\n\nmaster: 493 ms\npatched: 29 ms");
  expect(runs.map(({ config }) => config)).toEqual([{}, {}]);
});

test("a line of settings with commas heads no table of the lines below it", async () => {
  const text =
    "openai-1M, m=16, ef=64\n\nbefore: build 1820s, 412 QPS, recall 0.951\nafter: build 1104s, 418 QPS, recall 0.951";
  const { runs } = await readText(text);
  expect(runs.map(({ metrics }) => [metrics.time_ms, metrics.qps])).toEqual([
    [1_820_000, 412],
    [1_104_000, 418],
  ]);
});

test("a comment in a fenced script is no title over the page's later headings", async () => {
  const text =
    "```bash\n# Deploy the servers\n./deploy\n```\n\n## Sorting\n\nmaster: 493 ms\npatched: 29 ms\n\n## Joins\n\nmaster: 93 ms\npatched: 39 ms";
  const page = `# Our tests\n\n## Loading\n\nmaster: 71 ms\npatched: 70 ms\n\n${text}`;
  const { runs } = await readText(page);
  expect(new Set(runs.flatMap(({ config }) => Object.values(config)))).toEqual(
    new Set(["Loading", "Sorting", "Joins"]),
  );
});

test("a processor's model is no count of clients", async () => {
  const { runs } = await readText("Intel Atom CPU C3858:\nmaster: 493 tps\npatched: 529 tps");
  expect(runs.map(({ config }) => config.clients)).toEqual([undefined, undefined]);
});

test.each([
  "Environment: PostgreSQL 16.2, Ubuntu 22.04, 8 vCPU / 32 GB.",
  "Old server: 2 x E5450 3.0GHz, 16GB RAM\nNew server: 4 x E7-4850 2.0GHz, 128GB RAM",
])("%j gives no results", async (words) => {
  const { runs } = await readText(`${words}\n\nquery   main   PR\nQ1   41.2s   28.1s\n`);
  expect(runs.map(({ build, metrics }) => [build, metrics.time_ms])).toEqual([
    ["main", 41200],
    ["PR", 28100],
  ]);
});

test.each([
  [
    `I applied the patch and ran pgbench:\n${tpsLine(2400)}\nThen I reverted it and ran again:\n${tpsLine(2100)}`,
    "without the patch",
  ],
  [`\`\`\`\n${tpsLine(2100)}\`\`\`\n^ main\n\n\`\`\`\n${tpsLine(2400)}\`\`\`\n^ this PR\n`, "main"],
  ["main: 2400 tps\nv1.1.0: 2100 tps\n", "v1.1.0"],
])("the baseline of %j is %s", async (text, build) => {
  const [{ baseline, candidate }] = compare(await readText(text)).comparisons;
  expect([baseline.build, baseline.median, candidate.median]).toEqual([build, 2100, 2400]);
});

test("the runs before a patch was applied are the baseline's", async () => {
  const text = `Patched:\n${tpsLine(2100)}\nBefore I applied the patch I got:\n${tpsLine(2400)}`;
  expect(compare(await readText(text)).comparisons[0].baseline.median).toBe(2400);
});

test.each([
  [
    "numbered steps",
    "1) apply the patch\n2) load the data\n\nmaster:\n1) 412 ms\n2) 414 ms\n\npatched:\n1) 480 ms\n2) 482 ms\n",
  ],
  [
    "a notice",
    "master:\nNOTICE:  data load: 812 ms\nTime: 412 ms\nTime: 414 ms\n\npatched:\nTime: 480 ms\nTime: 482 ms\n",
  ],
])("beside %s the runs keep their builds", async (_, text) => {
  expect(await cellsIn(text, {}, "time_ms")).toEqual([{ master: [412, 414], patched: [480, 482] }]);
});
