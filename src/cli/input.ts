/** The tables and the scenario that `run` was given, from files or standard input. */

import { createReadStream, existsSync } from "node:fs";
import { readFile, stat } from "node:fs/promises";
import type { DialectId } from "../dialects/dialect.ts";
import { DEFAULT_DIALECT, DIALECTS } from "../dialects/index.ts";
import type { Alternative, ImportedTable, ReadOptions } from "../io/options.ts";
import { checkFileSize, readContents, readTable } from "../io/read.ts";
import type { Saved } from "../io/scenario/scenario.ts";
import { tablesOfScenario } from "../io/scenario/tables.ts";
import { readWithin } from "../io/streams.ts";
import { bindStatement, type Tables } from "../sql/bind.ts";
import { neededColumns } from "../sql/needed-columns.ts";
import { parse } from "../sql/parse.ts";
import { partsOf, type QuerySyntax } from "../sql/syntax.ts";
import { buildTable } from "../table/build.ts";
import { faultInNames, tableNameOf } from "../table/names.ts";
import { attempt, QueryError } from "../values/errors.ts";
import { systemMessage, warn } from "./fail.ts";

export interface InputFlags extends ReadOptions {
  readonly data?: readonly string[];
  readonly type?: Record<string, string>;
  readonly dialect?: DialectId;
}

const STANDARD_INPUT = "-";

export function nameOf(path: string): string {
  return path === STANDARD_INPUT ? "standard input" : path;
}

export async function readBytes(path: string): Promise<Uint8Array> {
  const checkSize = (bytes: number) => checkFileSize(bytes, nameOf(path));
  try {
    if (path === STANDARD_INPUT) return await readWithin(process.stdin, checkSize);
    const stats = await stat(path);
    checkSize(stats.size);
    // A pipe or a device does not know its size.
    return await (stats.isFile() ? readFile(path) : readWithin(createReadStream(path), checkSize));
  } catch (error) {
    if (error instanceof QueryError || !(error instanceof Error)) throw error;
    throw new QueryError("argument", `cannot read ${nameOf(path)}: ${systemMessage(error)}`);
  }
}

export async function loadScenario(path: string): Promise<Saved> {
  const contents = await readContents(await readBytes(path), nameOf(path), {});
  if (contents.kind === "scenario") return contents.saved;
  throw new QueryError("argument", `${nameOf(path)} is not a scenario; to query it, use --data`);
}

interface DataFile {
  readonly name: string;
  readonly path: string;
  readonly bytes: Uint8Array;
}

/**
 * Each table is named after its file, or as in `--data orders=export.csv`. Only the columns that the query
 * needs are read, unless it `readsAll`.
 */
export async function loadTables(
  flags: InputFlags,
  saved: Saved | undefined,
  sql: string,
  readsAll: boolean,
): Promise<Tables> {
  if (flags.data === undefined && saved) return tablesOfScenario(saved.scenario);
  const dialect = flags.dialect ?? saved?.scenario.dialect ?? DEFAULT_DIALECT.id;
  const syntax = parse(sql, () => DIALECTS[dialect].rules);
  if (flags.data === undefined && !readsTable(syntax)) return buildTable([]);
  const files = await openFiles(flags);
  const names = files.map(({ name }) => name);
  const byName = (tables: readonly ImportedTable[]) =>
    Object.fromEntries(tables.map((table, place) => [names[place], table]));

  let tables = await readFiles(files, flags, readsAll ? [] : neededColumns(syntax, names));
  // A complaint may offer any column in place of a misspelt one, so it is made with all of them.
  const isRefused = attempt(() => bindStatement(byName(tables), sql, { dialect })) instanceof QueryError;
  if (isRefused && !readsAll) tables = await readFiles(files, flags, []);
  for (const [place, { name, path }] of files.entries())
    report(tables[place], nameOf(path), files.length === 1 ? "" : `${name}.`);
  return byName(tables);
}

async function openFiles({ data, type = {} }: InputFlags): Promise<DataFile[]> {
  if (data === undefined && process.stdin.isTTY) throw noTable();
  const named = (data ?? [STANDARD_INPUT]).map(namedFile);
  const fault = faultInNames(named.map(({ name }) => name));
  if (fault) throw new QueryError("argument", `${fault}; name one with --data NAME=FILE`);
  const stray = Object.keys(type).find((column) => !named.some(({ name }) => column.startsWith(`${name}.`)));
  if (stray && named.length > 1)
    throw new QueryError(
      "argument",
      `with several files, say whose column it is, as in --type ${named[0].name}.${stray}=…`,
    );
  const files: DataFile[] = [];
  for (const file of named) files.push({ ...file, bytes: await readBytes(file.path) });
  if (data === undefined && files[0].bytes.length === 0) throw noTable();
  return files;
}

async function readFiles(
  files: readonly DataFile[],
  flags: InputFlags,
  columns: readonly ReadOptions["columns"][],
): Promise<ImportedTable[]> {
  const tables: ImportedTable[] = [];
  for (const [place, { name, path, bytes }] of files.entries()) {
    const types = files.length === 1 ? flags.type : typesFor(name, flags.type);
    tables.push(await readTable(bytes, nameOf(path), { ...flags, types, columns: columns[place] }));
  }
  return tables;
}

function namedFile(text: string): { name: string; path: string } {
  const [, name, path] = (!existsSync(text) && /^(\w+)=(.+)$/s.exec(text)) || [];
  return path ? { name, path } : { name: tableNameOf(text), path: text };
}

function typesFor(table: string, types: InputFlags["type"] = {}): Record<string, string> {
  const own = Object.entries(types).filter(([column]) => column.startsWith(`${table}.`));
  return Object.fromEntries(own.map(([column, type]) => [column.slice(table.length + 1), type]));
}

/** `qualifier` goes before a column's name in any advice. */
function report(table: ImportedTable, name: string, qualifier: string): void {
  for (const skipped of table.skipped) warn(`${name}: \`${skipped.name}\` was left out: ${skipped.reason}.`);
  for (const note of table.notes) {
    const others = table.alternatives.filter((alternative) => alternative.note === note);
    warn([`${name}: ${note}`, ...others.map((other) => advice(other, qualifier))].join(" "));
  }
}

/** `SELECT 1` and a query over VALUES must not wait for input. */
function readsTable(query: QuerySyntax): boolean {
  return partsOf(query).some((part) => "kind" in part && part.kind === "table");
}

function noTable(): QueryError {
  return new QueryError("argument", "the query reads a table; give one with --data, or pipe it in");
}

function advice({ action, options: { types = {}, ...others } }: Alternative, qualifier: string): string {
  const flags = [
    ...Object.entries(types).map(([column, type]) => `--type ${shellWord(`${qualifier}${column}=${type}`)}`),
    ...Object.entries(others).map(([option, value]) => {
      const flag = option.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
      return `--${flag} ${shellWord(value === "\t" ? "tab" : String(value))}`;
    }),
  ];
  return `To ${action}, add ${flags.join(" ")}.`;
}

/** The text as a shell takes it, so that a column's name cannot become a command. */
function shellWord(text: string): string {
  return /^[\w=,.-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}
