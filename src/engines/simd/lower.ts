/** The SIMD engine's rewrites. What is left is calls that skip NULLs, AND, OR and searched CASE. */
import { builtIn, type Call, type Expr, hasMoreNodesThan, literal, logical } from "../../sql/expression.ts";
import { BIGINT, sameType } from "../../values/types.ts";
import {
  betweenAsComparisons,
  coalesceAsCase,
  lowerIn,
  type Share,
  simpleCaseAsSearched,
} from "../shared/rewrites.ts";
import { unwrapCast } from "./unwrap-cast.ts";

/** Below this, a SIMD comparison per item beats one set lookup per row. */
const SHORTEST_SET = 4;
const LONG_TEXT = 16;
/** Spelling out a larger call would make too deep a tree, so it is left to the function's definition. */
const MAX_NODES = 256;
const MAX_ARGUMENTS = 8;

export function lower(written: Expr, share: Share): Expr {
  const expr = unwrapCast(written);
  if (expr.kind === "in" && expr.args.some(isLongText)) return lowerIn(expr, share, 2);
  if (expr.kind !== "call") return lowerConstruct(expr, share, SHORTEST_SET);
  const isLarge = expr.args.length > MAX_ARGUMENTS || hasMoreNodesThan(MAX_NODES, expr);
  return isLarge ? expr : withMasks(expr, share);
}

/** A column of such text is slow to read, so it should be read once, and not for each item. */
function isLongText(expr: Expr): boolean {
  return expr.kind === "literal" && typeof expr.value === "string" && expr.value.length > LONG_TEXT;
}

/** BETWEEN, IN, COALESCE and simple CASE, in terms of comparisons and searched CASE. */
export function lowerConstruct(expr: Expr, share: Share, shortestSet: number): Expr {
  switch (expr.kind) {
    case "between":
      return betweenAsComparisons(expr, share);
    case "in":
      return lowerIn(expr, share, shortestSet);
    case "coalesce":
      return coalesceAsCase(expr, share);
    case "case":
      return simpleCaseAsSearched(expr, share);
    default:
      return expr;
  }
}

/** A function that looks at NULLs has no lanes of its own. Spelled out as tests and branches, it has. */
function withMasks(expr: Call, share: Share): Expr {
  const { operation, args, type, span } = expr;
  const test = (name: string, ...operands: Expr[]) => builtIn(name, operands, span);
  const choice = (when: Expr, result: Expr, otherwise: Expr): Expr => {
    return { kind: "case", branches: [{ when, result }], otherwise, type, span };
  };
  const pairwise = (combine: (a: Expr, b: Expr) => Expr) =>
    args.reduce((left, right) => share(left, (a) => share(right, (b) => combine(a, b))));
  const same = (a: Expr, b: Expr) => {
    const bothNull = logical("AND", [test("IS NULL", a), test("IS NULL", b)], span);
    return logical("OR", [test("IS TRUE", test("=", a, b)), bothNull], span);
  };
  const orEmpty = (arg: Expr) =>
    arg.kind === "literal"
      ? literal(arg.value ?? "", type, arg.span)
      : coalesceAsCase({ args: [arg, literal("", type, span)], type, span }, share);

  switch (operation.id) {
    case "cast":
      return sameType(args[0].type, type) ? args[0] : expr;
    case "IS NOT DISTINCT FROM":
      return pairwise(same);
    case "IS DISTINCT FROM":
      return test("NOT", pairwise(same));
    case "nullif":
      return pairwise((a, b) => choice(test("=", a, b), literal(null, type, span), a));
    case "least":
    case "greatest": {
      const beats = operation.id === "least" ? "<" : ">";
      return pairwise((a, b) => choice(logical("OR", [test(beats, b, a), test("IS NULL", a)], span), b, a));
    }
    case "concat strict":
      return args.reduce((a, b) => test("||", a, b));
    case "concat":
      return args.map(orEmpty).reduce((a, b) => test("||", a, b));
    case "concat_ws": {
      const [separator, ...parts] = args;
      if (separator.kind !== "literal" || typeof separator.value !== "string" || parts.length === 0)
        return expr;
      // Every part that is not NULL gets a separator before it, and the first of those is cut off.
      const joined = parts
        .map((part) => orEmpty(test("||", separator, part)))
        .reduce((a, b) => test("||", a, b));
      return test("substr", joined, literal(BigInt([...separator.value].length + 1), BIGINT, span));
    }
    default:
      return expr;
  }
}
