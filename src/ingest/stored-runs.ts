import type { Note, StatedClaim } from "../model/schema/dataset.js";
import type { Run } from "../model/schema/run.js";
import type { Origin, Source } from "../model/schema/source.js";
import type { Figure, Label, LabelKind, Passage } from "./figures/figure.js";
import type { Read } from "./read-text.js";

/** Runs that already have their labels: our own JSON, or an archived entry. */
export interface StoredRuns {
  origin: Origin;
  runs: Run[];
  notes: Note[];
  statedClaims: StatedClaim[];
}

/** Notes about reading stay true of the runs; the analysis makes its own afresh. */
const READING_NOTES =
  /^(?:guessed-label|unread-line|ambiguous-number|assumed-unit|unfinished-measurement|averaged-input|malformed-lines|merged-logs|(?:warm|set)-up-skipped)$/;

/** JSON that was pasted keeps its code fence, or a comment above it. */
const ABOVE_JSON = /^\s*(?:(?:```|\/\/|#)[^\n]{0,200}\n\s*){0,5}(?=\{)/;

export function isOurJson(source: Source): boolean {
  if (source.kind !== "text" || !ABOVE_JSON.test(source.text.slice(0, 2000))) return false;
  const has = (key: string): boolean => new RegExp(`"${key}"\\s*:`).test(source.text);
  // Other programs number their schemas too.
  return has("schemaVersion") && (/"runs"\s*:\s*\[/.test(source.text) || !has("results"));
}

export async function readJson(source: Source & { kind: "text" }): Promise<StoredRuns> {
  const [{ editedDatasetSchema }, { parseJson }] = await Promise.all([
    import("../model/schema/dataset.js"),
    import("../model/schema/validate.js"),
  ]);
  const { text, kind, ...origin } = source;
  const remedy =
    "It must be what `pgverdict runs --format json` of this or an older release prints; docs/json.md has the fields.";
  const above = ABOVE_JSON.exec(text.slice(0, 2000))?.[0] ?? "";
  const json = above.replace(/[^\n]/g, "") + text.slice(above.length).trimEnd().replace(/```$/, "");
  const { runs, notes = [], statedClaims = [] } = parseJson(json, editedDatasetSchema, { file: origin.file }, remedy);
  const blank = {
    tool: "pgbench",
    config: {},
    cell: "",
    status: "complete",
    progress: [],
    labels: [],
    excerpt: "",
  } as const;
  return {
    origin,
    runs: runs.map(
      (run) => ({ ...blank, source: { file: origin.file, line: 1 }, details: { basis: "figure" }, ...run }) as Run,
    ),
    notes: notes.map((each) => ({ ...each, remedy: each.remedy ?? "" })),
    statedClaims,
  };
}

/** Stored labels are final, and only an override can change them. */
export function storedFigures({ origin, runs, notes }: StoredRuns): Read {
  const section = { title: "", line: 0 };
  const passages = new Map<string, Passage>();
  const figures = runs.map(({ build, config, cell, source, labels: stored, ...run }): Figure => {
    const { file, line, endLine, figure } = source;
    const passage = passages.get(file) ?? {
      voice: { origin, file, name: "", depth: 0, prose: "" },
      kind: "stored",
      nearby: [],
      section,
      headings: [],
      changes: [],
    };
    passages.set(file, passage);
    const label = (key: string, text: string, kind: LabelKind): Label => {
      const own = stored.find((each) => each.key === key && each.value === text);
      return { axis: key, key, text, kind, from: own?.from ?? "stored run", line: own?.line };
    };
    const labels = [
      label("build", build, "build"),
      ...Object.entries(config).map(([key, value]) => label(key, String(value), "fixed")),
    ];
    return { passage, labels, line, endLine, run, stored: { cell, figure } };
  });
  // An entry is stored before any analysis, so all of its notes are about reading.
  const isEntry = origin.input.startsWith("@");
  return {
    figures,
    leftovers: [],
    remarks: [],
    notes: notes.filter(({ code }) => isEntry || READING_NOTES.test(code)),
  };
}
