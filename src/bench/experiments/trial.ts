import type { DialectId } from "../../dialects/dialect.ts";
import { ENGINES } from "../../engines/all.ts";
import { execute } from "../../engines/execute.ts";
import { configure } from "../../engines/options.ts";
import { bindStatement } from "../../sql/bind.ts";
import type { Expr } from "../../sql/expression.ts";
import type { Select, Statement } from "../../sql/query.ts";
import type { Table } from "../../table/table.ts";
import { QueryError } from "../../values/errors.ts";
import { drain } from "../../values/execution.ts";
import { plainColumns } from "../answers.ts";
import type { Workload } from "../workloads.ts";

/** The query that an experiment runs. */
export interface Subject {
  readonly table: Table;
  readonly sql: string;
  readonly dialect: DialectId;
  /** Present for a preset. */
  readonly workload?: Workload;
}

/** One thing to time, which becomes one point of the plot. */
export interface Trial {
  readonly series: string;
  readonly x: number | string;
  readonly rowCount: number;
  readonly run: () => unknown;
  /** What a first run spends on making its loops, which the timed runs find ready. */
  readonly compileMs?: number;
}

/** Where an experiment says what it is doing, and anything that the reader of its plot should know. */
export interface Reporter {
  readonly status: (text: string) => void;
  readonly note: (text: string) => void;
}

export type Experiment = (subject: Subject, report: Reporter) => Trial[] | Promise<Trial[]>;

export const VECTOR_ENGINES = ENGINES.filter(({ id }) => id !== "row");

/** 1, 4, 16 and so on, ending with `last`. */
export function quadruplingTo(last: number): number[] {
  const sizes = [];
  for (let size = 1; size < last; size *= 4) sizes.push(size);
  return [...sizes, last];
}

export function bind({ table, sql, dialect }: Subject): Statement {
  return bindStatement(table, sql, { dialect });
}

/** The query's SELECT, for an experiment that varies what is in it. */
export function selectOf({ query }: Statement): Select {
  if (query.kind === "select" && query.from.kind === "table") return query;
  throw new QueryError("argument", "this experiment needs one SELECT that reads the table itself");
}

/** The statement with nothing but its FROM, this one column, and this WHERE. */
export function selecting(statement: Statement, expr: Expr, where?: Expr): Statement {
  const { from, span } = selectOf(statement);
  const column = { id: statement.idCount, name: "value", type: expr.type };
  const query: Select = { kind: "select", from, where, items: [{ column, expr }], columns: [column], span };
  return { ...statement, query, idCount: statement.idCount + 1 };
}

/** The rows that pass the query's WHERE, and those that do not. */
export function splitRows(statement: Statement): { passing: number[]; failing: number[] } {
  const { where } = selectOf(statement);
  const rows = Array.from({ length: statement.tables[0].table.rowCount }, (_, row) => row);
  if (!where) return { passing: rows, failing: [] };
  const [passes] = plainColumns(drain(execute(selecting(statement, where), configure({}))));
  return { passing: rows.filter((row) => passes[row]), failing: rows.filter((row) => !passes[row]) };
}
