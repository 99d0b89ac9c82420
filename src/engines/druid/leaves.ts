/** The matchers that read a column. Each visits only the rows of its mask. */
import { merge } from "../../kernels/move.ts";
import { IS_TRUE, IS_UNKNOWN, selectWhere } from "../../kernels/select.ts";
import { builtIn, type Call, type ColumnRef, columnsOf, type Expr, literal } from "../../sql/expression.ts";
import { constantVector, type Rows, type Vector } from "../../table/vector.ts";
import { work } from "../../trace/work.ts";
import { BOOLEAN, INT, type Value } from "../../values/types.ts";
import { takeRows } from "../shared/batch.ts";
import { applyCall } from "../shared/call.ts";
import { type Dimension, idsOf } from "./dimension.ts";
import type { Leaf } from "./match-narrator.ts";
import { type Cursor, type Matcher, newMatch } from "./matcher.ts";
import { VectorMatch } from "./vector-match.ts";

/** A matcher that works out each row's truth, and keeps the TRUE ones and perhaps the UNKNOWN ones. */
function leaf(about: Leaf, cursor: Cursor, truthOf: (rows: Rows) => Vector): Matcher {
  const match = newMatch(cursor);
  return {
    expr: about.expr,
    className: about.className,
    match(mask, includeUnknown) {
      const truth = truthOf(mask.rows);
      match.fill((buffer) =>
        selectWhere(truth, includeUnknown ? IS_TRUE | IS_UNKNOWN : IS_TRUE, mask.rows, buffer),
      );
      cursor.tell?.matched(about, mask, includeUnknown, truth, match);
      return match;
    },
  };
}

/** A column against literals: equals, a range, IN or LIKE. On a dictionary, each id is tested only once. */
export function predicateMatcher(about: Leaf & { expr: Call }, cursor: Cursor): Matcher {
  return leaf(about, cursor, (rows) => {
    const args = about.expr.args.map((arg) => cursor.processor.evaluate(arg, cursor.batch));
    return applyCall(about.expr, args, rows, cursor.batch);
  });
}

/** `column = 'literal'` on a dictionary: the literal's id is looked up once, and rows compare integers. */
export function idMatcher(
  about: Leaf & { column: ColumnRef; dimension: Dimension },
  id: number,
  cursor: Cursor,
): Matcher {
  const { expr, column, dimension } = about;
  const sameId = builtIn("=", [{ ...column, type: INT }, literal(id, INT, expr.span)], expr.span);
  const wanted = constantVector(INT, id);
  return leaf(about, cursor, (rows) => {
    const ids = idsOf(dimension, cursor.batch.columns[column.index], rows);
    return applyCall(sameId, [ids, wanted], rows, cursor.batch);
  });
}

/** A filter that no value can satisfy. It is FALSE for every value, but still UNKNOWN for NULL. */
export function allFalseMatcher(about: Leaf & { column: ColumnRef }, cursor: Cursor): Matcher {
  const match = newMatch(cursor);
  return {
    expr: about.expr,
    className: about.className,
    match(mask, includeUnknown) {
      const { isNull, values } = cursor.batch.columns[about.column.index];
      const truth: Vector = {
        ...constantVector(BOOLEAN, false),
        values: new Uint8Array(values.length),
        isNull,
        isRepeating: false,
      };
      const looks = includeUnknown && isNull !== null;
      work.cellsRead += looks ? mask.size : 0;
      const result = looks
        ? match.fill((buffer) => selectWhere(truth, IS_UNKNOWN, mask.rows, buffer))
        : VectorMatch.allFalse();
      cursor.tell?.matched(about, mask, includeUnknown, truth, result);
      return result;
    },
  };
}

/** BooleanVectorValueMatcher: the answer is known in advance, and is TRUE, FALSE or UNKNOWN for every row. */
export function constantMatcher(expr: Expr, truth: Value, how: string, cursor: Cursor): Matcher {
  const state = truth === null ? "ALL_UNKNOWN" : truth ? "ALL_TRUE" : "ALL_FALSE";
  const about: Leaf = { expr, className: "BooleanVectorValueMatcher", selector: state, how };
  return {
    expr,
    className: about.className,
    match(mask, includeUnknown) {
      const result = (truth ?? includeUnknown) ? mask : VectorMatch.allFalse();
      cursor.tell?.matched(about, mask, includeUnknown, constantVector(BOOLEAN, truth), result);
      return result;
    },
  };
}

/** Any other condition is computed as an expression, over a gathered copy of the mask's rows. */
export function expressionMatcher(expr: Expr, cursor: Cursor): Matcher {
  const columns = columnsOf(expr);
  const about: Leaf = {
    expr,
    className: "ExpressionVectorValueMatcher",
    selector: "expression",
    how: "No native matcher fits, so it ran as an expression.",
  };
  return leaf(about, cursor, (rows) => {
    const { batch, processor } = cursor;
    if (rows.count === batch.rowCount) return processor.evaluate(expr, batch);
    const values = processor.evaluate(expr, takeRows(batch, rows, columns));
    return merge(BOOLEAN, batch.rowCount, [{ values, rows }]);
  });
}
