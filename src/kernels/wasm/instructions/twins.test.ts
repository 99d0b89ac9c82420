/** Holds each lane function to its scalar definition, on values that the engines' own property tests do not reach. */

import "../../../values/regex-engine.ts";
import fc from "fast-check";
import { expect, test } from "vitest";
import { contestedSites } from "../../../analysis/dialects/causes.ts";
import { bindWatched } from "../../../analysis/dialects/trials.ts";
import { DIALECT_IDS } from "../../../dialects/dialect.ts";
import { lowerIn } from "../../../engines/shared/rewrites.ts";
import { bindStatement } from "../../../sql/bind.ts";
import { evaluateConstant } from "../../../sql/evaluate.ts";
import { columnsOf } from "../../../sql/expression.ts";
import { buildTable, storeValues } from "../../../table/build.ts";
import {
  constantVector,
  firstRows,
  listRows,
  selectedRows,
  valueReader,
  vectorOf,
} from "../../../table/vector.ts";
import { seeded } from "../../../testing/arbitraries.ts";
import { tenTo } from "../../../values/decimal.ts";
import { attempt, QueryError } from "../../../values/errors.ts";
import { applyOperation } from "../../../values/operation.ts";
import { formatDate, formatTimestamp, NANOS_PER_DAY } from "../../../values/time.ts";
import { BOOLEAN } from "../../../values/types.ts";
import { apply } from "../../compute/apply.ts";
import { RowFailure } from "../../compute/lift.ts";
import { Memory, standaloneArena } from "../../memory/memory.ts";
import { Mask } from "../../select/mask.ts";
import { operatorFor, specializedArgument } from "./index.ts";

const spelled = (letters, maxLength) =>
  fc.string({ unit: fc.constantFrom(...letters), maxLength, size: "max" });
const bits = (count) => fc.bigInt(-(2n ** BigInt(count - 1)), 2n ** BigInt(count - 1) - 1n);
const digits = (precision) =>
  fc.integer({ min: 1, max: precision }).chain((length) => fc.bigInt(1n - tenTo(length), tenTo(length) - 1n));
const days = fc.oneof(
  fc.integer({ min: -719_528, max: 2_932_896 }),
  fc.integer({ min: -30_000, max: 30_000 }),
);
const nanos = fc.oneof(
  bits(64),
  fc.tuple(days, fc.bigInt(0n, NANOS_PER_DAY - 1n)).map(([day, rest]) => BigInt(day) * NANOS_PER_DAY + rest),
  ...[3, 6, 9].map((zeros) => bits(34).map((count) => (count * tenTo(zeros)) / 2n)),
);
const near = (center) => fc.bigInt(-2n, 2n).map((offset) => center + offset);
const damaged = (text) =>
  fc
    .tuple(text, fc.nat(40), spelled("0139-: Tx", 1))
    .map(([whole, at, patch]) => whole.slice(0, at) + patch + whole.slice(at + 1));

/** Each column's type and values. */
const COLUMNS = {
  t: ["BOOLEAN", fc.boolean()],
  i: ["INT", fc.oneof(fc.integer(), fc.integer({ min: -3, max: 3 }))],
  n: ["BIGINT", fc.oneof(bits(64), digits(18), bits(4), near(2n ** 31n), near(-(2n ** 31n)))],
  c: ["BIGINT", fc.oneof(fc.bigInt(-5n, 45n), fc.bigInt(-5n, 45n), bits(64))],
  small: ["INT", fc.integer({ min: -2, max: 45 })],
  x: [
    "DOUBLE",
    fc.oneof(
      fc.double(),
      fc.double({ min: 1e-3, max: 1e30 }),
      fc.integer().map((n) => n / 200),
      fc.tuple(digits(17), fc.nat(20)).map(([whole, places]) => Number(`${whole}5e-${places}`)),
      fc.constantFrom(0.49999999999999994, 0.5, -0, Number.NaN),
    ),
  ],
  p: ["DECIMAL(9,2)", digits(9)],
  q: ["DECIMAL(18,5)", digits(18)],
  w: ["DECIMAL(25,4)", digits(25)],
  v: [
    "DECIMAL(38,10)",
    fc.oneof(digits(38), near(2n ** 63n), near(-(2n ** 64n)), near(2n ** 100n + 2n ** 47n)),
  ],
  d: ["DATE", days],
  m: ["TIMESTAMP", nanos],
  s: [
    "VARCHAR",
    fc.oneof(
      spelled("ab", 50),
      spelled("aAb zZ@[`{%_\\", 20),
      spelled("ab é😀", 40),
      spelled("ab", 2),
      spelled("ab \n", 6),
      spelled("aaab/", 200),
      spelled("aAbéÉяЯ東ếẾ", 90),
      spelled("aAßẞΣσςıİſKkǅ𐐀ΐΐ", 5),
    ),
  ],
  k: ["VARCHAR", fc.oneof(spelled("ab", 3), spelled("a é", 2), spelled("ab", 20))],
  like: ["VARCHAR", fc.oneof(spelled("ab%%_", 7), spelled("aA%_\\é!", 5))],
  number: [
    "VARCHAR",
    fc.oneof(
      spelled("0123456789", 21),
      spelled("00129.-+e", 6),
      fc.integer().map((n) => String(n / 1000)),
    ),
  ],
  junk: [
    "VARCHAR",
    fc.oneof(
      spelled("01 .-_xeNanf/\u00a0", 4),
      fc.constantFrom("", "NaN", "-inf", "1d", " 2024-01-05x", "2024"),
    ),
  ],
  real: [
    "DOUBLE",
    fc.oneof(
      fc
        .tuple(bits(54), fc.integer({ min: -76, max: 2 }))
        .map(([whole, shift]) => Number(whole) * 2 ** shift),
      fc.tuple(digits(16), fc.nat(18)).map(([whole, places]) => Number(`${whole}e-${places}`)),
      fc.integer({ min: -20, max: 55 }).map((exponent) => 2 ** exponent),
    ),
  ],
  time: [
    "VARCHAR",
    fc.oneof(
      damaged(days.map(formatDate)),
      damaged(nanos.map((n) => formatTimestamp(n - (n % tenTo(9)), "plain"))),
    ),
  ],
};

const NUMBERS = ["i", "n", "x", "p", "q", "w", "v"];
const DECIMALS = ["p", "q", "w", "v"];
const TARGETS = ["INT", "BIGINT", "DOUBLE", "DECIMAL(7,1)", "DECIMAL(18,6)", "DECIMAL(30,15)"];
const FIELDS = ["YEAR", "QUARTER", "MONTH", "WEEK", "DAY", "DOY", "DOW", "HOUR", "MINUTE", "SECOND"];
const cross = (lefts, rights, make) => lefts.flatMap((left) => rights.map((right) => make(left, right)));
const casts = (operands, types) => cross(operands, types, (operand, type) => `CAST(${operand} AS ${type})`);

const CALLS = [
  ...cross(
    [...NUMBERS, "t", "s", "m"],
    ["=", "<>", "<", "<=", ">", ">="],
    (a, operator) => `${a} ${operator} ${a}`,
  ),
  ...cross(["i", "n", "x"], ["+", "-", "*", "/"], (a, operator) => `${a} ${operator} ${a}`),
  ...cross(DECIMALS, ["+", "-", "*", "/", "%"], (a, operator) => [
    `${a} ${operator} ${a}`,
    `p ${operator} ${a}`,
  ]).flat(),
  ...cross(NUMBERS, ["-", "abs", "floor", "ceil", "round"], (a, name) => `${name}(${a})`),
  ...[
    "i % i",
    "d + c",
    "d - n",
    "d - d",
    "i & i",
    "n | n",
    "datediff(d, d)",
    ...cross(
      ["/", "%"],
      [0, -1, 1, 3, -7, 65_537, -(2 ** 31)],
      (operator, divisor) => `i ${operator} CAST(${divisor} AS INT)`,
    ),
    "n % n",
    "x % x",
    "x % 0.1",
    "exp(x)",
    "ln(x)",
    "power(x, x)",
    "round(x, c)",
    "round(x, 2)",
    "round(q, 2)",
    "round(w, c)",
    "sqrt(x)",
    "sign(x)",
    "isnan(x)",
  ],
  ...casts(NUMBERS, TARGETS),
  ...casts(["i", "n", "x"], ["BOOLEAN"]),
  ...casts(["t", "d"], ["INT", "BIGINT"]),
  ...casts(["m"], ["BIGINT", "DOUBLE"]),
  ...casts(["t", "i", "n", "p", "q", "w", "d", "m", "x", "real"], ["VARCHAR"]),
  ...["INT", "DOUBLE", "DECIMAL(7,1)", "DATE", "TIMESTAMP"].map((type) => `TRY_CAST(junk AS ${type})`),
  ...casts(["number"], TARGETS),
  ...casts(["time", "d", "m", "n"], ["DATE", "TIMESTAMP"]),
  ...[
    "TRY_CAST(number AS INT)",
    "TRY_CAST(s AS DOUBLE)",
    "TRY_CAST(time AS DATE)",
    "TRY_CAST(v AS DECIMAL(9,2))",
  ],
  ...cross(FIELDS, ["d", "m"], (field, time) => `EXTRACT(${field} FROM ${time})`),
  ...[
    "year(d)",
    "hour(m)",
    "i IN (0, 1, -3, 7)",
    "n IN (0, 1, 2147483648, -2)",
    "x IN (0.0, 0.5, 'NaN'::DOUBLE)",
  ],
  "s IN ('aa', 'ab', 'abababab', 'aaaaaaaaa')",
  "k IN ('', 'a', 'ab', 'aba', 'é')",
  ...["length", "ascii", "upper", "lower", "trim", "ltrim", "rtrim", "reverse"].map((name) => `${name}(s)`),
  ...["trim", "ltrim", "rtrim", "strpos", "starts_with", "ends_with"].map((name) => `${name}(s, k)`),
  ...[
    "substr(s, c)",
    "substr(s, c, c)",
    "substr(s, 2, c)",
    "left(s, c)",
    "right(s, c)",
    "s || k",
    "replace(s, k, k)",
  ],
  ...cross(
    ["LIKE", "NOT LIKE", "ILIKE"],
    ["like", "like ESCAPE '!'", "like ESCAPE '%'"],
    (name, pattern) => `s ${name} ${pattern}`,
  ),
  ...cross(["lpad", "rpad"], ["", ", k", ", '0'"], (name, fill) => `${name}(s, small${fill})`),
  ...[
    "split_part(s, k, small)",
    "split_part(s, k, c)",
    "repeat(k, small)",
    "contains(s, k)",
    "octet_length(s)",
    "concat(s, k, s)",
  ],
  ...["year", "quarter", "month", "week", "day", "minute"].map((unit) => `date_trunc('${unit}', m)`),
  ...cross(
    ["d +", "m -"],
    ["13 months", "-90 days", "-5 hours", "1 year 36 hours"],
    (time, length) => `${time} INTERVAL '${length}'`,
  ),
  ...["weekofyear", "dayofweek", "dayofyear", "last_day", "to_date"].map((name) => `${name}(d)`),
  ...["add_months(d, c)", "date_add(d, i)", "date_sub(d, i)", "unix_timestamp(m)"],
  ...["p / i", "v / p", "v * w", "v - w", "q / 3"],
  "s NOT LIKE '%aab%'",
  ...[
    "%aab%",
    "%a%",
    "%abbabab%",
    "%é%",
    "ab%",
    "%ba",
    "ab",
    "",
    "%",
    "a%a",
    "%ab%ba%",
    "%a_b%",
    "_%é_%__",
    "%_aa_b_%/%b",
    "%aaaaaaaaab_a%",
    "%__%a",
    "%\\_%",
  ].map((pattern) => `s LIKE '${pattern}'`),
  ...["%aÉ%", "Я_%", "%Ế%b", "%k%", "%σ", "%ẞ%", "%i%", "%s", "k%", "%_Sk", "%__"].map(
    (pattern) => `s ILIKE '${pattern}'`,
  ),
  ...[
    "^ab",
    "a/$",
    "ab+\\b",
    "éa|éb",
    "é",
    "a[bé]+a$",
    "^(a|b{2,3})*$",
    "\\bab?\\b",
    "(?i)É.Я",
    "\\pL\\PL",
    "[^a]😀",
    "(?m)^b.$",
  ].map((pattern) => `regexp_like(s, '${pattern}')`),
  ...[
    "s ~ 'a.*b'",
    "s !~ 'ab'",
    "s ~* 'k|ß'",
    "regexp_replace(s, 'b{3}', k)",
    "regexp_extract(s, '(b)a{3}')",
  ],
  "s NOT ILIKE '%b_a%'",
  ...["%Y-%m-%d %H:%M:%S", "%a %-d %B %y, %I%p é %j"].map((format) => `strftime(m, '${format}')`),
];

const table = buildTable(Object.entries(COLUMNS).map(([name, [type]]) => ({ name, type, values: [] })));

const selecting = (sql) => `SELECT ${sql.replace(/\b(like|time|number)\b/g, "`$1`")} FROM t`;

function callOf(sql, dialect) {
  const { expr } = bindStatement(table, selecting(sql), { dialect }).query.items[0];
  if (expr.implicit) return expr.args[0];
  if (expr.kind !== "in") return expr;
  const items = expr.args
    .slice(1)
    .map((item) => ({ ...item, kind: "literal", value: evaluateConstant(item) }));
  return lowerIn({ ...expr, args: [expr.args[0], ...items] }, undefined, 1);
}

/** An argument's values. One that the binder cast gets those of a column of the new type, or else is cast. */
function valuesFor(arg) {
  const [index] = columnsOf(arg);
  if (index === undefined) return fc.constant(evaluateConstant(arg));
  const values = COLUMNS[table.columns[index].name][1];
  const typed =
    arg.kind === "column" ? values : values.map((value) => applyOperation(arg.operation, [value]));
  return fc.option(typed, { freq: 10 });
}

function rowsOfShape(shape, isWanted) {
  const truth = vectorOf(BOOLEAN, isWanted);
  const mask = Mask.all(standaloneArena(), isWanted.length).where(truth, true);
  return shape === "mask" ? mask : selectedRows(Int32Array.from(listRows(mask)));
}

/** Where a dialect consults no rule that it has of its own, the call is DataFusion's again. */
const OTHER_CALLS = DIALECT_IDS.slice(1).flatMap((dialect) =>
  CALLS.filter((sql) => {
    const question = { tables: table, sql: selecting(sql) };
    const [ours, theirs] = ["datafusion", dialect].map((id) => ({
      dialect: id,
      ...bindWatched(question, { dialect: id }),
    }));
    if (contestedSites(ours, theirs).length === 0) return false;
    const call = attempt(() => callOf(sql, dialect));
    if (call instanceof QueryError) return false;
    const isOfColumns = call.args.every(
      (arg) => arg.kind === "column" || columnsOf(arg).length === 0 || !arg.operation.canFail,
    );
    const special = call.args[specializedArgument(call.operation)];
    const constant = special && columnsOf(special).length === 0 ? evaluateConstant(special) : undefined;
    return isOfColumns && operatorFor(call.operation, constant) !== undefined;
  }).map((sql) => [sql, dialect]),
);

test.each([...CALLS.map((sql) => [sql, "datafusion"]), ...OTHER_CALLS])("%s in %s", (sql, dialect) => {
  const { operation, args } = callOf(sql, dialect);
  const rowsOfArgs = fc.array(fc.tuple(...args.map(valuesFor)), {
    minLength: 40,
    maxLength: 150,
    size: "max",
  });
  const shapes = fc.constantFrom("dense", "selection", "mask");
  const hasText = args.some((arg) => arg.type.kind === "VARCHAR" && columnsOf(arg).length > 0);
  const property = fc.property(rowsOfArgs, shapes, fc.boolean(), (mixed, shape, isAscii) => {
    const inAscii = (value, index) =>
      typeof value === "string" && columnsOf(args[index]).length > 0
        ? value.replace(/\P{ASCII}/gu, "b")
        : value;
    const drawn = hasText && isAscii ? mixed.map((row) => row.map(inAscii)) : mixed;
    const fails = (values) => attempt(() => applyOperation(operation, values)) instanceof QueryError;
    const vectorsOf = (rows) =>
      args.map(({ type }, index) => {
        const values = rows.map((row) => row[index]);
        return columnsOf(args[index]).length > 0
          ? storeValues(type, values, "flat")
          : constantVector(type, drawn[0][index]);
      });
    const given = shape === "dense" ? drawn.filter((values) => !fails(values)) : drawn;
    const vectors = vectorsOf(given);
    const memory = new Memory();
    const arena = memory.batch;
    expect(operatorFor(operation, drawn[0][specializedArgument(operation)] ?? undefined)).toBeDefined();
    // Only a column that stays is looked over to see if it is all ASCII.
    for (const { dictionary } of vectors)
      if (dictionary.kind === "utf8") memory.keepResident(dictionary.bytes);

    // Whatever a kernel forgets to write, it finds dirty.
    arena.allocate(Uint8Array, 2 ** 16).fill(0xa5);
    memory.beginBatch(given.length);
    try {
      const isWanted = given.map((values, row) => row % 7 !== 3 && !fails(values));
      const rows = shape === "dense" ? firstRows(given.length) : rowsOfShape(shape, isWanted);
      const read = valueReader(apply(arena, operation, vectors, rows));
      const answers = (answer) => listRows(rows).map((row) => [given[row], answer(row)]);
      expect(answers(read)).toEqual(answers((row) => applyOperation(operation, given[row])));
      for (const failing of drawn.filter(fails).slice(0, 8))
        expect(() => apply(arena, operation, vectorsOf([failing]), firstRows(1))).toThrow(RowFailure);
    } finally {
      memory.release();
    }
  });
  fc.assert(property, { ...seeded(dialect === "datafusion" ? 6 : 2), endOnFailure: true });
});
