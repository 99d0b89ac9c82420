/** Lanes, and the instructions that load and store them. */
import { LAYOUT_BYTES, type Layout } from "../../table/layout.ts";
import { type Code, codeOf, i32, i64, type Term, type ValueType } from "./code.ts";

/** A lane holds one value, in its layout. `i8` is a truth value or a NULL flag. */
export type Lane = Layout;

export const VECTOR_BYTES = 16;

/** The type of a local that holds one lane. */
export const SCALAR_TYPE: Readonly<Record<Lane, ValueType>> = {
  i8: "i32",
  i32: "i32",
  i64: "i64",
  f64: "f64",
  i128: "v128",
};

/** The instruction prefix for 128 bits' worth of lanes. */
export const SIMD_TYPE: Readonly<Record<Lane, string>> = {
  i8: "i8x16",
  i32: "i32x4",
  i64: "i64x2",
  f64: "f64x2",
  i128: "v128",
};

export function byLane<T>(make: (lane: Lane) => T): Readonly<Record<Lane, T>> {
  return { i8: make("i8"), i32: make("i32"), i64: make("i64"), f64: make("f64"), i128: make("i128") };
}

/** The address of an array's element. */
export function element(array: Term, index: Term, stride: number): Code {
  return i32.add(array, stride === 1 ? index : i32.shl(index, Math.log2(stride)));
}

/** Memory is little-endian, so a lane in a wider slot is simply that slot's first bytes. */
export function load(lane: Lane, address: Term, stride = LAYOUT_BYTES[lane]): Code {
  const part = lane === "i8" || stride === 1 ? "8_u" : stride < LAYOUT_BYTES[lane] ? "32_s" : "";
  return [`${SCALAR_TYPE[lane]}.load${part}`, codeOf(address)];
}

export function store(lane: Lane, address: Term, value: Term, stride = LAYOUT_BYTES[lane]): Code {
  if (stride > LAYOUT_BYTES[lane])
    return stride === 4 ? store("i32", address, value) : store("i64", address, i64.extend_i32_s(value));
  const type = SCALAR_TYPE[lane];
  const part = stride === 1 ? "8" : stride < LAYOUT_BYTES[lane] ? "32" : "";
  return [`${type}.store${part}`, codeOf(address), codeOf(value, type)];
}

/** The `part`-th 128 bits from the address. */
export function loadVector(address: Term, part = 0): Code {
  return ["v128.load", `offset=${VECTOR_BYTES * part}`, codeOf(address)];
}

export function storeVector(address: Term, value: Term, part = 0): Code {
  return ["v128.store", `offset=${VECTOR_BYTES * part}`, codeOf(address), codeOf(value)];
}

/** The value in every lane. */
export function splat(lane: Lane, value: Term): Code {
  const code = codeOf(value, SCALAR_TYPE[lane]);
  return lane === "i128" ? code : [`${SIMD_TYPE[lane]}.splat`, code];
}

export function vectorConstant(lane: Lane, values: readonly (number | bigint)[]): Code {
  return ["v128.const", SIMD_TYPE[lane], ...values.map(String)];
}
