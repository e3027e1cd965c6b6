import type { DomNode } from "html-to-text";
import { withSpannedPlaces } from "./spanned-cells.js";

/** A web page or an HTML mail, rather than Markdown with a tag or two in it. */
export function isHtmlPage(text: string): boolean {
  const head = text.slice(0, 2000);
  return (
    /^\s*(?:<\?xml[^>]*>\s*|<!--[^>]*>\s*)*<(?:!doctype html|html|head|body|meta)\b/i.test(head) ||
    (/^\s*<(?:div|p|pre|span)\b/i.test(head) && /<\/\w+>\s*$/.test(text.slice(-200)))
  );
}

const childrenNamed = ({ children }: DomNode, names: RegExp): DomNode[] =>
  children.filter(({ name }) => names.test(name ?? ""));

/** The first text in a cell, where few elements wrap it. */
const openingOf = ({ data, children = [] }: DomNode, depth = 0): string =>
  data ??
  children
    .slice(0, depth < 5 ? 2 : 0)
    .map((child) => openingOf(child, depth + 1))
    .join("");

/** Gives a table a cell for each place that another spans. */
function fillSpans(table: DomNode): void {
  const rows = [table, ...childrenNamed(table, /^t(?:head|body|foot)$/)].flatMap((part) => childrenNamed(part, /^tr$/));
  const filled = withSpannedPlaces(
    rows.map((row) => childrenNamed(row, /^t[dh]$/)),
    (cell) => ({ ...cell.attribs, text: openingOf(cell) }),
  );
  for (const [at, row] of rows.entries())
    if (filled[at] && filled[at].length > childrenNamed(row, /^t[dh]$/).length)
      row.children = filled[at].map(
        (cell) => cell ?? { type: "tag", name: "td", attribs: {}, children: [], parent: row },
      );
}

/** What a page shows, as plain text: quotations marked, and tables drawn with pipes. */
export async function htmlText(html: string): Promise<string> {
  const { convert } = await import("html-to-text");
  return convert(html, {
    wordwrap: false,
    limits: { maxInputLength: undefined, maxDepth: 200 },
    formatters: {
      grid(element, walk, builder) {
        fillSpans(element);
        builder.openBlock({ leadingLineBreaks: 2 });
        walk(element.children, builder);
        builder.closeBlock({ trailingLineBreaks: 2 });
      },
      row(element, walk, builder) {
        builder.openBlock({ leadingLineBreaks: 1 });
        // A bar that opens a line is a border, and would hide an empty first cell.
        if (childrenNamed(element, /^t[dh]$/)[0]?.children.length === 0) builder.addInline("| ");
        walk(element.children, builder);
        builder.closeBlock({ trailingLineBreaks: 1 });
      },
      cell(element, walk, builder) {
        walk(element.children, builder);
        builder.addInline(" | ");
      },
    },
    selectors: [
      ...["td", "th"].map((selector) => ({ selector, format: "cell" })),
      ...["img", "nav", "button", "select", "svg"].map((selector) => ({ selector, format: "skip" })),
      ...["h1", "h2", "h3", "h4", "h5", "h6"].map((selector) => ({ selector, options: { uppercase: false } })),
      { selector: "a", options: { ignoreHref: true } },
      { selector: "table", format: "grid" },
      { selector: "tr", format: "row" },
    ],
  });
}
