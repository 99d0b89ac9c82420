/** The lab's language: one call or assignment per line, as in `b = a.replicate([2, 2, 5])`. */
import { QueryError, type Span } from "../../values/errors.ts";
import { formatCount, shorten } from "../../values/wording.ts";
import { LAB_LIMITS } from "../limits.ts";
import { Numeral, type Value } from "./value.ts";

export interface Argument {
  readonly name?: string;
  readonly value: Syntax;
}

export type Syntax = { readonly span: Span } & (
  | { readonly kind: "literal"; readonly value: Value }
  | { readonly kind: "list"; readonly items: readonly Syntax[] }
  | { readonly kind: "name"; readonly name: string }
  | { readonly kind: "new"; readonly name: string; readonly args: readonly Argument[] }
  | { readonly kind: "member"; readonly of: Syntax; readonly name: string }
  | { readonly kind: "index"; readonly of: Syntax; readonly index: Syntax }
  | { readonly kind: "call"; readonly of: Syntax; readonly name: string; readonly args: readonly Argument[] }
);

export interface Statement {
  readonly target?: Syntax;
  readonly value: Syntax;
  readonly span: Span;
}

interface Token extends Span {
  readonly kind: "number" | "string" | "word" | "symbol" | "end";
  readonly text: string;
}

const PATTERNS = {
  blank: /\s+|\/\/.*/,
  number: /-?(?:\d+(?:\.\d+)?(?:[eE][+-]?\d+)?|Infinity\b)|NaN\b/,
  string: /"(?:[^"\\\n]|\\.)*"/,
  word: /[\p{L}_][\p{L}\p{N}_]*/u,
  symbol: /./u,
};
const TOKEN = new RegExp(
  Object.entries(PATTERNS)
    .map(([kind, { source }]) => `(?<${kind}>${source})`)
    .join("|"),
  "gu",
);
const CONSTANTS = new Map([
  ["true", true],
  ["false", false],
  ["null", null],
]);

function tokenize(text: string): Token[] {
  const tokens: Token[] = [];
  for (const { 0: matched, index, groups = {} } of text.matchAll(TOKEN)) {
    const kind = (["number", "string", "word", "symbol"] as const).find((name) => groups[name]);
    if (kind) tokens.push({ kind, text: matched, start: index, end: index + matched.length });
  }
  const end = tokens.at(-1)?.end ?? 0;
  return [...tokens, { kind: "end", text: "", start: Math.max(0, end - 1), end }];
}

/** One statement at a time, so that the lines before a mistake can still run. */
export function parseScript(text: string): Iterable<Statement> {
  if (text.length > LAB_LIMITS.characters)
    throw new QueryError("limit", `the lab takes ${formatCount(LAB_LIMITS.characters)} characters of text`);
  return new Parser(text).statements();
}

class Parser {
  private readonly tokens: Token[];
  private position = 0;

  constructor(private readonly text: string) {
    this.tokens = tokenize(text);
  }

  *statements(): Generator<Statement> {
    while (this.next.kind !== "end") {
      const first = this.expression(0);
      const assigned = this.take("=") ? this.expression(0) : undefined;
      const span = this.since(first.span);
      if (!this.take(";") && !this.isAtLineEnd()) throw this.expected("the end of the line");
      yield { target: assigned && first, value: assigned ?? first, span };
    }
  }

  private expression(outerDepth: number): Syntax {
    let depth = this.deeper(outerDepth);
    let of = this.primary(depth);
    while (!this.isAtLineEnd()) {
      if (this.take(".")) {
        const name = this.word("a method or a field");
        of = this.take("(")
          ? { kind: "call", of, name, args: this.arguments(depth), span: this.since(of.span) }
          : { kind: "member", of, name, span: this.since(of.span) };
      } else if (this.take("[")) {
        const index = this.expression(depth);
        if (!this.take("]")) throw this.expected("`]`");
        of = { kind: "index", of, index, span: this.since(of.span) };
      } else break;
      depth = this.deeper(depth);
    }
    return of;
  }

  private primary(depth: number): Syntax {
    const token = this.next;
    if (this.take("[")) {
      const items = this.separated("]", () => this.expression(depth));
      return { kind: "list", items, span: this.since(token) };
    }
    if (token.kind === "number" || token.kind === "string" || CONSTANTS.has(token.text)) {
      this.position++;
      return { kind: "literal", value: literalOf(token), span: this.since(token) };
    }
    if (token.text === '"') throw new QueryError("syntax", "this text has no closing quote", token);
    if (token.text === "'") throw new QueryError("syntax", 'text goes in double quotes, as in `"eu"`', token);
    // As in Java, and optional.
    this.take("new");
    const name = this.word("a value");
    if (!this.take("(")) return { kind: "name", name, span: this.since(token) };
    return { kind: "new", name, args: this.arguments(depth), span: this.since(token) };
  }

  private arguments(depth: number): Argument[] {
    return this.separated(")", () => {
      const name = this.tokens[this.position + 1]?.text === ":" ? this.word("a name") : undefined;
      if (name) this.take(":");
      return { name, value: this.expression(depth) };
    });
  }

  private separated<T>(closer: string, item: () => T): T[] {
    const items: T[] = [];
    while (!this.take(closer)) {
      items.push(item());
      if (!this.take(",") && this.next.text !== closer) throw this.expected(`\`,\` or \`${closer}\``);
    }
    return items;
  }

  private get next(): Token {
    return this.tokens[this.position];
  }

  private take(text: string): boolean {
    const isNext = this.next.text === text;
    if (isNext) this.position++;
    return isNext;
  }

  private word(what: string): string {
    if (this.next.kind !== "word") throw this.expected(what);
    return this.tokens[this.position++].text;
  }

  private isAtLineEnd(): boolean {
    const gap = this.text.slice(this.tokens[this.position - 1].end, this.next.start);
    return this.next.kind === "end" || gap.includes("\n");
  }

  private since({ start }: Span): Span {
    return { start, end: this.tokens[this.position - 1].end };
  }

  private deeper(depth: number): number {
    if (depth < LAB_LIMITS.nesting) return depth + 1;
    throw new QueryError("limit", `a line may nest ${LAB_LIMITS.nesting} levels deep`, this.next);
  }

  private expected(what: string): QueryError {
    const { kind, text, start, end } = this.next;
    const found = kind === "end" ? "the text ends" : `found \`${shorten(text, 30)}\``;
    return new QueryError("syntax", `expected ${what}, but ${found}`, { start, end });
  }
}

function literalOf(token: Token): Value {
  if (token.kind === "number") return new Numeral(token.text);
  if (token.kind === "word") return CONSTANTS.get(token.text) ?? null;
  try {
    return JSON.parse(token.text);
  } catch {
    throw new QueryError("syntax", "this text has a bad escape; write a backslash as `\\\\`", token);
  }
}
