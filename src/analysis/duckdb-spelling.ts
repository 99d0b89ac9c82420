/** Our SQL as DuckDB spells it. Nothing that could change a value is rewritten. */

import { execute } from "../engines/execute.ts";
import { configure } from "../engines/options.ts";
import { bindStatement } from "../sql/bind.ts";
import { tokenize } from "../sql/lexer.ts";
import { parse } from "../sql/parse.ts";
import type { Statement } from "../sql/query.ts";
import { exactName } from "../sql/quoting.ts";
import { partsOf } from "../sql/syntax.ts";
import { DEFAULT_TABLE } from "../table/names.ts";
import type { Field, Table } from "../table/table.ts";
import { drain } from "../values/execution.ts";
import { formatLiteral } from "../values/text-form.ts";
import { VARCHAR } from "../values/types.ts";
import type { TableReference } from "./sql-edits.ts";
import {
  applyEdits,
  columnReferences,
  insertion,
  nameList,
  type TextEdit,
  tableReferences,
  wholeSelectEdits,
} from "./sql-edits.ts";

/** Functions that DuckDB has only under other names. */
export const MACROS = [
  "CREATE MACRO nvl(a, b) AS coalesce(a, b)",
  "CREATE MACRO nvl2(a, b, c) AS CASE WHEN a IS NOT NULL THEN b ELSE c END",
  "CREATE MACRO signum(x) AS sign(x)",
];

/** DuckDB ignores a name's case even in quotes, so names that differ only by case are set apart. */
function withDistinctNames<T extends Field>(fields: readonly T[]): T[] {
  const taken = new Set<string>();
  return fields.map((field) => {
    let { name } = field;
    while (taken.has(name.toLowerCase())) name += "'";
    taken.add(name.toLowerCase());
    return { ...field, name };
  });
}

/** The tables that the statement reads, each as it reads, since DuckDB has no flags. */
export function tablesForDuckDb({ tables }: Statement): Record<string, Table> {
  const entries = tables.flatMap(({ name, table }) => {
    if (name === undefined || table.columns.length === 0) return [];
    const renamed = { ...table, columns: withDistinctNames(table.columns) };
    return [[name, drain(execute(bindStatement(renamed, "SELECT * FROM t"), configure({})))]];
  });
  return Object.fromEntries(entries);
}

/** DuckDB takes no precision after an INTERVAL's unit. */
function intervalEdits({ sql, rulesAt }: Statement): TextEdit[] {
  return partsOf(parse(sql, rulesAt)).flatMap((part) => {
    const text = "interval" in part ? sql.slice(part.span.start, part.span.end) : "";
    return text.endsWith(")") ? { span: part.span, text: text.slice(0, text.lastIndexOf("(")) } : [];
  });
}

function tokenEdits({ sql, rulesAt }: Statement): TextEdit[] {
  return tokenize(sql, rulesAt).flatMap(({ kind, text, span }) => {
    if (kind === "string") return { span, text: formatLiteral(text, VARCHAR) };
    if (kind === "number") return { span, text: text.replace(/L$/i, "") };
    return kind === "symbol" && text === "<=>" ? { span, text: " IS NOT DISTINCT FROM " } : [];
  });
}

/** DuckDB reserves more words than we do, so every name but a function's is quoted. */
function nameEdits(statement: Statement, references: readonly TableReference[]): TextEdit[] {
  const columns = references.flatMap(({ scan }) => withDistinctNames(scan.columns));
  const distinct = new Map(columns.map(({ id, name }) => [id, name]));
  const renamed = new Map(
    columnReferences(statement).map(({ column, span }) => [span.end, distinct.get(column.index)]),
  );
  const parts = partsOf(parse(statement.sql, statement.rulesAt));
  const functions = new Set(
    parts.flatMap((part) => ("kind" in part && part.kind === "function" ? [part.name] : [])),
  );
  return parts.flatMap((part) =>
    "quoted" in part && !functions.has(part)
      ? { span: part.span, text: exactName(renamed.get(part.span.end) ?? part.text) }
      : [],
  );
}

/** A lone table answers to any name only here, and DuckDB calls the columns of VALUES col0, col1 and so on. */
function sourceEdits({ source, name = DEFAULT_TABLE, table, isQuery }: TableReference): TextEdit[] {
  const { span, alias } = source;
  if (source.kind === "values") {
    const names = nameList(table.columns);
    return [
      insertion(span.start, `${isQuery ? "SELECT * FROM " : ""}(FROM (`),
      insertion(span.end, `) AS t${names})`),
    ];
  }
  if (!source.name) return [];
  return [{ span, text: `main.${exactName(name)}${alias ? "" : ` AS ${exactName(source.name.text)}`}` }];
}

/** The same query as one complete SELECT, over `tablesForDuckDb`. */
export function spellForDuckDb(statement: Statement): string {
  const references = tableReferences(statement);
  return applyEdits(statement.sql, [
    ...references.flatMap(sourceEdits),
    ...wholeSelectEdits(statement, () =>
      exactName(
        references.find(({ source }) => source.kind === "table" && !source.name)?.name ?? DEFAULT_TABLE,
      ),
    ),
    ...nameEdits(statement, references),
    ...intervalEdits(statement),
    ...tokenEdits(statement),
  ]);
}
