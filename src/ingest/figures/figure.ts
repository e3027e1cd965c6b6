import type { Run } from "../../model/schema/run.js";
import type { Origin } from "../../model/schema/source.js";
import type { Quantity } from "../quantities.js";

/**
 * What a label can be taken for. name: free text. setting: key=value. load: never a build by its words alone.
 * hint: config only where it keeps unlike runs apart. fixed and build: given by the user or a stored run.
 */
export type LabelKind = "name" | "setting" | "load" | "hint" | "fixed" | "build";

/** Text that stands on a figure's path, and may say whose it is. */
export interface Label {
  /** Labels on one axis are alternatives to each other: sibling headings, the cells of a column, a part of a path. */
  axis: string;
  text: string;
  /** What gave it: "heading", "column", "row", "label", "sentence", "command", "file name" and so on. */
  from: string;
  line?: number | undefined;
  /** The name of what it is a value of, such as its column's head. */
  key?: string | undefined;
  /** Absent while its words are still to be taken apart. */
  kind?: LabelKind | undefined;
}

/** A run as a tool printed it: measured, but with no build yet. */
export type Measured = Omit<Run, "build" | "config" | "cell" | "source" | "labels">;

/** The run, marked as one that did not finish. Its own reason comes first. */
export function asFailed(run: Measured, incompleteBecause: string): Measured {
  return { ...run, status: "incomplete", details: { incompleteBecause, ...run.details } };
}

/** The user named a folder that holds it, and not the file itself. */
export function isInFolder({ input, file }: Origin): boolean {
  return input !== file;
}

/** Its figures stand in rows and columns, whether a person or a program wrote them. */
export function isTabular({ kind }: Passage): boolean {
  return kind === "table" || kind === "data";
}

/** One author's text in one file. */
export interface Voice {
  origin: Origin;
  /** Where line numbers count. */
  file: string;
  /** Empty for the text's own author. */
  name: string;
  /** How deep it is quoted. */
  depth: number;
  /** Its sentences and headings, which may say what its bare numbers are. */
  prose: string;
}

/** Figures that stand together: a table, an unbroken list, a sentence, or one output of a tool. */
export interface Passage {
  voice: Voice;
  kind: "tool" | "data" | "table" | "list" | "sentence" | "stored";
  /** The sentences and headings around it, nearest first. */
  nearby: string[];
  /** Those of them that were written for earlier figures. */
  former?: string[];
  /** The stretch of text since the last prose or code. Sections may be different tests. `whole` is its title before clipping. */
  section: { title: string; line: number; whole?: string };
  /** The open headings, outermost first: what a claim can speak of. */
  headings: readonly object[];
  /** The percentages and factors that the author put beside the figures. */
  changes: Quantity[];
}

/** For a run that stands for a whole file. */
export function filePassage(voice: Voice): Passage {
  return { voice, kind: "tool", nearby: [], section: { title: "", line: 0 }, headings: [], changes: [] };
}

/** A number, or one run of a tool, with the labels on its path. */
export interface Figure {
  passage: Passage;
  /** Outermost first. Figures with the same labels may share the array. */
  labels: readonly Label[];
  line: number;
  endLine?: number | undefined;
  /** A figure has `run` if a tool printed it, and else `excerpt` and, unless its run failed, `quantity`. */
  run?: Measured | undefined;
  quantity?: Quantity | undefined;
  excerpt?: string;
  /** Why its row says that the run went wrong. */
  failure?: string | undefined;
  /** It is a failed run only by a message that a script may have survived. */
  isSurvivable?: boolean | undefined;
  /** The words behind it, or its row's note, which gave it no label. */
  comment?: string | undefined;
  /** Its number among its repeats, where a column gives that. */
  repeat?: number | undefined;
  /** It is one of several on its line, which their author may have sorted. */
  isListed?: boolean;
  /** For a figure that no tool printed, the benchmark command above it. */
  command?: { text: string; tool: string } | undefined;
  /** Of a stored run: the cell that its stored claims refer to, and its figure as written. */
  stored?: { cell: string; figure: string | undefined };
}

/** What a passage's reader finds, before the headings above it are known. */
export type BareFigure = Omit<Figure, "passage">;

export function keyedLabels(
  values: Readonly<Record<string, string | number>>,
  kind: LabelKind,
  from: string,
  line?: number,
): Label[] {
  return Object.entries(values).map(([key, value]) => ({ axis: key, key, text: String(value), kind, from, line }));
}

/** The head of its table's column. */
export function columnOf({ labels }: Figure): string | undefined {
  return labels.findLast(({ axis }) => axis === "column")?.text;
}

/** The corner of its table says that the rows are what was measured. */
export function isUnderMetric({ labels }: Figure): boolean {
  return labels.some(({ axis, text }) => axis === "corner" && /^metrics?$/i.test(text));
}
