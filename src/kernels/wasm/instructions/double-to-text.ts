/**
 * A DOUBLE is written with the fewest digits that read back as it. Times a power of ten it has 17 or 18 digits
 * before the point, and two doubles hold that product exactly. So it is known exactly how far off each rounding is.
 */
import { doubleTenTo } from "../../../values/decimal.ts";
import type { Operation } from "../../../values/operation.ts";
import {
  after,
  all,
  any,
  type Builder,
  type Code,
  codeOf,
  f64,
  i32,
  i64,
  ifElse,
  increase,
  not,
  returnIf,
  routine,
  set,
  type Term,
  whileLoop,
} from "../code.ts";
import { element, load } from "../lanes.ts";
import { formatNatural, formatPadded, formatPoint, formatSign } from "../routines/format.ts";
import type { Instructions } from "./entry.ts";

/** Within this range the power is exact, and a power of two, whose neighbours are not equally far, has at most 15 digits. */
const [LEAST_EXPONENT, LIMIT_EXPONENT] = [-5, 15];
const POWERS = Float64Array.from({ length: 23 }, (_, exponent) => doubleTenTo(exponent));
/** Far more than the error of a distance. A closer call than this is deferred. */
const DOUBT = 1e-9;
const UNSURE = -1;

/** Veltkamp's split: the upper 26 bits, whose products are exact. */
const upperHalf: Builder = (x) => f64.sub(f64.mul(x, 2 ** 27 + 1), f64.sub(f64.mul(x, 2 ** 27 + 1), x));

/** Dekker's product: what rounding took from `x * unit`. */
function productError(): Code {
  const [xs, units] = ["x", "unit"].map((name) => [`${name}Top`, f64.sub(name, `${name}Top`)]);
  const parts = xs.flatMap((x) => units.map((unit) => f64.mul(x, unit)));
  return parts.reduce((sum, part) => f64.add(sum, part), f64.neg("product"));
}

function tryMultipleOf(step: number): Code[] {
  return [
    set("rest", i64.rem_u("whole", step)),
    set("above", f64.add(f64.convert_i64_s("rest"), "error")),
    set("moved", f64.mul(f64.nearest(f64.mul("above", 1 / step)), step)),
    set("distance", f64.abs(f64.sub("above", "moved"))),
    ifElse(f64.lt("distance", f64.add("reach", DOUBT)), [
      returnIf(
        any(f64.gt("distance", f64.sub("reach", DOUBT)), f64.gt("distance", step / 2 - DOUBT)),
        codeOf(UNSURE, "i64"),
      ),
      ["return", i64.add(i64.sub("whole", "rest"), i64.trunc_sat_f64_s("moved"))],
    ]),
  ];
}

/** The roundest integer that stands for `x * unit`. Its `reach`, halfway to the next double, never takes in two multiples of 100. */
const roundestDigits = routine("roundestDigits", {
  params: { x: "f64", unit: "f64" },
  locals: {
    ...Object.fromEntries(
      ["xTop", "unitTop", "product", "error", "reach", "above", "moved", "distance"].map((name) => [
        name,
        "f64",
      ]),
    ),
    whole: "i64",
    rest: "i64",
  },
  returns: "i64",
  body: [
    set("xTop", upperHalf("x")),
    set("unitTop", upperHalf("unit")),
    set("product", f64.mul("x", "unit")),
    set("error", productError()),
    set("whole", i64.trunc_sat_f64_s("product")),
    set(
      "reach",
      f64.mul(
        f64.reinterpret_i64(i64.and(i64.reinterpret_f64("x"), 0x7ffn << 52n)),
        f64.mul("unit", 2 ** -53),
      ),
    ),
    ...[100, 10, 1].flatMap(tryMultipleOf),
  ],
  result: UNSURE,
});

/** 17 less the digits before the point, or one more. */
const placesFor: Builder = (x) => {
  const exponent = i32.sub(i32.wrap_i64(i64.shr_u(i64.reinterpret_f64(x), 52)), 1023);
  return i32.sub(16, i32.shr_s(i32.mul(exponent, Math.round(Math.log10(2) * 2 ** 18)), 18));
};

const formatFraction = routine("formatFraction", {
  params: { to: "i32", digits: "i64", places: "i32" },
  body: [
    ...[8, 4, 2, 1].map((zeros) =>
      whileLoop(all(i32.gt_s("places", zeros), i64.eqz(i64.rem_u("digits", 10 ** zeros))), [
        set("digits", i64.div_u("digits", 10 ** zeros)),
        increase("places", -zeros),
      ]),
    ),
  ],
  result: formatPadded(formatPoint("to"), "digits", "places"),
});

/** Only for the numbers that the dialect writes without an exponent. Its definition shows which those are, and how a whole one ends. */
export function doubleToText({ apply }: Operation): Instructions {
  const write = apply as (x: number) => string;
  const powers = Array.from(
    { length: LIMIT_EXPONENT - LEAST_EXPONENT },
    (_, index) => LEAST_EXPONENT + index,
  );
  const plain = powers.filter((exponent) => !/e/i.test(write(Number(`1e${exponent}`))));
  const [least, limit] = [plain[0], plain[plain.length - 1] + 1].map((exponent) => Number(`1e${exponent}`));
  const keepsPoint = write(1) === "1.0";

  const findDigits = (table: Term) => [
    set("places", placesFor("size")),
    set("unit", load("f64", element(table, "places", 8))),
    set("digits", roundestDigits("size", "unit")),
  ];
  const whole = i64.trunc_sat_f64_s("size");
  return {
    table: POWERS,
    variant: `${least} ${limit} ${keepsPoint}`,
    locals: { size: "f64", unit: "f64", places: "i32", digits: "i64", end: "i32" },
    room: () => codeOf(48),
    defers: (x, table) =>
      after(
        [
          set("size", f64.abs(x)),
          set("places", 1),
          set("digits", i64.extend_i32_s(i32.sub(0, f64.ne("size", 0)))),
          ifElse(all(f64.ge("size", least), not(f64.ge("size", limit))), findDigits(table)),
        ],
        "i32",
        i64.eq("digits", UNSURE),
      ),
    scalar: (to, x) =>
      after(
        [
          set("end", formatNatural(formatSign(to, i64.reinterpret_f64(x)), whole)),
          set("digits", i64.sub("digits", i64.mul(whole, i64.trunc_sat_f64_s("unit")))),
          ifElse(keepsPoint ? 1 : i64.ne("digits", 0), [
            set("end", formatFraction("end", "digits", "places")),
          ]),
        ],
        "i32",
        "end",
      ),
  };
}
