import { maskColumns, SECRET_FIELD } from "./secret-columns.js";

export const MASK = "***";

const MAY_HOLD_ONE = /pass|pwd|token|secret|\\set \w{0,40}pw|crypt|:\\?\/\\?\/|:(?:\d{4,5}|\*):/i;
/** What stands before a password. In the first form, a URL's query, the password ends at "&". */
const LEAD = new RegExp(
  [
    String.raw`([?&]\w{0,8}password=)`,
    String.raw`((?:\bpassword[ \t]{1,8}|\b(?:role|user) [^;]{1,120}? password(?!'s )|\bcrypt\([ \t]{0,8})E?(?='))`,
    "PGPASSWORD=",
    String.raw`(?:password|passwd|(?:pg|db|sql|user|admin|root|_)(?:pass|pwd)|\bpass)[ \t]{0,8}=[ \t]{0,8}`,
    // The shell's PWD is a path, and ODBC's Pwd a password.
    String.raw`\bpwd[ \t]{0,8}=(?![ \t]{0,8}(?:/|\$\(?pwd))[ \t]{0,8}`,
    String.raw`\\set \w{0,40}(?:passw(?:or)?d|pass|pwd?)[ \t]{1,8}`,
    String.raw`--(?:pgsql-|mysql-|db-)?password[ \t]{1,8}(?![- \t])`,
    String.raw`\b(?:setenv|ENV|setx(?: /M)?|set(?: -\w{1,3}){1,2}) "?(?:PGPASSWORD|\w{0,40}(?:passw(?:or)?d|_pass|dbpass))"? (?!=)|\bsshpass -p ?`,
    String.raw`password"?:[ \t]{1,8}(?=\S{1,256}(?:[ \t]{1,40}#|[ \t]{0,8}\r?$)|["'])`,
  ].join("|"),
  "gi",
);
/** Digits after the colon are a port before a query with an "@" in it, and on the web before any path. */
const URL_USER =
  /\b[a-z][a-z0-9+]{1,20}:\\?\/\\?\/[^:/]{0,128}:(?!\d{1,5}(?:['"]|$|[/?,][^@]{0,2000}=)|(?<=https?:\/\/[^:/]{0,128}:)\d{1,5}[/?,])/i;
/** host:port:database:user:password. The narrow fields keep times, addresses and grep's prefixes out. */
const PASSWORD_FILE_LINE =
  /(?<![^\s'"])(?:\*|[\w./-]{1,253}):(?:\d{4,5}|\*):(?:(?:\*|[a-z_][\w.$@-]{0,62}):){2}(?=\S)/gi;
/** A mail's wrapping, or a backslash, can put a password on the line after its name. */
const WRAPPED =
  /password[ \t]{0,8}=[ \t]{0,8}\\?\r?\n[> \t]{0,80}(?=\S)(?![\w.]{1,64}[ \t]{0,8}[=:]\s|[a-z_]{1,30}=[^=\s]|[$#] )/gi;
/** SQL may put the literal on the next line, after psql's prompt for it, or between dollar signs. */
const SQL_LITERAL =
  /\bpassword(?:[ \t]{0,8}\r?\n[> \t]{0,80}(?:[\w@:.-]{1,80}-[*!]?[#>][ \t]{1,80})?E?'|\s{1,8}(\$\w{0,30}\$))/gi;
/** The ways to write a quotation mark, inside another quotation too. The longest come first. */
const QUOTE = /'\\''|'"'"'|\\?['"]|`/y;

/** Finds where the values in one line end. Each character is passed once, so that a very long line is not slow. */
class Line {
  private readonly lastPlaces = new Map<string, number>();

  constructor(readonly text: string) {}

  private lastPlace(mark: string): number {
    if (!this.lastPlaces.has(mark)) this.lastPlaces.set(mark, this.text.lastIndexOf(mark));
    return this.lastPlaces.get(mark) ?? -1;
  }

  /** After the mark that closes a quotation. A backslash escapes one in libpq but not in the shell: the longer reading wins. */
  quotationEnd(from: number, mark: string): number | undefined {
    const last = this.lastPlace(mark);
    for (let at = from; at <= last; at++) {
      if (this.text.startsWith(mark, at)) return at + mark.length;
      if (this.text[at] === "\\" && at + 1 < last) at++;
    }
    return undefined;
  }

  private substitutionEnd(from: number): number {
    let depth = 0;
    for (let at = from; at < this.text.length; at++) {
      const character = this.text[at] ?? "";
      if ("'\"".includes(character)) at = (this.quotationEnd(at + 1, character) ?? at + 1) - 1;
      else if ("({".includes(character)) depth++;
      else if (")}".includes(character) && --depth === 0) return at + 1;
    }
    return this.text.length;
  }

  /** After one word of a shell command or a connection string. */
  wordEnd(from: number): number {
    const { text } = this;
    const used = new Set<string>();
    let at = from;
    while (at < text.length && !/\s/.test(text[at] ?? "")) {
      QUOTE.lastIndex = at;
      const mark = QUOTE.exec(text)?.[0];
      if (mark === undefined) {
        const isSubstitution = text[at] === "$" && /[({]/.test(text[at + 1] ?? "");
        at = isSubstitution ? this.substitutionEnd(at + 1) : at + (text[at] === "\\" ? 2 : 1);
        continue;
      }
      const after = at + mark.length;
      if (at > from && mark.startsWith("\\")) at = after;
      // This mark closes a quotation that began before the password.
      else if (at > from && !used.has(mark) && /^[\s;|&),]?$/.test(text[after] ?? "")) break;
      else at = this.quotationEnd(after, mark) ?? (at === from ? text.length : after);
      used.add(mark);
    }
    return Math.min(at, text.length);
  }

  /** Before the first of some characters. */
  endAt(from: number, stop: RegExp): number {
    let at = from;
    while (at < this.text.length && !stop.test(this.text[at] ?? "")) at++;
    return at;
  }
}

/** Masks what follows each match of `lead`, up to the place that `endOf` gives. */
function maskAfter(
  text: string,
  lead: RegExp,
  endOf: (line: Line, from: number, match: RegExpExecArray) => number,
): string {
  const line = new Line(text);
  const parts: string[] = [];
  let done = 0;
  lead.lastIndex = 0;
  for (let match = lead.exec(text); match; match = lead.exec(text)) {
    const from = lead.lastIndex;
    const end = endOf(line, from, match);
    if (end === from) continue;
    parts.push(text.slice(done, from), match[2] ? `'${MASK}'` : MASK);
    lead.lastIndex = done = end;
  }
  return parts.join("") + text.slice(done);
}

/** Everything between the user's name and the word's last "@" goes, however badly the password is escaped. */
function maskUrl(word: string): string {
  const end = word.lastIndexOf("@");
  const user = end > 0 && URL_USER.exec(word.slice(0, end + 1));
  const from = user ? user.index + user[0].length : end;
  return from < end ? word.slice(0, from) + MASK + word.slice(end) : word;
}

function passwordFileEnd(line: Line, from: number, { index }: RegExpExecArray): number {
  const before = line.text[index - 1] ?? "";
  if (before === "'" || before === '"') return (line.quotationEnd(from, before) ?? line.text.length + 1) - 1;
  // On a line of its own, the password may hold spaces.
  return index < 100 && /^[\s>]*$/.test(line.text.slice(0, index)) ? line.text.length : line.wordEnd(from);
}

function wrappedEnd({ text }: Line, from: number): number {
  const [rest = ""] = text.slice(from, from + 4096).split(/[\r\n]/, 1);
  return from + new Line(rest).wordEnd(0);
}

/** Before the mark that closes an SQL literal, or the end of its line. */
function literalEnd({ text }: Line, from: number, [, tag]: RegExpExecArray): number {
  const [rest = ""] = text.slice(from, from + 4096).split(/[\r\n]/, 1);
  const end = tag ? rest.indexOf(tag) : rest.replaceAll("''", "  ").indexOf("'");
  return from + (end < 0 ? rest.length : end);
}

function maskLine(text: string): string {
  if (!MAY_HOLD_ONE.test(text)) return text;
  const withoutUrls = /:\\?\/\\?\//.test(text) ? text.replace(/\S+/g, maskUrl) : text;
  const withoutValues = maskAfter(withoutUrls, LEAD, (line, from, [, query, sql]) => {
    if (query) return line.endAt(from, /[\s&'"]/);
    if (!sql) return line.text.length === from + 1 && line.text[from] === "\\" ? from : line.wordEnd(from);
    // Inside another literal, as in DO or EXECUTE, every mark is doubled, and the password may reach to the last one.
    if (/^''(?:[^\s;,)]|.{1,200}'')/.test(line.text.slice(from, from + 204))) {
      const last = line.text.lastIndexOf("'");
      return /[^']/.test(line.text.slice(from, last)) ? last + 1 : line.text.length;
    }
    let end = from;
    // SQL doubles a quotation mark to escape it.
    while (line.text[end] === "'") end = line.quotationEnd(end + 1, "'") ?? line.text.length;
    return end;
  });
  return maskAfter(withoutValues, PASSWORD_FILE_LINE, passwordFileEnd);
}

/**
 * Replaces passwords in URLs, connection strings, environment settings, SQL, a column and the lines of a password file. Lines
 * stay where they were.
 */
export function maskPasswords(text: string): string {
  if (!MAY_HOLD_ONE.test(text)) return text;
  return maskAfter(maskAfter(maskColumns(text, MASK), WRAPPED, wrappedEnd), SQL_LITERAL, literalEnd).replace(
    /[^\r\n]+/g,
    maskLine,
  );
}

function maskLiteral(literal: string): string {
  if (!MAY_HOLD_ONE.test(literal)) return literal;
  try {
    return JSON.stringify(maskPasswords(JSON.parse(literal)));
  } catch {
    return maskPasswords(literal);
  }
}

/** Masks inside each string of a JSON text, and the value of a field such as "password", so that the text stays JSON. */
export function maskPasswordsInJson(json: string): string {
  if (!MAY_HOLD_ONE.test(json)) return json;
  const parts: string[] = [];
  let done = 0;
  for (let start = json.indexOf('"'); start >= 0; start = json.indexOf('"', done)) {
    let end = start + 1;
    while (end < json.length && json[end] !== '"' && json[end] !== "\n") end += json[end] === "\\" ? 2 : 1;
    const [between, literal] = [json.slice(done, start), json.slice(start, end + 1)];
    const name = parts.at(-1) ?? "";
    const isPassword =
      /^\s*:\s*$/.test(between) &&
      (/password"$/i.test(name) || SECRET_FIELD.test(name)) &&
      !literal.startsWith(`"${MASK}`);
    parts.push(maskPasswords(between), isPassword ? `"${MASK}"` : maskLiteral(literal));
    done = end + 1;
  }
  return parts.join("") + maskPasswords(json.slice(done));
}

export function maskPasswordsIn<T>(data: T): T {
  return JSON.parse(maskPasswordsInJson(JSON.stringify(data)));
}
