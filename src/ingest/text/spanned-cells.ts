/** Past this column no cell spans another, so a small page cannot make a huge table. */
const WIDEST_ROW = 40;

/** A cell's text, and its `colspan` and `rowspan` as written. */
export interface SpanningCell {
  text: string;
  colspan?: string | undefined;
  rowspan?: string | undefined;
}

/**
 * The rows of an HTML table as a plain one draws them. A word below the head stands in each row that it spans. Any other
 * place that is spanned is undefined, since a figure is one run however far it reaches.
 */
export function withSpannedPlaces<Cell>(
  rows: readonly (readonly Cell[])[],
  read: (cell: Cell) => SpanningCell,
): (Cell | undefined)[][] {
  const taken: { until: number; filler: Cell | undefined }[] = [];
  return rows.map((cells, row) => {
    const places: (Cell | undefined)[] = [];
    const fillTaken = (): void => {
      while ((taken[places.length]?.until ?? 0) > row) places.push(taken[places.length]?.filler);
    };
    for (const cell of cells) {
      fillTaken();
      const { text, colspan, rowspan } = read(cell);
      const start = places.length;
      const isRepeated = row > 0 && /^\s*[a-z]/i.test(text);
      for (let at = start; at < Math.min(start + (Number(colspan) || 1), WIDEST_ROW); at++)
        taken[at] = { until: row + (Number(rowspan) || 1), filler: isRepeated && at === start ? cell : undefined };
      places.push(cell);
    }
    if (cells.length > 0) fillTaken();
    return places;
  });
}
