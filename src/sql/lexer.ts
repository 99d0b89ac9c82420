import { QueryError, type Span } from "../values/errors.ts";

export interface Token {
  /** A `word` is a keyword or an unquoted name; a `name` was quoted. */
  readonly kind: "word" | "name" | "string" | "number" | "symbol" | "end";
  /** With any quotes removed. */
  readonly text: string;
  readonly span: Span;
}

const SPACE = /\s+|--[^\n]*/y;
const PATTERNS = [
  ["word", /[\p{L}_][\p{L}\p{M}\p{N}_$]*/uy],
  // Hive writes a BIGINT literal as 10L.
  ["number", /\d+L\b|(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?/iy],
  ["symbol", /<=>|<>|<=|>=|!=|==|\|\||::|[-+*/%=<>(),.;]/y],
] as const;

const ADVICE: readonly (readonly [RegExp, string])[] = [
  [/[‘’“”]/, "use straight quotes: ' for text, \" for names"],
  [/[&^~]/, "bitwise operators are not supported; for conditions, write AND or NOT"],
  [/\|/, "write OR, or || to join text"],
  [/!/, "write NOT"],
];

function matchAt(pattern: RegExp, sql: string, position: number): string | undefined {
  pattern.lastIndex = position;
  return pattern.exec(sql)?.[0];
}

export function tokenize(sql: string): Token[] {
  const tokens: Token[] = [];
  let position = skipBlanks(sql, 0);
  while (position < sql.length) {
    const token = readToken(sql, position);
    tokens.push(token);
    position = skipBlanks(sql, token.span.end);
  }
  const end = tokens.at(-1)?.span.end ?? 0;
  tokens.push({ kind: "end", text: "", span: { start: end, end } });
  return tokens;
}

function skipBlanks(sql: string, start: number): number {
  let position = start;
  for (;;) {
    const space = matchAt(SPACE, sql, position);
    if (space) position += space.length;
    else if (sql.startsWith("/*", position)) position = endOfComment(sql, position);
    else return position;
  }
}

function endOfComment(sql: string, start: number): number {
  const close = sql.indexOf("*/", start + 2);
  if (close < 0)
    throw new QueryError("syntax", "this comment is never closed; end it with */", { start, end: start + 2 });
  return close + 2;
}

function readToken(sql: string, start: number): Token {
  if ("'\"`".includes(sql[start])) return readQuoted(sql, start);
  for (const [kind, pattern] of PATTERNS) {
    const text = matchAt(pattern, sql, start);
    if (!text) continue;
    const end = start + text.length;
    const suffix = kind === "number" ? matchAt(PATTERNS[0][1], sql, end) : undefined;
    if (!suffix) return { kind, text, span: { start, end } };
    // Read as a number and an alias, 0x1F or 2024_total would give a wrong answer in silence.
    const message = `\`${text}${suffix}\` is not a number; put a name that starts with a digit in double quotes`;
    throw new QueryError("syntax", message, { start, end: end + suffix.length });
  }
  const character = String.fromCodePoint(sql.codePointAt(start) ?? 0);
  const advice = ADVICE.find(([pattern]) => pattern.test(character))?.[1] ?? "remove it, or put it in quotes";
  throw new QueryError("syntax", `unexpected \`${character}\`; ${advice}`, {
    start,
    end: start + character.length,
  });
}

/** A quote inside the quotes is written twice. */
function readQuoted(sql: string, start: number): Token {
  const quote = sql[start];
  const kind = quote === "'" ? "string" : "name";
  let close = sql.indexOf(quote, start + 1);
  while (close >= 0 && sql[close + 1] === quote) close = sql.indexOf(quote, close + 2);
  if (close < 0) {
    const message = `this ${kind === "string" ? "text" : "name"} is never closed; end it with ${quote}`;
    throw new QueryError("syntax", message, { start, end: sql.length });
  }
  const text = sql.slice(start + 1, close).replaceAll(quote + quote, quote);
  return { kind, text, span: { start, end: close + 1 } };
}
