/** A column of values of one width, copied from its pages into a table's slots. No bigint is made for a row. */
import type { SchemaElement } from "hyparquet";
import { viewOf } from "../../table/byte-ranges.ts";
import { NO_TEXT } from "../../table/dictionary.ts";
import { allocateSlots, type Slots, slotsPerValue, withRoom, wordsOf } from "../../table/layout.ts";
import { takeSlots } from "../../table/take.ts";
import { areInRange, storeTicks } from "../../table/ticks.ts";
import { type Vector, vectorOf } from "../../table/vector.ts";
import { isDateInRange } from "../../values/time.ts";
import type { SqlType } from "../../values/types.ts";
import { unpackBits, unpackDeltas, unpackRuns } from "./bit-packing.ts";
import type { ColumnSink } from "./flat-column.ts";
import { decodeRare, hasIndices, type PageValues, readIndices } from "./page-values.ts";

/** Fills the slots. False if a value is out of the type's range, or near its edge. */
type Store = (values: PageValues, slots: Slots) => boolean;

const WIDTHS: Readonly<Record<string, number>> = { INT32: 4, FLOAT: 4, INT64: 8, DOUBLE: 8, INT96: 12 };
/** 1970-01-01. */
const JULIAN_EPOCH = 2_440_588;
const DAY_NANOS = 86_400e9;

/** Undefined for a type that is too rare to have a way of its own. */
export function numberSink(
  element: SchemaElement,
  type: SqlType,
  nanosPerTick: bigint | undefined,
  rowCount: number,
): ColumnSink | undefined {
  const store = storeFor(element, type, nanosPerTick);
  if (!store) return undefined;
  const slots = allocateSlots(type, rowCount);
  const width = slotsPerValue(type);
  let entries = allocateSlots(type, 0);
  let indices: Int32Array = new Int32Array(0);
  return {
    slots,
    nullSlots: vectorOf(type, [null]).values,
    setDictionary(values) {
      entries = allocateSlots(type, values.count);
      return store(values, entries);
    },
    write(values, row) {
      const target = slots.subarray(row * width, (row + values.count) * width);
      if (!hasIndices(values)) return values.count === 0 || store(values, target);
      indices = withRoom(indices, values.count);
      const picks = indices.subarray(0, values.count);
      readIndices(values, 0, entries.length / width, picks);
      takeSlots(type, entries, picks, target);
      return true;
    },
    finish: (isNull): Vector => ({ type, values: slots, isNull, isRepeating: false, dictionary: NO_TEXT }),
  };
}

function storeFor(element: SchemaElement, type: SqlType, nanosPerTick?: bigint): Store | undefined {
  const copy = (values: PageValues, slots: Slots) => {
    bytesOf(slots).set(plainBytes(values, element));
    return true;
  };
  const aligned = (values: PageValues) => plainBytes(values, element).slice().buffer;
  switch (`${element.type} ${type.kind}`) {
    case "BOOLEAN BOOLEAN":
      return storeBooleans;
    case "INT32 INT":
    case "INT64 BIGINT":
    case "DOUBLE DOUBLE":
      return copy;
    case "INT32 DATE":
      return (values, slots) => copy(values, slots) && (slots as Int32Array).every(isDateInRange);
    case "FLOAT DOUBLE":
      return (values, slots) => {
        (slots as Float64Array).set(new Float32Array(aligned(values)));
        return true;
      };
    case "INT64 TIMESTAMP":
      return (values, slots) => {
        storeTicks(new BigInt64Array(aligned(values)), nanosPerTick ?? 1n, slots as BigInt64Array);
        return areInRange(slots as BigInt64Array);
      };
    case "INT96 TIMESTAMP":
      return (values, slots) => storeJulianTimes(new Int32Array(aligned(values)), wordsOf(slots));
    case "INT32 DECIMAL":
    case "INT64 DECIMAL":
    case "FIXED_LEN_BYTE_ARRAY DECIMAL":
      return decimalStore(element, type);
    default:
      return undefined;
  }
}

function bytesOf({ buffer, byteOffset, byteLength }: ArrayBufferView): Uint8Array {
  return new Uint8Array(buffer, byteOffset, byteLength);
}

function widthOf({ type = "INT32", type_length = 0 }: SchemaElement): number {
  return WIDTHS[type] ?? type_length;
}

/** The values as the PLAIN encoding has them. */
function plainBytes(values: PageValues, element: SchemaElement): Uint8Array {
  const size = values.count * widthOf(element);
  const bytes = values.encoding === "PLAIN" ? values.bytes : decodedBytes(values, element);
  if (bytes.length < size) throw new Error("a page is shorter than its values");
  return bytes.subarray(0, size);
}

function decodedBytes(values: PageValues, element: SchemaElement): Uint8Array {
  if (values.encoding === "DELTA_BINARY_PACKED") {
    const words = unpackDeltas({ view: viewOf(values.bytes), offset: 0 }, values.count);
    if (element.type === "INT32")
      for (let index = 0; index < values.count; index++) words[index] = words[2 * index];
    return bytesOf(words);
  }
  const decoded = decodeRare(values, element);
  if (ArrayBuffer.isView(decoded)) return bytesOf(decoded);
  const bytes = new Uint8Array(values.count * widthOf(element));
  for (const [index, value] of decoded.entries()) bytes.set(value, index * widthOf(element));
  return bytes;
}

function storeBooleans({ bytes, encoding, count }: PageValues, slots: Slots): boolean {
  const bits = new Int32Array(count);
  if (encoding === "PLAIN") unpackBits(bytes, bits);
  else if (encoding === "RLE") unpackRuns(bytes.subarray(4), 1, bits);
  else return false;
  (slots as Uint8Array).set(bits);
  return true;
}

/** Spark's and Hive's: the nanosecond of the day in two words, and then the Julian day. */
function storeJulianTimes(source: Int32Array, words: Int32Array): boolean {
  for (let from = 0, to = 0; from < source.length; from += 3, to += 4) {
    const nanos = (source[from + 1] >>> 0) * 2 ** 32 + (source[from] >>> 0);
    const day = source[from + 2] - JULIAN_EPOCH;
    if (nanos >= DAY_NANOS || !isDateInRange(day)) return false;
    words[to] = source[from];
    words[to + 1] = source[from + 1];
    words[to + 2] = day;
    words[to + 3] = day >> 31;
  }
  return true;
}

function decimalStore(element: SchemaElement, type: SqlType): Store | undefined {
  const { logical_type: logical } = element;
  const { scale = -1 } = logical?.type === "DECIMAL" ? logical : element;
  const width = widthOf(element);
  const wordCount = 2 * slotsPerValue(type);
  // An unsigned BIGINT has no scale, and a negative one needs multiplying.
  if (type.kind !== "DECIMAL" || scale !== type.scale || width < 1 || width > 4 * wordCount) return undefined;
  const widen = element.type === "FIXED_LEN_BYTE_ARRAY" ? widenBigEndian : widenWords;
  return (values, slots) => {
    widen(viewOf(plainBytes(values, element)), width, wordsOf(slots), wordCount);
    return areWellBelow(10 ** type.precision, wordsOf(slots), wordCount);
  };
}

function widenWords(source: DataView, width: number, words: Int32Array, wordCount: number): void {
  for (let from = 0, to = 0; to < words.length; from += width) {
    for (let at = 0; at < 4 * wordCount; at += 4, to++)
      words[to] = at < width ? source.getInt32(from + at, true) : words[to - 1] >> 31;
  }
}

function widenBigEndian(source: DataView, width: number, words: Int32Array, wordCount: number): void {
  for (let from = 0, to = 0; to < words.length; from += width) {
    const sign = source.getInt8(from) >> 31;
    for (let end = width; end > width - 4 * wordCount; end -= 4, to++) {
      let word = end >= 4 ? source.getInt32(from + end - 4) : sign;
      for (let at = 0; end < 4 && at < end; at++) word = (word << 8) | source.getUint8(from + at);
      words[to] = word;
    }
  }
}

/** Judged as doubles, so a value that only just fits counts as not fitting. */
function areWellBelow(limit: number, words: Int32Array, wordCount: number): boolean {
  for (let first = 0; first < words.length; first += wordCount) {
    let value = words[first + wordCount - 1];
    for (let word = first + wordCount - 2; word >= first; word--)
      value = value * 2 ** 32 + (words[word] >>> 0);
    if (Math.abs(value) > limit * (1 - 1e-14)) return false;
  }
  return true;
}
