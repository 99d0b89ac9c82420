import type { Memory } from "../kernels/memory/memory.ts";
import { LAYOUT_BYTES, layoutOf } from "../table/layout.ts";
import { asUtf8 } from "../table/pack-text.ts";
import type { Field, Table } from "../table/table.ts";
import { checkIntermediate, columnOf } from "../table/table.ts";
import type { Vector } from "../table/vector.ts";
import { firstRows } from "../table/vector.ts";
import type { Span } from "../values/errors.ts";
import { LIMITS } from "../values/limits.ts";
import type { Chunk, Produced } from "./operator.ts";
import { ResultColumn } from "./result-column.ts";

export interface StoreOptions {
  /** Names the operator in an error. */
  readonly what: string;
  readonly span?: Span;
  readonly maxRows?: number;
  /** They are the query's result, so no operator will read them. */
  readonly isFinal?: boolean;
  /** For each column, the stored one that it may turn out to be. */
  readonly sources?: readonly (Vector | undefined)[];
}

/** Rows that outlive their batch, up to the limits on a table. */
export class RowStore {
  rowCount = 0;
  private readonly columns: readonly ResultColumn[];

  constructor(
    memory: Memory,
    private readonly fields: readonly Field[],
    private readonly options: StoreOptions,
  ) {
    const rowBytes = fields.reduce((total, { type }) => total + LAYOUT_BYTES[layoutOf(type)], 0);
    const maxRows = Math.min(
      options.maxRows ?? Infinity,
      LIMITS.rows,
      Math.ceil(LIMITS.tableBytes / rowBytes),
    );
    this.columns = fields.map(
      ({ type }, index) =>
        new ResultColumn(memory, type, maxRows, options.isFinal === true, options.sources?.[index]),
    );
  }

  /** `progress` is the share of the input that has been read, which says how much room to make. */
  append(produced: readonly Produced[], count: number, progress = 1): void {
    const { what, span } = this.options;
    this.rowCount += count;
    checkIntermediate(what, this.rowCount, 0, span);
    let bytes = 0;
    for (const [index, column] of this.columns.entries()) {
      column.append(produced[index], this.rowCount / progress);
      bytes += column.byteLength;
      checkIntermediate(what, 0, bytes, span);
    }
  }

  appendChunk({ columns, rowCount }: Pick<Chunk, "columns" | "rowCount">, rows = firstRows(rowCount)): void {
    this.append(
      columns.map((vector) => ({ vector, rows })),
      rows.count,
    );
  }

  finish(): Table {
    const columns = this.columns.map((column, index) => {
      const vector = column.finish();
      return columnOf(this.fields[index].name, this.options.isFinal ? vector : packed(vector));
    });
    return { columns, rowCount: this.rowCount };
  }
}

/** Text from many batches goes into one array, where kernels can reach it. */
function packed(vector: Vector): Vector {
  return vector.type.kind === "VARCHAR" ? asUtf8(vector) : vector;
}
