import { clip } from "../../base/phrases.js";
import type { PlacedBlock } from "../blocks/block.js";
import type { Ledger } from "../ledger.js";
import type { LinePin, Pins } from "../pins.js";
import type { Lexer } from "../quantities.js";
import type { Figure, Label, Passage, Voice } from "./figure.js";

function labelOf({ key = "", value }: LinePin): Label {
  if (key === "measure") return { axis: key, text: value, from: "--pin measure", kind: "hint", key };
  return { axis: key, key, text: value, kind: key === "build" ? "build" : "fixed", from: "--pin" };
}

/** The numbers that a pin labels and the reader took for no figures: those it names, or else a line's with a unit, or else all. */
function addedFigures(
  figures: readonly Figure[],
  blocks: readonly PlacedBlock[],
  voice: Voice,
  lexer: Lexer,
  pins: Pins,
): Figure[] {
  const passage: Passage = {
    voice,
    kind: "list",
    nearby: [],
    section: figures[0]?.passage.section ?? { title: "", line: 0 },
    headings: [],
    changes: [],
  };
  return blocks.flatMap(({ kind, lines }) =>
    (kind === "output" ? [] : lines).flatMap(({ text, number: line }) => {
      const own = pins.lines.filter(({ first, last, key }) => key !== undefined && first <= line && line <= last);
      if (own.length === 0) return [];
      const known = figures.filter((figure) => figure.line === line);
      // Of a plan's node, the result is the time of its last row.
      const nodeTime = /\(actual time=[\d.]{1,20}?\.\.([\d.]+)/.exec(text)?.[1];
      const all = lexer.all(nodeTime ? `${nodeTime} ms` : text).filter(({ isRelative }) => !isRelative);
      const likely =
        known.length > 0 || kind === "shell" ? [] : all.some(({ unit }) => unit) ? all.filter(({ unit }) => unit) : all;
      return all
        .filter((quantity) => !known.some((figure) => figure.quantity?.text === quantity.text))
        .filter((quantity) =>
          pins
            .at(voice.file, line, line, (number) => number === quantity.text)
            .some((pin) => pin.key && (pin.number ?? (pin.first === pin.last && likely.includes(quantity)))),
        )
        .map((quantity): Figure => ({ passage, labels: [], line, quantity, excerpt: clip(text, 240) }));
    }),
  );
}

/** Applies the pins that name lines: they label figures, make numbers figures, or take figures away. */
export function withLinePins(
  figures: Figure[],
  blocks: readonly PlacedBlock[],
  voice: Voice,
  lexer: Lexer,
  pins: Pins,
  ledger: Ledger | undefined,
): Figure[] {
  if (pins.lines.length === 0) return figures;
  return [...figures, ...addedFigures(figures, blocks, voice, lexer, pins)].flatMap((figure) => {
    const { line, endLine = line, quantity, run } = figure;
    const own = pins.at(voice.file, line, endLine, (number) =>
      quantity ? quantity.text === number : run?.excerpt.includes(number) === true,
    );
    if (own.at(-1) && own.at(-1)?.key === undefined) {
      ledger?.enter([figure], "ignored", "it is pinned as no result");
      return [];
    }
    const given = [...new Map(own.filter(({ key }) => key).map((pin) => [pin.key, labelOf(pin)])).values()];
    return given.length === 0 ? [figure] : [{ ...figure, labels: [...figure.labels, ...given] }];
  });
}
