import type { Memory } from "../kernels/memory/memory.ts";
import { VectorBuilder } from "../kernels/move/move.ts";
import { copyOfText } from "../kernels/text/ranges.ts";
import type { Dictionary } from "../table/dictionary.ts";
import { dictionarySize, isReused, owned } from "../table/dictionary.ts";
import type { Layout, Slots } from "../table/layout.ts";
import { LAYOUT_BYTES, layoutOf, narrowestLayout, slotsPerValue } from "../table/layout.ts";
import { asUtf8 } from "../table/pack-text.ts";
import type { Vector } from "../table/vector.ts";
import { firstRows, isDense, sliceVector } from "../table/vector.ts";
import type { SqlType } from "../values/types.ts";
import type { Produced } from "./operator.ts";
import { compact } from "./operator.ts";

/** Room beyond the forecast. Pages that are never written cost next to nothing, and growing costs a copy. */
const HEADROOM = 1.5;
/** Codes are 32 bits, and each dictionary that is adopted takes as many of them as it has entries. */
const MAX_ADOPTED_ENTRIES = 2 ** 28;
/** Strings live on the heap, which is smaller than a result may be. */
const MAX_HEAP_TEXT = 2 ** 26;

/** One column of stored rows. While it is handed a table's own rows, in order, nothing is copied. */
export class ResultColumn {
  private builder?: VectorBuilder;
  private layout: Layout = "i8";
  private length = 0;
  private readonly adopted = new Set<Dictionary>();
  private readonly counted = new WeakSet<Dictionary>();
  private entryCount = 0;
  private textBytes = 0;

  constructor(
    private readonly memory: Memory,
    private readonly type: SqlType,
    private readonly maxRows: number,
    /** No operator will read it, so its text's codes may be bytes. */
    private readonly isFinal: boolean,
    /** The table column that the output names, if it does. */
    private readonly source?: Vector,
  ) {}

  get byteLength(): number {
    return this.builder ? this.length * LAYOUT_BYTES[layoutOf(this.type)] + this.textBytes : 0;
  }

  /** `forecast` is how long the column will be, if the rest of the input is like the part so far. */
  append(produced: Produced, forecast: number): void {
    const { count } = produced.rows;
    if (count === 0) return;
    if (this.builder || !this.continuesSource(produced)) {
      const { vector, rows } =
        this.type.kind === "VARCHAR" ? this.adoptText(this.lasting(produced)) : produced;
      const hasOneDictionary = this.adopted.size === 1 && isReused(vector.dictionary);
      const mayBeNarrow = this.type.kind !== "VARCHAR" || (this.isFinal && hasOneDictionary);
      const layout = mayBeNarrow ? narrowestLayout(this.type, vector.values) : layoutOf(this.type);
      this.withRoomFor(this.length + count, forecast, layout).gather(vector, rows, this.length);
    }
    this.length += count;
  }

  finish(): Vector {
    const { source, length, type } = this;
    // A short result must not keep a long table alive.
    const isWhole = length > 0 && source?.values.length === length * slotsPerValue(type);
    if (isWhole && !this.builder) return source;
    return (this.builder ?? this.withRoomFor(length, length, layoutOf(type))).finish(length);
  }

  private continuesSource({ vector, rows }: Produced): boolean {
    if (!this.source || vector.isRepeating || !isDense(rows)) return false;
    const next = sliceVector(this.source, this.length, this.length + rows.count);
    return startsAlike(vector.values, next.values) && startsAlike(vector.isNull, next.isNull);
  }

  /** Text that is borrowed from its batch is copied: all of it, unless only a few rows are wanted. */
  private lasting({ vector, rows }: Produced): Produced {
    const { dictionary } = vector;
    const isBorrowed = dictionary.kind === "utf8" && dictionary.isBorrowed;
    if (isBorrowed && 2 * rows.count < dictionarySize(dictionary))
      return { vector: copyOfText(this.memory.batch, vector, rows), rows };
    return { vector: { ...vector, dictionary: owned(dictionary) }, rows };
  }

  /** Sharing a dictionary is quickest. Once that would cost too much, only the rows' own text is kept. */
  private adoptText(produced: Produced): Produced {
    const { dictionary } = produced.vector;
    if (this.adopted.has(dictionary)) return produced;
    const added = this.bytesAddedBy(dictionary);
    const isTooMany = this.entryCount + dictionarySize(dictionary) > MAX_ADOPTED_ENTRIES;
    const isOnHeap = dictionary.kind !== "utf8" && !isReused(dictionary);
    this.textBytes += added;
    if (!isTooMany && !(isOnHeap && added > 0 && this.textBytes > MAX_HEAP_TEXT)) {
      this.entryCount += dictionarySize(dictionary);
      this.adopted.add(dictionary);
      return produced;
    }
    return { vector: asUtf8(compact(this.memory.batch, produced)), rows: firstRows(produced.rows.count) };
  }

  private bytesAddedBy(dictionary: Dictionary): number {
    if (dictionary.kind === "chain")
      return dictionary.parts.reduce((total, part) => total + this.bytesAddedBy(part), 0);
    if (dictionary.kind === "list") return dictionary.strings.reduce((total, text) => total + text.length, 0);
    if (dictionary.kind !== "utf8" || this.counted.has(dictionary)) return 0;
    this.counted.add(dictionary);
    return dictionary.bytes.length;
  }

  /** It stays as narrow as the engine's batches are, until a wider one comes. */
  private withRoomFor(length: number, forecast: number, wanted: Layout): VectorBuilder {
    const isWideEnough = LAYOUT_BYTES[wanted] <= LAYOUT_BYTES[this.layout];
    if (this.builder && isWideEnough && length <= this.builder.length) return this.builder;
    if (!isWideEnough) this.layout = wanted;
    const soFar = this.builder?.finish() ?? this.source;
    const capacity = Math.max(
      length,
      Math.min(this.maxRows, Math.ceil(HEADROOM * Math.max(length, forecast))),
    );
    this.builder = new VectorBuilder(this.memory.query, this.type, capacity, this.layout);
    return soFar ? this.builder.gather(soFar, firstRows(this.length)) : this.builder;
  }
}

function startsAlike(a: Slots | null, b: Slots | null): boolean {
  return a?.buffer === b?.buffer && a?.byteOffset === b?.byteOffset;
}
