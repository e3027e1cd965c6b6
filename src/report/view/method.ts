import { BATCH_ALLOWANCE } from "../../analysis/borrowing.js";
import { distinct } from "../../base/collections.js";
import { count } from "../../base/phrases.js";
import type { Comparison, Method } from "../../model/schema/result.js";
import { alphaOf, isFromSummaries, isSignificant, needsPlainScale } from "../../model/verdicts.js";
import { HUGE, LARGE, markOf, SHARE_LARGE_BY_CHANCE } from "./changes.js";
import type { Context } from "./context.js";
import { change, percent, pValue, range } from "./numbers.js";

const TESTS: Record<Method, { name: string; how: string }> = {
  welch: {
    name: "Welch's t test",
    how: "Welch's t test on the logarithms of the runs gives the estimate (the ratio of geometric means), its interval and p. It assumes roughly bell-shaped noise.",
  },
  rank: {
    name: "the rank test",
    how: "The Mann-Whitney rank test gives p, and the Hodges-Lehmann shift of the logarithms gives the estimate and its interval.",
  },
  borrowed: {
    name: "a t test with noise borrowed across workloads",
    how: `A moderated t test on the logarithms of the runs draws each workload's variance towards that of the others. Since the builds did not take turns, only the change beyond ${percent(BATCH_ALLOWANCE)} is tested, and each range is wider by as much.`,
  },
  "borrowed-paired": {
    name: "a paired t test with noise borrowed across workloads",
    how: "A moderated t test on the log ratios within pairs of runs draws each workload's variance towards that of the others.",
  },
  history: {
    name: "a prediction test against the archived entries",
    how: "Each archived entry counts once, by its median. The new median is held against the entries since the last step, by a t test whose noise is their scatter, without wild entries.",
  },
  paired: {
    name: "the paired t test",
    how: "A t test on the log ratios within pairs of runs gives the estimate, its interval and p. It assumes roughly bell-shaped noise.",
  },
};

const PLAIN_SCALE =
  "Where a tool printed only a mean, a deviation and a count, or a run is 0, Welch's t test on the plain values gives p. The estimate is the ratio of the means, with Fieller's interval. It assumes roughly bell-shaped noise; a printed mean hides outliers and drift, and stands in for the median.";

const FEWEST_FOR_YARDSTICK = 5;

const singlesOf = ({ groups }: Context): Comparison[] =>
  groups
    .flat()
    .filter(
      ({ verdict, baseline, candidate }) => verdict === "too-few-runs" && Math.min(baseline.n, candidate.n) === 1,
    );

/** Whether there are enough single runs for some to be large by chance. */
export const hasYardstick = (context: Context): boolean => singlesOf(context).length >= FEWEST_FOR_YARDSTICK;

function yardstickOf(context: Context): string[] {
  const singles = singlesOf(context);
  const large = singles.filter(markOf).length;
  if (singles.length < FEWEST_FOR_YARDSTICK || large === 0) return [];
  const expected = Math.round(SHARE_LARGE_BY_CHANCE * singles.length);
  return [
    `${large} of ${singles.length} untested changes are large (${LARGE}-fold; huge from ${HUGE}-fold); equal builds give ${expected > 0 ? `about ${expected}` : "hardly any"}. These marks are no verdicts.`,
  ];
}

/** The test and the level of its ranges, for under the table. */
export function testLine(context: Context): string {
  const { alpha, correction, look } = context.result.settings;
  const tested = context.groups.flat().filter(({ p }) => p !== null);
  const methods = distinct(tested.flatMap(({ method }) => method ?? []));
  const assumed = context.groups.flat().find((row) => row.assumed)?.assumed;
  const untested = [
    ...(assumed ? [`Untested ranges are ${percent(assumed.level)}, with the assumed noise.`] : []),
    ...yardstickOf(context),
  ];
  if (methods.length === 0)
    return [...(look?.share === 0 ? ["Nothing is tested before the measurement's first look."] : []), ...untested].join(
      " ",
    );
  const names = methods.map((method) => TESTS[method].name).join(" or ");
  const rounding = tested.reduce((most, row) => Math.max(most, row.rounding ?? 0), 0);
  const [level, usual] = [tested.find(({ estimate }) => estimate)?.estimate?.level ?? 1 - alpha, 1 - alpha].map(
    (each) => percent(each),
  );
  const isBounded = correction === "benjamini-hochberg";
  const family = tested.length > 1 && !isBounded ? `, Holm-adjusted for ${tested.length} comparisons` : "";
  const widened =
    level === usual
      ? ""
      : `, widened from ${usual}${family || tested.length === 1 ? "" : ` for ${tested.length} comparisons`}`;
  return [
    `By ${names}${family}; ranges are ${level}${widened}.`,
    ...(look
      ? [
          look.round < look.of
            ? `Stopped after ${look.round} of at most ${look.of} rounds; the ranges allow for that.`
            : `It took all ${look.of} rounds; the ranges allow for the earlier looks.`,
        ]
      : []),
    ...(isBounded && tested.some(isSignificant)
      ? [`About 1 in ${Math.round(1 / alpha)} of the verdicts may be false.`]
      : []),
    ...(tested.some(isFromSummaries)
      ? ["The input has no single runs, so the test rests on its mean, deviation and count."]
      : []),
    ...(rounding >= 0.0005
      ? [`It allows ${tested.length > 1 ? "up to " : ""}${percent(rounding)} for the tool's rounding.`]
      : []),
    ...untested,
  ].join(" ");
}

export function methodOf({ groups, result }: Context): string[] {
  const [alpha, { margin }] = [Number(alphaOf(result).toPrecision(3)), result.settings];
  const rows = groups.flat();
  const family = rows.filter(({ p }) => p !== null).length;
  const lags = result.series.flatMap(({ autocorrelation }) => autocorrelation ?? []).sort((a, b) => a - b);
  return [
    'One run is one observation; transactions, notifications and progress lines are not. "Change" is the ratio of the two medians.',
    ...distinct(
      rows.flatMap((row) => (row.method ? [needsPlainScale(row) ? PLAIN_SCALE : TESTS[row.method].how] : [])),
    ),
    ...(rows.some(({ rounding }) => rounding)
      ? [
          "Rounding of the printed seconds or means can move all of a build's runs alike, so only the change beyond it is tested, and intervals are wider by as much.",
        ]
      : []),
    ...(family > 1
      ? [
          `${result.settings.correction === "benjamini-hochberg" ? "Benjamini and Hochberg's" : "Holm's"} method corrects for ${count(family, "comparison")}. All ranges have one level, at which a range leaves out "no change" exactly when its row has a verdict of a change.`,
        ]
      : []),
    ...(result.overall.some(({ estimate }) => estimate)
      ? [
          "The overall change is the geometric mean over the workloads, and speaks only for those. Where the builds took turns, its range is a t interval over the rounds. Otherwise it is a t interval over the workloads, widened for a shift of a whole batch of runs, which no number of workloads averages out.",
        ]
      : []),
    ...(family > 0
      ? [
          `${rows.some(({ better }) => better === "unknown") ? "Better, worse or changed" : "Better or worse"} means p <= ${alpha}, two-sided. Equivalent means that the whole interval lies within ${percent(margin, 2)}. Anything else is inconclusive, which is not "no difference".`,
        ]
      : []),
    ...(rows.some(({ verdict }) => verdict === "too-few-runs")
      ? [
          "With under 3 runs on a side there is no test. The noise limit is the run-to-run standard deviation at which the change would just be significant, corrected for the number of such comparisons.",
        ]
      : []),
    ...(lags.length > 0
      ? [
          `Successive intervals of a run have an autocorrelation of ${distinct([lags[0], lags.at(-1)].map((lag) => lag?.toFixed(2))).join(" to ")}.`,
        ]
      : []),
  ];
}

/** What the test that was not chosen says, for the sceptic. */
export function otherTestsOf({ groups, result, titleOf, nameOf, tellingLabel }: Context): string[] {
  const alpha = alphaOf(result);
  return groups.flat().flatMap(({ otherTest: other, cell, candidate, metric }) => {
    if (!other) return [];
    const answer = `${change(other.estimate.ratio)} (${range(other.estimate, other.p <= alpha)}), unadjusted p ${pValue(other.p, alpha)}`;
    return [
      `${[titleOf(cell), nameOf(candidate.build), tellingLabel(metric)].filter(Boolean).join(", ")}: ${TESTS[other.method].name} gives ${answer}.`,
    ];
  });
}
