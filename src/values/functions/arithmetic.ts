import { asDecimal, commonType, wholeDigits, widerDecimal } from "../coercion.ts";
import { fitsPrecision, rescale, tenTo } from "../decimal.ts";
import { QueryError } from "../errors.ts";
import { type CallSite, type Operation, overflow, type ScalarFunction } from "../operation.ts";
import {
  BIGINT,
  type Datum,
  type DecimalType,
  DOUBLE,
  decimal,
  isInteger,
  isNumeric,
  isTemporal,
  MAX_PRECISION,
  type SqlType,
  typeName,
} from "../types.ts";

type Resolved = Omit<Operation, "name">;

/** One operator, for each family of numbers. */
interface Arithmetic {
  readonly double: (a: number, b: number) => number;
  /** The true result. The operation then wraps it to 32 or 64 bits, or refuses it. */
  readonly integer: (a: bigint, b: bigint) => bigint;
  readonly decimal: (a: DecimalType, b: DecimalType) => DecimalRule;
}

interface DecimalRule {
  readonly returns: DecimalType;
  readonly digits: (a: bigint, b: bigint) => bigint;
}

function operandTypes(types: readonly SqlType[]): SqlType[] | undefined {
  if (!types.every((type) => isNumeric(type) || type.kind === "NULL")) return undefined;
  if (types.some((type) => type.kind === "DOUBLE")) return types.map(() => DOUBLE);
  const common = commonType(types, "result");
  // Decimals keep their own scales, which the result's type is made from.
  if (common.kind === "DECIMAL") return types.map((type) => asDecimal(type.kind === "NULL" ? common : type));
  return types.map(() => (common.kind === "NULL" ? BIGINT : common));
}

function wrapping(params: SqlType[], exact: (...args: bigint[]) => bigint): Resolved {
  const [returns] = params;
  const apply =
    returns.kind === "INT"
      ? (a: number, b = 0) => Number(BigInt.asIntN(32, exact(BigInt(a), BigInt(b))))
      : (a: bigint, b: bigint) => BigInt.asIntN(64, exact(a, b));
  return { params, returns, apply, exact };
}

function resolveArithmetic(rule: Arithmetic, types: readonly SqlType[]): Resolved | undefined {
  const params = operandTypes(types);
  if (params?.length !== 2) return undefined;
  const [left, right] = params;
  if (left.kind === "DOUBLE") return { params, returns: DOUBLE, apply: rule.double };
  if (left.kind !== "DECIMAL" || right.kind !== "DECIMAL") return wrapping(params, rule.integer);

  const { returns, digits } = rule.decimal(left, right);
  const apply = (a: bigint, b: bigint) => {
    const result = digits(a, b);
    if (!fitsPrecision(result, returns.precision)) throw overflow(typeName(returns));
    return result;
  };
  return { params, returns, apply, canFail: returns.precision === MAX_PRECISION };
}

/** Runs `integer` on two decimals brought to one scale. */
function aligned(a: DecimalType, b: DecimalType, integer: Arithmetic["integer"]): DecimalRule["digits"] {
  const scale = Math.max(a.scale, b.scale);
  return (x, y) => integer(rescale(x, a.scale, scale), rescale(y, b.scale, scale));
}

function additive(double: Arithmetic["double"], integer: Arithmetic["integer"]): ScalarFunction["resolve"] {
  const rule: Arithmetic = {
    double,
    integer,
    decimal: (a, b) => {
      const { precision, scale } = widerDecimal(a, b);
      return { returns: decimal(precision + 1, scale), digits: aligned(a, b, integer) };
    },
  };
  return ({ types }) => {
    if (types.some(isTemporal)) {
      throw new QueryError(
        "unsupported",
        "arithmetic on dates is not supported; CAST a DATE to INT to count days",
      );
    }
    return resolveArithmetic(rule, types);
  };
}

const MULTIPLY: Arithmetic = {
  double: (a, b) => a * b,
  integer: (a, b) => a * b,
  decimal: (a, b) => {
    if (a.scale + b.scale > MAX_PRECISION) {
      throw new QueryError("type", "the product would have over 38 decimal places; CAST one side to fewer");
    }
    return { returns: decimal(a.precision + b.precision + 1, a.scale + b.scale), digits: (x, y) => x * y };
  },
};

const DIVIDE: Arithmetic = {
  double: (a, b) => a / b,
  integer: (a, b) => a / b,
  decimal: (a, b) => {
    const scale = Math.min(a.scale + 4, MAX_PRECISION);
    const shift = tenTo(scale - a.scale + b.scale);
    return { returns: decimal(wholeDigits(a) + b.scale + scale, scale), digits: (x, y) => (x * shift) / y };
  },
};

const REMAINDER: Arithmetic = {
  double: (a, b) => a % b,
  integer: (a, b) => a % b,
  decimal: (a, b) => {
    const scale = Math.max(a.scale, b.scale);
    const returns = decimal(Math.min(wholeDigits(a), wholeDigits(b)) + scale, scale);
    return { returns, digits: aligned(a, b, REMAINDER.integer) };
  },
};

function resolveDivision(rule: Arithmetic, { types, dialect }: CallSite): Resolved | undefined {
  const plain = resolveArithmetic(rule, types);
  if (!plain) return undefined;
  if (dialect === "hive" && rule === DIVIDE && isInteger(plain.returns)) {
    return resolveDivision(rule, { types: [DOUBLE, DOUBLE], literals: [], dialect });
  }
  const divide = plain.apply as (a: Datum, b: Datum) => Datum;
  if (dialect === "hive") {
    const apply = (a: Datum, b: Datum) => (Number(b) === 0 ? null : divide(a, b));
    return { ...plain, apply, exact: undefined, makesNulls: true };
  }
  if (plain.returns.kind === "DOUBLE") return plain;

  const apply = (a: Datum, b: Datum) => {
    if (Number(b) === 0) throw new QueryError("divide-by-zero", "division by zero");
    const result = divide(a, b);
    // Only MIN / -1 leaves the integers, and it wraps back to MIN.
    const wrapped = rule === DIVIDE && plain.exact && Number(b) === -1 && result === a && Number(a) !== 0;
    if (wrapped) throw overflow(typeName(plain.returns));
    return result;
  };
  return { ...plain, apply, exact: undefined, canFail: true };
}

export const ARITHMETIC: readonly ScalarFunction[] = [
  {
    name: "+",
    signature: "number + number",
    summary: "Adds. Integers wrap around.",
    example: "9223372036854775807 + 1",
    resolve: additive(
      (a, b) => a + b,
      (a, b) => a + b,
    ),
  },
  {
    name: "-",
    signature: "number - number",
    summary: "Subtracts. Integers wrap around.",
    example: "0.3 - 0.1",
    resolve: additive(
      (a, b) => a - b,
      (a, b) => a - b,
    ),
  },
  {
    name: "*",
    signature: "number * number",
    summary: "Multiplies. Integers wrap around.",
    example: "1.5::DECIMAL(3,1) * 3",
    resolve: ({ types }) => resolveArithmetic(MULTIPLY, types),
  },
  {
    name: "/",
    signature: "number / number",
    summary: "Divides. Integers and decimals truncate, and fail on a zero divisor.",
    example: "7 / 2",
    resolve: (call) => resolveDivision(DIVIDE, call),
  },
  {
    name: "%",
    aliases: ["mod"],
    signature: "number % number",
    summary: "The remainder, with the dividend's sign. Integers and decimals fail on a zero divisor.",
    example: "-7 % 2",
    resolve: (call) => resolveDivision(REMAINDER, call),
  },
  {
    name: "unary -",
    signature: "-number",
    summary: "Negates. The smallest integer wraps to itself.",
    example: "-(2 + 3)",
    resolve: ({ types }) => {
      const params = operandTypes(types);
      if (!params) return undefined;
      if (isInteger(params[0])) return wrapping(params, (a) => -a);
      return { params, returns: params[0], apply: (a: number | bigint) => -a };
    },
  },
];
