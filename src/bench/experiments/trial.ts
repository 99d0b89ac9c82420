import { drain, execute } from "../../engines/execute.ts";
import { configure } from "../../engines/options.ts";
import { ENGINES } from "../../engines/registry.ts";
import { bindQuery } from "../../sql/bind.ts";
import type { Query } from "../../sql/query.ts";
import type { Table } from "../../table/table.ts";
import type { Dialect } from "../../values/operation.ts";
import { plainColumns } from "../answers.ts";
import type { Workload } from "../workloads.ts";

/** The query that an experiment runs. */
export interface Subject {
  readonly table: Table;
  readonly sql: string;
  readonly dialect: Dialect;
  /** Present for a preset. */
  readonly workload?: Workload;
}

/** One thing to time, which becomes one point of the plot. */
export interface Trial {
  readonly series: string;
  readonly x: number | string;
  readonly rowCount: number;
  readonly run: () => unknown;
}

/** Where an experiment says what it is doing, and anything that the reader of its plot should know. */
export interface Reporter {
  readonly status: (text: string) => void;
  readonly note: (text: string) => void;
}

export type Experiment = (subject: Subject, report: Reporter) => Trial[] | Promise<Trial[]>;

export const VECTOR_ENGINES = ENGINES.filter(({ id }) => id !== "row");

export function bind({ table, sql, dialect }: Subject): Query {
  return bindQuery(table, sql, dialect);
}

/** The rows that pass the query's WHERE, and those that do not. */
export function splitRows({ table, filter }: Query): { passing: number[]; failing: number[] } {
  const rows = Array.from({ length: table.rowCount }, (_, row) => row);
  if (!filter) return { passing: rows, failing: [] };
  const test = {
    table,
    outputs: [{ name: "passes", expr: filter }],
    aggregates: [],
    offset: 0,
    limit: Infinity,
  };
  const [passes] = plainColumns(drain(execute(test, configure({}))));
  return { passing: rows.filter((row) => passes[row]), failing: rows.filter((row) => !passes[row]) };
}
