/** One walk over a part, which finds what cannot be computed, and where it names columns and tables. */

import { FUNCTION_NAMES } from "../../sql/catalog.ts";
import { DEFAULT_TABLE } from "../../table/names.ts";
import { AGGREGATES } from "../../values/aggregates.ts";
import type { Span } from "../../values/errors.ts";
import { namesOf } from "../../values/functions/index.ts";
import type { TextEdit } from "../sql-edits.ts";
import { type FoundPart, IF_SPELLINGS } from "./find-parts.ts";
import {
  COMPARATORS,
  endOfTerm,
  endsOperand,
  type Item,
  isName,
  isParenthesized,
  isSubquery,
  spanOf,
  startsClause,
} from "./outline.ts";
import type { Lexeme } from "./scan.ts";

export type Reason = "template" | "function" | "window" | "field" | "aggregate" | "subquery" | "unsupported";

/** Something that a column has to stand in for. */
export interface Gap {
  readonly span: Span;
  readonly reason: Reason;
  /** For `unsupported`, what the parser or the binder said. */
  readonly complaint?: string;
}

export interface TableMention {
  readonly span: Span;
  readonly name: string;
  /** All that is written, which tells `staging.orders` from `prod.orders`. */
  readonly path: string;
  readonly hasAlias: boolean;
  /** It is one plain name, so it may mean a WITH query. */
  readonly isPlain: boolean;
}

interface ColumnMention {
  readonly span: Span;
  readonly table: Lexeme;
  readonly name: Lexeme;
}

const AGGREGATE_NAMES = AGGREGATES.flatMap(namesOf);
const KNOWN_CALLS = new Set([...FUNCTION_NAMES, ...IF_SPELLINGS, "EXTRACT", "POSITION"].map(upper));
const QUERY_WORDS = new Set(["EXISTS", "ANY", "SOME", "ROLLUP", "CUBE", "SETS"]);
const PATH_STEPS = new Set([":", "[", "->", "->>", "#>", "#>>"]);
const EXPRESSION_CLAUSES = /^(SELECT|WHERE|ON|HAVING|GROUP|ORDER)$/;
/** No operand goes on past one of these. */
const OPERAND_LIMITS = /^(,|AND|OR|NOT|WHEN|THEN|ELSE)$/;

function upper(name: string): string {
  return name.toUpperCase();
}

export class Survey {
  readonly gaps: Gap[] = [];
  readonly tables: TableMention[] = [];
  /** Those with a table's name in front. */
  readonly columns: ColumnMention[] = [];
  /** The names of its WITH queries. */
  readonly queries = new Set<string>();
  /** Other spellings of what we have, and blanks for what is left out. */
  readonly respellings: TextEdit[] = [];
  /** Every call and cast, the inner ones first. */
  readonly calls: Span[] = [];
  /** A part of a query has no groups and no other tables. */
  private readonly isLifted: boolean;

  constructor({ kind, items }: FoundPart) {
    this.isLifted = kind !== "query";
    this.walk(items, "SELECT");
  }

  private walk(items: readonly Item[], outerClause: string): void {
    const hasClauses = !this.isLifted && items.some(({ keyword }) => keyword === "SELECT");
    let clause = outerClause;
    for (let start = 0; start < items.length; ) {
      const opensClause = hasClauses && startsClause(items, start);
      if (opensClause) clause = items[start].keyword;
      else if (clause === "ON" && items[start].keyword === ",") clause = "FROM";
      if (items[start].keyword === "," && items[start + 1]?.keyword === "FROM")
        this.leaveOut(items[start].span);
      const end = opensClause ? start + 1 : endOfTerm(items, start);
      if (EXPRESSION_CLAUSES.test(clause)) this.inExpression(items, start, end);
      else this.outsideExpression(items, start, end, clause);
      start = end;
    }
  }

  private outsideExpression(items: readonly Item[], start: number, end: number, clause: string): void {
    const term = items.slice(start, end);
    const [before, first, after] = [items[start - 1], items[start], items[end]];
    const isListed = !before || /^(,|FROM|JOIN|WITH)$/.test(before.keyword);
    if (clause === "WITH" && isListed && isName(first)) this.queries.add(first.text.toLowerCase());
    const isTable = /^(FROM|JOIN)$/.test(clause) && isListed && endsOperand(first);
    if (isTable && term.every(({ kind }) => kind !== "group")) {
      const hasAlias = after?.keyword === "AS" || (isName(after) && !startsClause(items, end));
      const isPlain = term.length === 1 && first.kind !== "template" && !(first as Lexeme).text.includes(".");
      this.tables.push({
        span: spanOf(term),
        name: tableNameIn(term.at(-1) as Lexeme),
        path: pathOf(term),
        hasAlias,
        isPlain,
      });
    } else if (this.isStray(items, start)) this.leaveOut(spanOf(term));
    else this.respell(term);
    for (const item of term) if (item.kind === "group") this.walk(item.children, clause);
  }

  /** A macro where no value could stand adds a clause or a condition. It is read as if it added none. */
  private isStray(items: readonly Item[], index: number): boolean {
    const after = items[index + 1];
    const isLast = !after || OPERAND_LIMITS.test(after.keyword) || startsClause(items, index + 1);
    const { kind, text } = items[index] as Lexeme;
    return kind === "template" && !text.startsWith("'") && endsOperand(items[index - 1]) && isLast;
  }

  private inExpression(items: readonly Item[], start: number, end: number): void {
    const term = items.slice(start, end);
    const span = spanOf(term);
    const isTypeOrAlias = /^(::|AS)$/.test(items[start - 1]?.keyword) || endsOperand(items[start - 1]);
    if (this.isStray(items, start)) this.leaveOut(span);
    else if (isTypeOrAlias && isName(term[0])) this.respell(term);
    else if (!this.isGap(items, start, end)) this.inTerm(term);
    const type = items[end]?.keyword === "::" ? items.slice(end + 1, endOfTerm(items, end + 1)) : [];
    if (type.length > 0 && items[end + 1]) this.calls.push(spanOf([term[0], ...type]));
  }

  private isGap(items: readonly Item[], start: number, end: number): boolean {
    const reason = this.reasonFor(items.slice(start, end));
    if (!reason) return false;
    // `x IN (…)` and `x = ANY (…)` are one test, and have no smaller piece that is a value.
    const isSet = /^(IN|ALL)$/.test(items[start - 1]?.keyword) || /^(ANY|SOME)$/.test(items[start].keyword);
    const first = isSet ? startOfTest(items, start) : start;
    this.gaps.push({ span: spanOf(items.slice(first, end)), reason });
    return true;
  }

  private inTerm(term: readonly Item[]): void {
    const [first, second, third] = term;
    if (term.length === 3 && second.keyword === "." && isName(first) && isName(third))
      this.columns.push({ span: spanOf(term), table: first, name: third });
    this.respell(term);
    for (const item of term) if (item.kind === "group") this.walk(item.children, "SELECT");
    if (!isParenthesized(second)) return;
    if (IF_SPELLINGS.slice(1).includes(first.keyword))
      this.respellings.push({ span: first.span, text: "if" });
    if (KNOWN_CALLS.has(first.keyword)) this.calls.push(spanOf(term));
  }

  private leaveOut(span: Span): void {
    this.respellings.push({ span, text: " " });
  }

  private respell(term: readonly Item[]): void {
    for (const item of term)
      if (item.kind !== "group" && item.spelling)
        this.respellings.push({ span: item.span, text: item.spelling });
  }

  private reasonFor(term: readonly Item[]): Reason | undefined {
    const [first, second] = term;
    const has = (test: (item: Item) => boolean) => term.some(test);
    if (has(({ kind }) => kind === "template")) return "template";
    if (has(({ keyword }) => keyword === "OVER") && term.length > 1) return "window";
    if (has(isSubquery)) return this.isLifted ? "subquery" : undefined;
    if (term.length === 1) return undefined;

    const isCall = isName(first) && isParenthesized(second);
    if (isCall && this.isLifted && AGGREGATE_NAMES.includes(first.text.toLowerCase())) return "aggregate";
    if (isCall && QUERY_WORDS.has(first.keyword)) return this.isLifted ? "function" : undefined;
    if (isCall ? !KNOWN_CALLS.has(first.keyword) : isName(first) && has(isParenthesized)) return "function";
    const isPath =
      has(({ keyword }) => PATH_STEPS.has(keyword)) || (isCall && has(({ keyword }) => keyword === "."));
    return isPath || (second.keyword === "." && term[3]?.keyword === ".") ? "field" : undefined;
  }
}

/** Where the test starts whose right side is at `index`. */
function startOfTest(items: readonly Item[], index: number): number {
  let start = index;
  const isOperator = ({ keyword }: Item) => /^(NOT|IN|ALL|I?LIKE)$/.test(keyword) || COMPARATORS.has(keyword);
  while (start > 0 && isOperator(items[start - 1])) start--;
  while (start > 0 && !OPERAND_LIMITS.test(items[start - 1].keyword) && !startsClause(items, start - 1))
    start--;
  return start;
}

export function pathOf(term: readonly Item[]): string {
  const words = term.flatMap((item) => (isName(item) ? (item.text.match(/[\p{L}\p{N}_]+/gu) ?? []) : []));
  return words.join(".").toLowerCase();
}

/** `{{ ref('orders') }}`, `${db}.orders` and `project.sales.orders` all give `orders`. */
export function tableNameIn({ kind, text }: Lexeme): string {
  const quoted = kind === "template" ? text.match(/(?<=['"])\w+(?=['"])/g)?.at(-1) : undefined;
  const own = text.slice(text.lastIndexOf(".") + 1);
  const plain = kind === "name" && !/[{}]/.test(own) ? own : own.match(/[\p{L}\p{N}_]+/gu)?.join("_");
  return (quoted ?? plain ?? "").toLowerCase() || DEFAULT_TABLE;
}
