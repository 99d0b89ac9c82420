import { expect, test } from "vitest";
import { query } from "../../../index.ts";
import { NO_TEXT } from "../../../table/dictionary.ts";
import { columnOf, tableOf } from "../../../table/table.ts";
import { dateOf } from "../../../values/time.ts";
import { DATE } from "../../../values/types.ts";

/** A rounded quotient is first wrong on the edge of a year or a century, which random dates seldom hit. */
test("SIMD lanes have the calendar right around every year's 1 January and 1 March", () => {
  const starts = Array.from({ length: 9999 }, (_, year) => [dateOf(year + 1, 1, 1), dateOf(year + 1, 3, 1)]);
  const values = Int32Array.from(starts.flat().flatMap((day) => [day - 1, day]));
  const table = tableOf([
    columnOf("d", { type: DATE, values, isNull: null, isRepeating: false, dictionary: NO_TEXT }),
  ]);
  const sql =
    "SELECT year(d) * 10000 + month(d) * 100 + day(d), CAST(date_trunc('quarter', d) AS DATE) - d FROM t";
  const [compiled, defined] = ["simd", "row"].map((engine) => query(table, sql, { engine }).toText().join());
  expect(compiled).toBe(defined);
});
