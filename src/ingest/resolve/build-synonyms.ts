import { distinct, groupsOf } from "../../base/collections.js";
import { leaningOf } from "../lexicon/build-words.js";
import { buildsOf, cellSignature, type Placement } from "./placement.js";

/** The names that say no more of a build than which side it is on. */
const PLAIN_NAME =
  /^(?:master|main|head|(?:this )?pr|(?:un)?patched|(?:(?:with|without|w\/o?|no) )?(?:the |this |my )?patch)$/i;

/**
 * In a post with two builds in each test, "patched" in one and "with patch" in the next are one build, as are master and
 * HEAD. Each takes the name that its side had first.
 */
export function withOneNameEach(voice: readonly Placement[]): Placement[] {
  const builds = [...buildsOf(voice)];
  const areTwoSides = (cell: readonly Placement[]): boolean =>
    buildsOf(cell).size === 2 && distinct(cell.map(({ build }) => leaningOf(build.value))).length === 2;
  if (
    builds.length < 3 ||
    !builds.every((name) => PLAIN_NAME.test(name)) ||
    !groupsOf(voice, cellSignature).every(areTwoSides)
  )
    return [...voice];
  return voice.map((each) => {
    const value = builds.find((name) => leaningOf(name) === leaningOf(each.build.value)) ?? each.build.value;
    return { ...each, build: { ...each.build, value } };
  });
}
