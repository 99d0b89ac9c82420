/** One expression on its way to being a loop. It is translated again if other inputs have NULLs than was guessed. */

import {
  constantOf,
  type Environment,
  type Translation,
  translate,
} from "../../kernels/compiler/expression.ts";
import { isSearch } from "../../kernels/lanes.ts";
import { type Case, type Expr, literal } from "../../sql/expression.ts";
import type { Dictionary } from "../../table/dictionary.ts";
import type { Vector } from "../../table/vector.ts";
import { INT } from "../../values/types.ts";
import type { CasePlan } from "./case-plan.ts";
import type { Analysis } from "./facts.ts";

export interface Compilation {
  readonly inputs: readonly Expr[];
  readonly hasLanes: boolean;
  /** It is a CASE of text literals, and its loop gives their codes in this. */
  readonly labels?: Dictionary;
  /** The loop that `make` gives for inputs like these, made once for each `use`. */
  loopFor<T>(inputs: readonly Vector[], use: unknown, make: (translation: Translation) => T): Compiled<T>;
}

interface Compiled<T> {
  readonly translation: Translation;
  readonly loop: T;
}

export function compilationOf(
  written: Expr,
  { tables, ranges, shortened }: Analysis,
  planOf: (expr: Case) => CasePlan,
  isLikelyNullable: (input: Expr) => boolean,
): Compilation | undefined {
  if (written.kind === "literal" || tables.has(written)) return undefined;
  const plan = written.kind === "case" && written.type.kind === "VARCHAR" ? planOf(written) : undefined;
  const expr = plan?.labels ? withCodes(written as Case, plan) : written;

  const isReady = (node: Expr) => node.kind === "column" || tables.has(node) || searchesColumn(node);
  const typeOf = (node: Expr) => (node.kind === "column" && shortened?.[node.index]?.type) || node.type;
  const translateFor = (mayBeNull: Environment["mayBeNull"]) =>
    translate(expr, { isReady, typeOf, mayBeNull, ranges });
  const likely = translateFor(isLikelyNullable);
  if (!likely) return undefined;
  const guesses = likely.inputs.map(isLikelyNullable);
  const translationFor = (inputs: readonly Vector[]) => {
    const nullable = inputs.map(({ isNull }) => isNull !== null);
    const isAsGuessed = nullable.every((mayBeNull, index) => mayBeNull === guesses[index]);
    return isAsGuessed ? likely : (translateFor((_, index) => nullable[index]) as Translation);
  };

  const loops = new Map<unknown, Map<string, Compiled<unknown>>>();
  return {
    inputs: likely.inputs,
    hasLanes: likely.hasLanes,
    labels: plan?.labels,
    loopFor<T>(inputs: readonly Vector[], use: unknown, make: (translation: Translation) => T) {
      const flags = inputs
        .map(({ isNull, isRepeating }) => (isNull ? (isRepeating ? "r" : "n") : "-"))
        .join("");
      const known = loops.get(use) ?? new Map();
      if (!known.has(flags)) {
        const translation = translationFor(inputs);
        loops.set(use, known.set(flags, { translation, loop: make(translation) }));
      }
      return known.get(flags);
    },
  };
}

/** One search through a whole batch's bytes beats a search in each row. */
function searchesColumn(expr: Expr): boolean {
  return (
    expr.kind === "call" && expr.args[0]?.kind === "column" && isSearch(expr.operation, constantOf(expr))
  );
}

function withCodes(expr: Case, { otherwise, constants }: CasePlan): Case {
  const codeOf = (label: Expr) => {
    const { values, isNull } = constants.get(label) as Vector;
    return literal(isNull ? null : values[0], INT, label.span);
  };
  const branches = expr.branches.map(({ when, result }) => ({ when, result: codeOf(result) }));
  return { ...expr, type: INT, branches, otherwise: codeOf(otherwise) };
}
