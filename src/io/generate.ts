/** Made-up columns. The same seed and recipe always give the same values. */
import { buildVector } from "../table/builder.ts";
import { checkDecodedSize, checkTableSize, columnOf, type Table, tableOf } from "../table/table.ts";
import { QueryError } from "../values/errors.ts";
import { LIMITS } from "../values/limits.ts";
import { parseType } from "../values/parse-type.ts";
import { NANOS_PER_SECOND } from "../values/time.ts";
import { type Datum, isList, type SqlType, type Value } from "../values/types.ts";
import { formatCount } from "../values/wording.ts";

export const DISTRIBUTIONS = ["uniform", "normal", "zipf", "ascending", "cycle"] as const;

export interface ColumnRecipe {
  readonly name: string;
  readonly type: string;
  readonly distribution?: (typeof DISTRIBUTIONS)[number];
  /** How many different values there may be. */
  readonly cardinality?: number;
  /** The chance that a run is NULL, from 0 to 1. */
  readonly nullRate?: number;
  /** How many rows in a row share a value. */
  readonly runLength?: number;
}

export interface Recipe {
  readonly rows: number;
  readonly seed?: number;
  readonly columns: readonly ColumnRecipe[];
}

const MAX_VALUES = 1_000_000_000;
/** Dates and times count from 2024-01-01, and dates must end before the year 10000. */
const FIRST_DAY = 19_723;
const MAX_DATES = 2_900_000;

export function checkWhole(what: string, number: number, least: number, most: number): void {
  if (Number.isInteger(number) && number >= least && number <= most) return;
  throw new QueryError("argument", `${what} must be a whole number from ${least} to ${formatCount(most)}`);
}

/** A counter passed through MurmurHash3's finalizer. It gives numbers from 0 up to 1. */
export function randomNumbers(seed: number, name: string): () => number {
  const mix = (input: number) => {
    const once = Math.imul(input ^ (input >>> 16), 0x85ebca6b);
    const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
    return (twice ^ (twice >>> 16)) >>> 0;
  };
  // Each column has a stream of its own, so adding one leaves the others as they were.
  let counter = [...name].reduce((hash, letter) => mix(hash + letter.charCodeAt(0)), mix(seed));
  return () => {
    counter = (counter + 0x9e3779b9) | 0;
    return mix(counter) / 2 ** 32;
  };
}

export function generateTable(
  { rows, seed = 1, columns }: Recipe,
  onProgress?: (fraction: number) => void,
): Table {
  checkTableSize(rows, columns.length);
  checkWhole("the number of rows", rows, 0, LIMITS.rows);
  checkWhole("the seed", seed, 0, 2 ** 32 - 1);
  checkDecodedSize(8 * rows * columns.length);
  return tableOf(
    columns.map((recipe, index) => {
      onProgress?.(index / columns.length);
      if (recipe.name.trim() === "") throw new QueryError("argument", `column ${index + 1} needs a name`);
      const type = parseType(recipe.type);
      return columnOf(recipe.name, buildVector(type, rows, valueSource(recipe, type, rows, seed)));
    }),
  );
}

/** It must be asked for the rows in order. */
function valueSource(
  recipe: ColumnRecipe,
  type: SqlType,
  rows: number,
  seed: number,
): (row: number) => Value {
  const { name, distribution = "uniform", cardinality = 100, nullRate = 0, runLength = 1 } = recipe;
  checkWhole(`the distinct values of \`${name}\``, cardinality, 1, mostValuesOf(type));
  checkWhole(`the run length of \`${name}\``, runLength, 1, MAX_VALUES);
  if (!(nullRate >= 0 && nullRate <= 1))
    throw new QueryError("argument", `the null rate of \`${name}\` must be from 0 to 100%`);
  if (!DISTRIBUTIONS.includes(distribution))
    throw new QueryError(
      "argument",
      `no distribution \`${distribution}\`; choose from ${DISTRIBUTIONS.join(", ")}`,
    );

  const count = type.kind === "BOOLEAN" ? Math.min(2, cardinality) : cardinality;
  const random = randomNumbers(seed, name);
  const bell = () => Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
  /** Where a run's value lies among the `count` values. */
  const rankOf = {
    uniform: () => random() * count,
    normal: () => count * (0.5 + bell() / 6),
    // The chance of rank k falls as 1 / k.
    zipf: () => (count + 1) ** random() - 1,
    ascending: (row: number) => (row * Math.min(count, rows)) / rows,
    cycle: (row: number) => (row / runLength) % count,
  }[distribution];

  let value: Value = null;
  return (row) => {
    if (row % runLength !== 0) return value;
    const rank = Math.max(0, Math.min(count - 1, Math.floor(rankOf(row))));
    value = random() < nullRate ? null : datumOf(rank, type);
    return value;
  };
}

function mostValuesOf(type: SqlType): number {
  if (type.kind === "DECIMAL") return Math.min(MAX_VALUES, 10 ** type.precision);
  return type.kind === "DATE" ? MAX_DATES : MAX_VALUES;
}

function datumOf(rank: number, type: SqlType): Datum {
  switch (type.kind) {
    case "BOOLEAN":
      return rank === 1;
    case "DOUBLE":
      return rank / 4;
    case "DATE":
      return FIRST_DAY + rank;
    case "TIMESTAMP":
      return BigInt(FIRST_DAY * 86_400 + rank) * NANOS_PER_SECOND;
    case "VARCHAR":
      return isList(type) ? JSON.stringify([...word(rank)]) : word(rank);
    case "BIGINT":
    case "DECIMAL":
      return BigInt(rank);
    default:
      return rank;
  }
}

/** a, b, … z, aa, ab, … */
function word(rank: number): string {
  return (rank >= 26 ? word(Math.floor(rank / 26) - 1) : "") + String.fromCharCode(97 + (rank % 26));
}
