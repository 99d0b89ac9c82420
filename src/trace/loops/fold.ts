/** The line of a loop that takes a value into an aggregate. It computes by the aggregate's own definition. */

import type { Aggregation } from "../../values/aggregates.ts";
import type { Operation } from "../../values/operation.ts";
import { formatValue } from "../../values/text-form.ts";
import type { Value } from "../../values/types.ts";
import { type LoopArray, shown } from "./arrays.ts";
import { act, type Statement, type TurnRun } from "./program.ts";

/** Where the running values are. */
export interface State {
  /** As the code names the turn's one, such as `sum[group[i]]`. */
  readonly code: string;
  readonly array: LoopArray;
  readonly slotOf: (turn: TurnRun) => number;
}

/** DECIMALs have an unchecked addition of their own. */
function adds({ name }: Operation): boolean {
  return name === "+" || name === "sum";
}

export function runningName(combine: Operation): string {
  return adds(combine) ? "sum" : "best";
}

/** `counts` has each slot's count before the loop. */
export function addOne({ code, array, slotOf }: State, counts: readonly number[]): Statement {
  const running = [...counts];
  return act(`${code} += 1`, (turn) => {
    const slot = slotOf(turn);
    turn.light(array.strip, slot);
    turn.write(array, slot, String(++running[slot]));
    return `${running[slot] - 1} + 1 → ${running[slot]}`;
  });
}

/** `totals` has each slot's running value before the loop. */
export function combineInto(
  { code, array, slotOf }: State,
  totals: readonly Value[],
  { combine, param }: Required<Pick<Aggregation, "combine" | "param">>,
  input: LoopArray,
  valueAt: (slot: number) => Value,
): Statement {
  const running = [...totals];
  const print = (a: string, b: string) => (adds(combine) ? `${a} + ${b}` : `${combine.name}(${a}, ${b})`);
  const text = (value: Value) => shown(formatValue(value, param), input);
  return act(`${code} = ${print(code, `${input.name}[i]`)}`, (turn) => {
    const slot = slotOf(turn);
    const [total, value] = [running[slot], valueAt(turn.i)];
    running[slot] = total === null ? value : combine.apply(total as never, value as never);
    turn.read(input);
    turn.light(array.strip, slot);
    turn.write(array, slot, formatValue(running[slot], param));
    return total === null
      ? `the first value: ${text(value)}`
      : `${print(text(total), text(value))} → ${text(running[slot])}`;
  });
}
