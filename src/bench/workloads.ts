/** The eight workloads, each as SQL, as Arquero and as a hand-written loop over row objects. */
import type { ColumnTable } from "arquero";
import { columnsIn, STATES, WIDE_COLUMNS } from "./data.ts";

/** A row object. NULL is `null`, which the loops check for wherever it would change the answer. */
type Row = Record<"a" | "b" | "q" | "x" | "y" | "z" | "c7" | "c31", number> & Record<"s" | "h", string>;

export interface Workload {
  readonly id: string;
  readonly name: string;
  readonly sql: string;
  readonly columns: readonly string[];
  readonly arquero: (table: ColumnTable) => ColumnTable;
  /** Gives the result's columns. */
  readonly loop: (rows: readonly Row[]) => unknown[][];
}

function workload(definition: Omit<Workload, "columns">): Workload {
  return { ...definition, columns: columnsIn(definition.sql) };
}

function kept(column: string, condition: string): Workload["arquero"] {
  return (table) => table.filter(condition).select(column).reify();
}

function derived(expression: string): Workload["arquero"] {
  return (table) => table.derive({ result: expression }, { drop: true });
}

const REGIONS = STATES.slice(0, 20).map((state, index) => [state, `region ${index}`]);
const REGION_OF = new Map(REGIONS.map(([state, region]) => [state, region]));

// Each loop is written out, since a shared one with a callback would be slower than a real program's.
export const WORKLOADS: readonly Workload[] = [
  workload({
    id: "a",
    name: "filter",
    sql: "SELECT b FROM t WHERE a > 444444 AND b < 500000",
    arquero: kept("b", "d.a > 444444 && d.b < 500000"),
    loop: (rows) => {
      const result = [];
      for (const { a, b } of rows) if (a > 444444 && b < 500000) result.push(b);
      return [result];
    },
  }),
  workload({
    id: "b",
    name: "arithmetic",
    sql: "SELECT x * (1 - y) * (1 + z) FROM t",
    arquero: derived("d.x == null || d.y == null ? null : d.x * (1 - d.y) * (1 + d.z)"),
    loop: (rows) => {
      const result = new Array(rows.length);
      for (let row = 0; row < rows.length; row++) {
        const { x, y, z } = rows[row];
        result[row] = x === null || y === null ? null : x * (1 - y) * (1 + z);
      }
      return [result];
    },
  }),
  workload({
    id: "c",
    name: "searched CASE",
    sql: `SELECT CASE WHEN a < 250000 THEN a + b WHEN b < 300000 THEN b * 3
  WHEN a > 700000 THEN a - b WHEN q <> 0 THEN b / q ELSE -1 END FROM t`,
    arquero: derived(`d.a != null && d.a < 250000 ? d.a + d.b : d.b < 300000 ? d.b * 3
      : d.a > 700000 ? d.a - d.b : d.q !== 0 ? op.trunc(d.b / d.q) : -1`),
    loop: (rows) => {
      const result = new Array(rows.length);
      for (let row = 0; row < rows.length; row++) {
        const { a, b, q } = rows[row];
        if (a !== null && a < 250000) result[row] = a + b;
        else if (b < 300000) result[row] = b * 3;
        else if (a > 700000) result[row] = a - b;
        else result[row] = q !== 0 ? Math.trunc(b / q) : -1;
      }
      return [result];
    },
  }),
  workload({
    id: "d",
    name: "string CASE",
    sql: `SELECT CASE s ${REGIONS.map(([state, region]) => `WHEN '${state}' THEN '${region}'`).join(" ")} END FROM t`,
    arquero: derived(
      `${REGIONS.map(([state, region]) => `d.s === '${state}' ? '${region}' : `).join("")}null`,
    ),
    loop: (rows) => {
      const result = new Array(rows.length);
      for (let row = 0; row < rows.length; row++) result[row] = REGION_OF.get(rows[row].s) ?? null;
      return [result];
    },
  }),
  workload({
    id: "e",
    name: "NOT and OR",
    sql: "SELECT a FROM t WHERE NOT (a > 500000 OR s = 'x')",
    arquero: kept("a", "d.a != null && d.a <= 500000 && d.s != null && d.s !== 'x'"),
    loop: (rows) => {
      const result = [];
      for (const { a, s } of rows) if (a !== null && a <= 500000 && s !== null && s !== "x") result.push(a);
      return [result];
    },
  }),
  workload({
    id: "f",
    name: "LIKE",
    sql: "SELECT h FROM t WHERE h LIKE '%foo%'",
    arquero: kept("h", "op.includes(d.h, 'foo')"),
    loop: (rows) => {
      const result = [];
      for (const { h } of rows) if (h.includes("foo")) result.push(h);
      return [result];
    },
  }),
  {
    id: "g",
    name: "2 of 50 columns",
    sql: "SELECT CASE WHEN c7 > c31 THEN c7 ELSE c31 END FROM t",
    columns: WIDE_COLUMNS,
    arquero: derived("d.c7 > d.c31 ? d.c7 : d.c31"),
    loop: (rows) => {
      const result = new Array(rows.length);
      for (let row = 0; row < rows.length; row++) {
        const { c7, c31 } = rows[row];
        result[row] = Math.max(c7, c31);
      }
      return [result];
    },
  },
  workload({
    id: "h",
    name: "aggregates",
    sql: "SELECT sum(CASE WHEN a > 500000 THEN x ELSE 0 END), count(*) FILTER (WHERE b < 250000) FROM t",
    arquero: (table) =>
      table.rollup({ total: "op.sum(d.a > 500000 ? d.x : 0)", count: "op.sum(d.b < 250000 ? 1 : 0)" }),
    loop: (rows) => {
      let total = 0;
      let count = 0;
      for (const { a, b, x } of rows) {
        if (a > 500000 && x !== null) total += x;
        if (b < 250000) count++;
      }
      return [[total], [count]];
    },
  }),
];
