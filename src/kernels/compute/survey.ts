import { slotsPerValue, storedLayout } from "../../table/layout.ts";
import { firstRows, type Vector } from "../../table/vector.ts";
import { isInteger } from "../../values/types.ts";
import { CHOSEN, call, choose, constant, type Fold, input, type Node } from "../compiler/ir.ts";
import { Loop } from "../compiler/loop.ts";
import type { Arena } from "../memory/arena.ts";
import { codeOf, i32, i64, instruction, type Term, v128 } from "../wasm/code.ts";
import { SIMD_TYPE } from "../wasm/lanes.ts";
import { wide } from "../wasm/routines/wide.ts";

/** ORs the values together. Flipping a negative one's bits first leaves it one nearer to zero. */
function allBits(word: Node, signed: Node, operand: number): Fold {
  const lane = word.type as "i32" | "i64";
  const [{ xor, or, shr_s }, top] = lane === "i32" ? [i32, 31] : [i64, 63];
  const flip = {
    name: `${lane} flip`,
    scalar: (value: Term, sign: Term) => xor(value, shr_s(sign, top)),
    simd: (values: Term, signs: Term) =>
      v128.xor(values, instruction(`${SIMD_TYPE[lane]}.shr_s`)(signs, codeOf(top))),
  };
  const identity = constant(lane, 0);
  const value = choose(CHOSEN, call(lane, flip, [word, signed]), identity);
  return {
    kind: "fold",
    operand,
    value,
    identity,
    operator: { name: `${lane} or`, scalar: or, simd: v128.or },
  };
}

const [NARROW, WHOLE] = [input("i32", 0), input("i64", 0)];
const [LOW, HIGH] = (["low", "high"] as const).map((name) =>
  call("i64", { name: `${name} word`, scalar: wide[name] }, [input("i128", 0)]),
);
const SURVEYS: Readonly<Record<string, Loop>> = {
  i32: new Loop([allBits(NARROW, NARROW, 1)]),
  i64: new Loop([allBits(WHOLE, WHOLE, 1)]),
  i128: new Loop([allBits(LOW, HIGH, 1), allBits(HIGH, HIGH, 2)]),
};

/** A power of two that no integer's or decimal's digits exceed, hidden slots included. Infinity for other types. */
export function surveyMagnitude(arena: Arena, vector: Vector): number {
  const { type, values } = vector;
  if (!isInteger(type) && type.kind !== "DECIMAL") return Infinity;
  const [low, high] = [0, 1].map(() => arena.allocate(BigInt64Array, 1).fill(0n));
  const cells = [low, high].map((array) => ({ array, access: "repeating" as const }));
  const rows = firstRows(values.length / slotsPerValue(type));
  SURVEYS[storedLayout(vector)].run(arena, [{ array: values, access: "row" }, ...cells], rows);
  return high[0] !== 0n || low[0] < 0n ? Infinity : 2 ** low[0].toString(2).length;
}
