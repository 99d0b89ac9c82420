import { defineConfig } from "vite";

/** The library and the command line. Their dependencies stay imports. */
export default defineConfig({
  publicDir: false,
  build: {
    outDir: "dist/lib",
    target: "node20",
    minify: false,
    lib: { entry: { index: "src/index.ts", cli: "src/cli/main.ts" }, formats: ["es"] },
    rolldownOptions: {
      external: (id) => !id.startsWith(".") && !id.startsWith("/") && !/^(src\/|\w:)/.test(id),
    },
  },
});
