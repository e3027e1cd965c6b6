import { groupsOf } from "../../base/collections.js";
import type { Note } from "../../model/schema/dataset.js";
import type { Command } from "../blocks/shell.js";
import { termsOf } from "../lexicon/terms.js";
import { confirmable } from "../pins.js";
import { type Figure, keyedLabels, type Label } from "./figure.js";

const states = (key: string, { labels }: Figure): boolean =>
  labels.some(
    (label) =>
      label.key === key ||
      (!label.kind && [...termsOf(label.text).loads, ...termsOf(label.text).settings].some(([own]) => own === key)),
  );

const kindOf = (key: string): NonNullable<Label["kind"]> =>
  key === "connection" || key === "program"
    ? "hint"
    : /^(?:clients|threads|script|rate|mode)$/.test(key)
      ? "load"
      : "setting";

/**
 * Runs from `for c in 1 8 64; do pgbench -c $c | grep tps; done` are no repeats. Where nothing else tells them
 * apart they take the loop's values in order, or failing that stay apart by their position. Changes their labels.
 */
export function withLoopValues(command: Command, figures: readonly Figure[]): Note[] {
  const unlabelled = figures.filter(({ labels }) => !labels.some(({ from }) => from === "label"));
  return groupsOf(unlabelled, ({ passage }) => passage.headings.at(-1)).flatMap((group) => {
    // In "-c $c -j $c" a label for the clients says the threads too.
    const stated = [...command.loops].filter(([key]) => states(key, group[0]));
    const open = [...command.loops].filter(([, { variable }]) => !stated.some(([, own]) => own.variable === variable));
    const isLabelled = group.length < figures.length && open.every(([key]) => kindOf(key) === "hint");
    if (open.length === 0 || isLabelled || (group.length === 1 && open.every(([, { values }]) => values.length !== 1)))
      return [];
    const fits = open.every(([, { values }]) => values.length === group.length);
    group.forEach((figure, index) => {
      const own = open.flatMap(([key, { values }]) =>
        keyedLabels({ [key]: fits ? (values[index] ?? "") : `step ${index + 1}` }, kindOf(key), "loop", command.line),
      );
      figure.labels = [...figure.labels, ...own];
    });
    const keys = open.map(([key]) => key).join(" and ");
    const message = fits
      ? `The command loops over ${keys}; its runs were given the loop's values in order.`
      : `The command loops over ${keys}, and the output does not say which run had which value, so each stays apart.`;
    return [
      confirmable(message, "Keep the whole summary, or print a label before each run.", {
        file: group[0].passage.voice.file,
        line: command.line,
      }),
    ];
  });
}
