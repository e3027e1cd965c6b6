import { expect, test } from "vitest";
import { readText } from "../../src/index.js";
import { cellsIn, cellsOf } from "../support/runs.js";

const older = (rate, failed = "0.00%  ✓ 0         ✗ 9000") => `
     data_received..................: 12 MB  400 kB/s
   ✓ http_req_duration..............: avg=41.2ms min=310µs med=38ms max=1m2s p(90)=61.2ms p(95)=1.2s
       { expected_response:true }...: avg=40.1ms min=310µs med=37ms max=1m2s p(90)=60.2ms p(95)=1.1s
     http_req_failed................: ${failed}
     http_reqs......................: 9000   ${rate}/s
     iterations.....................: 3000   99.5/s
     vus_max........................: 50     min=50      max=50
`;

const grouped = (rate) => `
  █ TOTAL RESULTS

    HTTP
    http_req_duration.......: avg=12.5ms min=1ms med=11ms max=90ms p(90)=20ms p(95)=24ms
    http_req_failed.........: 0.10%  9 out of 9000
    http_reqs...............: 9000   ${rate}/s

    EXECUTION
    iterations..............: 3000   99.5/s
`;

test("a summary is one run, with its requests' rate and times", async () => {
  const { runs, reading } = await readText(`master:\n${older(300.25)}\npatched:\n${older(340.5)}`);
  expect(reading).toBe("sure");
  expect(runs.map(({ build }) => build)).toEqual(["master", "patched"]);
  expect(runs[0]).toMatchObject({ tool: "k6", config: { clients: 50 } });
  expect(runs[0].metrics).toEqual({
    requests_per_s: 300.25,
    latency_avg_ms: 41.2,
    latency_p50_ms: 38,
    latency_p95_ms: 1200,
    failed: 0,
  });
});

test.each([older, grouped])("summaries that follow each other are repeats", async (summary) => {
  const text = `master:\n${summary(300.25)}${summary(301.5)}\npatched:\n${summary(340.5)}${summary(341.75)}`;
  expect(await cellsIn(text, {}, "requests_per_s")).toEqual([{ master: [300.25, 301.5], patched: [340.5, 341.75] }]);
});

test("a test that makes no requests is judged by its iterations", async () => {
  const summary = (rate) => `  iteration_duration...: avg=1m1.5s min=1s\n  iterations...........: 3000  ${rate}/s\n`;
  const dataset = await readText(`master:\n${summary(99.5)}\npatched:\n${summary(120.25)}`);
  expect(cellsOf(dataset, "iterations_per_s")).toEqual([{ master: [99.5], patched: [120.25] }]);
  expect(dataset.runs[0].metrics.latency_avg_ms).toBe(61_500);
});

test("a run whose requests mostly failed is no result", async () => {
  const { runs } = await readText(`master:\n${older(300.25)}\npatched:\n${older(940.5, "90.00% ✓ 8100 ✗ 900")}`);
  expect(runs.map(({ status }) => status)).toEqual(["complete", "incomplete"]);
});

test("a tick before a heading is none of k6's checks", async () => {
  const { runs } = await readText(`✓ master\n${older(300.5)}\n✓ patched\n${older(330.5)}`);
  expect(runs.map(({ build }) => build)).toEqual(["✓ master", "✓ patched"]);
});
