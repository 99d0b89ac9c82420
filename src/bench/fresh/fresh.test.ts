import { expect, test } from "vitest";
import { startDuckDb } from "../../testing/start-duckdb.ts";
import { difference } from "../answers.ts";
import { Suite } from "../suite.ts";
import { drawQueries, KINDS } from "./queries.ts";

test("a seed always draws the same queries, and another seed others", () => {
  const sqlOf = (seed, kinds) => drawQueries(seed, kinds, 2).map(({ sql }) => sql);
  expect(sqlOf(1, ["filter", "join"]).slice(2)).toEqual(sqlOf(1, ["join"]));
  expect(sqlOf(1, ["join"])).not.toEqual(sqlOf(2, ["join"]));
});

test("drawn queries give DuckDB's answers", async () => {
  // A clock that leaps ends each sample after one run.
  let now = 0;
  const suite = new Suite(await startDuckDb(), () => (now += 1000));
  const queries = drawQueries(3, KINDS, 3);
  await suite.loadFresh(queries, 3, 3000, { quick: true });
  for (const query of queries)
    expect(suite.race(query, { quick: true, check: true }).fault, query.sql).toBeUndefined();
}, 60_000);

test("rows may come in any order that SQL allows, and no other", () => {
  const answer = [
    [1, 1, 2],
    ["a", "b", "c"],
  ];
  expect(
    difference(
      answer,
      [
        [1, 1, 2],
        ["b", "a", "c"],
      ],
      { sortedColumns: [0] },
    ),
  ).toBeUndefined();
  expect(
    difference(
      answer,
      [
        [2, 1, 1],
        ["c", "a", "b"],
      ],
      { sortedColumns: [0] },
    ),
  ).toMatch("row 0");
  expect(
    difference(
      answer,
      [
        [1, 1, 2],
        ["c", "a", "b"],
      ],
      { sortedColumns: [] },
    ),
  ).toMatch("column 1");
  expect(difference([[2 ** 40]], [[2 ** 40 + 1]], { exactColumns: [0] })).toMatch("row 0");
});
