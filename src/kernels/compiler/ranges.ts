/**
 * The pass that finds how far from zero each integer or decimal can be, from how far the columns are.
 * What is proved to be small needs a narrower lane, and no check for overflow.
 */

import type { Expr } from "../../sql/expression.ts";
import { LAYOUT_BYTES, layoutOf } from "../../table/layout.ts";
import { doubleTenTo } from "../../values/decimal.ts";
import { memoized } from "../../values/memoized.ts";
import type { Operation } from "../../values/operation.ts";
import { isInteger, type SqlType, scaleOf } from "../../values/types.ts";
import type { Lane } from "../wasm/lanes.ts";

/** The largest magnitude that 32 bits hold with either sign. */
const NARROW_LIMIT = 2 ** 31 - 1;
/** Well inside 64 bits, since magnitudes are worked out in doubles. */
const LONG_LIMIT = 2 ** 62;

export function isExact(type: SqlType): boolean {
  return isInteger(type) || type.kind === "DECIMAL";
}

/** No value of the type is further from zero. */
export function limitOf(type: SqlType): number {
  if (type.kind === "DECIMAL") return doubleTenTo(type.precision);
  return type.kind === "INT" ? 2 ** 31 : type.kind === "BIGINT" ? 2 ** 63 : Infinity;
}

export function laneFor(magnitude: number): Lane | undefined {
  return magnitude <= NARROW_LIMIT ? "i32" : magnitude < LONG_LIMIT ? "i64" : undefined;
}

/** The lane for values of the type that stay within the magnitude. */
export function narrowLane(type: SqlType, magnitude = Infinity): Lane {
  const [own, proved] = [layoutOf(type), isExact(type) ? laneFor(magnitude) : undefined];
  return proved && LAYOUT_BYTES[proved] < LAYOUT_BYTES[own] ? proved : own;
}

export type Kind = "add" | "sub" | "mul" | "div" | "round div" | "rem" | "neg" | "abs" | "cast";

/** An operation on integers or decimals, as one on their digits. */
export interface Arithmetic {
  readonly kind: Kind;
  /** What each operand's digits are multiplied by first, so that the points line up. */
  readonly factors: readonly number[];
  /** What the digits are then divided by, rounding half away from zero. */
  readonly divisor: number;
}

const KINDS = new Map<string, Kind>([
  ...["+", "+ checked", "+ fitted"].map((id) => [id, "add"] as const),
  ...["-", "- checked", "- fitted"].map((id) => [id, "sub"] as const),
  ...["*", "* checked", "* fitted"].map((id) => [id, "mul"] as const),
  ...["/", "//", "DIV", "try_divide"].map((id) => [id, "div"] as const),
  ...["/ rounding", "try_divide rounding"].map((id) => [id, "round div"] as const),
  ...["unary -", "unary - checked"].map((id) => [id, "neg"] as const),
  ...["cast", "cast rounding"].map((id) => [id, "cast"] as const),
  ["%", "rem"],
  ["abs", "abs"],
]);

export function arithmeticOf({ id, params, returns }: Operation): Arithmetic | undefined {
  const kind = KINDS.get(id);
  if (!kind || !params.every(isExact) || !isExact(returns)) return undefined;
  const scales = params.map(scaleOf);
  const wanted = scaleOf(returns);
  if (kind === "div" || kind === "round div") {
    const shift = wanted - scales[0] + scales[1];
    return { kind, factors: [doubleTenTo(Math.max(0, shift)), doubleTenTo(Math.max(0, -shift))], divisor: 1 };
  }
  const exact = kind === "mul" ? scales[0] + scales[1] : Math.max(...scales, wanted);
  // A plain cast to an integer drops its fraction.
  if (id === "cast" && isInteger(returns) && exact > 0) return undefined;
  const factors = scales.map((scale) => (kind === "mul" ? 1 : doubleTenTo(exact - scale)));
  return { kind, factors, divisor: doubleTenTo(exact - wanted) };
}

/** How far from zero the operands are once their points line up, and then the result before it is rounded. */
export function reachesOf({ kind, factors }: Arithmetic, magnitudes: readonly number[]): number[] {
  const [a, b = 0] = magnitudes.map((magnitude, index) => Math.max(1, magnitude) * factors[index]);
  if (kind === "add" || kind === "sub") return [a, b, a + b];
  return [a, b, kind === "mul" ? a * b : kind === "rem" ? Math.min(a, b) : a];
}

export function magnitudeOfCall(operation: Operation, magnitudes: readonly number[]): number {
  const arithmetic = arithmeticOf(operation);
  const reach = arithmetic ? Math.ceil(reachesOf(arithmetic, magnitudes)[2] / arithmetic.divisor) : Infinity;
  return Math.min(reach, limitOf(operation.returns));
}

export type Ranges = (expr: Expr) => number;

/** `known` has the magnitudes of what is not computed, such as columns. */
export function rangesOf(known: (expr: Expr) => number | undefined): Ranges {
  const magnitudeOf: Ranges = memoized((expr: Expr) => {
    if (!isExact(expr.type)) return Infinity;
    return Math.min(known(expr) ?? compute(expr), limitOf(expr.type));
  });
  const compute = (expr: Expr): number => {
    if (expr.kind === "literal") return Math.abs(Number(expr.value));
    if (expr.kind === "call") return magnitudeOfCall(expr.operation, expr.args.map(magnitudeOf));
    if (expr.kind !== "case") return Infinity;
    const most = expr.otherwise ? magnitudeOf(expr.otherwise) : 0;
    return expr.branches.reduce((most, { result }) => Math.max(most, magnitudeOf(result)), most);
  };
  return magnitudeOf;
}
