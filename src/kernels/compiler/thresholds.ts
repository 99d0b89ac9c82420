/** `CAST(price AS DOUBLE) > 9.5` keeps the same rows as `price >= 9.51`, and that needs no conversion for each row. */

import { builtIn, type Call, literal, operandOf } from "../../sql/expression.ts";
import { attempt, QueryError } from "../../values/errors.ts";
import { applyOperation } from "../../values/operation.ts";
import { isExact, laneFor, type Ranges } from "./ranges.ts";

const ORDERS = new Set(["<", "<=", ">", ">="]);

/** A cast never reverses two numbers' order, so the answer changes at one place at most, which a binary search finds. */
export function asThreshold({ operation, args, span }: Call, ranges: Ranges): Call | undefined {
  const cast = ORDERS.has(operation.id) ? args.find((arg) => arg.kind !== "literal") : undefined;
  const operand = cast && operandOf(cast, "cast");
  const constant = args.find((arg) => arg.kind === "literal");
  if (cast?.kind !== "call" || !operand || !constant || !isExact(operand.type)) return undefined;
  const { type } = operand;
  const isNumber = cast.type.kind === "DOUBLE" || cast.type.kind === "DECIMAL";
  const magnitude = ranges(operand);
  if (!isNumber || !laneFor(magnitude) || (type.kind === "INT" && laneFor(magnitude) !== "i32"))
    return undefined;

  const datumOf = (digits: bigint) => (type.kind === "INT" ? Number(digits) : digits);
  const holds = (digits: bigint) => {
    const converted = applyOperation(cast.operation, [datumOf(digits)]);
    return applyOperation(
      operation,
      args.map((arg) => (arg === cast ? converted : constant.value)),
    );
  };
  // A large magnitude was rounded on its way into a double.
  const most = BigInt(Math.ceil(magnitude < 2 ** 52 ? magnitude : magnitude * (1 + 2 ** -40)));
  const [below, above] = [-most, most].map((end) => attempt(() => holds(end)));
  if ([below, above].some((end) => end === null || end instanceof QueryError)) return undefined;

  let [low, high] = below === above ? [-most, -most] : [-most, most];
  while (high - low > 1n) {
    const middle = (low + high) >> 1n;
    if (holds(middle) === above) high = middle;
    else low = middle;
  }
  return builtIn(above ? ">=" : "<", [operand, literal(datumOf(high), type, constant.span)], span);
}
