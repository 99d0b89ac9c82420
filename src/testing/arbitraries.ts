/** Random tables and well-typed queries over them, drawn from the whole language. */
import fc from "fast-check";
import { SELECTORS } from "../table/table.ts";

const SAMPLES = {
  BOOLEAN: ["true", "false"],
  INT: ["0", "1", "-1", "2", "7", "-13", "65536", "2147483647", "-2147483648"],
  BIGINT: ["0", "1", "-1", "3", "10", "9007199254740993", "9223372036854775807", "-9223372036854775808"],
  DOUBLE: ["0", "-0", "1", "-1.5", "0.1", "2.5", "3e9", "1e300", "NaN", "Infinity", "-Infinity"],
  "DECIMAL(6,2)": ["0", "1", "-3.5", "0.05", "10.25", "9999.99"],
  "DECIMAL(30,4)": ["0", "1", "-0.3333", "12345678901234567890123.4567", "-18446744073709551616"],
  VARCHAR: ["", "a", "A", "ab", "a%", "12", " 5", "2024-02-29", "é", "😀", "～", "straße"],
  DATE: ["1970-01-01", "1969-07-20", "2024-02-29", "9999-12-31"],
  TIMESTAMP: [
    "1970-01-01 00:00:00",
    "1969-12-31 23:59:59.999999999",
    "2024-02-29 00:00:00",
    "2025-06-30 23:59:59.5",
    "0001-01-01 00:00:00.000000001",
    "9999-12-31 23:59:59.999999999",
  ],
};

const TYPES = Object.keys(SAMPLES);
const NUMBERS = ["INT", "BIGINT", "DOUBLE", "DECIMAL(6,2)", "DECIMAL(30,4)"];
const namesOf = (type) => ["a", "b"].map((letter) => `${letter}${TYPES.indexOf(type)}`);

/** Lists can only be selected and tested, so their one column stands apart from TYPES. */
const LIST = "VARCHAR[]";
const LISTS = ["[]", "[null]", '["a"]', '["a","ab"]', '["A",null]', '["12","é","a"]', '[""]'];
const sample = (type) => fc.constantFrom(...(type === LIST ? LISTS : SAMPLES[type]));

/** An integer column's magnitude decides how wide its lanes are. These sit on both sides of where sums and products leave 32 bits. */
const MAGNITUDES = [3, 46_340, 46_341, 2 ** 30 - 1, 2 ** 30, 2 ** 31 - 1];
const within = (magnitude) => fc.constantFrom(0, 1, -1, 2, magnitude, -magnitude).map(String);

const COLUMNS = [...TYPES.flatMap((type) => namesOf(type).map((name) => [name, type])), ["tags", LIST]];

/** A column as it reads, and the same column stored another way, with garbage in every hidden slot. */
function columnPair(name, type, rowCount, magnitude) {
  const value = magnitude && ["INT", "BIGINT"].includes(type) ? within(magnitude) : sample(type);
  const perRow = (item) => fc.array(item, { minLength: rowCount, maxLength: rowCount });
  const shape = fc.constantFrom("flat", "flat", "flat", "no nulls", "constant");
  const parts = [
    shape,
    perRow(value),
    perRow(fc.nat(3)),
    perRow(value),
    fc.boolean(),
    fc.constantFrom("flat", "dictionary"),
    fc.constantFrom(undefined, ...SELECTORS),
  ];
  return fc.tuple(...parts).map(([shape, values, dice, garbage, flag, encoding, selector]) => {
    const isNull = dice.map((die) => die === 0);
    const reads = values.map((value, row) => (isNull[row] && shape !== "no nulls" ? null : value));
    const plain = { name, type, values: shape === "constant" ? reads.map(() => reads[0]) : reads };
    const hidden = { name, type, encoding, selector, isNull };
    if (shape === "no nulls")
      return [plain, flag ? { ...hidden, values, noNulls: true } : { ...plain, noNulls: false }];
    const stored = reads.map((value, row) => value ?? garbage[row]);
    return [plain, { ...hidden, values: stored, isRepeating: shape === "constant", noNulls: false }];
  });
}

/** `plain` and `disguised` are inputs for buildTable that read the same. Long enough to reach the SIMD loops. */
export const tablePair = fc
  .oneof(fc.nat(6), fc.integer({ min: 16, max: 40 }))
  .chain((rowCount) => {
    const magnitudes = fc.oneof(fc.constant(undefined), fc.constantFrom(...MAGNITUDES));
    return fc.tuple(
      ...COLUMNS.map(([name, type]) =>
        magnitudes.chain((magnitude) => columnPair(name, type, rowCount, magnitude)),
      ),
    );
  })
  .map((pairs) => ({
    plain: pairs.map(([plain]) => plain),
    disguised: pairs.map(([, disguised]) => disguised),
  }));

/** sql`${a} + ${b}` is an arbitrary string made from arbitrary strings. */
function sql(texts, ...parts) {
  const drawn = parts.map((part) => (typeof part === "string" ? fc.constant(part) : part));
  return fc.tuple(...drawn).map((values) => String.raw(texts, ...values));
}

const pick = (...choices) => fc.constantFrom(...choices);
const either = (list, make) => pick(...list).chain(make);
const listOf = (item, most) =>
  fc.array(item, { minLength: 1, maxLength: most }).map((items) => items.join(", "));

function constant(type) {
  const typed = sql`CAST('${sample(type)}' AS ${type})`;
  const bare = { BOOLEAN: sample(type), BIGINT: sample(type), VARCHAR: sql`'${sample(type)}'` }[type];
  return fc.oneof(
    { arbitrary: bare ?? typed, weight: 6 },
    { arbitrary: fc.constant(`CAST(NULL AS ${type})`), weight: 1 },
  );
}

/** An expression of exactly this type. */
export function expression(type, depth) {
  const leaf = fc.oneof(
    { arbitrary: pick(...namesOf(type)), weight: 3 },
    { arbitrary: constant(type), weight: 1 },
  );
  if (depth === 0) return leaf;
  const sub = (other) => fc.constant(null).chain(() => expression(other, depth - 1));
  const compound = fc.oneof(fc.oneof(...conditionals(type, sub)), {
    arbitrary: fc.oneof(...operators(type, sub)),
    weight: 2,
  });
  return fc.oneof(leaf, { arbitrary: sql`(${compound})`, weight: 5 });
}

function conditionals(type, sub) {
  const value = sub(type);
  const otherwise = fc.oneof(fc.constant(""), sql`ELSE ${value}`);
  const whens = (when, result) =>
    fc.array(sql`WHEN ${when} THEN ${result}`, { minLength: 1, maxLength: 3 }).map((all) => all.join(" "));
  return [
    sql`CASE ${whens(sub("BOOLEAN"), value)} ${otherwise} END`,
    either(TYPES, (base) => sql`CASE ${sub(base)} ${whens(sub(base), value)} ${otherwise} END`),
    either(TYPES, (base) => sql`CASE ${sub(base)} ${whens(constant(base), constant(type))} END`),
    sql`${pick("COALESCE", "GREATEST", "LEAST")}(${listOf(value, 3)})`,
    sql`${pick("NULLIF", "NVL")}(${value}, ${value})`,
    sql`IF(${sub("BOOLEAN")}, ${value}, ${value})`,
    sql`NVL2(${either(TYPES, sub)}, ${value}, ${value})`,
    sql`TRY_CAST(${sub("VARCHAR")} AS ${type})`,
  ];
}

/** One column against literals, which engines have special paths for. Half are on text or on the list. */
const columnTest = fc
  .oneof(
    pick(["tags", "VARCHAR"], [namesOf("VARCHAR")[0], "VARCHAR"]),
    either(TYPES, (type) => pick([namesOf(type)[0], type])),
  )
  .chain(([name, type]) => {
    const value = NUMBERS.includes(type)
      ? fc.oneof(constant(type), pick("1.5", "1.0", "3000000000"))
      : constant(type);
    const not = pick("", "NOT");
    const comparison = pick("=", "=", "<>", "<", "<=", ">", ">=");
    return fc.oneof(
      sql`${name} ${comparison} ${value}`,
      sql`${value} ${comparison} ${name}`,
      sql`${name} ${not} IN (${listOf(value, 4)})`,
      sql`${name} ${not} BETWEEN ${value} AND ${value}`,
      sql`${name} IS ${not} NULL`,
      ...(type === "VARCHAR"
        ? [sql`${name} ${not} ${pick("LIKE", "ILIKE")} ${pick("'a%'", "'_'", "NULL")}`]
        : []),
    );
  });

/** A tree of AND, OR, NOT and IS over column tests. */
export function filterTree(depth) {
  if (depth === 0) return columnTest;
  const sub = sql`(${fc.constant(null).chain(() => filterTree(depth - 1))})`;
  return fc.oneof(
    columnTest,
    sql`${sub} ${pick("AND", "OR")} ${sub}`,
    sql`${sub} OR ${fc.oneof(sub, constant("BOOLEAN"))} OR ${sub}`,
    sql`NOT ${sub}`,
    sql`${sub} IS ${pick("", "NOT")} ${pick("TRUE", "FALSE")}`,
  );
}

function operators(type, sub) {
  const [value, text, truth] = [sub(type), sub("VARCHAR"), sub("BOOLEAN")];
  const number = either(NUMBERS, sub);
  const not = pick("", "NOT");
  const cast = (operand) => sql`${pick("CAST", "TRY_CAST", "TRY_CAST")}(${operand} AS ${type})`;
  const arithmetic = [
    cast(sql`${value} ${pick("+", "-", "*", "/", "%")} ${fc.oneof(value, value, number)}`),
    cast(sql`${pick("- ", "abs", "floor", "ceil", "round")}(${value})`),
    cast(number),
  ];
  const comparison = pick("=", "<>", "<", "<=", ">", ">=", "<=>", "IS DISTINCT FROM");
  switch (type) {
    case "BOOLEAN":
      return [
        either(TYPES, (other) => sql`${sub(other)} ${comparison} ${sub(other)}`),
        either(TYPES, (other) => sql`${pick(...namesOf(other))} ${comparison} ${constant(other)}`),
        sql`${number} ${comparison} ${number}`,
        sql`${truth} ${pick("AND", "OR")} ${truth}`,
        sql`${truth} ${pick("AND", "OR")} ${truth} ${pick("AND", "OR")} ${truth}`,
        sql`NOT ${truth}`,
        sql`${truth} IS ${not} ${pick("TRUE", "FALSE", "UNKNOWN")}`,
        sql`${either(TYPES, sub)} IS ${not} NULL`,
        either(
          TYPES,
          (other) =>
            sql`${sub(other)} ${not} IN (${fc.oneof(listOf(sub(other), 3), listOf(constant(other), 6))})`,
        ),
        either(TYPES, (other) => sql`${sub(other)} ${not} BETWEEN ${sub(other)} AND ${sub(other)}`),
        sql`${text} ${not} ${pick("LIKE", "ILIKE")} ${fc.oneof(text, pick("'a%'", "'%a%'", "'_'", "'%e'", "'%a_e'"))}`,
        sql`${pick("starts_with", "ends_with")}(${text}, ${text})`,
        columnTest,
        sql`isnan(${sub("DOUBLE")})`,
      ];
    case "VARCHAR":
      return [
        sql`${text} || ${text}`,
        sql`concat(${listOf(either(TYPES, sub), 3)})`,
        sql`${pick("upper", "lower", "trim", "ltrim", "rtrim", "reverse")}(${text})`,
        sql`${pick("substr", "left", "right")}(${text}, ${sub("BIGINT")})`,
        sql`substr(${text}, ${sub("INT")}, ${pick("0", "1", "2")})`,
        sql`replace(${text}, ${text}, ${text})`,
        cast(either(TYPES, sub)),
      ];
    case "DATE":
    case "TIMESTAMP":
      return [cast(either(["DATE", "TIMESTAMP", "BIGINT"], sub))];
    case "INT": {
      const field = pick("YEAR", "QUARTER", "MONTH", "DAY", "DOY", "DOW", "HOUR", "MINUTE", "SECOND");
      return [
        ...arithmetic,
        sql`length(${text})`,
        sql`strpos(${text}, ${text})`,
        sql`EXTRACT(${field} FROM ${either(["DATE", "TIMESTAMP"], sub)})`,
      ];
    }
    case "DOUBLE":
      return [
        ...arithmetic,
        sql`${pick("exp", "ln", "log10", "signum", "sqrt")}(${number})`,
        sql`power(${value}, ${value})`,
      ];
    default:
      return arithmetic;
  }
}

/** A CASE or a COALESCE at the root. */
export const anyCase = either(TYPES, (type) => {
  const sub = (other) => fc.nat(2).chain((depth) => expression(other, depth));
  return fc.oneof(...conditionals(type, sub).slice(0, 3), sql`COALESCE(${listOf(sub(type), 3)})`);
});

function aggregate(depth) {
  const call = fc.oneof(
    fc.constant("count(*)"),
    sql`${pick("count", "min", "max")}(${either(TYPES, (type) => expression(type, depth))})`,
    sql`${pick("sum", "avg")}(${either(NUMBERS, (type) => expression(type, depth))})`,
    sql`${pick("sum", "sum", "avg", "count", "min")}(CASE WHEN ${expression("BOOLEAN", depth)} THEN ${either(NUMBERS, (type) => expression(type, depth))} ${pick("", "ELSE 0", "ELSE -0.0", "ELSE 1")} END)`,
  );
  return fc.oneof(call, sql`${call} FILTER (WHERE ${expression("BOOLEAN", depth)})`);
}

export const anyQuery = fc.integer({ min: 1, max: 3 }).chain((depth) => {
  const where = fc.oneof(fc.constant(""), sql`WHERE ${expression("BOOLEAN", depth)}`);
  const items = listOf(
    either(TYPES, (type) => expression(type, depth)),
    2,
  );
  const limit = pick("", "", "", "", "", "LIMIT 3", "LIMIT 2 OFFSET 3");
  return fc.oneof(
    { arbitrary: sql`SELECT ${items} FROM t ${where} ${limit}`, weight: 3 },
    sql`SELECT ${listOf(aggregate(depth - 1), 2)} FROM t ${where}`,
  );
});

/** Fixed, so that a run is repeatable. Set SEED and RUNS to explore further. */
export function seeded(numRuns) {
  return { seed: Number(process.env.SEED ?? 1), numRuns: Number(process.env.RUNS ?? numRuns) };
}
