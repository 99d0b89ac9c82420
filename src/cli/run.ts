import { once } from "node:events";
import { readFile, stat } from "node:fs/promises";
import {
  AmbiguityError,
  buildTable,
  formatSteps,
  QueryError,
  type QueryOptions,
  query,
  type ReadOptions,
  readTable,
  type Table,
  trace,
} from "../index.ts";
import { csvChunks } from "../io/csv-out.ts";
import { checkFileSize } from "../io/read.ts";
import { fail, systemMessage, warn } from "./fail.ts";

interface Flags extends QueryOptions, ReadOptions {
  readonly sql: string;
  readonly data?: string;
  readonly set?: Record<string, string>;
  readonly trace?: boolean;
  readonly batch?: number;
}

export async function run(flags: Flags): Promise<void> {
  const options = { ...flags, settings: flags.set };
  try {
    const table = flags.data === undefined ? buildTable([]) : await load(flags.data, flags);
    if (flags.trace) {
      const { steps, error } = trace(table, flags.sql, options);
      await print([formatSteps(steps)]);
      if (error) throw error;
    } else {
      await print(csvChunks(query(table, flags.sql, options).table));
    }
  } catch (error) {
    if (!(error instanceof QueryError)) throw error;
    fail(explain(error, flags.sql));
  }
}

async function load(path: string, options: ReadOptions): Promise<Table> {
  const unreadable = (error: NodeJS.ErrnoException): never => {
    throw new QueryError("argument", `cannot read ${path}: ${systemMessage(error)}`);
  };
  checkFileSize((await stat(path).catch(unreadable)).size, path);
  const table = await readTable(await readFile(path).catch(unreadable), path, options);
  for (const { name, reason } of table.skipped) warn(`${path}: \`${name}\` was left out: ${reason}.`);
  for (const note of table.notes) warn(`${path}: ${note}`);
  return table;
}

async function print(chunks: Iterable<string>): Promise<void> {
  for (const chunk of chunks) if (!process.stdout.write(chunk)) await once(process.stdout, "drain");
}

function explain(error: QueryError, sql: string): string {
  if (error instanceof AmbiguityError) {
    const flag = error.readings[0].options.dateOrder ? "--date-order" : "--decimal-mark";
    return `${error.message}; choose with ${flag}`;
  }
  if (!error.span) return error.message;
  const lines = sql.slice(0, error.span.start).split("\n");
  return `${error.kind} error at line ${lines.length}, column ${lines[lines.length - 1].length + 1}: ${error.message}`;
}
