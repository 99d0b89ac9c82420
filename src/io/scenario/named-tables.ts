import { DIALECTS } from "../../dialects/index.ts";
import { tokenize } from "../../sql/lexer.ts";
import { attempt, QueryError } from "../../values/errors.ts";
import type { Scenario } from "./scenario.ts";

/** The tables whose names are in the SQL. It binds nothing, so a column of the same name counts too. */
export function namedTables({ sql, dialect, sheets }: Scenario): string[] {
  const tokens = attempt(() => tokenize(sql, () => DIALECTS[dialect].rules));
  if (tokens instanceof QueryError) return [];
  const names = tokens.filter(({ kind }) => kind === "word" || kind === "name");
  const written = new Set(names.map(({ text }) => text.toLowerCase()));
  return sheets.map(({ name }) => name).filter((name) => written.has(name.toLowerCase()));
}
