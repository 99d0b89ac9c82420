import { expect, test } from "vitest";
import { buildTable, query } from "../../index.ts";
import { bindStatement } from "../../sql/bind.ts";
import { printSql } from "../../sql/print.ts";
import { lowerExpr } from "../shared/rewrites.ts";
import { unwrapCast } from "./unwrap-cast.ts";

const table = buildTable([
  { name: "d", type: "DATE", values: ["1969-12-31", "2023-12-31", "2024-01-01", "2024-01-02", null] },
  { name: "m", type: "DECIMAL(4,2)", values: ["0.04", "0.05", "0.06", "-99.99", null] },
]);

test.each([
  [true, "d < DATE '2023-01-01' + INTERVAL '1' YEAR"],
  [true, "TIMESTAMP '1969-12-31 00:00:00' = d"],
  [false, "d <= TIMESTAMP '2024-01-01 00:00:01'"],
  [true, "m NOT BETWEEN 0.0500 AND 0.0600"],
  [false, "m > 0.055"],
  [false, "m < 100.000"],
  [false, "CAST(m AS DECIMAL(9,1)) = 0.1"],
])("it is %s that %s needs no cast", (isUnwrapped, condition) => {
  const sql = `SELECT ${condition} FROM t`;
  const { expr } = bindStatement(table, sql, { dialect: "duckdb" }).query.items[0];
  expect(printSql(lowerExpr(expr, unwrapCast)).includes("CAST")).toBe(!isUnwrapped);
  const answer = (engine) => query(table, sql, { engine, dialect: "duckdb" }).toText();
  expect(answer("simd")).toEqual(answer("row"));
});
