import { expect, test } from "vitest";
import { formatSteps, query, trace } from "../index.ts";
import { askDuckDb } from "../testing/duckdb.ts";
import { tablesOfExample } from "./example.ts";
import { QUERY_EXAMPLES } from "./query-examples.ts";

test.each(QUERY_EXAMPLES)("$title", async (example) => {
  const { title, sql, engine, batchSize = 8, columns } = example;
  const tables = await tablesOfExample(example);
  expect(query(tables, sql, { engine }).toText().sort()).toEqual(askDuckDb(tables, sql).sort());
  const { steps } = trace(tables, sql, { engine, batchSize });
  const name = title.toLowerCase().replace(/\W+/g, "-");
  if (columns !== "tpch")
    await expect(`${sql}\n\n${formatSteps(steps)}`).toMatchFileSnapshot(`./golden/${name}.txt`);
});
