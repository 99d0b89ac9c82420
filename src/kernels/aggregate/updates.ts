/** An aggregate's update, in the compiler's intermediate form: a count and some totals, into which each row is folded. */

import { NO_TEXT } from "../../table/dictionary.ts";
import type { Slots } from "../../table/layout.ts";
import { LAYOUT_BYTES } from "../../table/layout.ts";
import { storedReader } from "../../table/vector.ts";
import type { Aggregation } from "../../values/aggregates.ts";
import type { Datum } from "../../values/types.ts";
import {
  type Constant,
  call,
  choose,
  constant,
  type Fold,
  type Node,
  resize,
  selecting,
} from "../compiler/ir.ts";
import type { Nullable } from "../compiler/nulls.ts";
import { extremeText } from "../text/extremes.ts";
import { type Builder, branch, i64, instruction, type Term, v128 } from "../wasm/code.ts";
import { lessIn } from "../wasm/instructions/comparisons.ts";
import type { Operator } from "../wasm/instructions/entry.ts";
import { both, just, simdSet } from "../wasm/instructions/rules.ts";
import { type Lane, SCALAR_TYPE, splat, vectorConstant } from "../wasm/lanes.ts";
import { wide } from "../wasm/routines/wide.ts";

export type Total = Pick<Fold, "value" | "operator" | "identity">;

interface Update {
  readonly count: Total;
  /** None for `count`. An exact sum has limbs of 32 bits, lowest first, so that no carry is lost. Any other has one. */
  readonly totals: readonly Total[];
}

/** A table's worth of numbers below this adds up within 64 bits. */
const ONE_LIMB = 2 ** 38;

/** Text has no total that a lane could hold. */
export function hasUpdate({ combine, param }: Aggregation): boolean {
  return !combine || (param.kind !== "VARCHAR" && param.kind !== "NULL");
}

/** `isCounted` is TRUE for the rows that are wanted and not NULL. The others fold in the identity. */
export function updateOf(
  { combine, param }: Aggregation,
  { value, magnitude = Infinity }: Nullable,
  isCounted: Node,
  { isGrouped = false } = {},
): Update {
  const sum = (item: Node) => totalOf(item, isCounted, adding(item.type as Lane), zeroOf(item));
  const count = countOf(isCounted);
  if (!combine) return { count, totals: [] };

  if (combine.id === "least" || combine.id === "greatest")
    return { count, totals: [extremeOf(combine.id, value, isCounted, isGrouped)] };
  if (param.kind === "DOUBLE") return { count, totals: [sum(value)] };
  const isOneLimb = param.kind === "BIGINT" || value.type === "i32" || magnitude < ONE_LIMB;
  if (isOneLimb) return { count, totals: [sum(resize(value, "i64"))] };
  if (!isGrouped) return { count, totals: limbsOf(value).map(sum) };
  const pairs = limbPairsOf(choose(isCounted, value, zeroOf(value)));
  return {
    count,
    totals: pairs.map((pair) => ({ value: pair, operator: ADD_PAIRS, identity: zeroOf(pair) })),
  };
}

function totalOf(item: Node, isCounted: Node, operator: Operator, identity: Constant): Total {
  return { value: choose(isCounted, item, identity), operator, identity };
}

/** The least of the counted rows' values, or the greatest. */
export function extremeOf(
  which: "least" | "greatest",
  value: Node,
  isCounted: Node,
  isGrouped = false,
): Total {
  if (value.type === "text") return extremeText(which, value, isCounted);
  const item = value.type === "truth" ? choose(value, constant("i32", 1), constant("i32", 0)) : value;
  const lane = item.type as Lane;
  return totalOf(item, isCounted, better(which, lane, isGrouped), worst(which, lane));
}

export function countOf(truth: Node): Total {
  const identity = constant("i32", 0);
  return { value: choose(truth, constant("i32", 1), identity), operator: adding("i32"), identity };
}

function zeroOf({ type }: Node): Constant {
  return constant(type, type === "f64" ? -0 : 0);
}

/** The order of adding doubles shows in their sum, so they get no SIMD form. Unlike 0, -0 changes none of them. */
function adding(lane: Lane): Operator {
  const { scalar, simd } = both(just("add"))(lane);
  return { name: `${lane} sum`, scalar, simd: lane === "f64" ? undefined : simd };
}

/**
 * Of 0 and -0 the first must win, so doubles go in row order too. Among all rows one seldom wins, so a branch
 * is easy to predict. In a small group it often does.
 */
function better(name: string, lane: Lane, isGrouped: boolean): Operator {
  const { scalar, simd } = lessIn(lane, name === "greatest");
  const type = SCALAR_TYPE[lane];
  const pick: Builder = isGrouped ? selecting(type) : (wins, next, best) => branch(wins, next, best, type);
  return {
    name: `${lane} ${name}`,
    scalar: (best, next) => pick(scalar(next, best), next, best),
    simd: simd && lane !== "f64" ? (best, next) => v128.bitselect(next, best, simd(next, best)) : undefined,
  };
}

function worst(name: string, lane: Lane): Constant {
  if (lane === "f64") return constant(lane, name === "least" ? Number.NaN : -Infinity);
  const limit = 2n ** BigInt(8 * LAYOUT_BYTES[lane] - 1);
  return constant(lane, name === "least" ? limit - 1n : -limit);
}

function shifting(name: "shr_s" | "shr_u"): Operator {
  return { name, scalar: (word) => i64[name](word, 32), simd: (words) => simdSet("i64").on(name, words, 32) };
}

const LOW_HALF: Operator = {
  name: "low half",
  scalar: (word) => i64.and(word, 0xffffffff),
  simd: (words) => v128.and(words, splat("i64", 0xffffffff)),
};

function limbsOf(value: Node): Node[] {
  const wordOf = (name: "low" | "high") => call("i64", { name: `${name} word`, scalar: wide[name] }, [value]);
  const words = value.type === "i128" ? [wordOf("low"), wordOf("high")] : [value];
  return words.flatMap((word, index) => [
    call("i64", LOW_HALF, [word]),
    call("i64", shifting(index === words.length - 1 ? "shr_s" : "shr_u"), [word]),
  ]);
}

const ADD_PAIRS: Operator = { name: "sum of two limbs", scalar: instruction("i64x2.add") };
const ONLY_TOP_SIGNED = vectorConstant("i64", [0xffffffff, -1]);

/** `limbsOf`, two to a vector. Where each row has totals of its own, that halves the trips to memory. */
function limbPairsOf(value: Node): Node[] {
  const pair = (name: string, scalar: Builder) => call("i128", { name, scalar }, [value]);
  const top = (words: Term) => v128.and(instruction("i64x2.extend_high_i32x4_s")(words), ONLY_TOP_SIGNED);
  if (value.type === "i64") return [pair("both limbs", (word) => top(splat("i64", word)))];
  return [pair("low limbs", instruction("i64x2.extend_low_i32x4_u")), pair("high limbs", top)];
}

/** The slots of a total that has had no row. */
export function emptyTotal({ identity: { type, value } }: Total): Slots {
  if (type === "i128") return BigInt64Array.of(BigInt.asIntN(64, BigInt(value)), BigInt(value) >> 64n);
  if (type === "i64" || type === "text") return BigInt64Array.of(BigInt(value));
  return (type === "f64" ? Float64Array : Int32Array).of(Number(value));
}

/** The aggregate's running value, from its totals' slots. */
export function readTotals({ combine, param }: Aggregation, totals: readonly Slots[]): Datum {
  if (param.kind === "DECIMAL" && totals.length === 1 && totals[0].length === 1) return BigInt(totals[0][0]);
  if (combine?.id !== "sum") return storedReader({ type: param, values: totals[0], dictionary: NO_TEXT })(0);
  return totals.reduceRight((sum, [limb]) => (sum << 32n) + BigInt(limb), 0n);
}
