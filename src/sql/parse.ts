import { QueryError } from "../values/errors.ts";
import { LIMITS } from "../values/limits.ts";
import { closest } from "../values/wording.ts";
import { OUT_OF_SCOPE } from "./keywords.ts";
import { ExpressionParser } from "./parse-expression.ts";
import type { Name, Select, SelectItem, Source, Syntax } from "./syntax.ts";
import { outOfScope, Tokens } from "./tokens.ts";

const THE_TABLE: Source = { kind: "table", columnNames: [] };

export function parse(sql: string): Select {
  if (sql.length > LIMITS.sqlLength)
    throw new QueryError("limit", "the SQL may be 1 MB long", { start: 0, end: 1 });
  return new SelectParser(new Tokens(sql)).statement();
}

class SelectParser {
  private readonly expressions: ExpressionParser;

  constructor(private readonly tokens: Tokens) {
    this.expressions = new ExpressionParser(tokens);
  }

  statement(): Select {
    const { tokens } = this;
    const select = {
      ...this.head(),
      where: this.where(),
      limit: this.count("LIMIT"),
      offset: this.count("OFFSET"),
    };
    const ended = tokens.accept(";");
    if (tokens.peek().kind === "end") return select;
    if (ended) throw outOfScope("a second statement", tokens.peek().span);
    if (select.where || select.limit !== undefined)
      throw tokens.unexpected("AND, OR, LIMIT or the end of the query");
    throw tokens.unexpected(
      select.source.kind === "none" ? "a comma or FROM" : "WHERE or the end of the query",
    );
  }

  private head(): Pick<Select, "items" | "source" | "isBare"> {
    const { tokens } = this;
    const star: SelectItem = { kind: "star", span: tokens.peek().span };
    if (tokens.accept("SELECT")) {
      if (tokens.keyword() === "DISTINCT") throw outOfScope("SELECT DISTINCT", tokens.peek().span);
      const items = tokens.commaSeparated(() => this.item());
      return { items, source: tokens.accept("FROM") ? this.source() : { kind: "none" } };
    }
    if (tokens.keyword() === "WHERE") return { items: [star], source: THE_TABLE };
    if (tokens.accept("VALUES"))
      return { items: [star], source: { kind: "values", rows: this.rows(), columnNames: [] } };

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
    return { items: [star, ...tokens.commaSeparated(() => this.item())], source: THE_TABLE, isBare: true };
  }

  private hasFrom(): boolean {
    for (let ahead = 1; this.tokens.peek(ahead).kind !== "end"; ahead++) {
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
    return { kind: "expression", syntax: this.expressions.parse(), alias: this.alias() };
  }

  private alias(): Name | undefined {
    const { tokens } = this;
    if (tokens.accept("AS")) return tokens.name("a name after `AS`");
    const startsClause = OUT_OF_SCOPE.has(tokens.keyword()) || tokens.keyword() === "OFFSET";
    // An alias is never followed by a name, so such a word is more likely a misspelt keyword.
    const isAlias = tokens.atName() && !startsClause && (!tokens.atName(1) || this.startsClause(1));
    return isAlias ? tokens.name("a name") : undefined;
  }

  private startsClause(ahead: number): boolean {
    return OUT_OF_SCOPE.has(this.tokens.keyword(ahead)) || this.tokens.keyword(ahead) === "OFFSET";
  }

  private source(): Source {
    const { tokens } = this;
    let source: { kind: "values"; rows: Syntax[][] } | { kind: "table"; name: Name };
    if (tokens.accept("(", "VALUES")) {
      source = { kind: "values", rows: this.rows() };
      tokens.expect(")");
    } else if (tokens.accept("VALUES")) {
      source = { kind: "values", rows: this.rows() };
    } else if (tokens.keyword() === "(") {
      throw outOfScope("a subquery", tokens.peek().span);
    } else {
      source = { kind: "table", name: tokens.name("the table `t` or (VALUES …)") };
    }
    const alias = this.alias();
    const columnNames =
      alias && tokens.keyword() === "(" ? this.tuple(() => tokens.name("a column name")) : [];
    if (tokens.keyword() === ",") throw outOfScope("JOIN (a second table)", tokens.peek().span);
    return { ...source, alias, columnNames };
  }

  private rows(): Syntax[][] {
    return this.tokens.commaSeparated(() => this.tuple(() => this.expressions.parse()));
  }

  private tuple<T>(read: () => T): T[] {
    this.tokens.expect("(");
    const items = this.tokens.commaSeparated(read);
    this.tokens.expect(")");
    return items;
  }

  private where(): Syntax | undefined {
    return this.tokens.accept("WHERE") ? this.expressions.parse() : undefined;
  }

  private count(keyword: string): number | undefined {
    const { tokens } = this;
    if (!tokens.accept(keyword)) return undefined;
    const isCount = tokens.peek().kind === "number" && /^\d+$/.test(tokens.peek().text);
    if (!isCount) throw tokens.unexpected("a whole number of rows");
    return Number(tokens.next().text);
  }
}
