import { defineConfig } from "@playwright/test";
import { launchOptions } from "./scripts/chromium.js";

const PORT = Number(process.env.E2E_PORT ?? 4377);
const ORIGIN = `http://127.0.0.1:${PORT}`;
const UNFOLDED = { name: "vectorscope.unfolded", value: "options work debug" };

/** The journeys run against the production build, served by the command line. */
export default defineConfig({
  testDir: "e2e",
  fullyParallel: true,
  forbidOnly: true,
  workers: 2,
  timeout: 90_000,
  expect: { timeout: 15_000 },
  reporter: "list",
  use: {
    baseURL: `${ORIGIN}/`,
    viewport: { width: 1440, height: 900 },
    permissions: ["clipboard-read", "clipboard-write"],
    // Journeys are of someone who has unfolded everything. Those of a first visit start with nothing stored.
    storageState: { cookies: [], origins: [{ origin: ORIGIN, localStorage: [UNFOLDED] }] },
    // Storing the site for offline use would slow every journey. The offline one allows it.
    serviceWorkers: "block",
    // Nothing is clicked while it moves. The journeys about motion switch it on.
    contextOptions: { reducedMotion: "reduce" },
    launchOptions: launchOptions(),
  },
  webServer: { command: `node dist/lib/cli.js --port ${PORT}`, port: PORT },
});
