import type { Rules } from "../dialects/rules.ts";
import { asDecimal } from "./coercion.ts";
import { divideRounding, doubleTenTo, fitsPrecision, tenTo } from "./decimal.ts";
import { GREATEST, LEAST } from "./functions/comparison.ts";
import { operationFor } from "./functions/index.ts";
import { type Documented, type Operation, overflow } from "./operation.ts";
import { asBigint } from "./text-form.ts";
import {
  BIGINT,
  BOOLEAN,
  type Datum,
  type DecimalType,
  DOUBLE,
  decimal,
  INT,
  isInteger,
  isNumeric,
  MAX_PRECISION,
  type SqlType,
  typeName,
  type Value,
} from "./types.ts";

/** An aggregate folds the non-NULL values in row order, and counts them. */
export interface Aggregation {
  readonly param: SqlType;
  readonly returns: SqlType;
  /** Combines the running total with the next value. `count` needs none. */
  readonly combine?: Operation;
  /** Its running value is not yet its result. */
  readonly dividesAtEnd?: boolean;
  /** A DECIMAL quotient loses its further digits, and is not rounded. */
  readonly truncates?: boolean;
  /** The total is null when there were no values. */
  readonly finish: (total: Value, count: number) => Value;
}

export interface AggregateFunction extends Documented {
  readonly resolve: (type: SqlType, rules: Rules) => Aggregation | undefined;
}

function adding(type: SqlType): Operation {
  if (type.kind !== "DECIMAL") return operationFor("+", [type, type]);
  // Only the final total has to fit, so the running one is not checked.
  return {
    id: "sum",
    name: "sum",
    params: [type, type],
    returns: type,
    apply: (a: bigint, b: bigint) => a + b,
  };
}

function checked(digits: bigint, type: DecimalType): bigint {
  if (!fitsPrecision(digits, type.precision)) throw overflow(typeName(type));
  return digits;
}

/** Text and a TIMESTAMP's seconds are added as DOUBLEs, where the dialect converts them at all. */
function addend(type: SqlType, rules: Rules): SqlType | undefined {
  if (isNumeric(type)) return type;
  if (type.kind === "NULL") return BIGINT;
  const isConvertible = type.kind === "VARCHAR" || type.kind === "TIMESTAMP";
  return isConvertible && rules.arguments === "converted" ? DOUBLE : undefined;
}

function summing(param: SqlType, returns: SqlType, toResult: (total: never) => Value): Aggregation {
  const finish = (total: Value) => (total === null ? null : toResult(total as never));
  return { param, returns, combine: adding(param), finish };
}

function sum(written: SqlType, rules: Rules): Aggregation | undefined {
  const type = addend(written, rules);
  if (!type || type.kind === "DOUBLE") return type && summing(DOUBLE, DOUBLE, (total: Datum) => total);
  const { sumType } = rules;
  if (type.kind === "DECIMAL") {
    const returns = decimal(sumType === "widest" ? MAX_PRECISION : type.precision + 10, type.scale);
    return summing(type, returns, (total: bigint) => checked(total, returns));
  }
  // No table has enough INTs to overflow a BIGINT, but BIGINTs must be added exactly.
  const isExact = type.kind === "BIGINT" && (sumType !== "bigint" || rules.overflow === "fails");
  const isWide = sumType === "widest" || (sumType === "wider" && type.kind === "BIGINT");
  const returns = isWide ? decimal(MAX_PRECISION, 0) : BIGINT;
  return summing(isExact ? decimal(19, 0) : BIGINT, returns, (total: bigint) => {
    if (!isWide && asBigint(total) === undefined) throw overflow("BIGINT");
    return total;
  });
}

function averaging(
  param: SqlType,
  returns: SqlType,
  divide: (total: never, count: number) => Datum,
): Aggregation {
  const finish = (total: Value, count: number) => (total === null ? null : divide(total as never, count));
  return { param, returns, combine: adding(param), dividesAtEnd: true, finish };
}

function average(written: SqlType, rules: Rules): Aggregation | undefined {
  const type = addend(written, rules);
  if (!type) return undefined;
  const isExact = type.kind === "DECIMAL" || (isInteger(type) && rules.average === "precise");
  if (!isExact) return averaging(DOUBLE, DOUBLE, (total: number, count) => total / count);

  const param = asDecimal(type, rules);
  if (rules.average === "double")
    return averaging(
      param,
      DOUBLE,
      (total: bigint, count) => Number(total) / (count * doubleTenTo(param.scale)),
    );
  const added = rules.average === "precise" ? Math.max(0, 16 - param.scale) : 4;
  const returns = decimal(param.precision + added, param.scale + added);
  const shift = tenTo(returns.scale - param.scale);
  const truncates = rules.average === "truncates";
  const divide = truncates ? (a: bigint, b: bigint) => a / b : divideRounding;
  const mean = (total: bigint, count: number) => checked(divide(total * shift, BigInt(count)), returns);
  return { ...averaging(param, returns, mean), truncates };
}

function ofConditions(resolve: AggregateFunction["resolve"]): AggregateFunction["resolve"] {
  return (type, rules) =>
    type.kind === "BOOLEAN" || type.kind === "NULL" ? resolve(BOOLEAN, rules) : undefined;
}

/** It is the sum of the conditions as 0 and 1. Where that is DuckDB's, it is NULL for no rows, as any sum is. */
const countIf = ofConditions((_, rules) => {
  const ones = sum(INT, rules) as Aggregation;
  return rules.sumType === "widest" ? ones : { ...ones, finish: (total) => total ?? 0n };
});

function extreme(name: string): AggregateFunction["resolve"] {
  return (type) => ({
    param: type,
    returns: type,
    combine: operationFor(name, [type, type]),
    finish: (best) => best,
  });
}

export const AGGREGATES: readonly AggregateFunction[] = [
  {
    name: "count",
    signature: "count(*) or count(x)",
    summary: "The number of rows, or of rows where x is not NULL.",
    example: "count(NULL)",
    resolve: (type) => ({ param: type, returns: BIGINT, finish: (_, count) => BigInt(count) }),
  },
  {
    name: "sum",
    signature: "sum(number)",
    summary: "Adds the values in row order.",
    rules: ["sumType", "overflow"],
    example: "sum(2)",
    resolve: sum,
  },
  {
    name: "avg",
    signature: "avg(number)",
    summary: "The mean.",
    rules: ["average"],
    example: "avg(2.5::DECIMAL(4,1))",
    resolve: average,
  },
  {
    name: "min",
    signature: "min(x)",
    summary: "The smallest value.",
    example: "min('a')",
    resolve: extreme(LEAST.name),
  },
  {
    name: "max",
    signature: "max(x)",
    summary: "The largest value.",
    example: "max(7)",
    resolve: extreme(GREATEST.name),
  },
  {
    name: "count_if",
    signature: "count_if(condition)",
    summary: "The number of rows where the condition is TRUE.",
    example: "count_if(1 < 2)",
    resolve: countIf,
  },
  {
    name: "bool_and",
    aliases: ["every"],
    signature: "bool_and(condition)",
    summary: "TRUE if the condition is never FALSE. UNKNOWNs are skipped.",
    example: "bool_and(1 < 2)",
    resolve: ofConditions(extreme(LEAST.name)),
  },
  {
    name: "bool_or",
    signature: "bool_or(condition)",
    summary: "TRUE if the condition is ever TRUE. UNKNOWNs are skipped.",
    example: "bool_or(1 > 2)",
    resolve: ofConditions(extreme(GREATEST.name)),
  },
];
