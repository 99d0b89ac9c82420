import { textRows } from "../../table/text.ts";
import { cellsOfTexts } from "../../table/text-cells.ts";
import { attempt, QueryError } from "../../values/errors.ts";
import { type SqlType, VARCHAR } from "../../values/types.ts";
import { Notes } from "../notes.ts";
import { inferTable } from "./infer-table.ts";

export interface InferredCells {
  readonly type: SqlType;
  /** Each cell in the type's own text form. */
  readonly texts: readonly (string | null)[];
}

/** One column, typed as it would be in a CSV file. With nobody to ask, an ambiguous one stays text. */
export function inferCells(texts: readonly (string | null)[]): InferredCells {
  const source = { rowCount: texts.length, locate: String, usesCommas: true };
  const column = { name: "cells", read: () => ({ cells: cellsOfTexts(texts) }) };
  const table = attempt(() => inferTable([column], source, {}, new Notes()));
  if (table instanceof QueryError) return { type: VARCHAR, texts };
  return { type: table.columns[0].type, texts: textRows(table).map(([text]) => text) };
}
