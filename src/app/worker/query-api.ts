import { firstDifference } from "../../analysis/compare-results.ts";
import { inspect } from "../../analysis/inspect.ts";
import { batchCountOf, execute } from "../../engines/execute.ts";
import { configure } from "../../engines/options.ts";
import { ENGINES } from "../../engines/registry.ts";
import { record } from "../../engines/trace.ts";
import { bindQuery } from "../../sql/bind.ts";
import { type Column, type Table, tableOf } from "../../table/table.ts";
import { textRows } from "../../table/text.ts";
import { typeName } from "../../values/types.ts";
import {
  type EngineInfo,
  RESULT_PAGE_ROWS,
  type Request,
  type ResultSummary,
  type TraceReply,
  type Verdict,
} from "./protocol.ts";
import { reply } from "./reply.ts";
import { Task } from "./task.ts";

let columns = new Map<number, Column>();
let result: Table = { columns: [], rowCount: 0 };
const tracing = new Task();
const running = new Task();

function prepare({ sql, options }: Request) {
  const configuration = configure(options);
  return { configuration, query: bindQuery(tableOf([...columns.values()]), sql, configuration.dialect) };
}

function* traceBatch(request: Request, batch: number): Generator<number, TraceReply> {
  const { query, configuration } = prepare(request);
  const last = Math.max(0, batchCountOf(query.table, configuration.batchSize) - 1);
  const { error, ...trace } = yield* record(query, configuration, Math.min(batch, last));
  return { ...trace, failed: error !== undefined };
}

function* runQuery(request: Request): Generator<number, ResultSummary> {
  const { query, configuration } = prepare(request);
  result = yield* execute(query, configuration);
  return {
    names: result.columns.map(({ name }) => name),
    types: result.columns.map(({ type }) => typeName(type)),
    rowCount: result.rowCount,
    scanned: query.table.rowCount,
    isFilter:
      query.filter !== undefined &&
      query.aggregates.length === 0 &&
      query.limit === Infinity &&
      query.offset === 0,
    firstRows: textRows(result, 0, RESULT_PAGE_ROWS),
  };
}

function* checkResult({ sql, options }: Request): Generator<number, Verdict> {
  const { query, configuration } = prepare({ sql, options: { engine: "row", dialect: options.dialect } });
  const row = yield* firstDifference(result, yield* execute(query, configuration));
  return row === undefined ? { kind: "equal" } : { kind: "differs", row };
}

export const queryApi = {
  engines: (): EngineInfo[] => ENGINES.map(({ run: _, ...info }) => info),

  /** Columns by key, in order. One that the worker already has is not sent again. */
  setTable(entries: readonly (readonly [number, Column | undefined])[]): void {
    columns = new Map(entries.map(([key, column]) => [key, column ?? (columns.get(key) as Column)]));
  },

  trace: (request: Request, batch: number) => reply(() => tracing.run(traceBatch(request, batch))),
  run: (request: Request) => reply(() => running.run(runQuery(request))),
  check: (request: Request) => reply(() => running.run(checkResult(request))),
  cancelRun: (): void => running.cancel(),
  resultPage: (page: number) => textRows(result, page * RESULT_PAGE_ROWS, (page + 1) * RESULT_PAGE_ROWS),

  inspect: (request: Request, offset: number, firstRow: number, rowCount: number) =>
    reply(() => ({ kind: "done", value: inspect(prepare(request).query, offset, firstRow, rowCount) })),
};
