/** The instructions for an aggregate's `finish`: from a group's total and count to its result. */

import { layoutOf } from "../../table/layout.ts";
import type { Aggregation } from "../../values/aggregates.ts";
import { doubleTenTo, tenTo } from "../../values/decimal.ts";
import type { DecimalType, SqlType } from "../../values/types.ts";
import { all, type Code, codeOf, f64, i32, i64, set, type Term } from "../wasm/code.ts";
import { load } from "../wasm/lanes.ts";
import { SMALL_DIGITS } from "../wasm/routines/numbers.ts";
import { wide } from "../wasm/routines/wide.ts";

export interface Ending {
  /** They may set the ENDING_LOCALS. */
  readonly before?: readonly Code[];
  /** In the layout of the result's type. */
  readonly value: Code;
  /** Where this is false, the scalar definition decides. So it alone raises errors. */
  readonly isRight?: Code;
}

export const ENDING_LOCALS = { digits: "v128" } as const;

/** `at` is the address of the total, and `count` an i64. */
export function endingOf(aggregation: Aggregation, at: Term, count: Term): Ending {
  const { combine, param, returns, dividesAtEnd } = aggregation;
  if (!combine) return { value: codeOf(count) };
  if (combine.id === "sum") return exactEnding(aggregation, param as DecimalType, at, count);
  const total = load(layoutOf(param), at);
  if (dividesAtEnd) return { value: f64.div(total, f64.convert_i64_s(count)) };
  return { value: layoutOf(param) === layoutOf(returns) ? total : wide.from(total) };
}

function exactEnding(
  { returns, dividesAtEnd, truncates }: Aggregation,
  param: DecimalType,
  at: Term,
  count: Term,
): Ending {
  const [low, middle, high] = [0, 8, 16].map((offset) => load("i64", i32.add(at, offset)));
  const isWide = layoutOf(param) === "i128";
  const hasNoHigh = isWide ? i64.eq(high, i64.shr_s(middle, 63)) : codeOf(1);
  const fits128 = all(hasNoHigh, i64.ne(middle, -(2n ** 63n)));
  const total = wide.pair(low, i64.add(middle, i64.shr_s(low, 63)));
  if (!dividesAtEnd) return asResult(total, returns, fits128);
  if (returns.kind !== "DECIMAL") {
    const divisor = f64.mul(f64.convert_i64_s(count), doubleTenTo(param.scale));
    return { value: f64.div(wide.toDouble(total), divisor), isRight: fits128 };
  }
  const size = wide.magnitude(wide.product(low, tenTo(returns.scale - param.scale)));
  const rounded = truncates ? size : wide.add(size, wide.pair(i64.shr_u(count, 1), 0));
  return asResult(wide.withSign(wide.divide(rounded, count), low), returns, all(hasNoHigh, i64.eqz(middle)));
}

function asResult(digits: Code, type: SqlType, isRight: Code): Ending {
  const [low, high] = [wide.low("digits"), wide.high("digits")];
  const fits64 = i64.eq(high, i64.shr_s(low, 63));
  const before = [set("digits", digits)];
  if (type.kind !== "DECIMAL") return { before, value: low, isRight: all(isRight, fits64) };
  const limit = tenTo(type.precision);
  const fits = all(wide.less("digits", wide.constant(limit)), wide.less(wide.constant(-limit), "digits"));
  return {
    before,
    value: type.precision > SMALL_DIGITS ? codeOf("digits") : low,
    isRight: all(isRight, fits),
  };
}
