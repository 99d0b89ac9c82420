import type { Expr } from "../../sql/expression.ts";
import type { Query } from "../../sql/query.ts";
import type { Span } from "../../values/errors.ts";
import type { RowRun } from "../row-run.ts";
import type { SqlText } from "./sql-text.ts";

export interface Edit {
  readonly title: string;
  readonly span: Span;
  readonly text: string;
}

export interface Finding {
  readonly code:
    | "equals-null"
    | "when-null"
    | "not-in-null"
    | "negation-drops-null"
    | "and-as-guard"
    | "unreachable-when"
    | "integer-division";
  /** Code is in backticks. */
  readonly message: string;
  readonly span: Span;
  readonly edit: Edit;
  /** The construct is often meant, so it is reported only if the edit would change some row. */
  readonly needsEffect?: boolean;
}

export interface Context {
  readonly query: Query;
  readonly text: SqlText;
  /** The table's first rows, through the row evaluator. */
  readonly runs: () => readonly RowRun[];
  readonly parentOf: (expr: Expr) => Expr | undefined;
}

/** Looks at one node. */
export type Rule = (expr: Expr, context: Context) => Finding[];
