import { builtIn, type Expr, literal, operandOf } from "../../sql/expression.ts";
import { fitsPrecision, tenTo } from "../../values/decimal.ts";
import { NANOS_PER_DAY } from "../../values/time.ts";
import type { Datum, SqlType } from "../../values/types.ts";
import { COMPARISONS } from "../shared/rewrites.ts";

/**
 * `CAST(day AS TIMESTAMP) < TIMESTAMP '2024-01-01 00:00:00'` compares the same rows as `day < DATE '2024-01-01'`.
 * So where a cast loses nothing, the constants are cast back once, in place of every row.
 */
export function unwrapCast(expr: Expr): Expr {
  const compares =
    expr.kind === "in" ||
    expr.kind === "between" ||
    (expr.kind === "call" && COMPARISONS.has(expr.operation.id));
  if (!compares) return expr;
  const cast = expr.args.find(({ kind }) => kind !== "literal");
  const operand = cast && operandOf(cast, "cast");
  if (!operand) return expr;
  const args: Expr[] = [];
  for (const arg of expr.args) {
    const value =
      arg.kind === "literal" && arg.value !== null ? castBack(arg.value, arg.type, operand.type) : undefined;
    if (arg !== cast && value === undefined) return expr;
    args.push(value === undefined ? operand : literal(value, operand.type, arg.span));
  }
  return expr.kind === "call" ? builtIn(expr.operation.id, args, expr.span) : { ...expr, args };
}

/** Undefined unless `wide` holds every value of `narrow` exactly, and this is one of them. */
function castBack(value: Datum, wide: SqlType, narrow: SqlType): Datum | undefined {
  if (typeof value !== "bigint") return undefined;
  if (wide.kind === "TIMESTAMP" && narrow.kind === "DATE")
    return value % NANOS_PER_DAY === 0n ? Number(value / NANOS_PER_DAY) : undefined;
  if (wide.kind !== "DECIMAL" || narrow.kind !== "DECIMAL") return undefined;
  const places = wide.scale - narrow.scale;
  if (places < 0 || wide.precision < narrow.precision + places) return undefined;
  const digits = value / tenTo(places);
  return digits * tenTo(places) === value && fitsPrecision(digits, narrow.precision) ? digits : undefined;
}
