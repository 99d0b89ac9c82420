/** Gives columns of text their types. Where two readings differ, the file's other columns decide, or else the user. */
import { columnOf, tableOf } from "../../table/table.ts";
import { attempt, QueryError } from "../../values/errors.ts";
import { Notes } from "../notes.ts";
import type { ImportedTable, ReadOptions } from "../options.ts";
import { settle } from "./settle.ts";
import { survey } from "./survey.ts";
import type { Context, FileText, Source } from "./text-column.ts";

/** The columns that were not asked for are looked at only if a reading is in doubt. */
export function inferTable(
  columns: readonly FileText[],
  source: Source,
  options: ReadOptions,
  notes: Notes,
  findUnread: () => readonly FileText[] = () => [],
): ImportedTable {
  const context = { source, options, notes };
  const surveys = columns.map(({ name, read }, index) => {
    options.onProgress?.((index + 1) / (columns.length + 1));
    return survey({ name, ...read() }, context);
  });
  let habits: ReadOptions[] | undefined;
  const findHabits = () => {
    habits ??= [...surveys.flatMap(({ shows }) => shows ?? []), ...habitsOf(findUnread(), context)];
    return habits;
  };
  const typed = surveys.map((found, index) =>
    columnOf(
      columns[index].name,
      found.kind === "settled" ? found.vector : settle(found, findHabits, context),
    ),
  );
  return { ...tableOf(typed), rowCount: source.rowCount, skipped: [], ...notes.report() };
}

function habitsOf(columns: readonly FileText[], context: Context): ReadOptions[] {
  return columns.flatMap(({ name, read }) => {
    const found = attempt(() => survey({ name, ...read() }, { ...context, notes: new Notes() }));
    return found instanceof QueryError ? [] : (found.shows ?? []);
  });
}
