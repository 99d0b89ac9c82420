import { QueryError, query } from "../index.ts";

/** A query's answer or error kind, in the recordings' form. */
export function outcome(table, sql, options) {
  try {
    const result = query(table, sql, options);
    return { types: result.types, rows: result.toText() };
  } catch (error) {
    if (error instanceof QueryError) return { error: error.kind };
    throw error;
  }
}
