/** `CAST(price AS DOUBLE) > 9.5` keeps the same rows as `price >= 9.51`, and that needs no conversion for each row. */

import { builtIn, type Call, literal, operandOf } from "../../sql/expression.ts";
import { tenTo } from "../../values/decimal.ts";
import { applyOperation } from "../../values/operation.ts";
import { isExact, limitOf } from "./ranges.ts";

const ORDERS = new Set(["<", "<=", ">", ">="]);

/** A cast never reverses two numbers' order, so the answer changes at one place, which a binary search finds. */
export function asThreshold(expr: Call): Call | undefined {
  const { operation, args, span } = expr;
  const cast = ORDERS.has(operation.id) ? args.find((arg) => arg.kind !== "literal") : undefined;
  const operand = cast?.type.kind === "DOUBLE" ? operandOf(cast, "cast") : undefined;
  const constant = args.find((arg) => arg.kind === "literal");
  if (cast?.kind !== "call" || !operand || !isExact(operand.type) || !constant) return undefined;

  const { type } = operand;
  const datumOf = (digits: bigint) => (type.kind === "INT" ? Number(digits) : digits);
  const holds = (digits: bigint) => {
    const double = applyOperation(cast.operation, [datumOf(digits)]);
    return applyOperation(
      operation,
      args.map((arg) => (arg === cast ? double : constant.value)),
    );
  };
  const limit = type.kind === "DECIMAL" ? tenTo(type.precision) : BigInt(limitOf(type));
  let [low, high] = [-limit, limit - 1n];
  const holdsAbove = holds(high);
  if (holds(low) === holdsAbove) return undefined;
  while (high - low > 1n) {
    const middle = (low + high) >> 1n;
    if (holds(middle) === holdsAbove) high = middle;
    else low = middle;
  }
  return builtIn(holdsAbove ? ">=" : "<", [operand, literal(datumOf(high), type, constant.span)], span);
}
