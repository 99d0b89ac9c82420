/** The debugging tools. Their code loads on first use, after the first steps are on screen. */

import type { Asked } from "../../analysis/dialects/report.ts";
import type { DialectId } from "../../dialects/dialect.ts";
import { DEFAULT_DIALECT } from "../../dialects/index.ts";
import { DEFAULT_ENGINE, REFERENCE_ENGINE } from "../../engines/catalog.ts";
import { configure } from "../../engines/options.ts";
import type { Execution } from "../../values/execution.ts";
import type { Request } from "./protocol.ts";
import { reply } from "./reply.ts";
import { currentTables, type Prepared, prepare, whenLoaded, whenReadable } from "./session.ts";
import { Task } from "./task.ts";

const analysis = () => import("../../analysis/index.ts");

type Tools = Awaited<ReturnType<typeof analysis>>;

/** Only one tool is open at a time. Warnings, databases that disagree, and a followed row are looked for beside it. */
const tool = new Task();
const warning = new Task();
const hint = new Task();
const following = new Task();
const coverage = new Task();

function search<T>(task: Task, request: Request, start: (tools: Tools, prepared: Prepared) => Execution<T>) {
  return reply<T>(async () => {
    const [prepared, tools] = await Promise.all([
      prepare(request, DEFAULT_ENGINE, REFERENCE_ENGINE),
      analysis(),
    ]);
    return task.run(start(tools, prepared));
  });
}

/** SQL that one dialect refuses may run in another, so it is not bound first. */
function acrossDialects<T>(
  task: Task,
  { sql, options: { dialect = DEFAULT_DIALECT.id, now } }: Request,
  pick: (tools: Tools) => (tables: Prepared["tables"], asked: Asked) => Execution<T>,
  readsEveryRow = false,
) {
  return reply<T>(async () => {
    const tables = currentTables();
    const [tools] = await Promise.all([analysis(), whenLoaded([], DEFAULT_ENGINE), whenReadable(sql)]);
    return task.run(pick(tools)(tables, { sql, dialect, now, readsEveryRow }));
  });
}

export const analysisApi = {
  inspect: (request: Request, offset: number, firstRow: number, rowCount: number) =>
    reply(async () => {
      const [{ statement }, { inspect }] = await Promise.all([prepare(request), analysis()]);
      return { kind: "done", value: inspect(statement, offset, firstRow, rowCount) };
    }),

  /** `table` is a name, or an index among the tables that the query reads. */
  why: (request: Request, table: string | number | undefined, row: number, tableRows: number) =>
    search(tool, request, function* ({ explainRow, findTable }, { statement }) {
      const index = typeof table === "number" ? table : findTable(statement, table);
      const { rowCount } = statement.tables[index].table;
      const asked = { table: index, row: Math.max(0, Math.min(row, rowCount - 1)) };
      const { explanation, outcomesOf } = yield* explainRow(statement, asked);
      const start = explanation.row - (explanation.row % tableRows);
      const truths = Array.from({ length: Math.min(tableRows, rowCount - start) }, (_, place) =>
        outcomesOf(start + place),
      );
      return { ...explanation, rowCount, start, truths };
    }),

  sourceOfResultRow: (request: Request, row: number) =>
    search(tool, request, ({ sourceOfResultRow }, { statement, configuration }) =>
      sourceOfResultRow(statement, configuration, row),
    ),

  /** Every engine gives the same rows at any batch size, unless it replays a bug, so the default one is asked. */
  trail: ({ sql, options }: Request, table: string, row: number) =>
    search(
      following,
      { sql, options: options.replay?.length ? options : { dialect: options.dialect, now: options.now } },
      ({ findTable, trailOf }, { statement, configuration }) =>
        trailOf(statement, configuration, { table: findTable(statement, table), row }),
    ),

  warnings: (request: Request, pasted?: string) =>
    search(warning, request, ({ findWarnings }, { tables, configuration }) =>
      findWarnings(tables, request.sql, configuration, pasted),
    ),

  whoDisagrees: (request: Request) => acrossDialects(hint, request, ({ whoDisagrees }) => whoDisagrees),

  countBranches: (request: Request) =>
    search(coverage, request, ({ countBranches }, { statement }) => countBranches(statement, configure({}))),

  compareDialects: (request: Request, readsEveryRow: boolean) =>
    acrossDialects(tool, request, ({ reportOnDialects }) => reportOnDialects, readsEveryRow),

  functionReference: (dialect: DialectId) =>
    reply(async () => {
      const [{ referenceFor }] = await Promise.all([
        analysis(),
        whenLoaded([], DEFAULT_ENGINE),
        import("../../values/regex-engine.ts"),
      ]);
      return tool.run(referenceFor(dialect));
    }),

  /** It works whether or not the query does. */
  compareExpressions: ({ options }: Request, table: string, first: string, second: string) =>
    reply(async () => {
      const rows = currentTables()[table];
      const [{ compareExpressions }] = await Promise.all([analysis(), whenReadable(first + second)]);
      return tool.run(compareExpressions(rows, first, second, options.dialect ?? DEFAULT_DIALECT.id));
    }),

  tryEncodings: (request: Request) =>
    search(tool, request, ({ tryEncodings }, { statement, configuration }) =>
      tryEncodings(statement, configuration),
    ),

  findDivergence: (request: Request) =>
    search(tool, request, ({ findDivergence }, { statement, configuration }) =>
      findDivergence(statement, configuration),
    ),
};
