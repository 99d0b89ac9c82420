import { LAYOUT_BYTES } from "../../table/layout.ts";
import {
  after,
  type Code,
  choose,
  codeOf,
  f64,
  i32,
  i32x4,
  i64,
  instruction,
  type Locals,
  set,
  type Term,
  type ValueType,
  v128,
} from "../wasm/code.ts";
import type { Argument } from "../wasm/kernel.ts";
import { element, load, loadVector, SCALAR_TYPE, splat } from "../wasm/lanes.ts";
import { ArgumentGroup, numberAt } from "../wasm/named.ts";
import { span, startOf } from "../wasm/spans.ts";
import type { KernelColumn } from "./column.ts";

const ONE_NAN = 0x7ff8n << 48n;
const [extendBytes, extendHalves] = [
  instruction("i16x8.extend_low_i8x16_u"),
  instruction("i32x4.extend_low_i16x8_u"),
];

/** Four bytes, in a lane each. */
function quadOfBytes(address: Code): Code {
  return extendHalves(extendBytes(["v128.load32_zero", address]));
}

/** The even lanes of two vectors, or the odd ones. */
function everyOther(first: 0 | 1, a: Term, b: Term): Code {
  const bytes = [0, 2, 4, 6].flatMap((lane) => [0, 1, 2, 3].map((byte) => 4 * (lane + first) + byte));
  return ["i8x16.shuffle", ...bytes, codeOf(a), codeOf(b)];
}

/** The code that reads one column, whose arguments and locals are named after `name`. */
export class ColumnReader extends ArgumentGroup {
  /** All that the code depends on. */
  readonly shape: string;

  constructor(
    private readonly name: string,
    readonly column: KernelColumn,
  ) {
    super();
    const { lane, stride, isRepeating, values, isNull, text } = column;
    this.shape = `${lane}/${stride}${isRepeating ? "r" : ""}${values ? "v" : ""}${isNull ? "n" : ""}${text ? "t" : ""}${text?.sizes ? "s" : ""}`;
  }

  addArguments(list: Argument[]): void {
    const { values, isNull, text } = this.column;
    list.push(values ?? 0, isNull ?? 0);
    if (text) list.push(text.bytes, text.starts, text.sizes ?? 0);
  }

  get parameters(): string[] {
    const parts = this.column.text ? ["", "Nulls", "Bytes", "Starts", "Sizes"] : ["", "Nulls"];
    return parts.map((part) => this.name + part);
  }

  get locals(): Locals {
    const { name } = this;
    const vectors = [0, 1, 2, 3].map((part) => [`${name}Part${part}`, "v128"]);
    return {
      [`${name}Code`]: "i32",
      [`${name}Start`]: "i32",
      [`${name}Real`]: "f64",
      ...Object.fromEntries(vectors),
    };
  }

  get mayBeNull(): boolean {
    return Boolean(this.column.isNull);
  }

  /** Of `key`. */
  get keyType(): ValueType {
    const { lane, text } = this.column;
    return text || lane === "f64" ? "i64" : SCALAR_TYPE[lane];
  }

  isNull(row: Term): Code {
    return this.mayBeNull ? load("i8", this.slot(`${this.name}Nulls`, row, 1)) : codeOf(0);
  }

  /** Text is a span. What lies under a NULL may be anything, so a NULL text must not be read. */
  value(row: Term): Code {
    const { name } = this;
    const { lane, stride, values, text } = this.column;
    const slot = values ? load(lane, this.slot(name, row, stride), stride) : codeOf(row);
    if (!text) return slot;
    const [code, start] = [`${name}Code`, `${name}Start`];
    const size = text.sizes
      ? numberAt(`${name}Sizes`, code)
      : i32.sub(numberAt(`${name}Starts`, i32.add(code, 1)), start);
    const locate = [set(code, slot), set(start, numberAt(`${name}Starts`, code))];
    return after(locate, "i64", span(i32.add(`${name}Bytes`, start), size));
  }

  /** Where the row's value begins. */
  address(row: Term): Term {
    return this.column.text ? startOf(this.value(row)) : this.slot(this.name, row, this.column.stride);
  }

  /** The value, spelled so that equal numbers have equal bits: -0 is 0, and there is one NaN. */
  key(row: Term): Code {
    if (this.column.lane !== "f64") return this.value(row);
    const real = `${this.name}Real`;
    const bits = choose(f64.eq(real, real), i64.reinterpret_f64(f64.add(real, 0)), ONE_NAN, "i64");
    return after([set(real, this.value(row))], "i64", bits);
  }

  /** An integer of up to 64 bits, as an i64. */
  integer(row: Term): Code {
    return this.column.lane === "i64" ? this.value(row) : i64.extend_i32_s(this.value(row));
  }

  /** For four rows from `row`: all ones in the lane of each NULL. */
  quadIsNull(row: Term): Code {
    return i32x4.sub(splat("i32", 0), quadOfBytes(i32.add(`${this.name}Nulls`, row)));
  }

  /** For four rows from `row`: a vector for each 32-bit word of `key`, lowest first, once `before` has run. */
  quadWords(row: Term): { readonly before: Code[]; readonly words: Term[] } {
    const { lane, stride } = this.column;
    const address = element(this.name, row, stride);
    const parts = Array.from({ length: Math.ceil(stride / 4) }, (_, part) => `${this.name}Part${part}`);
    const before = parts.flatMap((part, index) => [
      set(part, stride === 1 ? quadOfBytes(address) : loadVector(address, index)),
      ...(lane === "f64" ? [set(part, canonicalDoubles(part))] : []),
    ]);
    const [a, b, c, d] = parts;
    const words = {
      1: () => [a, i32x4.shr_s(a, 31)],
      2: () => [everyOther(0, a, b), everyOther(1, a, b)],
      4: () =>
        ([0, 1] as const).flatMap((high) =>
          ([0, 1] as const).map((low) => everyOther(high, everyOther(low, a, b), everyOther(low, c, d))),
        ),
    }[parts.length as 1 | 2 | 4]();
    return { before, words: words.slice(0, Math.ceil(LAYOUT_BYTES[lane] / 4)) };
  }

  private slot(array: string, row: Term, stride: number): Term {
    return this.column.isRepeating ? array : element(array, row, stride);
  }
}

function canonicalDoubles(pair: string): Code {
  const [add, equal] = [instruction("f64x2.add"), instruction("f64x2.eq")];
  return v128.bitselect(add(pair, splat("f64", 0)), splat("i64", ONE_NAN), equal(pair, pair));
}
