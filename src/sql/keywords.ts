import { QueryError, type Span } from "../values/errors.ts";

/** Words that cannot be a name unless quoted. */
export const RESERVED = new Set(
  `SELECT FROM WHERE AS CASE WHEN THEN ELSE END AND OR NOT IS NULL TRUE FALSE IN BETWEEN LIKE ILIKE
   DISTINCT LIMIT VALUES`.split(/\s+/),
);

/** Words with a meaning in some places only. */
export const OTHER_KEYWORDS = ["UNKNOWN", "FILTER", "ESCAPE", "OFFSET", "CAST", "TRY_CAST", "EXTRACT"];

/** SQL that is out of scope, by the word that starts it. */
export const OUT_OF_SCOPE = new Map([
  ...["JOIN", "INNER", "LEFT", "RIGHT", "FULL", "CROSS", "NATURAL", "LATERAL"].map(
    (word) => [word, "JOIN"] as const,
  ),
  ["GROUP", "GROUP BY"],
  ["ORDER", "ORDER BY"],
  ["SORT", "SORT BY"],
  ["OVER", "OVER (a window function)"],
  ...`HAVING UNION INTERSECT EXCEPT WINDOW QUALIFY WITH INSERT UPDATE DELETE CREATE DROP ALTER EXPLAIN
      RLIKE REGEXP SIMILAR COLLATE`
    .split(/\s+/)
    .map((word) => [word, word] as const),
]);

/** The name as it must be written in SQL. */
export function quoteName(name: string): string {
  const isPlain = /^[\p{L}_][\p{L}\p{N}_]*$/u.test(name) && !RESERVED.has(name.toUpperCase());
  return isPlain ? name : `"${name.replaceAll('"', '""')}"`;
}

const NO_CLOCK = "a query here has no clock, so write the date or time as a literal";

/** What to say about names from other systems, in place of a guess at a misspelling. */
const ELSEWHERE = new Map([
  ...["now", "current_date", "current_timestamp"].map((name) => [name, NO_CLOCK] as const),
  ["isnull", "write x IS NULL"],
  ["isnotnull", "write x IS NOT NULL"],
  ...["rlike", "regexp", "similar", "regexp_like"].map((name) => [name, "use LIKE or ILIKE"] as const),
]);

export function fromElsewhere(name: string, span: Span): QueryError | undefined {
  const advice = ELSEWHERE.get(name.toLowerCase());
  return advice ? new QueryError("unsupported", `\`${name}\` is not supported; ${advice}`, span) : undefined;
}
