import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { DIALECTS } from "../../dialects/index.ts";
import { buildTable, importSql, query, verify } from "../../index.ts";
import { seeded } from "../../testing/arbitraries.ts";
import { carryBack } from "./carry-back.ts";
import { isMeantFor, missingColumns, viewOf } from "./page.ts";
import { preparePart } from "./prepare.ts";
import { readScript } from "./script.ts";
import { offsetInSql, spanInText } from "./source-map.ts";

const MODEL = `{{ config(materialized='table') }}
with orders as (
    select o.*, row_number() over (partition by o.buyer_id order by o.placed_at) as order_no
    from {{ ref('stg_orders') }} o
    where o.placed_at >= '{{ var('since') }}' and not o.is_test
)
select
    case
        when buyer.tier in ('gold', 'silver') and orders.order_no = 1 then 'new premium'
        when util.is_holiday(orders.placed_at::date) then 'holiday'
        {% if var('gaps') %} when orders.paid_at is null then 'open'
        {% else %} when if(orders.total > 5, 1, 0) = 1 then 'large' {% endif %}
        else buyer.tier
    end as segment,
    case when sum(orders.total) >= 100 then 'high' else 'low' end as band
from orders left join {{ source('crm', 'buyers') }} as buyer on buyer.buyer_id = orders.buyer_id
group by 1 having count(*) > 1`;

const JOB = `SET hive.exec.parallel = true;
INSERT OVERWRITE TABLE \${target} PARTITION (dt = '\${day}')
SELECT /*+ MAPJOIN(x) */ CASE WHEN e.device.os RLIKE '^(ios|android)' THEN "mobile" ELSE e.tags['kind'] END AS bucket
FROM logs.events e LATERAL VIEW explode(e.items) x AS item
WHERE e.year = \${year} AND datediff(e.seen, e.signed_up) BETWEEN 1 AND 30
DISTRIBUTE BY bucket;`;

const SCRIPT = `statement ok
CREATE TABLE items (id SERIAL PRIMARY KEY, qty INT, note TEXT DEFAULT 'none');

statement ok
INSERT INTO items (qty) VALUES (1), (NULL), (7)

statement error
INSERT INTO items (qty) VALUES (99)

query IT
SELECT id, note FROM items WHERE qty > 0
----
1 none
3 none

statement ok
UPDATE items SET qty = qty * 2 WHERE id = 3

statement ok
DELETE FROM items WHERE qty = 1

query I
SELECT qty FROM items
----
NULL
14
`;

const cut = (text, { start, end }) => text.slice(start, end);
const rowsOf = (part) => query(part.tables, part.sql, part).toText();
const only = async (text, options) =>
  (await importSql(text, options)).parts.findLast(({ span }) => span.start === 0);

describe("finding the parts", () => {
  test("in a model, with both branches of its tags", async () => {
    const { parts, failed } = await importSql(MODEL);
    expect(parts.map(({ label, line }) => `${line} ${label}`)).toEqual([
      "2 Whole query",
      "5 WHERE",
      "8 CASE … AS segment",
      "12 IF",
      "15 CASE … AS band",
      "16 ON",
      "17 HAVING",
    ]);
    expect(failed).toEqual([]);
    expect(Object.keys(parts[0].tables)).toEqual(["stg_orders", "buyers"]);
  });

  test("one that cannot run says why, and the others still do", async () => {
    const { parts, failed } = await importSql(JOB);
    expect(parts.map(({ kind }) => kind)).toEqual(["case", "where"]);
    expect(failed.map(({ error }) => [error.message, cut(JOB, error.span)])).toEqual([
      ["LATERAL is not supported", "LATERAL"],
    ]);
  });

  test.each([
    [
      "a function's body",
      "CREATE FUNCTION f() RETURNS int AS $$ BEGIN SELECT a INTO v FROM t WHERE a > 1; END $$ LANGUAGE plpgsql",
    ],
    ["a program's string", 'df = spark.sql("""\nSELECT a FROM t WHERE a > 1\n""")'],
    ["a shell script", '#!/bin/bash\nhive -e "\nSELECT a FROM t\nWHERE a > 1\n"'],
    [
      "a message",
      "Here's my query, where it hurts:\n```sql\nSELECT a FROM t WHERE a > 1\n```\nIn this case it's slow.",
    ],
    ["a prompt", "shop=# SELECT a FROM t\nshop-# WHERE a > 1;"],
    ["a view", "CREATE OR REPLACE VIEW v WITH (x = 1) AS (SELECT a FROM t WHERE a > 1)"],
    [
      "an INSERT after WITH",
      "WITH u AS (SELECT a FROM t WHERE a > 1) INSERT INTO v SELECT * FROM u ON CONFLICT DO NOTHING",
    ],
    ["batches", "SELECT [a] FROM [dbo].[t] WHERE a > 1\r\nGO\r\n"],
    ["a list that a loop wrote", "select {% for c in x %} a, {% endfor %} from t where a > 1"],
    [
      "a job that declares its target",
      "CREATE TABLE s.o (a BOOLEAN); INSERT INTO s.o SELECT a FROM t WHERE a > 1",
    ],
    ["a trailing macro", "select a from t where a > 1\n{{ dbt_utils.group_by(1) }}"],
  ])("in %s", async (_, text) => {
    const { parts, failed } = await importSql(text);
    expect([parts.map(({ kind }) => kind), failed]).toEqual([["query", "where"], []]);
    expect(cut(text, parts[1].span)).toMatch(/^where a > 1$/i);
    expect(rowsOf(parts[0])).toEqual([["2"]]);
  });

  test.each([
    [JOB, "hive", "SET hive"],
    [MODEL, "duckdb", "::date"],
    ["INSERT OVERWRITE TABLE x SELECT try_divide(a, b) FROM y", "spark", "INSERT OVERWRITE"],
    ["SELECT a::text FROM pg_class", "postgres", "pg_class"],
    ["-- ported from spark.sql\nSELECT 'SET hive.x'", "datafusion", undefined],
  ])("the dialect of %#", async (text, dialect, clue) => {
    const guess = await importSql(text);
    expect([guess.dialect, guess.clues[0]]).toEqual([dialect, clue]);
  });
});

test.each([
  ["AND a > 1 AND b = 'x'", [["2", "x"]]],
  [
    "WHEN a THEN 'x' END AS y,",
    [
      ["true", "x"],
      ["false", null],
      [null, null],
    ],
  ],
  [
    'CASE WHEN a = "paid" THEN "yes" END',
    [
      ["paid", "yes"],
      ["other", null],
      [null, null],
    ],
  ],
  ["WHERE a > 1 // a short remark", [["2"]]],
  ["WHERE a = 'x' // remark", [["x"]]],
  ["SELECT 7, // remark\n 7 // 2", [["7", "3"]]],
])("the fragment %s runs", async (text, rows) => expect(rowsOf(await only(text))).toEqual(rows));

test("tables of one name in two schemas are two tables, and an outer join that we cannot read is not made inner", async () => {
  const [part] = (await importSql("SELECT 1 FROM staging.orders s JOIN prod.orders p ON s.id = p.id")).parts;
  expect(Object.keys(part.tables)).toEqual(["orders", "orders_2"]);
  expect((await importSql("SELECT 1 FROM a, b WHERE a.id = b.id(+)")).failed[0].kind).toBe("query");
});

describe("stand-ins", () => {
  test.each([
    ["a + util.f(b, c) > 1", "function: util.f(b, c)"],
    [
      "rank() OVER (ORDER BY a) <= 3 AND lag(a) IGNORE NULLS OVER w > 0",
      "window: rank() OVER (ORDER BY a)",
      "window: lag(a) IGNORE NULLS OVER w",
    ],
    [
      "e.device.os = 'x' OR (doc ->> 'n')::int > 1 OR v:a.b = 1",
      "field: e.device.os",
      "field: doc ->> 'n'",
      "field: v:a.b",
    ],
    ["SUM(a) > 1 AND sum( a ) < 9", "aggregate: SUM(a)"],
    [
      "a > (SELECT max(b) FROM u) AND a + 1 NOT IN (SELECT c FROM v)",
      "subquery: (SELECT max(b) FROM u)",
      "subquery: a + 1 NOT IN (SELECT c FROM v)",
    ],
    [
      "a = :id AND b = ? AND c = ? AND d = $1 AND e = %(e)s",
      "template: :id",
      "template: ?",
      "template: ?",
      "template: $1",
      "template: %(e)s",
    ],
    ["{{ p }}_id > 1 AND d = '{{ var('d') }}'", "template: {{ p }}_id", "template: '{{ var('d') }}'"],
    ["a = 0x1F", "unsupported: 0x1F"],
    ["a > 1 AND b SIMILAR TO 'x%'", "unsupported: b SIMILAR TO 'x%'"],
    [
      "length(CAST(a AS uuid)) > 1 AND (b, c) IN ((1, 2))",
      "unsupported: CAST(a AS uuid)",
      "unsupported: (b, c) IN ((1, 2))",
    ],
  ])("in %s", async (condition, ...expected) => {
    const part = await only(`WHERE ${condition}`);
    expect(part.standIns.map(({ reason, text }) => `${reason}: ${text}`)).toEqual(expected);
    expect(part.tables.t.columns.map(({ name }) => name)).toEqual(
      expect.arrayContaining(part.standIns.map(({ column }) => column)),
    );
    expect(part.unreached).toEqual([]);
  });

  test.each([
    ["CASE WHEN a > THEN 1 END", "expected an expression, but found `THEN`"],
    ["CASE WHEN a > 1 THEN 2", "this CASE is never closed; end it with END"],
  ])("none hides the unfinished %s", async (text, message) => {
    const { parts, failed } = await importSql(text);
    expect([parts, failed.map(({ error }) => error.message)]).toEqual([[], [message]]);
  });
});

describe("a script's own tables", () => {
  test("stand as they do at each statement", async () => {
    const queries = (await importSql(SCRIPT)).parts.filter(({ kind }) => kind === "query");
    expect(queries.map(rowsOf)).toEqual([
      [
        ["1", "none"],
        ["3", "none"],
      ],
      [[null], ["14"]],
    ]);
    expect(queries.map(({ isMade }) => isMade)).toEqual([false, false]);
  });

  test.each([
    ["CREATE TABLE IF NOT EXISTS a (x INT)", false],
    ["INSERT OR REPLACE INTO a VALUES (2)", true],
    ["WITH w AS (SELECT 1) DELETE FROM a", true],
    ["BEGIN; DELETE FROM a WHERE x = 5; ROLLBACK", true],
    ["COPY a FROM 'f'", true],
    ["WITH d AS (DELETE FROM a RETURNING x) SELECT 1", true],
    ["CREATE TABLE other.a (x INT); INSERT INTO other.a VALUES (2)", true],
    ["ALTER TABLE a ADD COLUMN y INT", true],
    [
      "CREATE OR REPLACE TABLE a (x INT, y INT GENERATED ALWAYS AS (x * 2)); INSERT INTO a (x) VALUES (1)",
      true,
    ],
    ["CREATE OR REPLACE TABLE a (x INT AUTO_INCREMENT); INSERT INTO a VALUES (NULL)", true],
  ])("after %s, rows are made: %s", async (statement, isMade) => {
    const { parts } = await importSql(
      `CREATE TABLE a (x INT); INSERT INTO a VALUES (1); ${statement}; SELECT x FROM a`,
    );
    expect(parts.at(-1).isMade).toBe(isMade);
  });

  test.each([
    "SELECT * FROM (SELECT x * 10 AS x FROM a) s WHERE x > 5",
    "SELECT CASE WHEN 10 / x > 1 THEN 1 END FROM a WHERE x <> 0",
    "SELECT CASE WHEN b.x IS NULL THEN 1 ELSE 2 END FROM a LEFT JOIN a b ON a.x = b.x + 1",
  ])("are not taken for the rows that reach a part of %s", async (statement) => {
    const { parts } = await importSql(
      `CREATE TABLE a (x INT NOT NULL); INSERT INTO a VALUES (0), (1); ${statement}`,
    );
    expect(parts.slice(0, 2).map(({ isMade, unreached }) => [isMade, unreached])).toEqual([
      [false, []],
      [true, []],
    ]);
  });

  test("give their types, and NOT NULL, to the rows that are made", async () => {
    const { parts } = await importSql("CREATE TABLE a (x DOUBLE NOT NULL); SELECT 1 FROM a WHERE x > 1");
    const { types, toText } = query(parts[1].tables, "SELECT * FROM t");
    expect([types, toText().flat().includes(null)]).toEqual([["DOUBLE"], false]);
  });

  test("keep the error that the script is about", async () => {
    const setUp = "CREATE TABLE a (x INT, s TEXT); INSERT INTO a VALUES (0, 'z');";
    const [part] = (await importSql(`${setUp} SELECT 1 / x FROM a`)).parts;
    expect(() => rowsOf(part)).toThrow("division by zero");
    const { failed } = await importSql(`${setUp} SELECT s + 1 FROM a`, { dialect: "duckdb" });
    expect(failed[0].error.kind).toBe("type");
  });
});

describe("in the page", () => {
  const reading = { dialect: "postgres", now: "2024-03-15 00:00:00" };
  const own = {
    shop: buildTable([
      { name: "Qty", type: "INT", values: [1, 2, 3] },
      { name: "region", type: "TEXT", values: ["a", "b", "c"] },
    ]),
  };
  const viewAt = (text, start = 0) => viewOf(readScript(text, reading), { kind: "case", start }, own).chosen;

  test("the user's table serves a part whose columns it has", () => {
    expect(viewAt("CASE WHEN o.qty > 1 THEN 1 END").tables).toMatchObject([{ name: "shop", origin: "own" }]);
    expect(viewAt("CASE WHEN qty > f(1) THEN 1 END").tables[0]).toMatchObject({
      origin: "made",
      nearMiss: { name: "shop", lacks: ["f(1)"] },
    });
  });

  test("a missing column is made for every row that is there", () => {
    const { shop } = missingColumns(readScript("WHERE qty > 1 AND paid", reading), 0, own);
    expect(query(shop, "SELECT paid FROM t").toText().flat()).toEqual(["true", "true", "false"]);
  });

  test.each([
    ["SELECT qty FROM t", true],
    ["SELECT qty, regoin, region FROM t WHERE qty > 1", true],
    ["SELECT qty FROM t WHERE", true],
    ["just some words", true],
    ["CASE WHEN status = 1 THEN 2 END", false],
    ["INSERT INTO x SELECT qty FROM t WHERE qty > 1", false],
  ])("%s is an edit: %s", (text, isEdit) => expect(isMeantFor(readScript(text, reading), own)).toBe(isEdit));

  test("a place in the SQL is found in the text, and back", () => {
    const { part, sourceMap } = preparePart(readScript(MODEL, reading), 2);
    const start = part.sql.indexOf("order_no = 1");
    expect(cut(MODEL, spanInText(sourceMap, { start, end: start + 12 }))).toBe("orders.order_no = 1");
    expect(offsetInSql(sourceMap, MODEL.indexOf("= 1 then 'new"))).toBe(start + 9);
  });

  test.each([
    ["x WHERE o.a = NULL AND b", ["a = NULL", "a IS NULL"], "x WHERE o.a IS NULL AND b"],
    [
      "x WHERE o.a <> f(o.b) -- why",
      ["a <> `f(b)`", "(a <> `f(b)` OR a IS NULL)"],
      "x WHERE (o.a <> f(o.b) OR o.a IS NULL) -- why",
    ],
    ["x WHERE a {% if y %} AND b {% endif %} AND c", ["a AND b AND c", "c AND b AND a"], undefined],
  ])("a fix is carried back into %s", (text, [before, after], expected) => {
    const { part, sourceMap } = preparePart(readScript(text, reading), 0);
    expect(carryBack(text, sourceMap, part.sql.replace(before, after), DIALECTS.postgres.rules)).toBe(
      expected,
    );
  });
});

describe("bad input", () => {
  test.each(["", "In this case we go on where we left off, having eaten.", "SELECT", "{{", "'", "END)]}"])(
    "%j has no parts",
    async (text) => {
      expect((await importSql(text)).parts).toEqual([]);
    },
  );

  test.each(["(", "{{", "{%", "/*", "'\\", "CASE WHEN ", "a.", "WHERE a AND ", "${", "[", "#"])(
    "a long run of %j is read",
    async (piece) => {
      const { parts } = await importSql(`WHERE a > 1;\n${piece.repeat(40_000 / piece.length)}`);
      expect(rowsOf(parts[0])).toEqual([["2"]]);
    },
  );

  test("more than a megabyte is refused by name", async () => {
    const { failed } = await importSql("x".repeat(2 ** 20 + 1));
    expect(failed[0].error.message).toBe("the SQL may be 1 MB long");
  });

  test("after any mutation, every part that is given runs, and gives the row evaluator's answer", async () => {
    const pieces = [MODEL, JOB, SCRIPT].map((text) => text.match(/\w+|\s+|./gs));
    const mutation = fc.tuple(
      fc.nat(),
      fc.nat(6),
      fc.array(fc.constantFrom(...pieces.flat()), { maxLength: 2 }),
    );
    const property = fc.asyncProperty(
      fc.constantFrom(...pieces),
      fc.array(mutation, { minLength: 1, maxLength: 4 }),
      async (original, mutations) => {
        const mutated = mutations.reduce(
          (all, [at, count, added]) => all.toSpliced(at % all.length, count, ...added),
          original,
        );
        const text = mutated.join("");
        const { parts, failed } = await importSql(text);
        for (const { span } of [...parts, ...failed]) expect(span.end).toBeLessThanOrEqual(text.length);
        for (const part of parts.filter(({ isMade }) => isMade))
          expect(verify(part.tables, part.sql, { ...part, engine: "hive" }).kind).toBe("equal");
      },
    );
    await fc.assert(property, seeded(40));
  });
});
