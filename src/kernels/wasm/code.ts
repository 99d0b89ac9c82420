/** WebAssembly instructions as nested arrays, which `watr` assembles. */

export type Code = readonly (string | number | Code)[];

/** What one slot holds. `i8` is a truth value or a NULL flag; `i128` can only be moved. */
export type Lane = "i8" | "i32" | "i64" | "f64" | "i128";

export const LANE_BYTES: Readonly<Record<Lane, number>> = { i8: 1, i32: 4, i64: 8, f64: 8, i128: 16 };

/** The type of a local that holds one lane. */
export const SCALAR_TYPE: Readonly<Record<Lane, string>> = {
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

export function get(name: string): Code {
  return ["local.get", `$${name}`];
}

export function set(name: string, value: Code): Code {
  return ["local.set", `$${name}`, value];
}

export function int(value: number): Code {
  return ["i32.const", value];
}

export function plus(a: Code, b: Code): Code {
  return ["i32.add", a, b];
}

export function increase(name: string, amount: Code): Code {
  return set(name, plus(get(name), amount));
}

export function choose(condition: Code, ifTrue: Code, ifFalse: Code): Code {
  return ["select", ifTrue, ifFalse, condition];
}

export function ifElse(condition: Code, ifTrue: readonly Code[], ifFalse: readonly Code[] = []): Code {
  return ["if", condition, ["then", ...ifTrue], ["else", ...ifFalse]];
}

export function whileLoop(condition: Code, body: readonly Code[]): Code {
  return ["if", condition, ["then", ["loop", ...body, ["br_if", 0, condition]]]];
}

/** The address of element `index` in the array whose address is in the local `array`. */
export function element(array: string, index: Code, stride: number): Code {
  return plus(get(array), ["i32.shl", index, int(Math.log2(stride))]);
}

/** Memory is little-endian, so this also reads a narrow lane that is stored in a wider slot. */
export function load(lane: Lane, address: Code): Code {
  return [lane === "i8" ? "i32.load8_u" : `${SCALAR_TYPE[lane]}.load`, address];
}

export function store(lane: Lane, stride: number, address: Code, value: Code): Code {
  if (stride > LANE_BYTES[lane]) return ["i64.store", address, ["i64.extend_i32_s", value]];
  return [lane === "i8" ? "i32.store8" : `${SCALAR_TYPE[lane]}.store`, address, value];
}

export interface KernelSource {
  /** Addresses and counts, all i32. */
  readonly params: readonly string[];
  /** Each local's name and type. */
  readonly locals: Readonly<Record<string, string>>;
  readonly body: readonly Code[];
  /** The i32 that the kernel returns. */
  readonly result: Code;
}

export function moduleOf({ params, locals, body, result }: KernelSource): Code {
  return [
    "module",
    ["import", '"workspace"', '"memory"', ["memory", 0]],
    [
      "func",
      ["export", '"run"'],
      ...params.map((name) => ["param", `$${name}`, "i32"]),
      ["result", "i32"],
      ...Object.entries(locals).map(([name, type]) => ["local", `$${name}`, type]),
      ...body,
      result,
    ],
  ];
}
