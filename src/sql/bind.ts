/** From SQL text to a typed query over a table. */
import { storeValues } from "../table/build.ts";
import { checkTableSize, columnOf, type Table, tableOf } from "../table/table.ts";
import { commonType } from "../values/coercion.ts";
import { atSpan, QueryError } from "../values/errors.ts";
import type { Dialect } from "../values/operation.ts";
import { plural } from "../values/wording.ts";
import { ExpressionBinder } from "./bind-expression.ts";
import { evaluateConstant } from "./evaluate.ts";
import { parse } from "./parse.ts";
import { printSql } from "./print.ts";
import type { Output, Query } from "./query.ts";
import { normalize, Scope } from "./scope.ts";
import { cover, type SelectItem, type Source, type Syntax } from "./syntax.ts";

export function bindQuery(input: Table, sql: string, dialect: Dialect): Query {
  if (!Array.isArray(input?.columns) || typeof sql !== "string") {
    throw new QueryError(
      "argument",
      "a query needs a table from buildTable or readTable, and then its SQL as a string",
    );
  }
  const select = parse(sql);
  const table = sourceTable(
    select.source,
    input,
    new ExpressionBinder(sql, new Scope([]), dialect, "VALUES"),
  );
  const scope = new Scope(table.columns, tableName(select.source));
  const filter =
    select.where && new ExpressionBinder(sql, scope, dialect, "WHERE").condition(select.where, "WHERE");

  const binder = new ExpressionBinder(sql, scope, dialect);
  const lists = select.items.map((item) => (item.kind === "star" ? item : bindOutput(item, binder)));
  const { aggregates } = binder;
  // A bare `sum(x)` can only mean the aggregate alone.
  if (select.isBare && aggregates.length > 0) lists.shift();

  const outputs: Output[] = [];
  for (const item of lists) {
    outputs.push(...("expr" in item ? [item] : expandStar(item, scope, binder)));
    atSpan("expr" in item ? item.expr.span : item.span, () =>
      checkTableSize(0, Math.max(outputs.length, aggregates.length)),
    );
  }
  if (aggregates.length > 0 && binder.bareColumn) {
    const message = `\`${printSql(binder.bareColumn)}\` must be inside an aggregate too, since GROUP BY is not supported`;
    throw new QueryError("unsupported", message, binder.bareColumn.span);
  }
  return { table, filter, outputs, aggregates, offset: select.offset ?? 0, limit: select.limit ?? Infinity };
}

function bindOutput(
  { syntax, alias }: Extract<SelectItem, { kind: "expression" }>,
  binder: ExpressionBinder,
): Output {
  const expr = binder.bind(syntax);
  if (alias) return { name: normalize(alias), expr };
  return { name: expr.kind === "column" ? expr.name : binder.textOf(syntax.span), expr };
}

function expandStar(
  star: Extract<SelectItem, { kind: "star" }>,
  scope: Scope,
  binder: ExpressionBinder,
): Output[] {
  scope.checkQualifier(star.table);
  const outputs = scope.fields.map(({ name }, index) => ({ name, expr: scope.reference(index, star.span) }));
  if (outputs.length === 0)
    throw new QueryError("syntax", "* needs columns: select FROM t, and give t at least one", star.span);
  binder.bareColumn ??= outputs[0].expr;
  return outputs;
}

function tableName(source: Source): string | undefined {
  if (source.kind === "none") return undefined;
  if (source.alias) return normalize(source.alias);
  return source.kind === "table" ? "t" : undefined;
}

function sourceTable(source: Source, input: Table, binder: ExpressionBinder): Table {
  if (source.kind === "none") return { columns: [], rowCount: 1 };
  if (source.kind === "table" && source.name && normalize(source.name) !== "t") {
    const message = `no table \`${source.name.text}\`; the table is \`t\`, so write FROM t or FROM t AS ${source.name.text}`;
    throw new QueryError("unknown-column", message, source.name.span);
  }
  const table = source.kind === "table" ? input : valuesTable(source.rows, binder);
  const names = source.columnNames;
  if (names.length === 0) return table;

  const span = cover(names[0].span, names[names.length - 1].span);
  if (names.length !== table.columns.length) {
    throw new QueryError(
      "syntax",
      `${plural(names.length, "name")} for ${plural(table.columns.length, "column")}`,
      span,
    );
  }
  return atSpan(span, () =>
    tableOf(table.columns.map((column, index) => ({ ...column, name: normalize(names[index]) }))),
  );
}

function valuesTable(rows: readonly (readonly Syntax[])[], binder: ExpressionBinder): Table {
  const width = rows[0].length;
  const ragged = rows.find((row) => row.length !== width);
  if (ragged) {
    const message = `this row has ${plural(ragged.length, "value")}, but the first has ${width}`;
    throw new QueryError("syntax", message, cover(ragged[0].span, ragged[ragged.length - 1].span));
  }
  atSpan(rows[0][0].span, () => checkTableSize(rows.length, width));
  const columns = rows[0].map((first, index) => {
    const cells = rows.map((row) => binder.bind(row[index]));
    const types = cells.map((cell) => cell.type);
    const type = atSpan(first.span, () => commonType(types, "result"));
    const values = cells.map((cell) => evaluateConstant(binder.coerce(cell, type)));
    return columnOf(`column${index + 1}`, storeValues(type, values));
  });
  return tableOf(columns);
}
