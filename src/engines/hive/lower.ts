/** What Hive's optimizer does to an expression before it is vectorized. */
import {
  builtIn,
  type Call,
  call,
  type Expr,
  isNullLiteral,
  type Literal,
  type Logical,
  logical,
  type Membership,
  written,
} from "../../sql/expression.ts";
import { cover } from "../../sql/syntax.ts";
import { betweenOperation } from "../../values/functions/comparison.ts";
import { sameType } from "../../values/types.ts";
import { isLiteral, lowerIn, type Share, simpleCaseAsSearched } from "../shared/rewrites.ts";

export function lower(expr: Expr, share: Share): Expr {
  switch (expr.kind) {
    case "between":
      return betweenAsCall(expr);
    case "in":
      return lowerIn(expr, share, 2);
    case "case":
      return simpleCaseAsSearched(expr, share);
    case "logical":
      return expr.operator === "OR" ? mergeEqualities(expr, share) : expr;
    case "call":
      return expr.operation.name === "NOT LIKE" ? notAroundLike(expr) : expr;
    default:
      return expr;
  }
}

function isKnown(expr: Expr): expr is Literal {
  return isLiteral(expr) && !isNullLiteral(expr);
}

function betweenAsCall({ args, negated, span }: Membership): Expr {
  const between = call(betweenOperation(args[0].type, args.slice(1).every(isKnown)), args, span);
  return negated ? builtIn("NOT", [between], span) : between;
}

/** The LIKE is derived from the operation at hand, which has the dialect's way of escaping. */
function notAroundLike({ operation, args, span }: Call): Expr {
  const apply = (...values: never[]) => !operation.apply(...values);
  const like = { ...operation, id: operation.id.replace("NOT ", ""), name: "LIKE", apply };
  return builtIn("NOT", [call(like, args, span)], span);
}

/** `operand = value`, whichever way round it was written. */
interface Equality {
  readonly expr: Expr;
  readonly operand: Expr;
  readonly value: Literal;
}

/** An IN list that was written as ORs. */
interface MergedIn extends Call {
  readonly equalities: readonly Equality[];
}

export function equalitiesOf(expr: Call | MergedIn): readonly Equality[] {
  return "equalities" in expr ? expr.equalities : [];
}

function asEquality(expr: Expr): Equality | undefined {
  if (expr.kind !== "call" || expr.operation.id !== "=") return undefined;
  const [operand, value] = isLiteral(expr.args[0]) ? expr.args.toReversed() : expr.args;
  return written(operand).kind === "column" && isKnown(value) ? { expr, operand, value } : undefined;
}

function testSameColumn(a?: Equality, b?: Equality): boolean {
  if (!a || !b || !sameType(a.operand.type, b.operand.type)) return false;
  const [left, right] = [written(a.operand), written(b.operand)];
  return left.kind === "column" && right.kind === "column" && left.index === right.index;
}

/** Only neighbours are merged, so that every row still meets the tests in their written order. */
function mergeEqualities(expr: Logical, share: Share): Expr {
  const runs: Expr[][] = [];
  for (const arg of expr.args) {
    const run = runs.at(-1);
    if (run && testSameColumn(asEquality(run[0]), asEquality(arg))) run.push(arg);
    else runs.push([arg]);
  }
  if (runs.length === expr.args.length) return expr;
  const args = runs.map((run) => {
    if (run.length === 1) return run[0];
    const equalities = run.flatMap((arg) => asEquality(arg) ?? []);
    const span = runs.length === 1 ? expr.span : cover(run[0].span, run[run.length - 1].span);
    const items = [equalities[0].operand, ...equalities.map(({ value }) => value)];
    return {
      ...lowerIn({ kind: "in", args: items, negated: false, type: expr.type, span }, share, 2),
      equalities,
    };
  });
  return logical("OR", args, expr.span);
}
