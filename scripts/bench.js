/** Prints the tables of docs/performance.md. `npm run bench -- --help` lists the options. */
import { cpus } from "node:os";
import { chromium } from "@playwright/test";
import { Argument, program } from "commander";
import { pageTimings } from "./bench/page.js";
import { openSuite } from "./bench/site.js";
import { scale, sweep, workloads } from "./bench/tables.js";
import { launchOptions } from "./chromium.js";

const PARTS = { workloads, sweep, scale, page: pageTimings };

program
  .name("npm run bench --")
  .addArgument(
    new Argument("[parts...]", "what to measure").choices(Object.keys(PARTS)).default(["workloads"]),
  )
  .option("--all", "measure every part")
  .option("--rows <count>", "rows in the table", Number, 2 ** 20)
  .option(
    "--match <pattern>",
    "only the workloads and probes whose names match",
    (text) => new RegExp(text),
    /(?:)/,
  )
  .option("--each", "print every probe of the sweep, not only each group's worst")
  .parse();

const options = program.opts();
const browser = await chromium.launch(launchOptions());
const suite = await openSuite(browser);
try {
  const machine = `${cpus().length} cores, ${process.arch} (${cpus()[0].model})`;
  console.log(`Chromium ${browser.version()}, DuckDB-WASM ${suite.about.duckdb}, ${machine}.`);
  for (const part of options.all ? Object.keys(PARTS) : program.processedArgs[0])
    console.log(`\n${await PARTS[part]({ ...options, browser, suite })}`);
} finally {
  await browser.close();
  await suite.close();
}
