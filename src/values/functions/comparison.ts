import { commonType } from "../coercion.ts";
import { compare, equal } from "../compare.ts";
import type { Documented, Operation, ScalarFunction } from "../operation.ts";
import { BOOLEAN, type Datum, type SqlType, type Value } from "../types.ts";

function unified(types: readonly SqlType[]): SqlType[] {
  const common = commonType(types, "comparison");
  return types.map(() => common);
}

function comparison(name: string, meaning: string, apply: (a: Datum, b: Datum) => boolean): ScalarFunction {
  return {
    name,
    signature: `a ${name} b`,
    summary: `TRUE if a ${meaning} b; UNKNOWN if either is NULL.`,
    example: `1 ${name} 2`,
    resolve: ({ types }) => ({ params: unified(types), returns: BOOLEAN, apply }),
  };
}

function isSame(a: Value, b: Value): boolean {
  return a === null || b === null ? a === b : equal(a, b);
}

function distinctness(about: Documented, apply: (a: Value, b: Value) => boolean): ScalarFunction {
  return {
    ...about,
    resolve: ({ types }) => ({ params: unified(types), returns: BOOLEAN, apply, seesNulls: true }),
  };
}

function extreme(name: string, meaning: string, sign: 1 | -1): ScalarFunction {
  const better = (best: Value, next: Value) => {
    if (best === null || next === null) return best ?? next;
    return sign * compare(next, best) > 0 ? next : best;
  };
  return {
    name,
    signature: `${name}(a, b, …)`,
    summary: `The ${meaning} argument. NULLs are skipped.`,
    example: `${name}(1, NULL, 3)`,
    resolve: ({ types }) => {
      if (types.length === 0) return undefined;
      const params = unified(types);
      return {
        params,
        returns: params[0],
        apply: (...args: Value[]) => args.reduce(better),
        seesNulls: true,
      };
    },
  };
}

export const GREATEST = extreme("greatest", "largest", 1);
export const LEAST = extreme("least", "smallest", -1);

export const COMPARISON: readonly ScalarFunction[] = [
  comparison("=", "equals", equal),
  comparison("<>", "differs from", (a, b) => !equal(a, b)),
  comparison("<", "is less than", (a, b) => compare(a, b) < 0),
  comparison("<=", "is at most", (a, b) => compare(a, b) <= 0),
  comparison(">", "is greater than", (a, b) => compare(a, b) > 0),
  comparison(">=", "is at least", (a, b) => compare(a, b) >= 0),
  distinctness(
    {
      name: "IS DISTINCT FROM",
      signature: "a IS DISTINCT FROM b",
      summary: "Like <>, but NULL is a value like any other, so it is never UNKNOWN.",
      example: "1 IS DISTINCT FROM NULL",
    },
    (a, b) => !isSame(a, b),
  ),
  distinctness(
    {
      name: "IS NOT DISTINCT FROM",
      signature: "a IS NOT DISTINCT FROM b, or a <=> b",
      summary: "Like =, but NULL equals NULL, so it is never UNKNOWN.",
      example: "NULL <=> NULL",
    },
    isSame,
  ),
  {
    name: "nullif",
    signature: "nullif(a, b)",
    summary: "NULL if a equals b; otherwise a.",
    example: "nullif(0, 0)",
    resolve: ({ types }) => {
      if (types.length !== 2) return undefined;
      const params = unified(types);
      const apply = (a: Value, b: Value) => (isSame(a, b) ? null : a);
      return { params, returns: params[0], apply, seesNulls: true, makesNulls: true };
    },
  },
  GREATEST,
  LEAST,
];

/** `x IN (…)` over literals, as one set lookup. A miss is UNKNOWN if the list holds a NULL. */
export function inSetOperation(type: SqlType, members: readonly Value[]): Operation {
  const set = new Set(members);
  const miss = set.has(null) ? null : false;
  const apply = (value: Datum) => set.has(value) || miss;
  return { name: "IN", params: [type], returns: BOOLEAN, apply, makesNulls: miss === null, members };
}

/** `x BETWEEN low AND high` as one test. It can be FALSE beside a NULL bound, so it sees NULLs unless both are known. */
export function betweenOperation(type: SqlType, areBoundsKnown: boolean): Operation {
  const inOrder = (a: Value, b: Value) => (a === null || b === null ? null : compare(a, b) <= 0);
  const apply = (value: Value, low: Value, high: Value) => {
    const sides = [inOrder(low, value), inOrder(value, high)];
    if (sides.includes(false)) return false;
    return sides.includes(null) ? null : true;
  };
  return { name: "BETWEEN", params: [type, type, type], returns: BOOLEAN, apply, seesNulls: !areBoundsKnown };
}
