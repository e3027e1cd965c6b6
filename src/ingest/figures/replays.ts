import { variance } from "simple-statistics";
import { distinct, groupsOf } from "../../base/collections.js";
import { namesBuild } from "../lexicon/build-words.js";
import type { Figure, Label } from "./figure.js";

export const statementOf = ({ labels }: Figure): Label | undefined => labels.find(({ key }) => key === "statement");
const logTime = (figure: Figure | undefined): number => Math.log(figure?.run?.metrics.time_ms ?? Number.NaN);
/** How unevenly some timings differ from those that they would be compared with. */
const misfit = (own: readonly Figure[], partnerAt: (at: number) => Figure | undefined): number =>
  variance(own.map((figure, at) => logTime(figure) - logTime(partnerAt(at))));

/**
 * Authors show their statements under the first build, and under the next only as many timings. Those belong to the
 * statements in turn, if that fits their values better than the last statement does. Changes the figures.
 */
export function findReplays(figures: readonly Figure[]): void {
  const sections = groupsOf(figures.filter(statementOf), ({ passage }) => passage.headings.at(-1));
  let [shown = []] = sections as Figure[][];
  for (const own of sections.slice(1)) {
    const last = shown.at(-1) as Figure;
    if (own.some((figure) => statementOf(figure)?.line !== statementOf(last)?.line)) shown = own;
    else if (
      own.length === shown.length &&
      distinct(shown.map((figure) => statementOf(figure)?.text)).length > 1 &&
      misfit(own, (at) => shown[at]) < misfit(own, () => last)
    )
      for (const [at, figure] of own.entries())
        figure.labels = figure.labels.map(
          (label) => (label.key === "statement" && statementOf(shown[at] ?? last)) || label,
        );
  }
}

const isSet = ({ kind, from }: Label): boolean => kind === "setting" && from === "statement";
const buildLineOf = ({ labels }: Figure): number | undefined =>
  labels.findLast(({ from, text }) => from === "heading" && namesBuild(text))?.line;

/** The values that each setting is given below a build's heading, in turn. */
function settingsMadeIn(section: readonly [Figure, ...Figure[]]): Map<string, string> {
  const start = buildLineOf(section[0]) ?? 0;
  const made = distinct(section.flatMap(({ labels }) => labels.filter(isSet))).filter(({ line = 0 }) => line > start);
  return new Map(groupsOf(made, ({ axis }) => axis).map((own) => [own[0].axis, own.map(({ text }) => text).join()]));
}

/**
 * Where a build's session makes the same SETs as the one before, it began as that one did, and not with its last SET in
 * force. Changes the figures.
 */
export function findReplayedSettings(figures: readonly Figure[]): void {
  const sections = groupsOf(
    figures.filter(({ run }) => run),
    buildLineOf,
  ).filter(([first]) => buildLineOf(first));
  const made = sections.map(settingsMadeIn);
  for (const [at, section] of sections.entries()) {
    const [start = 0, former] = [buildLineOf(section[0]), sections[at - 1]?.[0]];
    const own = made[at];
    if (!former || !own?.size) continue;
    const atStart = former.labels.filter((label) => isSet(label) && (label.line ?? 0) < (buildLineOf(former) ?? 0));
    const isLeftOver = ({ axis, line = 0 }: Label): boolean =>
      line < start && own.has(axis) && own.get(axis) === made[at - 1]?.get(axis);
    for (const figure of section)
      figure.labels = figure.labels.flatMap((label) =>
        isSet(label) && isLeftOver(label) ? atStart.filter(({ axis }) => axis === label.axis) : label,
      );
  }
}
