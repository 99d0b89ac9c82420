import { build, preview } from "vite";

/** Builds a site for production, and serves it on a free port. */
export async function serveBuild(config) {
  const quiet = { logLevel: "error", ...config };
  await build(quiet);
  const server = await preview({ ...quiet, preview: { host: "127.0.0.1", port: 0 } });
  return { url: server.resolvedUrls.local[0], close: () => server.close() };
}
