import { QueryError } from "./errors.ts";
import type { Datum, SqlType, Value } from "./types.ts";

/** `hive` changes three rules: integer `/` gives DOUBLE; a zero divisor and a failed CAST give NULL. */
export const DIALECTS = ["datafusion", "hive"] as const;
export type Dialect = (typeof DIALECTS)[number];

/** A function or operator at particular argument types. It is the definition of what a call means. */
export interface Operation {
  readonly name: string;
  /** The binder casts each argument to its parameter's type. */
  readonly params: readonly SqlType[];
  readonly returns: SqlType;
  /** Computes one row. `never` lets each definition name its own argument types. */
  readonly apply: (...args: never[]) => Value;
  /** By default a NULL argument gives NULL, and `apply` is not called. */
  readonly seesNulls?: boolean;
  /** It may give NULL although no argument is NULL. */
  readonly makesNulls?: boolean;
  /** It may throw a QueryError, so it must never run on a row that a CASE keeps from it. */
  readonly canFail?: boolean;
  /** For integer arithmetic: the true result, before it wraps around. */
  readonly exact?: (...args: bigint[]) => bigint;
  /** For a test of a multi-value column: the test that any one element must pass. */
  readonly element?: Operation;
  /** For a lookup in a set of literals: their values. */
  readonly members?: readonly Value[];
}

export interface CallSite {
  readonly types: readonly SqlType[];
  /** Each argument's value, where it is a literal. */
  readonly literals: readonly (Value | undefined)[];
  readonly dialect: Dialect;
}

/** What completion, hover and the reference page say about a name. */
export interface Documented {
  readonly name: string;
  readonly aliases?: readonly string[];
  readonly signature: string;
  readonly summary: string;
  /** An expression without columns. The reference page prints its computed value. */
  readonly example: string;
}

export interface ScalarFunction extends Documented {
  /** The operation for these arguments, or undefined if the function does not take them. */
  readonly resolve: (call: CallSite) => Omit<Operation, "name"> | undefined;
}

export function applyOperation(operation: Operation, args: readonly Value[]): Value {
  if (!operation.seesNulls && args.includes(null)) return null;
  return operation.apply(...(args as never[]));
}

/** The true result of integer arithmetic, if it differs from the wrapped one. */
export function unwrappedResult(operation: Operation, args: readonly Value[]): bigint | undefined {
  if (!operation.exact || args.includes(null)) return undefined;
  const exact = operation.exact(...args.map((arg) => BigInt(arg as Datum)));
  return exact === BigInt(applyOperation(operation, args) as Datum) ? undefined : exact;
}

function converts(from: SqlType, to: SqlType): boolean {
  if (from.kind === "NULL" || from.kind === to.kind) return true;
  if (to.kind === "BIGINT") return from.kind === "INT";
  return to.kind === "DOUBLE" && ["INT", "BIGINT", "DECIMAL"].includes(from.kind);
}

interface FixedOptions {
  /** How many trailing parameters may be left out. */
  readonly optional?: number;
  readonly canFail?: boolean;
}

/** The `resolve` of a function with one signature. Narrower numbers are widened to fit it. */
export function fixed(
  params: readonly SqlType[],
  returns: SqlType,
  apply: Operation["apply"],
  { optional = 0, canFail = false }: FixedOptions = {},
): ScalarFunction["resolve"] {
  return ({ types }) => {
    if (types.length > params.length || types.length < params.length - optional) return undefined;
    if (!types.every((type, index) => converts(type, params[index]))) return undefined;
    return { params: params.slice(0, types.length), returns, apply, canFail };
  };
}

export function overflow(what: string): QueryError {
  return new QueryError("overflow", `the result does not fit ${what}`);
}
