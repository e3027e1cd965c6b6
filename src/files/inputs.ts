import { existsSync, readdirSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { distinct, naturalOrder } from "../base/collections.js";
import { causeOf, PgverdictError } from "../base/errors.js";
import { LIMITS, overLimit } from "../base/limits.js";
import { NOT_RESULTS } from "../ingest/text/source.js";
import { MANIFEST_FILE } from "../model/measurement.js";
import { note } from "../model/notes.js";
import type { Note } from "../model/schema/dataset.js";
import type { Origin } from "../model/schema/source.js";

export interface InputArgument {
  build?: string;
  /** A path, "-" or "@NAME". */
  input: string;
}

export type FileEntry = Omit<Origin, "bytes" | "sha256">;

export function isArchived({ input }: InputArgument): boolean {
  return input.startsWith("@") && !existsSync(input);
}

/** A path that exists wins over the BUILD= reading, and a build's name may itself hold "=". */
export function parseInput(argument: string): InputArgument {
  if (existsSync(argument) || argument.startsWith("@")) return { input: argument };
  const readings = [...argument.matchAll(/(?<=.)=(?=.)/gs)].map(({ index }) => ({
    build: argument.slice(0, index),
    input: argument.slice(index + 1),
  }));
  return (
    readings.find(({ input }) => input === "-" || input.startsWith("@") || existsSync(input)) ??
    readings[0] ?? { input: argument }
  );
}

export function unreadable(file: string, error: unknown): PgverdictError {
  return new PgverdictError(
    `cannot read it: ${causeOf(error)}`,
    "Check the path and its permissions. An input is a file, a folder, - or @NAME, optionally after BUILD=.",
    { file },
  );
}

/** `results/*` names a measurement's manifest and the files beside it. Together they stand for the folder. */
export function withWholeMeasurements(inputs: readonly InputArgument[]): InputArgument[] {
  const isManifest = ({ input }: InputArgument): boolean => basename(input) === MANIFEST_FILE && existsSync(input);
  const folders = new Set(inputs.filter(isManifest).map(({ input }) => dirname(input)));
  const isBeside = ({ input, build }: InputArgument): boolean =>
    build === undefined && folders.has(dirname(input)) && existsSync(input);
  return inputs.flatMap((each) =>
    isManifest(each) ? [{ ...each, input: dirname(each.input) }] : isBeside(each) ? [] : [each],
  );
}

/** A measurement's files that are named one by one are plain logs, and have lost what its manifest knows. */
export function manifestsPassedOver(inputs: readonly InputArgument[]): Note[] {
  const named = inputs.filter(({ input }) => /^\d{4,}-.*\.log$/.test(basename(input)));
  return distinct(named.map(({ input }) => dirname(input)))
    .filter((folder) => existsSync(join(folder, MANIFEST_FILE)))
    .map((folder) =>
      note(
        "skipped-file",
        `Not read: ${join(folder, MANIFEST_FILE)}, which knows the runs' builds, pairs and warm-ups.`,
        "Name the folder instead of its files.",
      ),
    );
}

/** Glob patterns that choose among the files of a folder. One without a slash is matched against each name on the path. */
export interface FileChoice {
  include?: readonly string[] | undefined;
  exclude?: readonly string[] | undefined;
}

async function chooserOf({ include = [], exclude = [] }: FileChoice): Promise<(path: string) => boolean> {
  if (include.length + exclude.length === 0) return (path) => !NOT_RESULTS.test(basename(path));
  const { default: picomatch } = await import("picomatch");
  const matcher = (globs: readonly string[]): ((path: string) => boolean) =>
    picomatch(
      globs.flatMap((glob) => [`**/${glob}`, `**/${glob.replace(/\/$/, "")}/**`]),
      { dot: true },
    );
  const [isIncluded, isExcluded] = [matcher(include), matcher(exclude)];
  return (path) => {
    const plain = path.replaceAll("\\", "/").replace(/^(?:\.{0,2}\/)+/, "");
    return !isExcluded(plain) && (include.length > 0 ? isIncluded(plain) : !NOT_RESULTS.test(basename(path)));
  };
}

/** The files behind one INPUT argument, a folder's in natural order. */
export async function listFiles(
  argument: InputArgument,
  isOurReport: (file: string) => boolean,
  choice: FileChoice,
): Promise<{ files: FileEntry[]; notes: Note[] }> {
  if (argument.input === "-") return { files: [{ ...argument, file: "-" }], notes: [] };
  const [files, notes]: [FileEntry[], Note[]] = [[], []];
  const isChosen = await chooserOf(choice);
  const visited = new Set<string>();
  const visit = async (path: string, isNamed: boolean): Promise<void> => {
    const stats = statSync(path, { throwIfNoEntry: isNamed });
    if (!stats?.isDirectory()) {
      if (isNamed || (stats?.isFile() && isChosen(path))) files.push({ ...argument, file: path });
    } else if (existsSync(join(path, MANIFEST_FILE))) {
      const mayHoldResults = (file: string): boolean => !NOT_RESULTS.test(basename(file)) && !isOurReport(file);
      const measured = (await import("./measure-folder.js")).readMeasureFolder(path, argument, mayHoldResults);
      for (const file of measured.files) files.push(file);
      notes.push(...measured.notes);
    } else if (visited.size < visited.add(realpathSync(path)).size) {
      for (const name of readdirSync(path).sort(naturalOrder))
        if (!name.startsWith(".")) await visit(join(path, name), false);
    }
    if (files.length > LIMITS.files)
      throw overLimit("files", LIMITS.files, "Name a smaller folder.", { file: argument.input });
  };
  await visit(argument.input, true).catch((error) => {
    throw error instanceof PgverdictError ? error : unreadable(error.path ?? argument.input, error);
  });
  if (files.length === 0)
    throw new PgverdictError(
      "the folder holds no result files",
      "Name a folder with benchmark output in it, and check any --exclude. Files such as *.sql and *.html are read only if --include names them.",
      {
        file: argument.input,
      },
    );
  return { files, notes };
}
