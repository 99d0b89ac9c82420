import type { DialectId } from "../../dialects/dialect.ts";
import { configure, type QueryOptions } from "../../engines/options.ts";
import { attempt, QueryError } from "../../values/errors.ts";
import { checkSqlLength } from "../../values/limits.ts";
import { spanLength } from "../../values/span.ts";
import { currentTime } from "../../values/time.ts";
import { formatCount } from "../../values/wording.ts";
import { LONGEST_PART } from "./draft.ts";
import { guessDialect } from "./guess-dialect.ts";
import { type Part, preparePart } from "./prepare.ts";
import { type Listed, listed, readScript } from "./script.ts";

export interface FailedPart extends Listed {
  /** Its span is in the pasted text. */
  readonly error: QueryError;
}

export interface ImportedSql {
  readonly dialect: DialectId;
  /** The spellings that the dialect was guessed from. */
  readonly clues: readonly string[];
  /** Those that run, in the order in which they start. */
  readonly parts: readonly Part[];
  readonly failed: readonly FailedPart[];
}

/** Rows are made for this many parts, or for fewer that take this much work, which is some seconds' worth. */
const MAX_PARTS = 1_000;
const MAX_WORK = 8_000_000;
const WORK_PER_CHARACTER = 30;

/** Finds the parts of any SQL, and gives each the tables that it needs. No text makes it throw. */
export async function importSql(
  text: string,
  options: Pick<QueryOptions, "dialect" | "now"> = {},
): Promise<ImportedSql> {
  const { dialect: given, now = startOfToday() } = configure(options);
  if (typeof text !== "string") throw new QueryError("argument", "importSql takes the SQL as a string");
  const error = attempt(() => checkSqlLength(text));
  if (error) {
    const whole = {
      kind: "query",
      label: "Whole text",
      span: { start: 0, end: text.length },
      line: 1,
    } as const;
    return { dialect: given, clues: [], parts: [], failed: [{ ...whole, error }] };
  }
  const { dialect, clues } = options.dialect ? { dialect: given, clues: [] } : guessDialect(text);
  const script = readScript(text, { dialect, now });
  const tooMany = new QueryError(
    "limit",
    `rows are made for up to ${formatCount(MAX_PARTS)} parts at a time, and fewer if they are large; give this one by itself`,
  );

  const parts: Part[] = [];
  const failed: FailedPart[] = [];
  let work = 0;
  for (const [index, found] of script.parts.entries()) {
    const hasRoom = index < MAX_PARTS && work < MAX_WORK;
    const prepared = hasRoom ? attempt(() => preparePart(script, index)) : tooMany;
    if (prepared instanceof QueryError) failed.push({ ...listed(found), error: prepared });
    else if (prepared.failure) failed.push({ ...listed(found), error: prepared.failure });
    else parts.push(prepared.part);
    work += WORK_PER_CHARACTER * Math.min(LONGEST_PART, spanLength(found.span));
    work += prepared instanceof QueryError ? 0 : prepared.work;
  }
  return { dialect, clues, parts, failed };
}

/** So that the same text gives the same rows all day. */
function startOfToday(): string {
  return `${currentTime().slice(0, 10)} 00:00:00`;
}
