/** The parser's output: what was written, before names and types are looked up. */

import type { Span } from "../values/errors.ts";
import type { Interval } from "../values/interval.ts";
import type { SqlType, Value } from "../values/types.ts";

export interface Name {
  readonly text: string;
  readonly quoted: boolean;
  readonly span: Span;
}

/** A type as it is written. What it means can depend on the dialect and on the value that is cast. */
export interface Target {
  readonly text: string;
  readonly span: Span;
}

export interface Link {
  readonly operator: string;
  readonly operand: Syntax;
  /** The chain from its start to the end of this operand, parentheses included. */
  readonly soFar: Span;
}

export type Syntax = { readonly span: Span } & (
  | { readonly kind: "literal"; readonly type: SqlType; readonly value: Value }
  | { readonly kind: "column"; readonly table?: Name; readonly name: Name }
  /** Operators of one precedence, left to right. A list, so that length is not depth. */
  | { readonly kind: "chain"; readonly first: Syntax; readonly links: readonly Link[] }
  | { readonly kind: "operator"; readonly name: string; readonly args: readonly Syntax[] }
  | {
      readonly kind: "function";
      readonly name: Name;
      readonly args: readonly Syntax[] | "*";
      readonly isDistinct: boolean;
      readonly filter?: Syntax;
    }
  | { readonly kind: "interval"; readonly interval: Interval }
  | { readonly kind: "scalar" | "exists"; readonly query: QuerySyntax }
  | {
      readonly kind: "quantified";
      readonly operand: Syntax;
      readonly comparison: string;
      readonly quantifier: "IN" | "NOT IN" | "ANY" | "ALL";
      readonly query: QuerySyntax;
    }
  | { readonly kind: "cast"; readonly operand: Syntax; readonly target: Target; readonly isTry: boolean }
  | {
      readonly kind: "in";
      readonly operand: Syntax;
      readonly list: readonly Syntax[];
      readonly negated: boolean;
    }
  | { readonly kind: "between"; readonly args: readonly [Syntax, Syntax, Syntax]; readonly negated: boolean }
  | {
      readonly kind: "case";
      readonly base?: Syntax;
      readonly branches: readonly { readonly when: Syntax; readonly result: Syntax }[];
      readonly otherwise?: Syntax;
    }
);

export type SelectItem =
  | { readonly kind: "star"; readonly table?: Name; readonly span: Span }
  | { readonly kind: "expression"; readonly syntax: Syntax; readonly alias?: Name };

export type SyntaxOf<Kind> = Syntax & { readonly kind: Kind };

export interface Alias {
  readonly name: Name;
  readonly columnNames: readonly Name[];
}

export type JoinType = "inner" | "left" | "right" | "full";

export type Source = { readonly span: Span } & (
  | { readonly kind: "none" }
  /** Without a name, it is the table that a bare expression reads. */
  | { readonly kind: "table"; readonly name?: Name; readonly alias?: Alias }
  | { readonly kind: "values"; readonly rows: readonly (readonly Syntax[])[]; readonly alias?: Alias }
  | { readonly kind: "derived"; readonly query: QuerySyntax; readonly alias?: Alias }
  | {
      readonly kind: "join";
      readonly type: JoinType;
      readonly left: Source;
      readonly right: Source;
      readonly on?: Syntax;
      readonly using?: readonly Name[] | "natural";
    }
);

export interface SelectSyntax {
  readonly kind: "select";
  /** Where DISTINCT is written, if it is. */
  readonly distinct?: Span;
  readonly items: readonly SelectItem[];
  readonly source: Source;
  readonly where?: Syntax;
  readonly groupBy?: { readonly items: readonly Syntax[] | "ALL"; readonly span: Span };
  readonly having?: Syntax;
  /** It was written as a bare expression, which stands for `SELECT *, e FROM t`. */
  readonly isBare?: boolean;
  readonly span: Span;
}

export type SetOperator = "UNION" | "INTERSECT" | "EXCEPT";

export interface SetSyntax {
  readonly kind: "set";
  readonly operator: SetOperator;
  readonly isAll: boolean;
  /** Two, or for UNION any number. */
  readonly operands: readonly Body[];
  /** The first operator. */
  readonly span: Span;
}

export type Body = SelectSyntax | SetSyntax | QuerySyntax;

export interface Direction {
  readonly isDescending: boolean;
  readonly nullsFirst: boolean;
}

export interface OrderItem extends Direction {
  readonly syntax: Syntax | "ALL";
}

export interface Limit {
  readonly offset: number;
  readonly count: number;
  readonly span: Span;
}

export interface QuerySyntax {
  readonly kind: "query";
  readonly with: readonly { readonly alias: Alias; readonly query: QuerySyntax }[];
  readonly body: Body;
  readonly orderBy?: { readonly items: readonly OrderItem[]; readonly span: Span };
  readonly limit?: Limit;
  readonly span: Span;
}

export function cover(first: Span, last: Span): Span {
  return { start: first.start, end: last.end };
}

type Part = Syntax | Extract<SelectItem, { kind: "star" }> | Source | Body;

/** Every part of a query's syntax, however deep, in no particular order. */
export function partsOf(query: QuerySyntax | readonly SelectItem[]): (Part | Name)[] {
  const parts: (Part | Name)[] = [];
  const pending: unknown[] = [query];
  while (pending.length > 0) {
    const next = pending.pop();
    if (typeof next !== "object" || next === null) continue;
    if ("span" in next && ("kind" in next || "quoted" in next)) parts.push(next as Part | Name);
    for (const child of Object.values(next)) pending.push(child);
  }
  return parts;
}
