/** Our answer beside DuckDB's, cell by cell. */
import { expressionsOf, type Query, scanPass } from "../sql/query.ts";
import { textRows } from "../table/text.ts";
import { equal } from "../values/compare.ts";
import { QueryError } from "../values/errors.ts";
import { parseList } from "../values/list.ts";
import { parseDatum } from "../values/text-form.ts";
import { isList, isNumeric, isTemporal, type SqlType, TIMESTAMP } from "../values/types.ts";
import type { Answer } from "./check.ts";
import { knownDifferences } from "./duckdb-dialect.ts";

export const MOST_COMPARED_ROWS = 10_000;
const MOST_SHOWN_ROWS = 16;

type Cell = string | null;

/** DuckDB's first rows as text, or its error. */
export type TheirAnswer =
  { readonly rows: readonly (readonly Cell[])[]; readonly rowCount: number } | { readonly error: string };

export interface ComparedCell {
  /** Undefined where that side has no such row. */
  readonly ours?: Cell;
  readonly theirs?: Cell;
  readonly differs: boolean;
}

export interface Opinion {
  /** Each side's row count, or its error. */
  readonly ours: number | string;
  readonly theirs: number | string;
  readonly names: readonly string[];
  /** How many rows, at most, were compared. */
  readonly comparedRows: number;
  readonly differingCells: number;
  /** The first rows, or where there are many, the first that differ. */
  readonly rows: readonly { readonly row: number; readonly cells: readonly ComparedCell[] }[];
  /** The known differences that could explain what differs. */
  readonly notes: readonly string[];
}

/** Types are not compared, so 3 is 3.0. */
function sameCell(ours: Cell, theirs: Cell, type: SqlType): boolean {
  if (ours === null || theirs === null || ours === theirs) return ours === theirs;
  if (isList(type)) {
    const bare = (text: string) => text.replace(/['\\]/g, "");
    return (
      bare(
        `[${parseList(ours)
          .map((item) => item ?? "NULL")
          .join(", ")}]`,
      ) === bare(theirs)
    );
  }
  if (type.kind === "DOUBLE" || isTemporal(type)) {
    const [a, b] = [ours, theirs].map((text) => parseDatum(text, type.kind === "DOUBLE" ? type : TIMESTAMP));
    return a !== undefined && b !== undefined && equal(a, b);
  }
  const trimmed = (text: string) =>
    text
      .replace(/(\.\d*?)0+$/, "$1")
      .replace(/\.$/, "")
      .replace(/^-0$/, "0");
  return isNumeric(type) && trimmed(ours) === trimmed(theirs);
}

export function compareAnswers(query: Query, ours: Answer, theirs: TheirAnswer): Opinion {
  const names = query.outputs.map(({ name }) => name);
  const sides = {
    comparedRows: MOST_COMPARED_ROWS,
    ours: ours instanceof QueryError ? ours.message : ours.rowCount,
    theirs: "error" in theirs ? theirs.error : theirs.rowCount,
  };
  const everything = [...expressionsOf(scanPass(query)), ...query.outputs.map(({ expr }) => expr)];
  if (ours instanceof QueryError || "error" in theirs) {
    const bothFail = ours instanceof QueryError && "error" in theirs;
    return {
      ...sides,
      names,
      differingCells: 0,
      rows: [],
      notes: bothFail ? [] : knownDifferences(everything, query),
    };
  }

  const ourRows = textRows(ours, 0, MOST_COMPARED_ROWS);
  const compared = Array.from({ length: Math.max(ourRows.length, theirs.rows.length) }, (_, row) => {
    const cells = ours.columns.map(({ type }, column): ComparedCell => {
      const [a, b] = [ourRows[row]?.[column], theirs.rows[row]?.[column]];
      return { ours: a, theirs: b, differs: a === undefined || b === undefined || !sameCell(a, b, type) };
    });
    return { row, cells };
  });
  const differing = compared.filter(({ cells }) => cells.some(({ differs }) => differs));
  const suspects = query.outputs.filter((_, column) => differing.some(({ cells }) => cells[column].differs));
  // A column that only passes through can differ only because other rows were kept.
  const isLocal =
    sides.ours === sides.theirs &&
    query.aggregates.length === 0 &&
    suspects.every(({ expr }) => expr.kind !== "column");
  const isSame = differing.length === 0 && sides.ours === sides.theirs;
  return {
    ...sides,
    names,
    differingCells: differing.flatMap(({ cells }) => cells).filter(({ differs }) => differs).length,
    rows: (compared.length <= MOST_SHOWN_ROWS || isSame ? compared : differing).slice(0, MOST_SHOWN_ROWS),
    notes: isSame ? [] : knownDifferences(isLocal ? suspects.map(({ expr }) => expr) : everything, query),
  };
}
