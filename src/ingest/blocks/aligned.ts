import { distinct } from "../../base/collections.js";
import { isDuration } from "../durations.js";
import { SCALE_LINE } from "../figures/values.js";
import { endOf } from "../formats/format.js";
import { startsOutput } from "../formats/registry.js";
import { differAsBuilds, leaningOf, namesBuild } from "../lexicon/build-words.js";
import { saysFailure } from "../lexicon/failures.js";
import { termsOf } from "../lexicon/terms.js";
import { AFTER_PERCENT, isSpeedUnit, UNIT, unitNamed } from "../lexicon/units.js";
import { countsThings, loadKeyOf, readsAsSentence } from "../lexicon/words.js";
import { isRule, type Line, LONG_LINE } from "../text/line.js";
import { BULLET, cleanCell } from "../text/markup.js";
import type { Match, Row } from "./block.js";
import { EMPTY_CELL, FAILED_CELL, isFigureCell, isHead, isKnownHead, isSweepHead, namesSteps } from "./cells.js";
import { isNoise } from "./code.js";
import { isShortLabel } from "./headings.js";
import { grouped, labelsBelow, upperHead } from "./heads.js";

interface Span {
  text: string;
  from: number;
  to: number;
}

const ROWS_TRIED = 30;
const WIDE_GAPS = /\S+(?: \S+)*/g;
/** Units, spreads and remarks in brackets stay with the word or number before them. */
const WORDS = new RegExp(
  String.raw`\S+(?: (?:(?<=\d[km]? )(?:${UNIT}|clients?)|(?<=\d ?min )[\d.]+(?:s|secs?)?(?<=[a-z]|(?= s))|(?<=% )${AFTER_PERCENT}|(?:±|\+/?-|/|->) \S+|±\S+|\([^()]*\)|\[[^\][]*\])(?= |$))*`,
  "gi",
);

function expandTabs(text: string): string {
  return text
    .split("\t")
    .reduce(
      (left, part) => `${left.padEnd((Math.floor(left.length / 8) + 1) * 8)}${left.length % 8 === 7 ? " " : ""}${part}`,
    );
}

function spans(text: string, pattern: RegExp, offset = 0): Span[] {
  // Padding before or inside brackets, as in "(   2.18%)", is no gap. Stars in their place mark a change as significant.
  const closed = expandTabs(text)
    .replace(/(?<=\d +)[\u2600-\u2bff](?=\s|$)/g, " ")
    .replace(/(?<=\d)±( {1,3})([\d.]+(?: [a-z]{1,3})?(?: \([^()]*\))?)/g, "±$2$1")
    .replace(/(?<= )\*( {0,12}-?[\d.]{1,9}%)\*/g, "($1)")
    .replace(/\(( {1,12})([^()\s]{1,20}\))/g, "($2$1")
    .replace(/(?<=\d) ( {1,8})(\([+-]?[\d.]{1,9}%\))/g, " $2$1");
  return Array.from(closed.matchAll(pattern), ({ 0: cell, index }) => ({
    text: cleanCell(cell).replace(/:$/, ""),
    from: offset + index,
    to: offset + index + cell.length,
  }));
}

const isFilled = ({ text }: Span): boolean =>
  isFigureCell(text) || EMPTY_CELL.test(text) || FAILED_CELL.test(text) || /^x[\d.]+$/.test(text);
const isChange = ({ text }: Span): boolean => /^\(?[+-]\d|^x[\d.]+$|^[^ ]*[\d.] ?[%x×](?: \w+)?\)?$/.test(text);

/** A row's cells: by wide gaps where it has them, else by words, with a label of several words kept whole. */
function rowSpans(text: string, keepsWords = false): Span[] {
  return spans(text, WIDE_GAPS).flatMap((wide, index, all): Span[] => {
    const words = spans(wide.text, WORDS, wide.from);
    if (index > 0 && (saysFailure(wide.text) || (all.length > 2 && isDuration(wide.text)))) return [wide];
    if (keepsWords || words.every(isFilled)) return words;
    const size = words.findLastIndex((word) => !isFilled(word)) + 1;
    if (all.length > 1 && (index > 0 || words.length - size < 2)) return [wide];
    const label = words.slice(0, size);
    return [
      { text: label.map((word) => word.text).join(" "), from: wide.from, to: label.at(-1)?.to ?? 0 },
      ...words.slice(size),
    ];
  });
}

/** A row with a figure such as "12 345", if its wide gaps alone give a cell for each word of the head. */
function groupedSpans(text: string, head: string): Span[] | undefined {
  const cells = /\d \d{3}/.test(text) ? spans(text, WIDE_GAPS) : [];
  const isGrouped = cells.slice(1).some((cell) => /^\d\d?(?: \d{3})+(?:[.,]\d+)?(?: [a-z]+)?$/i.test(cell.text));
  const counts = [WIDE_GAPS, WORDS].map((gaps) => (isGrouped ? spans(head, gaps).length : 0));
  return isGrouped && counts.every((count) => count === cells.length) ? cells : undefined;
}

/** A row whose every run failed has no figure. */
function isFailedRow(text: string): boolean {
  const cells = text.length < 200 ? wideCells(text).slice(1) : [];
  return cells.some(saysFailure) && cells.every((cell) => saysFailure(cell) || EMPTY_CELL.test(cell));
}

/** Under a row, a line may give only its spreads or changes in brackets: "(sd 12)  (sd 9)". */
function annotatesRow(text: string): boolean {
  return (
    text.length < 200 &&
    /^\s/.test(text) &&
    wideCells(text).every((cell) =>
      /^\((?:(?:±|\+\/?-|sd|stddev|cv)[ =:]*[\d.]+ ?[a-z%]{0,3}|[+-]?[\d.]+ ?[%x])\)$|^(?:±|\+\/?-) ?[\d.]+ ?[a-z%]{0,3}$/i.test(
        cell,
      ),
    )
  );
}

function isRow(text: string): boolean {
  if (
    text.length > LONG_LINE ||
    !/\d/.test(text) ||
    /^\s*#|:$|= +\d|=\S* \S+=|\d *-+> *~?\d|\btime: |^\s*[\d.]+ ?[a-z]{0,3}, +\d|\d, +\d[\d.]*, /i.test(
      text.replace(/\(p=[^()]*\)|^\s*\w+ = \d+(?=\s\s.*\d\s\s+\d)|^\s*(?:[\w.]+=[^\s=]+ ){2,}(?=\s[^=]*$)/, "name"),
    ) ||
    isNoise(text) ||
    SCALE_LINE.test(text) ||
    BULLET.test(text.replace(/^\s*\d+[.)]/, ""))
  )
    return false;
  const [first, ...rest] = rowSpans(text);
  const label = first?.text ?? "";
  // In "avg 68 s std 7.7" each figure has its own label.
  const namesNextFigure = /\d ?[a-z]+ (?:std|sd|stddev)$/i.test(label);
  return rest.some((cell) => isFigureCell(cell.text)) && !readsAsSentence(label) && !namesNextFigure;
}

function nearest(columns: readonly Span[], { from, to }: Span): number {
  const distances = columns.map((column) => Math.max(column.from, from) - Math.min(column.to, to));
  return distances.indexOf(Math.min(...distances));
}

/** The head's names for the body's columns: by count if that fits, else by position, else by which words hold together. */
function namesFor(text: string, columns: readonly Span[]): string[] | undefined {
  const [wide, words] = [spans(text, WIDE_GAPS), spans(text, WORDS)];
  // Changes and remarks in brackets at the end of a row may have no name.
  const changes =
    columns.length -
    1 -
    columns.findLastIndex((column) => !isChange(column) && !/^(?:\(|<-+ )[a-z]/i.test(column.text));
  const fit = (names: string[] | undefined): string[] | undefined => {
    const [first = ""] = names ?? [];
    const missing = columns.length - (names?.length ?? 0);
    const namesFirst =
      !!loadKeyOf(first) ||
      isFigureCell(columns[0]?.text ?? "") ||
      (nearest(columns, words[0] as Span) === 0 && !namesBuild(first));
    if (!names || missing === 0 || (missing > 0 && missing <= changes && namesFirst)) return names;
    return names.length > 1 && (missing === 1 || missing === changes + 1) && !loadKeyOf(first)
      ? ["", ...names]
      : undefined;
  };
  const byWords = (): string[] | undefined => {
    const all = text
      .trim()
      .split(/\s+/)
      .map((word) => cleanCell(word).replace(/:$/, ""));
    if (areRuns(all.slice(1 - columns.length)) && all.length > columns.length)
      return leadingPhrase(all, columns.length);
    const counts = [0, changes, 1, changes + 1].map((missing) => columns.length - missing);
    const fits = counts.map((count) => fit(grouped(all, count))).filter((names) => names !== undefined);
    // A first name that reads as a build, or as a step, heads figures and not the rows' labels.
    return (
      fits.find(([first = ""]) => !namesBuild(first) || isFigureCell(columns[0]?.text ?? "") || /[/\\]/.test(first)) ??
      fits[0] ??
      leadingPhrase(
        words.map((word) => word.text),
        columns.length,
      )
    );
  };
  // A tab that became one space joins two names: "Clients HEAD".
  const [load = "", build = ""] = wide[0]?.text.split(" ") ?? [];
  if (wide.length < 2 || (wide.length < columns.length && loadKeyOf(load) && namesBuild(build))) return byWords();
  const placed = columns.map((): string[] => []);
  for (const word of words) placed[nearest(columns, word)]?.push(word.text);
  const named = Math.max(
    1,
    placed.findIndex(({ length }) => length > 0),
  );
  // Only the leading columns, which label the rows, may lack a name.
  const isPlaced = placed.slice(named).every(({ length }) => length > 0) && (named === 1 || placed.length - named > 1);
  const byPosition = isPlaced ? placed.map((own) => own.join(" ")) : undefined;
  const exact = wide.length === columns.length ? wide.map((span) => span.text) : undefined;
  return (
    exact ??
    (byPosition?.[0] &&
    (wide[0]?.from ?? 0) < (columns[0]?.to ?? 0) &&
    wide.length === columns.length - 1 &&
    wide[0]?.text !== byPosition[0]
      ? byPosition
      : undefined) ??
    fit(wide.map((span) => span.text)) ??
    byPosition ??
    byWords()
  );
}

/** "AVG Test1 Test2 Test3". */
function areRuns(names: readonly string[]): boolean {
  const others = names.filter((name) => !/^[a-z]+\d+$/i.test(name));
  return names.length - others.length > 2 && others.length < 2 && others.every(isKnownHead);
}

/** "Build/Client count 1 8 16", "Index type master patched": all words before the steps, runs or builds are the corner. */
function leadingPhrase(words: readonly string[], count: number): string[] | undefined {
  const [corner, names] = [words.slice(0, 1 - count), words.slice(1 - count)];
  const areBuilds =
    differAsBuilds(names) && !corner.some(leaningOf) && names.every((name) => namesBuild(name) || isKnownHead(name));
  return words.length > count && (areBuilds || areRuns(names) || names.every((name) => /^\d+$/.test(name)))
    ? [corner.join(" "), ...names]
    : undefined;
}

/** A long label leaves only one space before its first figure, which still stands in its column. */
function withLabelCut(cells: Span[], [, column]: readonly Span[]): Span[] {
  const [first, ...rest] = cells;
  const figure = first && spans(first.text, WORDS, first.from).slice(1).at(-1);
  if (!first || !figure || !column || !isFigureCell(figure.text) || figure.to <= column.from) return cells;
  return [{ ...first, text: first.text.slice(0, -figure.text.length).trim(), to: figure.from - 1 }, figure, ...rest];
}

/** The cells of the widest row, unless it alone is wider than the head and the rows that fit it. */
function columnsOf(rows: readonly Span[][], headWidth: number): Span[] {
  const [widest = [], second = [], third = []] = rows.toSorted((a, b) => b.length - a.length);
  const isAlone = second.length === headWidth && third.length === headWidth;
  return isAlone && widest.length > headWidth && (widest.at(-1)?.from ?? 0) < (second.at(-1)?.to ?? 0)
    ? second
    : widest;
}

/** A short row is placed by position, since any of its cells may be the missing one. One that fits nowhere has no cells. */
function fitRow(written: Span[], columns: readonly Span[]): string[] {
  if (written.length > columns.length) return [];
  const cells = written.length < columns.length ? withLabelCut(written, columns) : written;
  const places = cells.map((cell) => nearest(columns, cell));
  const lacksLabel =
    cells.length < columns.length &&
    places[0] !== 0 &&
    places.at(-1) === columns.length - 1 &&
    isChange(cells.at(-1) as Span);
  if (!lacksLabel && columns.slice(cells.length).every((column) => isChange(column) || !isFilled(column)))
    return cells.map((cell) => cell.text);
  const isAligned =
    new Set(places).size === cells.length &&
    columns.some((column, i) => column.from - (columns[i - 1]?.to ?? column.from) > 1);
  return isAligned ? columns.map((_, i) => cells[places.indexOf(i)]?.text ?? "") : [];
}

/** The rows from a line on. They go on past a gap, or a group's name, as long as they keep their shape. */
function bodyFrom(
  lines: readonly Line[],
  start: number,
  mostRows: number,
): { body: Omit<Row, "cells">[]; end: number } {
  const body: Omit<Row, "cells">[] = [];
  const widths = new Set<number>();
  let [end, width, group, waiting] = [start, 0, undefined as Row["group"], undefined as Row["group"]];
  for (let at = start; at < lines.length && at < end + 4 && body.length < mostRows; at++) {
    const line = lines[at] as Line;
    if (line.text === "" || isRule(line.text)) continue;
    if (at === end && body.length > 0 && annotatesRow(line.text)) {
      end++;
      continue;
    }
    const isFailed = body.length > 0 && isFailedRow(line.text);
    if (!(isFailed || isRow(line.text)) || (body.length === 0 && startsOutput(lines, at))) {
      // Groups have names only if the first has one.
      if (
        waiting ||
        (body.length > 0 && !group) ||
        !isShortLabel(line.text.trim(), 5) ||
        isNoise(line.text) ||
        /\S {2,}\S|^#/.test(line.text)
      )
        break;
      waiting = { text: line.text.trim(), line: line.number };
      continue;
    }
    const cells = rowSpans(line.text).map((span) => span.text);
    // Below a rule, a row may have the label that the rows above it left blank.
    const keepsShape =
      at === end || (isRule(lines[at - 1]?.text ?? "") ? widths.has(cells.length) : cells.length === width);
    if (body.length > 0 && (!keepsShape || (!isFailed && isHead(cells)))) break;
    widths.add(cells.length);
    [group, waiting, width, end] = [waiting ?? group, undefined, cells.length, at + 1];
    body.push({ line, group });
  }
  return { body, end };
}

/** Rows of numbers whose first column steps up, far below the others: a sweep without a head. */
function headlessTable(lines: readonly Line[], start: number): Match {
  const stepAt = (at: number): number =>
    Number(/^\s*(\d{1,7}):?\s+[\d.,]+(?:\s+[\d.,]+){0,20}$/.exec(lines[at]?.text.slice(0, 400) ?? "")?.[1]);
  let end = start + 1;
  while (stepAt(end) > stepAt(end - 1)) end++;
  const body = lines.slice(start, end).map((line): Row => ({ cells: line.text.trim().split(/:?\s+/), line }));
  const isSweep =
    body.length > 1 && stepAt(start) <= 64 && Number(body[0]?.cells[1]?.replaceAll(",", "")) > 5 * stepAt(start);
  return isSweep
    ? { block: { kind: "table", grid: { names: undefined, head: lines[start] as Line, body, isData: false } }, end }
    : undefined;
}

/** A table drawn with spaces or tabs alone. Its columns are taken from its body, and the head is fitted to them. */
export function alignedTable(lines: readonly Line[], start: number): Match {
  const head = lines[start] as Line;
  if (!lines.slice(start + 1, start + 6).some(({ text }) => /\d/.test(text))) return undefined;
  if (/^\s*\d/.test(head.text) && !/[a-z]/i.test(head.text))
    return headlessTable(lines, start) ?? headedTable(lines, start);
  return listTable(lines, start) ?? headedTable(lines, start);
}

const wideCells = (text: string): string[] => text.trim().split(/\s{2,}|\t/);

/** A line cut at its wide gaps, or where that gives too many cells, at its widest. Figures are padded inside a cell too. */
function atWidestGaps(text: string, count: number): string[] {
  const cuts = [2, 3, 4].map((gap) => text.trim().split(new RegExp(String.raw`\s{${gap},}|\t`)));
  return cuts.find(({ length }) => length === count)?.map((cell) => cell.replace(/ +/g, " ")) ?? [];
}

/** A table whose builds each head a list of runs: "812 809 815" under "master". Only its wide gaps part its cells. */
function listTable(lines: readonly Line[], start: number): Match {
  const cellsAt = (at: number): string[] => (lines[at] ? wideCells(lines[at].text.slice(0, LONG_LINE)) : []);
  const isList = (cell: string): boolean => /^[\d.]+(?:,? [\d.]+){2,}$/.test(cell);
  const first = isRule(lines[start + 1]?.text ?? "") ? start + 2 : start + 1;
  const names = [
    ...(/^\s{2}|^\t/.test(lines[start]?.text ?? "") && cellsAt(start).length < cellsAt(first).length ? [""] : []),
    ...cellsAt(start),
  ];
  const rowAt = (at: number): string[] => atWidestGaps(lines[at]?.text.slice(0, LONG_LINE) ?? "", names.length);
  const fits = (cells: readonly string[]): boolean => cells.length === names.length && cells.slice(1).every(isList);
  if (names.length < 3 || !differAsBuilds(names.slice(1)) || !fits(rowAt(first))) return undefined;
  const end = endOf(lines, first, (_, at) => rowAt(at).length === names.length);
  if (/\d/.test(lines[end]?.text ?? "")) return undefined;
  const body = lines.slice(first, end).map((line, row) => ({
    line,
    cells: rowAt(first + row).map((cell, at) => (at ? cell.replace(/(?<=\d),? (?=\d)/g, ", ") : cell)),
  }));
  return { block: { kind: "table", grid: { names, head: lines[start] as Line, body, isData: false } }, end };
}

/** A second row of a head that holds only units, at most one for each name. */
function unitsUnder(head: string, below: string): Span[] {
  const units = (/\d/.test(below) || below.length > LONG_LINE ? [] : spans(below, WIDE_GAPS)).map((span) => ({
    ...span,
    text: span.text.replace(/^[([](.*)[)\]]$/, "$1"),
  }));
  const areUnits = units.length > 1 && units.every(({ text }) => unitNamed(text));
  return areUnits &&
    units.length <= spans(head, WIDE_GAPS).length &&
    !/^\S/.test(below) &&
    distinct(units.map(({ text }) => text).filter((text) => text !== "%")).length === 1
    ? units
    : [];
}

/** A head must fit its first rows, or each line of a long list would be tried against all that follow. */
export function headedTable(lines: readonly Line[], start: number): Match {
  const opening = tableUnder(lines, start, ROWS_TRIED);
  const isCut = opening?.block.kind === "table" && opening.block.grid.body.length === ROWS_TRIED;
  return isCut ? tableUnder(lines, start, Number.POSITIVE_INFINITY) : opening;
}

function tableUnder(lines: readonly Line[], start: number, mostRows: number): Match {
  const head = lines[start] as Line;
  // A unit that stands apart at its end is that of all figures.
  const [apart = "", shared = ""] = /(?<=\S)\s{2,}\(([^()]{1,20})\)$/.exec(head.text.slice(-200)) ?? [];
  const isShared =
    isSpeedUnit(unitNamed(shared)) &&
    wideCells(head.text).some(namesBuild) &&
    !isKnownHead(wideCells(head.text).at(-2) ?? "");
  // Bars may part the names alone.
  const text = (isShared ? head.text.slice(0, -apart.length) : head.text)
    .replaceAll(" | ", "   ")
    .replace(/^([\w ]{1,30}):(?=(?: +\d+[a-z]{0,2}){3,}$)/i, (corner, name) => (namesSteps(name) ? `${name} ` : corner))
    // Gmail writes each bold name between stars.
    .replace(/^(?:\*[^*]{1,40}\* ){1,30}\*[^*]{1,40}\*$/, (names) => names.slice(1, -1).replaceAll("* *", "  "))
    .replace(/^\s*# (?=(\S+))/, (mark, word) =>
      loadKeyOf(word) || word === "of" || (countsThings(word) && wideCells(head.text).some(namesBuild))
        ? " ".repeat(mark.length)
        : mark,
    )
    .replace(/^(\s*)# (?= {1,8}[a-z].*\S {2,}\S)/i, "$1id");
  const isSpaced = /[^\s.](?: {2}|\t)|\S {3}/.test(text.trim());
  if (
    text.length > LONG_LINE ||
    !/\S\s+\S/.test(text) ||
    /[.:,]$|^-{2,} [^-]* -{2,}$|^\w+: +\S+$|^\s*(?:#+ \D|(?:#{2,}|={2,}|\*{3,}) )|\d\.\d{3}/.test(text) ||
    isNoise(text) ||
    /\d[\d.]{2}k? ?(?:m?s|secs?|tps)\b(?!\))|: +\d|ed after \d/i.test(text) ||
    (text.match(/ (?:the|a|an|is|are|of|to|that|has|been|from) /g)?.length ?? 0) > 1 ||
    (!isSpaced && readsAsSentence(text))
  )
    return undefined;
  const cells = rowSpans(text).map((span) => span.text);
  const rowLabels = labelsBelow(lines, start, /\s{2,}|\t/);
  const isSweep = isSweepHead(isFigureCell(cells[0] ?? "") ? ["", ...cells] : cells, rowLabels);
  if (
    !isSweep &&
    cells.slice(1).some(isFigureCell) &&
    !isHead(cells) &&
    !isHead(["", ...cells]) &&
    !/(?:pg|postgres\w*|run|v) \d/i.test(text)
  )
    return undefined;
  const units = unitsUnder(text, lines[start + 1]?.text ?? "");
  const { body, end } = bodyFrom(lines, start + (units.length > 0 ? 2 : 1), mostRows);
  // "repeat 1" under a few words is a label, if they are marked as a heading or a tool's output follows.
  const isMarked =
    (BULLET.test(head.text) || /^(?:#+|--+|=+>?|\*+) ?\w/.test(head.text)) &&
    /[a-z] \d\d?\W*$/i.test(body[0]?.line.text ?? "");
  if (body.length === 1 && !isSpaced && (isMarked || (lines[end] && startsOutput(lines, end)))) return undefined;
  // An underline is as long as its heading and unbroken, and a table's rule seldom is.
  const below = lines[start + 1]?.text.trim() ?? "";
  const isRuled = isRule(below) && (below.length > text.trim().length + 3 || below.includes("-- --"));
  // A head with wide gaps shows how many columns there are, and so whether the rows' first words are one label.
  const width = spans(text, WIDE_GAPS).length;
  const areWordsCells = body.every(
    ({ line }) => !/\S\s\s/.test(line.text) && rowSpans(line.text, true).length === width,
  );
  for (const keepsWords of body.length > 0 ? [areWordsCells, !areWordsCells] : []) {
    const rows = body.map((row) => ({
      ...row,
      cells: groupedSpans(row.line.text, text) ?? rowSpans(row.line.text, keepsWords),
    }));
    const columns = columnsOf(
      rows.map(({ cells }) => cells),
      width,
    );
    const places = units.map((unit) => nearest(columns, unit));
    if (places.includes(0) || new Set(places).size < places.length) continue;
    const unitOf = (name: string, index: number): string | undefined =>
      isShared && index > 0 && !isKnownHead(name) ? shared : units[places.indexOf(index)]?.text;
    const names = namesFor(text, columns)?.map((name, index) =>
      unitOf(name, index) ? `${name} (${unitOf(name, index)})` : name,
    );
    if (!names || !(isSweep || isHead(names))) continue;
    // Without wide gaps, a title of the right number of words would pass for a head.
    const known = names.filter(
      (name) => isKnownHead(name) || namesBuild(name) || name.split(/[/\\]/).some(loadKeyOf),
    ).length;
    const areBuildRows = names[0] === "" && rows.every(({ cells }) => namesBuild(cells[0]?.text ?? ""));
    const isList = body.every(({ line }) => /^[^:]+: /.test(line.text)) || body[0]?.group;
    // No title is made of identifiers, one for each column.
    const areIdentifiers =
      names[0] === "" && !areBuildRows && names.slice(1).filter((name) => /^[a-z]+_\w+$/i.test(name)).length > 1;
    // Nor does one end in "%" over a column of changes.
    const endsInChanges = termsOf(names.at(-1) ?? "").statistic === "change" && isChange(columns.at(-1) as Span);
    if (
      !isSpaced &&
      !areIdentifiers &&
      !(endsInChanges && columns.length > 3) &&
      !(isRuled && columns.length > 2) &&
      (isList ||
        known + Number(areBuildRows && known > 0) <
          (names.length > 2 && !isFigureCell(names[1] ?? "") && !loadKeyOf(names[0] ?? "") ? 2 : 1))
    )
      continue;
    const upper = upperHead(lines, start, names);
    const grid = {
      names: upper?.names ?? names,
      head,
      body: rows.map((row) => ({ ...row, cells: fitRow(row.cells, columns) })),
      isData: false,
    };
    return { block: { kind: "table", grid }, start: upper?.start, end };
  }
  return undefined;
}
