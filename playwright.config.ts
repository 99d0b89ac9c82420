import { defineConfig } from "@playwright/test";
import { launchOptions } from "./scripts/chromium.js";

const PORT = Number(process.env.E2E_PORT ?? 4377);

const launch = launchOptions();

const filesOf = (...names: string[]) => names.map((name) => `${name}.spec.ts`);

/** Loading the page is half of most journeys, and Monaco is a third of that. These are not about the editor. */
const WITHOUT_MONACO = filesOf(
  "engines",
  "experiments",
  "export",
  "fit",
  "grid",
  "import",
  "large-table",
  "loop",
  "presenting",
  "routing",
  "saving",
  "stepping",
  "talks",
  "tour",
  "whole-queries",
);
/** These leave the browser as they found it, so they share a page, which keeps its compiled code. */
const IN_ONE_PAGE = filesOf("debugging", "editor", "lab", "pasted");

/** The journeys run against the production build, served by the command line. */
export default defineConfig<{ hasMonaco: boolean }>({
  testDir: "e2e",
  fullyParallel: true,
  forbidOnly: true,
  workers: 2,
  timeout: 90_000,
  expect: { timeout: 15_000 },
  reporter: "list",
  use: {
    baseURL: `http://127.0.0.1:${PORT}/`,
    viewport: { width: 1440, height: 900 },
    permissions: ["clipboard-read", "clipboard-write"],
    // Storing the site for offline use would slow every journey. The offline one allows it.
    serviceWorkers: "block",
    // Nothing is clicked while it moves. The journeys about motion switch it on.
    contextOptions: { reducedMotion: "reduce" },
    // Emulating a GPU costs a tenth of the time.
    launchOptions: { ...launch, args: [...launch.args, "--disable-gpu"] },
  },
  projects: [
    { name: "plain", testMatch: WITHOUT_MONACO, use: { hasMonaco: false } },
    { name: "whole", testIgnore: [...WITHOUT_MONACO, ...IN_ONE_PAGE] },
    { name: "shared", testMatch: IN_ONE_PAGE, use: { reuseContext: true } },
  ],
  webServer: { command: `node dist/lib/cli.js --port ${PORT}`, port: PORT },
});
