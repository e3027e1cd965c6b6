import { distinct, groupsOf } from "../../base/collections.js";
import { leaningOf, namesBuild } from "../lexicon/build-words.js";
import { identifies, termsOf } from "../lexicon/terms.js";
import { areAlikeInSize, type Quantity, REPEAT_GAP } from "../quantities.js";
import type { Label } from "./figure.js";
import { labelIn, type Phrase, type PhraseFigure, withoutBracket } from "./phrase.js";

const SETS_AGAINST = /\b(?:vs|versus)\b|[-=]>/i;
const mayNameDetail = (words: string): boolean => termsOf(words).name !== "" && !leaningOf(words);

/** The "row" of "12 ms/row". */
function perWhat({ start, unit }: Quantity, text: string): string | undefined {
  return unit?.kind === "time" ? /^[\d.,]+ ?[a-zµ]+\/([a-z]{2,})/.exec(text.slice(start, start + 60))?.[1] : undefined;
}

/**
 * The words of a later figure that is a detail of its line's first. Builds are written alike, and so are repeats: in
 * "110 ms, GC 40 ms" only the later figure has a name, and in "110 ms, 4 ms planning" only it has words behind it.
 */
export function detailAt({ text, values, lead, gaps, tail }: Phrase, index: number): string | undefined {
  const [first, own, gap] = [values[0] as Quantity, values[index] as Quantity, gaps[index - 1] ?? ""];
  const per = perWhat(own, text);
  const isRepeat = own.unit?.scale === first.unit?.scale && areAlikeInSize(first, own, REPEAT_GAP);
  if (per && first.unit?.kind === "time" && per !== perWhat(first, text) && !isRepeat && !leaningOf(gap))
    return `per_${per}`;
  // Words before a comma are the last figure's.
  const ahead = labelIn(withoutBracket(gap).replace(/^ [a-z]+, $/, ""));
  if (ahead) return lead.trim() === "" && !SETS_AGAINST.test(gap) && mayNameDetail(ahead) ? ahead : undefined;
  const behind = /^ ([a-z][^,;()]*)(?:[,;)]|$)/i.exec(gaps[index] ?? tail)?.[1]?.trim();
  const standsApart = /\([^)]*$/.test(gaps[0] ?? "") || (index === 1 && !areAlikeInSize(first, own, REPEAT_GAP));
  const areTimes = own.unit?.kind === "time" && first.unit?.kind === "time";
  return behind && standsApart && areTimes && !leaningOf(behind) ? behind : undefined;
}

type ListLine = { text: string; figures: readonly PhraseFigure[] };

const nameOf = (figure: PhraseFigure | undefined): Label | undefined =>
  figure?.labels.find(({ axis }) => axis === "label");

function relabel(figure: PhraseFigure, labels: (name: Label) => Label[]): void {
  const name = nameOf(figure);
  figure.labels = figure.labels.flatMap((label) => (label === name ? labels(label) : [label]));
}

/**
 * The first labels of some lines without the words that they all end in, as many as the `next` label has. Undefined
 * where they are whole names, as "with patch" is, and as any is before details, unless the rest names the builds.
 */
function openingsOf(lines: readonly ListLine[], next: string, areDetails: boolean): string[] | undefined {
  const size = next.split(" ").length;
  const labels = lines.map(({ figures }) => nameOf(figures[0])?.text.split(" ") ?? []);
  const openings = labels.map((words) => words.slice(0, -size).join(" "));
  const [ending = "", other] = distinct(labels.map((words) => words.slice(-size).join(" ")));
  if (openings.includes("") || other !== undefined || !identifies(termsOf(ending))) return undefined;
  const areParts = namesBuild(ending)
    ? !openings.some(leaningOf)
    : !namesBuild(next) && (openings.some((opening) => namesBuild(opening) || opening.endsWith(",")) || !areDetails);
  return areParts ? openings : undefined;
}

const EXTREME = /^(?:(?:low|high|fast|slow|short|long)est|peak|q[13])$/i;

/** A figure of about the size of its line's first may as well be another build's, or another run. */
function isDetail(figure: PhraseFigure, first: PhraseFigure): boolean {
  const name = nameOf(figure)?.text ?? "";
  return mayNameDetail(name) && (EXTREME.test(name) || !areAlikeInSize(figure.quantity, first.quantity, REPEAT_GAP));
}

/**
 * Lines that open with unlike labels and go on with the same ones say something of each: "pgx: 110 ms, GC: 40 ms"
 * gives a detail of pgx, and "master read: 9 ms, write: 12 ms" two workloads of master. Changes the figures.
 */
export function findSharedOpenings(all: readonly ListLine[]): void {
  const laterNames = ({ figures }: ListLine): string[] =>
    distinct(figures.map((figure) => nameOf(figure)?.text ?? "")).slice(1);
  const candidates = all.filter(
    (line) => nameOf(line.figures[0]) && laterNames(line).length > 0 && !SETS_AGAINST.test(line.text.slice(0, 400)),
  );
  for (const lines of groupsOf(candidates, (line) => laterNames(line).join("\0"))) {
    if (distinct(lines.map(({ figures }) => termsOf(nameOf(figures[0])?.text ?? "").name)).length < 2) continue;
    const later = lines.flatMap(({ figures: [first, ...rest] }) =>
      rest.flatMap((figure) => (first && nameOf(figure)?.text !== nameOf(first)?.text ? [{ figure, first }] : [])),
    );
    const areDetails = later.every(({ figure, first }) => isDetail(figure, first));
    const openings = openingsOf(lines, laterNames(lines[0])[0] ?? "", areDetails);
    for (const [at, opening] of openings?.entries() ?? [])
      for (const figure of lines[at]?.figures ?? [])
        relabel(figure, (name) => [
          { ...name, axis: "row", text: opening },
          { ...name, text: name.text.startsWith(`${opening} `) ? name.text.slice(opening.length + 1) : name.text },
        ]);
    if (!openings && areDetails)
      for (const { figure, first } of later)
        relabel(figure, (name) => [nameOf(first) ?? name, { ...name, axis: "aside", from: "aside" }]);
  }
}
