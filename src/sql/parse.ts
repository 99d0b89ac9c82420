/** From text to the syntax of a query. Expressions and FROM have parsers of their own. */

import type { RulesAt } from "../dialects/rules.ts";
import { closest } from "../values/closest.ts";
import type { Span } from "../values/errors.ts";
import { checkSqlLength, LIMITS } from "../values/limits.ts";
import { OUT_OF_SCOPE } from "./keywords.ts";
import { ExpressionParser } from "./parse-expression.ts";
import { SourceParser } from "./parse-source.ts";
import type {
  Body,
  Limit,
  OrderItem,
  QuerySyntax,
  SelectItem,
  SelectSyntax,
  SetOperator,
  Source,
  Syntax,
} from "./syntax.ts";
import { outOfScope, Tokens, tooDeep } from "./tokens.ts";

export function parse(sql: string, rulesAt: RulesAt): QuerySyntax {
  checkSqlLength(sql);
  return new QueryParser(new Tokens(sql, rulesAt)).statement();
}

type Head = Pick<SelectSyntax, "items" | "source" | "distinct" | "isBare">;

class QueryParser {
  private readonly expressions: ExpressionParser;
  private readonly sources: SourceParser;

  constructor(private readonly tokens: Tokens) {
    this.expressions = new ExpressionParser(tokens, () => this.query());
    this.sources = new SourceParser(tokens, this.expressions, () => this.query());
  }

  statement(): QuerySyntax {
    const { tokens } = this;
    const { span } = tokens.peek();
    const query = tokens.atQuery()
      ? this.query()
      : this.withTail(
          [],
          this.select(() => this.bareHead()),
          span,
        );
    const ended = tokens.accept(";");
    if (tokens.peek().kind === "end") return query;
    if (ended) throw outOfScope("a second statement", tokens.peek().span);
    throw tokens.unexpected(whatMayFollow(query));
  }

  private query(): QuerySyntax {
    const { tokens } = this;
    const { span } = tokens.peek();
    if (tokens.keyword() === "WITH" && tokens.keyword(1) === "RECURSIVE" && tokens.keyword(2) !== "AS")
      throw outOfScope("WITH RECURSIVE", tokens.peek(1).span);
    const named = tokens.accept("WITH") ? tokens.commaSeparated(() => this.namedQuery()) : [];
    const body = this.setOperations(["UNION", "EXCEPT"], () =>
      this.setOperations(["INTERSECT"], () => this.term()),
    );
    return this.withTail(named, body, span);
  }

  private namedQuery(): QuerySyntax["with"][number] {
    const { tokens } = this;
    const alias = { name: tokens.name("a name for the WITH query"), columnNames: tokens.columnNames() };
    tokens.expect("AS", "and a query in parentheses");
    // These are hints, and change no result.
    if (!tokens.accept("MATERIALIZED")) tokens.accept("NOT", "MATERIALIZED");
    return { alias, query: tokens.inParentheses(() => this.query()) };
  }

  private withTail(named: QuerySyntax["with"], body: Body, start: Span): QuerySyntax {
    const [orderBy, limit] = [this.orderBy(), this.limit()];
    return { kind: "query", with: named, body, orderBy, limit, span: this.tokens.spanFrom(start) };
  }

  /** Left to right. A run of the same UNION is one node, so that its length is not depth. */
  private setOperations(operators: readonly SetOperator[], operand: () => Body): Body {
    const { tokens } = this;
    let left = operand();
    let run: { operator: SetOperator; isAll: boolean; operands: Body[] } | undefined;
    for (let depth = 0; ; ) {
      const start = tokens.peek().span;
      const operator = operators.find((word) => tokens.accept(word));
      if (!operator) return left;
      const isAll = !tokens.accept("DISTINCT") && tokens.accept("ALL");
      const span = tokens.spanFrom(start);
      if (operator === "UNION" && run?.operator === operator && run.isAll === isAll) {
        run.operands.push(operand());
        continue;
      }
      if (++depth > LIMITS.nesting) throw tooDeep(span);
      run = { operator, isAll, operands: [left, operand()] };
      left = { kind: "set", ...run, span };
    }
  }

  private term(): Body {
    const { tokens } = this;
    if (tokens.keyword() === "(") return tokens.inParentheses(() => this.query());
    if (tokens.keyword() !== "VALUES") return this.select(() => this.head());
    return this.select(() => {
      const source = this.sources.values();
      return { items: [{ kind: "star", span: source.span }], source };
    });
  }

  private select(head: () => Head): SelectSyntax {
    const { tokens, expressions } = this;
    const { span } = tokens.peek();
    return {
      kind: "select",
      ...head(),
      where: tokens.accept("WHERE") ? expressions.parse() : undefined,
      groupBy: this.groupBy(),
      having: tokens.accept("HAVING") ? expressions.parse() : undefined,
      span: tokens.spanFrom(span),
    };
  }

  private head(): Head {
    const { tokens } = this;
    tokens.expect("SELECT");
    const { span } = tokens.peek();
    if (tokens.accept("DISTINCT", "ON", "(")) throw outOfScope("DISTINCT ON", span);
    const distinct = tokens.accept("DISTINCT") ? span : undefined;
    if (tokens.keyword(1) === "*" || (tokens.atName(1) && tokens.keyword(1) !== "AS")) tokens.accept("ALL");
    const items = tokens.commaSeparated(() => this.item());
    return { distinct, items, source: tokens.accept("FROM") ? this.sources.parse() : { kind: "none", span } };
  }

  private bareHead(): Head {
    const { tokens } = this;
    const { span } = tokens.peek();
    const star: SelectItem = { kind: "star", span };
    const source: Source = { kind: "table", span };
    if (tokens.keyword() === "WHERE") return { items: [star], source };

    const startsStatement = OUT_OF_SCOPE.has(tokens.keyword()) && tokens.peek(1).kind === "word";
    const isMisspelt =
      tokens.peek().kind === "word" && closest(tokens.keyword(), ["SELECT"]) && this.hasFrom();
    if (
      tokens.peek().kind === "end" ||
      isMisspelt ||
      (startsStatement && (tokens.atName(1) || this.hasFrom()))
    ) {
      throw tokens.unexpected("SELECT, WHERE or an expression");
    }
    return { items: [star, ...tokens.commaSeparated(() => this.item())], source, isBare: true };
  }

  private hasFrom(): boolean {
    for (let ahead = 1; this.tokens.peek(ahead).kind !== "end"; ahead++) {
      if (this.tokens.keyword(ahead) === "SELECT") return false;
      if (this.tokens.keyword(ahead) === "FROM") return true;
    }
    return false;
  }

  private item(): SelectItem {
    const { tokens } = this;
    const { span } = tokens.peek();
    if (tokens.accept("*")) return { kind: "star", span };
    if (tokens.keyword(1) === "." && tokens.keyword(2) === "*") {
      const table = tokens.name("a table name");
      tokens.accept(".", "*");
      return { kind: "star", table, span: tokens.spanFrom(span) };
    }
    return { kind: "expression", syntax: this.expressions.parse(), alias: tokens.alias() };
  }

  private groupBy(): SelectSyntax["groupBy"] {
    const { tokens } = this;
    const { span } = tokens.peek();
    if (!tokens.accept("GROUP")) return undefined;
    tokens.expect("BY");
    const items = tokens.accept("ALL") ? "ALL" : tokens.commaSeparated(() => this.groupingKey());
    if (tokens.accept("WITH")) throw outOfScope(`WITH ${tokens.keyword()}`, tokens.peek().span);
    return { items, span: tokens.spanFrom(span) };
  }

  private groupingKey(): Syntax {
    const { tokens } = this;
    const { span } = tokens.peek();
    const sets = [
      ["ROLLUP", "("],
      ["CUBE", "("],
      ["GROUPING", "SETS"],
    ].find((words) => tokens.accept(...words));
    if (sets) throw outOfScope(sets.filter((word) => word !== "(").join(" "), span);
    return this.expressions.parse();
  }

  private orderBy(): QuerySyntax["orderBy"] {
    const { tokens } = this;
    const { span } = tokens.peek();
    if (!tokens.accept("ORDER")) return undefined;
    tokens.expect("BY");
    return { items: tokens.commaSeparated(() => this.orderItem()), span: tokens.spanFrom(span) };
  }

  private orderItem(): OrderItem {
    const { tokens } = this;
    const { span } = tokens.peek();
    const syntax = tokens.accept("ALL") ? "ALL" : this.expressions.parse();
    const isDescending = !tokens.accept("ASC") && tokens.accept("DESC");
    if (!tokens.accept("NULLS")) {
      const { nullOrder } = tokens.rulesAt(tokens.spanFrom(span));
      return { syntax, isDescending, nullsFirst: nullOrder === (isDescending ? "largest" : "smallest") };
    }
    const nullsFirst = tokens.accept("FIRST");
    if (!nullsFirst && !tokens.accept("LAST")) throw tokens.unexpected("FIRST or LAST");
    return { syntax, isDescending, nullsFirst };
  }

  /** LIMIT and OFFSET, in either order. */
  private limit(): Limit | undefined {
    const { tokens } = this;
    const { span } = tokens.peek();
    const early = this.offset();
    const count = this.count();
    const offset = early ?? this.offset();
    if (count === undefined && offset === undefined) return undefined;
    return { offset: offset ?? 0, count: count ?? Infinity, span: tokens.spanFrom(span) };
  }

  private offset(): number | undefined {
    return this.tokens.accept("OFFSET") ? this.rowCount() : undefined;
  }

  private count(): number | undefined {
    const { tokens } = this;
    if (tokens.accept("LIMIT")) return tokens.accept("ALL") ? Infinity : this.rowCount();
    if (!tokens.accept("FETCH", "FIRST") && !tokens.accept("FETCH", "NEXT")) return undefined;
    const count = tokens.accept("ROW") ? 1 : this.rowCount();
    tokens.expect("ONLY");
    return count;
  }

  private rowCount(): number {
    const { tokens } = this;
    const isCount = tokens.peek().kind === "number" && /^\d+$/.test(tokens.peek().text);
    if (!isCount) throw tokens.unexpected("a whole number of rows");
    const count = Number(tokens.next().text);
    if (!tokens.accept("ROWS")) tokens.accept("ROW");
    return count;
  }
}

/** The capitals in it are also what a misspelt word is compared with. */
function whatMayFollow({ body, orderBy, limit }: QuerySyntax): string {
  if (limit) return "the end of the query";
  if (orderBy) return "a comma, ASC, DESC, LIMIT or the end of the query";
  if (body.kind !== "select" || body.having) return "ORDER BY, LIMIT or the end of the query";
  if (body.groupBy) return "a comma, HAVING, ORDER BY or the end of the query";
  if (body.where) return "AND, OR, GROUP BY, ORDER BY, LIMIT or the end of the query";
  return body.source.kind === "none"
    ? "a comma or FROM"
    : "WHERE, JOIN, GROUP BY, ORDER BY or the end of the query";
}
