import { query } from "../../index.ts";
import { type Column, readAs, tableOf } from "../../table/table.ts";
import { takeTableRows } from "../data.ts";
import { bind, type Experiment, splitRows, VECTOR_ENGINES } from "./trial.ts";

/** A column of NULLs has to keep its isNull array. */
const STORAGES: Readonly<Record<string, (column: Column) => Column>> = {
  flat: (column) => ({
    ...column,
    isNull: column.isNull ?? new Uint8Array(column.values.length),
    noNulls: false,
  }),
  noNulls: (column) => ({ ...column, noNulls: !column.isNull?.[0] }),
  isRepeating: (column) => ({ ...column, noNulls: !column.isNull?.[0], isRepeating: true }),
};

export const flags: Experiment = (subject) => {
  const { table, sql, dialect } = subject;
  const { rowCount } = table;
  // A row that reaches the result, and has no NULL, makes the most work.
  const { passing } = splitRows(bind(subject));
  const vectors = table.columns.map(readAs);
  const row = passing.find((row) => vectors.every(({ isNull }) => !isNull?.[row])) ?? passing[0] ?? 0;
  const { columns } = takeTableRows(table, new Int32Array(rowCount).fill(row));

  return Object.entries(STORAGES).flatMap(([storage, store]) => {
    const stored = tableOf(columns.map(store));
    return VECTOR_ENGINES.map(({ id, name }) => {
      return { series: name, x: storage, rowCount, run: () => query(stored, sql, { engine: id, dialect }) };
    });
  });
};
