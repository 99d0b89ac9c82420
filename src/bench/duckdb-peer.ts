/** DuckDB-WASM in this very thread, so that no message passing is counted against it. */
import { tableFromIPC } from "@uwdata/flechette";
import { exactName } from "../sql/quoting.ts";
import { encodingOf, type Table } from "../table/table.ts";
import { type Answer, type Contender, contender, type Plain } from "./answers.ts";
import { type Bindings, connect, openWith } from "./duckdb-session.ts";
import { type Clock, timeOnce, wallClock } from "./measure.ts";

export const DUCKDB = "DuckDB-WASM";

/** So that `/` on integers truncates, as ours does. */
const INTEGER_DIVISION = "SET GLOBAL integer_division = true";

function withEnums(name: string, table: Table): string[] {
  const coded = table.columns
    .filter((column) => encodingOf(column) === "dictionary")
    .map((column) => exactName(column.name));
  const types = coded.map(
    (column, index) =>
      `CREATE TYPE ${name}_${index} AS ENUM (SELECT DISTINCT ${column} FROM memory.${name} WHERE ${column} NOT NULL ORDER BY 1)`,
  );
  const casts = coded.map((column, index) => `${column}::${name}_${index} AS ${column}`);
  const replace = coded.length > 0 ? `REPLACE (${casts})` : "";
  return [...types, `CREATE TABLE ${name} AS SELECT * ${replace} FROM memory.${name}`];
}

export class DuckDb {
  /** A connection for each way of storing the tables. */
  private connections: number[] = [];

  constructor(private readonly bindings: Bindings) {}

  get version(): string {
    return this.bindings.getVersion();
  }

  /** Stores the tables in three ways: plain, compressed, and with ENUMs for their dictionary columns. */
  load(tables: Readonly<Record<string, Table>>, { plainOnly = false } = {}): void {
    for (const connection of this.connections) this.bindings.disconnect(connection);
    this.connections = [openWith(this.bindings, tables, INTEGER_DIVISION)];
    if (plainOnly) return;
    const store = (...statements: string[]) => this.connections.push(connect(this.bindings, ...statements));
    const copies = Object.keys(tables).map((name) => `CREATE TABLE ${name} AS FROM memory.${name}`);
    store("ATTACH ':memory:' AS packed (COMPRESS)", "USE packed", ...copies, "CHECKPOINT packed");
    const columns = Object.values(tables).flatMap((table) => table.columns);
    if (!columns.some((column) => encodingOf(column) === "dictionary")) return;
    const coded = Object.entries(tables).flatMap(([name, table]) => withEnums(name, table));
    store("ATTACH ':memory:' AS coded", "USE coded", ...coded);
  }

  /** On the tables as DuckDB stores them by default. */
  runPlainly(sql: string): void {
    this.bindings.runQuery(this.connections[0], sql);
  }

  /** The query on whichever storage runs it fastest. The time ends with the Arrow bytes, before they are decoded. */
  contender(sql: string, clock: Clock = wallClock): Contender {
    const trials = this.connections.flatMap((connection, index) => {
      const run = () => this.bindings.runQuery(connection, sql);
      try {
        return { run, first: timeOnce(run, clock) };
      } catch (error) {
        // An ENUM refuses some of what text allows.
        if (index === 0) throw error;
        return [];
      }
    });
    const times = trials.map(({ run, first }) =>
      trials.length > 1 ? Math.min(first, timeOnce(run, clock)) : first,
    );
    const { run } = trials[times.indexOf(Math.min(...times))];
    return contender(DUCKDB, run, plainAnswer);
  }
}

function plainAnswer(bytes: Uint8Array): Answer {
  const { schema, children } = tableFromIPC(bytes, { useBigInt: true, useDecimalInt: true });
  return children.map((column, index) => {
    const { type } = schema.fields[index];
    const plain = (cell: Plain | bigint) => {
      if (cell !== null && "scale" in type) return Number(cell) / 10 ** type.scale;
      return typeof cell === "bigint" ? Number(cell) : cell;
    };
    return Array.from(column as Iterable<Plain | bigint>, plain);
  });
}
