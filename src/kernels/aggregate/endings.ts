/** The instructions for an aggregate's `finish`: from a group's totals and count to its result. */

import { LAYOUT_BYTES, layoutOf, type Slots } from "../../table/layout.ts";
import { type Indices, selectedRows } from "../../table/vector.ts";
import { doubleTenTo, tenTo } from "../../values/decimal.ts";
import { type DecimalType, type SqlType, typeName } from "../../values/types.ts";
import type { Memory } from "../memory/memory.ts";
import { all, type Code, codeOf, f64, i32, i64, ifElse, increase, set, type Term } from "../wasm/code.ts";
import type { Block } from "../wasm/heap.ts";
import { Written } from "../wasm/kernel.ts";
import { element, load, store } from "../wasm/lanes.ts";
import { integers, RowLoop, runKernel, setNumber } from "../wasm/named.ts";
import { SMALL_DIGITS } from "../wasm/routines/numbers.ts";
import { wide } from "../wasm/routines/wide.ts";
import { wideMath } from "../wasm/routines/wide-math.ts";
import type { Field } from "./records.ts";

interface Ending {
  readonly before?: readonly Code[];
  /** In the layout of the result's type. */
  readonly value: Term;
  /** Where this is false, the scalar definition decides. So it alone raises errors. */
  readonly isRight?: Term;
}

/** Writes each group's result, and flags those that had no value. Gives the places of those that it cannot decide. */
export function finishGroups(
  memory: Memory,
  records: Block,
  recordBytes: number,
  field: Field,
  groups: Indices,
  { values, isNull }: { values: Slots; isNull: Uint8Array },
): Indices {
  const { aggregation, nullsAt, totalsAt, totals } = field;
  const { combine, param, returns, dividesAtEnd, truncates } = aggregation;
  const [loop, lane] = [new RowLoop(selectedRows(groups)), layoutOf(returns)];
  const undecided = new Int32Array(groups.length);
  const key = [
    combine?.id,
    typeName(param),
    typeName(returns),
    dividesAtEnd,
    truncates,
    totals.length,
    !nullsAt,
  ];
  const args = {
    loop,
    records,
    recordBytes,
    totalsAt,
    nullsAt: nullsAt ?? 0,
    values: new Written(values, "whole"),
    flags: new Written(isNull, "whole"),
    undecided: new Written(undecided, "list"),
  };
  const count = runKernel(memory, `finish groups ${key}`, args, () => {
    const { before = [], value, isRight = 1 } = endingOf(field, i64.extend_i32_u("known"));
    const put = (result: Term) => store(lane, element("values", "position", LAYOUT_BYTES[lane]), result);
    const handBack = [setNumber("undecided", "size", "position"), increase("size")];
    const body = [
      set("record", i32.add("records", i32.mul("row", "recordBytes"))),
      set("known", i32.sub(load("i32", "record"), nullsAt ? load("i32", i32.add("record", "nullsAt")) : 0)),
      increase("record", "totalsAt"),
      store("i8", i32.add("flags", "position"), i32.eqz("known")),
      ifElse(
        "known",
        [...before, ifElse(isRight, [put(value)], handBack)],
        [put(lane === "i128" ? wide.constant(0n) : 0)],
      ),
    ];
    const locals = {
      ...integers("record", "known", "size"),
      limb: "i64",
      low: "i64",
      high: "i64",
      digits: "v128",
    } as const;
    return { locals, body: [loop.each(body)], result: "size" };
  });
  return undecided.subarray(0, count);
}

function endingOf(field: Field, count: Code): Ending {
  const { combine, param, returns, dividesAtEnd } = field.aggregation;
  if (!combine) return { value: count };
  if (field.totals.length === 0) return { value: 0 };
  if (combine.id === "sum") return exactEnding(field, count);
  const total = load(layoutOf(param), "record");
  if (dividesAtEnd) return { value: f64.div(total, f64.convert_i64_s(count)) };
  return { value: layoutOf(param) === layoutOf(returns) ? total : wide.from(total) };
}

/** Passes each limb's excess on to the next, which leaves the sum in `low` and `high`, and the top limb in `limb`. */
function carryLimbs(limbCount: number): Code[] {
  const next = (index: number) =>
    set("limb", i64.add(i64.shr_s("limb", 32), load("i64", element("record", index, 8))));
  const word = (name: string, index: number) => [
    next(index),
    set(name, i64.and("limb", 0xffffffff)),
    next(index + 1),
    set(name, i64.or(name, i64.shl("limb", 32))),
  ];
  const high = limbCount > 2 ? word("high", 2) : [set("high", i64.shr_s("limb", 32))];
  return [set("limb", codeOf(0, "i64")), ...word("low", 0), ...high];
}

const FITS_64 = i64.eq("high", i64.shr_s("low", 63));

function exactEnding({ aggregation, totals }: Field, count: Code): Ending {
  const { returns, dividesAtEnd, truncates } = aggregation;
  const { scale } = aggregation.param as DecimalType;
  const before = carryLimbs(totals.length);
  const fits128 = totals.length > 2 ? i64.eq(i64.shr_s("limb", 32), i64.shr_s("high", 63)) : codeOf(1);
  if (!dividesAtEnd) return { before, ...asResult(returns, fits128) };
  if (returns.kind !== "DECIMAL") {
    const divisor = f64.mul(f64.convert_i64_s(count), doubleTenTo(scale));
    return { before, value: f64.div(wideMath.toDouble(wide.pair("low", "high")), divisor), isRight: fits128 };
  }
  const size = wideMath.magnitude(wideMath.product("low", tenTo(returns.scale - scale)));
  const rounded = truncates ? size : wideMath.add(size, wide.pair(i64.shr_u(count, 1), 0));
  const divide = [
    set("limb", i64.extend_i32_u(all(fits128, FITS_64))),
    set("digits", wideMath.withSign(wideMath.divide(rounded, count), "low")),
    set("low", wide.low("digits")),
    set("high", wide.high("digits")),
  ];
  return { before: [...before, ...divide], ...asResult(returns, i32.wrap_i64("limb")) };
}

/** Of the digits in `low` and `high`. */
function asResult(type: SqlType, isRight: Code): Ending {
  if (type.kind !== "DECIMAL") return { value: "low", isRight: all(isRight, FITS_64) };
  const limit = tenTo(type.precision);
  if (type.precision <= SMALL_DIGITS)
    return { value: "low", isRight: all(isRight, FITS_64, i64.lt_s("low", limit), i64.gt_s("low", -limit)) };
  // Digits that share the limit's high word are left to the definition.
  const isWithin = all(i64.lt_s("high", limit >> 64n), i64.gt_s("high", -limit >> 64n));
  return { value: wide.pair("low", "high"), isRight: all(isRight, i32.or(FITS_64, isWithin)) };
}
