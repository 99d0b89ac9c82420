/** A column of byte arrays as text. Its dictionaries' entries and its plain values all become cells, which the rows pick. */
import type { SchemaElement } from "hyparquet";
import type { Utf8Dictionary } from "../../table/dictionary.ts";
import { withRoom } from "../../table/layout.ts";
import { storeText } from "../../table/store-text.ts";
import { checkDecodedSize } from "../../table/table.ts";
import { textBytes, viewOf } from "../../table/text-cells.ts";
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
  private starts: Int32Array = new Int32Array(1);
  private ends: Int32Array = new Int32Array(1);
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
    const [starts, ends] = [this.starts, this.ends].map((places) => places.subarray(0, this.cellCount));
    const vector = storeText({ bytes: this.bytes, starts, ends, isNull: null }, this.slots);
    if (!isText(vector.dictionary as Utf8Dictionary)) throw unusable("binary values");
    return { ...vector, isNull };
  }

  private addCells(values: PageValues): void {
    const end = this.cellCount + values.count;
    this.starts = withRoom(this.starts, end);
    this.ends = withRoom(this.ends, end);
    if (values.count === 0) return;
    if (values.encoding === "PLAIN") this.addPlain(values);
    else if (values.encoding === "DELTA_LENGTH_BYTE_ARRAY") this.addAfterLengths(values);
    else for (const value of decodeRare(values, this.element)) this.addCell(this.append(value), value.length);
  }

  /** Each value follows its length. */
  private addPlain({ bytes, count }: PageValues): void {
    const view = viewOf(bytes);
    const base = this.append(bytes);
    for (let index = 0, at = 0; index < count; index++) {
      const length = view.getInt32(at, true);
      this.addCell(base + at + 4, length);
      at += 4 + length;
    }
  }

  private addAfterLengths({ bytes, count }: PageValues): void {
    const reader = { view: viewOf(bytes), offset: 0 };
    const lengths = unpackDeltas(reader, count);
    for (let index = 0, at = this.append(bytes) + reader.offset; index < count; at += lengths[2 * index++])
      this.addCell(at, lengths[2 * index]);
  }

  /** Returns where they start. */
  private append(bytes: Uint8Array): number {
    const start = this.size;
    this.size += bytes.length;
    checkDecodedSize(this.size);
    this.bytes = withRoom(this.bytes, this.size);
    this.bytes.set(bytes, start);
    return start;
  }

  private addCell(start: number, length: number): void {
    if (length < 0 || start + length > this.size) throw new Error("a value lies outside its page");
    this.starts[this.cellCount] = start;
    this.ends[this.cellCount++] = start + length;
  }
}

function isText({ bytes, offsets }: Utf8Dictionary): boolean {
  for (let code = 0; offsets[code] < bytes.length; code++)
    if (isContinuation(bytes[offsets[code]])) return false;
  return isUtf8(bytes);
}
