import { type Argument, GroupStates } from "../kernels/aggregate/group-states.ts";
import { appendInRowOrder, flagAllBut } from "../kernels/hash/row-lists.ts";
import { StateArray } from "../kernels/memory/state-array.ts";
import type { Aggregate } from "../plan/nodes.ts";
import type { AggregateCall } from "../sql/query.ts";
import type { Field, Table } from "../table/table.ts";
import { checkIntermediate, columnOf } from "../table/table.ts";
import type { Vector } from "../table/vector.ts";
import { firstRows, numbersVector } from "../table/vector.ts";
import { countLoop } from "../trace/work.ts";
import { atSpan } from "../values/errors.ts";
import type { Execution } from "../values/execution.ts";
import { INT, typeName } from "../values/types.ts";
import { KeyTable } from "./key-table.ts";
import { GroupNarrator, groupsStep } from "./narrators/groups.ts";
import type { OperatorContext, Outputs, Produced, Sink } from "./operator.ts";
import { closeGaps, keysOf, recording, shownChunk } from "./operator.ts";

/** GROUP BY and DISTINCT: a table of keys numbers the groups, and the aggregates keep a state for every number. */
export class HashAggregate implements Sink<Table> {
  readonly table: KeyTable;
  readonly states: GroupStates;
  /** For a DISTINCT aggregate, the values that it has had: each beside its group, if there are keys. */
  private readonly seen: readonly (KeyTable | undefined)[];
  /** The groups in order of first appearance. One that collided may have got its number late. */
  readonly order: StateArray<Int32Array>;

  constructor(
    readonly context: OperatorContext,
    readonly node: Aggregate,
    /** The aggregates' arguments. */
    fields: readonly Field[],
  ) {
    const { keys, aggregates } = node;
    this.table = new KeyTable(
      context,
      keys.map(({ column }) => column.type),
    );
    this.order = new StateArray(context.memory, Int32Array);
    const twins = twinsOf(aggregates);
    this.states = new GroupStates(
      context.memory,
      aggregates.map(({ aggregation, expr, filter, isDistinct }, index) => ({
        aggregation,
        type: fields[index].type,
        isNeverNull: expr.kind === "literal" && expr.value !== null && !filter && !isDistinct,
        twin: twins[index],
      })),
    );
    this.seen = aggregates.map(({ isDistinct }, index) =>
      isDistinct
        ? new KeyTable(context, keys.length > 0 ? [INT, fields[index].type] : [fields[index].type])
        : undefined,
    );
  }

  /** Without keys there is one group, even of no rows. */
  get size(): number {
    return this.node.keys.length === 0 ? 1 : this.table.size;
  }

  add(outputs: Outputs): void {
    const { node, table, states, context } = this;
    const { rows } = outputs.produced[0];
    if (rows.count === 0) return;
    const keys = keysOf(context.memory.batch, outputs, node.keys.length);
    const recorder = recording(context);
    const tell = recorder && new GroupNarrator(recorder, this, shownChunk(context.memory.batch, outputs));
    const { groups, added } = table.lookUp(
      keys.columns,
      rows.count,
      firstRows(rows.count),
      "add",
      tell?.keys,
    );
    appendInRowOrder(context.memory, this.order, groups, added);
    this.checkSize();

    const args = outputs.produced.slice(node.keys.length).map((output, index): Argument => {
      if (!this.seen[index] && output.rows === rows) return { vector: output.vector, isCompact: false };
      return { vector: this.withoutRepeats(index, output, groups, tell), isCompact: true };
    });
    states.extend(table.size);
    tell?.beforeUpdate(groups);
    states.update(args, rows, groups);
    if (args.length > 0) countLoop(rows.count * args.length, rows.count * args.length);
    tell?.updated(groups);
    tell?.leave();
  }

  /** For a DISTINCT aggregate, a value that its group has had before becomes NULL, which every aggregate skips. */
  private withoutRepeats(index: number, output: Produced, groups: Int32Array, tell?: GroupNarrator): Vector {
    const { batch } = this.context.memory;
    const [seen, values] = [this.seen[index], closeGaps(batch, output)];
    if (!seen) return values;
    const pairs = this.node.keys.length > 0 ? [numbersVector(groups), values] : [values];
    const found = seen.lookUp(pairs, groups.length, firstRows(groups.length), "add");
    tell?.lookedUpPairs(index, seen, found);
    return { ...values, isNull: flagAllBut(batch, groups.length, found.added, values.isNull) };
  }

  private checkSize(): void {
    const { table, states, seen, node } = this;
    const stateBytes = states.bytesFor(table.size);
    const bytes = [table, ...seen].reduce((total, keys) => total + (keys?.byteLength ?? 0), stateBytes);
    checkIntermediate("these groups", table.size, bytes, node.span);
  }

  *finish(): Execution<Table> {
    const { node, size, table, states, context } = this;
    this.checkSize();
    for (const seen of this.seen) seen?.free();
    states.extend(size);
    const order = this.order.extend(size).view();
    const columns = table.copyAt(order).map((key, index) => columnOf(node.keys[index].column.name, key));
    table.free();
    for (const [index, { column, aggregation, span }] of node.aggregates.entries()) {
      const results = yield* states.results(index, this.order.view(), (total, count) =>
        atSpan(span, () => aggregation.finish(total, count)),
      );
      columns.push(columnOf(column.name, results));
    }
    states.free();
    this.order.free();
    const groups = { columns, rowCount: size };
    recording(context)?.step(groupsStep(node, groups));
    return groups;
  }
}

/** For each aggregate, the first of the earlier ones that adds up the same column in the same way. */
function twinsOf(calls: readonly AggregateCall[]): (number | undefined)[] {
  const firsts = new Map<string, number>();
  return calls.map(({ aggregation: { combine, param }, expr, filter, isDistinct }, index) => {
    if (!combine || expr.kind !== "column" || filter || isDistinct) return undefined;
    const totals = `${combine.id} ${typeName(param)} ${expr.index}`;
    const twin = firsts.get(totals);
    firsts.set(totals, twin ?? index);
    return twin;
  });
}
