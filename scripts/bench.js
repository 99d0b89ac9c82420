/** Prints the tables of docs/performance.md. `npm run bench -- --help` lists the options. */
import { cpus } from "node:os";
import { Argument, Option, program } from "commander";
import { inChromium, inNode } from "./bench/hosts.js";
import { fresh, tpch } from "./bench/races.js";
import { scale } from "./bench/scale.js";
import { workloads } from "./bench/workloads.js";
import { launchOptions } from "./chromium.js";

const page = async (options) => (await import("./bench/page.js")).pageTimings(options);
const PARTS = { fresh, tpch, workloads, scale, page };

program
  .name("npm run bench --")
  .addArgument(new Argument("[parts...]", "what to measure").choices(Object.keys(PARTS)).default(["fresh"]))
  .option("--all", "measure every part")
  .option("--node", "run in Node, not in Chromium")
  .addOption(new Option("--cpu", "time by CPU time, for a busy machine").implies({ node: true }))
  .option("--seed <number>", "draws the data and the queries", Number, 1)
  .option("--count <number>", "fresh queries of each kind", Number, 10)
  .addOption(
    new Option("--kind <kinds...>", "only these kinds").choices([
      "filter",
      "expression",
      "grouping",
      "join",
      "sort",
      "top-n",
    ]),
  )
  .option(
    "--match <pattern>",
    "only the queries whose name or SQL matches",
    (text) => new RegExp(text),
    /(?:)/,
  )
  .option("--sql <queries...>", "your own queries, on the same tables")
  .option("--dialect <name>", "one dialect for every query")
  .option("--rows <count>", "rows in the table", Number, 2 ** 20)
  .option("--quick", "fewer rounds, no Arquero, and only plain storage for DuckDB")
  .option("--no-check", "do not compare the answers")
  .option("--worst <count>", "list only this many fresh queries", Number)
  .option("--list", "print the fresh queries, and run nothing")
  .addOption(new Option("--profile", "print where each query spends its time").implies({ node: true }))
  .parse();

const options = { ...program.opts(), isCountGiven: program.getOptionValueSource("count") === "cli" };
const parts = options.all ? Object.keys(PARTS) : program.processedArgs[0];
/** Only a process can see its peak memory, and only a browser has a page. */
const runsInNode = (part) => part === "scale" || (options.node && part !== "page");

const browser = parts.every(runsInNode)
  ? undefined
  : await (await import("@playwright/test")).chromium.launch(launchOptions());
const hosts = {};
try {
  for (const part of parts) {
    const place = runsInNode(part) ? "node" : "chromium";
    hosts[place] ??= await (place === "node" ? inNode(options) : inChromium(browser));
    const host = hosts[place];
    const machine = `${cpus().length} cores, ${process.arch} (${cpus()[0].model})`;
    console.log(`${host.name}, DuckDB-WASM with engine ${(await host.call("about")).duckdb}, ${machine}.\n`);
    console.log(`${await PARTS[part]({ ...options, browser, host })}\n`);
  }
} finally {
  await browser?.close();
  for (const host of Object.values(hosts)) await host.close();
}
