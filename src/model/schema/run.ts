import * as z from "zod";
import { LARGEST_FIGURE } from "../measures.js";
import { logDigestSchema } from "./log-digest.js";

const size = z.number().min(0).max(LARGEST_FIGURE);

export const configSchema = z.record(z.string(), z.union([z.string(), z.number()]));

export const sourcePlaceSchema = z.object({
  file: z.string(),
  line: z.int().min(1),
  endLine: z.int().min(1).optional(),
  figure: z.string().optional().describe("A hand-written figure, as it stands in that line"),
});

const progressSchema = z.object({
  seconds: size.describe("As printed: seconds since the start, or Unix time"),
  tps: size,
  latencyMs: size.optional().describe("Absent when no transaction ended in the interval"),
  stddevMs: size.optional(),
  lagMs: size.optional(),
  failed: size.optional(),
  skipped: size.optional(),
  retried: size.optional(),
  retries: size.optional(),
});

const bucketSchema = z.object({
  fromMs: size,
  toMs: size.nullable().describe("null for the open top bucket"),
  count: size,
  meanMs: size,
});

const statementSchema = z.object({
  sql: z.string(),
  latencyMs: size,
  failures: size.optional(),
  retries: size.optional(),
});

const scriptSchema = z.object({
  name: z.string(),
  weight: size.optional(),
  metrics: z.record(z.string(), size),
  statements: z.array(statementSchema),
});

const labelSchema = z.object({
  key: z.string().describe('"build", or the config key that the label set'),
  value: z.string(),
  from: z.string().describe("What gave the label: a heading, a column, the command, the file name, an option..."),
  line: z.int().optional(),
});

export const lookSchema = z.object({
  round: z.int(),
  of: z.int().describe("The most rounds that were allowed"),
  share: z.number().min(0).max(1).describe("Of alpha; 0 before the first look"),
});

/** What `pgverdict measure` may know of a run besides its place and its commands. */
export const recordedSchema = z.object({
  serverVersion: z.string().optional(),
  system: z.string().optional().describe("The processor, cores, memory and kernel"),
  settings: z
    .record(z.string(), z.string())
    .optional()
    .describe("The server's settings that differ between the builds"),
  options: z.array(z.string()).optional().describe("The options that made the command's result, such as --time"),
  look: lookSchema.optional().describe("With --max-runs, the look that the measurement reached"),
});

const detailsSchema = z.object({
  basis: z
    .enum(["summary", "figure", "list", "table", "progress", "log", "frame"])
    .describe("The kind of text the metrics came from"),
  incompleteBecause: z.string().optional(),
  toolVersion: z.string().optional(),
  ...recordedSchema.shape,
  seconds: size.optional().describe("How long the run lasted, printed or derived"),
  skippedSeconds: size.optional().describe("The warm-up that the metrics leave out"),
  command: z.string().optional().describe("The benchmark command, passwords masked"),
  date: z.string().optional(),
  repeat: z.int().optional().describe("Its number among its repeats, where the input gives one"),
  isBaseline: z.literal(true).optional().describe("Its text says so, in words or by the changes that it gives"),
  entry: z.string().optional().describe("The archived entry, for a run that --against-history added"),
  archivedBuild: z.string().optional().describe("For an archived entry of one build, that build's own name"),
  round: z.int().optional().describe("Runs of one cell and round are a pair"),
  measurement: z.string().optional().describe("The measurement that the rounds belong to"),
  machine: z.string().optional().describe("Where `pgverdict measure` ran"),
  prepare: z.string().optional().describe("The measurement's --prepare command"),
  cleanup: z.string().optional().describe("The measurement's --cleanup command"),
  printed: z.record(z.string(), size).optional().describe("Printed figures that are not compared"),
  better: z
    .record(z.string(), z.enum(["higher", "lower"]))
    .optional()
    .describe("Which way is better, for the metrics of which the input says so"),
  spread: z
    .object({ metric: z.string(), n: z.int().min(2), sd: size })
    .optional()
    .describe("The input has no single runs: this metric is the mean of n, with this sample standard deviation"),
});

export const runSchema = z.object({
  tool: z.string().describe("An open list: pgbench, notify-test, psql, ..."),
  build: z.string(),
  config: configSchema.describe("Workload, machine and settings"),
  cell: z.string().describe("Equal exactly for runs that may be compared with each other"),
  status: z.enum(["complete", "incomplete"]),
  metrics: z.record(z.string(), size).describe("Only what the input gives"),
  progress: z.array(progressSchema),
  source: sourcePlaceSchema,
  labels: z.array(labelSchema).describe("Why the run has its build and config"),
  details: detailsSchema,
  excerpt: z.string().describe("The input lines of the run, passwords masked and long ones shortened"),
  histogram: z.array(bucketSchema).optional(),
  scripts: z.array(scriptSchema).optional(),
  statements: z.array(statementSchema).optional(),
  log: logDigestSchema.optional(),
});

/** One execution of a benchmark. */
export type Run = z.infer<typeof runSchema>;
export type Config = z.infer<typeof configSchema>;
export type Progress = z.infer<typeof progressSchema>;
export type Bucket = z.infer<typeof bucketSchema>;
export type Script = z.infer<typeof scriptSchema>;
export type Statement = z.infer<typeof statementSchema>;
export type Label = z.infer<typeof labelSchema>;
