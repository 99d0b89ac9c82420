import type { ReadOptions } from "../../io/options.ts";
import { bindQuery } from "../../sql/bind.ts";
import { columnOf, type Field, type Table, tableOf } from "../../table/table.ts";
import { vectorOf } from "../../table/vector.ts";
import { attempt, QueryError } from "../../values/errors.ts";
import type { Dialect } from "../../values/operation.ts";
import { reply } from "./reply.ts";

export const filesApi = {
  /** Whether the SQL can run on a table with these columns. */
  fits(fields: readonly Field[], sql: string, dialect: Dialect): boolean {
    const table = tableOf(fields.map(({ name, type }) => columnOf(name, vectorOf(type, []))));
    const query = attempt(() => bindQuery(table, sql, dialect));
    return !(query instanceof QueryError) && query.table.rowCount === 0;
  },

  readFile: (file: File, options: ReadOptions) =>
    reply<Table>(async () => {
      const { checkFileSize, readTable } = await import("../../io/read.ts");
      checkFileSize(file.size, file.name);
      return { kind: "done", value: await readTable(await file.arrayBuffer(), file.name, options) };
    }),
};
