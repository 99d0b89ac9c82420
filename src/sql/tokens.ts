import type { RulesAt } from "../dialects/rules.ts";
import { didYouMean } from "../values/closest.ts";
import { QueryError, type Span } from "../values/errors.ts";
import { LIMITS } from "../values/limits.ts";
import { shorten } from "../values/wording.ts";
import { CLAUSE_WORDS, OUT_OF_SCOPE, RESERVED } from "./keywords.ts";
import { type Token, tokenize } from "./lexer.ts";
import type { Name } from "./syntax.ts";

export function outOfScope(what: string, span: Span): QueryError {
  return new QueryError("unsupported", `${what} is not supported`, span);
}

export function tooDeep(span: Span): QueryError {
  return new QueryError("limit", `SQL may nest ${LIMITS.nesting} levels deep`, span);
}

const QUERY_STARTS = ["SELECT", "WITH", "VALUES"];
const QUERY_CONTINUATIONS = ["UNION", "INTERSECT", "EXCEPT", "ORDER", "LIMIT", "OFFSET", "FETCH", ")", ";"];

/** The parser's place in the text. */
export class Tokens {
  private readonly tokens: Token[];
  private position = 0;
  /** For each opening parenthesis, by its position, the position of the one that closes it. */
  private readonly closers = new Map<number, number>();
  /** Counted apart, so that `NOT (…)` and `(CASE … END)` are one level each, as they look. */
  private readonly depth = { parentheses: 0, keywords: 0 };

  constructor(
    sql: string,
    readonly rulesAt: RulesAt,
  ) {
    this.tokens = tokenize(sql, rulesAt);
    const open: number[] = [];
    for (const [position, { kind, text }] of this.tokens.entries()) {
      if (kind === "symbol" && text === "(") open.push(position);
      if (kind === "symbol" && text === ")") this.closers.set(open.pop() ?? -1, position);
    }
  }

  nested<T>(kind: keyof typeof this.depth, read: () => T): T {
    if (++this.depth[kind] > LIMITS.nesting) throw tooDeep(this.peek(-1).span);
    const result = read();
    this.depth[kind]--;
    return result;
  }

  inParentheses<T>(read: () => T): T {
    this.expect("(");
    const result = this.nested("parentheses", read);
    this.expect(")");
    return result;
  }

  /** Tells `(SELECT 1) UNION …`, which is a query, from `(SELECT 1) + 2`, which only starts with one. */
  atQuery(ahead = 0): boolean {
    let at = ahead;
    for (; this.keyword(at) === "(" && at - ahead <= LIMITS.nesting; at++) {
      const after = (this.closers.get(this.position + at) ?? Infinity) - this.position + 1;
      if (this.peek(after).kind !== "end" && !QUERY_CONTINUATIONS.includes(this.keyword(after))) return false;
    }
    // WITH may also be the name of a column.
    return QUERY_STARTS.includes(this.keyword(at)) && (this.keyword(at) !== "WITH" || this.atName(at + 1));
  }

  /** A name after a table or a select item, with or without AS. */
  alias(): Name | undefined {
    if (this.accept("AS")) return this.name("a name after `AS`");
    const startsClause = (ahead: number) =>
      CLAUSE_WORDS.has(this.keyword(ahead)) || OUT_OF_SCOPE.has(this.keyword(ahead));
    // An alias is never followed by a name, so such a word is more likely a misspelt keyword.
    const isAlias = this.atName() && !startsClause(0) && (!this.atName(1) || startsClause(1));
    return isAlias ? this.name("a name") : undefined;
  }

  /** The names in parentheses that come next, if any do. */
  columnNames(): Name[] {
    if (this.keyword() !== "(") return [];
    return this.inParentheses(() => this.commaSeparated(() => this.name("a column name")));
  }

  peek(ahead = 0): Token {
    return this.tokens[Math.min(this.position + ahead, this.tokens.length - 1)];
  }

  /** The upcoming keyword in upper case, or symbol. Empty for anything else. */
  keyword(ahead = 0): string {
    const { kind, text } = this.peek(ahead);
    return kind === "word" || kind === "symbol" ? text.toUpperCase() : "";
  }

  next(): Token {
    const token = this.peek();
    this.position++;
    return token;
  }

  /** Consumes these keywords if they all come next. */
  accept(...keywords: string[]): boolean {
    if (!keywords.every((keyword, ahead) => this.keyword(ahead) === keyword)) return false;
    this.position += keywords.length;
    return true;
  }

  expect(keyword: string, purpose = ""): void {
    if (!this.accept(keyword)) throw this.unexpected(`\`${keyword}\`${purpose && ` ${purpose}`}`);
  }

  atName(ahead = 0): boolean {
    const { kind } = this.peek(ahead);
    return kind === "name" || (kind === "word" && !RESERVED.has(this.keyword(ahead)));
  }

  name(wanted: string): Name {
    if (!this.atName()) throw this.unexpected(wanted);
    const { kind, text, span } = this.next();
    return { text, quoted: kind === "name", span };
  }

  commaSeparated<T>(read: () => T): T[] {
    const items = [read()];
    while (this.accept(",")) items.push(read());
    return items;
  }

  /** From `start` to the last token consumed. */
  spanFrom(start: Span): Span {
    return { start: start.start, end: this.peek(-1).span.end };
  }

  unexpected(wanted: string): QueryError {
    const token = this.peek();
    const feature = OUT_OF_SCOPE.get(this.keyword());
    if (feature) return outOfScope(feature, token.span);
    if (token.kind === "end") {
      const last = this.tokens.at(-2) ?? token;
      return new QueryError("syntax", `expected ${wanted}, but the query ends here`, last.span);
    }
    if (
      token.kind === "string" &&
      wanted.includes("name") &&
      this.rulesAt(token.span).doubleQuotes === "text"
    )
      return new QueryError(
        "syntax",
        `expected ${wanted}, but found text; in this dialect a name takes backticks`,
        token.span,
      );
    const wantedWords = wanted.match(/\b[A-Z]{2,}\b/g) ?? [];
    const hint = token.kind === "word" && this.atName() ? didYouMean(token.text, wantedWords) : undefined;
    return new QueryError(
      "syntax",
      `expected ${wanted}, but found \`${shorten(token.text, 30)}\`${hint ?? ""}`,
      token.span,
    );
  }
}
