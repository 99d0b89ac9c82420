import { resolve } from "node:path";
import { build, preview } from "vite";

/** Builds a site for production, and serves it on a free port. */
export async function serveBuild(config) {
  const quiet = { logLevel: "error", ...config };
  await build(quiet);
  const server = await preview({ ...quiet, preview: { host: "127.0.0.1", port: 0 } });
  return { url: server.resolvedUrls.local[0], close: () => server.close() };
}

/** The page that holds src/bench/suite.ts. */
export async function openSuite(browser) {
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
  const call = (name, ...args) =>
    page.evaluate(([name, args]) => globalThis.suite[name](...args), [name, args]);
  await reload();
  return { about: await call("about"), call, reload, close: site.close };
}

/** Builds src/bench/memory.ts for Node, and gives its path. */
export async function buildMemoryProbe() {
  const outDir = "dist/bench/memory";
  await build({
    configFile: false,
    logLevel: "error",
    publicDir: false,
    build: { ssr: "src/bench/memory.ts", outDir },
  });
  return `${outDir}/memory.js`;
}
