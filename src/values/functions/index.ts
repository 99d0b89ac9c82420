/** Every scalar function and operator. The binder, the editor, the docs and all engines read this list. */
import { QueryError } from "../errors.ts";
import type { CallSite, Documented, Operation, ScalarFunction } from "../operation.ts";
import { type SqlType, typeName } from "../types.ts";
import { listOf } from "../wording.ts";
import { ARITHMETIC } from "./arithmetic.ts";
import { COMPARISON } from "./comparison.ts";
import { DATETIME } from "./datetime.ts";
import { LIKE } from "./like.ts";
import { LOGIC } from "./logic.ts";
import { NUMERIC } from "./numeric.ts";
import { STRING } from "./string.ts";

export const FUNCTION_GROUPS: Readonly<Record<string, readonly ScalarFunction[]>> = {
  Arithmetic: ARITHMETIC,
  Comparison: COMPARISON,
  Logic: LOGIC,
  Numbers: NUMERIC,
  Text: [...STRING, ...LIKE],
  "Dates and times": DATETIME,
};

export function namesOf(entry: Documented): string[] {
  return [entry.name, ...(entry.aliases ?? [])];
}

const BY_NAME = new Map(
  Object.values(FUNCTION_GROUPS)
    .flat()
    .flatMap((definition) => namesOf(definition).map((name) => [name, definition] as const)),
);

export function findFunction(name: string): ScalarFunction | undefined {
  return BY_NAME.get(name);
}

export function wrongArguments(entry: Documented, types: readonly SqlType[]): QueryError {
  const given = types.length === 0 ? "no arguments" : listOf(types.map(typeName));
  return new QueryError("type", `cannot apply \`${entry.name}\` to ${given}; it takes ${entry.signature}`);
}

export function resolveFunction(definition: ScalarFunction, call: CallSite): Operation {
  const resolved = definition.resolve(call);
  if (!resolved) throw wrongArguments(definition, call.types);
  return { name: definition.name, ...resolved };
}

/** An operation that we ourselves need, such as the `=` behind a simple CASE. */
export function operationFor(name: string, types: readonly SqlType[]): Operation {
  const definition = findFunction(name);
  if (!definition) throw new Error(`no built-in function ${name}`);
  return resolveFunction(definition, { types, literals: [], dialect: "datafusion" });
}
