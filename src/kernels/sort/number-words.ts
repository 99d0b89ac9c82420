/** Keys of fixed width as strings of bits that sort as they do, with only the bits in which the rows differ. */

import type { Direction } from "../../sql/syntax.ts";
import { LAYOUT_BYTES, type Slots, storedLayout } from "../../table/layout.ts";
import type { Vector } from "../../table/vector.ts";
import type { Memory } from "../memory/memory.ts";
import {
  type Code,
  choose,
  codeOf,
  f64,
  i32,
  i64,
  ifElse,
  increase,
  set,
  type Term,
  whileLoop,
} from "../wasm/code.ts";
import type { Block } from "../wasm/heap.ts";
import { Written } from "../wasm/kernel.ts";
import { element, load, store } from "../wasm/lanes.ts";
import { integers, runKernel } from "../wasm/named.ts";
import {
  forEachItem,
  forEachRun,
  ITEM,
  ITEM_BYTES,
  lowBits,
  ROUND_LOCALS,
  type Round,
  roundArguments,
  rowOf,
} from "./items.ts";

const GREATEST = 2n ** 63n - 1n;
const LEAST = -(2n ** 63n);

/** Adding 0 makes -0 into 0. A negative double's bits count the other way, and NaN is greatest. */
function orderedDouble(value: Code): Code {
  const bits = i64.reinterpret_f64(f64.add(value, 0));
  return choose(f64.eq(value, value), i64.xor(bits, i64.shr_u(i64.shr_s(bits, 63), 1)), GREATEST, "i64");
}

const slot = (bytes: number) => element("values", "row", bytes);

/** Each reads a row as a signed 64-bit number. A value of 128 bits is two. */
const READINGS = {
  i8: i64.extend_i32_u(load("i8", slot(1))),
  i32: i64.extend_i32_s(load("i32", slot(4))),
  i64: load("i64", slot(8)),
  f64: orderedDouble(load("f64", slot(8))),
  high: load("i64", i32.add(slot(LAYOUT_BYTES.i128), 8)),
  low: i64.xor(load("i64", slot(LAYOUT_BYTES.i128)), LEAST),
};

interface Source {
  readonly reading: keyof typeof READINGS;
  readonly values: Slots;
  /** These rows have no value. */
  readonly isNull: Uint8Array | null;
  readonly isDescending: boolean;
}

/** Some bits of each row's distance from the value that sorts first. */
export interface Field extends Source {
  readonly first: BigInt64Array;
  readonly lowestBit: number;
  readonly width: number;
}

const isRowNull = load("i8", i32.add("nulls", "row"));

/** The least value, the greatest, and the bits that are not the same in all. */
function survey(memory: Memory, { reading, values, isNull }: Source, rowCount: number): BigInt64Array {
  const found = new BigInt64Array(3);
  const args = { values, nulls: isNull ?? 0, rowCount, found: new Written(found, "whole") };
  runKernel(memory, `survey ${reading} ${isNull !== null}`, args, () => {
    const keep = (name: string, isBetter: Term) => set(name, choose(isBetter, "value", name));
    const take = [
      set("value", READINGS[reading]),
      keep("least", i64.lt_s("value", "least")),
      keep("greatest", i64.gt_s("value", "greatest")),
      set("ones", i64.or("ones", "value")),
      set("zeros", i64.or("zeros", i64.xor("value", -1))),
    ];
    const results = ["least", "greatest", i64.and("ones", "zeros")];
    return {
      locals: { ...integers("row"), value: "i64", least: "i64", greatest: "i64", ones: "i64", zeros: "i64" },
      body: [
        set("least", codeOf(GREATEST, "i64")),
        set("greatest", codeOf(LEAST, "i64")),
        whileLoop(i32.lt_u("row", "rowCount"), [
          ...(isNull ? [ifElse(isRowNull, [], take)] : take),
          increase("row"),
        ]),
        ...results.map((result, index) => store("i64", i32.add("found", 8 * index), result)),
      ],
      result: 0,
    };
  });
  return found;
}

const bitLength = (value: bigint) => BigInt.asUintN(64, value).toString(2).length;

/** None, if the rows are all alike. */
function fieldOf(memory: Memory, source: Source, rowCount: number): Field[] {
  const [least, greatest, varying] = survey(memory, source, rowCount);
  if (varying === 0n) return [];
  // A round number as a double ends in many zeros.
  const lowestBit = source.reading === "f64" ? bitLength(varying & -varying) - 1 : 0;
  const first = BigInt64Array.of(source.isDescending ? greatest : least);
  return [{ ...source, first, lowestBit, width: bitLength(greatest - least) - lowestBit }];
}

/** The bit that sends NULLs to one end. */
export function nullFields({ isNull }: Vector, { nullsFirst }: Direction): Field[] {
  if (!isNull?.includes(1)) return [];
  const first = BigInt64Array.of(nullsFirst ? 1n : 0n);
  return [
    { reading: "i8", values: isNull, isNull: null, isDescending: nullsFirst, first, lowestBit: 0, width: 1 },
  ];
}

/** Most significant first. */
export function valueFields(
  memory: Memory,
  vector: Vector,
  { isDescending }: Direction,
  rowCount: number,
): Field[] {
  const { values, isNull } = vector;
  const layout = storedLayout(vector);
  const readings = layout === "i128" ? (["high", "low"] as const) : [layout];
  return readings.flatMap((reading) => fieldOf(memory, { reading, values, isNull, isDescending }, rowCount));
}

/** Takes fields off the front that are `room` bits wide together. The last may be cut in two. */
export function takeFields(waiting: Field[], room: number): Field[] {
  const taken: Field[] = [];
  for (let left = room; left > 0 && waiting.length > 0; left -= taken[taken.length - 1].width) {
    const field = waiting[0];
    const rest = Math.max(0, field.width - left);
    taken.push({ ...field, lowestBit: field.lowestBit + rest, width: field.width - rest });
    waiting.splice(0, 1, ...(rest > 0 ? [{ ...field, width: rest }] : []));
  }
  return taken;
}

const FIELD_LOCALS = { flip: "i64", origin: "i64", mask: "i64" } as const;

/** For DESC, flipping the bits of both a value and the origin turns their difference round. */
const SET_FIELD_LOCALS = [
  set("flip", i64.extend_i32_s(i32.shr_s("sign", 1))),
  set("origin", i64.xor(load("i64", "first"), "flip")),
  set("mask", lowBits("width")),
];

/** A field, and the lowest of the item's bits that hold it. */
export interface PlacedField extends Field {
  readonly place: number;
}

/** Each item's word becomes these fields of its row, side by side. */
export function loadFields(round: Round, fields: readonly Field[]): PlacedField[] {
  let place = round.rowBits + fields.reduce((bits, { width }) => bits + width, 0);
  const placed = fields.map((field) => {
    place -= field.width;
    return { ...field, place };
  });
  for (const field of placed.toReversed()) loadField(round, field);
  return placed;
}

/** Whether it holds all of an integer, which can then be read back from it. */
export function isReversible({ reading, lowestBit }: Field): boolean {
  return lowestBit === 0 && ["i8", "i32", "i64"].includes(reading);
}

/** Undoes `loadField` for the first `count` items, and writes the values to `target`. */
export function unloadField(
  { memory, items }: Round,
  field: PlacedField,
  count: number,
  target: Block,
): void {
  const { values, first, width, place } = field;
  const bytes = values.BYTES_PER_ELEMENT;
  const args = { items, count, target, first, sign: field.isDescending ? -1 : 1, width, place };
  runKernel(memory, `unload field ${bytes}`, args, () => {
    const item = load("i64", element("items", "row", ITEM_BYTES));
    const distance = i64.and(i64.shr_u(item, i64.extend_i32_u("place")), "mask");
    const value = i64.xor(i64.add("origin", distance), "flip");
    return {
      locals: { ...integers("row"), ...FIELD_LOCALS },
      body: [
        ...SET_FIELD_LOCALS,
        whileLoop(i32.lt_u("row", "count"), [
          store("i64", element("target", "row", bytes), value, bytes),
          increase("row"),
        ]),
      ],
      result: 0,
    };
  });
}

/** It keeps the item's bits below `place`, and clears those above the field. */
function loadField(round: Round, field: PlacedField): void {
  const { reading, values, isNull, first, lowestBit, width, place } = field;
  const sign = field.isDescending ? -1 : 1;
  const args = { ...roundArguments(round), values, nulls: isNull ?? 0, first, sign, lowestBit, width, place };
  runKernel(round.memory, `load field ${reading} ${isNull !== null}`, args, () => {
    const distance = i64.sub(i64.xor(READINGS[reading], "flip"), "origin");
    const bits = i64.and(i64.shr_u(distance, i64.extend_i32_u("lowestBit")), "mask");
    const known = isNull ? choose(isRowNull, 0, bits, "i64") : bits;
    return {
      locals: { ...ROUND_LOCALS, ...FIELD_LOCALS, kept: "i64" },
      body: [
        ...SET_FIELD_LOCALS,
        set("kept", lowBits("place")),
        ...forEachRun(
          forEachItem([
            set("row", rowOf(ITEM)),
            store("i64", "at", i64.or(i64.and(ITEM, "kept"), i64.shl(known, i64.extend_i32_u("place")))),
          ]),
        ),
      ],
      result: 0,
    };
  });
}
