/** Real Druid bugs. Nothing here runs unless its switch is on. */

import { VectorBuilder } from "../../kernels/move/move.ts";
import { type Case, operandOf } from "../../sql/expression.ts";
import { listRows, type Rows, type Vector } from "../../table/vector.ts";
import { type Fault, integers } from "../replay.ts";
import type { Batch } from "../shared/batch.ts";
import { complement } from "./combinators.ts";
import type { COMBINATORS } from "./make-matcher.ts";
import { BaseVectorValueMatcher } from "./matcher.ts";
import type { Processor } from "./processor.ts";

export type Parts = typeof COMBINATORS & { readonly Processor: typeof Processor };

const N = integers("n", 5, null, 7, 5, 9, null);
const S = { name: "s", type: "VARCHAR", values: ["a", "b", null, "b", "a", null] };

/** NVL(x, y) runs as CASE WHEN x IS NOT NULL THEN x ELSE y END. */
function isNvl({ branches: [{ when, result }, ...others], otherwise, isIf }: Case): boolean {
  const tested = operandOf(when, "IS NOT NULL");
  return others.length === 0 && otherwise !== undefined && !isIf && tested?.span === result.span;
}

/** Its NULL flags outlive the vector, and are written only where the second argument is taken. */
class ReusedOutput extends VectorBuilder {
  private tookFirst = false;

  constructor(
    expr: Case,
    batch: Batch,
    private readonly flags: number[],
  ) {
    super(batch.arena, expr.type, batch.rowCount);
  }

  override scatter(source: Vector, rows: Rows): this {
    for (const [position, row] of (this.tookFirst ? listRows(rows) : []).entries()) {
      this.flags[row] = source.isNull?.[source.isRepeating ? 0 : position] ?? 0;
    }
    this.tookFirst = true;
    return super.scatter(source, rows);
  }

  override finish(): Vector {
    return {
      ...super.finish(),
      isNull: Uint8Array.from({ length: this.length }, (_, row) => this.flags[row] ?? 0),
    };
  }
}

export const FAULTS: readonly Fault<Parts>[] = [
  {
    id: "druid#17655",
    title: "NOT over OR lets a NULL row in",
    story:
      "The vectorized OR passed includeUnknown to its first child only. Under NOT, rows that a later child left UNKNOWN came back, and swapping the operands could hide it.",
    url: "https://github.com/apache/druid/pull/17655",
    example: { columns: [N, S], sql: "SELECT count(*) AS kept FROM t\nWHERE NOT (n = 5 OR s = 'b')" },
    inject: ({ or }) => ({
      or: (expr, [first, ...others], cursor) => {
        const forgetful = others.map(
          (child) => new BaseVectorValueMatcher(child, (mask) => child.match(mask, false)),
        );
        return or(expr, [first, ...forgetful], cursor);
      },
    }),
  },
  {
    id: "druid#15058",
    title: "NOT keeps the NULL rows",
    story:
      "Before Druid 28, NOT kept every row that its child did not match. So a negated filter also returned the NULL rows, which SQL drops.",
    url: "https://github.com/apache/druid/pull/15058",
    example: { columns: [N, S], sql: "SELECT count(*) AS kept FROM t\nWHERE NOT (s = 'a')" },
    inject: () => ({ not: (expr, child, cursor) => complement("NOT", expr, child, cursor, () => false) }),
  },
  {
    id: "druid#15587",
    title: "NVL gives NULL for a value",
    story:
      "NVL reused one output buffer for every vector, and did not clear a slot's NULL flag when its first argument had a value. A slot that was NULL once stayed NULL in later vectors.",
    url: "https://github.com/apache/druid/pull/15587",
    example: {
      columns: [integers("x", null, 1), integers("y", null, 2)],
      sql: "SELECT sum(NVL(x, y)) AS total FROM t",
      batchSize: 1,
    },
    inject: (parts) => ({
      Processor: class extends parts.Processor {
        private readonly flags = new Map<Case, number[]>();

        protected override outputFor(expr: Case, batch: Batch): VectorBuilder {
          if (!isNvl(expr)) return super.outputFor(expr, batch);
          const flags = this.flags.get(expr) ?? [];
          this.flags.set(expr, flags);
          return new ReusedOutput(expr, batch, flags);
        }
      },
    }),
  },
];
