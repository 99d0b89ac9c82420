/** Fresh queries and TPC-H, against the peers. Each part gives Markdown, and reports its progress on stderr. */
import { DUCKDB, geometricMean, markdownTable, ms, spread, target, targetTable, times } from "./markdown.js";
import { profile } from "./profile.js";
import { touchSpareMemory } from "./spare-memory.js";

const TPCH_SCALE = 0.1;
const TPCH_HEADLINES = ["Q1", "Q3", "Q6", "Q12", "Q14", "Q19"];

const against = (peer, results) =>
  results
    .filter(({ timings }) => timings[peer])
    .map(({ timings }) => timings[peer].median / timings.simd.median);
const firstRuns = (results) => results.map((result) => result.firstRuns[DUCKDB] / result.firstRuns.simd);
const orBlank = (ratios, summarize) => (ratios.length > 0 ? times(summarize(ratios)) : "");
const worst = (ratios) => Math.min(...ratios);

export async function freshQueries({ host, seed, kind, count, dialect, sql, match }, kinds) {
  if (sql)
    return sql.map((text, index) => ({
      name: `own ${index + 1}`,
      kind: "own",
      dialect,
      sql: text,
      sortedColumns: [],
    }));
  const drawn = await host.call("drawQueries", seed, kind ?? kinds, count, dialect);
  return drawn.filter((query) => match.test(query.name) || match.test(query.sql));
}

/** Worst first. A query that fails, or whose answer is not DuckDB's, fails the run. */
async function raceAll({ host, quick, check }, queries) {
  const call = (name, ...args) => {
    if (!quick) touchSpareMemory();
    return host.call(name, ...args).catch((error) => ({ fault: error.message }));
  };
  const firstRuns = new Map();
  for (const query of queries) firstRuns.set(query, await call("firstRuns", query));
  const results = [];
  for (const query of queries) {
    if (process.stderr.isTTY) console.error(`measuring ${query.name}`);
    const outcome = await call("race", query, { quick, check });
    if (outcome.withoutArquero)
      console.error(`${query.name} runs without Arquero: ${outcome.withoutArquero}`);
    const fault = outcome.fault ?? firstRuns.get(query).fault;
    if (fault) {
      console.error(`${query.name} FAILS in ${query.dialect}: ${fault}\n  ${query.sql}`);
      process.exitCode = 1;
    } else results.push({ ...query, ...outcome, firstRuns: firstRuns.get(query) });
  }
  return results.sort((a, b) => against(DUCKDB, [a])[0] - against(DUCKDB, [b])[0]);
}

async function profileAll({ host }, queries) {
  const profiles = [];
  for (const query of queries)
    profiles.push(`${query.name}: ${query.sql}`, await profile(() => host.call("run", query)));
  return profiles.join("\n\n");
}

const COLUMNS = ["simd, ms", `${DUCKDB}, ms`, "Ratio", "First run, ms", "Its ratio"];

const cellsOf = (result) => [
  spread(result.timings.simd),
  spread(result.timings[DUCKDB]),
  times(against(DUCKDB, [result])[0]),
  ms(result.firstRuns.simd),
  times(firstRuns([result])[0]),
];

function summaryOf(name, results) {
  const [duckdb, arquero] = [against(DUCKDB, results), against("Arquero", results)];
  return [
    name,
    results.length,
    ...[geometricMean, worst, (ratios) => Math.max(...ratios)].map((summarize) => orBlank(duckdb, summarize)),
    duckdb.filter((ratio) => ratio < 2).length,
    orBlank(firstRuns(results), geometricMean),
    ...[geometricMean, worst].map((summarize) => orBlank(arquero, summarize)),
  ];
}

export async function fresh(options) {
  const { host, seed, rows, quick } = options;
  const { kinds } = await host.call("about");
  const queries = await freshQueries(options, kinds);
  if (options.list) return queries.map(({ name, dialect, sql }) => `${name}, ${dialect}: ${sql}`).join("\n");
  await host.reload();
  await host.call("loadFresh", queries, seed, rows, { quick });
  if (options.profile) return profileAll(options, queries);
  const results = await raceAll(options, queries);

  const each = results
    .slice(0, options.worst)
    .map((result) => [
      `${result.name}, ${result.dialect ?? "datafusion"}`,
      ...cellsOf(result),
      orBlank(against("Arquero", [result]), worst),
      `\`${result.sql}\``,
    ]);
  const byKind = kinds
    .map((kind) => [kind, results.filter((result) => result.kind === kind)])
    .filter(([, ofKind]) => ofKind.length > 0);
  const arquero = against("Arquero", results);
  return [
    markdownTable([`Query of seed ${seed}`, ...COLUMNS, "Against Arquero", "SQL"], each),
    markdownTable(
      [
        "Kind",
        "Queries",
        `Against ${DUCKDB}`,
        "Worst",
        "Best",
        "Under 2x",
        "First run",
        "Against Arquero",
        "Worst",
      ],
      [...byKind, ["all", results]].map(([name, ofKind]) => summaryOf(name, ofKind)),
    ),
    targetTable([
      target(`Against ${DUCKDB}, worst query`, 2, worst(against(DUCKDB, results))),
      target(`Against ${DUCKDB}, geometric mean`, 4, geometricMean(against(DUCKDB, results))),
      target("First runs, geometric mean", 2, geometricMean(firstRuns(results))),
      ...(arquero.length > 0
        ? [target(`Against Arquero, worst of ${arquero.length}`, 2, worst(arquero))]
        : []),
    ]),
  ].join("\n\n");
}

export async function tpch(options) {
  const { host, seed, quick, match, sql, dialect = "duckdb" } = options;
  const published = (await host.call("tpchQueries", dialect)).filter(({ name }) => match.test(name));
  const queries = sql ? await freshQueries({ ...options, dialect }) : published;
  await host.reload();
  await host.call("loadTpch", TPCH_SCALE, seed, { quick });
  if (options.profile) return profileAll(options, queries);
  const results = await raceAll(options, queries);
  const headlines = results.filter(({ name }) => TPCH_HEADLINES.includes(name));
  return [
    markdownTable(
      [`TPC-H at scale ${TPCH_SCALE}`, ...COLUMNS],
      results.map((result) => [result.name, ...cellsOf(result)]),
    ),
    targetTable([
      ...(headlines.length > 0
        ? [target(`Worst of ${TPCH_HEADLINES.join(", ")}`, 2, worst(against(DUCKDB, headlines)))]
        : []),
      target("Worst query", 1, worst(against(DUCKDB, results))),
      target("Geometric mean", 2, geometricMean(against(DUCKDB, results))),
    ]),
  ].join("\n\n");
}
