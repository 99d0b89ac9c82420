import { expect, test } from "vitest";
import { vectorOf } from "../../table/vector.ts";
import { BIGINT, DOUBLE, decimal, INT } from "../../values/types.ts";
import { standaloneArena } from "../memory/memory.ts";
import { surveyMagnitude } from "./survey.ts";

test.each([
  [INT, [3, -4], 4],
  [INT, [...Array(40).fill(1), -(2 ** 31)], 2 ** 31],
  [BIGINT, [...Array(20).fill(0n), 2n ** 40n, -5n], 2 ** 40],
  [BIGINT, [...Array(70_000).fill(7n), -9n], 9],
  [BIGINT, [], 0],
  [decimal(38, 0), [-1000n, 7n], 1000],
  [decimal(38, 0), [2n ** 63n], 2 ** 63],
  [decimal(38, 0), [-(2n ** 64n), 3n], 2 ** 64],
  [DOUBLE, [1], Infinity],
])("%o: the values of case %# reach exactly so far", (type, values, bound) => {
  expect(surveyMagnitude(standaloneArena(), vectorOf(type, values))).toBe(bound);
});
