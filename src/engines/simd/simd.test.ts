/** What only long tables reach: whole mask words, blends, register lookups, and the workspace running out of room. */

import fc from "fast-check";
import { expect, test, vi } from "vitest";
import compile from "watr/compile";
import { difference, plainColumns } from "../../bench/answers.ts";
import { columnsIn, generateTable } from "../../bench/data.ts";
import { buildTable, query, trace } from "../../index.ts";
import { forgetKernels } from "../../kernels/wasm/kernel.ts";
import { bindStatement } from "../../sql/bind.ts";
import { readAs } from "../../table/table.ts";
import { valueReader } from "../../table/vector.ts";
import { seeded } from "../../testing/arbitraries.ts";
import { openedStep } from "../../trace/saved-step.ts";
import { execute } from "../execute.ts";
import { configure } from "../options.ts";

const FUSED = { settings: { fusion: "on" } };
const tableFor = (sql, rowCount) => generateTable(columnsIn(sql), rowCount);
const answer = (table, sql, options?) => plainColumns(query(table, sql, options).table);

function expectRowAnswer(table, sql, options?) {
  expect(difference(answer(table, sql, { engine: "row" }), answer(table, sql, options)), sql).toBeUndefined();
}

test.each([2, 20, 50, 98])("every lane is stored right under a mask with %d%% of its bits set", (percent) => {
  const branches = [
    "yes ELSE flag",
    "i ELSE j",
    "i + j * j ELSE -i",
    "a ELSE q",
    "x * y - z ELSE 0",
    "a / (q + 1)",
    "wide",
    "k ELSE 'none'",
  ];
  const sql = `SELECT ${branches.map((branch) => `CASE WHEN b < ${percent * 10_000} THEN ${branch} END`)} FROM t`;
  expectRowAnswer(tableFor(sql, 2500), sql, { batchSize: 1031 });
});

test.each([3, 16, 17, 64, 65, 300])("a dictionary of %d entries is looked up right", (size) => {
  const values = Array.from({ length: 2100 }, (_, row) =>
    row % 11 === 0 ? null : String((row * 7) % (size - 1)),
  );
  const table = buildTable([{ name: "s", type: "VARCHAR", values }]);
  expectRowAnswer(
    table,
    "SELECT s < '2', s IS NULL, COALESCE(s, '-'), nullif(s, '1'), length(s) * -9, s || s FROM t",
  );
});

/** 9,000 rows over 500 days, with NULLs if there is a gap between them. */
function datesFrom(first, gap?) {
  const dayOf = (row) => new Date((first + ((row * 7) % 500)) * 86_400_000).toISOString().slice(0, 10);
  const rows = Array.from({ length: 9000 }, (_, row) => row);
  return buildTable([
    { name: "n", type: "INT", values: rows },
    { name: "d", type: "DATE", values: rows.map((row) => (row % gap === 0 ? null : dayOf(row))) },
  ]);
}

test.each([
  [0, undefined],
  [-250, 11],
  [19_700, 3],
  [19_700, 1],
])("dates from day %d, with a NULL every %s rows, are looked up right", (first, gap) => {
  const table = datesFrom(first, gap);
  const items = `year(d), date_trunc('month', d), CAST(d AS VARCHAR), d + INTERVAL '1' MONTH,
    nullif(month(d + INTERVAL '1' MONTH), 2), COALESCE(CAST(d AS VARCHAR), '-'),
    CASE WHEN n % 2 = 0 THEN day(date_trunc('week', d)) + n END`;
  for (const where of ["n >= 0", "n % 50 = 7", "n % 50 = 7 AND CAST(d AS VARCHAR) LIKE '%1'"])
    expectRowAnswer(table, `SELECT ${items} FROM t WHERE ${where}`, { batchSize: 4000 });
  expectRowAnswer(table, "SELECT CAST(d AS VARCHAR), count(*) FROM t WHERE n % 50 = 7 GROUP BY 1 ORDER BY 1");
});

test("a date is printed once for each day, but compared in lanes", () => {
  const titles = (sql) =>
    trace(datesFrom(19_700, 3), sql, { engine: "simd" }).steps.map(({ title }) => title);
  expect(titles("SELECT CAST(d AS VARCHAR) FROM t")).toEqual(
    expect.arrayContaining(["Once per day", "Day lookup"]),
  );
  expect(titles("SELECT d < DATE '2024-06-01' FROM t")).not.toContain("Once per day");
});

test("a running minimum or maximum is still beaten by later batches", () => {
  const sql = `SELECT ${["a", "x", "sold", "yes", "s", "u", "k", "wide"].map((name) => `min(${name}), max(${name})`)} FROM t WHERE q > 0`;
  for (const batchSize of [3, 1100]) expectRowAnswer(tableFor(sql, 3000), sql, { batchSize });
  const values = Array.from({ length: 3000 }, (_, row) => ({ 1500: "a", 2999: "z" })[row] ?? "m");
  const late = buildTable([{ name: "s", type: "VARCHAR", values }]);
  expect(query(late, "SELECT min(s), max(s) FROM t", { batchSize: 500 }).toText()).toEqual([["a", "z"]]);
});

test("a result grows when later rows are unlike the first", () => {
  const table = buildTable([
    { name: "n", type: "INT", values: Array.from({ length: 3000 }, (_, n) => (n % 9 ? n : null)) },
  ]);
  expectRowAnswer(table, "SELECT n, CAST(n AS VARCHAR) FROM t WHERE n = 3 OR n > 900 OR n IS NULL", {
    batchSize: 50,
  });
  expectRowAnswer(table, "SELECT n FROM t WHERE n IS DISTINCT FROM 2000", { batchSize: 50 });
});

test("one batch may be larger than the temporaries and the staging area", () => {
  const sql =
    "SELECT sum(CASE WHEN b % 3 = 0 THEN b * 2 + q ELSE b / (q + 1) END), count(*) FILTER (WHERE q = 1) FROM t";
  const table = tableFor(sql, 1_500_000);
  expect(answer(table, sql, { batchSize: table.rowCount })).toEqual(answer(table, sql));
});

test("queries that take turns, and later ones, leave each other's results alone", () => {
  const statements = [
    "SELECT upper(h), a + b FROM t WHERE x > 0.5",
    "SELECT s || h, b - a FROM t WHERE x < 0.9",
  ];
  const table = tableFor(statements.join(" "), 600);
  const runs = statements.map((sql) => execute(bindStatement(table, sql), configure({ batchSize: 100 })));
  let turns = runs.map((run) => run.next());
  while (!turns[0].done) turns = runs.map((run) => run.next());
  for (const [index, sql] of statements.entries()) {
    answer(table, sql);
    expect(plainColumns(turns[index].value)).toEqual(answer(table, sql, { engine: "row" }));
  }
});

test("a compiled CASE is named in its sentence, and not cut short", () => {
  const sql = "CASE WHEN a = 0 THEN 0 WHEN a > 100 THEN a - 100 ELSE a * 2 + a END";
  const table = buildTable([{ name: "a", type: "BIGINT", values: [0, 7, 120] }]);
  const { text } = trace(table, sql, FUSED).steps.find(({ op }) => op === "compiled");
  expect(text).toMatch(/^This CASE is compiled into one loop/);
});

test("a compiled loop is one step, which still reports wrapping", () => {
  const table = buildTable([{ name: "n", type: "BIGINT", values: ["1", "4611686018427387904"] }]);
  const { steps } = trace(table, "SELECT n * 2 + n FROM t", FUSED);
  expect(steps.map(({ op }) => op)).toEqual(["plan", "scan", "compiled", "output"]);
  expect(steps[2].notice.text).toContain("Row 1 wrapped around: the true result, 9223372036854775808");
});

test("a link that counted a run of arithmetic as one step opens where it did", () => {
  const table = buildTable([{ name: "n", type: "BIGINT", values: [1, 2] }]);
  const { steps } = trace(table, "SELECT n * 2 + n FROM t");
  expect([2, 3].map((saved) => steps[openedStep(steps, saved)].title)).toEqual([
    "i32x4.add",
    steps.at(-1).title,
  ]);
});

test("a dictionary entry that fails is never computed for rows that a guard keeps away", () => {
  const table = buildTable([
    { name: "ok", type: "BOOLEAN", values: [true, false, true, true] },
    { name: "s", type: "VARCHAR", values: ["1", "x", "1", "2"] },
  ]);
  expect(query(table, "SELECT CASE WHEN ok THEN s::INT END FROM t").toText()).toEqual([
    ["1"],
    [null],
    ["1"],
    ["2"],
  ]);
  expect(() => query(table, "SELECT s::INT FROM t")).toThrow(/on row 1/);
});

test("one search through all the rows' bytes finds a needle only inside a row", () => {
  const letters = (maxLength, minLength = 0) =>
    fc.string({ unit: fc.constantFrom(..."aabé"), minLength, maxLength, size: "max" });
  const rare = fc.oneof(letters(9), { arbitrary: fc.constantFrom("", "c", "c".repeat(70)), weight: 9 });
  const values = fc.oneof(
    ...[letters(4), letters(90), rare].map((text) =>
      fc.array(fc.option(text), { maxLength: 300, size: "max" }),
    ),
  );
  const property = fc.property(
    values,
    letters(5, 1),
    fc.constantFrom(7, 100, 1000),
    (values, needle, batchSize) => {
      const table = buildTable([{ name: "s", type: "VARCHAR", values, encoding: "flat" }]);
      const expected = values.map((text) => (text === null ? null : text.includes(needle)));
      expect(
        answer(table, `SELECT s LIKE '%${needle}%' FROM t`, { batchSize })[0].map((cell) =>
          cell === null ? null : Boolean(cell),
        ),
      ).toEqual(expected);
      expectRowAnswer(
        table,
        `SELECT s NOT LIKE '%${needle}%', CASE WHEN s > 'aa' THEN s LIKE '%${needle}%' END FROM t WHERE length(s) <> 2`,
        { batchSize },
      );
      // Filtered, its codes no longer count up.
      const some = query(table, "SELECT s FROM t WHERE length(s) <> 1").table;
      expectRowAnswer(some, `SELECT s LIKE '%${needle}%' FROM t`, { batchSize });
    },
  );
  fc.assert(property, seeded(300));
});

test.each([
  "CASE WHEN n < 10 THEN 1 WHEN n < 100 THEN n ELSE -1 END",
  "CASE WHEN q <> 0 THEN n / q ELSE -1 END",
  "CASE WHEN q = 0 THEN -1 ELSE n / q END",
  "CASE WHEN q = 0 OR n % q > 1 THEN NULL ELSE n * 1.5 END",
  "coalesce(n / nullif(q, 0), length(upper(s) || 'x'))",
])("%s is one loop, and defers no row", (sql) => {
  const table = buildTable([
    { name: "n", type: "BIGINT", values: [1, 50, 500, null] },
    { name: "q", type: "BIGINT", values: [0, null, 3, 0] },
    { name: "s", type: "VARCHAR", values: ["a", "b", "c", "d"], encoding: "flat" },
  ]);
  expect(
    trace(table, sql, FUSED)
      .steps.map(({ op }) => op)
      .slice(-4),
  ).toEqual(["plan", "scan", "compiled", "output"]);
  expectRowAnswer(table, sql, FUSED);
});

test("a row that a compiled loop cannot decide goes to the operators' own loops, which name it if it fails", () => {
  const table = buildTable([{ name: "q", type: "BIGINT", values: [1, 2, 0] }]);
  const { steps, error } = trace(table, "SELECT 6 / q + 1 FROM t", FUSED);
  expect(steps.map(({ op }) => op)).toEqual(["plan", "scan", "compiled", "error"]);
  expect(error.message).toContain("`6 / q` fails on row 2");
});

test.each([
  ["sum(CASE WHEN x > 9 THEN x ELSE 0 END)", "0"],
  ["sum(CASE WHEN x > 9 THEN x END)", null],
  ["sum(CASE WHEN true THEN x END)", "-0"],
  ["sum(CASE WHEN n = 1 THEN x ELSE 0 END)", "0"],
  ["sum(CASE WHEN n > 0 THEN NULL ELSE 0 END)", null],
  ["avg(CASE WHEN n = 1 THEN 6 ELSE 0 END)", "3"],
  ["count(CASE WHEN n = 1 THEN n END)", "1"],
])("%s is %s, when the CASE and the aggregate are one loop", (aggregate, expected) => {
  const table = buildTable([
    { name: "n", type: "BIGINT", values: [1, 2] },
    { name: "x", type: "DOUBLE", values: [-0, -0] },
  ]);
  const [[value]] = answer(table, `SELECT ${aggregate} FROM t`, FUSED);
  expect(value === null ? null : Number(value)).toBe(expected === null ? null : Number(expected));
});

test.each([3, 255, 256])("a CASE of %d labels keeps them apart over many batches", (count) => {
  const whens = Array.from(
    { length: count },
    (_, label) => `WHEN j = ${label + 1} THEN 'label ${label}'`,
  ).join(" ");
  const sql = `SELECT CASE ${whens} END, upper(CASE ${whens} ELSE 'rest' END), CASE WHEN q = 0 THEN CASE ${whens} END ELSE u END FROM t`;
  expectRowAnswer(tableFor(sql, 1500), sql, { batchSize: 700 });
});

test("a long result reaches Arrow whole", () => {
  const sql =
    "SELECT a, a + q AS n, yes, price, wide, CASE s WHEN 'x' THEN 'é' ELSE s END AS few, upper(k) AS many FROM t WHERE q > 0";
  const result = query(tableFor(sql, 100_000), sql);
  const arrow = result.toArrow();
  const read = result.table.columns.map((column) => valueReader(readAs(column)));
  const digits = (cell) => (cell instanceof Uint32Array ? BigInt(String(cell)) : cell);
  expect(result.rowCount).toBeGreaterThan(2 ** 16);
  for (let row = 0; row < result.rowCount; row += 97) {
    const cells = read.map((_, index) => digits(arrow.getChildAt(index).get(row)));
    expect(cells).toEqual(read.map((cell) => cell(row)));
  }
});

test.each(["CASE WHEN q = 0 THEN -1 ELSE b / q END", "sum(x * y)", "upper(h) || k"])(
  "the listing of %s is the module that ran, and each part of its SQL has lines",
  (sql) => {
    const assembled = vi.spyOn(WebAssembly, "Module");
    forgetKernels();
    const { listing } = trace(tableFor(sql, 20), sql, FUSED).steps.find(({ op }) => op === "compiled");
    const modules = assembled.mock.calls.map(([bytes]) => [...bytes]);
    assembled.mockRestore();
    expect(modules).toContainEqual([...compile(listing.lines.map(({ text }) => text).join("\n"))]);
    const partsIn = (pieces) => new Set(pieces.flatMap(({ part }) => part ?? []));
    expect(partsIn(listing.lines)).toEqual(partsIn(listing.sql));
  },
);
