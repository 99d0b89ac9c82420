/** Binds FROM: what is read, and the columns that the rest of the query can name. */

import { storeValues } from "../table/build.ts";
import type { Field, Table } from "../table/table.ts";
import { checkTableSize, columnOf, tableOf } from "../table/table.ts";
import type { Span } from "../values/errors.ts";
import { atSpan, QueryError } from "../values/errors.ts";
import { plural } from "../values/wording.ts";
import type { Binder } from "./bind.ts";
import { ExpressionBinder } from "./bind-expression.ts";
import { evaluateConstant } from "./evaluate.ts";
import type { Expr } from "./expression.ts";
import { childrenOf, conjunction } from "./expression.ts";
import type { Attribute, NamedTable, Relation } from "./query.ts";
import { referenceTo } from "./query.ts";
import type { ScopeColumn } from "./scope.ts";
import { normalize, Scope } from "./scope.ts";
import type { Alias, Name, Source, Syntax } from "./syntax.ts";
import { cover } from "./syntax.ts";

interface BoundSource {
  readonly relation: Relation;
  readonly columns: readonly ScopeColumn[];
}

type Join = Extract<Source, { kind: "join" }>;

/** `outer` is the scope around the whole SELECT. One table of a FROM cannot see another. */
export function bindSource(binder: Binder, source: Source, outer: Scope): BoundSource {
  const { span } = source;
  switch (source.kind) {
    case "none":
      return scan(binder, { table: { columns: [], rowCount: 1 } }, "one row", span);
    case "values":
      return scan(binder, { table: valuesTable(binder, source.rows) }, "VALUES", span, source.alias);
    case "derived": {
      const query = binder.query(source.query, outer);
      const columns = renamed(query.columns, source.alias);
      const name = source.alias && normalize(source.alias.name);
      return { relation: { kind: "derived", query, span }, columns: visible(columns, name, span) };
    }
    case "table":
      return bindName(binder, source, outer);
    case "join":
      return bindJoin(binder, source, outer);
  }
}

function bindName(
  binder: Binder,
  { name, alias, span }: Extract<Source, { kind: "table" }>,
  outer: Scope,
): BoundSource {
  const ownAlias = alias ?? (name && { name, columnNames: [] });
  const defined = name && outer.findQuery(name);
  if (!defined) {
    const table = binder.findTable(name, span);
    return scan(binder, table, name?.text ?? table.name, span, ownAlias);
  }
  outer.reachFor(defined.outerColumns);
  const fields = renamed(renamed(defined.query.columns, defined.alias), alias);
  const columns = fields.map((field) => binder.newColumn(field));
  return {
    relation: { kind: "with", name: name.text, query: defined.query, columns, span },
    columns: visible(columns, normalize(alias?.name ?? name), span),
  };
}

function scan(binder: Binder, table: NamedTable, name: string, span: Span, alias?: Alias): BoundSource {
  const columns = renamed(table.table.columns, alias).map((field) => binder.newColumn(field));
  const relation = { kind: "table", table: binder.register(table), name, columns, span } as const;
  binder.reads.push(relation);
  return { relation, columns: visible(columns, alias && normalize(alias.name), span) };
}

function visible(columns: readonly Attribute[], table: string | undefined, span: Span): ScopeColumn[] {
  return columns.map((column) => ({ table, name: column.name, expr: referenceTo(column, span) }));
}

function renamed<T extends Field>(fields: readonly T[], alias: Alias | undefined): readonly T[] {
  const names = alias?.columnNames ?? [];
  if (names.length === 0) return fields;
  const span = cover(names[0].span, names[names.length - 1].span);
  if (names.length !== fields.length)
    throw new QueryError(
      "syntax",
      `${plural(names.length, "name")} for ${plural(fields.length, "column")}`,
      span,
    );
  const texts = names.map(normalize);
  const repeated = texts.find((text, index) => texts.indexOf(text) < index);
  if (repeated !== undefined) throw new QueryError("argument", `two columns are named \`${repeated}\``, span);
  return fields.map((field, index) => ({ ...field, name: texts[index] }));
}

function valuesTable(binder: Binder, rows: readonly (readonly Syntax[])[]): Table {
  const width = rows[0].length;
  const ragged = rows.find((row) => row.length !== width);
  if (ragged) {
    const message = `this row has ${plural(ragged.length, "value")}, but the first has ${width}`;
    throw new QueryError("syntax", message, cover(ragged[0].span, ragged[ragged.length - 1].span));
  }
  atSpan(rows[0][0].span, () => checkTableSize(rows.length, width));
  const scope = new Scope([], binder.rulesAt);
  scope.collector = "VALUES";
  const expressions = new ExpressionBinder(binder, scope);
  const columns = rows[0].map((first, index) => {
    const cells = rows.map((row) => expressions.bind(row[index]));
    const types = cells.map((cell) => cell.type);
    const type = binder.commonColumnType(types, first.span);
    const values = cells.map((cell) => evaluateConstant(expressions.coerce(cell, type)));
    return columnOf(`column${index + 1}`, storeValues(type, values));
  });
  return tableOf(columns);
}

function bindJoin(binder: Binder, join: Join, outer: Scope): BoundSource {
  const { type, on, span } = join;
  const [left, right] = [join.left, join.right].map((side) => bindSource(binder, side, outer));
  const taken = new Set(left.columns.map(({ table }) => table));
  const repeated = right.columns.find(({ table }) => table !== undefined && taken.has(table))?.table;
  if (repeated) {
    const message = `two tables here are called \`${repeated}\`; give one another name with AS`;
    throw new QueryError("ambiguous-name", message, join.right.span);
  }
  const both = [...left.columns, ...right.columns];
  const scope = new Scope(both, binder.rulesAt, { parent: outer });
  scope.collector = "ON";
  const expressions = new ExpressionBinder(binder, scope);
  const pairs = usingPairs(join, left, right, binder).map(([a, b]) => {
    const equality = expressions.call(
      "=",
      [a, b].map((side) => qualified(side, span)),
      span,
    );
    return { sides: [a, b], equality, merged: { name: a.name, expr: merged(join, childrenOf(equality)) } };
  });
  const condition = on ? expressions.condition(on, "ON") : conjunction(pairs.map(({ equality }) => equality));
  const hidden = new Set(pairs.flatMap(({ sides }) => sides));
  return {
    relation: { kind: "join", type, left: left.relation, right: right.relation, condition, span },
    columns: [
      ...pairs.map((pair) => pair.merged),
      ...both.map((column) => (hidden.has(column) ? { ...column, isHidden: true } : column)),
    ],
  };
}

function qualified({ table, expr }: ScopeColumn, span: Span): Expr {
  return expr.kind === "column" ? { ...expr, qualifier: table, span } : expr;
}

function usingPairs(
  { using = [], span }: Join,
  left: BoundSource,
  right: BoundSource,
  binder: Binder,
): ScopeColumn[][] {
  const sides = [left, right].map(({ columns }) => new Scope(columns, binder.rulesAt));
  const leftNames = sides[0].star(undefined).map(({ name }): Name => ({ text: name, quoted: true, span }));
  const names = using === "natural" ? leftNames.filter((name) => sides[1].findHere(undefined, name)) : using;
  return names.map((name) =>
    sides.map((side) => {
      const column = side.findHere(undefined, name);
      if (column) return column;
      const which = side === sides[0] ? "left" : "right";
      throw new QueryError(
        "unknown-column",
        `the ${which} side of this join has no column \`${name.text}\``,
        name.span,
      );
    }),
  );
}

/** The one column that USING makes of two: it comes from whichever side is sure to be there. */
function merged({ type, span }: Join, [left, right]: readonly Expr[]): Expr {
  if (type === "full") return { kind: "coalesce", args: [left, right], type: left.type, span };
  return type === "right" ? right : left;
}
