/** The debugging tools. Their code loads on first use, after the first steps are on screen. */
import type { Request } from "./protocol.ts";
import { reply } from "./reply.ts";
import { currentTable, prepare } from "./session.ts";
import { Task } from "./task.ts";

const analysis = () => import("../../analysis/index.ts");

/** Only one tool is open at a time. Warnings are looked for beside it. */
const tool = new Task();
const warning = new Task();

function answer<T>(compute: (tools: Awaited<ReturnType<typeof analysis>>) => T) {
  return reply<T>(async () => ({ kind: "done", value: compute(await analysis()) }));
}

function search<T>(task: Task, start: (tools: Awaited<ReturnType<typeof analysis>>) => Generator<number, T>) {
  return reply<T>(async () => task.run(start(await analysis())));
}

export const analysisApi = {
  inspect: (request: Request, offset: number, firstRow: number, rowCount: number) =>
    answer(({ inspect }) => inspect(prepare(request).query, offset, firstRow, rowCount)),

  why: (request: Request, row: number, tableRows: number) =>
    answer(({ explainRow, truthTable }) => {
      const { query } = prepare(request);
      const { rowCount } = query.table;
      const explanation = explainRow(query, Math.max(0, Math.min(row, rowCount - 1)));
      const start = explanation.row - (explanation.row % tableRows);
      return { ...explanation, rowCount, start, truths: truthTable(query, start, start + tableRows) };
    }),

  sourceOfResultRow: (request: Request, row: number) =>
    search(tool, ({ sourceOfResultRow }) => {
      const { query, configuration } = prepare(request);
      return sourceOfResultRow(query, configuration, row);
    }),

  warnings: (request: Request) =>
    search(warning, ({ findWarnings }) =>
      findWarnings(currentTable(), request.sql, prepare(request).configuration.dialect),
    ),

  compareExpressions: ({ options }: Request, first: string, second: string) =>
    search(tool, ({ compareExpressions }) =>
      compareExpressions(currentTable(), first, second, options.dialect ?? "datafusion"),
    ),

  tryEncodings: (request: Request) =>
    search(tool, ({ tryEncodings }) => {
      const { query, configuration } = prepare(request);
      return tryEncodings(query, configuration);
    }),

  findDivergence: (request: Request) =>
    search(tool, ({ findDivergence }) => {
      const { query, configuration } = prepare(request);
      return findDivergence(query, configuration);
    }),
};
