/** A column of byte arrays as text. Its dictionaries' entries and its plain values all become cells, which the rows pick. */
import type { SchemaElement } from "hyparquet";
import { copyRange, viewOf } from "../../table/byte-ranges.ts";
import type { Utf8Dictionary } from "../../table/dictionary.ts";
import { withRoom } from "../../table/layout.ts";
import { storeText } from "../../table/store-text.ts";
import { checkDecodedSize } from "../../table/table.ts";
import { cellsOfEntries, textBytes } from "../../table/text-cells.ts";
import type { Vector } from "../../table/vector.ts";
import { unusable } from "../columns.ts";
import { isContinuation, isUtf8 } from "../utf8.ts";
import { unpackDeltas } from "./bit-packing.ts";
import type { ColumnSink } from "./flat-column.ts";
import { decodeRare, hasIndices, type PageValues, readIndices } from "./page-values.ts";

/** The cell that every NULL row picks. It is empty. */
const NULL_CELL = 0;

export class TextSink implements ColumnSink {
  readonly slots: Int32Array;
  readonly nullSlots = Int32Array.of(NULL_CELL);
  private bytes: Uint8Array;
  private offsets: Int32Array;
  private size = 0;
  private cellCount = 1;
  private firstEntry = 0;
  private entriesEnd = 0;

  /** `byteCount` is what the pages take once expanded. */
  constructor(
    private readonly element: SchemaElement,
    rowCount: number,
    byteCount: number,
  ) {
    this.slots = new Int32Array(rowCount);
    this.bytes = textBytes(byteCount);
    this.offsets = new Int32Array(rowCount + 2);
  }

  setDictionary(entries: PageValues): boolean {
    this.firstEntry = this.cellCount;
    this.addCells(entries);
    this.entriesEnd = this.cellCount;
    return true;
  }

  write(values: PageValues, row: number): boolean {
    const picks = this.slots.subarray(row, row + values.count);
    if (hasIndices(values)) readIndices(values, this.firstEntry, this.entriesEnd, picks);
    else {
      const first = this.cellCount;
      for (let index = 0; index < picks.length; index++) picks[index] = first + index;
      this.addCells(values);
    }
    return true;
  }

  finish(isNull: Uint8Array | null): Vector {
    const offsets = this.offsets.subarray(0, this.cellCount + 1);
    const cells = cellsOfEntries({ bytes: this.bytes, offsets }, null);
    const vector = storeText({ ...cells, isPacked: this.entriesEnd === 0 }, this.slots);
    if (!isText(vector.dictionary as Utf8Dictionary)) throw unusable("binary values");
    return { ...vector, isNull };
  }

  private addCells(values: PageValues): void {
    this.offsets = withRoom(this.offsets, this.cellCount + values.count + 1);
    if (values.count === 0) return;
    if (values.encoding === "PLAIN") this.addPlain(values);
    else if (values.encoding === "DELTA_LENGTH_BYTE_ARRAY") this.addAfterLengths(values);
    else for (const value of decodeRare(values, this.element)) this.addWhole(value);
  }

  /** Each value follows its length. */
  private addPlain({ bytes, count }: PageValues): void {
    const source = viewOf(bytes);
    const target = viewOf(this.roomFor(bytes.length));
    for (let index = 0, at = 0; index < count; index++) {
      const length = source.getInt32(at, true);
      copyRange(source, at + 4, target, this.addCell(length), length);
      at += 4 + length;
    }
  }

  private addAfterLengths({ bytes, count }: PageValues): void {
    const reader = { view: viewOf(bytes), offset: 0 };
    const lengths = unpackDeltas(reader, count);
    const start = this.size;
    const target = this.roomFor(bytes.length);
    for (let index = 0; index < count; index++) this.addCell(lengths[2 * index]);
    const end = reader.offset + this.size - start;
    if (end > bytes.length) throw new Error("a value lies outside its page");
    target.set(bytes.subarray(reader.offset, end), start);
  }

  private addWhole(value: Uint8Array): void {
    this.roomFor(value.length).set(value, this.addCell(value.length));
  }

  private roomFor(byteCount: number): Uint8Array {
    checkDecodedSize(this.size + byteCount);
    this.bytes = withRoom(this.bytes, this.size + byteCount);
    return this.bytes;
  }

  /** Returns where its bytes go. */
  private addCell(length: number): number {
    if (length < 0) throw new Error("a value's length is negative");
    this.size += length;
    this.offsets[++this.cellCount] = this.size;
    return this.size - length;
  }
}

function isText({ bytes, offsets }: Utf8Dictionary): boolean {
  for (let code = 0; offsets[code] < bytes.length; code++)
    if (isContinuation(bytes[offsets[code]])) return false;
  return isUtf8(bytes);
}
