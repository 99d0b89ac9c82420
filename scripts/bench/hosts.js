/** The two places where src/bench/suite.ts runs. Each gives `call`, `reload` and `close`. */
import { existsSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "vite";
import { serveBuild } from "./site.js";

const NODE_BUILD = resolve("dist/bench/node");

export const importBuilt = (name) => import(pathToFileURL(`${NODE_BUILD}/${name}.js`));

const THREAD_TIMES = "/proc/thread-self/schedstat";

/** CPU time is the main thread's where Linux tells it, so that V8's compilers and collectors do not count. */
export function clockOf({ cpu }) {
  if (!cpu) return () => performance.now();
  const hasThreadTimes = existsSync(THREAD_TIMES);
  return () => {
    // Asking for this also brings the thread's own figure up to date.
    const { user, system } = process.cpuUsage();
    return hasThreadTimes
      ? Number.parseInt(readFileSync(THREAD_TIMES, "latin1"), 10) / 1e6
      : (user + system) / 1e3;
  };
}

export async function inNode(options) {
  const input = ["src/bench/suite.ts", "src/bench/scaling.ts", "src/testing/start-duckdb.ts"];
  await build({
    configFile: false,
    logLevel: "error",
    publicDir: false,
    build: { ssr: true, outDir: NODE_BUILD, rolldownOptions: { input } },
  });
  const { Suite } = await importBuilt("suite");
  const { startDuckDb } = await importBuilt("start-duckdb");
  const suite = new Suite(await startDuckDb(), clockOf(options));
  return {
    name: `Node ${process.versions.node}${options.cpu ? ", by CPU time" : ""}`,
    call: async (name, ...args) => suite[name](...args),
    reload() {},
    close() {},
  };
}

export async function inChromium(browser) {
  const outDir = resolve("dist/bench/suite");
  const site = await serveBuild({
    configFile: false,
    root: "src/bench",
    build: { outDir, emptyOutDir: true },
  });
  const page = await browser.newPage();
  page.on("pageerror", (error) => console.error(error));
  /** Starts afresh, so that one table's memory does not weigh on the next. */
  const reload = async () => {
    await page.goto(site.url);
    await page.waitForFunction(() => globalThis.suite, null, { timeout: 120_000 });
  };
  await reload();
  return {
    name: `Chromium ${browser.version()}`,
    call: (name, ...args) => page.evaluate(([name, args]) => globalThis.suite[name](...args), [name, args]),
    reload,
    close: site.close,
  };
}
