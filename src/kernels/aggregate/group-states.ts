/** The running values of all of a query's aggregates, for every group. One compiled loop updates them all. */

import { NO_TEXT } from "../../table/dictionary.ts";
import { allocateSlots, slotsPerValue, storedLayout } from "../../table/layout.ts";
import {
  firstRows,
  type Indices,
  type Rows,
  selectedRows,
  sliceVector,
  slotWriter,
  type Vector,
} from "../../table/vector.ts";
import type { Aggregation } from "../../values/aggregates.ts";
import { type Execution, PAUSE } from "../../values/execution.ts";
import type { Value } from "../../values/types.ts";
import type { Loop } from "../compiler/loop.ts";
import { inState, type Operand, operand } from "../compiler/operand.ts";
import { nullsOf, valuesOf } from "../compiler/vector-loop.ts";
import type { Memory } from "../memory/memory.ts";
import { StateArray } from "../memory/state-array.ts";
import { i32 } from "../wasm/code.ts";
import { isFar, numberAt, RowLoop, runKernel } from "../wasm/named.ts";
import { BestTexts } from "./best-texts.ts";
import { finishGroups } from "./endings.ts";
import { type Aggregated, RecordLayout, totalsIn } from "./records.ts";
import { readTotals } from "./updates.ts";

/** An aggregate's values for a batch. They are still at the batch's rows, unless they are compact. */
export interface Argument {
  readonly vector: Vector;
  readonly isCompact: boolean;
}

interface Part {
  readonly args: readonly Argument[];
  readonly rows: Rows;
  readonly groups: Int32Array;
}

/** The rows at some positions. They come as a list, which is quicker to walk than a mask, and which the keys have had made. */
function partOf({ args, rows: { selection }, groups }: Part, from: number, to: number): Part {
  const sliced = (arg: Argument) =>
    selection && !arg.isCompact ? arg : { ...arg, vector: sliceVector(arg.vector, from, to) };
  const rows = selection ? selectedRows(selection.subarray(from, to)) : firstRows(to - from);
  return { args: args.map(sliced), rows, groups: groups.subarray(from, to) };
}

/** So many rows' records stay in the cache from when they are fetched until they are updated. */
const ROWS_FETCHED = 4096;
/** A WebAssembly function has only so many parameters. */
const FIELDS_PER_LOOP = 64;
const GROUPS_PER_PAUSE = 2 ** 16;

export class GroupStates {
  private readonly layout: RecordLayout;
  private readonly records: StateArray<Uint8Array>;
  /** Text has no fixed size, so a record cannot hold it. */
  private readonly texts: readonly (BestTexts | undefined)[];
  /** By the layouts of their vectors, and which of them have NULLs. */
  private readonly loops = new Map<string, Loop>();
  private groupCount = 0;

  constructor(
    private readonly memory: Memory,
    aggregates: readonly Aggregated[],
  ) {
    this.layout = new RecordLayout(aggregates);
    this.records = new StateArray(memory, Uint8Array);
    this.texts = aggregates.map(({ aggregation: { combine, param } }) =>
      combine && param.kind === "VARCHAR" ? new BestTexts(memory, combine.name === "least") : undefined,
    );
  }

  /** What they take, once there are so many groups. */
  bytesFor(groupCount: number): number {
    return this.texts.reduce(
      (bytes, texts) => bytes + (texts?.byteLength ?? 0),
      groupCount * this.layout.blank.length,
    );
  }

  /** Gives each new group a blank record. */
  extend(groupCount: number): void {
    const { records, layout } = this;
    if (groupCount <= this.groupCount || layout.fields.length === 0) return;
    const known = records.length;
    const bytes = records
      .resize(groupCount * layout.blank.length)
      .view()
      .subarray(known);
    bytes.set(layout.blank);
    for (let filled = layout.blank.length; filled < bytes.length; filled *= 2)
      bytes.copyWithin(filled, 0, filled);
    this.groupCount = groupCount;
  }

  /** `groups` has a slot for each of the rows. NULLs are skipped. */
  update(args: readonly Argument[], given: Rows, groups: Int32Array): void {
    const isCached = !isFar(this.records);
    const step = isCached ? given.count : ROWS_FETCHED;
    for (let from = 0; from < given.count; from += step) {
      const part = partOf({ args, rows: given, groups }, from, Math.min(from + step, given.count));
      if (!isCached) this.fetchRecords(part.groups);
      for (let first = 0; first < args.length; first += FIELDS_PER_LOOP)
        this.updateFields(first, part.args.slice(first, first + FIELDS_PER_LOOP), part.rows, part.groups);
    }
    for (const [index, { vector, isCompact }] of args.entries())
      this.texts[index]?.update(vector, isCompact ? firstRows(given.count) : given, groups, this.groupCount);
  }

  private fetchRecords(groups: Int32Array): void {
    const loop = new RowLoop(firstRows(groups.length));
    const args = { loop, groups, records: this.records, size: this.layout.blank.length };
    runKernel(this.memory, "fetch records", args, () => ({
      body: [loop.each([], i32.add("records", i32.mul(numberAt("groups", "row"), "size")))],
      result: 0,
    }));
  }

  private updateFields(first: number, args: readonly Argument[], rows: Rows, groups: Int32Array): void {
    const { loops, layout, records } = this;
    const operands: Operand[] = [];
    let key = String(first);
    for (const { vector, isCompact } of args) {
      const access = isCompact ? "position" : "row";
      operands.push(valuesOf(vector, access), nullsOf(vector, access));
      key += storedLayout(vector) + (vector.isNull ? "?" : " ");
    }
    operands.push(operand(groups, "position"), inState(records, layout.blank));
    const loop =
      loops.get(key) ??
      layout.updateLoop(
        first,
        args.map(({ vector }) => vector),
      );
    loops.set(key, loop);
    loop.run(this.memory.batch, operands, rows);
  }

  /** How many values an aggregate has had in a group. */
  count(index: number, group: number): number {
    const { nullsAt } = this.layout.fields[index];
    const counters = new Int32Array(this.recordOf(group));
    return counters[0] - (nullsAt ? counters[nullsAt / 4] : 0);
  }

  /** Null for a group that has had no value. */
  total(index: number, group: number): Value {
    const field = this.layout.fields[index];
    if (!field.aggregation.combine || this.count(index, group) === 0) return null;
    return (
      this.texts[index]?.textOf(group, this.groupCount) ??
      readTotals(field.aggregation, totalsIn(this.recordOf(group), field))
    );
  }

  private recordOf(group: number): ArrayBuffer {
    const { length } = this.layout.blank;
    return this.records.view().slice(group * length, (group + 1) * length).buffer;
  }

  /** An aggregate's results for these groups. `finish` gives those that instructions cannot. */
  *results(index: number, groups: Indices, finish: Aggregation["finish"]): Execution<Vector> {
    const { memory, records, layout } = this;
    const field = layout.fields[index];
    const { returns: type } = field.aggregation;
    const width = slotsPerValue(type);
    const [values, isNull] = [allocateSlots(type, groups.length), new Uint8Array(groups.length)];
    const write = slotWriter(type, values, []);
    for (let from = 0; from < groups.length; from += GROUPS_PER_PAUSE) {
      const to = from + GROUPS_PER_PAUSE;
      const piece = { values: values.subarray(from * width, to * width), isNull: isNull.subarray(from, to) };
      for (const place of finishGroups(
        memory,
        records,
        layout.blank.length,
        field,
        groups.subarray(from, to),
        piece,
      )) {
        const group = groups[from + place];
        write(from + place, finish(this.total(index, group), this.count(index, group)) as never);
      }
      yield PAUSE;
    }
    const plain = this.texts[index]?.copyAt(groups, this.groupCount) ?? {
      type,
      values,
      isRepeating: false,
      dictionary: NO_TEXT,
    };
    // What has had no value is NULL, or else the zero that is there already.
    return { ...plain, isNull: finish(null, 0) === null ? isNull : null };
  }

  free(): void {
    this.records.free();
    for (const texts of this.texts) texts?.free();
  }
}
