/** What a SQL client prints around a result: prompts, progress and footers. */
import { encodeText } from "../../table/dictionary.ts";
import { QueryError } from "../../values/errors.ts";
import { shorten } from "../../values/wording.ts";
import { LF } from "../ascii.ts";
import type { Notes } from "../notes.ts";
import { textBetween } from "../utf8.ts";

const anyOf = (...patterns: RegExp[]) =>
  new RegExp(`^(?:${patterns.map(({ source }) => source).join("|")})`, "i");

const PROMPT = anyOf(
  /[\w-]+[=-][*!]?[#>](?: |$)/,
  /(?:sqlite|mysql|beeline|scala|hive|spark-sql|trino|presto)(?::\w+| \(\w+\))?>(?: |$)/,
  /(?:MariaDB|MySQL) \[.*?\]>|\d+: jdbc:\S+?>|>>>(?: |$)/,
  // These are too short to be told from data without what was typed after them.
  /(?:>|(?:\w+ )?D) (?:select|with|from|values)\b/,
  /[$%] (?:psql|sqlite3|mysql|duckdb|beeline|hive|spark-sql) /,
);
/** The rest of a statement, and what Hive prints before its rows. */
const PROGRESS = anyOf(
  /\s*(?:\.\.\.|-)?> /,
  /[\w-]+[-('"][#>] /,
  /(?:\. )+\.?>/,
  /OK\s*$/,
  /(?:INFO|WARN) +:/,
);
const FOOTER = anyOf(
  /\(\d+ rows?(?: affected)?\)\s*$/,
  /[\d,]+ rows?(?:\(s\))? (?:in set|selected|fetched)/,
  /Empty set \(/,
  /only showing top \d+ rows?/,
  /Time(?: taken)?: [\d.]+ (?:ms|seconds)/,
  /Elapsed [\d.]+ seconds/,
);
/** Prompts and footers are looked for this far from each end of the text. */
const MARGIN = 2 ** 14;

export function isPrompt(line: string): boolean {
  return PROMPT.test(line);
}

export function isFooter(line: string): boolean {
  return FOOTER.test(line);
}

/** How many rows a footer says there are. */
export function rowsCounted(line: string): number | undefined {
  const count = /^\s*(?:\(|only showing top )?([\d,]+) row/.exec(line)?.[1];
  return count === undefined ? undefined : Number(count.replaceAll(",", ""));
}

/** psql's \x, MySQL's \G and Spark's vertical mode. Read as delimited text, these would give nonsense. */
const RECORD_HEADING = /^(?:-\[ RECORD 1 \]|\*+ 1\. row \*+|-RECORD 0-)/;

/** Delimited rows without the session around them. The lines above are left blank, so that rows keep their numbers. */
export function withoutTranscript(bytes: Uint8Array, notes: Notes): Uint8Array {
  const opening = textBetween(bytes, 0, MARGIN).split(/(?<=\n)/);
  const hasPrompt = isPrompt(opening.find((line) => line.trim() !== "") ?? "");
  const isTalk = (line: string) => line.trim() === "" || isPrompt(line.trimEnd()) || PROGRESS.test(line);
  const above = hasPrompt ? takeWhile(opening, isTalk) : [];
  const start = byteLength(above);
  if (RECORD_HEADING.test(opening.slice(above.length).join("").trimStart()))
    throw new QueryError(
      "unsupported",
      "it is printed one record at a time; print it as a table, with a line for each row",
    );

  const closing = textBetween(bytes, Math.max(start, bytes.length - MARGIN), bytes.length)
    .split(/(?<=\n)/)
    .reverse();
  const below = takeWhile(
    closing,
    (line) => line.trim() === "" || isFooter(line) || (hasPrompt && isPrompt(line.trimEnd())),
  );
  const last = below.findLast((line) => line.trim() !== "");
  if (last !== undefined)
    notes.add(`The client's closing line ("${shorten(last.trim(), 40)}") was left out.`);
  const end = bytes.length - byteLength(below.slice(0, last === undefined ? 0 : below.lastIndexOf(last) + 1));
  if (above.length === 0) return bytes.subarray(0, end);
  return bytes.slice(start - above.length, end).fill(LF, 0, above.length);
}

function byteLength(lines: readonly string[]): number {
  return encodeText(lines.join("")).length;
}

function takeWhile(lines: readonly string[], matches: (line: string) => boolean): readonly string[] {
  const end = lines.findIndex((line) => !matches(line));
  return end < 0 ? lines : lines.slice(0, end);
}
