import { create } from "zustand";
import { browserStorage } from "./web-storage.ts";

const KEY = "vectorscope.theme";
const system = matchMedia("(prefers-color-scheme: dark)");

function storedChoice(): boolean | undefined {
  const [, isDark] = browserStorage.getItem(KEY)?.match(/"isDark":(true|false)/) ?? [];
  return isDark === undefined ? undefined : isDark === "true";
}

/** Undefined follows the system. */
let choice = storedChoice();

export const useTheme = create(() => ({ isDark: false }));

function applyTheme(): void {
  const isDark = choice ?? system.matches;
  document.documentElement.dataset.theme = isDark ? "dark" : "light";
  useTheme.setState({ isDark });
}

export function toggleTheme(): void {
  const isDark = !useTheme.getState().isDark;
  choice = isDark === system.matches ? undefined : isDark;
  browserStorage.setItem(KEY, JSON.stringify({ isDark: choice }));
  applyTheme();
}

system.addEventListener("change", applyTheme);
applyTheme();
