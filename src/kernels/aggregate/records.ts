/**
 * A group's running values lie side by side in one record, so a row reaches into memory once. A record counts
 * its group's rows, and for each aggregate the NULLs among them, so a column without NULLs needs no count of its own.
 */

import { type ArrayKind, LAYOUT_BYTES, type Slots, storedLayout } from "../../table/layout.ts";
import type { Vector } from "../../table/vector.ts";
import type { Aggregation } from "../../values/aggregates.ts";
import type { SqlType } from "../../values/types.ts";
import { constant, FALSE, type Fold, input, instruction, not, resize, TRUE } from "../compiler/ir.ts";
import { Loop } from "../compiler/loop.ts";
import { vectorInput } from "../compiler/vector-loop.ts";
import type { Lane } from "../wasm/lanes.ts";
import { countOf, emptyTotal, hasUpdate, type Total, updateOf } from "./updates.ts";

export interface Aggregated {
  readonly aggregation: Aggregation;
  /** Of its values. A sum takes integers as they are, where its definition has decimals. */
  readonly type: SqlType;
  /** Its argument cannot be NULL, as that of `count(*)` cannot. */
  readonly isNeverNull: boolean;
  /** An earlier aggregate that keeps the very same totals, as `sum(x)` does for `avg(x)`. */
  readonly twin?: number;
}

/** One aggregate's part of a record. The offsets are in bytes. */
export interface Field extends Aggregated {
  readonly nullsAt?: number;
  readonly totalsAt: number;
  /** As they are before the first value. */
  readonly totals: readonly Slots[];
}

const ALIGNMENT = 8;
const aligned = (bytes: number) => Math.ceil(bytes / ALIGNMENT) * ALIGNMENT;

export class RecordLayout {
  readonly fields: readonly Field[];
  /** A new group's record. */
  readonly blank: Uint8Array<ArrayBuffer>;

  constructor(aggregates: readonly Aggregated[]) {
    const counted = aggregates.filter(({ isNeverNull, twin }) => !isNeverNull && twin === undefined);
    let size = aligned(4 + 4 * counted.length);
    const fields: Field[] = [];
    for (const aggregated of aggregates) {
      const { aggregation, type, twin } = aggregated;
      if (twin !== undefined) {
        fields.push({ ...fields[twin], ...aggregated });
        continue;
      }
      const totals = hasUpdate(aggregation)
        ? updateOf(aggregation, vectorInput(0, type, false), TRUE).totals.map(emptyTotal)
        : [];
      const counter = counted.indexOf(aggregated) + 1;
      fields.push({ ...aggregated, nullsAt: counter > 0 ? 4 * counter : undefined, totalsAt: size, totals });
      size += aligned(totals.reduce((bytes, { byteLength }) => bytes + byteLength, 0));
    }
    this.fields = fields;
    this.blank = new Uint8Array(size);
    for (const field of this.fields)
      for (const [index, slots] of totalsIn(this.blank.buffer, field).entries())
        (slots as Uint8Array).set(field.totals[index] as Uint8Array);
  }

  /**
   * The loop that takes a row's values into the fields from `first` on. Its operands are each vector's values
   * and NULL flags, then the rows' groups, then the records.
   */
  updateLoop(first: number, vectors: readonly Vector[]): Loop {
    const record = instruction("mul", input("i32", 2 * vectors.length), constant("i32", this.blank.length));
    const fold = (total: Total, offset: number): Fold => {
      const place = instruction("add", record, constant("i32", offset));
      return { kind: "fold", operand: 2 * vectors.length + 1, place, ...total };
    };
    const folds = vectors.flatMap((vector, index) => {
      const { aggregation, nullsAt, totalsAt, twin } = this.fields[first + index];
      if (twin !== undefined) return [];
      const { value, isNull } = vectorInput(
        index,
        vector.type,
        vector.isNull !== null && nullsAt !== undefined,
      );
      const counts = nullsAt && isNull !== FALSE ? [fold(countOf(isNull), nullsAt)] : [];
      if (!hasUpdate(aggregation)) return counts;
      // A narrow batch adds only to a sum's lowest limb.
      const isNarrow = aggregation.combine?.id === "sum" && storedLayout(vector) === "i32";
      const read = { value: isNarrow ? resize(value, "i32") : value, isNull };
      const { totals } = updateOf(aggregation, read, not(isNull), { isGrouped: true });
      return [
        ...counts,
        ...totals.map((total, part) => fold(total, totalsAt + part * LAYOUT_BYTES[total.value.type as Lane])),
      ];
    });
    return new Loop(first === 0 ? [fold(countOf(TRUE), 0), ...folds] : folds);
  }
}

/** Views of a field's totals, in one record. */
export function totalsIn(record: ArrayBuffer, { totalsAt, totals }: Field): Slots[] {
  return totals.map((like, index) => {
    const Kind = like.constructor as ArrayKind;
    return new Kind(record, totalsAt + index * like.byteLength, like.length);
  });
}
