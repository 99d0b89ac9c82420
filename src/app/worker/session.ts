/** What the worker holds between requests. */

import { DEFAULT_ENGINE } from "../../engines/catalog.ts";
import { isBasic, loadEngines, loadRest } from "../../engines/load.ts";
import type { Configuration, QueryOptions } from "../../engines/options.ts";
import { configure } from "../../engines/options.ts";
import { bindStatement, type Reading } from "../../sql/bind.ts";
import type { Statement } from "../../sql/query.ts";
import { type Column, type Table, tableOf } from "../../table/table.ts";
import { oneAtATime } from "../one-at-a-time.ts";
import type { Request } from "./protocol.ts";

/** Its columns by key, in order. One that the worker already has is not sent again. */
interface TableUpdate {
  readonly name: string;
  readonly columns: readonly (readonly [number, Column | undefined])[];
}

let known = new Map<number, Column>();
let tables: Readonly<Record<string, Table>> = {};

export function setTables(updates: readonly TableUpdate[]): undefined {
  const entries = updates.flatMap(({ columns }) => columns);
  known = new Map(entries.map(([key, column]) => [key, column ?? (known.get(key) as Column)]));
  tables = Object.fromEntries(
    updates.map(({ name, columns }) => [name, tableOf(columns.map(([key]) => known.get(key) as Column))]),
  );
}

export function currentTables(): Readonly<Record<string, Table>> {
  return tables;
}

/** Requests wait in line for their code, so that a later one never starts before an earlier one. */
const inLine = oneAtATime();

/** Helpers run queries of their own, which may need any operator. */
async function loadCode(options: readonly QueryOptions[], helpers: readonly string[]): Promise<void> {
  // Only an engine's own code says which replays it has.
  const needsAll = options.some(({ replay = [] }) => replay.length > 0);
  const ids = [...options.map(({ engine = DEFAULT_ENGINE }) => engine), ...helpers];
  await Promise.all([loadEngines(needsAll ? undefined : ids), helpers.length > 0 && loadRest()]);
}

export function whenLoaded(options: readonly QueryOptions[], ...helpers: string[]): Promise<void> {
  return inLine(() => loadCode(options, helpers));
}

/** Every name that needs RE2 has one of these in it. */
const MAY_HAVE_REGEX = /regexp|rlike|~/i;

let hasRest = false;

export async function whenReadable(sql: string): Promise<void> {
  await Promise.all([loadRest(), MAY_HAVE_REGEX.test(sql) && import("../../values/regex-engine.ts")]);
  hasRest = true;
}

/** A query that only compares columns need not wait for the other functions and operators. */
function bindIfBasic(held: Prepared["tables"], sql: string, reading: Reading): Statement | undefined {
  try {
    const statement = bindStatement(held, sql, reading);
    return isBasic(statement) ? statement : undefined;
  } catch {
    // It may only lack a function, so it is bound again with all of them.
    return undefined;
  }
}

export interface Prepared {
  readonly tables: Readonly<Record<string, Table>>;
  readonly statement: Statement;
  readonly configuration: Configuration;
}

/** It takes hold of the tables at once. `helpers` are the other engines that the request will need. */
export function prepare({ sql, options }: Request, ...helpers: string[]): Promise<Prepared> {
  const held = tables;
  return inLine(async () => {
    await loadCode([options], helpers);
    const configuration = configure(options);
    const basic = hasRest || helpers.length > 0 ? undefined : bindIfBasic(held, sql, configuration);
    if (!basic) await whenReadable(sql);
    return { tables: held, configuration, statement: basic ?? bindStatement(held, sql, configuration) };
  });
}
