import { DUCKDB, geometricMean, markdownTable, ms, spread, target, targetTable, times } from "./markdown.js";
import { touchSpareMemory } from "./spare-memory.js";

const PEERS = [DUCKDB, "Arquero", "row loop"];
const MODELLED = ["hive", "druid", "datafusion", "duckdb"];

export async function workloads({ host, match, rows: rowCount }) {
  const results = [];
  for (const [index, name] of (await host.call("about")).workloads.entries()) {
    if (!match.test(name)) continue;
    console.error(`measuring ${name}`);
    await host.reload();
    touchSpareMemory();
    const timings = await host.call("workload", index, rowCount);
    const medians = Object.entries(timings).map(([contender, { median }]) => [contender, median]);
    results.push({ name, timing: timings.simd, ...Object.fromEntries(medians) });
  }
  const best = (result) => Math.min(...PEERS.map((peer) => result[peer]));
  const rows = results.map((result) => [
    result.name,
    spread(result.timing),
    ...PEERS.map((name) => ms(result[name])),
    times(best(result) / result.simd),
    ...MODELLED.map((name) => ms(result[name])),
  ]);

  const against = (peer, engine = "simd") => results.map((result) => result[peer] / result[engine]);
  const targets = [
    ...PEERS.map((peer) =>
      target(`simd against ${peer}, worst workload`, peer === "row loop" ? 1 : 2, Math.min(...against(peer))),
    ),
    target(
      "simd against the best peer, geometric mean",
      4,
      geometricMean(results.map((result) => best(result) / result.simd)),
    ),
    ...MODELLED.map((engine) =>
      target(`${engine} against ${DUCKDB}, geometric mean`, 1, geometricMean(against(DUCKDB, engine))),
    ),
  ];
  return [
    markdownTable(["Workload (median ms)", "simd", ...PEERS, "simd against the best", ...MODELLED], rows),
    targetTable(targets),
  ].join("\n\n");
}
