/** The parser's output: what was written, before names and types are looked up. */
import type { Span } from "../values/errors.ts";
import type { SqlType, Value } from "../values/types.ts";

export interface Name {
  readonly text: string;
  readonly quoted: boolean;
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
      readonly filter?: Syntax;
    }
  | { readonly kind: "cast"; readonly operand: Syntax; readonly type: SqlType; readonly isTry: boolean }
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

export type Source =
  | { readonly kind: "none" }
  | {
      readonly kind: "table";
      readonly name?: Name;
      readonly alias?: Name;
      readonly columnNames: readonly Name[];
    }
  | {
      readonly kind: "values";
      readonly rows: readonly (readonly Syntax[])[];
      readonly alias?: Name;
      readonly columnNames: readonly Name[];
    };

export interface Select {
  readonly items: readonly SelectItem[];
  readonly source: Source;
  readonly where?: Syntax;
  readonly limit?: number;
  readonly offset?: number;
  /** It was written as a bare expression, which stands for `SELECT *, e FROM t`. */
  readonly isBare?: boolean;
}

export function cover(first: Span, last: Span): Span {
  return { start: first.start, end: last.end };
}
