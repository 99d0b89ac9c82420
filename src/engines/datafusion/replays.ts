/** Real DataFusion bugs. Nothing here runs unless its switch is on. */
import type { Part } from "../../kernels/move/move.ts";
import { IS_TRUE, IS_UNKNOWN, selectWhere } from "../../kernels/select/select.ts";
import {
  builtIn,
  type Case,
  childrenOf,
  type Expr,
  literal,
  logical,
  mapChildren,
  operandOf,
  someNode,
} from "../../sql/expression.ts";
import type { Vector } from "../../table/vector.ts";
import { doubleTenTo, roundHalfAway } from "../../values/decimal.ts";
import { applyOperation } from "../../values/operation.ts";
import { BOOLEAN } from "../../values/types.ts";
import { type Fault, integers } from "../replay.ts";
import type { Batch } from "../shared/batch.ts";
import type { Share } from "../shared/rewrites.ts";
import type { CaseEvaluation } from "./case.ts";
import type { Evaluator } from "./evaluator.ts";

export interface Parts {
  /** What the planner makes of an expression, before its constants are folded. */
  readonly plan: (expr: Expr) => Expr;
  readonly lower: (expr: Expr, share: Share) => Expr;
  readonly Evaluator: typeof Evaluator;
  readonly CaseEvaluation: typeof CaseEvaluation;
}

const FRACTIONS = [integers("n", 8, 9), integers("d", 0, 3)];

/** The largest subexpressions that read no column. */
function scalarsIn(expr: Expr): Expr[] {
  const varies = someNode(expr, ({ kind }) => kind === "column" || kind === "shared");
  if (!varies) return [expr];
  return expr.kind === "call" ? childrenOf(expr).flatMap(scalarsIn) : [];
}

/** The simplifier's rule for a boolean CASE with one or two WHENs. `test` turns a WHEN into its side of the AND. */
function asLogic(test: (when: Expr) => Expr, missingElse: boolean | null): (parts: Parts) => Partial<Parts> {
  const rewrite = ({ branches, otherwise, span }: Case, share: Share): Expr => {
    return branches.reduceRight(
      (rest, { when, result }) =>
        share(test(when), (taken) => {
          const notTaken = builtIn("NOT", [taken], when.span);
          return logical(
            "OR",
            [logical("AND", [taken, result], span), logical("AND", [notTaken, rest], span)],
            span,
          );
        }),
      otherwise ?? literal(missingElse, BOOLEAN, span),
    );
  };
  return ({ lower }) => ({
    lower: (written, share) => {
      const expr = lower(written, share);
      const isSmallBoolean =
        expr.kind === "case" && !expr.base && expr.type.kind === "BOOLEAN" && expr.branches.length < 3;
      return isSmallBoolean ? rewrite(expr, share) : expr;
    },
  });
}

/** Casts from DOUBLE to DECIMAL as arrow-rs does them: by a multiplication, which itself rounds. */
function castByMultiplying(written: Expr): Expr {
  const expr = mapChildren(written, castByMultiplying);
  const { type } = expr;
  if (expr.kind !== "call" || type.kind !== "DECIMAL" || operandOf(expr, "cast")?.type.kind !== "DOUBLE")
    return expr;
  const right = expr.operation;
  const apply = (x: number) =>
    applyOperation(right, [x]) === null ? null : BigInt(roundHalfAway(x * doubleTenTo(type.scale)));
  // Under an id of its own, it gets none of the right cast's instructions.
  const operation = { ...right, id: "cast by multiplying", apply };
  return { ...expr, operation };
}

export const FAULTS: readonly Fault<Parts>[] = [
  {
    id: "datafusion#13885",
    title: "A NULL condition takes THEN",
    story:
      "The fast path for a bare column inverted its mask without first turning NULL into FALSE. Rows whose condition was UNKNOWN kept the column's value instead of becoming NULL.",
    url: "https://github.com/apache/datafusion/issues/13885",
    example: {
      columns: [integers("a", null, 1), integers("b", 7, 8)],
      sql: "SELECT CASE WHEN a > 0 THEN b END AS c\nFROM t",
    },
    inject: (parts) => ({
      CaseEvaluation: class extends parts.CaseEvaluation {
        protected override when() {
          const { mask, rows } = super.when();
          const isFastPath =
            !this.expr.otherwise && this.expr.branches[0].result.kind === "column" && !mask.isRepeating;
          return {
            mask,
            rows: isFastPath ? selectWhere(this.batch.arena, mask, IS_TRUE | IS_UNKNOWN, this.all) : rows,
          };
        }
      },
    }),
  },
  {
    id: "datafusion#14343",
    title: "CASE gives FALSE instead of NULL",
    story:
      "The simplifier rewrote a small boolean CASE as ANDs and ORs, with FALSE for a missing ELSE and no care for an UNKNOWN condition. Rows that should have been NULL came back FALSE.",
    url: "https://github.com/apache/datafusion/issues/14343",
    example: { columns: [integers("a", 3, 0)], sql: "SELECT CASE WHEN a > 1 THEN TRUE END AS c\nFROM t" },
    inject: asLogic((when) => when, false),
  },
  {
    id: "datafusion#15384",
    title: "A branch that no row takes fails",
    story:
      "The two-branch path evaluated each branch even when no row took it. Arrays were then empty, but a scalar such as 5 / 0 was still computed, and failed the query.",
    url: "https://github.com/apache/datafusion/issues/15384",
    example: {
      columns: FRACTIONS,
      sql: "SELECT CASE WHEN n < 0 THEN 5 / 0\n            ELSE 2 END AS c\nFROM t",
    },
    inject: (parts) => ({
      CaseEvaluation: class extends parts.CaseEvaluation {
        protected override when() {
          const hits = super.when();
          const { branches, otherwise } = this.expr;
          const unused = [
            hits.rows.count === 0 && branches[0].result,
            hits.rows.count === this.all.count && otherwise,
          ];
          for (const scalar of unused.flatMap((branch) => (branch ? scalarsIn(branch) : [])))
            this.evaluator.evaluate(scalar, this.batch);
          return hits;
        }
      },
    }),
  },
  {
    id: "datafusion#25136",
    title: "A guarded division fails",
    story:
      "The simplifier rewrote a small boolean CASE as ANDs and ORs that give the same values. But AND is no guard, so a division that the CASE protected ran on every row and failed. Release 54 still does this; a later fix keeps the CASE.",
    url: "https://github.com/apache/datafusion/issues/25136",
    example: {
      columns: FRACTIONS,
      sql: "SELECT CASE WHEN d <> 0 THEN n / d > 1\n            ELSE FALSE END AS c\nFROM t",
    },
    inject: asLogic((when) => builtIn("IS TRUE", [when], when.span), null),
  },
  {
    id: "datafusion#16928",
    title: "AND keeps rows that failed it",
    story:
      "After AND had filtered the batch by its left side, a scalar from its right side was returned without being scattered back. It then stood for every row, so rows that failed the left side passed.",
    url: "https://github.com/apache/datafusion/issues/16928",
    example: { columns: [integers("x", 1, 2, 3, 4, 5)], sql: "SELECT * FROM t\nWHERE x = 2 AND TRUE" },
    inject: (parts) => ({
      Evaluator: class extends parts.Evaluator {
        protected override scatter(sides: readonly Part[], batch: Batch): Vector {
          return sides[0].values.isRepeating ? sides[0].values : super.scatter(sides, batch);
        }
      },
    }),
  },
  {
    id: "datafusion#7121",
    title: "A price does not equal itself",
    story:
      "A literal such as 4.07 is a DOUBLE, and it was cast to DECIMAL by multiplying it by a power of ten in floating point. The product's rounding error became digits, so 4.07 turned into 4.070000000000001 and matched nothing.",
    url: "https://github.com/apache/datafusion/issues/7121",
    example: {
      columns: [{ name: "price", type: "DECIMAL(6,2)", values: ["4.07", "4.50"] }],
      sql: "SELECT price = 4.07 AS is_match\nFROM t",
    },
    inject: () => ({ plan: castByMultiplying }),
  },
];
