/** The files that are loaded. DuckDB writes them, from real rows or from a seed. */
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const FLIGHTS = "node_modules/vega-datasets/data/flights-3m.parquet";

function tables(seed) {
  let draws = 0;
  const below = (limit) => `(hash(i, ${seed}, ${draws++}) % ${limit})::BIGINT`;
  const oneOf = (...texts) => `[${texts.map((text) => `'${text}'`)}][1 + ${below(texts.length)}]`;
  const orNull = (percent, value) => `CASE WHEN ${below(100)} >= ${percent} THEN ${value} END`;
  const word = () =>
    oneOf("доставка", "café", "注文", "late", "box", '"fragile"', "naïve", "📦", "left,", "at");
  return {
    flights: `FROM '${FLIGHTS}' LIMIT 1000000`,
    mixed: `SELECT ${below(2n ** 62n)} AS id,
      ${oneOf("Zürich", "東京", "Kraków", "São Paulo", "Москва")} || ${below(60)} AS city,
      ${orNull(10, `md5(i::VARCHAR) || ' é, ' || repeat('ab', ${below(20)})`)} AS note,
      ${orNull(10, `(${below(1e7)} / 100)::DECIMAL(12, 2)`)} AS price,
      ${below(2 ** 53)} / 5e15 AS score, DATE '2020-01-01' + ${below(2000)}::INT AS day, ${below(2)} = 0 AS ok
      FROM range(500000) r(i)`,
    orders: `SELECT 5000000000 + 3 * i AS id, ${below(1000)} * ${below(100)} AS customer,
      make_timestamp(1700000000000000 + 1000000 * i + 1 + ${below(999_999)}) AS placed,
      ${oneOf("open", "paid", "shipped", "returned")} AS status, 'SKU-' || ${below(40_000)} AS product,
      ${orNull(30, `(${below(1e11)} / 1e4 - 1e5)::DECIMAL(24, 4)`)} AS amount, ${below(50)}::INT AS quantity,
      ${orNull(30, `concat_ws(' ', ${Array.from({ length: 9 }, word)}, i)`)} AS remark
      FROM range(500000) r(i)`,
  };
}

/** By file name, the options to write it with. */
const FILES = {
  "flights.csv": "",
  "flights.jsonl": "",
  "mixed.csv": "",
  "mixed.jsonl": "",
  "mixed.snappy.parquet": "(COMPRESSION snappy)",
  "mixed.zstd.parquet": "(COMPRESSION zstd)",
  "orders.csv": "",
  "orders.jsonl": "",
  "orders.snappy.parquet": "(COMPRESSION snappy)",
  "orders.plain.parquet": "(COMPRESSION zstd, DICTIONARY_SIZE_LIMIT 0)",
  "orders.v2.parquet": "(COMPRESSION zstd, PARQUET_VERSION v2)",
};

export const RACE_FILES = ["flights-3m.parquet", ...Object.keys(FILES)];

export async function writeRaceFile(duckdb, folder, name, seed) {
  const path = join(folder, name);
  if (name in FILES) await duckdb(`COPY (${tables(seed)[name.split(".")[0]]}) TO '${path}' ${FILES[name]}`);
  else copyFileSync(FLIGHTS, path);
  return path;
}

/** The first rows of the flights, in the format that the extension names. */
export async function writeFlights(duckdb, folder, rowCount, extension) {
  const path = join(folder, `${rowCount}.${extension}`);
  if (extension === "arrow") {
    const { query, readTable } = await import("../../dist/lib/index.js");
    const { tableToIPC } = await import("apache-arrow");
    const flights = await readTable(readFileSync(FLIGHTS), FLIGHTS);
    writeFileSync(path, tableToIPC(query(flights, `SELECT * FROM t LIMIT ${rowCount}`).toArrow(), "file"));
  } else {
    const options = extension === "json" ? "(ARRAY true)" : "";
    await duckdb(`COPY (FROM '${FLIGHTS}' LIMIT ${rowCount}) TO '${path}' ${options}`);
  }
  return path;
}
