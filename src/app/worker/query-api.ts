/** Running and tracing the query. Each runs a few milliseconds at a time, so that a newer request can cancel it. */

import type { Answer, Verdict } from "../../analysis/check.ts";
import { REFERENCE_ENGINE } from "../../engines/catalog.ts";
import { planFor } from "../../engines/execute.ts";
import { loadEngines } from "../../engines/load.ts";
import { loadedEngines } from "../../engines/registry.ts";
import { record } from "../../engines/trace.ts";
import type { Table } from "../../table/table.ts";
import { textRows } from "../../table/text.ts";
import { counted } from "../../trace/counted.ts";
import type { Address } from "../../values/errors.ts";
import { QueryError } from "../../values/errors.ts";
import type { Execution } from "../../values/execution.ts";
import { typeName } from "../../values/types.ts";
import {
  RESULT_PAGE_ROWS,
  type Reply,
  type Request,
  type ResultSummary,
  type TextRows,
  type TraceReply,
} from "./protocol.ts";
import { reply } from "./reply.ts";
import { type Prepared, prepare, setTables } from "./session.ts";
import { Task } from "./task.ts";

/** The scenario's own run, and the one that it is compared with. */
export type Side = "main" | "other";

/** The first trace does not wait for this. */
const loadChecks = () => import("../../analysis/check.ts");

type Checks = Awaited<ReturnType<typeof loadChecks>>;

let answer: Answer = { columns: [], rowCount: 0 };
let result: Table = answer;
let resultId = 0;
/** A talk's editor traces its scenes, which must cancel neither side. */
const tracing = { main: new Task(), other: new Task(), scene: new Task() };
const running = { main: new Task(), other: new Task() };
/** A run makes the last check pointless, but a check must never cancel a run. */
const checking = { main: new Task(), other: new Task() };

export function lastResult(): Table {
  return result;
}

function* traceBatch({ statement, configuration }: Prepared, address: Address): Execution<TraceReply> {
  const { error, ...trace } = yield* record(statement, configuration, address);
  return { ...trace, failed: error !== undefined };
}

function* runQuery(
  { statement, configuration }: Prepared,
  { answerOf }: Checks,
  side: Side,
): Execution<ResultSummary> {
  const [table, totals] = yield* counted(answerOf(statement, configuration));
  if (side === "main") answer = table;
  if (table instanceof QueryError) throw table;
  if (side === "main") {
    result = table;
    resultId++;
  }
  const { pipelines, root } = planFor(statement, configuration);
  const isOnlyFiltered = pipelines.length === 1 && root.kind !== "limit";
  return {
    id: resultId,
    names: table.columns.map(({ name }) => name),
    types: table.columns.map(({ type }) => typeName(type)),
    rowCount: table.rowCount,
    dropped: isOnlyFiltered ? statement.tables[0].table.rowCount - table.rowCount : 0,
    firstRows: textRows(table, 0, RESULT_PAGE_ROWS),
    totals,
  };
}

function* checkResult(
  { statement, configuration }: Prepared,
  { check }: Checks,
  side: Side,
): Execution<Verdict> {
  return yield* check(statement, configuration, side === "main" ? answer : undefined);
}

export const queryApi = {
  /** The real bugs of these engines. */
  replays: (ids: readonly string[]) =>
    reply(async () => {
      await loadEngines(ids);
      return {
        kind: "done",
        value: Object.fromEntries(loadedEngines().map(({ id, replays }) => [id, replays])),
      };
    }),
  setTables,
  trace: (request: Request, address: Address, side: keyof typeof tracing = "main") =>
    reply(async () => {
      const prepared = await prepare(request);
      return tracing[side].run(traceBatch(prepared, address));
    }),
  run: (request: Request, side: Side = "main") =>
    reply(async () => {
      const [prepared, checks] = await Promise.all([prepare(request), loadChecks()]);
      checking[side].cancel();
      return running[side].run(runQuery(prepared, checks, side));
    }),
  check: (request: Request, side: Side = "main") =>
    reply(async () => {
      const [prepared, checks] = await Promise.all([prepare(request, REFERENCE_ENGINE), loadChecks()]);
      return checking[side].run(checkResult(prepared, checks, side));
    }),
  cancelRun(): undefined {
    for (const task of [running, checking].flatMap(({ main, other }) => [main, other])) task.cancel();
  },
  /** Rows of the result with this id, unless a later one has taken its place. */
  resultPage(id: number, page: number): Reply<TextRows> {
    if (id !== resultId) return { kind: "cancelled" };
    return { kind: "done", value: textRows(result, page * RESULT_PAGE_ROWS, (page + 1) * RESULT_PAGE_ROWS) };
  },
};
