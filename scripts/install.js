// Installs what is missing: the packages, and for the tests a Chromium with --browser, or a Firefox with --firefox.
import { execSync } from "node:child_process";
import { existsSync, statSync } from "node:fs";
import { findChromium } from "./chromium.js";
import { findFirefox } from "./firefox.js";

function run(command) {
  console.log(`> ${command}`);
  execSync(command, { stdio: "inherit" });
}

const installed = "node_modules/.package-lock.json";
const isStale =
  !existsSync(installed) || statSync(installed).mtimeMs + 5000 < statSync("package-lock.json").mtimeMs;
if (isStale) run("npm ci --include=dev --ignore-scripts");

const canUseApt = process.getuid?.() === 0 && existsSync("/etc/debian_version");
const aptInstall = (name) => `apt-get update -qq && apt-get install -y -qq ${name}`;

if (process.argv.includes("--browser") && !findChromium())
  run(canUseApt ? aptInstall("chromium") : "npx playwright install chromium");

if (process.argv.includes("--firefox") && !findFirefox()) {
  // Playwright's own Firefox is a patched one, which is driven by another protocol.
  if (!canUseApt) {
    console.error("There is no Firefox on PATH. Install one, or name its program in FIREFOX_PATH.");
    process.exit(1);
  }
  run(aptInstall("firefox-esr"));
}
