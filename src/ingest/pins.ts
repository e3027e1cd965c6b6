import { PgverdictError, type Place } from "../base/errors.js";
import { baseName } from "../base/paths.js";
import { count, quoted } from "../base/phrases.js";
import { note } from "../model/notes.js";
import type { Note } from "../model/schema/dataset.js";
import type { Overrides } from "../model/schema/source.js";
import type { ColumnRole } from "./figures/column.js";
import { shellQuote } from "./text/shell.js";

const ROLES = ["build", "config", "measure", "repeat", "ignore"] as const;
export type Role = (typeof ROLES)[number];

/** What the user says of the figures on some lines. Without a `key` they are no results. */
export interface LinePin {
  text: string;
  file: string | undefined;
  first: number;
  last: number;
  /** One number on those lines, as it is written there. */
  number: string | undefined;
  key: string | undefined;
  value: string;
}

const AT_LINES = /^(?:(.*\D.*?|\d+):)?(\d+)(?:-(\d+))?(?:@([^=]+))?=(?:ignore|([^:=]+):(.+))$/;
const CONFIRMS = /^(?:(.*\D.*?|\d+):)?(\d+)=confirm$/;
const CONFIRMATION = "The reading is right";
const AS_COLUMN: Partial<Record<Role, ColumnRole>> = {
  config: "label",
  measure: "value",
  repeat: "repeat",
  ignore: "ignored",
};

const isIn = (pinned: string | undefined, file: string): boolean =>
  pinned === undefined || file === pinned || file.endsWith(`/${pinned}`);

/** A doubt that no other flag settles, with the pin by which the user says that the reading is right. */
export function confirmable(message: string, remedy: string, { file, line = 1 }: Place): Note {
  return {
    ...note(
      "guessed-label",
      message,
      `${remedy} If the reading is right, pass --pin ${shellQuote(`${baseName(file)}:${line}=confirm`)}.`,
      { file, line },
    ),
    choices: [{ label: CONFIRMATION, flags: ["--pin", `${file}:${line}=confirm`] }],
  };
}

/** Among several files, the pins that a note suggests name its file, since a bare line is that of every file. */
export function withFileInPins(each: Note): Note {
  const file = shellQuote(`${each.file}:`);
  const remedy = each.remedy
    .replace(/--pin (?=LINE|FIRST)/g, "--pin FILE:")
    .replace(/--pin (?='?\d+(?:-\d+)?(?:@[^=]+)?=(?:ignore|\w+:))/g, (flag) => (each.file ? flag + file : flag));
  return { ...each, remedy };
}

/** The decisions that --pin and --columns take out of the reader's hands. One that fits nothing is an error. */
export class Pins {
  readonly lines: LinePin[] = [];
  private readonly roles = new Map<string, { role: Role; text: string }>();
  /** By their number. */
  private readonly columns = new Map<number, string[]>();
  private readonly confirmed: { file: string | undefined; line: number }[] = [];
  private readonly used = new Set<string>();
  private readonly widths = new Set<number>();

  constructor(private readonly overrides: Pick<Overrides, "pin" | "columns">) {
    for (const list of overrides.columns?.split(";") ?? []) {
      const names = list.split(",").map((name) => name.trim());
      this.columns.set(names.length, names);
    }
    for (const text of overrides.pin ?? []) {
      const [, file, first, last = first, number, key, value = ""] = AT_LINES.exec(text) ?? [];
      const [, name, word] = /^(.+)=(\w+)$/.exec(text) ?? [];
      const role = ROLES.find((each) => each === word);
      const confirms = CONFIRMS.exec(text);
      if (confirms) this.confirmed.push({ file: confirms[1], line: Number(confirms[2]) });
      else if (first) this.lines.push({ text, file, first: Number(first), last: Number(last), number, key, value });
      else if (name && role) this.roles.set(name.toLowerCase(), { role, text });
      else
        throw new PgverdictError(
          `--pin ${quoted(text)} is not understood`,
          `Write LABEL=${ROLES.join("|")}, LINE=ignore, LINE=confirm or LINE=KEY:VALUE, as in 12=build:master.`,
        );
    }
  }

  get isEmpty(): boolean {
    return this.roles.size === 0;
  }

  get hasColumns(): boolean {
    return this.columns.size > 0;
  }

  /** Whether --columns names so many. */
  namesColumns(width: number | undefined): boolean {
    return this.columns.has(width ?? 0);
  }

  /** The names that --columns gives to a table of this width. */
  columnsFor(width: number): string[] | undefined {
    this.widths.add(width);
    return this.columns.get(width);
  }

  /** The role of the first of these names that has one. */
  roleOf(names: readonly (string | undefined)[]): Role | undefined {
    if (this.roles.size === 0) return undefined;
    const pin = names.map((name) => this.roles.get(name?.toLowerCase() ?? "")).find(Boolean);
    if (pin) this.used.add(pin.text);
    return pin?.role;
  }

  /** A column pinned as "build" holds the builds' names, unless it is named after one and holds its figures. */
  columnRole(name: string, holdsResults: boolean): ColumnRole | undefined {
    const role = this.roleOf([name]);
    if (holdsResults && role !== "ignore") return role && "value";
    return role === "build" || role === "config" ? "label" : role && AS_COLUMN[role];
  }

  /** The pins on a line, or on the number in it. Later ones come last, and win. */
  at(file: string, first: number, last: number, numbers: (text: string) => boolean): LinePin[] {
    const pins = this.lines.filter(
      (pin) =>
        isIn(pin.file, file) &&
        pin.first <= last &&
        pin.last >= first &&
        (pin.number === undefined || numbers(pin.number)),
    );
    for (const { text } of pins) this.used.add(text);
    return pins;
  }

  leavesOutIn(file: string): boolean {
    return this.lines.some((pin) => pin.key === undefined && isIn(pin.file, file));
  }

  /** A confirmation that fits no doubt is no error, since a doubt may come and go with the figures. */
  settles({ file = "", line, choices }: Note): boolean {
    const isAsked = choices?.some(({ label }) => label === CONFIRMATION) ?? false;
    return isAsked && this.confirmed.some((pin) => pin.line === line && isIn(pin.file, file));
  }

  checkAllUsed(): void {
    const unfit = [...this.columns.keys()].find((width) => !this.widths.has(width));
    if (unfit) {
      const found = this.widths.size > 0 ? `the tables have ${[...this.widths].join(" or ")}` : "no table was found";
      throw new PgverdictError(
        `--columns names ${count(unfit, "column")}, but ${found}`,
        "Give every column a name, or - to skip it.",
      );
    }
    const idle = this.overrides.pin?.find(
      (text) =>
        !this.used.has(text) && (AT_LINES.test(text) || [...this.roles.values()].some((pin) => pin.text === text)),
    );
    if (idle !== undefined)
      throw new PgverdictError(
        `--pin ${quoted(idle)} fits nothing`,
        "`pgverdict runs --numbers` shows the lines, numbers and labels.",
      );
  }
}
