import { type Execution, execute } from "../engines/execute.ts";
import type { Configuration } from "../engines/options.ts";
import type { Query } from "../sql/query.ts";
import { columnOf } from "../table/table.ts";
import { vectorOf } from "../table/vector.ts";
import { INT } from "../values/types.ts";
import { cellReader } from "./row-run.ts";

/** The same filter, with each row's number as the only output. So it is the engine that says which rows it keeps. */
export function selectRowNumbers({ table, filter }: Query): Query {
  const name = "row number";
  const numbers = columnOf(name, {
    ...vectorOf(INT, []),
    values: new Int32Array(table.rowCount).map((_, row) => row),
  });
  const expr = {
    kind: "column",
    index: table.columns.length,
    name,
    type: INT,
    span: { start: 0, end: 0 },
  } as const;
  return {
    table: { columns: [...table.columns, numbers], rowCount: table.rowCount },
    filter,
    outputs: [{ name, expr }],
    aggregates: [],
    offset: 0,
    limit: Infinity,
  };
}

/** The table row that a result row came from. An aggregate comes from all of them, so it gives the first. */
export function* sourceOfResultRow(
  query: Query,
  configuration: Configuration,
  resultRow: number,
): Execution<number> {
  const offset = query.aggregates.length > 0 ? 0 : query.offset + resultRow;
  const found = yield* execute({ ...selectRowNumbers(query), offset, limit: 1 }, configuration);
  return found.rowCount === 0 ? 0 : Number(cellReader(found)(0, 0));
}
