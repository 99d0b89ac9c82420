/** A call by name: an aggregate, a conditional that the binder builds itself, the clock, or a scalar function. */
import { AGGREGATES } from "../values/aggregates.ts";
import { didYouMean } from "../values/closest.ts";
import { QueryError, type Span } from "../values/errors.ts";
import { findFunction, wrongArguments } from "../values/functions/index.ts";
import type { Documented } from "../values/operation.ts";
import { dateOfTimestamp } from "../values/time.ts";
import { DATE, INT, TIMESTAMP } from "../values/types.ts";
import { formatCount, shorten } from "../values/wording.ts";
import { bindAggregate } from "./bind-aggregate.ts";
import type { ExpressionBinder } from "./bind-expression.ts";
import { refuseLists } from "./bind-list.ts";
import { CLOCK, CONDITIONALS, callableNamed, callableNames } from "./callables.ts";
import { type Branch, builtIn, type Expr, literal } from "./expression.ts";
import type { SyntaxOf } from "./syntax.ts";

/** They are passed as JavaScript arguments. */
const MAX_ARGUMENTS = 10_000;

/** The clock is read once, so it is a literal to everything after the binder. */
export function clockReading(name: string, now: bigint, span: Span): Expr | undefined {
  const entry = callableNamed(name);
  if (entry === CLOCK.date) return literal(dateOfTimestamp(now), DATE, span);
  return entry === CLOCK.time ? literal(now, TIMESTAMP, span) : undefined;
}

export function bindFunction(expressions: ExpressionBinder, syntax: SyntaxOf<"function">): Expr {
  const { name, span } = syntax;
  const entry = callableNamed(name.text);
  if (!entry) {
    const hint = didYouMean(name.text, callableNames()) ?? "; the SQL reference lists them all";
    throw new QueryError("unsupported", `no function \`${shorten(name.text, 60)}\`${hint}`, name.span);
  }
  const aggregate = AGGREGATES.find((known) => known === entry);
  if (aggregate) return bindAggregate(expressions, aggregate, syntax);
  if (syntax.isDistinct)
    throw new QueryError("syntax", `DISTINCT belongs in an aggregate, and \`${entry.name}\` is not one`);
  if (syntax.args === "*") throw new QueryError("syntax", `only count takes *; write ${entry.signature}`);
  if (syntax.filter)
    throw new QueryError("syntax", `FILTER belongs after an aggregate, and \`${entry.name}\` is not one`);
  if (syntax.args.length > MAX_ARGUMENTS)
    throw new QueryError("limit", `a function may have ${formatCount(MAX_ARGUMENTS)} arguments`);

  if (entry === CONDITIONALS.if && syntax.args.length === 3) {
    const when = expressions.condition(syntax.args[0], "IF");
    const [result, otherwise] = expressions.bindAll(syntax.args.slice(1));
    return { ...expressions.choice(undefined, [{ when, result }], otherwise, span), isIf: true };
  }
  const [time, amount] = syntax.args;
  if (entry.name === "date_add" && syntax.args.length === 2 && amount.kind === "interval")
    return expressions.shift("+", expressions.bind(time), amount, span);
  const args = expressions.bindAll(syntax.args);
  refuseLists(args, `\`${entry.name}\``);
  if (findFunction(entry.name)) return expressions.call(entry.name, args, span);
  const built =
    args.length === 0
      ? clockReading(name.text, expressions.binder.now, span)
      : conditional(expressions, entry, args, span);
  if (!built)
    throw wrongArguments(
      entry,
      args.map(({ type }) => type),
    );
  return built;
}

function conditional(
  expressions: ExpressionBinder,
  entry: Documented,
  args: Expr[],
  span: Span,
): Expr | undefined {
  const [first] = args;
  const zero = literal(0, INT, span);
  const coalesce = (choices: Expr[]): Expr => {
    const unified = expressions.unify(choices, "coalesce", span);
    return { kind: "coalesce", args: unified, type: unified[0].type, span };
  };
  if (entry === CONDITIONALS.coalesce || (entry === CONDITIONALS.nvl && args.length === 2))
    return coalesce(args);
  if (entry === CONDITIONALS.zeroifnull && args.length === 1) return coalesce([first, zero]);
  if (entry === CONDITIONALS.nullifzero && args.length === 1)
    return expressions.call("nullif", [first, zero], span);
  if (entry === CONDITIONALS.nvl2 && args.length === 3) {
    const when = builtIn("IS NOT NULL", [first], first.span);
    return expressions.choice(undefined, [{ when, result: args[1] }], args[2], span);
  }
  if (entry !== CONDITIONALS.decode || args.length < 3) return undefined;
  const branches: Branch[] = [];
  for (let index = 1; index + 1 < args.length; index += 2) {
    const when = expressions.call("IS NOT DISTINCT FROM", [first, args[index]], args[index].span);
    branches.push({ when, result: args[index + 1] });
  }
  return expressions.choice(undefined, branches, args.length % 2 === 0 ? args.at(-1) : undefined, span);
}
