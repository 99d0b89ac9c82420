/**
 * The table of instructions: each operation's, by its id and its lane. This is the one twin of the scalar
 * definitions in `values`, and property tests hold the two together. An operation that is not
 * here still works, by lifting its scalar definition.
 */

import { layoutOf } from "../../../table/layout.ts";
import type { Operation } from "../../../values/operation.ts";
import type { Value } from "../../../values/types.ts";
import { isList, typeName } from "../../../values/types.ts";
import type { Containment } from "../../text/contains.ts";
import { COMPARISONS } from "./comparisons.ts";
import type { Composition } from "./compose.ts";
import type { Entries, Entry, Instructions, Operator } from "./entry.ts";
import { inSet } from "./sets.ts";

/** What each operation does to arguments that are not NULL. */
const OPERATORS = new Map<string, Entry>(Object.entries({ ...COMPARISONS, IN: inSet }));
const DECIMAL_OPERATORS = new Map<string, Entry>();

/** `all-instructions.ts` adds all but the comparisons, which are enough for the page's first step. */
export function addInstructions(operators: Entries, onDecimals: Entries): void {
  for (const [id, entry] of Object.entries(operators)) OPERATORS.set(id, entry);
  for (const [id, entry] of Object.entries(onDecimals)) DECIMAL_OPERATORS.set(id, entry);
}

/** The argument that an operator's instructions depend on, if it is a constant. */
const SPECIALIZED_ON = new Map([
  ["/", 1],
  ["%", 1],
  ["round", 1],
  ["round as printed", 1],
  ["date_part", 0],
  ["extract", 0],
  ["date_part from 1", 0],
  ["extract from 1", 0],
  ["date_trunc", 0],
  ["+ INTERVAL", 1],
  ["- INTERVAL", 1],
]);

/** By name, since all their variants have their pattern second. */
const OF_PATTERNS = /LIKE$|~|^regexp_|^date_format$|^strftime$/;

export function specializedArgument({ id, name }: Operation): number | undefined {
  return OF_PATTERNS.test(name) ? 1 : SPECIALIZED_ON.get(id);
}

/** The last that were found for each operation, and the constant that they were for. */
const found = new WeakMap<
  Operation,
  { readonly constant?: Value; readonly operator?: Operator | Composition }
>();

/** `constant` is the value of the argument that the operation is specialized on, if all rows have the same. */
export function operatorFor(operation: Operation, constant?: Value): Operator | Composition | undefined {
  const known = found.get(operation);
  if (known?.operator && known.constant === constant) return known.operator;
  const { id, params, returns } = operation;
  if (params.length === 0 || params.some(isList) || constant === null) return undefined;
  const entry = (returns.kind === "DECIMAL" && DECIMAL_OPERATORS.get(id)) || OPERATORS.get(id);
  const instructions = entry?.(layoutOf(params[0]), operation, constant?.toString());
  if (!instructions) return undefined;
  const operator = "compose" in instructions ? instructions : named(instructions, operation);
  found.set(operation, { constant, operator });
  return operator;
}

function named(instructions: Instructions, { id, params, returns }: Operation): Operator {
  const { variant, defers } = instructions;
  return {
    ...instructions,
    name: [id, ...params.map(typeName), typeName(returns), variant, Boolean(defers)].join(" "),
  };
}

/** What one search through a batch's bytes must find to answer the call for every row, if one can. */
export function containmentOf(operation: Operation, constant?: Value): Containment | undefined {
  const operator = operatorFor(operation, constant);
  return operator && "containment" in operator ? operator.containment : undefined;
}
