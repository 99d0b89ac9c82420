/** One row at a time, with no vectors: the plain answer that the other engines are held to. */
import { evaluate, type RowScope } from "../../sql/evaluate.ts";
import type { Expr } from "../../sql/expression.ts";
import { readAs } from "../../table/table.ts";
import { firstRows, valueReader, vectorOf } from "../../table/vector.ts";
import { work } from "../../trace/work.ts";
import type { Value } from "../../values/types.ts";
import type { Engine } from "../engine.ts";
import { RowNarrator } from "./narrator.ts";

/** Each operator is one call for one value, which is the cost that vectors spread over a batch. */
function count({ kind }: Expr): void {
  if (kind === "column") work.cellsRead++;
  if (kind === "column" || kind === "literal" || kind === "shared") return;
  work.kernelCalls++;
  work.cellsWritten++;
}

export const row: Engine = {
  id: "row",
  name: "Row by row",
  summary: "No vectors: it walks the whole expression tree once for every row.",
  defaultBatchSize: 1024,
  settings: [],

  *run(pass, batches, { recorder }) {
    const readers = pass.table.columns.map((column) => valueReader(readAs(column)));
    let current = 0;
    const column = (index: number) => readers[index](current);

    for (const batch of batches) {
      const narrator = recorder?.isOn ? new RowNarrator(recorder, pass, batch) : undefined;
      const observe = (expr: Expr, value: Value) => {
        count(expr);
        narrator?.evaluated(expr, value);
      };
      const scope: RowScope = { column, shared: new Map(), observe };
      const passes = (filter?: Expr) => !filter || evaluate(filter, scope) === true;
      const results = pass.outputs.map((): Value[] => []);

      for (current = batch.start; current < batch.start + batch.rowCount; current++) {
        scope.row = current;
        const isKept = passes(pass.filter);
        for (let index = 0; isKept && index < results.length; index++) {
          const { expr, filter } = pass.outputs[index];
          if (passes(filter)) results[index].push(evaluate(expr, scope));
        }
        narrator?.finishedRow(current, isKept);
      }
      yield results.map((values, index) => ({
        vector: vectorOf(pass.outputs[index].expr.type, values),
        rows: firstRows(values.length),
      }));
    }
  },
};
