import { mean } from "simple-statistics";
import { groupsOf } from "../base/collections.js";
import type { Comparison, Result, Sample } from "../model/schema/result.js";
import { welchTest } from "../stats/t-tests.js";

/** Of alpha. The rest of a gate's chance of a false trip belongs to the verdicts. */
const SHARE_OF_ALPHA = 0.2;
/** Single runs have no test, so their shares must be this far apart. */
const UNTESTED_EXCESS = 0.1;
const TESTED_EXCESS = 0.01;

/** A table may give the share of failed transactions in place of their count. */
const FAILED_PERCENT =
  /^(?:(?:pct|percent)_fail(?:ed|ures?)|(?:fail(?:ed|ures?)?|errors|error_rate|abort(?:ed|s)?)(?:_rate)?_(?:pct|percent))$/;

/** Or a rate of them, which may be a fraction or a percentage. */
const FAILED_RATE = /^(?:fail(?:ed|ures?)?|err(?:ors?)?|abort(?:ed|s)?)_(?:rate|ratio)$/;

export interface Loss {
  comparison: Comparison;
  kind: "failed" | "skipped";
  /** The two builds' shares of their transactions or, where their number is unknown, counts a run. */
  baseline: number;
  candidate: number;
  areShares: boolean;
  /** The measure that the two figures are of, where they are neither. */
  rate: string | undefined;
}

/** Where a candidate fails or skips clearly more transactions. tps and latency count only successes, and so hide it. */
export function clearLosses({ runs, comparisons, settings }: Result): Loss[] {
  const pairs = groupsOf(
    comparisons.filter(({ primary }) => primary),
    ({ cell, candidate }) => `${cell}\0${candidate.build}`,
  );
  const family = pairs.flatMap(([comparison]) =>
    (["failed", "skipped"] as const).flatMap((kind) => {
      const metricsOf = (sample: Sample): Record<string, number>[] =>
        sample.runs.map((run) => runs[run]?.metrics ?? {});
      const sides = [metricsOf(comparison.baseline), metricsOf(comparison.candidate)];
      const lacksCount = kind === "failed" && sides.flat().every(({ failed }) => failed === undefined);
      const [ofBaseline = [], ofCandidate = []] = lacksCount ? sides.map(([first = {}]) => Object.keys(first)) : [];
      const percent = ofCandidate.find((name) => FAILED_PERCENT.test(name));
      const rate = percent
        ? undefined
        : ofCandidate.find((name) => FAILED_RATE.test(name) && ofBaseline.includes(name));
      const areShares = percent !== undefined || (!rate && sides.flat().every(({ transactions }) => transactions));
      const lossOf = (metrics: Record<string, number>): number => {
        const { [rate ?? kind]: lost = 0, transactions = 0, failed = 0, skipped = 0 } = metrics;
        return percent ? (metrics[percent] ?? 0) / 100 : lost / (areShares ? transactions + failed + skipped : 1);
      };
      const [base = [], test = []] = sides.map((side) => side.map(lossOf));
      return test.some(Boolean) ? [{ comparison, kind, base, test, areShares, rate }] : [];
    }),
  );
  return family.flatMap(({ base, test, ...loss }) => {
    const [baseline, candidate] = [mean(base), mean(test)];
    const exceeds = (share: number): boolean => loss.areShares && candidate - baseline > share;
    // An error that the baseline never has needs no test.
    const isNew = loss.kind === "failed" && baseline === 0 && exceeds(settings.margin);
    const alpha = (2 * SHARE_OF_ALPHA * settings.alpha) / family.length;
    const isClear =
      Math.min(base.length, test.length) < 3
        ? exceeds(UNTESTED_EXCESS)
        : (exceeds(TESTED_EXCESS) || candidate > 2 * baseline) && (welchTest(base, test).interval(alpha)?.low ?? 0) > 0;
    return isNew || isClear ? [{ ...loss, baseline, candidate }] : [];
  });
}
