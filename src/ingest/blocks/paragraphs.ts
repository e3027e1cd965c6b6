import { leaningOf, namesBuild } from "../lexicon/build-words.js";
import { type Line, LONG_LINE } from "../text/line.js";
import { BULLET, sentencesOf, withoutMarkup } from "../text/markup.js";
import { headingBlock, type PlacedBlock } from "./block.js";
import { isShortLabel, plainHeading } from "./headings.js";

/** What a script echoes before each test is its heading, unless it holds a path, a port or a process id. */
const ANNOUNCEMENT =
  /^(?!.*(?: \/|(?!00)\d{4}|\bpid\b))((?:running|benchmarking|testing|measuring|timing) .{1,80}?|(?:run|round|iteration) \d[\d/ of]{0,9}) ?(?:\.{3}|…)$/i;

const plain = ({ text }: Line): string =>
  withoutMarkup(text.slice(0, LONG_LINE))
    .replace(/[,;\t]{2,}$/, "")
    .replace(BULLET, "")
    .trim()
    .replace(ANNOUNCEMENT, "$1:")
    .replace(/^starting (\S+?) ?\.{3}$/i, (line, name) => (namesBuild(name) ? `${name}:` : line));

/** Whether a line is a label of its own, and not the next line of a wrapped sentence. */
function standsAlone(text: string, previous: string): boolean {
  const isAfterEnd = /[.:!?]$|\/\/\S{1,300}$/.test(previous) || (previous.length < 50 && isShortLabel(previous, 8));
  const namesOne =
    text.endsWith(":") &&
    isShortLabel(text, 3) &&
    namesBuild(text) &&
    !/\b(?:the|a|with|without|on|my|of)$/.test(previous);
  const isBanner =
    /^(?:[\w.]+=[^\s,=]+(?:,? |,|$)){2,}$/.test(text.slice(0, 300)) &&
    /\b(?:run|iter\w*|round|build|branch)=/.test(text);
  return isBanner || (isAfterEnd && (isShortLabel(text, 8) || /^[\w ]{1,30} ?[:=] \S/.test(text))) || namesOne;
}

/** A build's name heads its runs, however long a remark in brackets follows it. */
function isRemarkedBuild(text: string): boolean {
  const name = /^([^(]{1,40}) \([^()]*\):$/.exec(text)?.[1];
  return name !== undefined && isShortLabel(name, 4) && leaningOf(name) !== undefined && !/^after an? /i.test(name);
}

/** A paragraph is prose, but for a short last sentence that ends in a colon, or a few words that stand alone. */
function withHeading(lines: Line[], place: number): PlacedBlock[] {
  const [first, last] = [lines[0] as Line, lines.at(-1) as Line];
  const text = lines.slice(-3).map(plain).join(" ");
  const ending = sentencesOf(text).at(-1) ?? "";
  // The item of a list above may have opened it.
  const closesBracket = place === 0 && /^[^(]{8,}\)$/.test(ending);
  const isRemark = closesBracket || /^\(?(?:[~+-]|about |roughly )?[\d.]{1,8} ?[%x×]/.test(ending);
  const isLabel = ending.endsWith(":")
    ? isShortLabel(ending, 12) || isRemarkedBuild(ending)
    : lines.length === 1 &&
      isShortLabel(ending, /^(?:test|case|scenario) ?#?\d+:/i.test(ending) ? 14 : 8) &&
      !/[,.!]$/.test(ending) &&
      !isRemark;
  if (!isLabel || (lines.length > 3 && ending === text)) return [{ kind: "paragraph", lines }];
  return ending === text
    ? [headingBlock(plainHeading(ending, first), lines)]
    : [{ kind: "paragraph", lines }, headingBlock(plainHeading(ending, last))];
}

/** Splits lines that no other rule took, and that no empty line parts, into paragraphs and unmarked headings. */
export function paragraphBlocks(lines: readonly Line[]): PlacedBlock[] {
  const paragraphs: Line[][] = [];
  let previous = "";
  for (const line of lines) {
    const text = plain(line);
    if (paragraphs.length === 0 || BULLET.test(line.text) || standsAlone(text, previous)) paragraphs.push([]);
    paragraphs.at(-1)?.push(line);
    previous = text;
  }
  return paragraphs.flatMap(withHeading);
}
