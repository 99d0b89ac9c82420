/** From SQL text to a typed query over some tables. */

import type { DialectId } from "../dialects/dialect.ts";
import { DEFAULT_DIALECT, DIALECTS } from "../dialects/index.ts";
import type { RulesAt } from "../dialects/rules.ts";
import { DEFAULT_TABLE } from "../table/names.ts";
import type { Field, Table } from "../table/table.ts";
import { didYouMean } from "../values/closest.ts";
import { commonType } from "../values/coercion.ts";
import type { Span } from "../values/errors.ts";
import { atSpan, QueryError } from "../values/errors.ts";
import { memoized } from "../values/memoized.ts";
import { describeType, parseDatum } from "../values/text-form.ts";
import { currentTime } from "../values/time.ts";
import type { SqlType } from "../values/types.ts";
import { TIMESTAMP } from "../values/types.ts";
import { listOf, plural } from "../values/wording.ts";
import { ExpressionBinder } from "./bind-expression.ts";
import { bindSelect } from "./bind-select.ts";
import type { ColumnRef, Expr } from "./expression.ts";
import { childrenOf } from "./expression.ts";
import { fingerprinter } from "./fingerprint.ts";
import { parse } from "./parse.ts";
import type { Attribute, Item, NamedTable, Query, Statement, TableRead } from "./query.ts";
import { referenceTo } from "./query.ts";
import { named, normalize, Scope } from "./scope.ts";
import type { Body, Name, QuerySyntax, SelectSyntax, SetSyntax } from "./syntax.ts";

/** One table, or several by name. */
export type Tables = Table | Readonly<Record<string, Table>>;

/** What decides a query's meaning, besides its text and its tables. */
export interface Reading {
  readonly dialect?: DialectId;
  /** What `now()` gives, as a timestamp's text. By default, the time of binding. */
  readonly now?: string;
  /** In place of the dialect's own rules. */
  readonly rulesAt?: RulesAt;
}

export function bindStatement(tables: Tables, sql: string, reading: Reading = {}): Statement {
  const {
    dialect = DEFAULT_DIALECT.id,
    now = currentTime(),
    rulesAt = () => DIALECTS[dialect].rules,
  } = reading;
  const isTable = (table: unknown): table is Table => Array.isArray((table as Table | undefined)?.columns);
  const given = isTable(tables)
    ? [[DEFAULT_TABLE, tables] as const]
    : Object.entries(tables ?? { t: tables });
  if (Array.isArray(tables) || !given.every(([, table]) => isTable(table)) || typeof sql !== "string") {
    throw new QueryError(
      "argument",
      "a query needs a table from buildTable or readTable, or an object of them by name, and then its SQL as a string",
    );
  }
  const binder = new Binder(
    sql,
    rulesAt,
    instantOf(now),
    given.map(([name, table]) => ({ name, table })),
  );
  const query = binder.query(parse(sql, rulesAt));
  return {
    sql,
    dialect,
    now,
    rulesAt,
    query,
    tables: binder.tables,
    reads: binder.reads,
    idCount: binder.nextId(),
  };
}

function instantOf(now: string): bigint {
  const instant = parseDatum(String(now), TIMESTAMP);
  if (instant === undefined) throw new QueryError("argument", `\`now\` must be ${describeType(TIMESTAMP)}`);
  return instant as bigint;
}

/** What the whole statement's binding shares. */
export class Binder {
  readonly tables: NamedTable[] = [];
  readonly reads: TableRead[] = [];
  readonly fingerprint = fingerprinter();
  readonly depthOf: (expr: Expr) => number = memoized(
    (expr) => 1 + childrenOf(expr).reduce((deepest, child) => Math.max(deepest, this.depthOf(child)), 0),
  );
  /** How many nodes the tree has, where a part that it repeats counts each time. */
  readonly sizeOf: (expr: Expr) => number = memoized((expr) =>
    childrenOf(expr).reduce((size, child) => size + this.sizeOf(child), 1),
  );
  private ids = 0;
  private sequences = 0;

  constructor(
    readonly sql: string,
    readonly rulesAt: RulesAt,
    readonly now: bigint,
    private readonly given: readonly Required<NamedTable>[],
  ) {}

  nextId(): number {
    return this.ids++;
  }

  nextSequenceId(): number {
    return ++this.sequences;
  }

  newColumn({ name, type }: Field): Attribute {
    return { id: this.nextId(), name, type };
  }

  /** For a column whose rows come from several places. Those of a literal are not known here, so any text may be one. */
  commonColumnType(types: readonly SqlType[], span: Span): SqlType {
    return atSpan(span, () =>
      commonType({ types, literals: types.map(() => null), rules: this.rulesAt(span) }, "case"),
    );
  }

  /** The text as written, on one line. It names an output that has no alias. */
  textOf(span: Span): string {
    return this.sql.slice(span.start, span.end).replace(/\s+/g, " ");
  }

  /** A lone table answers to any name. Of several, `t` is the first, unless one is called that. */
  findTable(name: Name | undefined, span: Span): Required<NamedTable> {
    const { given } = this;
    const wanted = name ?? { text: DEFAULT_TABLE, quoted: false, span };
    const [found] = named(wanted, given, (table) => table.name);
    const table =
      found ?? (given.length === 1 || normalize(wanted) === DEFAULT_TABLE ? given.at(0) : undefined);
    if (table) return table;
    const names = given.map((each) => each.name);
    const known =
      names.length > 0 ? `the tables are ${listOf(names.map((each) => `\`${each}\``))}` : "there are none";
    const { text } = wanted;
    throw new QueryError(
      "unknown-column",
      `no table \`${text}\`${didYouMean(text, names) ?? `; ${known}`}`,
      span,
    );
  }

  /** Its index among the tables that the statement reads. */
  register(table: NamedTable): number {
    if (!this.tables.includes(table)) this.tables.push(table);
    return this.tables.lastIndexOf(table);
  }

  query(syntax: QuerySyntax, parent?: Scope): Query {
    const scope = new Scope([], this.rulesAt, { parent });
    for (const { alias, query } of syntax.with) {
      const name = normalize(alias.name);
      if (scope.queries.has(name))
        throw new QueryError("ambiguous-name", `two WITH queries are named \`${name}\``, alias.name.span);
      scope.queries.set(name, { alias, ...this.subquery(query, scope) });
    }
    const { body, orderBy, limit } = syntax;
    if (body.kind === "select") return bindSelect(this, body, syntax, scope);
    return orderBy || limit ? bindSelect(this, selectAllFrom(body), syntax, scope) : this.body(body, scope);
  }

  /** A query within another, and the columns from around it that it reads. */
  subquery(syntax: QuerySyntax, parent: Scope): { query: Query; outerColumns: readonly ColumnRef[] } {
    const border = new Scope([], this.rulesAt, { parent });
    return { query: this.query(syntax, border), outerColumns: border.outerColumns };
  }

  private body(body: Body, scope: Scope): Query {
    if (body.kind === "query") return this.query(body, scope);
    return body.kind === "select" ? bindSelect(this, body, {}, scope) : this.setOperation(body, scope);
  }

  private setOperation({ operator, isAll, operands, span }: SetSyntax, scope: Scope): Query {
    const queries = operands.map((operand) => this.body(operand, scope));
    const width = queries[0].columns.length;
    const ragged = queries.find(({ columns }) => columns.length !== width);
    if (ragged) {
      const counts = `${plural(ragged.columns.length, "column")}, but the first has ${width}`;
      throw new QueryError("syntax", `this side of ${operator} has ${counts}`, ragged.span);
    }
    const columns = queries[0].columns.map(({ name }, index) => {
      const types = queries.map((query) => query.columns[index].type);
      return this.newColumn({ name, type: this.commonColumnType(types, span) });
    });
    const expressions = new ExpressionBinder(this, scope);
    const castItems = (query: Query): Item[] =>
      columns.map((column, index) => ({
        column: this.newColumn(column),
        expr: atSpan(span, () => expressions.coerce(referenceTo(query.columns[index], span), column.type)),
      }));
    const bound = queries.map((query) => ({ query, items: castItems(query) }));
    return { kind: "set", operator, isAll, operands: bound, columns, span };
  }
}

/** ORDER BY and LIMIT after a set operation apply to its result, as if that were a table. */
function selectAllFrom(body: Body): SelectSyntax {
  const { span } = body;
  const query: QuerySyntax = { kind: "query", with: [], body, span };
  return { kind: "select", items: [{ kind: "star", span }], source: { kind: "derived", query, span }, span };
}
