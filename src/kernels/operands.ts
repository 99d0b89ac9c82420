import type { Vector } from "../table/vector.ts";
import type { Operand } from "./wasm/map.ts";
import type { Access } from "./wasm/map-source.ts";
import { temporary } from "./wasm/workspace.ts";

export const ZERO: Operand = { array: new Uint8Array([0]), access: "repeating" };
export const ONE: Operand = { array: new Uint8Array([1]), access: "repeating" };

export function valuesOf(vector: Vector, access: Access = "row"): Operand {
  return { array: vector.values, access: vector.isRepeating ? "repeating" : access };
}

export function nullsOf(vector: Vector, access: Access = "row"): Operand {
  return vector.isNull ? { array: vector.isNull, access: vector.isRepeating ? "repeating" : access } : ZERO;
}

export function repeatedInt(value: number): Operand {
  return { array: temporary(Int32Array, 1).fill(value), access: "repeating" };
}
