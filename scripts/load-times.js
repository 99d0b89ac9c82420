/**
 * Load times beside native DuckDB, then time and memory on ten times the rows. Arguments choose the files
 * whose names hold them. Every measurement gets a process of its own, so that none is warmed by another.
 */
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, statSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { connect } from "./load/duckdb.js";
import { RACE_FILES, writeFlights, writeRaceFile } from "./load/files.js";

const TARGET = 2;
const SIZES = [100_000, 1_000_000];
const GROWTH_CASES = [
  ["csv", "vectorscope"],
  ["csv", "arquero"],
  ["json", "vectorscope"],
  ["jsonl", "vectorscope"],
  ["arrow", "vectorscope"],
  ["arrow", "apache-arrow plus one copy"],
  ["parquet", "vectorscope"],
];

/** Files are written in children too, since a child's peak memory starts at its parent's. */
const TASKS = {
  version: async () => (await (await connect())("SELECT version()"))[0][0],
  raceFile: async (...args) => writeRaceFile(await connect(), ...args),
  flights: async (...args) => writeFlights(await connect(), ...args),
  race: async (path) => (await import("./load/race.js")).race(await connect(), path),
  growth: async (...args) => (await import("./load/growth.js")).measure(...args),
};

function inChild(task, ...args) {
  const command = [fileURLToPath(import.meta.url), "--task", task, ...args];
  return JSON.parse(execFileSync(process.execPath, command, { encoding: "utf8" }));
}

function printRow(...cells) {
  console.log(`| ${cells.join(" | ")} |`);
}

/** The first time stands apart, since it includes compiling the reader. */
function summarize([first, ...later]) {
  const sorted = later.sort((a, b) => a - b).map(Math.round);
  const median = sorted[sorted.length >> 1];
  return { first: Math.round(first), median, text: `${median} (${sorted[0]}–${sorted.at(-1)})` };
}

function reportRaces(folder, names, seed) {
  printRow(
    "File",
    "Rows",
    "MB",
    "`readTable`, ms",
    "DuckDB, ms",
    `At most ${TARGET}x`,
    "",
    "First read, ours and DuckDB's",
  );
  console.log("|---|--:|--:|--:|--:|--:|--:|--:|");
  for (const name of names) {
    const path = inChild("raceFile", folder, name, seed);
    const { rowCount, ...times } = inChild("race", path);
    const [ours, theirs] = [times.ours, times.theirs].map(summarize);
    const ratio = ours.median / theirs.median;
    const size = [rowCount.toLocaleString("en"), (statSync(path).size / 1e6).toFixed(0)];
    const verdict = [`${ratio.toFixed(2)}x`, ratio <= TARGET ? "met" : "MISSED"];
    printRow(name, ...size, ours.text, theirs.text, ...verdict, `${ours.first}, ${theirs.first}`);
    rmSync(path);
  }
}

function reportGrowth(folder, cases) {
  printRow("Format", "Reader", "ms", "ms on 10x the rows", "Peak MB", "Peak MB on 10x the rows");
  console.log("|---|---|--:|--:|--:|--:|");
  for (const [format, reader] of cases) {
    const warmUp = inChild("flights", folder, 10, format);
    const paths = SIZES.map((size) => inChild("flights", folder, size, format));
    const results = paths.map((path) => inChild("growth", reader, path, warmUp));
    const times = results.map(({ milliseconds }) => milliseconds.toFixed(1));
    printRow(format, reader, ...times, ...results.map(({ megabytes }) => megabytes.toFixed(0)));
  }
}

function report(words, seed) {
  const isChosen = (name) => words.length === 0 || words.some((word) => name.includes(word));
  const version = inChild("version");
  console.log(
    `Node ${process.version}, DuckDB ${version}, ${process.arch}, ${cpus().length} cores, seed ${seed}\n`,
  );
  const folder = mkdtempSync(join(tmpdir(), "vectorscope-load-"));
  try {
    const names = RACE_FILES.filter(isChosen);
    if (names.length > 0) reportRaces(folder, names, seed);
    console.log();
    const cases = GROWTH_CASES.filter(([format]) => isChosen(`growth-${format}`));
    if (cases.length > 0) reportGrowth(folder, cases);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { task: { type: "string" }, seed: { type: "string", default: "1" } },
});
if (values.task) console.log(JSON.stringify(await TASKS[values.task](...positionals)));
else report(positionals, Number(values.seed));
