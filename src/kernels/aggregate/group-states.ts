/**
 * The running values of all of a query's aggregates. A group's lie side by side in one record, and one
 * loop updates them all, so a row reaches into memory once. A record counts its group's rows, and for
 * each aggregate the NULLs among them, so a column without NULLs needs no count of its own.
 */

import { NO_TEXT } from "../../table/dictionary.ts";
import { allocateSlots, LAYOUT_BYTES, layoutOf, slotsPerValue } from "../../table/layout.ts";
import {
  firstRows,
  type Indices,
  type Rows,
  selectedRows,
  slotWriter,
  type Vector,
} from "../../table/vector.ts";
import type { Aggregation } from "../../values/aggregates.ts";
import { type Execution, PAUSE } from "../../values/execution.ts";
import { typeName, type Value } from "../../values/types.ts";
import { slotsOf } from "../hash/column.ts";
import { ColumnReader } from "../hash/column-reader.ts";
import type { Memory } from "../memory/memory.ts";
import { StateArray } from "../memory/state-array.ts";
import { type Code, i32, i64, ifElse, increase, set, type Term } from "../wasm/code.ts";
import { Written } from "../wasm/kernel.ts";
import { element, load, store } from "../wasm/lanes.ts";
import { integers, isFar, numberAt, RowLoop, runKernel, setNumber } from "../wasm/named.ts";
import { wide } from "../wasm/routines/wide.ts";
import { BestTexts } from "./best-texts.ts";
import { ENDING_LOCALS, endingOf } from "./endings.ts";
import { TOTAL_LOCALS, type Total, totalOf } from "./totals.ts";

export interface Aggregated {
  readonly aggregation: Aggregation;
  /** Its argument cannot be NULL, as that of `count(*)` cannot. */
  readonly isNeverNull: boolean;
}

/** An aggregate's values for a batch. They are still at the batch's rows, unless they are compact. */
export interface Argument {
  readonly vector: Vector;
  readonly isCompact: boolean;
}

/** One aggregate's part of a record. The offsets are in bytes. */
interface Field {
  /** All that the code to update it depends on. */
  readonly key: string;
  readonly aggregation: Aggregation;
  readonly nullsAt?: number;
  readonly totalAt: number;
  readonly total?: Total;
  readonly texts?: BestTexts;
}

/** A WebAssembly function has only so many parameters. */
const FIELDS_PER_LOOP = 32;
const GROUPS_PER_PAUSE = 2 ** 16;

const inRecord = (offset: number): Code => i32.add("record", offset);
const addTo = (address: Term, amount: Term): Code =>
  store("i32", address, i32.add(load("i32", address), amount));

export class GroupStates {
  private readonly fields: readonly Field[];
  private readonly records: StateArray<Uint8Array>;
  /** The words of a new group's record. */
  private readonly blank: BigInt64Array;
  private groupCount = 0;

  constructor(
    private readonly memory: Memory,
    aggregates: readonly Aggregated[],
  ) {
    const counters = 1 + aggregates.filter(({ isNeverNull }) => !isNeverNull).length;
    const words: bigint[] = Array(Math.ceil(counters / 2)).fill(0n);
    let counter = 0;
    this.fields = aggregates.map(({ aggregation, isNeverNull }) => {
      const { combine } = aggregation;
      const [total, totalAt] = [totalOf(aggregation), 8 * words.length];
      words.push(...(total?.initial ?? []));
      const texts = combine && !total ? new BestTexts(memory, combine.name === "least") : undefined;
      const nullsAt = isNeverNull ? undefined : 4 * ++counter;
      return { key: `${total?.key} ${totalAt} ${nullsAt}`, aggregation, nullsAt, totalAt, total, texts };
    });
    this.blank = BigInt64Array.from(words);
    this.records = new StateArray(memory, Uint8Array);
  }

  get byteLength(): number {
    return this.fields.reduce(
      (bytes, { texts }) => bytes + (texts?.byteLength ?? 0),
      this.records.byteLength,
    );
  }

  /** What these states would take with so many groups, but for any text. */
  bytesFor(groupCount: number): number {
    return groupCount * this.blank.byteLength;
  }

  /** Gives each new group a blank record. */
  extend(groupCount: number): void {
    const { records, blank, groupCount: known } = this;
    if (groupCount <= known || this.fields.length === 0) return;
    this.groupCount = groupCount;
    const bytes = records.resize(this.bytesFor(groupCount)).view().subarray(this.bytesFor(known));
    bytes.set(new Uint8Array(blank.buffer));
    for (let filled = blank.byteLength; filled < bytes.length; filled *= 2)
      bytes.copyWithin(filled, 0, filled);
  }

  /** `groups` has a slot for each of the rows. NULLs are skipped. */
  update(args: readonly Argument[], rows: Rows, groups: Int32Array): void {
    for (let from = 0; from < args.length; from += FIELDS_PER_LOOP)
      this.updateFields(from, args.slice(from, from + FIELDS_PER_LOOP), rows, groups);
    for (const [index, { vector, isCompact }] of args.entries())
      this.fields[index].texts?.update(
        vector,
        isCompact ? firstRows(rows.count) : rows,
        groups,
        this.groupCount,
      );
  }

  private updateFields(from: number, args: readonly Argument[], rows: Rows, groups: Int32Array): void {
    const { memory, records } = this;
    const size = this.blank.byteLength;
    const loop = new RowLoop(rows);
    const parts = args.map(({ vector, isCompact }, index) => {
      const field = this.fields[from + index];
      // Only a total reads the values, so no others are worth copying in.
      const column = { ...slotsOf(vector), values: field.total && vector.values };
      return {
        field,
        reader: new ColumnReader(`values${index}`, column),
        row: isCompact ? "position" : "row",
      };
    });
    const readsAhead = isFar(records);
    const shapes = parts.map(({ field, reader, row }) => `${field.key} ${reader.shape} ${row}`);
    const inputs = { loop, groups, records, readers: parts.map(({ reader }) => reader) };
    runKernel(memory, `update groups ${from} ${size} ${loop.shape} ${readsAhead} ${shapes}`, inputs, () => {
      const updates = parts.flatMap(({ field: { total, totalAt, nullsAt }, reader, row }) => {
        const isNull = reader.mayBeNull && nullsAt ? reader.isNull(row) : undefined;
        const counting = isNull && nullsAt ? [addTo(inRecord(nullsAt), isNull)] : [];
        return [...counting, ...(total?.update(inRecord(totalAt), reader.value(row), isNull) ?? [])];
      });
      const record = i32.add("records", i32.mul(numberAt("groups", "position"), size));
      const body = [set("record", record), ...(from === 0 ? [addTo("record", 1)] : []), ...updates];
      const locals = { record: "i32", ...TOTAL_LOCALS } as const;
      return { locals, body: [loop.each(body, readsAhead ? record : undefined)], result: 0 };
    });
  }

  /** How many values an aggregate has had in a group. */
  count(index: number, group: number): number {
    const { nullsAt } = this.fields[index];
    const counters = new Int32Array(this.recordOf(group));
    return counters[0] - (nullsAt ? counters[nullsAt / 4] : 0);
  }

  /** Null for a group that has had no value. */
  total(index: number, group: number): Value {
    const { total, totalAt, texts } = this.fields[index];
    if (this.count(index, group) === 0) return null;
    if (!total) return texts?.textOf(group) ?? null;
    return total.read(new BigInt64Array(this.recordOf(group), totalAt, total.initial.length));
  }

  private recordOf(group: number): ArrayBuffer {
    return this.records.view().slice(this.bytesFor(group), this.bytesFor(group + 1)).buffer;
  }

  /** An aggregate's results for these groups. `finish` gives those that instructions cannot. */
  *results(index: number, groups: Indices, finish: Aggregation["finish"]): Execution<Vector> {
    const { aggregation, texts } = this.fields[index];
    const { returns: type } = aggregation;
    const width = slotsPerValue(type);
    const values = allocateSlots(type, groups.length);
    const isNull = new Uint8Array(groups.length);
    const write = slotWriter(type, values, []);
    const undecided = new Int32Array(Math.min(groups.length, GROUPS_PER_PAUSE));
    for (let from = 0; from < groups.length; from += GROUPS_PER_PAUSE) {
      const to = from + GROUPS_PER_PAUSE;
      const piece = {
        values: values.subarray(from * width, to * width),
        isNull: isNull.subarray(from, to),
        undecided,
      };
      const count = this.finishPiece(this.fields[index], groups.subarray(from, to), piece);
      for (const place of undecided.subarray(0, count)) {
        const group = groups[from + place];
        write(from + place, finish(this.total(index, group), this.count(index, group)) as never);
      }
      yield PAUSE;
    }
    const plain = texts?.copyAt(groups, this.groupCount) ?? {
      type,
      values,
      isRepeating: false,
      dictionary: NO_TEXT,
    };
    // What has had no value is NULL, or else the zero that is there already.
    return { ...plain, isNull: finish(null, 0) === null ? isNull : null };
  }

  private finishPiece(
    { aggregation, nullsAt, totalAt, total, texts }: Field,
    groups: Indices,
    piece: Pick<Vector, "values"> & { isNull: Uint8Array; undecided: Int32Array },
  ): number {
    const { param, returns, dividesAtEnd, truncates } = aggregation;
    const [loop, size, lane] = [new RowLoop(selectedRows(groups)), this.blank.byteLength, layoutOf(returns)];
    const key = [
      total?.key,
      !texts,
      typeName(param),
      typeName(returns),
      dividesAtEnd,
      truncates,
      size,
      totalAt,
      nullsAt,
    ];
    const args = {
      loop,
      records: this.records,
      values: new Written(piece.values, "whole"),
      flags: new Written(piece.isNull, "whole"),
      undecided: new Written(piece.undecided, "list"),
    };
    return runKernel(this.memory, `finish groups ${key}`, args, () => {
      const ending = texts ? undefined : endingOf(aggregation, inRecord(totalAt), i64.extend_i32_u("known"));
      const handBack = [setNumber("undecided", "size", "position"), increase("size")];
      const put = (value: Term) => store(lane, element("values", "position", LAYOUT_BYTES[lane]), value);
      const body = [
        set("record", i32.add("records", i32.mul("row", size))),
        set("known", i32.sub(load("i32", "record"), nullsAt ? load("i32", inRecord(nullsAt)) : 0)),
        store("i8", i32.add("flags", "position"), i32.eqz("known")),
        ifElse(
          "known",
          ending
            ? [...(ending.before ?? []), ifElse(ending.isRight ?? 1, [put(ending.value)], handBack)]
            : [],
          [put(lane === "i128" ? wide.constant(0n) : 0)],
        ),
      ];
      return {
        locals: { ...integers("record", "known", "size"), ...ENDING_LOCALS },
        body: [loop.each(body)],
        result: "size",
      };
    });
  }

  free(): void {
    this.records.free();
    for (const { texts } of this.fields) texts?.free();
  }
}
