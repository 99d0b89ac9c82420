import { type SqlType, typeName } from "../../values/types.ts";

/** Types that one class of ColumnVector holds can share a scratch column. */
function familyOf(type: SqlType): string {
  return ["BOOLEAN", "INT", "BIGINT", "NULL"].includes(type.kind) ? "long" : typeName(type);
}

/** Hands out the columns after the table's, at plan time. */
export class ScratchColumns {
  readonly types: SqlType[] = [];
  private readonly freeByFamily = new Map<string, Set<number>>();

  constructor(
    private readonly firstIndex: number,
    private readonly reuses: boolean,
  ) {}

  /** The lowest free column of the same type, or else a new one. */
  take(type: SqlType): number {
    const free = this.freeByFamily.get(familyOf(type));
    if (!free?.size) return this.add(type);
    let lowest = Infinity;
    for (const index of free) lowest = Math.min(lowest, index);
    free.delete(lowest);
    return lowest;
  }

  add(type: SqlType): number {
    return this.firstIndex + this.types.push(type) - 1;
  }

  /** A table's own columns are never free. */
  free(index: number): void {
    if (index < this.firstIndex || !this.reuses) return;
    const family = familyOf(this.types[index - this.firstIndex]);
    this.freeByFamily.set(family, (this.freeByFamily.get(family) ?? new Set<number>()).add(index));
  }
}
