import { Session } from "node:inspector/promises";
import { markdownTable, ms } from "./markdown.js";

const DURATION_MS = 1000;
const FUNCTIONS_SHOWN = 12;

/** The functions in which a warm run spends most time, not counting what they call. */
export async function profile(run) {
  await run();
  await run();
  const session = new Session();
  session.connect();
  await session.post("Profiler.enable");
  await session.post("Profiler.start");
  const [start, cpuBefore] = [performance.now(), process.cpuUsage()];
  let runs = 0;
  for (; performance.now() - start < DURATION_MS; runs++) await run();
  const { user, system } = process.cpuUsage(cpuBefore);
  const { nodes, samples } = (await session.post("Profiler.stop")).profile;
  session.disconnect();

  const hits = new Map();
  for (const { callFrame, hitCount } of nodes) {
    const name = `${callFrame.functionName || "(anonymous)"} ${callFrame.url.split("/").at(-1)}:${callFrame.lineNumber + 1}`;
    if (!callFrame.url.startsWith("node:inspector")) hits.set(name, (hits.get(name) ?? 0) + hitCount);
  }
  const rows = [...hits]
    .sort((a, b) => b[1] - a[1])
    .slice(0, FUNCTIONS_SHOWN)
    .map(([name, count]) => [name, `${Math.round((100 * count) / samples.length)}%`]);
  return markdownTable([`${ms((user + system) / 1000 / runs)} ms of CPU a run`, "Share"], rows);
}
