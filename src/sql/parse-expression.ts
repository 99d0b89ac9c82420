/** A Pratt parser: `parse(power)` reads an operand, then every operator that binds tighter than `power`. */

import type { Rules } from "../dialects/rules.ts";
import { atSpan, QueryError, type Span } from "../values/errors.ts";
import { isIntervalUnit } from "../values/interval.ts";
import { LIMITS } from "../values/limits.ts";
import { parseType } from "../values/parse-type.ts";
import { describeType, parseDatum } from "../values/text-form.ts";
import { BOOLEAN, NULL, VARCHAR } from "../values/types.ts";
import { CLAUSE_WORDS } from "./keywords.ts";
import { numberLiteral } from "./number-literal.ts";
import { atInterval, parseInterval } from "./parse-interval.ts";
import type { QuerySyntax, Target } from "./syntax.ts";
import { cover, type Link, type Name, type Syntax } from "./syntax.ts";
import { outOfScope, type Tokens, tooDeep } from "./tokens.ts";

/** Binding powers. */
const POWER = {
  or: 1,
  and: 2,
  not: 3,
  is: 4,
  like: 5,
  compare: 6,
  bitOr: 7,
  bitAnd: 8,
  join: 9,
  add: 10,
  multiply: 11,
  sign: 12,
  cast: 13,
} as const;

const CHAINED = new Map<string, number>([
  ["OR", POWER.or],
  ["AND", POWER.and],
  ["|", POWER.bitOr],
  ["&", POWER.bitAnd],
  ["||", POWER.join],
  ["+", POWER.add],
  ["-", POWER.add],
  ...["*", "/", "%", "//", "DIV"].map((operator) => [operator, POWER.multiply] as const),
]);

/** The operators that a dialect binds otherwise. */
const REBOUND: Readonly<Record<Rules["precedence"], Readonly<Record<string, number>>>> = {
  joinsLikeProduct: { "||": POWER.multiply },
  joinsLikeSum: { "||": POWER.add },
  joinsAfterSum: {},
  allAlike: { "|": POWER.join, "&": POWER.join },
};

const MATCHES = ["LIKE", "ILIKE", "RLIKE", "REGEXP"];

/** Their first argument may be a bare word, such as `month`. */
const TAKES_UNIT = ["DATEADD", "DATE_ADD", "DATEDIFF", "DATE_DIFF"];

const COMPARISONS = new Map([
  ...["=", "<>", "<", "<=", ">", ">="].map((symbol) => [symbol, symbol] as const),
  ["==", "="],
  ["!=", "<>"],
  ["<=>", "IS NOT DISTINCT FROM"],
]);

/** PostgreSQL's spellings, which would otherwise be read as an alias. */
const NULL_TESTS = new Map([
  ["ISNULL", "IS NULL"],
  ["NOTNULL", "IS NOT NULL"],
]);

const TRIM_SIDES = new Map([
  ["BOTH", "trim"],
  ["LEADING", "ltrim"],
  ["TRAILING", "rtrim"],
]);

export class ExpressionParser {
  constructor(
    private readonly tokens: Tokens,
    private readonly query: () => QuerySyntax,
  ) {}

  parse(power = 0): Syntax {
    const start = this.tokens.peek().span;
    let left = this.operand();
    for (let wraps = 0; this.upcomingPower() > power; wraps++) {
      if (wraps > LIMITS.nesting) throw tooDeep(this.tokens.peek().span);
      left = this.operator(left, start);
    }
    return left;
  }

  private atSubquery(ahead = 0): boolean {
    return this.tokens.keyword(ahead) === "(" && this.tokens.atQuery(ahead + 1);
  }

  private subquery(): QuerySyntax {
    return this.tokens.inParentheses(this.query);
  }

  private list(): Syntax[] {
    return this.tokens.commaSeparated(() => this.parse());
  }

  private atOperand(ahead: number): boolean {
    const ends = [",", ")", ";", "FROM", "WHERE", ...CLAUSE_WORDS].includes(this.tokens.keyword(ahead));
    return (
      this.tokens.peek(ahead).kind !== "end" &&
      (!ends || (this.tokens.keyword(ahead + 1) === "(" && /^(LEFT|RIGHT)$/.test(this.tokens.keyword(ahead))))
    );
  }

  private upcomingPower(): number {
    const keyword = this.tokens.keyword();
    const negatable = keyword === "NOT" ? this.tokens.keyword(1) : keyword;
    // Where nothing follows it, such a word is an alias.
    if (/^(DIV|RLIKE|REGEXP)$/.test(keyword) && !this.atOperand(1)) return 0;
    if (MATCHES.includes(negatable)) return POWER.like;
    if (keyword.includes("~")) return POWER.bitOr;
    if (/^[|&]/.test(keyword)) {
      const { precedence } = this.tokens.rulesAt(this.tokens.peek().span);
      return REBOUND[precedence][keyword] ?? CHAINED.get(keyword);
    }
    if (negatable === "IN" || negatable === "BETWEEN" || COMPARISONS.has(keyword)) return POWER.compare;
    if (keyword === "IS" || NULL_TESTS.has(keyword)) return POWER.is;
    return keyword === "::" ? POWER.cast : (CHAINED.get(keyword) ?? 0);
  }

  private operator(left: Syntax, start: Span): Syntax {
    const { tokens } = this;
    const power = this.upcomingPower();
    if (CHAINED.has(tokens.keyword())) {
      const links: Link[] = [];
      while (this.upcomingPower() === power && CHAINED.has(tokens.keyword())) {
        const operator = tokens.next().text.toUpperCase();
        links.push({ operator, operand: this.parse(power), soFar: tokens.spanFrom(start) });
      }
      return { kind: "chain", first: left, links, span: tokens.spanFrom(start) };
    }
    if (tokens.accept("::")) {
      return { kind: "cast", operand: left, target: this.type(), isTry: false, span: tokens.spanFrom(start) };
    }
    const nullTest = NULL_TESTS.get(tokens.keyword());
    if (nullTest)
      return { kind: "operator", name: nullTest, args: [left], span: cover(start, tokens.next().span) };
    if (tokens.accept("IS")) return this.isTest(left, start);

    const negated = tokens.accept("NOT");
    const word = tokens.next().text.toUpperCase();
    const quantifier = word === "IN" ? (negated ? "NOT IN" : "IN") : this.quantifier(word);
    if (quantifier && this.atSubquery()) {
      const comparison = COMPARISONS.get(word) ?? "=";
      const query = this.subquery();
      return {
        kind: "quantified",
        operand: left,
        comparison,
        quantifier,
        query,
        span: tokens.spanFrom(start),
      };
    }
    if (word === "IN") {
      const list = tokens.inParentheses(() => this.list());
      return { kind: "in", operand: left, list, negated, span: tokens.spanFrom(start) };
    }
    const right = this.parse(power);
    if (word === "BETWEEN") {
      tokens.expect("AND", "between the two bounds");
      return {
        kind: "between",
        args: [left, right, this.parse(power)],
        negated,
        span: tokens.spanFrom(start),
      };
    }
    const args =
      word.endsWith("LIKE") && tokens.accept("ESCAPE") ? [left, right, this.parse(power)] : [left, right];
    const name = COMPARISONS.get(word) ?? (negated ? `NOT ${word}` : word);
    return { kind: "operator", name, args, span: tokens.spanFrom(start) };
  }

  private quantifier(operator: string): "ANY" | "ALL" | undefined {
    const { tokens } = this;
    if (!COMPARISONS.has(operator) || operator === "<=>" || !this.atSubquery(1)) return undefined;
    if (tokens.accept("ANY") || tokens.accept("SOME")) return "ANY";
    return tokens.accept("ALL") ? "ALL" : undefined;
  }

  private isTest(left: Syntax, start: Span): Syntax {
    const { tokens } = this;
    const prefix = tokens.accept("NOT") ? "IS NOT" : "IS";
    if (tokens.accept("DISTINCT", "FROM")) {
      const args = [left, this.parse(POWER.is)];
      return { kind: "operator", name: `${prefix} DISTINCT FROM`, args, span: tokens.spanFrom(start) };
    }
    const word = ["NULL", "TRUE", "FALSE", "UNKNOWN"].find((keyword) => tokens.accept(keyword));
    if (!word) throw tokens.unexpected("NULL, TRUE, FALSE, UNKNOWN or DISTINCT FROM");
    return { kind: "operator", name: `${prefix} ${word}`, args: [left], span: tokens.spanFrom(start) };
  }

  private operand(): Syntax {
    const { tokens } = this;
    const { kind, text, span } = tokens.peek();
    if (kind === "number") return this.number("", span);
    if (kind === "string") return { kind: "literal", type: VARCHAR, value: text, span: tokens.next().span };
    if (tokens.accept("NULL")) return { kind: "literal", type: NULL, value: null, span };
    if (tokens.accept("TRUE")) return { kind: "literal", type: BOOLEAN, value: true, span };
    if (tokens.accept("FALSE")) return { kind: "literal", type: BOOLEAN, value: false, span };
    if (tokens.accept("CASE")) return tokens.nested("keywords", () => this.caseBody(span));
    if (tokens.accept("NOT")) return this.prefix("NOT", POWER.not, span);
    if (tokens.accept("+")) return tokens.nested("keywords", () => this.parse(POWER.sign));
    if (tokens.accept("-")) {
      // The smallest BIGINT can only be written with its sign.
      const isLiteral = tokens.peek().kind === "number" && tokens.keyword(1) !== "::";
      return isLiteral ? this.number("-", span) : this.prefix("unary -", POWER.sign, span);
    }
    if (this.atSubquery()) return { kind: "scalar", query: this.subquery(), span: tokens.spanFrom(span) };
    if (this.atSubquery(1) && tokens.accept("EXISTS"))
      return { kind: "exists", query: this.subquery(), span: tokens.spanFrom(span) };
    if (tokens.keyword() === "(") return tokens.inParentheses(() => this.single());
    if (atInterval(tokens)) return parseInterval(tokens);
    if (kind === "word" && tokens.atName() && tokens.peek(1).kind === "string")
      return this.typedLiteral(span);

    const name = tokens.name("an expression");
    if (tokens.keyword() === "(") return this.call(name);
    if (!tokens.accept(".")) return { kind: "column", name, span };
    return { kind: "column", table: name, name: tokens.name("a column name"), span: tokens.spanFrom(span) };
  }

  private single(): Syntax {
    const syntax = this.parse();
    if (this.tokens.keyword() === ",") throw outOfScope("a row of several values", this.tokens.peek().span);
    return syntax;
  }

  private prefix(name: string, power: number, start: Span): Syntax {
    const operand = this.tokens.nested("keywords", () => this.parse(power));
    return { kind: "operator", name, args: [operand], span: this.tokens.spanFrom(start) };
  }

  private number(sign: string, start: Span): Syntax {
    const text = sign + this.tokens.next().text;
    const span = this.tokens.spanFrom(start);
    return { kind: "literal", ...numberLiteral(text, this.tokens.rulesAt(span)), span };
  }

  /** `DATE '2024-02-29'` and its kin. */
  private typedLiteral(start: Span): Syntax {
    const target = this.type();
    const type = atSpan(target.span, () => parseType(target.text));
    const value = parseDatum(this.tokens.next().text, type);
    const span = this.tokens.spanFrom(start);
    if (value === undefined) throw new QueryError("cast", `expected ${describeType(type)}`, span);
    return { kind: "literal", type, value, span };
  }

  private type(): Target {
    const { tokens } = this;
    const name = tokens.name("a type");
    let text = name.text;
    if (tokens.accept("PRECISION")) text += " PRECISION";
    if (tokens.accept("(")) {
      const sizes = tokens.commaSeparated(() => {
        if (tokens.peek().kind !== "number") throw tokens.unexpected("a number");
        return tokens.next().text;
      });
      tokens.expect(")");
      text += `(${sizes.join(",")})`;
    }
    return { text, span: tokens.spanFrom(name.span) };
  }

  private caseBody(start: Span): Syntax {
    const { tokens } = this;
    const base = tokens.keyword() === "WHEN" ? undefined : this.parse();
    const branches = [];
    tokens.expect("WHEN", "in this CASE");
    do {
      const when = this.parse();
      tokens.expect("THEN", "after the WHEN");
      branches.push({ when, result: this.parse() });
    } while (tokens.accept("WHEN"));
    const otherwise = tokens.accept("ELSE") ? this.parse() : undefined;
    if (!tokens.accept("END"))
      throw tokens.unexpected(otherwise ? "END to close the CASE" : "WHEN, ELSE or END");
    return { kind: "case", base, branches, otherwise, span: tokens.spanFrom(start) };
  }

  private call(written: Name): Syntax {
    const { tokens } = this;
    const word = written.text.toUpperCase();
    if (word === "CAST" || word === "TRY_CAST") {
      const cast = tokens.inParentheses(() => {
        const operand = this.parse();
        tokens.expect("AS", "and a type");
        return { operand, target: this.type() };
      });
      return { kind: "cast", ...cast, isTry: word === "TRY_CAST", span: tokens.spanFrom(written.span) };
    }
    const isDistinct = tokens.keyword(1) === "DISTINCT";
    const { args, renamed } = tokens.inParentheses(() => this.callArguments(word));
    const hasFilter = tokens.keyword(1) === "(" && tokens.accept("FILTER");
    const filter = hasFilter ? tokens.inParentheses(() => this.filterCondition()) : undefined;
    if (tokens.keyword() === "OVER") throw tokens.unexpected("no window");
    const name = { ...written, text: renamed ?? written.text };
    return { kind: "function", name, args, isDistinct, filter, span: tokens.spanFrom(written.span) };
  }

  private filterCondition(): Syntax {
    this.tokens.expect("WHERE");
    return this.parse();
  }

  /** A few standard functions put keywords between their arguments. */
  private callArguments(word: string): { args: Syntax[] | "*"; renamed?: string } {
    const { tokens } = this;
    if (tokens.accept("DISTINCT")) return { args: this.list() };
    if (tokens.keyword() === ")") return { args: [] };
    if (tokens.accept("*")) return { args: "*" };
    if (word === "EXTRACT" && tokens.keyword(1) === "FROM") {
      const { text, span } = tokens.next();
      tokens.next();
      return { args: [{ kind: "literal", type: VARCHAR, value: text.toUpperCase(), span }, this.parse()] };
    }
    const unit = tokens.peek();
    if (TAKES_UNIT.includes(word) && unit.kind === "word" && isIntervalUnit(unit.text)) {
      const [first, ...rest] = this.list();
      const isUnit = first.kind === "column" && !first.table && rest.length === 2;
      return {
        args: [
          isUnit ? { kind: "literal", type: VARCHAR, value: unit.text, span: unit.span } : first,
          ...rest,
        ],
      };
    }
    if (word === "POSITION") {
      const part = this.parse(POWER.compare);
      tokens.expect("IN");
      return { args: [this.parse(), part], renamed: "strpos" };
    }
    const side = word === "TRIM" && tokens.keyword(1) !== ")" ? TRIM_SIDES.get(tokens.keyword()) : undefined;
    if (side) tokens.next();
    if (word === "TRIM" && tokens.accept("FROM")) return { args: [this.parse()], renamed: side };

    const args = this.list();
    if (/^[LR]?TRIM$/.test(word) && args.length === 2) {
      const rules = tokens.rulesAt(cover(args[0].span, args[1].span));
      if (rules.trimArguments === "charactersFirst") args.reverse();
    }
    if (word === "TRIM" && tokens.accept("FROM")) args.unshift(this.parse());
    if (word.startsWith("SUBSTR") && tokens.accept("FROM")) {
      if (tokens.peek().kind === "string") throw outOfScope("SUBSTRING with a pattern", tokens.peek().span);
      args.push(this.parse());
      if (tokens.accept("FOR")) args.push(this.parse());
    }
    return { args, renamed: side };
  }
}
