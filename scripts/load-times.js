/**
 * Load time and peak memory for each format, beside the peers that the targets name.
 * Every measurement gets a process of its own, so that memory is not shared between them.
 */
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const SIZES = [100_000, 1_000_000];
const RUNS = 21;

const READERS = {
  async vectorscope(path) {
    const { readTable } = await import("../dist/lib/index.js");
    return (bytes) => readTable(bytes, path);
  },
  async arquero() {
    const { fromCSV } = await import("arquero");
    return (bytes) => fromCSV(new TextDecoder().decode(bytes));
  },
  async "apache-arrow plus one copy"() {
    const { tableFromIPC } = await import("apache-arrow");
    return (bytes) => tableFromIPC(new Uint8Array(bytes));
  },
};

/** The median time, and how far one read raises the process's peak memory above what holding the file takes. */
async function measure(reader, path, warmUpPath) {
  const read = await READERS[reader](path);
  await read(readFileSync(warmUpPath));
  const bytes = readFileSync(path);
  const before = process.memoryUsage.rss();
  const times = [];
  let megabytes;
  while (times.length < RUNS && times.reduce((total, time) => total + time, 0) < 5000) {
    const start = performance.now();
    await read(bytes);
    times.push(performance.now() - start);
    megabytes ??= (process.resourceUsage().maxRSS * 1024 - before) / 1e6;
  }
  return { milliseconds: times.sort((a, b) => a - b)[times.length >> 1], megabytes };
}

/** Real rows: a timestamp, two integers and two short texts. */
async function writeFiles(folder) {
  const { query, readTable } = await import("../dist/lib/index.js");
  const { tableToIPC } = await import("apache-arrow");
  const { parquetWriteBuffer } = await import("hyparquet-writer");
  const flights = await readTable(
    readFileSync("node_modules/vega-datasets/data/flights-3m.parquet"),
    "flights.parquet",
  );
  for (const size of [10, ...SIZES]) {
    const result = query(flights, `SELECT * FROM t LIMIT ${size}`);
    const rows = result
      .toText()
      .map(([date, delay, distance, ...airports]) => [
        date.replace(" ", "T"),
        Number(delay),
        Number(distance),
        ...airports,
      ]);
    const records = rows.map((row) =>
      JSON.stringify(Object.fromEntries(result.names.map((name, index) => [name, row[index]]))),
    );
    const types = ["TIMESTAMP", "INT64", "INT64", "STRING", "STRING"];
    const converters = { TIMESTAMP: (text) => new Date(`${text}Z`), INT64: BigInt, STRING: String };
    const columnData = result.names.map((name, index) => ({
      name,
      type: types[index],
      data: rows.map((row) => converters[types[index]](row[index])),
    }));
    const write = (extension, content) => writeFileSync(join(folder, `${size}.${extension}`), content);
    write("csv", [result.names, ...rows].map((row) => row.join(",")).join("\n"));
    write("tsv", [result.names, ...rows].map((row) => row.join("\t")).join("\n"));
    write("json", `[${records.join(",\n")}]`);
    write("jsonl", records.join("\n"));
    write("arrow", tableToIPC(result.toArrow(), "file"));
    write("parquet", new Uint8Array(parquetWriteBuffer({ columnData })));
  }
}

const CASES = [
  ["csv", "vectorscope"],
  ["csv", "arquero"],
  ["tsv", "vectorscope"],
  ["json", "vectorscope"],
  ["jsonl", "vectorscope"],
  ["arrow", "vectorscope"],
  ["arrow", "apache-arrow plus one copy"],
  ["parquet", "vectorscope"],
];

function inChild(...args) {
  return JSON.parse(
    execFileSync(process.execPath, [fileURLToPath(import.meta.url), ...args], { encoding: "utf8" }),
  );
}

function report(formats) {
  const folder = mkdtempSync(join(tmpdir(), "vectorscope-load-"));
  try {
    inChild("--write", folder);
    console.log(`Node ${process.version}, ${process.arch}, ${cpus().length} cores\n`);
    console.log(
      "| Format | Reader | Rows | File, MB | Time, ms | Peak memory, MB |\n|---|---|--:|--:|--:|--:|",
    );
    for (const [format, reader] of CASES.filter(([name]) => formats.length === 0 || formats.includes(name))) {
      for (const size of SIZES) {
        const path = join(folder, `${size}.${format}`);
        const { milliseconds, megabytes } = inChild("--measure", reader, path, join(folder, `10.${format}`));
        const figures = [statSync(path).size / 1e6, milliseconds].map((figure) => figure.toFixed(1));
        console.log(
          `| ${[format, reader, size.toLocaleString("en"), ...figures, megabytes.toFixed(0)].join(" | ")} |`,
        );
      }
    }
  } finally {
    rmSync(folder, { recursive: true });
  }
}

const [task, ...rest] = process.argv.slice(2);
if (task === "--measure") console.log(JSON.stringify(await measure(...rest)));
else if (task === "--write") console.log(JSON.stringify((await writeFiles(...rest)) ?? null));
else report(process.argv.slice(2));
