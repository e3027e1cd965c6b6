/** The finished strings that every report, and a user's template, is made from. docs/reports.md describes each field. */
export interface View {
  title: string;
  /** The answer, in one to a few sentences. */
  headline: string[];
  tone: Tone;
  /** What to pass, where the answer needs the reader's help. */
  advice: string[];
  /** The first reason to doubt that the input was read right, if there is one. */
  doubts: Caution[];
  claims: Finding[];
  /** There are too many comparisons to list; `extremes`, `means` and `pivot` stand in for `tables`. */
  isStudy: boolean;
  /** A row for each of several candidates. */
  overall: Table[];
  /** The largest losses and gains. */
  extremes: Table[];
  /** Geometric means by each key. */
  means: Table[];
  pivot: Table[];
  tables: Table[];
  /** The test behind the tables, in a line; empty when there was none. */
  test: string;
  /** What a change is the ratio of: "medians", or "means" where the input has no single runs. */
  centres: string;
  /** Sweeps, means over cells and other measures, in words. */
  findings: string[];
  /** Histograms, percentiles and other metrics, and builds that were in no comparison. */
  details: Table[];
  /** Every build's median with its own interval. */
  medians: Table[];
  legend: { short: string; full: string }[];
  /** The machine, the versions and the settings that differ. */
  setup: string[];
  cautions: Caution[];
  /** What would decide the comparisons that are open. */
  settle: string[];
  measureCommand: string;
  /** The same in one sentence, for someone without pgverdict. */
  next: string;
  method: string[];
  otherTests: string[];
  runs: RunView[];
  inputs: { file: string; bytes: string; sha256: string }[];
  command: string;
  version: string;
}

export type Tone = "good" | "bad" | "level" | "open";

export interface Finding {
  text: string;
  tone: Tone;
}

export interface Caution {
  code: string;
  message: string;
  remedy: string;
  place: string;
}

export interface Table {
  caption: string;
  /** The title of the labels, then of each cell. */
  corner: string;
  columns: string[];
  hasVerdicts: boolean;
  hasRanges: boolean;
  rows: Row[];
  /** What the table leaves out, or how to read it. */
  note: string;
}

export interface Row {
  /** Set on the first row of a group. */
  group: string;
  label: string;
  cells: string[];
  /** For each cell, the `id` of the first run behind it, or nothing. */
  links: string[];
  /** Where the true change lies. */
  range: string;
  verdict: string;
  /** "large" or "huge", for a change that has no test. */
  mark: string;
  tone: Tone;
  /** The estimate with its interval and p, or what stands in for them. */
  evidence: string;
  /** The `id` of the first run behind the row. */
  firstRun: string;
}

export interface RunView {
  id: string;
  build: string;
  workload: string;
  status: string;
  metrics: string;
  place: string;
  labels: string[];
  excerpt: string;
}
