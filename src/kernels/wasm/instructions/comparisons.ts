/** Every comparison is made from a type's `equals` and `less`. */

import { choose, i32, v128 } from "../code.ts";
import type { Lane } from "../lanes.ts";
import { compareText, equalText } from "../routines/search.ts";
import { wide } from "../routines/wide.ts";
import type { Entries, Entry, Instructions } from "./entry.ts";
import { both, just, negated, type Rule, scalarSet, swapped } from "./rules.ts";

interface Order {
  readonly equals: Rule;
  readonly less: Rule;
}

const INTEGERS: Order = { equals: just("eq"), less: just("lt_s") };

/** In a vector TRUE is all ones, which as a signed number would come before FALSE. */
const TRUTHS: Order = {
  equals: just("eq"),
  less: ({ and, not }) => {
    return (a, b) => and(not(a), b);
  },
};

/** NaN equals NaN, and is greater than every number. */
const DOUBLES: Order = {
  equals: ({ on, and, or }) => {
    return (a, b) => or(on("eq", a, b), and(on("ne", a, a), on("ne", b, b)));
  },
  less: ({ on, and, not }) => {
    return (a, b) => and(on("eq", a, a), not(on("ge", a, b)));
  },
};

const WIDE: Order = { equals: () => wide.equals, less: () => wide.less };

const TEXT: Order = { equals: () => equalText, less: () => (a, b) => i32.lt_s(compareText(a, b), 0) };

function inLane(lane: Lane, ruleOf: (order: Order) => Rule): Instructions {
  if (lane === "i128") return { scalar: ruleOf(WIDE)(scalarSet(lane), lane) };
  return both(ruleOf(lane === "f64" ? DOUBLES : lane === "i8" ? TRUTHS : INTEGERS))(lane);
}

function comparison(ruleOf: (order: Order) => Rule): Entry<Instructions> {
  return (lane, { params: [type] }) =>
    type.kind === "VARCHAR" ? { scalar: ruleOf(TEXT)(scalarSet(lane), lane) } : inLane(lane, ruleOf);
}

/** `<` on anything but text. Swapped, it is `>`. */
export function lessIn(lane: Lane, isSwapped: boolean): Instructions {
  return inLane(lane, ({ less }) => (isSwapped ? swapped(less) : less));
}

const atMost = ({ less }: Order) => negated(swapped(less));

function between(order: Order): Rule {
  return (use, lane) => {
    const inOrder = atMost(order)(use, lane);
    return (value, low, high) => use.and(inOrder(low, value), inOrder(value, high));
  };
}

function extreme(isBetter: Entry<Instructions>): Entry<Instructions> {
  return (lane, operation) => {
    const { scalar, simd } = isBetter(lane, operation) ?? {};
    if (!scalar || operation.params.length !== 2) return undefined;
    return {
      scalar: (a, b) => choose(scalar(b, a), b, a),
      simd: simd && ((a, b) => v128.bitselect(b, a, simd(b, a))),
    };
  };
}

const isEqual = comparison(({ equals }) => equals);
const differs = comparison(({ equals }) => negated(equals));
const isLess = comparison(({ less }) => less);
const isGreater = comparison(({ less }) => swapped(less));

export const COMPARISONS: Entries<Instructions> = {
  "=": isEqual,
  "<>": differs,
  "<": isLess,
  ">": isGreater,
  "<=": comparison(atMost),
  ">=": comparison(({ less }) => negated(less)),
  BETWEEN: comparison(between),
  "BETWEEN low first": comparison(between),
  "IS NOT DISTINCT FROM": isEqual,
  "IS DISTINCT FROM": differs,
  least: extreme(isLess),
  greatest: extreme(isGreater),
  "least strict": extreme(isLess),
  "greatest strict": extreme(isGreater),
};
