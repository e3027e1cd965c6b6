import * as z from "zod";
import { DIRECTIONS } from "../measures.js";
import { datasetSchema } from "./dataset.js";
import { configSchema, lookSchema, sourcePlaceSchema } from "./run.js";

const metric = z.string().describe("An open list: tps, time_ms, wal_bytes, ...");
const better = z.enum(DIRECTIONS);
const method = z.enum(["welch", "rank", "paired", "borrowed", "borrowed-paired", "history"]);
const range = z.object({ low: z.number(), high: z.number() });
const openRange = z.object({ low: z.number(), high: z.number().nullable() });
const estimateSchema = range.extend({ ratio: z.number(), level: z.number() });

const sampleSchema = z.object({
  build: z.string(),
  n: z.int(),
  median: z.number(),
  mean: z.number(),
  sd: z
    .number()
    .optional()
    .describe(
      "Only when the input has no single runs: n counts the runs behind the means in values, and median is their mean",
    ),
  interval: range.extend({ level: z.number() }).nullable().describe("For the median, at the level it really has"),
  runs: z.array(z.int()).describe("Indexes into the top-level runs"),
  values: z.array(z.number()),
});

const summarySchema = sampleSchema.extend({ cell: z.string(), metric, primary: z.boolean(), better });

const comparisonSchema = z.object({
  cell: z.string(),
  metric,
  primary: z.boolean().describe("The metric that the verdict and the gate rest on"),
  better,
  baseline: sampleSchema,
  candidate: sampleSchema,
  ratioOfMedians: z.number().nullable().describe("candidate / baseline; null when the baseline is 0"),
  method: method.nullable(),
  estimate: estimateSchema.nullable(),
  p: z.number().nullable(),
  pAdjusted: z
    .number()
    .nullable()
    .describe("By settings.correction, across the primary comparisons; equal to p for the others"),
  verdict: z.enum(["better", "worse", "changed", "equivalent", "inconclusive", "too-few-runs"]),
  rounding: z
    .number()
    .optional()
    .describe("The share by which rounding in the input can move the ratio; p and the interval allow for it"),
  window: z
    .object({
      entries: z.int(),
      from: z.string(),
      to: z.string(),
      noise: z.number().nullable().describe("The standard deviation between entries, on logarithms"),
      stepAt: z.string().nullable().describe("The entry at which the current level began, if there was a step"),
      smallestLoss: z.number().nullable().describe("The smallest change that is sure to trip a gate, on logarithms"),
    })
    .optional()
    .describe("With --against-history. The baseline then has one value for each entry of the current level"),
  withinMargin: z.boolean().describe("The whole interval lies inside the margin"),
  runsNeeded: z.int().nullable().describe("Fresh runs a side that would probably settle it; 101 means over 100"),
  breakEvenNoise: z.number().nullable().describe("Untested: the change stands only if run-to-run noise is below this"),
  assumed: estimateSchema.nullable().describe("Untested: the interval that the noise option implies"),
  otherTest: z
    .object({ method, p: z.number(), estimate: estimateSchema })
    .nullable()
    .describe("What the test not chosen says, unadjusted"),
});

const claimSchema = z.object({
  text: z.string(),
  cell: z.string(),
  build: z.string(),
  metric,
  reading: range.describe("The candidate/baseline ratios that the figure can mean"),
  ofBaseline: z.boolean(),
  arithmetic: z.enum(["matches", "differs"]),
  evidence: z.enum(["supported", "overstated", "understated", "contradicted", "not-established"]),
  source: sourcePlaceSchema.nullable().describe("null for a claim given as an option"),
});

const peakSchema = z.object({ at: z.number(), median: z.number() });

const sweepSchema = z.object({
  key: z.string(),
  config: configSchema.describe("What the steps share"),
  metric,
  better,
  baseline: z.string(),
  candidate: z.string(),
  steps: z.array(z.object({ at: z.number(), cell: z.string(), ratio: z.number() })),
  baselinePeak: peakSchema,
  candidatePeak: peakSchema,
  levelUpTo: z.number().nullable().describe("The last step before the curves part; null if they start apart"),
  partsAt: z.number().nullable().describe("null if they never part"),
  geometricMean: z.number(),
});

const overallSchema = z.object({
  baseline: z.string(),
  candidate: z.string(),
  metric,
  better: better.optional(),
  voice: z.string().optional().describe("Whose results they are, in a mail that has several people's"),
  cells: z.int(),
  geometricMean: z.number().describe("Of the ratios of medians, over matched cells only"),
  lowest: z.number(),
  highest: z.number(),
  estimate: estimateSchema.nullable().optional().describe("null under 5 cells"),
  verdict: z.enum(["better", "worse", "changed", "inconclusive"]).nullable().optional(),
  rounds: z.int().nullable().optional().describe("The whole rounds behind the estimate, where the builds took turns"),
  batchNoise: z.number().nullable().optional().describe("Otherwise, the noise between batches that it allows for"),
});

const histogramSchema = z.object({
  cell: z.string(),
  build: z.string(),
  buckets: z.array(z.object({ fromMs: z.number(), toMs: z.number().nullable(), share: z.number() })),
  meanMs: z.number(),
  slowShare: z.number().describe("The share of notifications that took 10 ms or more"),
  p50Ms: openRange,
  p99Ms: openRange,
  slowerThanBaseline: range
    .nullable()
    .describe("Bounds on the chance that a notification is slower than a baseline one"),
});

const seriesSchema = z.object({
  run: z.int(),
  warmupSeconds: z.number().nullable(),
  neverSettled: z.boolean(),
  stalls: z.array(z.number()).describe("The seconds at which an interval with no transaction ended"),
  dip: z
    .object({ from: z.number(), to: z.number(), depth: z.number() })
    .optional()
    .describe("The worst stretch of seconds under half the median throughput, and the share that it lost"),
  autocorrelation: z.number().nullable().describe("Of throughput, at lag 1"),
});

export const resultSchema = datasetSchema.extend({
  version: z.string().describe("Of pgverdict"),
  settings: z.object({
    alpha: z.number(),
    margin: z.number(),
    noise: z.number().nullable(),
    correction: z.enum(["holm", "benjamini-hochberg"]).optional(),
    look: lookSchema.optional().describe("Where a measurement could stop early: all tests use this share of alpha"),
  }),
  summaries: z.array(summarySchema),
  comparisons: z.array(comparisonSchema),
  claims: z.array(claimSchema),
  sweeps: z.array(sweepSchema),
  overall: z.array(overallSchema),
  histograms: z.array(histogramSchema),
  series: z.array(seriesSchema),
});

/** The runs with their statistics and verdicts: what `--format json` prints. */
export type Result = z.infer<typeof resultSchema>;
/** Two builds' samples of one metric in one cell. */
export type Comparison = z.infer<typeof comparisonSchema>;
export type Verdict = Comparison["verdict"];
export type Method = z.infer<typeof method>;
export type Estimate = z.infer<typeof estimateSchema>;
export type Sample = z.infer<typeof sampleSchema>;
export type Summary = z.infer<typeof summarySchema>;
export type Claim = z.infer<typeof claimSchema>;
export type Sweep = z.infer<typeof sweepSchema>;
export type Overall = z.infer<typeof overallSchema>;
export type Histogram = z.infer<typeof histogramSchema>;
export type Series = z.infer<typeof seriesSchema>;
