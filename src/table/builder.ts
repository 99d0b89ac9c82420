import type { Datum, SqlType, Value } from "../values/types.ts";
import { NO_TEXT, utf8Dictionary } from "./dictionary.ts";
import type { Slots } from "./layout.ts";
import { allocateSlots } from "./layout.ts";
import { nullSentinel, slotWriter, type Vector } from "./vector.ts";

export type TextEncoding = "flat" | "dictionary";

const SMALL_DICTIONARY = 1024;
/** A Map holds no more. */
const LARGEST_DICTIONARY = 2 ** 24 - 1;

/** Small columns always get a dictionary. Large ones get it while a value repeats four times on average. */
export function mostEntriesFor(rowCount: number): number {
  return Math.max(SMALL_DICTIONARY, rowCount / 4);
}

/** Stores values one after another in a table's layout, where text is UTF-8. */
export class VectorBuilder {
  private readonly values: Slots;
  private readonly write: (row: number, datum: Datum) => void;
  private readonly sentinel: Datum;
  private readonly mostEntries: number;
  private isNull: Uint8Array | null = null;
  private entries: string[] = [];
  /** Absent once text is stored flat. */
  private codeOf: Map<string, number> | undefined;
  private row = 0;

  constructor(
    private readonly type: SqlType,
    private readonly length: number,
    encoding?: TextEncoding,
  ) {
    this.values = allocateSlots(type, length);
    this.sentinel = nullSentinel(type);
    this.mostEntries = encoding ? LARGEST_DICTIONARY : mostEntriesFor(length);
    this.codeOf = encoding === "flat" ? undefined : new Map();
    this.write =
      type.kind === "VARCHAR"
        ? (row, text) => this.writeText(row, text as string)
        : slotWriter(type, this.values, []);
  }

  get count(): number {
    return this.row;
  }

  add(value: Value): void {
    if (value === null) {
      this.isNull ??= new Uint8Array(this.length);
      this.isNull[this.row] = 1;
    }
    this.write(this.row++, value ?? this.sentinel);
  }

  private writeText(row: number, text: string): void {
    const known = this.codeOf?.get(text);
    if (known !== undefined) {
      this.values[row] = known;
      return;
    }
    if (this.codeOf && this.codeOf.size + 1 > this.mostEntries) this.flatten(row);
    this.codeOf?.set(text, this.entries.length);
    this.values[row] = this.entries.push(text) - 1;
  }

  private flatten(rowCount: number): void {
    const codes = this.values as Int32Array;
    this.entries = Array.from(codes.subarray(0, rowCount), (code) => this.entries[code]);
    for (let row = 0; row < rowCount; row++) codes[row] = row;
    this.codeOf = undefined;
  }

  finish(): Vector {
    const { type, values, isNull } = this;
    const dictionary =
      type.kind === "VARCHAR" ? utf8Dictionary(this.entries, this.codeOf !== undefined) : NO_TEXT;
    return { type, values, isNull, isRepeating: false, dictionary };
  }
}

export function buildVector(
  type: SqlType,
  length: number,
  valueAt: (row: number) => Value,
  encoding?: TextEncoding,
): Vector {
  const builder = new VectorBuilder(type, length, encoding);
  for (let row = 0; row < length; row++) builder.add(valueAt(row));
  return builder.finish();
}
