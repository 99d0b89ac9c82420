/** Cuts any text into lexemes. Unlike the lexer, whose tokens it borrows, it knows templates and never fails. */

import type { Rules } from "../../dialects/rules.ts";
import { matchAt, readToken, type Token } from "../../sql/lexer.ts";
import { quoteText } from "../../sql/quoting.ts";
import { attempt, QueryError, type Span } from "../../values/errors.ts";

export interface Lexeme {
  /** A `template` is filled in before a database sees it, a `tag` steers that, and a `break` ends a statement. */
  readonly kind: Token["kind"] | "template" | "tag" | "break";
  readonly text: string;
  /** A word in upper case, or a symbol. Empty for anything else, and for a word that follows a dot. */
  readonly keyword: string;
  readonly span: Span;
  /** How our parser would have it written, if not as it is. */
  readonly spelling?: string;
}

type Reading = Pick<Lexeme, "kind" | "text" | "spelling"> & { readonly end: number };
type Shape = readonly [Lexeme["kind"] | "blank", RegExp];

/** Most of any SQL, which no other pattern need be tried on. */
const PLAIN = /\((?!\+\))|[),]|(?<=[ (,.])[a-z_]\w*(?=[\s(),.])/iy;

/** No pattern looks past the next opener of its own kind, so that a text full of openers is still read in linear time. */
const SHAPES: readonly Shape[] = [
  ["blank", /\s+|--.*|\/\*[\s\S]*?(?:\*\/|$)|\{#[\s\S]*?(?:#\}|$)|#(?=[\s!#]).*|(?<=\n[ \t]{0,80})\/\/.*/y],
  // Two words after `//` are a remark, and no division.
  ["blank", /\/\/ ?[a-z]+ (?!(?:as|from|and|or|then|else|end|when|is|in|between)\b)[a-z].*/iy],
  // So is one word, where no number comes before it to be divided.
  [
    "blank",
    /\/\/(?<=(?:[,;('’]|\b(?:select|where|when|then|else|and|or|null|true|false))[ \t]{1,80}\/\/) ?[a-z].*/iy,
  ],
  // A shell's prompt.
  ["blank", /^(?:\w{1,30}[=(-][#>]|(?:mysql|hive|spark-sql|sqlite)>)(?= )/my],
  ["tag", /\{%(?:(?!\{%)[\s\S])*?%\}|\[\[(?=\s*(?:and|or|where)\b)|\]\](?=\s*$)/imy],
  ["template", /\{\{(?:[^{]|\{(?!\{)|\{\{[^{}]*\}\})*?\}\}|[$#]\{(?:[^{}\n]|\{[^{}\n]*\})*\}/y],
  // What holds SQL in a function, a program or a message, and a client's own commands.
  ["break", /;|\$\w*\$|"""|'''(?=\s)|```\w*|^\\[a-z].*|^go[ \t]*$/imy],
  ["template", /\{[\w.]*\}|<%=?[^<%]*%>|\$\(\w+\)|\$\w+|@@?\w+|%\(\w+\)s|\?(?![|&])/y],
  ["template", /(?<![\w:)\]'"]):(?:[a-z_]\w*|'\w+'|\d+)|(?<=[=<>(,] ?)(?:%[sd]\b|&&?\w+)/iy],
  ["symbol", /\(\+\)|->>?|#>>?|=>|:=|&&|@>|<@|<<|>>|\?[|&]/y],
];

const SQLLOGICTEST = /^(?:statement (?:ok|error|count)|query (?:[A-Z?]+|error))\b.*/m;
/** There a blank line ends a statement, and the expected rows follow `----`. */
const SQLLOGICTEST_SHAPES: readonly Shape[] = [
  ["break", new RegExp(SQLLOGICTEST, "my")],
  ["break", /\r?\n[ \t]*(?=\r?\n)|^----\r?(?:\n.+\r?)*/my],
  ["blank", /\s/y],
];

/** Within a template, the text's own kind of quote does not end it. */
const TEXT_WITH_TEMPLATE = /'[^'{\n]*(?:\{[{%][^{}\n]*[}%]\}[^'{\n]*)+'/y;
const HOLDS_TEMPLATE = /[$#]\{|\{[{%]|^\$[a-z_]\w*$|\{[a-z_]\w*_\w*\}/i;
/** As in "here's", which opens no text. */
const APOSTROPHE = /(?<=\p{L})['’](?:s|t|d|m|re|ve|ll)(?=\s)/uy;
/** As in `hive -e "SELECT …"`. */
const SCRIPT_IN_QUOTES = /"(?=\s*(?:select|with|insert|create|use|set)\s[^"]*\n)/iy;
const BRACKETED_NAME = /(?<![\w\])"`])\[[\p{L}_][^[\]\n',]*\]/uy;
const CURLY_TEXT = /[‘’][^‘’\n]*[‘’]/y;
const NATIONAL_PREFIX = /[NE](?='[^'\\]*')/iy;
const RAW_TEXT = /r(?:'[^'\n]*'|"[^"\n]*")/iy;
const OWN_START = /[\p{L}\d_'"`<>=|~+*/%(),.&-]|![=~]|::/uy;
const WORD = /[\p{L}\p{N}_]+|./suy;

class Scanner {
  private readonly shapes: readonly Shape[];
  /** Quotes that nothing closes. Looking again would take quadratic time. */
  private readonly unclosed = new Set<string>();
  private isInScript = false;

  constructor(
    private readonly text: string,
    private readonly rules: Rules,
  ) {
    this.shapes = SQLLOGICTEST.test(text) ? [...SQLLOGICTEST_SHAPES, ...SHAPES] : SHAPES;
  }

  scan(): Lexeme[] {
    const lexemes: Lexeme[] = [];
    for (let start = 0; start < this.text.length; ) {
      const reading = this.read(start);
      if (typeof reading !== "number") this.append(lexemes, reading, start);
      start = typeof reading === "number" ? reading : reading.end;
    }
    return lexemes;
  }

  private append(lexemes: Lexeme[], { kind, text, spelling, end }: Reading, start: number): void {
    const last = lexemes.at(-1);
    if (last?.span.end === start && this.areGlued(last, kind)) {
      const span = { start: last.span.start, end };
      lexemes[lexemes.length - 1] = { kind: "template", text: last.text + text, keyword: "", span };
      return;
    }
    const isKeyword = kind === "symbol" || (kind === "word" && last?.keyword !== ".");
    lexemes.push({
      kind,
      text,
      keyword: isKeyword ? text.toUpperCase() : "",
      span: { start, end },
      spelling,
    });
  }

  /** `{{ prefix }}_id` is one name. */
  private areGlued({ kind, span: { end } }: Lexeme, next: Lexeme["kind"]): boolean {
    if (kind !== "template" && next !== "template") return false;
    const isQuoted = /['"]/.test(this.text.slice(end - 1, end + 1));
    return (
      !isQuoted && [kind, next].every((each) => each === "template" || each === "word" || each === "number")
    );
  }

  /** For a blank, where it ends. */
  private read(start: number): Reading | number {
    const plain = matchAt(PLAIN, this.text, start);
    if (plain) return { kind: /\w/.test(plain) ? "word" : "symbol", text: plain, end: start + plain.length };
    for (const [kind, pattern] of this.shapes) {
      const text = matchAt(pattern, this.text, start);
      if (text) return kind === "blank" ? start + text.length : { kind, text, end: start + text.length };
    }
    return this.readForeign(start) ?? this.readOwn(start) ?? this.readUnknown(start);
  }

  private readForeign(start: number): Reading | number | undefined {
    const at = (pattern: RegExp) => matchAt(pattern, this.text, start);
    const skipped = at(APOSTROPHE) ?? at(NATIONAL_PREFIX);
    if (skipped) return start + skipped.length;
    if (at(this.isInScript ? /(?<!\\)"/y : SCRIPT_IN_QUOTES)) {
      this.isInScript = !this.isInScript;
      return { kind: "break", text: '"', end: start + 1 };
    }
    const template = at(TEXT_WITH_TEMPLATE);
    if (template) return { kind: "template", text: template, end: start + template.length };

    const name = at(BRACKETED_NAME);
    const written = name ?? at(CURLY_TEXT) ?? at(RAW_TEXT);
    if (!written) return undefined;
    const text = written.slice(/^r/i.test(written) ? 2 : 1, -1);
    const spelling = name ? inBackticks(text) : quoteText(text, this.rules);
    return { kind: name ? "name" : "string", text, spelling, end: start + written.length };
  }

  private readOwn(start: number): Reading | undefined {
    const first = this.text[start];
    if (!matchAt(OWN_START, this.text, start) || this.unclosed.has(first)) return undefined;
    const token = attempt(() => readToken(this.text, start, () => this.rules));
    if (token instanceof QueryError) {
      if ("'\"`".includes(first)) this.unclosed.add(first);
      return undefined;
    }
    const { kind, text, span } = token;
    if (kind === "string" && HOLDS_TEMPLATE.test(text))
      return { kind: "template", text: this.text.slice(start, span.end), end: span.end };
    return { kind, text, end: span.end };
  }

  private readUnknown(start: number): Reading {
    const text = matchAt(WORD, this.text, start) as string;
    return { kind: /^\d/.test(text) ? "word" : "symbol", text, end: start + text.length };
  }
}

export function scan(text: string, rules: Rules): Lexeme[] {
  return new Scanner(text, rules).scan();
}

/** Backticks are the one way to quote a name that means the same in every dialect. */
export function inBackticks(name: string): string {
  return `\`${name.replaceAll("`", "``")}\``;
}
