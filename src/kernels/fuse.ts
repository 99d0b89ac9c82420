/** Several arithmetic operators as one, whose intermediate values stay in registers. */
import type { Operation } from "../values/operation.ts";
import type { SqlType, Value } from "../values/types.ts";
import { defineLanes, laneFunctionOf } from "./operators/index.ts";
import type { Code, Term } from "./wasm/code.ts";
import type { LaneFunction } from "./wasm/lane-function.ts";
import { laneOf } from "./wasm/memory.ts";

/** An operation on smaller formulas, or the index of an argument. */
export type Formula = number | { readonly operation: Operation; readonly operands: readonly Formula[] };

/** Whether it maps lanes of one type to lanes of the same, never fails, and leaves NULLs alone. */
export function canFuse(operation: Operation): boolean {
  const { params, returns, seesNulls, makesNulls } = operation;
  const keepsType = returns.kind !== "BOOLEAN" && params.every(({ kind }) => kind === returns.kind);
  return keepsType && !seesNulls && !makesNulls && laneFunctionOf(operation)?.simd !== undefined;
}

/** The formula's value, where each operation means what `meaningOf` says. */
function interpret<T>(
  formula: Formula,
  args: readonly T[],
  meaningOf: (operation: Operation) => (...args: T[]) => T,
): T {
  if (typeof formula === "number") return args[formula];
  return meaningOf(formula.operation)(
    ...formula.operands.map((operand) => interpret(operand, args, meaningOf)),
  );
}

export function fuse(formula: Formula, type: SqlType, arity: number): Operation {
  const params = new Array<SqlType>(arity).fill(type);
  const fused: Operation = {
    name: "fused",
    params,
    returns: type,
    apply: (...args: Value[]) =>
      interpret(formula, args, ({ apply }) => apply as (...args: Value[]) => Value),
    exact:
      type.kind === "DOUBLE"
        ? undefined
        : (...args) => interpret(formula, args, ({ exact }) => exact ?? ((a) => a)),
  };
  const build = (form: "scalar" | "simd") => {
    return (...args: Term[]) =>
      interpret(
        formula,
        args,
        (operation) => (laneFunctionOf(operation) as Required<LaneFunction>)[form],
      ) as Code;
  };
  const names = params.map((_, index) => String(index));
  const key = `${type.kind} ${interpret(
    formula,
    names,
    ({ name }) =>
      (...operands) =>
        `${name}(${operands})`,
  )}`;
  defineLanes(fused, {
    key,
    inputs: params.map(laneOf),
    output: laneOf(type),
    scalar: build("scalar"),
    simd: build("simd"),
  });
  return fused;
}
