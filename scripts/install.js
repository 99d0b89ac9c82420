// Installs what is missing: the packages, and with --browser a Chromium for the tests.
import { execSync } from "node:child_process";
import { existsSync, statSync } from "node:fs";
import { findChromium } from "./chromium.js";

function run(command) {
  console.log(`> ${command}`);
  execSync(command, { stdio: "inherit" });
}

const installed = "node_modules/.package-lock.json";
const isStale =
  !existsSync(installed) || statSync(installed).mtimeMs + 5000 < statSync("package-lock.json").mtimeMs;
if (isStale) run("npm ci --include=dev --ignore-scripts");

if (process.argv.includes("--browser") && !findChromium()) {
  const canUseApt = process.getuid?.() === 0 && existsSync("/etc/debian_version");
  run(
    canUseApt ? "apt-get update -qq && apt-get install -y -qq chromium" : "npx playwright install chromium",
  );
}
