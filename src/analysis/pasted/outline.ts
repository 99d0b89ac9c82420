/** The shape that can be seen in any SQL without parsing it: statements, brackets, CASEs, terms and clauses. */

import { CLAUSE_WORDS, OUT_OF_SCOPE, RESERVED } from "../../sql/keywords.ts";
import { cover } from "../../sql/syntax.ts";
import type { Span } from "../../values/errors.ts";
import { LIMITS } from "../../values/limits.ts";
import type { Lexeme } from "./scan.ts";

export interface Group {
  readonly kind: "group";
  /** The bracket that opens it, or CASE. */
  readonly keyword: string;
  readonly children: readonly Item[];
  readonly isClosed: boolean;
  readonly span: Span;
}

export type Item = Lexeme | Group;

export interface Sentence {
  /** The break before it, such as sqllogictest's `statement error`. */
  readonly after: string;
  readonly items: readonly Item[];
}

const CLOSERS = new Map([
  ["(", ")"],
  ["[", "]"],
  ["{", "}"],
  ["CASE", "END"],
]);

const CLOSING = new Set(CLOSERS.values());

export function sentencesOf(lexemes: readonly Lexeme[]): Sentence[] {
  const sentences: Sentence[] = [];
  let [start, after] = [0, ""];
  for (let end = 0; end <= lexemes.length; end++) {
    if (end < lexemes.length && lexemes[end].kind !== "break") continue;
    if (end > start) sentences.push({ after, items: grouped(lexemes.slice(start, end)) });
    [start, after] = [end + 1, lexemes[end]?.text];
  }
  return sentences;
}

function grouped(lexemes: readonly Lexeme[]): Item[] {
  const items: Item[] = [];
  /** Where the openers of the unfinished groups are in `items`. */
  const open: number[] = [];
  const close = (closer?: Lexeme) => {
    const at = open.pop() as number;
    const { keyword, span: first } = items[at];
    const children = items.slice(at + 1);
    const span = cover(first, (closer ?? items[items.length - 1]).span);
    items.splice(at, Infinity, { kind: "group", keyword, children, isClosed: closer !== undefined, span });
  };
  for (const [index, lexeme] of lexemes.entries()) {
    const { keyword } = lexeme;
    const closed = CLOSING.has(keyword)
      ? open.findLastIndex((at) => CLOSERS.get(items[at].keyword) === keyword)
      : -1;
    if (closed >= 0) {
      while (open.length > closed + 1) close();
      close(lexeme);
      continue;
    }
    const opens = keyword === "CASE" ? opensCase(lexemes, index) : CLOSERS.has(keyword);
    if (opens && open.length <= LIMITS.nesting) open.push(items.length);
    items.push(lexeme);
  }
  while (open.length > 0) close();
  return items;
}

/** How far the first WHEN may be from its CASE. */
const LONGEST_BASE = 200;

/** Prose says "case" too, and a procedure ends one with END CASE. */
function opensCase(lexemes: readonly Lexeme[], index: number): boolean {
  if (lexemes[index - 1]?.keyword === "END") return false;
  for (let at = index + 1; at < Math.min(lexemes.length, index + LONGEST_BASE); at++)
    if (lexemes[at].keyword === "WHEN") return true;
  return false;
}

export function spanOf(items: readonly Item[]): Span {
  return cover(items[0].span, items[items.length - 1].span);
}

/** The items as they are written, with all that lies between them. */
export function textOfItems(text: string, items: readonly Item[]): string {
  if (items.length === 0) return "";
  const { start, end } = spanOf(items);
  return text.slice(start, end);
}

export function isParenthesized(item: Item | undefined): item is Group {
  return item?.kind === "group" && item.keyword === "(";
}

export function isSubquery(item: Item | undefined): boolean {
  if (!isParenthesized(item)) return false;
  const [first, second] = item.children;
  const goesOnAsQuery = !second || CLAUSE_WORDS.has(second.keyword);
  return /^(SELECT|WITH|VALUES)$/.test(first?.keyword) || (goesOnAsQuery && isSubquery(first));
}

export function isName(item: Item | undefined): item is Lexeme {
  return item?.kind === "word" || item?.kind === "name" || item?.kind === "template";
}

/** The items between separators, which are left out. */
export function splitAt(items: readonly Item[], isSeparator: (item: Item) => boolean): Item[][] {
  const pieces: Item[][] = [[]];
  for (const item of items) {
    if (isSeparator(item)) pieces.push([]);
    else pieces[pieces.length - 1].push(item);
  }
  return pieces;
}

export function commaSeparated({ children }: Pick<Group, "children">): Item[][] {
  return splitAt(children, ({ keyword }) => keyword === ",");
}

export const COMPARATORS = new Set("= == <> != < <= > >= <=> ~ ~* !~ !~*".split(" "));

/** Words that something must follow. */
const LEADING_WORDS = new Set([
  ...[...RESERVED].filter((word) => !/^(END|NULL|TRUE|FALSE)$/.test(word)),
  ..."ON HAVING QUALIFY BY JOIN USING RLIKE REGEXP ESCAPE DIV INTERVAL MATERIALIZED ALL".split(" "),
  ..."UNION INTERSECT EXCEPT LATERAL".split(" "),
]);

/** Whether an operand can end with it, so that an operator or a new clause comes next. */
export function endsOperand(item: Item | undefined): boolean {
  return item !== undefined && item.kind !== "symbol" && !LEADING_WORDS.has(item.keyword);
}

const OTHER_CLAUSES =
  `SELECT FROM WHERE LIMIT VALUES MINUS RETURNING INTO FOR OPTION START CONNECT SETTINGS SET
  DO LOOP BEGIN END DECLARE RETURN IF ELSIF GRANT COMMIT TRUNCATE USE ANALYZE`.split(/\s+/);
const WITHIN_EXPRESSIONS = ["OVER", "SIMILAR", "COLLATE"];
const CLAUSE_STARTS = new Set(
  [...CLAUSE_WORDS, ...OUT_OF_SCOPE.keys(), ...OTHER_CLAUSES].filter(
    (word) => !WITHIN_EXPRESSIONS.includes(word),
  ),
);

/** Most such words can also name a column, which is told by what stands before them. */
export function startsClause(items: readonly Item[], index: number): boolean {
  const { keyword } = items[index];
  const before = items[index - 1];
  if (!CLAUSE_STARTS.has(keyword)) return false;
  if (keyword === "FROM") return before?.keyword !== "DISTINCT";
  if (/^(WITHIN|TIME|TIMESTAMP)$/.test(before?.keyword) && /^(GROUP|WITH)$/.test(keyword)) return false;
  return RESERVED.has(keyword) || !before || endsOperand(before);
}

/** What may follow a call, before one more item: `OVER (…)`, `WITHIN GROUP (…)`. */
const SUFFIXES = [
  ["OVER"],
  ["WITHIN", "GROUP"],
  ["AT", "TIME", "ZONE"],
  ["COLLATE"],
  ...["IGNORE", "RESPECT", ".", ":", "->", "->>", "#>", "#>>"].map((word) => [word]),
];

/** A term is a value with all that hangs on it: `a.b.c`, `f(x) OVER (…)`, `tags['kind']`. This is where it ends. */
export function endOfTerm(items: readonly Item[], start: number): number {
  if (!endsOperand(items[start])) return start + 1;
  let end = start + 1;
  for (;;) {
    const [last, next] = [items[end - 1], items[end]];
    const suffix = SUFFIXES.find((words) =>
      words.every((word, ahead) => items[end + ahead]?.keyword === word),
    );
    if ((isName(last) && isParenthesized(next)) || next?.keyword === "[") end += 1;
    else if (next?.keyword === "FILTER" && isParenthesized(items[end + 1])) end += 2;
    else if (suffix && endsOperand(items[end + suffix.length])) end += suffix.length + 1;
    else return end;
  }
}
