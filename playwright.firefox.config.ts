import { resolve } from "node:path";
import { defineConfig } from "@playwright/test";
import chromium from "./playwright.config.ts";
import { findFirefox } from "./scripts/firefox.js";

/** Firefox takes the wish for less motion only at its start, and not from a journey. */
function project(name, { wantsStillness }) {
  const launchOptions = {
    executablePath: findFirefox(),
    downloadsPath: resolve(`test-results/downloads-${process.env.TEST_WORKER_INDEX}`),
    firefoxUserPrefs: {
      "ui.prefersReducedMotion": Number(wantsStillness),
      // Firefox would ask the user. As in Chromium, the clipboard may be read, and storage is not made persistent.
      "dom.events.testing.asyncClipboard": true,
      "dom.storageManager.prompt.testing": true,
      "dom.storageManager.prompt.testing.allow": false,
    },
  };
  return { name, grep: new RegExp(`@${name}( |$)`), use: { launchOptions } };
}

/**
 * The main journeys again, in an ordinary Firefox, which Playwright drives over WebDriver BiDi.
 * Playwright is held at 1.64, since later ones open every context with a command that Firefox 153 lacks.
 */
export default defineConfig({
  ...chromium,
  timeout: 240_000,
  expect: { timeout: 30_000 },
  use: { ...chromium.use, browserName: "firefox", channel: "moz-firefox", permissions: [] },
  projects: [
    project("firefox", { wantsStillness: true }),
    project("firefox-motion", { wantsStillness: false }),
  ],
});
