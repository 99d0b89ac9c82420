import { Chains } from "../kernels/hash/chains.ts";
import type { Arena } from "../kernels/memory/arena.ts";
import { IS_KNOWN, selectWhere } from "../kernels/select/select.ts";
import type { Join } from "../plan/nodes.ts";
import type { Field, Table } from "../table/table.ts";
import { checkIntermediate } from "../table/table.ts";
import type { Rows } from "../table/vector.ts";
import { firstRows } from "../table/vector.ts";
import { countLoop } from "../trace/work.ts";
import type { Execution } from "../values/execution.ts";
import { PAUSE } from "../values/execution.ts";
import { KeyTable } from "./key-table.ts";
import { BuildNarrator } from "./narrators/join-build.ts";
import type { Chunk, OperatorContext, Outputs, Sink } from "./operator.ts";
import { isLarge, keysOf, recording, shownChunk } from "./operator.ts";
import { RowStore } from "./row-store.ts";

/** A join's right side: its rows, and for each distinct key a chain through the rows that have it. */
export interface JoinTable {
  readonly keys: KeyTable;
  readonly chains: Chains;
  readonly rows: Table;
  readonly hasNullKey: boolean;
}

/** The rows that can match at all: NULL equals nothing, unless the key says that it does. */
export function rowsWithKeys(arena: Arena, { keys }: Join, { columns, rowCount }: Chunk): Rows {
  return keys.reduce(
    (rows, { nullsMatch }, index) =>
      nullsMatch || !columns[index].isNull ? rows : selectWhere(arena, columns[index], IS_KNOWN, rows),
    firstRows(rowCount),
  );
}

/** With no keys, as in a cross join, every row is on the one chain. */
export class JoinBuild implements Sink<JoinTable> {
  readonly keys: KeyTable;
  readonly chains: Chains;
  private readonly store: RowStore;
  private hasNullKey = false;

  constructor(
    private readonly context: OperatorContext,
    readonly node: Join,
    /** The columns after the keys. */
    fields: readonly Field[],
  ) {
    this.keys = new KeyTable(
      context,
      node.keys.map(({ right }) => right.type),
    );
    this.chains = new Chains(context.memory);
    this.store = new RowStore(context.memory, fields, {
      what: "this join's stored side",
      span: node.span,
    });
  }

  get size(): number {
    return this.store.rowCount;
  }

  add(outputs: Outputs): void {
    const { node, context, size: start } = this;
    const { batch } = context.memory;
    const rowCount = outputs.produced[0].rows.count;
    if (rowCount === 0) return;
    const keys = keysOf(batch, outputs, node.keys.length);
    const recorder = recording(context);
    const tell = recorder && new BuildNarrator(recorder, this, shownChunk(batch, outputs), start);
    const rows = rowsWithKeys(batch, node, keys);
    this.hasNullKey ||= rows.count < rowCount;
    if (rows.count < rowCount) tell?.leftOut(rows);

    const { groups } = this.keys.lookUp(keys.columns, rowCount, rows, "add", tell?.keys);
    this.store.append(outputs.produced.slice(node.keys.length), rowCount, outputs.progress);
    checkIntermediate("this join's keys", 0, this.keys.byteLength, node.span);
    if (this.needsChains) {
      this.chains.link(groups, this.keys.size);
      countLoop(rowCount, rowCount);
      tell?.linked(groups);
    }
    tell?.leave();
  }

  /** A plain mark only asks whether a key is there. Its chains serve to follow a row through the pictures of small tables. */
  private get needsChains(): boolean {
    const { type, condition, test } = this.node;
    return type !== "mark" || condition !== undefined || test !== undefined || !isLarge(this.context);
  }

  *finish(): Execution<JoinTable> {
    yield PAUSE;
    const { keys, chains, hasNullKey } = this;
    return { keys, chains, hasNullKey, rows: this.store.finish() };
  }
}
