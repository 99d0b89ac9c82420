import { query } from "../../index.ts";
import { utf8Dictionary } from "../../table/dictionary.ts";
import { columnOf, tableOf } from "../../table/table.ts";
import type { Vector } from "../../table/vector.ts";
import { INT, VARCHAR } from "../../values/types.ts";
import { flat, seededDraw } from "../data.ts";
import { type Experiment, quadruplingTo } from "./trial.ts";

/** Multiplying by an odd number scatters 32-bit integers, and makes no two the same. */
const SCATTER = 0x2545f491;

/** From each row's number below `count`, a key that tells the same rows apart. */
const KEYS: Readonly<Record<string, (numbers: Int32Array, count: number) => Vector>> = {
  "integers side by side": (numbers) => flat(INT, numbers),
  "scattered integers": (numbers) =>
    flat(
      INT,
      numbers.map((number) => Math.imul(number, SCATTER)),
    ),
  "text in a dictionary": (numbers, count) => {
    const texts = Array.from({ length: count }, (_, number) => `customer ${number}`);
    return flat(VARCHAR, numbers, utf8Dictionary(texts, true));
  },
};

export const groups: Experiment = ({ table, sql }) => {
  const { rowCount } = table;
  const draw = seededDraw("groups");
  return quadruplingTo(rowCount).flatMap((count) => {
    const numbers = new Int32Array(rowCount).map(() => draw(count));
    return Object.entries(KEYS).map(([series, keysOf]) => {
      const keyed = tableOf([columnOf("id", keysOf(numbers, count)), ...table.columns]);
      return { series, x: count, rowCount, run: () => query(keyed, sql) };
    });
  });
};
