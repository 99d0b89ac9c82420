import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { markdownTable, spread, times, verdict } from "./markdown.js";
import { freshQueries } from "./races.js";

const PROBE = fileURLToPath(new URL("scale-probe.js", import.meta.url));
const QUERIES_OF_A_KIND = 3;

const megabytes = (bytes) => Math.round(bytes / 2 ** 20);

/** Time and memory on ten times the rows: the eight workloads, and fresh groupings, joins and sorts. */
export async function scale(options) {
  const { host, seed, rows, cpu, match, kind, sql } = options;
  const count = options.isCountGiven ? options.count : QUERIES_OF_A_KIND;
  const queries = await freshQueries({ ...options, count }, ["grouping", "join", "sort"]);
  const workloads = kind || sql ? [] : [...(await host.call("about")).workloads.entries()];
  const subjects = [
    ...workloads.filter(([, name]) => match.test(name)),
    ...queries.map((query) => [query, query.name]),
  ];
  const lines = subjects.map(([subject, name]) => {
    console.error(`measuring ${name}`);
    const printed = execFileSync(process.execPath, [PROBE, JSON.stringify({ subject, seed, rows, cpu })]);
    const { small, large, data, peak, refusal } = JSON.parse(printed);
    if (refusal) return [name, "", refusal, ...Array(6).fill("")];
    const growth = large.median / small.median;
    return [
      name,
      ...[
        spread(small),
        spread(large),
        times(growth),
        verdict(growth <= (subject.kind === "sort" ? 15 : 12)),
      ],
      ...[megabytes(data), megabytes(peak), times(peak / data), verdict(peak <= 3 * data)],
    ];
  });
  const time = ["ms", "ms on 10x the rows", "At most 12x, or 15x for a sort", ""];
  return markdownTable(["Query", ...time, "Tables and result, MB", "Peak MB", "At most 3x", ""], lines);
}
