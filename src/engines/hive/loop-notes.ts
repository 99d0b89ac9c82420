/** Says which of an expression's loops the flags chose, and how its NULLs were handled. */
import type { Call } from "../../sql/expression.ts";
import type { Rows } from "../../table/vector.ts";
import type { Panel } from "../../trace/step.ts";
import type { ColumnInput, Input } from "./plan.ts";
import type { Runtime } from "./runtime.ts";
import { isPrimitive } from "./storage.ts";

/** Two columns have seven loops: one for both repeating, and three cases that each come dense or selected. */
export function loopNote(runtime: Runtime, inputs: readonly Input[], rows: Rows): string {
  const repeats = inputs
    .filter(({ kind }) => kind === "column")
    .map((input) => runtime.column(input).isRepeating);
  if (!repeats.includes(false))
    return `loop: slot 0 only, as ${repeats.length === 2 ? "both columns repeat" : "no input varies"}`;
  const shape = rows.selection ? "through selected[]" : "dense, as selectedInUse is false";
  if (repeats.length !== 2) return `loop: ${shape}`;
  return `loop: ${["neither", "left", "right"][repeats.indexOf(true) + 1]} repeating; ${shape}`;
}

/** Undefined where no NULL comes in, or the function looks at NULLs itself. */
export function nullsNote(
  runtime: Runtime,
  expr: Call,
  inputs: readonly Input[],
  target: ColumnInput,
): string | undefined {
  const columns = inputs.filter(({ kind }) => kind === "column").map((input) => runtime.column(input));
  if (expr.operation.seesNulls || columns.every(({ noNulls }) => noNulls)) return undefined;
  if (columns.some((column) => column.isRepeating && column.isNullAt(0)))
    return "NULLs: an input repeats NULL, so the output does, and the loop is skipped";

  const output = runtime.column(target);
  const isColumnOpColumn = columns.length > 1 && columns.length === inputs.length;
  const bits = isColumnOpColumn
    ? "propagateNullsColCol ORs the inputs' isNull"
    : "the input's isNull is copied";
  const hasSentinel = isPrimitive(output) && (isColumnOpColumn || output.type === "LONG");
  return `NULLs: ${bits}${hasSentinel ? `, and ${output.type === "LONG" ? 1 : "NaN"} goes under each` : ""}`;
}

/** Puts the notes under the last panel. */
export function withFooter(panels: readonly Panel[], notes: readonly (string | undefined)[]): Panel[] {
  const footer = notes.filter((note) => note !== undefined).join(" · ");
  return panels.map((panel, index) => (index === panels.length - 1 ? { ...panel, footer } : panel));
}
