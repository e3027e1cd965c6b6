import { inMilliseconds } from "../lexicon/units.js";
import type { Line } from "../text/line.js";
import { type Format, printedNumber, toolRun, withoutUndefined } from "./format.js";

/** k6 pads each metric's name with dots. A threshold puts its mark before the name. */
const METRIC = /^\s*(?:[✓✗] )?([a-z]\w*|\{ [^{}]+ \})\.{2,}: /;
/** From version 1.0 the metrics stand in groups. */
const GROUP =
  /^\s*(?:█ TOTAL RESULTS|CUSTOM|HTTP|EXECUTION|NETWORK|BROWSER|GRPC|WEBSOCKET|WEB_VITALS|(?<= {2})[✓✗↳] .*)?$/;
const MOST_LINES = 200;

/** What stands behind each name of one summary, and where its last metric ends. */
function metricsFrom(lines: readonly Line[], start: number): { values: Map<string, string>; end: number } {
  const values = new Map<string, string>();
  let end = start;
  for (let at = start; at < lines.length && at <= start + MOST_LINES; at++) {
    const { text } = lines[at] as Line;
    const [opening = "", name] = METRIC.exec(text) ?? [];
    if (!name && GROUP.test(text)) continue;
    // A name that comes again opens the next summary.
    if (!name || (values.has(name) && !name.startsWith("{"))) break;
    values.set(name, text.slice(opening.length));
    end = at + 1;
  }
  return { values, end };
}

/** k6's summary. Its rate is that of the requests, or of the iterations where a test speaks SQL and makes none. */
export const k6: Format = {
  name: "k6",

  read(lines, start) {
    const first = lines[start]?.text ?? "";
    if (first === "" || !(METRIC.test(first) || GROUP.test(first))) return undefined;
    const { values, end } = metricsFrom(lines, start);
    const rateOf = (name: string): number | undefined =>
      printedNumber(/^\d+ +([\d.]+)\/s/.exec(values.get(name) ?? "")?.[1]);
    const [requests, iterations] = [rateOf("http_reqs"), rateOf("iterations")];
    if ((requests ?? iterations) === undefined) return undefined;
    const times = values.get("http_req_duration") ?? (requests === undefined ? values.get("iteration_duration") : "");
    const time = (key: string): number | undefined => {
      const [, minutes = 0, digits, unit = ""] =
        new RegExp(String.raw`${key}=(?:(\d+)m(?=\d))?([\d.]+)([mnµu]?s)`).exec(times ?? "") ?? [];
      return digits ? inMilliseconds(Number(digits) + 60 * Number(minutes), unit) : undefined;
    };
    // Its rate counts the errors too, which are often quicker.
    const mostlyFailed =
      (printedNumber(values.get("http_req_failed")) ?? 0) > 50 ||
      (printedNumber(values.get("checks") ?? values.get("checks_succeeded")) ?? 100) < 50;
    const run = toolRun("k6", lines.slice(start, end), {
      metrics: {
        ...(requests === undefined ? { iterations_per_s: iterations } : { requests_per_s: requests }),
        latency_avg_ms: time("avg"),
        latency_p50_ms: time("med"),
        latency_p95_ms: time(String.raw`p\(95\)`),
        latency_p99_ms: time(String.raw`p\(99\)`),
        failed: printedNumber(/% +(?:✓ )?(\d+)/.exec(values.get("http_req_failed") ?? "")?.[1]),
      },
      failure: mostlyFailed ? "most of its requests or checks failed" : undefined,
      load: withoutUndefined({ clients: printedNumber(values.get("vus_max")) }),
    });
    return { runs: [run], end };
  },
};
