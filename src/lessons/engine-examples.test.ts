/** Each example's steps are pinned as text, which gives every EvalMethod and every Druid trick a golden trace. */
import { expect, test } from "vitest";
import { buildTable, formatSteps, trace } from "../index.ts";
import { outcome } from "../testing/outcome.ts";
import { ENGINE_EXAMPLES } from "./engine-examples.ts";

test.each(ENGINE_EXAMPLES)("$title", async ({ title, columns, sql, ...options }) => {
  const table = buildTable(columns);
  expect(outcome(table, sql, options)).toEqual(outcome(table, sql, { engine: "row" }));

  const { steps, error } = trace(table, sql, options);
  expect(error).toBeUndefined();
  const name = title.toLowerCase().replace(/\W+/g, "-");
  await expect(`${sql}\n\n${formatSteps(steps)}`).toMatchFileSnapshot(
    `../engines/${options.engine}/golden/examples/${name}.txt`,
  );
});
