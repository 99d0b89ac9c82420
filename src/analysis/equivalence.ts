/** Do two expressions agree? On the table's own rows, and on small values chosen to tell them apart. */

import type { DialectId } from "../dialects/dialect.ts";
import { DIALECTS } from "../dialects/index.ts";
import { optimize } from "../plan/optimize.ts";
import { onlyPass } from "../plan/prepare.ts";
import { bindStatement } from "../sql/bind.ts";
import { evaluate } from "../sql/evaluate.ts";
import { columnsOf, type Expr } from "../sql/expression.ts";
import { writeLiteral } from "../sql/quoting.ts";
import type { Table } from "../table/table.ts";
import { castOperation } from "../values/cast.ts";
import { commonType } from "../values/coercion.ts";
import { equal } from "../values/compare.ts";
import { attempt, QueryError } from "../values/errors.ts";
import { applyOperation } from "../values/operation.ts";
import { formatValue } from "../values/text-form.ts";
import type { Value } from "../values/types.ts";
import { cellReader, type Outcome, outcomeOfValue } from "./row-run.ts";
import { candidatesFor } from "./rows/candidates.ts";

interface ComparedRow {
  /** Absent for values that the search made up. */
  readonly row?: number;
  /** The values of the columns that either expression reads, as SQL and in text form. */
  readonly inputs: readonly { readonly sql: string; readonly text: string | null }[];
  readonly outcomes: readonly [Outcome, Outcome];
  readonly differs: boolean;
}

export interface Comparison {
  readonly columns: readonly string[];
  /** The table's first rows, then the first later ones that differ. */
  readonly rows: readonly ComparedRow[];
  readonly differingRows: number;
  readonly rowCount: number;
  /** How many combinations of values the search tried. Finding none proves nothing about the others. */
  readonly tried: number;
  readonly counterexample?: ComparedRow;
}

const SHOWN_ROWS = 12;
const MAX_COMBINATIONS = 50_000;
const PER_PAUSE = 512;

function bindExpression(table: Table, sql: string, dialect: DialectId, which: string): Expr {
  const statement = attempt(() => bindStatement(table, sql, { dialect }));
  if (statement instanceof QueryError)
    throw new QueryError(statement.kind, `in the ${which} expression: ${statement.message}`, statement.span);
  const plan = optimize(statement);
  const pass =
    plan.pipelines.length === 1 && statement.tables[0].table === table ? onlyPass(plan) : undefined;
  if (pass && pass.outputs.length - table.columns.length === Number(!pass.filter))
    return pass.filter ?? pass.outputs[pass.outputs.length - 1].expr;
  throw new QueryError(
    "syntax",
    `the ${which} must be one expression over the table's columns, without SELECT or an aggregate`,
  );
}

export function* compareExpressions(
  table: Table,
  first: string,
  second: string,
  dialect: DialectId,
): Generator<number, Comparison> {
  const exprs = [
    bindExpression(table, first, dialect, "first"),
    bindExpression(table, second, dialect, "second"),
  ] as const;
  const { rules } = DIALECTS[dialect];
  const type = commonType({ types: exprs.map((expr) => expr.type), literals: [], rules }, "equality");
  const casts = exprs.map((expr) => castOperation(expr.type, type, rules));
  const indices = columnsOf(...exprs);
  const columns = indices.map((index) => table.columns[index]);

  const compareOn = (values: readonly Value[], row?: number): ComparedRow => {
    const scope = { column: (index: number) => values[indices.indexOf(index)], shared: new Map() };
    const results = exprs.map((expr) => attempt(() => evaluate(expr, scope)));
    const [a, b] = results.map((result, side) =>
      result instanceof QueryError ? result : attempt(() => applyOperation(casts[side], [result])),
    );
    const outcomeAt = (side: number): Outcome => {
      const result = results[side];
      return result instanceof QueryError ? { kind: "error" } : outcomeOfValue(result, exprs[side]);
    };
    const inputs = columns.map(({ type }, place) => ({
      sql: writeLiteral(values[place], type, rules),
      text: formatValue(values[place], type),
    }));
    return { row, inputs, outcomes: [outcomeAt(0), outcomeAt(1)], differs: !agree(a, b) };
  };

  const cell = cellReader(table);
  const rows: ComparedRow[] = [];
  let differingRows = 0;
  for (let row = 0; row < table.rowCount; row++) {
    const compared = compareOn(
      indices.map((index) => cell(index, row)),
      row,
    );
    differingRows += Number(compared.differs);
    if (row < SHOWN_ROWS || (compared.differs && rows.length < 2 * SHOWN_ROWS)) rows.push(compared);
    if (row % PER_PAUSE === 0) yield row;
  }

  let tried = 0;
  let counterexample: ComparedRow | undefined;
  for (const values of combinations(columns.map(({ type }) => candidatesFor(type, exprs)))) {
    const compared = compareOn(values);
    tried++;
    if (compared.differs) counterexample = compared;
    if (counterexample || tried === MAX_COMBINATIONS) break;
    if (tried % PER_PAUSE === 0) yield tried;
  }
  return {
    columns: columns.map(({ name }) => name),
    rows,
    differingRows,
    rowCount: table.rowCount,
    tried,
    counterexample,
  };
}

function agree(a: Value | QueryError, b: Value | QueryError): boolean {
  if (a instanceof QueryError || b instanceof QueryError)
    return a instanceof QueryError && b instanceof QueryError;
  return a === null || b === null ? a === b : equal(a, b);
}

/** Every combination, with those that use only early candidates first, so that a cut-off search still tries the likeliest. */
function* combinations(candidates: readonly (readonly Value[])[]): Generator<Value[]> {
  function* upTo(depth: number, column: number, isDeepEnough: boolean): Generator<Value[]> {
    if (column === candidates.length) {
      if (isDeepEnough) yield [];
      return;
    }
    if (!isDeepEnough && candidates.slice(column).every(({ length }) => length <= depth)) return;
    for (const [place, value] of candidates[column].slice(0, depth + 1).entries()) {
      for (const rest of upTo(depth, column + 1, isDeepEnough || place === depth)) yield [value, ...rest];
    }
  }
  const deepest = Math.max(1, ...candidates.map(({ length }) => length));
  for (let depth = 0; depth < deepest; depth++) yield* upTo(depth, 0, depth === 0);
}
