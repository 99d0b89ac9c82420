/** What a CAST names. A few targets are narrower than the type that holds their values here. */
import type { Rules } from "../dialects/rules.ts";
import { castFailure, castOperation } from "./cast.ts";
import { QueryError } from "./errors.ts";
import type { Operation } from "./operation.ts";
import { parseType } from "./parse-type.ts";
import { type Datum, DOUBLE, decimal, INT, isInteger, type SqlType, VARCHAR, type Value } from "./types.ts";

const INTEGER_BITS = new Map([
  ["TINYINT", 8],
  ["SMALLINT", 16],
  ["INT2", 16],
]);

export const NARROW_TYPE_NAMES = ["TINYINT", "SMALLINT", "FLOAT", "REAL"];

/** `target` is the type as it is written, such as `smallint` or `DECIMAL(8,2)`. */
export function writtenCast(from: SqlType, target: string, rules: Rules, isTry: boolean): Operation {
  const spelled = target.toUpperCase();
  const castTo = (type: SqlType) => castOperation(from, type, rules, isTry ? "try" : "cast");
  const narrowed = (wide: Operation, narrow: (value: never) => Value): Operation => {
    const apply = (value: never) => {
      const converted = wide.apply(value);
      return converted === null ? null : narrow(converted as never);
    };
    return { ...wide, id: `cast to ${spelled}`, target: spelled, apply };
  };

  const bits = INTEGER_BITS.get(spelled);
  if (bits) {
    const holds = `a whole number from ${-(2 ** (bits - 1))} to ${2 ** (bits - 1) - 1}`;
    const { fail, ...properties } = castFailure({ from, to: INT, spelled, holds }, rules, isTry);
    const wraps = from.kind !== "VARCHAR" && !isTry && rules.outOfRange === "wraps";
    const narrow = (integer: number) => {
      const wrapped = (integer << (32 - bits)) >> (32 - bits);
      return wraps || wrapped === integer ? wrapped : fail(integer);
    };
    return { ...narrowed(castTo(INT), narrow), ...properties };
  }
  if (spelled === "FLOAT" && rules.float === "double") return castTo(DOUBLE);
  if (["FLOAT", "REAL", "FLOAT4"].includes(spelled)) return narrowed(castTo(DOUBLE), Math.fround);
  if (spelled === "DECIMAL" || spelled === "NUMERIC") return castTo(bareDecimal(from, rules));

  const type = parseType(target);
  const [, name, length] = /^(\w+)\((\d+)\)$/.exec(spelled) ?? [];
  if (type.kind !== "VARCHAR" || !length || rules.textLength === "ignored") return castTo(type);
  if (name === "CHAR")
    throw new QueryError("unsupported", "CHAR(n), which pads with spaces, is not supported; use VARCHAR(n)");
  return narrowed(castTo(VARCHAR), (text: Datum) => [...String(text)].slice(0, Number(length)).join(""));
}

function bareDecimal(from: SqlType, rules: Rules): SqlType {
  switch (rules.bareDecimal) {
    case "tenPlaces":
      return decimal(38, 10);
    case "whole":
      return decimal(10, 0);
    case "threePlaces":
      return decimal(18, 3);
    case "unbounded":
      if (from.kind === "DECIMAL") return from;
      return isInteger(from) ? decimal(from.kind === "INT" ? 10 : 19, 0) : decimal(38, 16);
  }
}
