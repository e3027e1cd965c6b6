import { randomBytes } from "node:crypto";
import { readdirSync, readFileSync, statSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import axe from "axe-core";
import { chromium } from "playwright-core";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { shellWords } from "../../src/ingest/text/shell.js";
import { pgverdict } from "../support/cli.js";
import { fixture, fixtureText, folderWith, ROOT } from "../support/files.js";
import { findChromium } from "../support/programs.js";

const executablePath = findChromium();
const PAGE = pathToFileURL(join(ROOT, "dist/page.html")).href;
const GAIN = fixtureText("mails/gain.txt");
const GRID = "| | north | south |\n|-|-|-|\n| red | 100 tps | 110 tps |\n| blue | 200 tps | 220 tps |\n";

// Math.log and Math.exp may differ in the last bit between engines, so fractions are compared to 9 digits.
const parsed = (text) =>
  JSON.parse(text, (_, value) => (typeof value === "number" && value % 1 ? Number(value.toPrecision(9)) : value));

test("`pgverdict page` writes one file of at most 3 MB", async () => {
  const file = join(folderWith(), "p.html");
  expect(await pgverdict(["page", file])).toMatchObject({ status: 0 });
  expect(readFileSync(file)).toEqual(readFileSync(new URL(PAGE)));
  expect(statSync(file).size).toBeLessThan(3e6);
});

describe.skipIf(!executablePath)("in Chromium", () => {
  let browser;
  beforeAll(async () => {
    browser = await chromium.launch({ executablePath, args: ["--disable-background-networking"] });
  });
  afterAll(() => browser?.close());

  /** Every test also checks that the page logs no error and asks for nothing but itself. */
  async function open(options = {}, address = PAGE) {
    const context = await browser.newContext({ permissions: ["clipboard-read", "clipboard-write"], ...options });
    const page = await context.newPage();
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("request", (request) => /^(?:file|blob|data):/.test(request.url()) || faults.push(request.url()));
    onTestFinished(async () => {
      await context.close();
      expect(faults).toEqual([]);
    });
    await page.goto(address);
    return page;
  }
  const settled = (page) => page.waitForSelector('.verdict[aria-busy="false"]');
  const button = (page, name) => page.getByRole("button", { name, exact: true });
  const press = async (page, name) => {
    await button(page, name).click();
    await settled(page);
  };
  async function pasted(text, options) {
    const page = await open(options);
    await page.evaluate((own) => navigator.clipboard.writeText(own), text);
    await page.getByRole("textbox").press("Control+v");
    await settled(page);
    return page;
  }
  async function saved(page, kind) {
    const [download] = await Promise.all([page.waitForEvent("download"), button(page, `Save ${kind}`).click()]);
    return readFileSync(await download.path());
  }
  const resultOf = async (page) => parsed(await saved(page, "JSON"));
  async function copied(page, what) {
    await button(page, `Copy ${what}`).click();
    await page.getByText(`The ${what} is copied.`).waitFor();
    return page.evaluate(() => navigator.clipboard.readText());
  }
  async function correct(page, text, choice) {
    await page.locator(".text .mark").getByText(text, { exact: true }).click();
    await page.getByRole("dialog").getByRole("button", { name: choice, exact: true }).click();
    await settled(page);
  }
  /** The page's result, which must be what the command that it shows gives. */
  async function agreed(page, text) {
    const [, ...args] = shellWords(await page.locator(".command").textContent());
    const result = await resultOf(page);
    expect(result).toEqual(
      parsed((await pgverdict([...args, "--format", "json"], { cwd: folderWith({ "pasted.txt": text }) })).stdout),
    );
    return result;
  }
  const samplesOf = ({ runs }) => runs.map(({ build, metrics }) => `${build} ${Object.values(metrics)[0]}`);

  test.each(["mails", "posts", "tools", "pgbench", "pgbench/18", "pgbench/9.6"])(
    "the JSON equals the command's on fixtures/%s",
    async (folder) => {
      const page = await open();
      const names = readdirSync(fixture(folder)).filter((name) => !/^(?:expected\.json|scripts|[\d.]+)$/.test(name));
      for (const name of names) {
        const command = pgverdict([name, "--format", "json"], { cwd: fixture(folder) });
        const input = page.getByLabel(statSync(fixture(folder, name)).isFile() ? "Open files" : "Open a folder");
        await input.setInputFiles(fixture(folder, name));
        await page.locator(".command", { hasText: new RegExp(`^pgverdict ${name}$`) }).waitFor();
        await settled(page);
        const { status, stdout } = await command;
        if (status === 0) expect(await resultOf(page), name).toEqual(parsed(stdout));
        else expect(await page.getByRole("alert").count(), name).toBe(1);
        // Chromium stops a page that starts more than ten downloads in a second.
        await page.waitForTimeout(100);
      }
    },
    300_000,
  );

  test("a pasted mail gets its verdict, and figures and results point at each other", async () => {
    const page = await pasted(GAIN);
    expect(await page.locator(".report h1").textContent()).toContain("+14.2%");
    expect(await page.locator(".text .build1").count()).toBe(5);
    await page.locator(".report").getByRole("link", { name: "83,634" }).first().hover();
    expect(await page.locator(".text .lit.build1").count()).toBe(5);
    await page.locator(".text .build0").first().hover();
    expect(await page.locator(".report .lit").first().textContent()).toBe("73,228");
  });

  test("equal numbers on a flattened line each have their own build's colour", async () => {
    const page = await pasted(fixtureText("mails/flattened.txt"));
    const titles = await page.locator(".text .used").evaluateAll((marks) => marks.map(({ title }) => title));
    const stretches = titles.filter((title, at) => title !== titles[at - 1]);
    // Three comparisons of two builds, each with five runs of a tps and a latency.
    expect([titles.length, stretches.length]).toEqual([60, 6]);
  });

  test.each([
    ["red", "Builds", ["red 100", "red 110", "blue 200", "blue 220"]],
    ["north", "Workloads", ["red 100", "red 110", "blue 200", "blue 220"]],
    ["north", "Repeats", ["red 100", "red 110", "blue 200", "blue 220"]],
    ["blue", "Its figures are not results", ["north 100", "south 110"]],
    ["220", "Not a result", ["north 100", "south 110", "north 200"]],
    ["220", "north", ["north 100", "south 110", "north 200", "north 220"]],
  ])("clicking %s and then %s", async (text, choice, samples) => {
    const page = await pasted(GRID);
    const before = await resultOf(page);
    await correct(page, text, choice);
    expect(samplesOf(await agreed(page, GRID))).toEqual(samples);
    await press(page, "Undo");
    expect(await resultOf(page)).toEqual(before);
  });

  test("a column can be made a measure", async () => {
    const text = "build | reads | parse | plan\nmaster | 1 | 3.5 ms | 7.5 ms\npatched | 1 | 2.5 ms | 6.5 ms\n";
    const page = await pasted(text);
    await correct(page, "parse", "Measures");
    expect((await agreed(page, text)).runs[0].metrics).toMatchObject({ parse_ms: 3.5, plan_ms: 7.5 });
  });

  test("a doubt is a question, and its answer settles it", async () => {
    const page = await pasted(GRID);
    await press(page, 'Compare "red" and "blue"');
    expect(await page.locator(".question").count()).toBe(0);
    expect(await agreed(page, GRID)).toMatchObject({ reading: "sure", runs: { 0: { build: "red" } } });
  });

  test("a doubt with no other answer can be confirmed", async () => {
    const text = "master: 12.1 s, 12.3 s\npatched: 11.2 s, 9.8 s\n\nThe last run failed because the disk filled up.\n";
    const page = await pasted(text);
    await press(page, "The reading is right");
    const { reading, runs } = await agreed(page, text);
    expect([reading, runs.length]).toEqual(["sure", 4]);
  });

  test("refused numbers can be labelled by hand", async () => {
    const text = "We saw 41 at first, and 52 on Monday.\n";
    const page = await pasted(text);
    expect(await page.getByRole("alert").textContent()).toContain("no benchmark results");
    for (const [number, build] of [
      ["41", "old"],
      ["52", "new"],
    ]) {
      await page.locator(".text .mark").getByText(number).click();
      const dialog = page.getByRole("dialog");
      for (const [field, value] of Object.entries({ Build: build, Workload: "load", Measure: "seconds" }))
        await dialog.getByLabel(field).fill(value);
      await press(page, "Apply");
    }
    const result = await agreed(page, text);
    expect([samplesOf(result), result.runs[0].config]).toEqual([["old 41000", "new 52000"], { workload: "load" }]);
  });

  test("the baseline, direction, margin and claim can be chosen", async () => {
    const page = await pasted(GAIN);
    await page.getByRole("combobox", { name: "Baseline" }).selectOption("patched");
    await page.getByLabel("Better is").selectOption("lower");
    for (const [field, value] of [
      ["Margin", "5"],
      ["Claim", "2x"],
    ]) {
      await page.locator(".controls").getByLabel(field).fill(value);
      await page.keyboard.press("Enter");
    }
    await settled(page);
    expect(await agreed(page, GAIN)).toMatchObject({
      settings: { margin: 0.05 },
      comparisons: [{ baseline: { build: "patched" }, better: "lower" }],
      claims: expect.arrayContaining([expect.objectContaining({ text: "2x" })]),
    });
  });

  test.each([
    ["Margin", "5", "--margin 5%"],
    ["Claim", "2x", "--claim 2x"],
  ])("what is being typed as the %s outlasts an answer that arrives meanwhile", async (field, value, flag) => {
    const page = await pasted(GAIN);
    const input = page.locator(".controls").getByLabel(field);
    await input.pressSequentially(value);
    await page.getByRole("combobox", { name: "Baseline" }).selectOption("patched");
    await settled(page);
    expect(await input.inputValue()).toBe(value);
    await input.press("Enter");
    await page.locator(".command", { hasText: flag }).waitFor();
    await press(page, "Undo");
    await expect.poll(() => input.inputValue()).toBe("");
  });

  test("a correction needs only the keyboard", async () => {
    const page = await pasted(GRID);
    await page.locator(".text").focus();
    for (const key of ["ArrowRight", "ArrowDown", "Enter"]) await page.keyboard.press(key);
    await page.getByRole("dialog", { name: /red/ }).waitFor();
    await page.keyboard.press("Enter");
    await page.locator(".command", { hasText: "red=build" }).waitFor();
  });

  test("what is copied and saved is what the command writes", async () => {
    const page = await pasted(GAIN);
    const cwd = folderWith({ "pasted.txt": GAIN });
    const printed = async (format) => (await pgverdict(["pasted.txt", "--format", format], { cwd })).stdout;
    expect(await copied(page, "reply")).toBe(await printed("reply"));
    expect(await copied(page, "Markdown")).toContain("| 73,228 |");
    expect(String(await saved(page, "CSV"))).toBe(await printed("csv"));
    expect(String(await saved(page, "HTML"))).toMatch(/^<!DOCTYPE html>.*\+14\.2%/s);
    expect((await saved(page, "PNG")).subarray(1, 4).toString()).toBe("PNG");
  });

  test("a link and a reload keep the text and its corrections, but no password", async () => {
    const page = await pasted(`$ export PGPASSWORD=hunter2\n\n${GRID}`);
    await correct(page, "red", "Builds");
    const linked = await open({}, await copied(page, "link"));
    await page.waitForFunction(() => sessionStorage.pgverdict.includes("red=build"));
    await page.reload();
    for (const each of [linked, page]) {
      await settled(each);
      expect((await resultOf(each)).runs[0].build).toBe("red");
      await button(each, "Edit the text").click();
      expect(await each.getByLabel("Benchmark output").inputValue()).toContain("PGPASSWORD=***");
    }
  });

  test("a link that is too long or damaged, and a log that is too large, say so", async () => {
    const page = await pasted(`${GAIN}\n${randomBytes(20_000).toString("hex").replace(/.{60}/g, "x$&\n")}`);
    await button(page, "Copy link").click();
    await page.getByText(/the link would have [\d,]+ characters/).waitFor();
    const log = join(folderWith({ "pgbench_log.1": "" }), "pgbench_log.1");
    truncateSync(log, 65 * 2 ** 20);
    await page.getByLabel("Open files").setInputFiles(log);
    await page.getByText(/too much for a browser.*pgverdict command/).waitFor();
    await (await open({}, `${PAGE}#1.AAAA`)).getByText(/the link is damaged/).waitFor();
  });

  test("pasted markup stays text", async () => {
    const page = await pasted('<img src=x onerror="alert(1)"> master: 100 tps\n</script><b>patched: 120 tps\n');
    expect(await page.locator("#app img, .text b, .report h1 b").count()).toBe(0);
    expect(await page.locator(".text").textContent()).toContain("<img src=x");
  });

  test("the policy names no place that could be asked", async () => {
    const policy = await (await open()).locator("meta[http-equiv]").getAttribute("content");
    const sources = policy.split("; ").flatMap((rule) => rule.split(" ").slice(1));
    expect(policy).toMatch(/^default-src 'none'.*form-action 'none'/);
    expect(sources.filter((source) => !/^(?:'none'|'unsafe-eval'|'sha256-.*|blob:|data:)$/.test(source))).toEqual([]);
  });

  test.each([
    ["light", 1400],
    ["dark", 1400],
    ["light", 360],
  ])(
    "in %s at %i px nothing overflows, and axe finds nothing",
    async (colorScheme, width) => {
      const options = { colorScheme, viewport: { width, height: 800 } };
      const check = async (page) => {
        await page.evaluate(axe.source);
        const { violations } = await page.evaluate(() => window.axe.run());
        expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
        expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(width);
      };
      await check(await open(options));
      await check(await pasted(GAIN, options));
      const page = await pasted(GRID, options);
      await check(page);
      await page.locator(".text .used").first().click();
      await page.getByRole("dialog").waitFor();
      await check(page);
    },
    60_000,
  );
});
