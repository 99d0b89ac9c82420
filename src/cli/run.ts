import { once } from "node:events";
import { ENGINES } from "../engines/all.ts";
import { execute } from "../engines/execute.ts";
import { configure, type QueryOptions } from "../engines/options.ts";
import { replayNames } from "../engines/replay-name.ts";
import { csvChunks, guardedNote } from "../io/csv/write-csv.ts";
import { EncodingError, remedies } from "../io/decode-text.ts";
import { AmbiguityError } from "../io/options.ts";
import { bindStatement } from "../sql/bind.ts";
import { QueryError } from "../values/errors.ts";
import { drain } from "../values/execution.ts";
import { fail, warn } from "./fail.ts";
import { type InputFlags, loadScenario, loadTables } from "./input.ts";

const RESULT_FORMATS = ["csv", "arrow"];
const TRACE_FORMATS = ["text", "markdown", "json"];
export const FORMATS = [...RESULT_FORMATS, ...TRACE_FORMATS];

interface Flags extends QueryOptions, InputFlags {
  readonly sql?: string;
  readonly scenario?: string;
  readonly set?: Record<string, string>;
  readonly trace?: boolean;
  readonly pipeline?: number;
  readonly batch?: number;
  readonly format?: string;
  readonly verbatim?: boolean;
}

export async function run(flags: Flags): Promise<void> {
  let sql = flags.sql;
  try {
    const formats = flags.trace ? TRACE_FORMATS : RESULT_FORMATS;
    const format = flags.format ?? formats[0];
    if (!formats.includes(format))
      throw new QueryError(
        "argument",
        `${flags.trace ? "steps" : "a result"} can be printed as ${formats.join(" or ")}, not ${format}`,
      );
    const saved = flags.scenario === undefined ? undefined : await loadScenario(flags.scenario);
    sql ??= saved?.scenario.sql;
    if (sql === undefined) throw new QueryError("argument", "give the query with --sql, or a --scenario");
    const options = {
      ...saved?.scenario,
      pipeline: saved?.pipeline,
      batch: flags.pipeline === undefined ? saved?.batch : 0,
      ...flags,
      settings: { ...saved?.scenario.settings, ...flags.set },
    };

    // Steps show the columns that a query leaves alone, and a real bug may depend on them.
    const tables = await loadTables(flags, saved, sql, Boolean(flags.trace || options.replay?.length));

    if (flags.trace) {
      const { formatSteps, trace } = await import("../index.ts");
      const { traceMarkdown } = await import("../io/export/markdown.ts");
      const replay = replayNames(
        options.replay ?? [],
        ENGINES.flatMap(({ replays = [] }) => replays),
      );
      const { error, ...traced } = trace(tables, sql, options);
      if (format === "json") await print([JSON.stringify({ sql, ...traced }), "\n"]);
      else
        await print([
          format === "text"
            ? formatSteps(traced.steps)
            : traceMarkdown({ ...traced, replay }, { text: sql, language: "sql" }),
        ]);
      if (error) throw error;
    } else {
      // Not through the library's `query`, whose Arrow package takes longer to load than all the rest.
      const configuration = configure(options);
      const result = drain(execute(bindStatement(tables, sql, configuration), configuration));
      if (format === "arrow") await print([(await import("../io/arrow/write-arrow.ts")).arrowBytes(result)]);
      else {
        const guardedCount = await print(csvChunks(result, flags.verbatim));
        if (guardedCount > 0) warn(`${guardedNote(guardedCount)} For the exact text, add --verbatim.`);
      }
    }
  } catch (error) {
    if (!(error instanceof QueryError)) throw error;
    fail(describeError(error, sql ?? ""));
  }
}

/** Returns what the generator returns. */
async function print<T>(chunks: Iterable<string | Uint8Array, T>): Promise<T> {
  const iterator = chunks[Symbol.iterator]();
  for (let next = iterator.next(); ; next = iterator.next()) {
    if (next.done) return next.value;
    if (!process.stdout.write(next.value)) await once(process.stdout, "drain");
  }
}

function describeError(error: QueryError, sql: string): string {
  if (error instanceof AmbiguityError) {
    const flag = error.readings[0].options.dateOrder ? "--date-order" : "--decimal-mark";
    return `${error.message}; choose with ${flag}`;
  }
  if (error instanceof EncodingError) return `${error.finding}; ${remedies(" with --encoding")}`;
  if (!error.span) return error.message;
  const lines = sql.slice(0, error.span.start).split("\n");
  return `${error.kind} error at line ${lines.length}, column ${lines[lines.length - 1].length + 1}: ${error.message}`;
}
