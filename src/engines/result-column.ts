import { VectorBuilder } from "../kernels/move.ts";
import { SHAPE, shapeOf } from "../kernels/wasm/loops.ts";
import { lasting } from "../kernels/wasm/workspace.ts";
import { firstRows, type Slots, sliceVector, type Vector } from "../table/vector.ts";
import type { SqlType } from "../values/types.ts";
import type { Produced } from "./engine.ts";

/** One column of a result. While the engine hands back a table's own rows, in order, nothing is copied. */
export class ResultColumn {
  private builder?: VectorBuilder;
  private length = 0;

  constructor(
    private readonly type: SqlType,
    private readonly capacity: number,
    /** The table column that the output names, if it does. */
    private readonly source?: Vector,
  ) {}

  append(produced: Produced): void {
    const { vector, rows } = produced;
    if (rows.count === 0) return;
    if (this.builder || !this.continuesSource(produced)) this.owned().gather(vector, rows, this.length);
    this.length += rows.count;
  }

  finish(): Vector {
    // A short result must not keep a long table alive.
    const isWhole =
      this.source && sliceVector(this.source, 0, this.length).values.length === this.source.values.length;
    return this.source && isWhole && !this.builder && this.length > 0
      ? this.source
      : this.owned().finish(this.length);
  }

  private continuesSource({ vector, rows }: Produced): boolean {
    if (!this.source || vector.isRepeating || shapeOf(rows) !== SHAPE.dense) return false;
    const next = sliceVector(this.source, this.length, this.length + rows.count);
    return startsAlike(vector.values, next.values) && startsAlike(vector.isNull, next.isNull);
  }

  private owned(): VectorBuilder {
    if (this.builder) return this.builder;
    this.builder = lasting(() => new VectorBuilder(this.type, this.capacity));
    return this.source ? this.builder.gather(this.source, firstRows(this.length)) : this.builder;
  }
}

function startsAlike(a: Slots | null, b: Slots | null): boolean {
  return a?.buffer === b?.buffer && a?.byteOffset === b?.byteOffset;
}
