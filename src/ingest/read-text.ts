import { LIMITS, tooManyRuns } from "../base/limits.js";
import type { Origin, Overrides, Source } from "../model/schema/source.js";
import type { PlacedBlock } from "./blocks/block.js";
import { blocksOf } from "./blocks/blocks.js";
import { withCutRow } from "./blocks/cut-off.js";
import { dataFile } from "./blocks/data-file.js";
import { parseCommand } from "./blocks/shell.js";
import type { Remark } from "./claims/stated-claims.js";
import { isInFolder, type Voice } from "./figures/figure.js";
import { NoHead } from "./figures/headless.js";
import { outlineOf } from "./figures/outline.js";
import { withLinePins } from "./figures/pinned.js";
import { outputAt } from "./formats/registry.js";
import type { Ledger } from "./ledger.js";
import type { Pins } from "./pins.js";
import { type Lexer, lexerFor } from "./quantities.js";
import { endingIn } from "./resolve/failure-files.js";
import { isSystemDump } from "./resolve/paths.js";
import type { Found } from "./resolve/resolve.js";
import { type Part, splitParts } from "./text/mail.js";
import { plainText, repairLines, splitLines } from "./text/repair.js";
import { splitVoices } from "./text/voices.js";

export type Read = Found & { remarks: Remark[] };

export function concatRead(all: readonly Read[]): Read {
  if (all[0] && all.length === 1) return all[0];
  return {
    figures: all.flatMap(({ figures }) => figures),
    leftovers: all.flatMap(({ leftovers }) => leftovers),
    remarks: all.flatMap(({ remarks }) => remarks),
    notes: all.flatMap(({ notes }) => notes),
  };
}

interface Spoken {
  depth: number;
  author: string | undefined;
  blocks: PlacedBlock[];
  lexer: Lexer;
}

/** A part's blocks, by who wrote them. A data file is one table, and needs none of the repairs that prose does. */
function spokenIn({ text, file, firstLine }: Part, { decimal, noQuotes }: Overrides, pins: Pins): Spoken[] {
  const plain = splitLines(text, file).map((line, index) => ({
    text: plainText(line).replace(/\r$/, ""),
    number: firstLine + index,
    depth: 0,
  }));
  const named = pins.hasColumns && !plain.some((line) => line.text.includes("|")) ? dataFile(plain, true) : undefined;
  const data = named && pins.namesColumns(named.grid.body[0]?.cells.length) ? named : dataFile(plain, false);
  if (data && !outputAt(plain, 0)) {
    const { title, grid } = data;
    if (grid.body.length > LIMITS.runs) throw tooManyRuns({ file });
    const lexer = lexerFor(plain, decimal);
    const table: PlacedBlock = { kind: "table", grid: withCutRow(grid, []), lines: plain.slice(title.length) };
    return [{ depth: 0, author: undefined, blocks: [...blocksOf(title, lexer, file), table], lexer }];
  }
  const lines = repairLines(text, file, firstLine);
  const lexer = lexerFor(lines, decimal);
  const voices = splitVoices(lines);
  return (voices.length > 0 ? voices : [{ depth: 0, author: undefined, lines }])
    .filter(({ depth }) => depth === 0 || !noQuotes)
    .map(({ depth, author, lines: own }) => ({ depth, author, blocks: blocksOf(own, lexer, file), lexer }));
}

function voiceName({ depth, author }: Spoken, message: string | undefined, place: number): string {
  const quotation =
    depth === 0
      ? ""
      : `quoted${depth > 1 ? ` ${depth} deep` : ""}${author ? `, ${author}` : place > 0 ? ` (${place + 1})` : ""}`;
  return [message, quotation].filter(Boolean).join(", ");
}

function readPart(part: Part, origin: Origin, overrides: Overrides, pins: Pins, ledger: Ledger | undefined): Read[] {
  const command = origin.trial && parseCommand(`$ ${origin.trial.command}`, 0, new Map());
  const ending = endingIn(part.file, part.text);
  const seenAtDepth = new Map<number, number>();
  return spokenIn(part, overrides, pins).map((spoken) => {
    const { depth, blocks, lexer } = spoken;
    const place = seenAtDepth.get(depth) ?? 0;
    const voice: Voice = { origin, file: part.file, name: voiceName(spoken, part.message, place), depth, prose: "" };
    ledger?.addText(voice, blocks, lexer);
    const { figures, remarks, notes, ...leftovers } = outlineOf(blocks, voice, lexer, pins, command);
    if (figures.length > 0) seenAtDepth.set(depth, place + 1);
    return {
      figures: withLinePins(figures, blocks, voice, lexer, pins, ledger),
      leftovers: [{ voice, ...leftovers, ending }],
      remarks,
      notes,
    };
  });
}

/** Finds the figures of one text source: in its parts, their voices, and each voice's blocks. */
export async function readText(
  source: Source & { kind: "text" },
  overrides: Overrides,
  pins: Pins,
  ledger: Ledger | undefined,
): Promise<Read> {
  const { text, kind, ...origin } = source;
  const isPassedOver = isInFolder(origin) && isSystemDump(origin.file) && pins.lines.length === 0;
  const parts = await splitParts(isPassedOver ? "" : text, origin.file);
  return concatRead(
    parts.flatMap((part): Read[] => {
      try {
        return readPart(part, origin, overrides, pins, ledger);
      } catch (error) {
        // A table that cannot be understood refuses a file that was named, and is set aside in a folder.
        if (!isInFolder(origin) || !(error instanceof NoHead)) throw error;
        const voice: Voice = { origin, file: part.file, name: "", depth: 0, prose: "" };
        return [
          {
            figures: [],
            leftovers: [
              { voice, mentions: [], bare: [], unread: [], namesSeen: new Map(), variedLines: [], refusal: error },
            ],
            remarks: [],
            notes: [],
          },
        ];
      }
    }),
  );
}
