import { distinct, groupsOf } from "../base/collections.js";
import { list, quoted } from "../base/phrases.js";
import { cellOf, configAt, withConfig, withoutKeys } from "../model/config.js";
import type { Note } from "../model/schema/dataset.js";
import type { Run } from "../model/schema/run.js";
import { confirmable } from "./pins.js";
import { shellQuote } from "./text/shell.js";

/** What a whole summary states and a grepped line does not. */
const HEADER_KEYS = ["script", "scale", "clients", "threads", "mode"];

/** Runs that state less than the one cell they could belong to are taken to belong to it. */
export function fillUnstated(runs: readonly Run[]): { runs: Run[]; notes: Note[] } {
  const adopted = new Map<string, Run["config"]>();
  const notes: Note[] = [];
  const cells = groupsOf(runs, ({ cell }) => cell);
  if (distinct(cells.map(([{ config }]) => Object.keys(config).length)).length < 2) return { runs: [...runs], notes };
  for (const family of groupsOf(cells, ([{ tool, config }]) => cellOf(tool, withoutKeys(config, HEADER_KEYS)))) {
    const sizes = distinct(family.map(([{ config }]) => Object.keys(config).length));
    if (sizes.length < 2 || family.length > 1000) continue;
    for (const cell of family) {
      const [{ config, build, source }] = cell;
      const wider = family.filter(
        ([other]) =>
          Object.keys(other.config).length > Object.keys(config).length &&
          Object.entries(config).every(([key, value]) => configAt(other.config, key) === value),
      );
      const [target] = wider;
      const files = new Map(cell.map((run) => [run.build, run.source.file]));
      const mayPool = target?.every((run) => (files.get(run.build) ?? run.source.file) === run.source.file);
      const addsBuild = target?.some((run) => !files.has(run.build));
      // Whoever heads some runs with their script means another by the rest.
      const isSetApart = target?.[0].labels.some(
        ({ key, from }) => key === "script" && from === "heading" && !(key in config),
      );
      if (
        !target ||
        isSetApart ||
        wider.length > 1 ||
        (files.size > 1 && !addsBuild) ||
        !(mayPool || cell.every(({ status }) => status === "incomplete"))
      )
        continue;
      adopted.set(cell[0].cell, target[0].config);
      const missing = Object.keys(target[0].config).filter((key) => !(key in config));
      const isAborted = cell.every(({ status }) => status === "incomplete");
      if (isAborted || missing.join() === "scale") continue;
      const message = `Runs of ${quoted(build)} do not state their ${list(missing, 5)}; the other runs' values were assumed.`;
      notes.push(
        confirmable(
          message,
          `If they differ, say so: --set ${shellQuote(`${source.file}:${missing.find((key) => key === "clients") ?? missing[0]}=VALUE`)}.`,
          source,
        ),
      );
    }
  }
  return {
    runs: runs.map((run) => {
      const config = adopted.get(run.cell);
      if (!config) return run;
      const assumed = Object.entries(config)
        .filter(([key]) => !(key in run.config))
        .map(([key, value]) => ({ key, value: String(value), from: "assumed" }));
      return withConfig({ ...run, labels: [...run.labels, ...assumed] }, config);
    }),
    notes,
  };
}
