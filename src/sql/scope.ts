/** The names that an expression can use: the columns of its FROM, then those of the queries around it. */

import type { Rules, RulesAt } from "../dialects/rules.ts";
import { closest } from "../values/closest.ts";
import type { Span } from "../values/errors.ts";
import { QueryError } from "../values/errors.ts";
import { asCode, listOf, shorten } from "../values/wording.ts";
import type { AggregateCollector } from "./bind-aggregate.ts";
import type { ColumnRef, Expr } from "./expression.ts";
import { columnsOf } from "./expression.ts";
import type { Query } from "./query.ts";
import { exactName, quoteName } from "./quoting.ts";
import type { Alias, Name } from "./syntax.ts";

/** An unquoted name folds to lower case; a quoted one is exact. */
export function normalize(name: Name): string {
  return name.quoted ? name.text : name.text.toLowerCase();
}

/** Those with exactly this name. Failing that, for an unquoted name, those that have it in another case. */
export function named<T>(
  name: Name,
  candidates: readonly T[],
  nameOf: (candidate: T) => string | undefined,
): T[] {
  const exact = candidates.filter((candidate) => nameOf(candidate) === normalize(name));
  if (exact.length > 0 || name.quoted) return exact;
  return candidates.filter((candidate) => nameOf(candidate)?.toLowerCase() === normalize(name));
}

export interface ScopeColumn {
  readonly table?: string;
  readonly name: string;
  /** A plain column, except where USING has merged two. */
  readonly expr: Expr;
  /** USING has merged it with another, so only its table's name reaches it. */
  readonly isHidden?: boolean;
}

interface NamedQuery {
  readonly alias: Alias;
  readonly query: Query;
  readonly outerColumns: readonly ColumnRef[];
}

interface Options {
  readonly parent?: Scope;
  /** Where nothing gave the table a name, any name will do for it. */
  readonly acceptsAnyTable?: boolean;
}

export class Scope {
  readonly parent?: Scope;
  /** The WITH queries that are defined here. */
  readonly queries = new Map<string, NamedQuery>();
  /** The references that reach from here, or from below, to an enclosing scope. */
  outerColumns: ColumnRef[] = [];
  /** Takes an aggregate over these columns, while a clause that may hold one is being bound. */
  collector: AggregateCollector | string = "this place";
  private readonly byFoldedName = new Map<string, ScopeColumn[]>();
  private readonly ids: Set<number>;
  private names?: string[];

  constructor(
    readonly columns: readonly ScopeColumn[],
    private readonly rulesAt: RulesAt,
    private readonly options: Options = {},
  ) {
    this.parent = options.parent;
    this.ids = new Set(columnsOf(...columns.map(({ expr }) => expr)));
    for (const column of columns) {
      const folded = column.name.toLowerCase();
      this.byFoldedName.set(folded, [...(this.byFoldedName.get(folded) ?? []), column]);
    }
  }

  /** This scope, then those around it. */
  *chain(): Generator<Scope> {
    for (let scope: Scope | undefined = this; scope; scope = scope.parent) yield scope;
  }

  /** Whether a query around it has columns too. */
  private get isNested(): boolean {
    return [...this.chain()].some((scope) => scope !== this && scope.columns.length > 0);
  }

  owns({ index }: ColumnRef): boolean {
    return this.ids.has(index);
  }

  /** For an aggregate of this query, which a subquery may read like any of its columns. */
  adopt({ index }: ColumnRef): void {
    this.ids.add(index);
  }

  /** Notes the references in every scope that they pass through. */
  reachFor(references: readonly ColumnRef[]): void {
    for (const reference of references) {
      for (const scope of this.chain()) {
        if (scope.owns(reference)) break;
        scope.outerColumns.push(reference);
      }
    }
  }

  /** An aggregate of an enclosing query reads its columns there, and not from here. */
  forget(references: readonly ColumnRef[]): void {
    const spans = new Set(references.map(({ span }) => span));
    for (const scope of this.chain())
      scope.outerColumns = scope.outerColumns.filter(({ span }) => !spans.has(span));
  }

  findQuery(name: Name): NamedQuery | undefined {
    for (const scope of this.chain()) {
      const found = scope.queries.get(normalize(name));
      if (found) return found;
    }
    return undefined;
  }

  /** What `*` or `table.*` stands for. */
  star(table: Name | undefined): ScopeColumn[] {
    if (!table || this.options.acceptsAnyTable) return this.columns.filter(({ isHidden }) => !isHidden);
    const columns = named(table, this.columns, (column) => column.table);
    if (columns.length === 0) throw this.noTable(table);
    return columns;
  }

  /** The one column of this scope's own that the name means, if there is any. */
  findHere(table: Name | undefined, name: Name): ScopeColumn | undefined {
    const alike = this.byFoldedName.get(name.text.toLowerCase()) ?? [];
    const isQualified = table && !this.options.acceptsAnyTable;
    const reachable = isQualified
      ? named(table, alike, (column) => column.table)
      : alike.filter(({ isHidden }) => !isHidden);
    const exact = named(name, reachable, (column) => column.name);
    const hasOtherCase = exact.length === 0 && reachable.length > 0;
    const found = hasOtherCase && this.rulesAt(name.span).nameCase === "ignored" ? reachable : exact;
    if (found.length > 1) throw ambiguous(name, found, this.rulesAt(name.span));
    return found.at(0);
  }

  /** Undefined if no scope has it. */
  find(table: Name | undefined, name: Name, span: Span): Expr | undefined {
    for (const scope of this.chain()) {
      const found = scope.findHere(table, name);
      // An inner table hides an outer one of the same name.
      if (!found && table && scope.hasTable(table)) return undefined;
      if (!found) continue;
      const qualifier = table && (scope.tableNames().length > 1 || this.isNested) ? found.table : undefined;
      return found.expr.kind === "column" ? { ...found.expr, qualifier, span } : { ...found.expr, span };
    }
    return undefined;
  }

  /** Why `find` found nothing. */
  notFound(table: Name | undefined, name: Name): QueryError {
    const scopes = [...this.chain()];
    const scope = table
      ? scopes.find((each) => each.hasTable(table))
      : scopes.find(({ columns }) => columns.length > 0);
    if (table && !scope) return this.noTable(table);
    const names = [...new Set((scope?.star(table) ?? []).map((column) => column.name))];
    const message = `no column \`${shorten(name.text, 60)}\`; ${adviceOn(name, names, this.rulesAt(name.span))}`;
    return new QueryError("unknown-column", message, name.span);
  }

  private hasTable(table: Name): boolean {
    return (
      this.options.acceptsAnyTable === true || named(table, this.tableNames(), (name) => name).length > 0
    );
  }

  private tableNames(): string[] {
    this.names ??= [...new Set(this.columns.flatMap(({ table }) => table ?? []))];
    return this.names;
  }

  private noTable(table: Name): QueryError {
    const names = [...this.chain()].flatMap((scope) => scope.tableNames()).map((name) => `\`${name}\``);
    const known =
      names.length === 1 ? `this query's table is ${names[0]}` : `this query's tables are ${listOf(names)}`;
    const advice = names.length > 0 ? known : "leave the table's name out";
    return new QueryError("unknown-column", `no table \`${table.text}\`; ${advice}`, table.span);
  }
}

function ambiguous(name: Name, found: readonly ScopeColumn[], rules: Rules): QueryError {
  if (new Set(found.map((column) => column.name)).size === found.length) {
    const choices = found.map((column) => exactName(column.name, rules)).join(" or ");
    return new QueryError(
      "unknown-column",
      `no column \`${name.text}\`; write ${choices}, with the quotes`,
      name.span,
    );
  }
  const choices = new Set(
    found.map(({ table, name }) => table && asCode(`${quoteName(table, rules)}.${quoteName(name, rules)}`)),
  );
  const canQualify = choices.size === found.length && !choices.has(undefined);
  const advice = canQualify
    ? `write ${[...choices].join(" or ")}`
    : "give the columns different names with AS";
  return new QueryError(
    "ambiguous-name",
    `\`${name.text}\` could mean ${found.length} columns; ${advice}`,
    name.span,
  );
}

function adviceOn(name: Name, names: readonly string[], rules: Rules): string {
  const match =
    names.find((known) => known.toLowerCase() === name.text.toLowerCase()) ?? closest(name.text, names);
  if (match) return `did you mean ${asCode(quoteName(match, rules))}?`;
  if (name.quoted) return `for text, use single quotes: '${shorten(name.text, 60)}'`;
  if (names.length === 0) return "there are no columns here; a query reads them with FROM t";
  return `the columns are ${listOf(names.map((known) => asCode(quoteName(known, rules))))}`;
}
