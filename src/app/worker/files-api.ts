import type { ReadOptions } from "../../io/options.ts";
import { bindQuery } from "../../sql/bind.ts";
import { columnOf, type Field, type Table, tableOf } from "../../table/table.ts";
import { vectorOf } from "../../table/vector.ts";
import { attempt, QueryError } from "../../values/errors.ts";
import type { Dialect } from "../../values/operation.ts";
import { reply } from "./reply.ts";

export const filesApi = {
  /** Takes a lock for as long as this worker lives, and gives its name. Not every page may use locks. */
  holdLock(): Promise<string | undefined> {
    return new Promise<string>((resolve, reject) => {
      const name = `worker/${crypto.randomUUID()}`;
      navigator.locks.request(name, () => new Promise(() => resolve(name))).catch(reject);
    }).catch(() => undefined);
  },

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
