/** The rows on which dialects differ, as a small table with a column for each dialect. */

import { isOnePass } from "../../plan/prepare.ts";
import type { Table } from "../../table/table.ts";
import { QueryError } from "../../values/errors.ts";
import { formatValue } from "../../values/text-form.ts";
import { typeName } from "../../values/types.ts";
import { plural, shorten } from "../../values/wording.ts";
import { cellReader } from "../row-run.ts";
import { isOurRow, NO_ROW } from "./answers.ts";
import type { Comparison, DialectAnswer } from "./compare.ts";
import { comparable } from "./row-keys.ts";

const MAX_ROWS = 6;
const MAX_COLUMNS = 3;
/** Beside a failure, these many rows show what the others give. */
const ROWS_BESIDE_FAILURE = 3;

const LONG_FRACTION = /^(-?\d+\.\d{4})\d{3,}$/;

interface TableLine {
  readonly label: string;
  /** The column that it is about, or the row's values. */
  readonly detail?: string;
  /** For each dialect, ours first. */
  readonly cells: readonly { readonly text: string; readonly differs: boolean }[];
}

export interface DifferenceTable {
  readonly lines: readonly TableLine[];
  /** Rows that differ, and are not shown. */
  readonly moreRows: number;
}

/** Cells with equal keys are the same answer. */
interface Cell {
  readonly text: string;
  readonly key?: unknown;
}

const FAILS: Cell = { text: "fails", key: Symbol() };

/** A long fraction is cut short, unless it differs from another only in its last digits. */
function marked(cells: readonly Cell[]): TableLine["cells"] {
  const brief = ({ text }: Cell) => text.replace(LONG_FRACTION, "$1…");
  const start = ({ text }: Cell) => /^-?\d+\.\d{4}/.exec(text)?.[0] ?? text;
  const isClear = cells.every((a) => cells.every((b) => a.key === b.key || start(a) !== start(b)));
  return cells.map((cell) => ({
    text: isClear ? brief(cell) : cell.text,
    differs: cell.key !== cells[0].key,
  }));
}

function cellOf(table: Table, column: number, row: number): Cell {
  const { type } = table.columns[column];
  const value = cellReader(table)(column, row);
  const text = formatValue(value, type);
  return { text: text === null ? "NULL" : shorten(text || "''", 32), key: comparable(value, type) };
}

function rowText(table: Table, row: number): string {
  return shorten(table.columns.map((_, column) => cellOf(table, column, row).text).join(", "), 40);
}

/** The row that a dialect failed on, where the result's rows are the table's. */
function failingRow({ answer, statement }: DialectAnswer, base: Table): number[] {
  if (!(answer instanceof QueryError) || answer.row === undefined || statement instanceof QueryError)
    return [];
  return isOnePass(statement) && statement.tables[0].table.rowCount === base.rowCount ? [answer.row] : [];
}

/** The columns that a query computes say more than those that it only hands on. */
function computedColumns({ statement }: DialectAnswer, { columns }: Table): number[] {
  const stored =
    statement instanceof QueryError ? [] : statement.tables.flatMap(({ table }) => table.columns);
  const computed = [...columns.keys()].filter((at) => !stored.some(({ name }) => name === columns[at].name));
  return computed.length > 0 ? computed : [0];
}

/** `telling` are rows of ours that must be among those shown. */
export function differenceTable(
  { trials, answers }: Comparison,
  telling: readonly number[],
): DifferenceTable {
  // If ours fails, the first that has rows stands in for it.
  const anchor = answers.find(({ answer }) => !(answer instanceof QueryError));
  if (!anchor || anchor.answer instanceof QueryError) return { lines: [], moreRows: 0 };
  const base = anchor.answer;
  const sides = answers.map(({ answer, rows }) =>
    answer instanceof QueryError ? undefined : { table: answer, lines: trials.differing(anchor.rows, rows) },
  );
  type Side = NonNullable<(typeof sides)[number]>;
  const across = (cell: (side: Side) => Cell) => marked(sides.map((side) => (side ? cell(side) : FAILS)));
  const hasDifference = (cell: (side: Side) => Cell) =>
    new Set(sides.flatMap((side) => (side ? [cell(side).key] : []))).size > 1;

  const differing = new Set(sides.flatMap((side) => [...(side?.lines.keys() ?? [])]));
  const wanted = new Set([...answers.flatMap((each) => failingRow(each, base)), ...telling, ...differing]);
  if (wanted.size === 0 && sides.includes(undefined))
    for (let row = 0; row < Math.min(base.rowCount, ROWS_BESIDE_FAILURE); row++) wanted.add(row);
  const placeOf = (line: number) => (isOurRow(line) ? line : base.rowCount);
  const shown = [...wanted].slice(0, MAX_ROWS).sort((a, b) => placeOf(a) - placeOf(b));

  const columns = new Set<number>();
  const linesOfRow = (line: number): TableLine[] => {
    const has = ({ lines }: Side) => (isOurRow(line) ? lines.get(line) !== NO_ROW : lines.has(line));
    const label = isOurRow(line) ? `row ${line}` : "another row";
    const presence = (side: Side) => ({ text: has(side) ? "present" : "missing", key: has(side) });
    if (!isOurRow(line)) {
      const { table, lines } = sides.find((side) => side && has(side)) as Side;
      return [{ label, detail: rowText(table, lines.get(line) as number), cells: across(presence) }];
    }
    // An answer of another length has the row elsewhere, if at all.
    const valueIn = (column: number) => (side: Side) =>
      cellOf(side.table.rowCount === base.rowCount ? side.table : base, column, line);
    const changed = [...base.columns.keys()].filter((column) => hasDifference(valueIn(column)));
    if (changed.length === 0 && hasDifference(presence))
      return [{ label, detail: rowText(base, line), cells: across(presence) }];
    return (changed.length > 0 ? changed : computedColumns(anchor, base))
      .slice(0, MAX_COLUMNS)
      .map((column) => {
        columns.add(column);
        const cells = across((side) => (has(side) ? valueIn(column)(side) : presence(side)));
        return {
          label,
          detail: base.columns.length > 1 ? shorten(base.columns[column].name, 24) : undefined,
          cells,
        };
      });
  };

  const count = ({ table }: Side) => ({ text: plural(table.rowCount, "row"), key: table.rowCount });
  const counts =
    hasDifference(count) || base.rowCount === 0 ? [{ label: "in all", cells: across(count) }] : [];
  const rows = shown.flatMap(linesOfRow);

  const typeIn = (column: number) => (side: Side) => {
    const text = typeName(side.table.columns[column].type);
    return { text, key: text };
  };
  const types = [...(wanted.size > 0 ? columns : base.columns.keys())]
    .filter((column) => hasDifference(typeIn(column)))
    .slice(0, MAX_COLUMNS)
    .map((column) => ({
      label: "type",
      detail: base.columns.length > 1 ? shorten(base.columns[column].name, 24) : undefined,
      // Another type is not another answer.
      cells: sides.map((side) => ({ text: side ? typeIn(column)(side).text : "", differs: false })),
    }));
  const isQuiet = wanted.size === 0 && !sides.includes(undefined);
  return { lines: [...(isQuiet ? [] : counts), ...rows, ...types], moreRows: wanted.size - shown.length };
}
