import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { buildTable } from "../index.ts";
import { outcome } from "../testing/outcome.ts";
import { ENGINES } from "./all.ts";

const cases = readFileSync("recordings/sql-cases.jsonl", "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));

test("the recordings are all there", () => expect(cases).toHaveLength(900));

describe.each(ENGINES)("$id gives real DataFusion's answers", ({ id: engine }) => {
  test.each([3, undefined])("at batch size %s", (batchSize) => {
    for (const { id, columns, sql, expect: recorded } of cases) {
      expect
        .soft(outcome(buildTable(columns), sql, { engine, batchSize }), `${id}: ${sql}`)
        .toEqual(recorded);
    }
  });
});
