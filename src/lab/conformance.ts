/** Holds the product to one line of a recordings file. */
import { drain, execute } from "../engines/execute.ts";
import { configure } from "../engines/options.ts";
import { ENGINES } from "../engines/registry.ts";
import { bindQuery } from "../sql/bind.ts";
import { buildTable, type ColumnInput } from "../table/build.ts";
import { textRows } from "../table/text.ts";
import { attempt, QueryError } from "../values/errors.ts";
import { typeName } from "../values/types.ts";
import { firstDifference } from "./difference.ts";
import { checkHiveCase } from "./hive/recording.ts";

interface SqlCase {
  readonly columns: readonly ColumnInput[];
  readonly sql: string;
  readonly expect: object;
}

/** `failure` is absent if the case passes. A line that is no case fails too. */
export function checkRecording(line: string): { id?: string; failure?: string } {
  let id: string | undefined;
  try {
    const recorded = JSON.parse(line);
    id = recorded?.id;
    if (recorded?.initial && recorded.steps) return { id, failure: checkHiveCase(recorded) };
    if (recorded?.columns && recorded.expect) return { id, failure: checkSqlCase(recorded) };
    return { id, failure: "neither a Hive case (initial, steps) nor a SQL case (columns, sql, expect)" };
  } catch (error) {
    return { id, failure: String(error) };
  }
}

/** Every engine has to give the recorded answer. */
function checkSqlCase({ columns, sql, expect }: SqlCase): string | undefined {
  const table = buildTable(columns);
  for (const { id: engine } of ENGINES) {
    const configuration = configure({ engine });
    const result = attempt(() => drain(execute(bindQuery(table, sql, configuration.dialect), configuration)));
    const outcome =
      result instanceof QueryError
        ? { error: result.kind }
        : { types: result.columns.map(({ type }) => typeName(type)), rows: textRows(result) };
    const difference = firstDifference(expect, outcome);
    if (difference)
      return `${engine}: ${difference}${result instanceof QueryError ? ` (${result.message})` : ""}`;
  }
  return undefined;
}
