/** An expression in the JavaScript that Arquero takes, with no more tests for NULL than a careful person would write. */
import { type Call, type Expr, operandOf } from "../sql/expression.ts";
import { printSql } from "../sql/print.ts";
import { MS_PER_DAY } from "../values/time.ts";
import { isInteger, isNumeric } from "../values/types.ts";
import { plainValue } from "./answers.ts";

/** `value` means something only where none of `nullIf` is true. */
interface Source {
  readonly nullIf: readonly string[];
  readonly value: string;
}

type Spelling = (...operands: string[]) => string;

function infix(operator: string): Spelling {
  return (a, b) => `${a} ${operator} ${b}`;
}

function op(name: string): Spelling {
  return (...operands) => `op.${name}(${operands.join(", ")})`;
}

const SAME_OPERATORS = ["<", "<=", ">", ">=", "+", "-", "*", "/", "%"];
const SAME_FUNCTIONS = ["abs", "floor", "ceil", "sqrt", "exp", "log10", "upper", "lower", "length", "sign"];

const SPELLINGS = new Map<string, Spelling>([
  ...SAME_OPERATORS.map((name) => [name, infix(name)] as const),
  ...SAME_FUNCTIONS.map((name) => [name, op(name)] as const),
  ...Object.entries<Spelling>({
    "=": infix("==="),
    "<>": infix("!=="),
    "||": infix("+"),
    NOT: (a) => `!${a}`,
    "unary -": (a) => `-${a}`,
    DIV: (a, b) => `op.trunc(${a} / ${b})`,
    ln: op("log"),
    trim: op("trim"),
    reverse: op("reverse"),
    contains: op("includes"),
    starts_with: op("startswith"),
    ends_with: op("endswith"),
    strpos: (text, part) => `op.indexof(${text}, ${part}) + 1`,
    left: (text, count) => `op.substring(${text}, 0, ${count})`,
    right: (text, count) => `op.slice(${text}, -${count})`,
    substr: (text, start, count) =>
      `op.substring(${text}, ${start} - 1${count ? `, ${start} - 1 + ${count}` : ""})`,
    year: op("utcyear"),
    month: (date) => `op.utcmonth(${date}) + 1`,
    day: op("utcdate"),
    hour: op("utchours"),
  }),
]);

/** Operands are repeated in the text, so nesting makes it grow fast. */
const LONGEST_SOURCE = 100_000;

export function untranslatable(what: string): Error {
  return new Error(`\`${what}\` has no translation for it.`);
}

const escapeRegex = (text: string) => text.replace(/[$()*+./?[\\\]^{|}]/g, "\\$&");

function spellLike(text: string, pattern: string, ignoresCase: boolean): string {
  const pieces = pattern.split("%");
  const isPlain = !ignoresCase && !pattern.includes("_");
  const quoted = JSON.stringify(pieces.join(""));
  if (isPlain && /^%[^%]*%$/.test(pattern)) return `op.includes(${text}, ${quoted})`;
  if (isPlain && /^[^%]*%$/.test(pattern)) return `op.startswith(${text}, ${quoted})`;
  if (isPlain && /^%[^%]*$/.test(pattern)) return `op.endswith(${text}, ${quoted})`;
  const escaped = pieces.map((piece) => escapeRegex(piece).replaceAll("_", "."));
  const regex = `^${escaped.join(".*")}$`.replace(/^\^\.\*|\.\*\$$/g, "");
  return `op.match(${text}, /${regex}/${ignoresCase ? "is" : "s"}) !== null`;
}

function spellCast({ args: [{ type: from }], type, implicit }: Call, operand: string): string | undefined {
  if (isInteger(from) && type.kind === "VARCHAR") return `'' + ${operand}`;
  if (from.kind === "VARCHAR" && isNumeric(type)) return `+${operand}`;
  if (from.kind === "DATE" && type.kind === "TIMESTAMP") return operand;
  if (from.kind === "TIMESTAMP" && type.kind === "DATE")
    return `op.floor(${operand} / ${MS_PER_DAY}) * ${MS_PER_DAY}`;
  if (!isNumeric(from) || !isNumeric(type)) return undefined;
  if (isInteger(type) && !isInteger(from)) return `op.trunc(${operand})`;
  return implicit || isInteger(from) || type.kind === "DOUBLE" ? operand : undefined;
}

function spellCall(call: Call, operands: readonly string[]): string | undefined {
  const { operation, args, type } = call;
  const { name } = operation;
  const [, second] = args;
  if (name === "cast") return spellCast(call, operands[0]);
  if (name.endsWith("LIKE") && args.length === 2 && second.kind === "literal") {
    const test = spellLike(operands[0], String(second.value), name.endsWith("ILIKE"));
    return name.startsWith("NOT") ? `!(${test})` : test;
  }
  if (name === "replace" && second.kind === "literal")
    return `op.replace(${operands[0]}, /${escapeRegex(String(second.value))}/g, ${operands[2]})`;
  if (name === "+" && type.kind === "DATE" && isInteger(second.type))
    return `${operands[0]} + ${operands[1]} * ${MS_PER_DAY}`;
  // Dates are milliseconds there, and `trim` takes no characters.
  if (["+", "-"].includes(name) && !args.every((arg) => isNumeric(arg.type))) return undefined;
  if (name === "trim" && second) return undefined;
  return SPELLINGS.get(name === "/" && isInteger(type) ? "DIV" : name)?.(...operands);
}

export class JavaScriptWriter {
  constructor(private readonly nullableColumns: ReadonlySet<string>) {}

  /** True where the condition is TRUE, or where it is FALSE. */
  holds(condition: Expr, wanted: boolean): string {
    const negated = operandOf(condition, "NOT");
    if (negated) return this.holds(negated, !wanted);
    if (condition.kind === "logical") {
      const needsAll = wanted === (condition.operator === "AND");
      return `(${condition.args.map((arg) => this.holds(arg, wanted)).join(needsAll ? " && " : " || ")})`;
    }
    const { nullIf, value } = this.sourceOf(condition);
    return `(${[...nullIf.map((test) => `!(${test})`), wanted ? value : `!${value}`].join(" && ")})`;
  }

  valueOrNull(expr: Expr): string {
    const { nullIf, value } = this.sourceOf(expr);
    return nullIf.length > 0 ? `(${nullIf.join(" || ")} ? null : ${value})` : value;
  }

  private sourceOf(expr: Expr): Source {
    const source = this.spell(expr);
    if (!source || source.value.length + source.nullIf.join().length > LONGEST_SOURCE)
      throw untranslatable(printSql(expr, 40));
    return source;
  }

  private spell(expr: Expr): Source | undefined {
    const nullable = (value: string, mayBeNull: boolean) => ({
      value,
      nullIf: mayBeNull ? [`${value} === null`] : [],
    });
    switch (expr.kind) {
      case "column":
        return nullable(`d[${JSON.stringify(expr.name)}]`, this.nullableColumns.has(expr.name));
      case "literal": {
        const value = plainValue(expr.value, expr.type);
        return nullable(typeof value === "string" ? JSON.stringify(value) : `(${value})`, value === null);
      }
      case "logical":
        return nullable(
          `(${this.holds(expr, true)} ? true : ${this.holds(expr, false)} ? false : null)`,
          true,
        );
      case "case": {
        const { branches, otherwise } = expr;
        const arms = branches.map(
          ({ when, result }) => `${this.holds(when, true)} ? ${this.valueOrNull(result)} : `,
        );
        const value = `(${arms.join("")}${otherwise ? this.valueOrNull(otherwise) : "null"})`;
        const results = [...branches.map(({ result }) => result), otherwise];
        return nullable(
          value,
          results.some((result) => !result || this.sourceOf(result).nullIf.length > 0),
        );
      }
      case "call": {
        const operands = expr.args.map((arg) => this.sourceOf(arg));
        const nullIf = [...new Set(operands.flatMap((operand) => operand.nullIf))];
        const isNull = `(${nullIf.join(" || ") || false})`;
        if (expr.operation.name === "IS NULL") return { value: isNull, nullIf: [] };
        if (expr.operation.name === "IS NOT NULL") return { value: `(!${isNull})`, nullIf: [] };
        if (expr.operation.name === "nullif") {
          const [kept, unwanted] = operands;
          const isEqual = [
            ...unwanted.nullIf.map((test) => `!(${test})`),
            `${kept.value} === ${unwanted.value}`,
          ];
          return { value: kept.value, nullIf: [...kept.nullIf, isEqual.join(" && ")] };
        }
        const value = spellCall(
          expr,
          operands.map((operand) => operand.value),
        );
        return value === undefined ? undefined : { value: `(${value})`, nullIf };
      }
      default:
        return undefined;
    }
  }
}
