import react from "@vitejs/plugin-react";
import type { Plugin } from "vite";
import { VitePWA } from "vite-plugin-pwa";
import { defineConfig } from "vitest/config";

const POLICY = [
  "default-src 'self'",
  "script-src 'self' 'wasm-unsafe-eval'",
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data: blob:",
  "font-src 'self' data:",
].join("; ");

/** Only in the build: the development server needs an inline script of its own. */
const contentSecurityPolicy: Plugin = {
  name: "content-security-policy",
  apply: "build",
  transformIndexHtml: () => [
    { tag: "meta", attrs: { "http-equiv": "Content-Security-Policy", content: POLICY } },
  ],
};

/** Crawlers want the picture's whole address, which only whoever hosts the site knows. */
function previewCard(): Plugin {
  let picture = "./card.png";
  return {
    name: "preview-card",
    configResolved({ env: { VITE_SITE_URL: site } }) {
      if (!site) return;
      if (!/^https?:\/\//.test(site))
        throw new Error(
          `VITE_SITE_URL must be an address such as https://example.org/vectorscope/, not ${site}`,
        );
      picture = new URL(picture, site.replace(/\/?$/, "/")).href;
    },
    transformIndexHtml: () => [
      { tag: "meta", attrs: { property: "og:image", content: picture }, injectTo: "head" },
    ],
  };
}

/**
 * One visit stores the whole site. A new version waits until every tab of the old one is closed,
 * so an open tab always finds the chunks that it loads late.
 */
const offline = VitePWA({
  registerType: "prompt",
  injectRegister: "script-defer",
  manifest: {
    name: "Vectorscope",
    short_name: "Vectorscope",
    theme_color: "#1a2130",
    icons: [{ src: "icon.svg", sizes: "any", type: "image/svg+xml" }],
  },
  workbox: {
    globPatterns: ["**/*.{html,js,css,svg,woff2,ttf,csv,arrow,json}"],
    globIgnores: ["**/{duckdb-start,duckdb-session,duckdb-peer,arquero}-*.js"],
    maximumFileSizeToCacheInBytes: 8 * 2 ** 20,
    clientsClaim: true,
    navigateFallback: null,
    ignoreURLParametersMatching: [/./],
    // The peers are larger than all the rest, so they are stored only once someone has raced them.
    runtimeCaching: [
      {
        urlPattern: /\/(duckdb-(start|session|peer|eh)|arquero)-[^/]*\.(js|wasm)$/,
        handler: "CacheFirst",
        options: { cacheName: "peers", expiration: { maxEntries: 4 } },
      },
    ],
  },
});

export default defineConfig({
  base: "./",
  plugins: [react(), contentSecurityPolicy, previewCard(), offline],
  // DuckDB's bundle has `eval`s for loading extensions, of which we load none.
  worker: { format: "es", rolldownOptions: { checks: { eval: false } } },
  build: {
    outDir: "dist/site",
    // The oldest browsers, as in docs/browsers.md. Newer syntax, in scripts and in styles, is rewritten for them.
    target: ["chrome111", "firefox126", "safari16.4", "ios16.4"],
    // Monaco is one large chunk, which loads after the first step is drawn.
    chunkSizeWarningLimit: 4000,
    modulePreload: { polyfill: false },
  },
  // Without isolation, each worker loads the engines and assembles their kernels once, and not for every file.
  test: {
    include: ["src/**/*.test.ts"],
    testTimeout: 120_000,
    maxWorkers: 2,
    isolate: false,
    // Traces make many short-lived objects, which a larger nursery collects far less often.
    execArgv: ["--max-semi-space-size=128"],
    setupFiles: "src/testing/setup.ts",
  },
});
