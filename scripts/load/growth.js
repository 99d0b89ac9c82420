/** One reader's time and peak memory on one file. */
import { readFileSync } from "node:fs";
import { cpuMilliseconds } from "./clock.js";

const RUNS = 7;

const READERS = {
  async vectorscope(path) {
    const { readTable } = await import("../../dist/lib/index.js");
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

/** The median CPU time, and how far one read raises the process's peak memory above what holding the file takes. */
export async function measure(reader, path, warmUpPath) {
  const read = await READERS[reader](path);
  await read(readFileSync(warmUpPath));
  const bytes = readFileSync(path);
  const before = process.memoryUsage.rss();
  const times = [];
  let megabytes;
  while (times.length < RUNS && times.reduce((total, time) => total + time, 0) < 5000) {
    times.push(await cpuMilliseconds(() => read(bytes)));
    megabytes ??= (process.resourceUsage().maxRSS * 1024 - before) / 1e6;
  }
  return { milliseconds: times.sort((a, b) => a - b)[times.length >> 1], megabytes };
}
