import type { Mention } from "./mentions.js";

const CASE_BEHIND =
  /^ (?:for|with|using|via|through|on|at) (?:the |an? )?([\w.=+/-]*\w(?: [\w.=+/-]*\w){0,2}?)(?:,? and |, |\.?$)(?:about |~)?$/;
const CASE_AHEAD = /(?:^|\b(?:at|with|for|on) |^\),? (?:and |vs\.? |versus )?)([\w.=+/-]+) \(~?$/;

/**
 * The figures of a sentence that lists its cases, each named by its case: "5 s with A, 3 s with B and 2 s with C", or
 * "A (5 s) vs. B (3 s)". Undefined unless all have a name of their own.
 */
export function listedCases(sentence: readonly Mention[]): Mention[] | undefined {
  const behind = sentence.length > 2 ? sentence.map(({ after }) => CASE_BEHIND.exec(after)?.[1]) : [];
  const isContrast = sentence.length > 2 || /^\) v/.test(sentence[0]?.after ?? "");
  const ahead = sentence.map(({ before, after }, at) =>
    isContrast && after.startsWith(")") && (at === 0 || before.startsWith(")"))
      ? CASE_AHEAD.exec(before)?.[1]
      : undefined,
  );
  const names = [behind, ahead].find((each) => each.every(Boolean) && new Set(each).size === sentence.length);
  return names && sentence.length > 1 ? sentence.map((mention, at) => ({ ...mention, build: names[at] })) : undefined;
}
