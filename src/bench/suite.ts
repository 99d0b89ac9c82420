/** What `npm run bench` calls, in the browser or in Node. Everything that it takes and gives is plain data. */
import { type DialectId, query, readTable, sampleTables } from "../index.ts";
import { arrowBytes } from "../io/arrow/write-arrow.ts";
import { bindStatement } from "../sql/bind.ts";
import { type Table, tableOf } from "../table/table.ts";
import { type Contender, difference } from "./answers.ts";
import { arqueroContender } from "./arquero.ts";
import { engineContender, loopContender } from "./contenders.ts";
import { generateTable, wordsIn } from "./data.ts";
import { DUCKDB, DuckDb } from "./duckdb-peer.ts";
import type { Bindings } from "./duckdb-session.ts";
import { type BenchQuery, drawQueries, KINDS } from "./fresh/queries.ts";
import { drawTables } from "./fresh/tables.ts";
import { type Clock, measure, type Schedule, type Timing, timeOnce, wallClock } from "./measure.ts";
import { translate } from "./to-arquero.ts";
import tpchText from "./tpch.sql?raw";
import { WORKLOADS } from "./workloads.ts";

const THOROUGH: Schedule = { warmUps: 3, rounds: 15, budgetMs: 2000 };
const USUAL: Schedule = { warmUps: 2, rounds: 7, budgetMs: 700 };
const QUICK: Schedule = { warmUps: 1, rounds: 5, budgetMs: 200 };
const ENGINES = ["simd", "hive", "druid", "datafusion", "duckdb"];
/** The other dialects keep only a few places of a quotient of DECIMALs. */
const TPCH_TOLERANCE = 1e-5;
/** A drawn expression may subtract numbers that are nearly equal, and Arquero has no DECIMALs. */
const FRESH_TOLERANCE = 1e-9;

interface RaceOptions {
  /** Fewer rounds, no Arquero, and only plain storage for DuckDB. */
  readonly quick?: boolean;
  readonly check?: boolean;
}

export interface Outcome {
  readonly timings: Readonly<Record<string, Timing>>;
  /** How DuckDB's answer differs from ours. */
  readonly fault?: string;
  /** Why Arquero, which takes filters and expressions, did not run this one. */
  readonly withoutArquero?: string;
}

/** Text is written plainly, so whether it gets a dictionary is up to the reader. */
async function throughFiles(tables: Record<string, Table>): Promise<Record<string, Table>> {
  const read = Object.entries(tables).map(async ([name, table]) => [
    name,
    await readTable(arrowBytes(table), `${name}.arrow`),
  ]);
  return Object.fromEntries(await Promise.all(read));
}

const forDuckDb = (sql: string) => sql.replaceAll(" DIV ", " / ");

export class Suite {
  private readonly duckDb: DuckDb;
  private tables: Record<string, Table> = {};

  constructor(
    bindings: Bindings,
    private readonly clock: Clock = wallClock,
  ) {
    this.duckDb = new DuckDb(bindings);
  }

  about() {
    return {
      duckdb: this.duckDb.version,
      kinds: KINDS,
      workloads: WORKLOADS.map(({ id, name }) => `${id} ${name}`),
    };
  }

  readonly drawQueries = drawQueries;

  tpchQueries(dialect: DialectId): BenchQuery[] {
    const texts = tpchText.replace(/^--.*/gm, "").split(";").slice(0, -1);
    return texts.map((sql, index) => ({
      name: `Q${index + 1}`,
      kind: "tpch",
      dialect,
      sql: sql.trim(),
      sortedColumns: [],
    }));
  }

  /** Makes the columns that these queries read. */
  async loadFresh(queries: readonly BenchQuery[], seed: number, rowCount: number, { quick }: RaceOptions) {
    const words = wordsIn(queries.map(({ sql }) => sql).join(" "));
    const drawn = drawTables(seed, rowCount, (column) => column === "id" || words.has(column));
    this.duckDb.load(drawn, { plainOnly: quick });
    this.tables = await throughFiles(drawn);
  }

  async loadTpch(scale: number, seed: number, { quick }: RaceOptions) {
    this.tables = await sampleTables("tpch", { scale, seed });
    this.duckDb.load(this.tables, { plainOnly: quick });
  }

  /** Ours alone, for a profiler. */
  run({ sql, dialect }: BenchQuery): void {
    query(this.tables, sql, { dialect });
  }

  /** Call it for each query before any race, whose garbage would otherwise be collected in someone's turn. */
  firstRuns(drawn: BenchQuery): Record<string, number> {
    return {
      simd: timeOnce(() => this.run(drawn), this.clock),
      [DUCKDB]: timeOnce(() => this.duckDb.runPlainly(forDuckDb(drawn.sql)), this.clock),
    };
  }

  race({ sql, dialect, kind, sortedColumns }: BenchQuery, { quick, check }: RaceOptions): Outcome {
    const ours = engineContender("simd", this.tables, sql, { dialect });
    const duckDb = this.duckDb.contender(forDuckDb(sql), this.clock);
    const contenders = [ours, duckDb];

    const expected = check ? ours.answer() : undefined;
    const { types } = query(this.tables, sql, { dialect });
    const exactColumns = [...types.keys()].filter((index) => !/DOUBLE|DECIMAL/.test(types[index]));
    const leeway = {
      exactColumns,
      sortedColumns,
      tolerance: kind === "tpch" ? TPCH_TOLERANCE : FRESH_TOLERANCE,
    };
    const faultOf = (peer: Contender) => expected && difference(expected, peer.answer(), leeway);

    let withoutArquero: string | undefined;
    if (!quick && (kind === "filter" || kind === "expression")) {
      try {
        const arquero = this.arquero(sql, dialect);
        withoutArquero = faultOf(arquero);
        if (!withoutArquero) contenders.push(arquero);
      } catch (error) {
        withoutArquero = String(error);
      }
    }
    const fault = faultOf(duckDb);
    const timings = this.time(contenders, quick ? QUICK : USUAL);
    return { timings, fault, withoutArquero };
  }

  private arquero(sql: string, dialect: DialectId): Contender {
    const words = wordsIn(sql);
    const table = tableOf(this.tables.t.columns.filter(({ name }) => words.has(name)));
    return arqueroContender(table, translate(bindStatement(table, sql, { dialect })));
  }

  private time(contenders: readonly Contender[], schedule: Schedule): Record<string, Timing> {
    const timings = measure(
      contenders.map(({ run }) => run),
      { ...schedule, clock: this.clock },
    );
    return Object.fromEntries(contenders.map(({ name }, index) => [name, timings[index]]));
  }

  /** Every engine and peer, once all are known to give the same answer. */
  workload(index: number, rowCount: number): Record<string, Timing> {
    const workload = WORKLOADS[index];
    const { sql } = workload;
    const table = generateTable(workload.columns, rowCount);
    this.duckDb.load({ t: table });
    const [first, ...others] = [
      ...ENGINES.map((engine) => engineContender(engine, table, sql, { engine })),
      this.duckDb.contender(sql, this.clock),
      arqueroContender(table, workload.arquero),
      loopContender(table, workload),
    ];
    const expected = first.answer();
    for (const { name, answer } of others) {
      const fault = difference(expected, answer());
      if (fault) throw new Error(`${name} disagrees with ${first.name} on ${sql}: it gives ${fault}`);
    }
    return this.time([first, ...others], THOROUGH);
  }
}
