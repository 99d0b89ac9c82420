/** Writes a query as Arquero would be given it, for the part of SQL that it has operators for. */

import type { ColumnTable } from "arquero";
import { lowerPass, type Share } from "../engines/shared/rewrites.ts";
import { lowerConstruct } from "../engines/simd/lower.ts";
import { optimize } from "../plan/optimize.ts";
import { onlyPass } from "../plan/prepare.ts";
import type { Statement } from "../sql/query.ts";
import { JavaScriptWriter, untranslatable } from "./to-javascript.ts";

const AGGREGATES = new Map(
  Object.entries({ sum: "sum", avg: "mean", min: "min", max: "max", count: "valid" }),
);

/** Arquero has no variables, so an operand that is used twice is written twice. */
const repeat: Share = (operand, use) => use(operand);

export function translate(statement: Statement): (table: ColumnTable) => ColumnTable {
  const plan = optimize(statement);
  const pass = onlyPass(plan);
  if (!pass) throw untranslatable("more than one pass over a table");
  const { filter, outputs } = lowerPass(pass, (expr) => lowerConstruct(expr, repeat, Infinity));
  const [{ sink }] = plan.pipelines;
  const aggregates = sink.kind === "aggregate" ? outputs : [];
  const { offset = 0, count: limit = Infinity } = plan.root.kind === "limit" ? plan.root : {};

  const nullable = statement.tables.flatMap(({ table }) => table.columns.filter(({ noNulls }) => !noNulls));
  const writer = new JavaScriptWriter(new Set(nullable.map(({ name }) => name)));
  const columns = outputs.map(({ expr, filter }, index) => {
    const value = filter
      ? `${writer.holds(filter, true)} ? ${writer.valueOrNull(expr)} : null`
      : writer.valueOrNull(expr);
    const aggregate =
      aggregates[index] && AGGREGATES.get(aggregates[index].name.replace(/\W.*/, "").toLowerCase());
    return [`output${index}`, aggregate ? `op.${aggregate}(${value})` : value];
  });
  const condition = filter && writer.holds(filter, true);
  return (table) => {
    const kept = condition ? table.filter(condition) : table;
    if (aggregates.length > 0) return kept.rollup(Object.fromEntries(columns));
    const result = kept.derive(Object.fromEntries(columns), { drop: true }).reify();
    return offset > 0 || limit < Infinity ? result.slice(offset, offset + limit) : result;
  };
}
