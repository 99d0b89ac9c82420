/** Translates a whole expression into the intermediate form. */

import type { Call, Case, Expr, Literal, Logical } from "../../sql/expression.ts";
import { isSameOperand } from "../../sql/expression.ts";
import { encodeText, hasUtf8Form } from "../../table/dictionary.ts";
import { floorDivide, NANOS_PER_DAY } from "../../values/time.ts";
import type { SqlType, Value } from "../../values/types.ts";
import { specializedArgument } from "../wasm/instructions/index.ts";
import { callOf, type Formula, hasNodes } from "./calls.ts";
import { exactly } from "./exact.ts";
import { and, constant, FALSE, implies, type Node, not, or, TRUE } from "./ir.ts";
import {
  branch,
  conjunction,
  disjunction,
  given,
  known,
  type Nullable,
  nodeTypeOf,
  nullOf,
  whereFalse,
  whereTrue,
} from "./nulls.ts";
import { programOf } from "./program.ts";
import { isExact, narrowLane, type Ranges } from "./ranges.ts";
import { asThreshold } from "./thresholds.ts";
import { vectorInput } from "./vector-loop.ts";

/** Past these a loop takes longer to assemble than it saves, and its values no longer fit the registers. */
const MAX_NODES = 160;
const MAX_INPUTS = 32;

export interface Environment {
  /** It is read from a vector, which can be had for any row without fail. */
  readonly isReady: (expr: Expr) => boolean;
  /** The type of an input's vector, which may be a narrower one that holds the same numbers. */
  readonly typeOf: (input: Expr) => SqlType;
  readonly mayBeNull: (input: Expr, index: number) => boolean;
  /** Without them, every value has its type's own lane. */
  readonly ranges?: Ranges;
}

export interface Translation extends Formula {
  /** The subexpressions that are computed beforehand, and read from vectors. */
  readonly inputs: readonly Expr[];
  /** Every node has a SIMD form. */
  readonly hasLanes: boolean;
  /** What each of the others became, children first. */
  readonly parts: readonly (readonly [Expr, Nullable])[];
}

/** Undefined if it cannot be one loop: it is too large, or only some rows may see a part that has no instructions. */
export function translate(root: Expr, environment: Environment): Translation | undefined {
  const translator = new Translator(environment);
  const result = translator.visit(root, TRUE);
  const { inputs, parts, deferrals, hasGivenUp } = translator;
  if (hasGivenUp || inputs.includes(root)) return undefined;
  const isDeferred = or(...deferrals);
  const { hasLanes } = programOf(
    [result.value, result.isNull, isDeferred].map((value) => ({ kind: "store", operand: 0, value })),
  );
  return { result, isDeferred, inputs, hasLanes, parts };
}

export function constantOf({ operation, args }: Call): Value | undefined {
  const arg = args[specializedArgument(operation) ?? -1];
  return arg?.kind === "literal" ? arg.value : undefined;
}

class Translator {
  readonly inputs: Expr[] = [];
  readonly parts: [Expr, Nullable][] = [];
  readonly deferrals: Node[] = [];
  hasGivenUp = false;
  private visits = 0;
  private readonly read: Nullable[] = [];
  private readonly shared = new Map<number, Nullable>();
  /** A rewrite may use one operand several times, as a simple CASE does its base. */
  private readonly done = new Map<Expr, { readonly guard: Node; readonly value: Nullable }>();

  constructor(private readonly environment: Environment) {}

  /** `guard` is TRUE for the rows whose value is used. */
  visit(expr: Expr, guard: Node): Nullable {
    this.hasGivenUp ||= ++this.visits > MAX_NODES || this.inputs.length > MAX_INPUTS;
    if (this.hasGivenUp) return nullOf(nodeTypeOf(expr.type));
    const earlier = this.done.get(expr);
    if (earlier && (earlier.guard === TRUE || implies(guard, earlier.guard)))
      return given(guard, earlier.value);
    const value = this.translate(expr, guard);
    if (expr.kind !== "shared") this.done.set(expr, { guard, value });
    this.parts.push([expr, value]);
    return given(guard, value);
  }

  private translate(expr: Expr, guard: Node): Nullable {
    const { isReady, ranges } = this.environment;
    if (isReady(expr)) return this.input(expr);
    switch (expr.kind) {
      case "literal":
        return this.literal(expr);
      case "call":
        return this.call((ranges && asThreshold(expr, ranges)) ?? expr, guard);
      case "logical":
        return this.logical(expr, guard);
      case "case":
        return this.case(expr, guard);
      case "sequence":
        for (const step of expr.args) this.shared.set(expr.id, this.visit(step, guard));
        return this.shared.get(expr.id) as Nullable;
      case "shared":
        return this.shared.get(expr.id) ?? this.input(expr);
      default:
        return this.input(expr);
    }
  }

  private input(expr: Expr): Nullable {
    const { inputs, environment } = this;
    const place = inputs.findIndex((other) => isSameOperand(other, expr));
    if (place >= 0) return this.read[place];
    const index = inputs.push(expr) - 1;
    this.read[index] = vectorInput(
      index,
      environment.typeOf(expr),
      environment.mayBeNull(expr, index),
      environment.ranges?.(expr),
    );
    return this.read[index];
  }

  private literal({ type, value }: Literal): Nullable {
    const magnitude = this.environment.ranges && isExact(type) ? Math.abs(Number(value)) : undefined;
    if (value === null) return nullOf(nodeTypeOf(type));
    if (typeof value === "boolean") return known(value ? TRUE : FALSE);
    if (typeof value === "string") {
      this.hasGivenUp ||= !hasUtf8Form(value);
      return known({ kind: "data", type: "text", array: encodeText(value) });
    }
    if (type.kind !== "TIMESTAMP")
      return { value: constant(narrowLane(type, magnitude), value), isNull: FALSE, magnitude };
    const day = floorDivide(value as bigint, NANOS_PER_DAY);
    return known(constant("i128", (day << 64n) + (value as bigint) - day * NANOS_PER_DAY));
  }

  private call(expr: Call, guard: Node): Nullable {
    const { operation, type } = expr;
    const { ranges } = this.environment;
    const constant = constantOf(expr);
    if (!hasNodes(operation, constant)) {
      // An input is computed for every row, and before this loop's own shared values.
      this.hasGivenUp ||= guard !== TRUE || this.shared.size > 0;
      return this.input(expr);
    }
    const args = expr.args.map((arg) => this.visit(arg, guard));
    const { result, isDeferred } = callOf(operation, args, { guard, constant, shortcut: ranges && exactly });
    this.deferrals.push(isDeferred);
    return isExact(type) ? { ...result, magnitude: result.magnitude ?? ranges?.(expr) } : result;
  }

  /** An operand matters only for the rows that those before it have not decided. */
  private logical({ operator, args }: Logical, guard: Node): Nullable {
    const isAnd = operator === "AND";
    let open = guard;
    const operands = args.map((arg) => {
      const operand = this.visit(arg, open);
      open = and(open, not(isAnd ? whereFalse(operand) : whereTrue(operand)));
      return operand;
    });
    return isAnd ? conjunction(...operands) : disjunction(...operands);
  }

  private case({ branches, otherwise, type }: Case, guard: Node): Nullable {
    let open = guard;
    const choices = branches.map(({ when, result }) => {
      const test = whereTrue(this.visit(when, open));
      const value = this.visit(result, and(open, test));
      open = and(open, not(test));
      return { test, value };
    });
    const last = otherwise ? this.visit(otherwise, open) : nullOf(nodeTypeOf(type));
    const values = [...choices.map(({ value }) => value), last];
    const magnitude =
      this.environment.ranges && Math.max(...values.map(({ magnitude }) => magnitude ?? Infinity));
    const held = isExact(type) ? narrowLane(type, magnitude) : nodeTypeOf(type);
    const chosen = choices.reduceRight((rest, { test, value }) => branch(held, test, value, rest), last);
    return { ...chosen, magnitude };
  }
}
