import { namesBuild } from "../lexicon/build-words.js";
import type { Grid, PlacedBlock } from "./block.js";

const ENTRY = /^\s*(?:\((\w)\)|([A-Z])[:)]|([a-z])\)|([A-Z]) [=-]|(col-\d\d?) ?:) +(\S.{0,58}[^:])$/;

type Legend = Map<string, string>;

/** The letter, digit or "col-1" that a cell is, bare or in brackets. A bare digit is a number. */
const keyOf = (cell: string): string => /^\((\w)\)$|^([a-zA-Z]|col-\d\d?)$/.exec(cell)?.slice(1).join("") ?? "";

function namedByLegend(grid: Grid, legend: Legend): Grid | undefined {
  const covers = (cells: readonly string[]): boolean => cells.filter((cell) => legend.has(keyOf(cell))).length > 1;
  const spelled = (cell: string): string => legend.get(keyOf(cell)) ?? cell;
  // A table that names its own builds means something else by its letters.
  if ([...(grid.names ?? []), ...grid.body.slice(0, 20).flatMap(({ cells }) => cells)].some(namesBuild))
    return undefined;
  if (grid.names && covers(grid.names)) return { ...grid, names: grid.names.map(spelled) };
  if (!covers(grid.body.map(({ cells }) => cells[0] ?? ""))) return undefined;
  return {
    ...grid,
    body: grid.body.map((row) => ({ ...row, cells: row.cells.map((cell, at) => (at ? cell : spelled(cell))) })),
  };
}

/** After lines such as "A: master" and "B: patched", a table's A and B get those names. The lines then head nothing. */
export function withLegends(blocks: readonly PlacedBlock[]): PlacedBlock[] {
  let [legend, entries]: [Legend, PlacedBlock[]] = [new Map(), []];
  const used = new Set<PlacedBlock>();
  const spelled = blocks.map((block, at): PlacedBlock => {
    const [line, more] = block.lines;
    const [, ...parts] = (block.kind === "heading" && line && !more && ENTRY.exec(line.text)) || [];
    const name = parts.pop();
    if (name !== undefined) {
      if (entries.at(-1) !== blocks[at - 1]) [legend, entries] = [new Map(), []];
      legend.set(parts.join(""), name);
      entries.push(block);
    }
    const grid = block.kind === "table" && [...legend.values()].some(namesBuild) && namedByLegend(block.grid, legend);
    if (!grid) return block;
    for (const entry of entries) used.add(entry);
    return { kind: "table", grid, lines: block.lines };
  });
  return spelled.map((block) => (used.has(block) ? { kind: "code", lines: block.lines } : block));
}
