import type { Passage } from "./figure.js";

type Section = Passage["section"];

export const CHANGES_DATABASE = /^(?:create|alter|drop|analy[sz]e|vacuum)\b/i;
const UNDOES = /^(?:drop|alter .* drop) /i;
const MAKES_INDEX = /^create (?:unique )?index/i;
const ONLY_READS = /^(?:select|explain)\b/i;

/**
 * Each change to the database opens a section, since a query is another test after it. Whoever times the change itself
 * undoes it and makes it again, and so comes back to the section that it opened before.
 */
export class DatabaseChanges {
  private readonly opened = new Map<string, { section: Section; after: Section }>();

  /** Under another build or after some prose, a change that is made again may be another test. */
  forget(): void {
    this.opened.clear();
  }

  /** So it may after any other work on the database. */
  meet(statement: string): void {
    if (
      !this.opened.has(statement) &&
      !UNDOES.test(statement) &&
      !ONLY_READS.test(statement) &&
      !MAKES_INDEX.test(statement)
    )
      this.forget();
  }

  sectionFor(fresh: Section, statement: string, open: Section): Section {
    const former = this.opened.get(statement);
    if (former && (former.after === open || UNDOES.test(open.whole ?? ""))) return former.section;
    this.opened.set(statement, { section: fresh, after: open });
    return fresh;
  }
}
