/** DataFusion picks one of six ways to evaluate each CASE, once, from its shape. */
import type { Case, Expr, Literal } from "../../sql/expression.ts";
import { type Vector, vectorOf } from "../../table/vector.ts";
import type { Operation } from "../../values/operation.ts";
import { INT, type SqlType, type Value } from "../../values/types.ts";
import { type ProjectedCaseBody, projectCase } from "./projection.ts";

export interface LookupTable {
  readonly keys: readonly Literal[];
  /** One value for each key, then the ELSE. */
  readonly values: Vector;
  /** From a base value to its place in `values`. A miss gives the last, and so does NULL once its slot is filled. */
  readonly slotOf: Operation;
}

export type EvalMethod =
  | { readonly kind: "WithExprScalarLookupTable"; readonly base: Expr; readonly table: LookupTable }
  | { readonly kind: "InfallibleExprOrNull" | "ScalarOrScalar" }
  | ({ readonly kind: "WithExpression" | "ExpressionOrExpression" | "NoExpression" } & ProjectedCaseBody);

const methods = new WeakMap<Case, EvalMethod>();

export function evalMethodOf(expr: Case): EvalMethod {
  const method = methods.get(expr) ?? choose(expr);
  methods.set(expr, method);
  return method;
}

function choose(expr: Case): EvalMethod {
  const { base, branches, otherwise } = expr;
  if (base) {
    const table = lookupTable(expr, base.type);
    return table
      ? { kind: "WithExprScalarLookupTable", base, table }
      : { kind: "WithExpression", ...projectCase(expr) };
  }
  if (branches.length > 1) return { kind: "NoExpression", ...projectCase(expr) };
  const [{ result }] = branches;
  if (result.kind === "column" && !otherwise) return { kind: "InfallibleExprOrNull" };
  if (result.kind === "literal" && otherwise?.kind === "literal") return { kind: "ScalarOrScalar" };
  return { kind: "ExpressionOrExpression", ...projectCase(expr) };
}

function lookupTable({ branches, otherwise, type }: Case, baseType: SqlType): LookupTable | undefined {
  if (branches.length < 2 || (otherwise && otherwise.kind !== "literal")) return undefined;
  const slots = new Map<Value, number>();
  const keys: Literal[] = [];
  const values: Value[] = [];
  for (const { when, result } of branches) {
    if (when.kind !== "literal" || result.kind !== "literal") return undefined;
    // NULL matches nothing, and the first of two equal keys wins.
    if (when.value === null || slots.has(when.value)) continue;
    slots.set(when.value, keys.length);
    keys.push(when);
    values.push(result.value);
  }
  if (keys.length === 0) return undefined;
  const apply = (key: Value) => slots.get(key) ?? keys.length;
  const slotOf: Operation = { name: "lookup", params: [baseType], returns: INT, apply };
  return { keys, values: vectorOf(type, [...values, otherwise?.value ?? null]), slotOf };
}
