import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import sirv from "sirv";
import { fail, systemMessage } from "./fail.ts";

const LOOPBACK = "127.0.0.1";
/** The browser keeps saved work per address, so the usual port should stay the same. */
const USUAL_PORT = 4173;
const ANY_PORT = 0;

export function serve({ port }: { port?: number }): void {
  if (port !== undefined && port > 65_535) {
    fail(`there is no port ${port}; the highest is 65535`);
    return;
  }
  // This file is built into dist/lib, and the site into dist/site.
  const site = join(fileURLToPath(import.meta.url), "../../site");
  const server = createServer(sirv(site, { etag: true }));
  server.on("listening", () =>
    console.log(`Vectorscope is at http://${LOOPBACK}:${(server.address() as AddressInfo).port}/`),
  );
  server.on("error", (error: NodeJS.ErrnoException) => {
    if (port === undefined && error.code === "EADDRINUSE") server.listen(ANY_PORT, LOOPBACK);
    else fail(`cannot listen on port ${port ?? USUAL_PORT}: ${systemMessage(error)}`);
  });
  server.listen(port ?? USUAL_PORT, LOOPBACK);
}
