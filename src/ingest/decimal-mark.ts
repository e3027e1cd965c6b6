import { termsOf } from "./lexicon/terms.js";

export type Decimal = "point" | "comma";

const ONLY_POINT =
  /(?<![\w.,-])(?:\d{1,3}(?:,\d{3})+\.\d+|\d+\.(?:\d{1,2}|\d{4,})|(?:0|\d{4,})\.\d{3})(?![\d.]|,\d{3}(?!\d|\.))|,\d{4,}\.\d+(?![\d.])/g;
/** Two points in a number group its digits. An address has three. */
const ONLY_COMMA =
  /(?<![\w.,-])(?:[1-9]\d{0,2}\.\d{3}\.\d{3}|\d{1,3}(?:\.\d{3})+,\d+|\d+,(?:\d{1,2}|\d{4,})|(?:0|\d{4,}),\d{3})(?![\d,]|\.\d)/g;

const CSV_HEAD = /^[a-z_][\w ./%-]*(?:,[a-z_][\w ./%()-]*)+$/i;

/** The decimal mark that a text's own numbers prove. Only lines that could hold a result are asked. */
export function provenDecimal(lines: readonly { text: string }[]): Decimal | undefined {
  let [points, commas] = [0, 0];
  const opening = lines.slice(0, 5000);
  let width = 0;
  for (const line of opening) {
    const whole = line.text.slice(0, 2000);
    const cells = /[;|\t]|: |\d (?:m?s|tps)\b/.test(whole) ? 0 : whole.split(",").length;
    width = cells === width || CSV_HEAD.test(whole) ? cells : 0;
    const text = whole.replace(/(?:postgres\w*|pg\w*|version|v) ?\(?\d+\.\d+|\d\d:\d\d:\d\d(?=,)/gi, "");
    if (!/tps|\d ?m?s|[;|\t]|^\W*\d|[:=] ?\d|\d {2}|,\d+\.\d/i.test(text)) continue;
    points += text.match(ONLY_POINT)?.length ?? 0;
    // In a row of CSV, and in a list of SQL, a comma separates, unless it is quoted.
    const unparted = width > 0 || /\S,"\d/.test(text) ? (text.match(/"[^"]*"/g) ?? []).join(" ") : text;
    commas += /^[^;|\t ]*[a-z][^;|\t ]*$|\(\d+,\d/i.test(text) ? 0 : (unparted.match(ONLY_COMMA)?.length ?? 0);
  }
  if (points + commas === 0 && isCommaSheet(opening)) return "comma";
  return points === commas ? undefined : points > commas ? "point" : "comma";
}

const RATE = /[tq]ps|\/s|per.s|throughput/i;

const namesTime = (text: string): boolean => {
  const { unit, measure = "" } = termsOf(text);
  return unit ? unit.kind === "time" : measure.endsWith("_ms");
};

/**
 * A spreadsheet saves with semicolons where the comma is its decimal mark. A rate or a count is as likely to be in
 * thousands, and so is a column in which "11,990" stands beside "870".
 */
function isCommaSheet(lines: readonly { text: string }[]): boolean {
  const top = lines.findIndex(({ text }) => /[^;=];+[^;]/.test(text));
  if (top < 0) return false;
  const texts = lines.map(({ text }) => text.slice(0, 2000).replaceAll('"', ""));
  const [head = [], ...rows] = texts.slice(top).map((text) => text.split(/ ?; ?/));
  const columns = head
    .map((name, at) => ({ name, cells: rows.map((row) => row[at] ?? "") }))
    .filter(({ cells }) => cells.some((cell) => /^\d{1,3},\d{3}$/.test(cell)));
  const isInThousands = ({ name, cells }: (typeof columns)[number]): boolean =>
    RATE.test(name) || cells.some((cell) => /^[1-9]\d{0,2}$/.test(cell));
  if (columns.length === 0 || columns.some(isInThousands)) return false;
  const titles = texts.slice(0, Math.min(top, 3));
  return (
    [...titles, ...columns.map(({ name }) => name)].some(namesTime) ||
    !(texts.some((text) => RATE.test(text)) || columns.some(({ name }) => termsOf(name).counted))
  );
}
