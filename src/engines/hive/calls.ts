/** Operators, casts and functions. Each writes only the live rows of its output column, and sets that column's flags itself. */
import { operand } from "../../kernels/compiler/operand.ts";
import type { Buffers } from "../../kernels/compute/apply.ts";
import { copySlots, countCopy } from "../../kernels/move/move.ts";
import { IS_UNKNOWN, selectWhere } from "../../kernels/select/select.ts";
import { evaluateConstant } from "../../sql/evaluate.ts";
import type { Call, Expr } from "../../sql/expression.ts";
import {
  constantVector,
  firstRows,
  listRows,
  type Rows,
  type Vector,
  valueReader,
} from "../../table/vector.ts";
import type { RoutingLog } from "../../trace/routing/log.ts";
import { equal } from "../../values/compare.ts";
import { BOOLEAN, type Datum } from "../../values/types.ts";
import { applyCall } from "../shared/call.ts";
import { ADAPTOR } from "./classes/vector-class.ts";
import { equalitiesOf } from "./lower.ts";
import type { CallInstruction, ColumnInput, Computation } from "./plan.ts";
import type { Runtime } from "./runtime.ts";
import { buffersOf, type HiveColumn, importValues, isPrimitive, type PrimitiveColumn } from "./storage.ts";

/** The call's value for the live rows. `views` are its inputs, and only a filter has no `into`. */
export function compute(
  runtime: Runtime,
  computation: Computation,
  views: readonly Vector[],
  into?: Buffers,
): Vector {
  const { expr, vectorClass } = computation;
  const { live } = runtime;
  const args = vectorClass.operands === expr.args ? views : argumentsOf(runtime, computation, views);
  const result = applyCall(
    into && vectorClass.name === ADAPTOR ? rowByRow(expr) : expr,
    args,
    live,
    runtime,
    into,
  );
  const routing = runtime.recorder?.routing;
  if (routing) {
    noteEqualities(routing, runtime, expr, args[0]);
    routing.computed(expr, result, live, runtime.tableRow);
  }
  return result;
}

/** Does what lies between the call and its class's operands. */
function argumentsOf(
  runtime: Runtime,
  { expr, vectorClass }: Computation,
  views: readonly Vector[],
): Vector[] {
  let next = 0;
  const argumentOf = (node: Expr): Vector => {
    if (node === vectorClass.operands[next]) return views[next++];
    if (node.kind === "call") return applyCall(node, node.args.map(argumentOf), runtime.live, runtime);
    // The field of an EXTRACT is part of its class's name.
    return constantVector(node.type, evaluateConstant(node));
  };
  return expr.args.map(argumentOf);
}

/** Kernels find an operation's instructions by its id. Under another, they call its definition for each row. */
function rowByRow(expr: Call): Call {
  return { ...expr, operation: { ...expr.operation, id: `${expr.operation.id} by row` } };
}

/** The member of an IN list that a row has tells which of the written equalities took it. */
function noteEqualities(routing: RoutingLog, runtime: Runtime, expr: Call, operand: Vector) {
  const equalities = equalitiesOf(expr);
  if (equalities.length === 0) return;
  const read = valueReader(operand);
  for (const slot of listRows(runtime.live)) {
    const value = read(slot);
    for (const test of equalities)
      routing.computedOne(
        test.expr,
        value === null ? null : equal(value, test.value.value as Datum),
        runtime.tableRow(slot),
      );
  }
}

function isColumnOpColumn({ inputs }: Computation): boolean {
  return inputs.length > 1 && inputs.every((input) => input.kind === "column");
}

/**
 * What a NULL answer's slot holds afterwards. The operators that run blind to NULLs cover it with the
 * sentinel. The other classes skip the row, which shows in a column of longs.
 */
export function underNulls(runtime: Runtime, call: CallInstruction): "sentinel" | "stale" | undefined {
  const output = runtime.column(call.output);
  if (!isPrimitive(output) || call.expr.operation.seesNulls) return undefined;
  const isBlind = isColumnOpColumn(call)
    ? call.inputs.every((input) => isPrimitive(runtime.column(input)))
    : output.type === "LONG" && call.expr.type.kind !== "BOOLEAN";
  if (call.vectorClass.isOperator && isBlind) return "sentinel";
  return output.type === "LONG" ? "stale" : undefined;
}

export function runCall(runtime: Runtime, call: CallInstruction): void {
  const { expr, inputs } = call;
  const output = runtime.column(call.output);
  const views = inputs.map((input) => runtime.view(input));
  const mayBeNull = expr.operation.makesNulls || views.some(({ isNull }) => isNull);
  const under = mayBeNull ? underNulls(runtime, call) : undefined;
  // The shared kernels write every live slot, so what Hive leaves alone has to be put back.
  const old = under === "stale" ? copyOfSlots(runtime, output as PrimitiveColumn) : undefined;
  const result = compute(runtime, call, views, buffersOf(output, expr.type));
  const slots = result.isRepeating ? firstRows(1) : runtime.live;

  importValues(output, result, slots);
  setFlags(output, result, slots, isColumnOpColumn(call), leavesNulls(runtime, views, result, slots));
  if (result.isNull && under) {
    const nulls = selectWhere(runtime.arena, result, IS_UNKNOWN, slots);
    if (old) restore(output as PrimitiveColumn, old, nulls);
    else writeSentinels(output, nulls);
  }
  runtime.tell?.call(call, views);
}

/** ConvertDecimal64ToDecimal: the same values, as objects. */
export function runConvert(runtime: Runtime, input: ColumnInput, target: ColumnInput): void {
  const view = runtime.view(input);
  const output = runtime.column(target);
  const slots = view.isRepeating ? firstRows(1) : runtime.live;
  importValues(output, view, slots);
  const hasNulls = leavesNulls(runtime, [view], view, slots);
  if (view.isNull && hasNulls)
    copySlots(runtime.arena, BOOLEAN, operand(view.isNull), operand(output.isNull), slots);
  setFlags(output, view, slots, false, hasNulls);
  countCopy(slots.count);
  runtime.tell?.converted(input, target);
}

/** An input that varies passes on its "maybe". Otherwise only an actual NULL clears `noNulls`. */
function leavesNulls(runtime: Runtime, args: readonly Vector[], result: Vector, slots: Rows): boolean {
  if (!result.isNull) return false;
  return (
    args.some((arg) => arg.isNull && !arg.isRepeating) ||
    selectWhere(runtime.arena, result, IS_UNKNOWN, slots).count > 0
  );
}

function setFlags(
  output: HiveColumn,
  result: Vector,
  slots: Rows,
  keepsMaybe: boolean,
  hasNulls: boolean,
): void {
  const selectedInUse = slots.selection !== null;
  output.isRepeating = result.isRepeating;
  if (hasNulls) output.noNulls = false;
  // NullUtil.propagateNullsColCol never sets noNulls.
  else if (result.isRepeating || keepsMaybe)
    output.setLiveNulls(selectedInUse, slots.selection, slots.count, 0);
  else output.clearNulls(selectedInUse, slots.selection, slots.count);
}

function writeSentinels(output: HiveColumn, { count, selection }: Rows): void {
  for (let position = 0; selection && position < count; position++) output.setNullValue(selection[position]);
}

const spareSlots = (): { longs: BigInt64Array } => ({ longs: new BigInt64Array(0) });

/** The copy lasts until the next one is made. */
function copyOfSlots({ arena }: Runtime, { vector }: PrimitiveColumn): BigInt64Array {
  const spare = arena.memory.cache(spareSlots);
  if (spare.longs.length < vector.length) spare.longs = new BigInt64Array(vector.length);
  spare.longs.set(vector as BigInt64Array);
  return spare.longs;
}

function restore({ vector }: PrimitiveColumn, old: BigInt64Array, { count, selection }: Rows): void {
  for (let position = 0; selection && position < count; position++)
    vector[selection[position]] = old[selection[position]];
}
