import { QueryError } from "./errors.ts";

/** Input past these is refused with a `limit` error. Below them, time and memory grow linearly. */
export const LIMITS = {
  sqlLength: 2 ** 20,
  nesting: 256,
  tablesInFrom: 256,
  /** In one scenario. */
  tables: 64,
  fileBytes: 500 * 2 ** 20,
  rows: 20_000_000,
  columns: 2_000,
  tableBytes: 1.5 * 2 ** 30,
  /** Characters in one computed text value. Nested `replace` calls would otherwise grow exponentially. */
  textLength: 2 ** 24,
  /** Characters that all the calls on one batch may compute between them. */
  batchText: 2 ** 29,
} as const;

export const SQL_TOO_LONG = "the SQL may be 1 MB long";

export function checkSqlLength(sql: string): void {
  if (sql.length > LIMITS.sqlLength) throw new QueryError("limit", SQL_TOO_LONG, { start: 0, end: 1 });
}
