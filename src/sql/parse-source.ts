/** The FROM clause: tables, VALUES, derived tables, and the joins between them. */
import { QueryError } from "../values/errors.ts";
import { LIMITS } from "../values/limits.ts";
import { isSameSpan } from "../values/span.ts";
import type { ExpressionParser } from "./parse-expression.ts";
import type { Alias, JoinType, QuerySyntax, SelectSyntax, Source } from "./syntax.ts";
import type { Tokens } from "./tokens.ts";
import { outOfScope } from "./tokens.ts";

const OUTER_JOINS = ["left", "right", "full"] as const;

type Join = Extract<Source, { kind: "join" }>;

function isOnlyValues({ source, span }: SelectSyntax): boolean {
  return source.kind === "values" && isSameSpan(source.span, span);
}

export class SourceParser {
  constructor(
    private readonly tokens: Tokens,
    private readonly expressions: ExpressionParser,
    private readonly query: () => QuerySyntax,
  ) {}

  /** A comma is a cross join that binds less tightly than JOIN. */
  parse(): Source {
    const { tokens } = this;
    const counter = { tables: 0 };
    const { span } = tokens.peek();
    let left = this.joins(counter);
    while (tokens.accept(",")) {
      const right = this.joins(counter);
      left = { kind: "join", type: "inner", left, right, span: tokens.spanFrom(span) };
    }
    return left;
  }

  values(): Source {
    const { tokens } = this;
    const { span } = tokens.next();
    const row = () => tokens.inParentheses(() => tokens.commaSeparated(() => this.expressions.parse()));
    return { kind: "values", rows: tokens.commaSeparated(row), span: tokens.spanFrom(span) };
  }

  private joins(counter: { tables: number }): Source {
    const { tokens } = this;
    let left = this.primary(counter);
    for (;;) {
      const { span } = tokens.peek();
      const isNatural = tokens.accept("NATURAL");
      const isCross = !isNatural && tokens.accept("CROSS");
      const type = this.joinType(isNatural || isCross);
      if (!type) return left;
      const right = this.primary(counter);
      const condition = isNatural ? ({ using: "natural" } as const) : isCross ? {} : this.condition();
      left = { kind: "join", type, left, right, ...condition, span: tokens.spanFrom(span) };
    }
  }

  private joinType(isRequired: boolean): JoinType | undefined {
    const { tokens } = this;
    const outer = OUTER_JOINS.find((type) => tokens.accept(type.toUpperCase()));
    if (outer) tokens.accept("OUTER");
    else if (!tokens.accept("INNER") && !isRequired && tokens.keyword() !== "JOIN") return undefined;
    tokens.expect("JOIN");
    return outer ?? "inner";
  }

  private condition(): Pick<Join, "on" | "using"> {
    const { tokens } = this;
    if (tokens.accept("ON")) return { on: this.expressions.parse() };
    if (tokens.keyword(1) === "(" && tokens.accept("USING")) return { using: tokens.columnNames() };
    throw tokens.unexpected("ON or USING to say which rows belong together");
  }

  private primary(counter: { tables: number }): Source {
    const { tokens } = this;
    const { span } = tokens.peek();
    if (++counter.tables > LIMITS.tablesInFrom)
      throw new QueryError("limit", `a FROM clause may have ${LIMITS.tablesInFrom} tables`, span);
    if (tokens.keyword() === "LATERAL") throw outOfScope("LATERAL", span);
    if (tokens.keyword() === "VALUES") return this.aliased(this.values());
    if (tokens.keyword() !== "(") return this.table();
    if (!tokens.atQuery(1)) return this.aliased(tokens.inParentheses(() => this.joins(counter)));

    const query = tokens.inParentheses(this.query);
    const { body, orderBy, limit } = query;
    const isPlainValues = body.kind === "select" && isOnlyValues(body) && !orderBy && !limit;
    return this.aliased(
      isPlainValues ? body.source : { kind: "derived", query, span: tokens.spanFrom(span) },
    );
  }

  /** A schema's name in front is allowed, and means nothing here. */
  private table(): Source {
    const { tokens } = this;
    const { span } = tokens.peek();
    let name = tokens.name("a table, or a query in parentheses");
    while (tokens.accept(".")) name = tokens.name("a table name");
    if (tokens.keyword() === "(") throw outOfScope(`the table function \`${name.text}\``, name.span);
    return this.aliased({ kind: "table", name, span: tokens.spanFrom(span) });
  }

  private aliased(source: Source): Source {
    if (source.kind === "join" || source.kind === "none") return source;
    const name = this.tokens.alias();
    if (!name) return source;
    const alias: Alias = { name, columnNames: this.tokens.columnNames() };
    return { ...source, alias };
  }
}
