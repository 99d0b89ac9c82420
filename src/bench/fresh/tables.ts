/** The tables that fresh queries run on: sales in `t`, and four that it joins to. A seed changes their shape too. */
import { columnOf, type Table, tableOf } from "../../table/table.ts";
import { BIGINT, BOOLEAN, DATE, DOUBLE, decimal, INT, type SqlType, TIMESTAMP } from "../../values/types.ts";
import { type Draw, each, type Generate, seededDraw, withNulls } from "../data.ts";
import { drawWord, LATIN, MIXED, oneOf, pieced, skewed } from "./text.ts";

export type Family = "integer" | "double" | "decimal" | "date" | "timestamp" | "text" | "boolean" | "key";

export interface ColumnSpec {
  readonly family: Family;
  /** No value is further from zero. */
  readonly bound?: number;
  readonly is32Bit?: boolean;
  /** `size` is the number of rows in `t`. */
  readonly generator: (draw: Draw, size: number) => Generate;
}

interface TableSpec {
  readonly rowCount: (size: number) => number;
  readonly columns: Readonly<Record<string, ColumnSpec>>;
}

const share = (divisor: number) => (size: number) => Math.ceil(size / divisor);
const [shopCount, customerCount, productCount, accountCount] = [1000, 10, 20, 2].map(share);

function integers(type: SqlType, least: number, most: number): ColumnSpec {
  const generator = () => each(type, (draw) => least + draw(most - least + 1));
  return { family: "integer", bound: Math.max(-least, most), is32Bit: type === INT, generator };
}

function doubles(least: number, most: number): ColumnSpec {
  const generator = () => each(DOUBLE, (draw) => least + (draw(2 ** 32) / 2 ** 32) * (most - least));
  return { family: "double", generator };
}

function hundredths(precision: number, most: number): ColumnSpec {
  const datumOf = precision > 18 ? BigInt : Number;
  return {
    family: "decimal",
    bound: most,
    generator: () => each(decimal(precision, 2), (draw) => datumOf(draw(100 * most))),
  };
}

function nullable(spec: ColumnSpec): ColumnSpec {
  return { ...spec, generator: (draw, size) => withNulls(spec.generator(draw, size), 4 + draw(30)) };
}

function key(type: SqlType, value: (draw: Draw, size: number, row: number) => number): ColumnSpec {
  return { family: "key", generator: (_, size) => each(type, (draw, row) => value(draw, size, row)) };
}

const words = (draw: Draw, syllables: readonly string[], count: number) => [
  ...new Set(Array.from({ length: count }, () => drawWord(draw, syllables))),
];
const uniform = (draw: Draw, bound: number) => draw(bound);

function categories(syllables: readonly string[], about: number, choose = uniform): ColumnSpec {
  return { family: "text", generator: (draw) => oneOf(words(draw, syllables, about + draw(about)), choose) };
}

function phrases(syllables: readonly string[], wordCount: number): ColumnSpec {
  const generator = (draw: Draw) => {
    const vocabulary = words(draw, syllables, 2000);
    const later = [...vocabulary.map((word) => ` ${word}`), ...Array(500).fill("")];
    return pieced([vocabulary, ...Array(wordCount - 1).fill(later)]);
  };
  return { family: "text", generator };
}

/** Long, nearly all distinct, and alike in their first bytes. */
function urls(draw: Draw): Generate {
  const hosts = words(draw, LATIN, 6).map((word) => `https://www.${word}.example`);
  const folders = words(draw, LATIN, 400).map((word) => `/${word}`);
  const pages = Array.from({ length: 5000 }, () => `?id=${draw(10 ** 9)}`);
  return pieced([hosts, folders, folders, folders, pages]);
}

const numerals = (count: number) => Array.from({ length: count }, (_, value) => String(value));
const skus = (size: number) =>
  Array.from(
    { length: productCount(size) },
    (_, index) => `SKU-${((index * 7919) % 10 ** 7).toString(36)}-${index % 97}`,
  );
/** Sparse, and beyond 32 bits. */
const accountNumber = (draw: Draw, size: number) => 2 ** 33 + draw(accountCount(size)) * 1_000_003;
const days: ColumnSpec = { family: "date", generator: () => each(DATE, (draw) => 15_000 + draw(5000)) };
const serial = (type: SqlType) => key(type, (_draw, _size, row) => row);

export const SCHEMA: Readonly<Record<string, TableSpec>> = {
  t: {
    rowCount: share(1),
    columns: {
      id: serial(BIGINT),
      shop: key(INT, (draw, size) => skewed(draw, shopCount(size))),
      customer: nullable(key(BIGINT, (draw, size) => draw(1.2 * customerCount(size)))),
      account: key(BIGINT, accountNumber),
      sku: { family: "key", generator: (_, size) => oneOf(skus(size), skewed) },
      tier: integers(BIGINT, 0, 4),
      qty: integers(INT, 0, 50),
      delta: nullable(integers(INT, -20_000, 20_000)),
      views: nullable(integers(BIGINT, 0, 10 ** 6)),
      bytes: integers(BIGINT, 2 ** 32, 2 * 10 ** 11),
      weight: nullable(doubles(0, 1000)),
      score: doubles(-1, 1),
      price: nullable(hundredths(12, 100_000)),
      rate: hundredths(4, 1),
      balance: hundredths(28, 10 ** 7),
      sold: nullable(days),
      due: days,
      seen: {
        family: "timestamp",
        generator: () => each(TIMESTAMP, (draw) => BigInt(1.3e9 + draw(4e8)) * 10n ** 9n),
      },
      paid: nullable({ family: "boolean", generator: () => each(BOOLEAN, (draw) => draw(2)) }),
      status: categories(LATIN, 4, skewed),
      city: nullable(categories(MIXED, 200)),
      url: { family: "text", generator: urls },
      note: nullable(phrases(MIXED, 5)),
      digits: {
        family: "key",
        generator: () => pieced([numerals(1000).slice(1), numerals(1000), numerals(100)]),
      },
    },
  },
  shops: {
    rowCount: shopCount,
    columns: { s_id: serial(INT), s_region: categories(MIXED, 8), s_staff: integers(INT, 1, 200) },
  },
  customers: {
    rowCount: customerCount,
    columns: {
      c_id: serial(BIGINT),
      c_name: phrases(MIXED, 3),
      c_segment: categories(LATIN, 5),
      c_credit: nullable(hundredths(12, 50_000)),
    },
  },
  products: {
    rowCount: productCount,
    columns: {
      p_sku: { family: "key", generator: (_, size) => oneOf(skus(size), (_draw, _bound, row) => row) },
      p_brand: categories(LATIN, 40),
      p_mass: doubles(0, 50),
    },
  },
  events: {
    rowCount: accountCount,
    columns: {
      e_account: key(BIGINT, accountNumber),
      e_tier: integers(BIGINT, 0, 4),
      e_value: nullable(integers(BIGINT, 0, 10 ** 10)),
      e_day: days,
    },
  },
};

/** The tables with only the columns that are wanted. A column is the same whichever others are made. */
export function drawTables(
  seed: number,
  size: number,
  isWanted: (column: string) => boolean,
): Record<string, Table> {
  const tables = Object.entries(SCHEMA).map(([table, { rowCount, columns }]) => {
    const wanted = Object.keys(columns).filter(isWanted);
    const drawn = wanted.map((name) => {
      const draw = seededDraw(`${seed} ${name}`);
      return columnOf(name, columns[name].generator(draw, size)(draw, rowCount(size)));
    });
    return [table, tableOf(drawn)] as const;
  });
  return Object.fromEntries(tables.filter(([, { columns }]) => columns.length > 0));
}
