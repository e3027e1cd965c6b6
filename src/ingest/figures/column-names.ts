import type { Row } from "../blocks/block.js";
import { differAsBuilds, namesBuild } from "../lexicon/build-words.js";
import { namesSpeed, termsOf } from "../lexicon/terms.js";
import { isSpeedUnit, unitNamed } from "../lexicon/units.js";
import { FAILED_SHARE } from "./statuses.js";

/** Beside an average or a median, "95%" and "99th" are percentiles. */
export function withPercentiles(names: readonly string[]): readonly string[] {
  const isCentre = (name: string): boolean => /^(?:avg|average|mean|median)(?![a-z])/i.test(name);
  const percentile = /^(50|75|9\d(?:\.9+)?)(?:%|th)(?: (?:line|pct|percentile)|<)?(?= \(|$)/i;
  // A sweep of shares has lower ones too, and seldom goes as high.
  const shares = names.filter((name) => /^[\d.]+(?:%|th)/.test(name));
  const arePercentiles =
    shares.every((name) => percentile.test(name)) && shares.some((name) => /^9[59]|th|line|</i.test(name));
  return arePercentiles && names.some(isCentre) ? names.map((name) => name.replace(percentile, "p$1")) : names;
}

/** "from_latency" beside "to_latency" are the latency before and after. */
function withSides(names: readonly string[]): string[] {
  const SIDE = /^(?:(from)|to)(?=_)/;
  const restOf = (name: string): string | undefined => (SIDE.test(name) ? name.replace(SIDE, "") : undefined);
  const isSide = (name: string): boolean =>
    namesSpeed(termsOf(restOf(name) ?? "")) && names.some((other) => other !== name && restOf(other) === restOf(name));
  return names.map((name) => (isSide(name) ? name.replace(SIDE, (_, from) => (from ? "before" : "after")) : name));
}

/** After "A: master (tps)", "A latency" is master's too. */
function withLetteredNames(names: readonly string[]): string[] {
  return names.map((name) => {
    const full = /^[A-Z] /.test(name) ? names.find((other) => other.startsWith(`${name[0]}: `)) : undefined;
    return full ? termsOf(full).name + name.slice(1) : name;
  });
}

/** In "master  patched (ms)" the unit is that of every build, and in "run1  run2  avg (ms)" that of every run. */
function withSharedUnit(names: readonly string[]): string[] {
  const [only = "", other] = names.filter((name) => termsOf(name).unit);
  const unit = other === undefined ? / ?\([^()]+\)$/.exec(only)?.[0] : undefined;
  const isSibling = (name: string): boolean =>
    namesBuild(only)
      ? namesBuild(name)
      : (termsOf(only).statistic === "centre" || !!termsOf(only).repeat) && Boolean(termsOf(name).repeat);
  const lacksUnit = (name: string): boolean =>
    name !== only && isSibling(name) && !termsOf(name).measure && !termsOf(name).statistic;
  return names.map((name) => (unit && termsOf(unit).unit && lacksUnit(name) ? name + unit : name));
}

/** In pg_stat_statements a statement's time is its mean. The total grows with the calls, and so with a build's speed. */
function withMeanTime(names: readonly string[]): readonly string[] {
  const [mean, total] = ["mean_exec_time", "total_exec_time"];
  if (!names.includes("calls") || !names.includes(mean)) return names;
  return names.map((name) => name.replace(mean, "time (ms)").replace(total, "sum"));
}

/**
 * Beside a rate, percentages of failures or errors are a measure, and no change. A lone "error" may be a margin, but
 * for JMeter's "Error %".
 */
export function withFailedShare(names: readonly string[], body: readonly Row[]): readonly string[] {
  const at = names.findIndex((name, index) => {
    const cell = body[0]?.cells[index] ?? "";
    const isPercent = (name.includes("%") || cell.endsWith("%")) && /^[\d.,]+ ?%?$/.test(cell);
    return (
      isPercent &&
      /^(?:% ?)?(?:fail(?:ed|ures?)?|error(?:s|(?=[ _]rate| %))|abort(?:ed|s)?)(?:[ _]rate)?(?:[ _]?\(?%\)?)?$/i.test(
        name,
      )
    );
  });
  const isRate = (name: string): boolean => termsOf(name).unit?.kind === "rate" || termsOf(name).measure === "tps";
  // Before the results it was set, and beside several builds' it is nobody's.
  return at >= 0 && names.slice(0, at).some(isRate) && names.filter(isRate).length === 1
    ? names.with(at, FAILED_SHARE)
    : names;
}

/** Some heads are plain only beside others: real, user and sys are a shell's seconds, and beside a max, min is no minutes. */
export function spelledOut(names: readonly string[]): string[] {
  const isShellTime = (name: string): boolean => /^(?:real|elapsed|user|sys)$/i.test(name);
  const areShellTimes = names.filter(isShellTime).length > 2;
  const MIN = /(?<![a-z])min(?=\)?$)/i;
  return withPercentiles(withSides(withSharedUnit(withLetteredNames(withMeanTime(names))))).map((name) => {
    if (areShellTimes && isShellTime(name))
      return `${name} time${names.some((each) => /^real$/i.test(each)) ? " (s)" : ""}`;
    const twin = name.replace(MIN, "max").toLowerCase();
    return MIN.test(name) && names.some((other) => other.toLowerCase() === twin) ? name.replace(MIN, "minimum") : name;
  });
}

/** A head such as "tps: min / avg (stddev) / max" names each number of its cells. */
export function partsOf(name: string): string[] | undefined {
  // In "latency off/on, ms" the other words hold for both.
  const [pair, ...sides] = /\b(\w{1,30}) ?\/ ?(\w{1,30})/.exec(name) ?? [];
  if (pair && /\w\w/.test(name.replace(pair, "")) && differAsBuilds(sides) && name.split("/").length === 2)
    return sides.map((side) => name.replace(pair, side));
  // In "p50/p99 before" the last word says whose both are.
  const owned = name.replace(/^([^\s/:]+\/[^\s:]+) (\w+)$/, (whole, parts, owner) =>
    namesBuild(owner) ? `${owner}:${parts}` : whole,
  );
  const [, shared = "", listed = name] = /^([^/]*):([^:]*)$/.exec(owned) ?? [];
  const [first = "", ...rest] = listed.split(/\s*(?:\/(?!s\b|sec|op)|[()])\s*/).filter((part) => part.trim() !== "");
  const { name: words, measure = "", statistic } = termsOf(first);
  const owner = statistic === "spread" ? "" : words;
  const isPart = (part: string): boolean =>
    namesSpeed(termsOf(part)) || !!termsOf(part).statistic || !!termsOf(part).counted;
  // In "time (ms)" the bracket is the unit, and names no second number.
  const isUnit =
    rest.length === 1 &&
    name.endsWith(`(${rest[0]})`) &&
    (unitNamed(rest[0] ?? "")?.kind === "time" || (isSpeedUnit(unitNamed(rest[0] ?? "")) && !measure)) &&
    !termsOf(first).unit;
  if (rest.length === 0 || isUnit || !rest.every(isPart)) return undefined;
  // "off (avg / p50 ms)" has two numbers, of one owner and in one unit.
  const isOwnerOnly = /^[^/(]*\([^()]*\/[^()]*\)$/.test(name) && !statistic;
  const unit = isOwnerOnly && !termsOf(rest[0] ?? "").unit ? (/ (\w+)$/.exec(rest.at(-1) ?? "")?.[1] ?? "") : "";
  const kindOf = (part: string): string =>
    termsOf(part).statistic && !namesSpeed(termsOf(part)) ? measure.replace(/_.*/, "") : "";
  const others = rest.map(
    (part, index) => `${owner} ${kindOf(part)} ${part}${index < rest.length - 1 && unit ? ` (${unit})` : ""}`,
  );
  return [...(isOwnerOnly ? [] : [first]), ...others].map((part) => `${shared} ${part}`.trim());
}
