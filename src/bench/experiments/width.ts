import { drain, execute } from "../../engines/execute.ts";
import { configure } from "../../engines/options.ts";
import { someNode } from "../../sql/expression.ts";
import { expressionsOf, scanPass } from "../../sql/query.ts";
import { QueryError } from "../../values/errors.ts";
import { generateTable, WIDE_COLUMNS } from "../data.ts";
import { bind, type Experiment } from "./trial.ts";

const ADDED = [0, 4, 8, 16, 24, 32];

export const width: Experiment = (subject) => {
  const query = bind(subject);
  const isConditional = expressionsOf(scanPass(query)).some((expr) =>
    someNode(expr, ({ kind }) => kind === "case" || kind === "coalesce"),
  );
  if (!isConditional) throw new QueryError("argument", "this experiment needs a query with a CASE");

  const { columns, rowCount } = query.table;
  const unread = generateTable(WIDE_COLUMNS.slice(0, Math.max(...ADDED)), rowCount).columns;
  return ADDED.flatMap((count) => {
    // The query is bound already, so a * does not pick up the new columns.
    const wider = { ...query, table: { columns: [...columns, ...unread.slice(0, count)], rowCount } };
    return ["on", "off"].map((projection) => {
      const configuration = configure({ engine: "datafusion", settings: { projection } });
      return {
        series: `projection ${projection}`,
        x: count,
        rowCount,
        run: () => drain(execute(wider, configuration)),
      };
    });
  });
};
