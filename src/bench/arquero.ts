import { table as arqueroTable, type ColumnTable } from "arquero";
import type { Table } from "../table/table.ts";
import { type Contender, contender, type Plain, plainColumns } from "./answers.ts";

/** Arquero gets plain numbers, in typed arrays where there are no NULLs. */
export function arqueroContender(table: Table, run: (table: ColumnTable) => ColumnTable): Contender {
  const columns = plainColumns(table).map(
    (cells, index) => [table.columns[index].name, packed(cells)] as const,
  );
  const loaded = arqueroTable(new Map(columns));
  const convert = (result: ColumnTable) =>
    result.columnNames().map((name) => Array.from(result.array(name) as Plain[], (cell) => cell ?? null));
  return contender("Arquero", () => run(loaded), convert);
}

function packed(cells: Plain[]): Plain[] | Int32Array | Float64Array {
  if (!cells.every((cell) => typeof cell === "number")) return cells;
  return cells.every((cell) => cell === (cell | 0)) ? Int32Array.from(cells) : Float64Array.from(cells);
}
