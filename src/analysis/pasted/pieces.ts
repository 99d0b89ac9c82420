/** The pieces around a fault that a column could stand in for, from the smallest up. */

import { partsOf, type QuerySyntax } from "../../sql/syntax.ts";
import type { Span } from "../../values/errors.ts";
import { contains, spanLength } from "../../values/span.ts";
import {
  COMPARATORS,
  commaSeparated,
  endOfTerm,
  endsOperand,
  type Item,
  isParenthesized,
  spanOf,
  splitAt,
} from "./outline.ts";

const VALUES = [
  "chain",
  "operator",
  "function",
  "cast",
  "in",
  "between",
  "case",
  "scalar",
  "exists",
  "quantified",
];

/** For SQL that parses. A column or a literal is never the cause, and an interval is no value. */
export function expressionsAround(syntax: QuerySyntax, fault: Span): Span[] {
  const spans = partsOf(syntax).flatMap((part) => {
    if (!("kind" in part) || !VALUES.includes(part.kind)) return [];
    return part.kind === "chain" ? part.links.map(({ soFar }) => soFar) : part.span;
  });
  return spans.filter((span) => contains(span, fault)).sort((a, b) => spanLength(a) - spanLength(b));
}

/** For SQL that does not: at each depth a term, one side of a comparison, and a whole operand of AND or CASE. */
export function itemsAround(items: readonly Item[], fault: Span): Span[] {
  const holdsFault = (piece: readonly Item[]) => piece.length > 0 && contains(spanOf(piece), fault);
  const operand = operandsOf(items).find(holdsFault) ?? [];
  const side = splitAt(operand, ({ keyword }) => COMPARATORS.has(keyword)).find(holdsFault) ?? [];
  const term = termsOf(side).find(holdsFault) ?? [];
  const group = term.find((item) => holdsFault([item]));
  const inner = group?.kind === "group" ? itemsAround(group.children, fault) : [];
  // A lone word that the parser stumbled on is a keyword that it lacks, and `(a, b)` is several values.
  const isRow = isParenthesized(term[0]) && commaSeparated(term[0]).length > 1;
  const isValue = term.length > 1 || (term.length === 1 && !/^[A-Z_]/.test(term[0].keyword) && !isRow);
  const own = [...(isValue ? [term] : []), ...[side, operand].filter(({ length }) => length > 1)];
  // What ends with an operator is unfinished, and no database would read it.
  const finished = own.filter((piece) => endsOperand(piece.at(-1)) && piece[0].keyword !== "INTERVAL");
  return [...inner, ...finished.map(spanOf)];
}

function operandsOf(items: readonly Item[]): Item[][] {
  let isInBetween = false;
  return splitAt(items, ({ keyword }) => {
    const isBound = isInBetween && keyword === "AND";
    isInBetween = keyword === "BETWEEN" || (isInBetween && !isBound);
    return !isBound && /^(,|AND|OR|WHEN|THEN|ELSE)$/.test(keyword);
  });
}

function termsOf(items: readonly Item[]): Item[][] {
  const terms: Item[][] = [];
  for (let start = 0; start < items.length; start += terms[terms.length - 1].length)
    terms.push(items.slice(start, endOfTerm(items, start)));
  return terms;
}
