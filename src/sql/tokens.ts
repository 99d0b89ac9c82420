import { QueryError, type Span } from "../values/errors.ts";
import { didYouMean, shorten } from "../values/wording.ts";
import { fromElsewhere, OUT_OF_SCOPE, RESERVED } from "./keywords.ts";
import { type Token, tokenize } from "./lexer.ts";
import type { Name } from "./syntax.ts";

export function outOfScope(what: string, span: Span): QueryError {
  const scope = "a query is one SELECT over one table, with WHERE and ungrouped aggregates";
  return new QueryError("unsupported", `${what} is not supported: ${scope}`, span);
}

/** The parser's place in the text. */
export class Tokens {
  private readonly tokens: Token[];
  private position = 0;

  constructor(sql: string) {
    this.tokens = tokenize(sql);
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
    if (feature) return fromElsewhere(token.text, token.span) ?? outOfScope(feature, token.span);
    if (token.kind === "end") {
      const last = this.tokens.at(-2) ?? token;
      return new QueryError("syntax", `expected ${wanted}, but the query ends here`, last.span);
    }
    const wantedWords = wanted.match(/\b[A-Z]{2,}\b/g) ?? [];
    const hint = token.kind === "word" && this.atName() ? didYouMean(token.text, wantedWords) : undefined;
    return new QueryError(
      "syntax",
      `expected ${wanted}, but found \`${shorten(token.text, 30)}\`${hint ?? ""}`,
      token.span,
    );
  }
}
