/** What every reader does with a file's columns once it has them. */
import { type Column, columnOf, tableOf } from "../table/table.ts";
import type { Vector } from "../table/vector.ts";
import { didYouMean } from "../values/closest.ts";
import { QueryError } from "../values/errors.ts";
import { listOf } from "../values/wording.ts";
import type { FileText, TextValues } from "./inference/text-column.ts";
import type { Notes } from "./notes.ts";
import type { ImportedTable, ReadOptions, SkippedColumn } from "./options.ts";

/** A column that SQL cannot use. The others still load. */
export class Unusable extends Error {}

export function unusable(kind: string): Unusable {
  return new Unusable(`it holds ${kind}, for which there is no SQL type here`);
}

interface FileColumn {
  readonly name: string | null;
  /** May throw Unusable. */
  readonly read: (name: string) => Vector | Promise<Vector>;
}

export async function importColumns(
  sources: readonly FileColumn[],
  rowCount: number,
  options: ReadOptions,
  notes: Notes,
): Promise<ImportedTable> {
  const names = columnNames(
    sources.map(({ name }) => name),
    notes,
  );
  const named = sources.map(({ read }, index) => ({ name: names[index], read }));
  const { wanted } = chooseColumns(named, options);
  const columns: Column[] = [];
  const skipped: SkippedColumn[] = [];
  for (const { name, read } of wanted) {
    try {
      columns.push(columnOf(name, await read(name)));
    } catch (error) {
      skipped.push(skippedFor(name, error));
    }
  }
  return usableTable({ ...tableOf(columns), rowCount, skipped, ...notes.report() }, options);
}

/** Throws any other error on. */
function skippedFor(name: string, error: unknown): SkippedColumn {
  if (!(error instanceof Unusable)) throw error;
  return { name, reason: error.message };
}

export function isWanted(name: string, { columns }: ReadOptions): boolean {
  return typeof columns === "function" ? columns(name) : (columns?.includes(name) ?? true);
}

/** Parts a file's columns into those that were asked for and the rest. The options may name no others. */
export function chooseColumns<T extends { readonly name: string }>(all: readonly T[], options: ReadOptions) {
  if (all.length === 0) throw new QueryError("syntax", "the file has no columns");
  const names = all.map(({ name }) => name);
  checkNames(Object.keys(options.types ?? {}), names, "to give a type");
  if (Array.isArray(options.columns)) checkNames(options.columns, names, "to read");
  const wanted = all.filter(({ name }) => isWanted(name, options));
  return { wanted, unread: all.filter((column) => !wanted.includes(column)) };
}

function checkNames(given: readonly string[], names: readonly string[], purpose: string): void {
  const unknown = given.find((name) => !names.includes(name));
  if (unknown !== undefined)
    throw new QueryError(
      "argument",
      `no column \`${unknown}\` ${purpose}${didYouMean(unknown, names) ?? ""}`,
    );
}

/** For a format that may nest values: reads the columns now, and sets aside those that SQL cannot use. */
export function usableTexts<Values extends TextValues>(sources: readonly FileText<Values>[]) {
  const columns: FileText<Values>[] = [];
  const skipped: SkippedColumn[] = [];
  for (const { name, read } of sources) {
    try {
      const values = read();
      columns.push({ name, read: () => values });
    } catch (error) {
      skipped.push(skippedFor(name, error));
    }
  }
  return { columns, skipped };
}

/** A table may have no columns only if the caller chose them. */
export function usableTable(table: ImportedTable, { columns }: ReadOptions): ImportedTable {
  if (table.columns.length > 0 || columns) return table;
  const reasons = table.skipped.map(({ name, reason }) => `\`${name}\` (${reason})`);
  throw new QueryError("unsupported", `SQL can use none of its columns: ${listOf(reasons, 3)}`);
}

/** An empty name becomes `column3`, and a repeated one `name_2`. */
export function columnNames(header: readonly (string | null)[], notes: Notes): string[] {
  const wanted = header.map((cell, place) => cell?.trim() || `column${place + 1}`);
  const taken = new Set(wanted);
  const seen = new Set<string>();
  return wanted.map((name) => {
    let unique = name;
    for (let copy = 2; seen.has(name) && taken.has(unique); copy++) unique = `${name}_${copy}`;
    if (unique !== name) notes.add(`Another column is also called \`${name}\`, and became \`${unique}\`.`);
    seen.add(name);
    taken.add(unique);
    return unique;
  });
}
