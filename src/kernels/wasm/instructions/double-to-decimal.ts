/**
 * A DOUBLE becomes a DECIMAL by its shortest decimal form. Finding that form is left to the scalar
 * definition, but two kinds of value, which are nearly all, do not need it.
 */

import { layoutOf } from "../../../table/layout.ts";
import { doubleTenTo } from "../../../values/decimal.ts";
import type { DecimalType } from "../../../values/types.ts";
import {
  after,
  all,
  any,
  type Builder,
  codeOf,
  f64,
  i64,
  not,
  routine,
  set,
  type Term,
  whileLoop,
} from "../code.ts";
import { roundHalfAway, SMALL_DIGITS } from "../routines/numbers.ts";
import { wideMath } from "../routines/wide-math.ts";
import { nearsLimit } from "./decimals.ts";
import type { Instructions } from "./entry.ts";

/** No two numbers of up to 15 digits are the same double. */
const DISTINCT_BELOW = 1e15;
/** More than a product's relative error, with its factor's. */
const ERROR = 2 ** -50;

/** The largest power of ten, up to `most`, that leaves x at 15 digits. */
const unitFor = routine("unitFor", {
  params: { x: "f64", most: "f64" },
  locals: { unit: "f64" },
  returns: "f64",
  body: [
    set("unit", codeOf(1, "f64")),
    whileLoop(all(f64.lt("unit", "most"), f64.lt(f64.mul(f64.abs("x"), "unit"), DISTINCT_BELOW / 10)), [
      set("unit", f64.mul("unit", 10)),
    ]),
  ],
  result: "unit",
});

export function doubleToDecimal(to: DecimalType): Instructions | undefined {
  if (to.scale > SMALL_DIGITS) return undefined;
  const wholeUnit = doubleTenTo(to.scale);
  const scaled: Builder = (x) => f64.mul(x, "unit");
  const findDigits = (x: Term) => [
    set("unit", unitFor(x, wholeUnit)),
    set("digits", roundHalfAway(scaled(x))),
  ];
  const isShortestForm: Builder = (x) => f64.eq(f64.div("digits", "unit"), x);
  const roundsClearly: Builder = (x) => {
    const doubt = f64.add(f64.abs(f64.sub(scaled(x), "digits")), f64.mul(f64.abs("digits"), ERROR));
    return all(f64.eq("unit", wholeUnit), f64.lt(doubt, 0.5 - ERROR));
  };
  const zeros = f64.div(wholeUnit, "unit");
  const isUnsure: Builder = (x) =>
    any(
      not(f64.lt(f64.abs("digits"), DISTINCT_BELOW)),
      not(any(isShortestForm(x), roundsClearly(x))),
      nearsLimit(f64.mul("digits", zeros), to.precision),
    );
  const multiply = layoutOf(to) === "i128" ? wideMath.product : i64.mul;
  return {
    locals: { unit: "f64", digits: "f64" },
    defers: (x) => after(findDigits(x), "i32", isUnsure(x)),
    scalar: () => multiply(i64.trunc_sat_f64_s("digits"), i64.trunc_sat_f64_s(zeros)),
  };
}
