import { listInTurns } from "../../table/in-turns.ts";
import { cellsOfTexts } from "../../table/text-cells.ts";
import { valueReader } from "../../table/vector.ts";
import { attempt, QueryError } from "../../values/errors.ts";
import type { Execution } from "../../values/execution.ts";
import { formatValue } from "../../values/text-form.ts";
import { type SqlType, VARCHAR } from "../../values/types.ts";
import { Notes } from "../notes.ts";
import { inferTable } from "./infer-table.ts";

interface InferredCells {
  readonly type: SqlType;
  /** Each cell in the type's own text form. */
  readonly texts: readonly (string | null)[];
}

/** One column, typed as it would be in a CSV file. With nobody to ask, an ambiguous one stays text. */
export function* inferCells(texts: readonly (string | null)[]): Execution<InferredCells> {
  const source = { rowCount: texts.length, locate: String, usesCommas: true };
  const column = { name: "cells", read: () => ({ cells: cellsOfTexts(texts) }) };
  const table = attempt(() => inferTable([column], source, {}, new Notes()));
  if (table instanceof QueryError) return { type: VARCHAR, texts };
  const [{ type }] = table.columns;
  const read = valueReader(table.columns[0]);
  return { type, texts: yield* listInTurns(texts.length, (row) => formatValue(read(row), type)) };
}
