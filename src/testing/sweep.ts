/** Every operator and type, and the commonest functions, over the columns of src/bench/data.ts. */

const numbers = (count: number, step: number) =>
  Array.from({ length: count }, (_, index) => index * step).join(", ");

function textFunctions(text: string, other: string): string[] {
  return [
    `length(${text})`,
    `upper(${text})`,
    `lower(${text})`,
    `trim(${text})`,
    `ltrim(${text}, 'abs')`,
    `rtrim(${text}, 'xyz1')`,
    `substr(${text}, 3, 5)`,
    `left(${text}, 4)`,
    `right(${text}, 4)`,
    `replace(${text}, 'a', 'AA')`,
    `reverse(${text})`,
    `lpad(${text}, 30, '0')`,
    `rpad(${text}, 12, 'ab')`,
    `split_part(${text}, 'e', 2)`,
    `contains(${text}, 'te')`,
    `strpos(${text}, 'te')`,
    `starts_with(${text}, 'st')`,
    `ends_with(${text}, 'o')`,
    `${text} || '!'`,
    `${text} || ${other}`,
    `concat(${text}, '-', ${other})`,
    `${text} = 'state 3'`,
    `${text} < 'state 2'`,
    `${text} = ${other}`,
    `${text} >= ${other}`,
    `${text} IN ('x', 'state 1', 'state 5', 'state 9', 'foo')`,
    `greatest(${text}, ${other})`,
    `nullif(${text}, 'x')`,
    `COALESCE(${other}, ${text})`,
    `length(upper(substr(${text}, 2)))`,
    `min(${text}), max(${text})`,
  ];
}

const GROUPS: Readonly<Record<string, readonly string[]>> = {
  Integers: ["a + b", "a * b", "-a", "a / j", "a % 7", "i + j", "i * j", "abs(i)", "a = b", "i < j", "a + i"],
  Doubles: [
    ...["x / (z + 1)", "x % 0.125", "x < y", "abs(x)", "floor(x * 100)", "ceil(x * 100)", "round(x * 100)"],
    ...[
      "round(x, 2)",
      "sqrt(z)",
      "power(x, y)",
      "exp(x)",
      "ln(z + 1)",
      "log10(z + 1)",
      "sign(x - 0.5)",
      "isnan(x)",
    ],
  ],
  Decimals: [
    ...["price + cost", "price - 1", "price * cost", "price * 3", "price % cost", "-price", "abs(price)"],
    "price / cost",
    ...["price > cost", "price > 500", "price > 499.5", "round(price, 1)", "floor(price)", "ceil(price)"],
    ...[
      "wide + wide",
      "wide * 2",
      "wide > price",
      "sum(price)",
      "sum(wide)",
      "sum(price * cost)",
      "max(wide)",
    ],
  ],
  Dates: [
    ...["sold < due", "sold >= DATE '2000-01-01'", "sold BETWEEN DATE '1990-01-01' AND DATE '1999-12-31'"],
    ...[
      "year(sold)",
      "quarter(sold)",
      "month(sold)",
      "day(sold)",
      "EXTRACT(DOW FROM sold)",
      "EXTRACT(DOY FROM sold)",
    ],
    ...[
      "date_trunc('month', seen)",
      "date_trunc('week', seen)",
      "date_trunc('hour', seen)",
      "last_day(sold)",
    ],
    ...["weekofyear(sold)", "dayofweek(sold)", "sold + 30", "due - sold", "seen + INTERVAL '36' HOUR"],
    "sold + INTERVAL '1' MONTH",
    "add_months(sold, q)",
    "unix_timestamp(seen)",
    ...["year(seen)", "hour(seen)", "minute(seen)", "second(seen)", "seen > sold", "min(sold), max(seen)"],
  ],
  Casts: [
    ...["CAST(a AS INT)", "CAST(i AS BIGINT)", "CAST(a AS DOUBLE)", "CAST(q AS BOOLEAN)", "CAST(yes AS INT)"],
    "CAST(x * 1000 AS BIGINT)",
    "CAST(price AS BIGINT)",
    ...[
      "CAST(a AS DECIMAL(12,2))",
      "CAST(x AS DECIMAL(12,4))",
      "CAST(price AS DOUBLE)",
      "CAST(wide AS DOUBLE)",
    ],
    ...[
      "CAST(price AS DECIMAL(11,1))",
      "CAST(seen AS DATE)",
      "CAST(sold AS TIMESTAMP)",
      "CAST(a AS VARCHAR)",
    ],
    ...["CAST(price AS VARCHAR)", "CAST(sold AS VARCHAR)", "CAST(yes AS VARCHAR)", "CAST(z + 1 AS VARCHAR)"],
    "CAST(seen AS VARCHAR)",
    ...[
      "CAST(digits AS BIGINT)",
      "CAST(amount AS DOUBLE)",
      "CAST(amount AS DECIMAL(12,2))",
      "CAST(iso AS DATE)",
    ],
    ...["CAST(iso AS TIMESTAMP)", "TRY_CAST(h AS INT)"],
  ],
  "Logic and NULLs": [
    ...["yes AND flag", "yes OR a > b", "NOT yes", "yes IS TRUE", "a IS NULL", "a IS DISTINCT FROM b"],
    ...["COALESCE(a, b)", "COALESCE(x, y, 0)", "nullif(q, 0)", "greatest(a, b)", "least(x, y, z)"],
  ],
  "IN and BETWEEN": [
    ...[
      "q IN (1, 2)",
      `j IN (${numbers(8, 7)})`,
      `a IN (${numbers(100, 997)})`,
      `a NOT IN (${numbers(1000, 13)})`,
    ],
    ...[
      "x IN (0.25, 0.5, 0.75, 1.5, 2.5)",
      "a IN (b, q, j)",
      "a BETWEEN 1000 AND 500000",
      "x NOT BETWEEN y AND z",
    ],
  ],
  CASE: [
    "CASE WHEN a > 500000 THEN CASE WHEN b > 500000 THEN 1 ELSE q END WHEN x > y THEN CASE WHEN q = 0 THEN a ELSE b END END",
    `CASE j % 20 ${Array.from({ length: 20 }, (_, key) => `WHEN ${key} THEN ${key * key}`).join(" ")} END`,
    "CASE WHEN a < 1000 THEN 'low' WHEN a < 500000 THEN 'middle' ELSE 'high' END",
    "CASE WHEN flag THEN h ELSE k END",
    "upper(CASE WHEN flag THEN s ELSE 'none' END)",
    "length(CASE WHEN flag THEN h ELSE k END)",
    "IF(q <> 0, b / q, NULL)",
  ],
  "Text, 25 distinct values": [...textFunctions("u", "s"), "s LIKE '%e 1_'"],
  "Text, all distinct": textFunctions("h", "k"),
  LIKE: [
    ...[
      "h LIKE 'ab%'",
      "h LIKE '%yz'",
      "h LIKE '%a%b%c%'",
      "h LIKE '%f_o%'",
      "h LIKE '_a%z_'",
      "k NOT LIKE '%foo%'",
    ],
    ...["h LIKE '%e%'", "h ILIKE '%FOO%'", "h LIKE '%a!%%' ESCAPE '!'", "h LIKE left(k, 1) || '%'"],
  ],
  Selectivity: [1, 10, 50, 90, 99].map((percent) => `SELECT a, x FROM t WHERE b < ${percent * 10_000}`),
  Aggregates: [
    ...["count(*), count(a)", "sum(a)", "sum(i)", "avg(x)", "avg(a)", "min(a), max(a)", "min(x), max(x)"],
    "sum(x) FILTER (WHERE s = 'x')",
  ],
  "Groups, joins and sorts": [
    "SELECT s, count(*), sum(b) FROM t GROUP BY s ORDER BY s",
    "SELECT q, min(b), max(b) FROM t GROUP BY q ORDER BY q",
    "SELECT max(n) FROM (SELECT count(*) AS n FROM t GROUP BY b) g",
    "SELECT count(DISTINCT h) FROM t",
    "SELECT count(*) FROM t one JOIN t other ON one.a = other.b",
    "SELECT count(*) FROM t WHERE b IN (SELECT a FROM t WHERE q = 0)",
    "SELECT b FROM t ORDER BY b",
    "SELECT h FROM t ORDER BY h",
    "SELECT b FROM t ORDER BY b DESC LIMIT 10",
  ],
};

export const SWEEP = Object.values(GROUPS)
  .flat()
  .map((text) => ({ sql: text.startsWith("SELECT") ? text : `SELECT ${text} FROM t` }));
