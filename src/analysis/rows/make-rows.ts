/** Rows for a query's tables that tell its story. */

import { columnsOf, conjunctsOf, nodesOf } from "../../sql/expression.ts";
import type { Statement } from "../../sql/query.ts";
import type { Table } from "../../table/table.ts";
import { TableWriter } from "../../table/writer.ts";
import { groupBy } from "../../values/group-by.ts";
import type { Value } from "../../values/types.ts";
import { equatedBy, type FlatQuery, flatten } from "./flatten.ts";
import type { Goal } from "./goals.ts";
import type { Shape } from "./infer-tables.ts";
import { ordinaryValue } from "./names.ts";
import type { Searched } from "./search.ts";
import { Story } from "./story.ts";
import type { Change, Trial } from "./trial.ts";

const MAX_COPIES = 24n;
/** A key that must differ from its partner is taken from this far on, where no other row's key is. */
const STRANGER = 90;

export function tableOfRows({ columns }: Pick<Shape, "columns">, rows: readonly (readonly Value[])[]): Table {
  const writer = new TableWriter(columns, "this table");
  for (const row of rows) writer.add(row);
  return writer.finish();
}

interface MadeRows extends Pick<Story, "work" | "isCutShort"> {
  /** How many wide rows there are. */
  readonly length: number;
  /** A table's share of the first `count` of them. */
  readonly table: (shape: Shape, count: number) => Table;
}

/** The statement is bound to tables of these shapes. */
export function makeRows(statement: Statement, shapes: readonly Shape[]): MadeRows {
  const query = flatten(statement);
  const shapeOf = (table: number) => shapes.find(({ name }) => name === statement.tables[table].name);
  const columns = query.columns.map(({ origin, ...field }): Searched => {
    if (origin) return shapeOf(origin.table)?.columns[origin.column] ?? { ...field, allows: () => false };
    return { ...field, allows: (count) => typeof count === "bigint" && count >= 1n && count <= MAX_COPIES };
  });
  const isWhole = query.reads.length > 1 || query.copies !== undefined;
  const story = new Story(query, columns);
  const told = story.tell(isWhole);
  const rows = isWhole ? told.map((row, serial) => withOwnKeys(row, serial, query, story.goals)) : told;

  const tuplesOf = (shape: Shape, { row }: Trial): Value[][] =>
    query.reads.flatMap(({ table, start }, read) => {
      const copies = read === 0 && query.copies !== undefined ? Number(row[query.copies]) : 1;
      const tuple = row.slice(start, start + shape.columns.length);
      return shapeOf(table) === shape ? Array.from({ length: copies }, () => tuple) : [];
    });
  const table = (shape: Shape, count: number) =>
    tableOfRows(
      shape,
      rows.slice(0, count).flatMap((row) => tuplesOf(shape, row)),
    );
  return { length: rows.length, table, work: story.work, isCutShort: story.isCutShort };
}

/** The wide rows are cut into their tables, where each must join with its own pieces only. So each gets keys of its own. */
function withOwnKeys(row: Trial, serial: number, query: FlatQuery, goals: readonly Goal[]): Trial {
  const met = goals.filter(({ want }) => row.meets(want));
  const exprs = [...query.filters.flatMap(conjunctsOf), ...query.outputs];
  const isAsGood = (changed: Trial) =>
    met.every(({ want }) => changed.meets(want)) &&
    query.filters.every((condition) => changed.valueOf(condition) === row.valueOf(condition)) &&
    exprs.every((expr) => changed.valueOf(expr) !== undefined || row.valueOf(expr) === undefined);

  let own = row;
  for (const equal of equalKeys(row, query)) {
    const { name, type, origin } = query.columns[equal[0]];
    if (row.row[equal[0]] === null || (!origin && serial > 0)) continue;
    // The first row is there twice, so that one group has something to add up.
    const values = origin ? [serial, STRANGER + serial].map((each) => ordinaryValue(name, type, each)) : [2n];
    const tried = values.map((value) => own.with(...equal.map((column): Change => [column, value])));
    own = tried.find(isAsGood) ?? own;
  }
  return own;
}

/** The keys of joins and groups, in sets that the query equates and that this row has equal. */
function equalKeys({ row }: Trial, { columns, filters, groupKeys, copies }: FlatQuery): number[][] {
  const pairs = [...nodesOf(...filters)].map(equatedBy).filter((pair) => pair !== undefined);
  let leaders = [...columns.keys()];
  for (const [a, b] of pairs) {
    if (row[a] !== row[b] || columns[a].type.kind !== columns[b].type.kind) continue;
    const [kept, joined] = [leaders[a], leaders[b]];
    leaders = leaders.map((leader) => (leader === joined ? kept : leader));
  }
  const keys = new Set([
    ...pairs.flat(),
    ...columnsOf(...groupKeys),
    ...(copies === undefined ? [] : [copies]),
  ]);
  return [...groupBy(keys, (column) => leaders[column]).values()];
}
