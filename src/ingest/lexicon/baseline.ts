import { groupsOf, maxBy, naturalOrder, sharedEnds } from "../../base/collections.js";
import { isCommit, isOffWord, isPlainlyBuild, leaningOf, versionIn, wordsOf } from "./build-words.js";

const RELEASE =
  /^(?:pg|postgres(?:ql)?|rel)[ _-]?(?:9|[12]\d)(?:[._]\d+)*(?:_STABLE)?$|^(?:v?\d+\.\d+|9|[12]\d)\.\d+$/i;

/**
 * The build that the others are compared with, and whether the names gave a reason or it merely came first. When the
 * user put the builds in order, only a baseline or change word overrules that.
 */
export function inferBaseline(
  builds: readonly [string, ...string[]],
  isUsersOrder = false,
): { build: string; reasoned: boolean } {
  const own = ownPartsOf(builds);
  const { build, reasoned } = baselineAmong(own, isUsersOrder);
  return { build: builds[own.indexOf(build)] ?? builds[0], reasoned };
}

/**
 * The names without the words that all begin and end with, as a command or "results_" is, if each is plainly a build's
 * then.
 */
function ownPartsOf(builds: readonly [string, ...string[]]): readonly [string, ...string[]] {
  const words = builds.map((name) => name.split(/([ _-])/));
  const { head, tail } = sharedEnds(words);
  if (Math.min(head, tail) < 0 || head + tail === 0) return builds;
  const parts = words.map((own) =>
    own
      .slice(head, own.length - tail)
      .join("")
      .replace(/^'|'$/g, "")
      .replace(/^\((.*)\)$/, "$1"),
  );
  return parts.every(isPlainlyBuild) && new Set(parts).size === builds.length
    ? (parts as [string, ...string[]])
    : builds;
}

/** git's way to name an earlier commit: "HEAD~", "main~2", "abc1234^". */
const ANCESTRY = /(?<=\w)(?:~(\d{0,9})|\^{1,9})(?![\w.])/;

/** The oldest of the first few names that differ only in how far back from one commit they are. */
function ancestorIn(builds: readonly string[]): string | undefined {
  const stepsOf = (name: string): number => {
    const [mark = "", steps] = ANCESTRY.exec(name) ?? [];
    return steps ? Number(steps) : mark.length;
  };
  const line = groupsOf(builds, (name) => name.replace(ANCESTRY, "").replaceAll("'", "")).find(
    (same) => same.length > 1 && same.some(stepsOf),
  );
  return line && maxBy(line, stepsOf);
}

function baselineAmong(
  builds: readonly [string, ...string[]],
  isUsersOrder: boolean,
): { build: string; reasoned: boolean } {
  const shortest = (names: readonly string[]): string | undefined => maxBy(names, (name) => -name.length);
  const switchedOff = (names: readonly string[]): string[] => {
    // In "(pool size 60, no logs)" the word describes the set-up.
    const off = names.filter((name) => wordsOf(name.replace(/\([^()]*,[^()]*\)/, "")).some(isOffWord));
    // "NO_PREEMPTION" alone names a change; it is a baseline only beside something switched on.
    const opposed = off.some((name) => {
      const [first, ...thing] = wordsOf(name);
      return first !== "no" || names.some((other) => wordsOf(other.replace(/\(.*\)/, "")).join() === thing.join());
    });
    return off.length < names.length && (opposed || names.some((name) => leaningOf(name) === "on")) ? off : [];
  };
  // Beside a release, "drop-old-snapshot" is a branch that is named after its change.
  const hasRelease = builds.some((name) =>
    /^(?:pg|postgres(?:ql)?|rel|v)[ _-]?(?:9|[12]\d)(?:[._]\w+)*$|^v\d+\.\d+\.\d+$|^develop$/i.test(name),
  );
  const isBranch = (name: string): boolean =>
    hasRelease &&
    /^[a-z]+(?:-[a-z]+){2,}$/.test(name) &&
    !/master|main|head|patch/.test(name) &&
    !leaningOf(name.replace(/-.*/, ""));
  // "master + v3" is master with something more.
  const hasPlain = builds.some(
    (name) => !name.includes("+") && /baseline|version/.test(leaningOf(name) ?? "") && !/^v[1-8]$/i.test(name),
  );
  const isChange = (name: string): boolean =>
    leaningOf(name) === "change" || isBranch(name) || (hasPlain && name.includes("+"));
  const unchanged = builds.filter((name) => !isChange(name));
  const named = unchanged.filter((name) => leaningOf(name) === "baseline");
  const pool = unchanged.length > 0 ? unchanged : builds;
  // Beside a release of PostgreSQL, "v2" is a version of the patch.
  const releases = pool.filter((name) => !/^v[1-8]\b(?!\.)/i.test(name));
  const isAmongPatches = releases.length > 0 && releases.every((name) => /^(?:pg|postgres|rel)/i.test(name));
  const versions = pool.every(versionOf) ? (isAmongPatches ? releases : pool).toSorted(byVersion) : [];
  const reverted = builds.filter((name) => /(?:^|\b(?:patch|commit|change) )reverted$/i.test(name) && !versionIn(name));
  // Beside releases alone, master is the newest of them.
  const stable = builds.filter((name) => RELEASE.test(name.replace(/ \((?:released|stable|latest)\)$/, "")));
  const isMasterNewest =
    !isUsersOrder &&
    stable.length === builds.length - 1 &&
    builds.some((name) => /^(?:with )?(?:master|head|main)$/i.test(name));
  // "no-fpw-tuned" only seems to be without a change.
  const areOnlyNegated = named.length > 0 && named.every((name) => /^no[ _-](?!.*patch)/i.test(name));
  const build =
    ancestorIn(builds) ??
    builds.find((name) => name === "the other") ??
    // Beside "old" alone, master or HEAD is what holds the change.
    (builds.length === 2
      ? named.find((name) =>
          /^(?:old|before|base)(?: \((?:[\da-f]{7,40}|v?\d+\.[\d.]+)\)|(?<=before) (?:#\d+|[\da-f]{7,40}))?$/i.test(
            name,
          ),
        )
      : undefined) ??
    // So it is beside one commit, which it came after.
    (builds.length === 2 && builds[1] === "HEAD" && isCommit(builds[0]) ? builds[0] : undefined) ??
    (isMasterNewest ? stable.toSorted(byVersion)[0] : undefined) ??
    (areOnlyNegated ? builds.find((name) => /^defaults?$/i.test(name)) : undefined) ??
    shortest(switchedOff(named)) ??
    shortest(named.filter((name) => /^baseline/i.test(name))) ??
    // Beside master, HEAD is what was put on top of it.
    (named.some((name) => /(?:^|=)HEAD(?:~0)?$/.test(name))
      ? named.find((name) => /(?:^|[/=])(?:master|main)$/.test(name))
      : undefined) ??
    shortest(named.filter((name) => /master|main|head/i.test(name))) ??
    shortest(named.filter((name) => /before|unpatched/i.test(name))) ??
    shortest(named) ??
    (unchanged.every((name) => /\bv[1-9]\b/.test(name)) && reverted.length < builds.length ? reverted[0] : undefined) ??
    (pool.length === 1 ? pool[0] : undefined) ??
    (isUsersOrder ? pool[0] : undefined) ??
    pool.find((name) => /^defaults?$|=.* \(default\)$/i.test(name)) ??
    (versionOf(versions[0] ?? "") === versionOf(versions[1] ?? "") ? undefined : versions[0]) ??
    switchedOff(pool).find((name) => name === pool[0]) ??
    shortest(switchedOff(pool)) ??
    pool.find((name) => pool.every((other) => other.startsWith(name) && !/^\d/.test(other.slice(name.length)))) ??
    // Beside other products, PostgreSQL itself.
    pool.find((name) => /(?:^|=)(?:pg|postgres(?:ql)?)$/i.test(name));
  return { build: build ?? pool[0] ?? builds[0], reasoned: build !== undefined };
}

/** Among builds, "10.23", "12" and "version=12" are versions too. */
function versionOf(name: string): string | undefined {
  return (
    versionIn(name) ??
    /^(?:(?:ver|rel|pg|kernel)\w*=)(\d[\d.]*)$|^(\d+\.[\d.]+|[789]|[12]\d)(?:$|, )/i.exec(name)?.slice(1).find(Boolean)
  );
}

/** A release may be written without its dots: "pg96", "pg178", "pg1222". */
function dotted(name: string): string {
  return name.replace(/(?<=pg|postgres(?:ql)?)(?:([789])([0-6])|(1\d))(\d{0,2})(?![\d.])/i, (_, ...parts) =>
    parts.slice(0, 4).filter(Boolean).join("."),
  );
}

function byVersion(a: string, b: string): number {
  return naturalOrder(versionOf(dotted(a)) ?? a, versionOf(dotted(b)) ?? b);
}

/**
 * "v16.4" may be a release, which master came after, or a revision of a patch to master. Gives the oldest of the builds
 * beside master if they all read so, and the names then do not decide.
 */
export function releaseBeside(baseline: string, others: readonly string[]): string | undefined {
  const mayBeRelease = (name: string): boolean =>
    leaningOf(name) !== "change" &&
    !name.includes("+") &&
    (/\d\.\d|\d[ _-]?(?:beta|rc)/i.test(versionOf(name) ? name : "") || RELEASE.test(name.replace(/ \(.*\)$/, "")));
  return /^(?:master|head|main)\b/i.test(baseline) && others.every(mayBeRelease)
    ? others.toSorted(byVersion)[0]
    : undefined;
}
