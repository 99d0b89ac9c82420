/** Expressions back to text, for sentences and rewrites. An engine may override how any node prints. */

import { formatLiteral } from "../values/text-form.ts";
import { typeName } from "../values/types.ts";
import { shorten } from "../values/wording.ts";
import {
  type Call,
  type Case,
  childrenOf,
  type Expr,
  elementTest,
  mapChildren,
  written,
} from "./expression.ts";
import { quoteName } from "./quoting.ts";

/** A column that stands in for a call, a field or a template is named after it, and is clearer without quotes. */
const READS_AS_SQL = /^\w+[([]|^[({$:@?]|^\w+(\.[a-z_]\w*)+$/i;

/** Text, subexpressions to print in place, and text to draw attention to. */
export type Printout = readonly (string | Expr | { readonly kind: "marked"; readonly text: string })[];

/** An engine's own spelling of a node, or undefined for SQL's. */
export type Notation = (expr: Expr) => Printout | undefined;

export interface Fragment {
  readonly text: string;
  readonly marked: boolean;
}

/** Stops after `most` characters, so printing a huge expression costs no more than a small one. */
export function printFragments(root: Expr, most: number, notation?: Notation): Fragment[] {
  const fragments: Fragment[] = [];
  const pending: Printout[number][] = [root];
  let length = 0;
  for (let part = pending.pop(); part !== undefined; part = pending.pop()) {
    if (typeof part !== "string" && part.kind !== "marked") {
      pending.push(...(notation?.(part) ?? sqlLayout(part)).toReversed());
      continue;
    }
    const text = typeof part === "string" ? part : part.text;
    const marked = typeof part !== "string";
    const previous = fragments.at(-1);
    const fitting = length + text.length > most ? `${text.slice(0, most - length)}…` : text;
    if (previous?.marked === marked)
      fragments[fragments.length - 1] = { text: previous.text + fitting, marked };
    else fragments.push({ text: fitting, marked });
    length += text.length;
    if (length > most) break;
  }
  return fragments;
}

export function printSql(expr: Expr, most = 60, notation?: Notation): string {
  const text = printFragments(expr, most, notation).map((fragment) => fragment.text);
  return shorten(text.join(""), most);
}

/** SQL without the inserted casts. */
export function printWritten(expr: Expr, most = 48, notation?: Notation): string {
  // A node loses its children's casts before it is laid out, so that it sees which of them need parentheses.
  const hasCast = (node: Expr) => childrenOf(node).some((child) => written(child) !== child);
  return printSql(written(expr), most, (node) =>
    hasCast(node) ? [mapChildren(node, written)] : notation?.(node),
  );
}

/** More items than this never fit on a line. */
const LONGEST_LIST = 60;

export function joined<T>(items: readonly T[], separator: string, layout: (item: T) => Printout): Printout {
  const shown = items
    .slice(0, LONGEST_LIST)
    .flatMap((item, index) => [index === 0 ? "" : separator, ...layout(item)]);
  return items.length > LONGEST_LIST ? [...shown, `${separator}…`] : shown;
}

export function commaSeparated(items: readonly Expr[]): Printout {
  return joined(items, ", ", (item) => [item]);
}

const ATOM = 9;

export function precedenceOf(expr: Expr): number {
  if (expr.kind === "logical") return expr.operator === "OR" ? 1 : 2;
  if (expr.kind === "in" || expr.kind === "between" || (expr.kind === "subquery" && expr.comparison))
    return 5;
  if (expr.kind === "sequence") return 0;
  if (expr.kind === "column") return expr.precedence ?? ATOM;
  if (expr.kind !== "call") return ATOM;
  const { name } = expr.operation.element ?? expr.operation;
  if (name === "OR" || name === "AND") return name === "OR" ? 1 : 2;
  if (name === "NOT") return 3;
  if (name.startsWith("IS ")) return 4;
  if (["+", "-", "+ INTERVAL", "- INTERVAL"].includes(name)) return 6;
  if (["*", "/", "%", "//", "DIV", "||"].includes(name)) return 7;
  if (name === "unary -") return 8;
  return /^[a-z]/.test(name) ? ATOM : 5;
}

/** The child, in parentheses if it binds less tightly than `precedence`. */
export function operand(child: Expr, precedence: number): Printout {
  return precedenceOf(child) < precedence ? ["(", child, ")"] : [child];
}

export function castKeyword(expr: Call): string {
  return expr.operation.makesNulls ? "TRY_CAST" : "CAST";
}

export function sqlLayout(expr: Expr): Printout {
  switch (expr.kind) {
    case "column":
      return [
        expr.isComputed || READS_AS_SQL.test(expr.name)
          ? expr.name
          : [expr.qualifier ?? [], expr.name]
              .flat()
              .map((name) => quoteName(name))
              .join("."),
      ];
    case "subquery": {
      const query = `(${expr.text.replace(/\s+/g, " ")})`;
      if (!expr.comparison) return [expr.form === "exists" ? "EXISTS " : "", query];
      const { name } = expr.comparison;
      return [...operand(expr.args[0], 6), name === "=" ? " IN" : ` ${name} ANY`, ` ${query}`];
    }
    case "literal":
      return [formatLiteral(expr.value, expr.type)];
    case "call":
      return callLayout(elementTest(expr) ?? expr);
    case "logical":
      return joined(expr.args, ` ${expr.operator} `, (arg) => operand(arg, precedenceOf(expr) + 1));
    case "case":
      return caseLayout(expr);
    case "coalesce":
      return ["COALESCE(", ...commaSeparated(expr.args), ")"];
    case "in":
    case "between": {
      const [value, ...others] = expr.args;
      const subject = [...operand(value, 6), expr.negated ? " NOT" : ""];
      if (expr.kind === "in") return [...subject, " IN (", ...commaSeparated(others), ")"];
      return [...subject, " BETWEEN ", ...joined(others, " AND ", (bound) => operand(bound, 6))];
    }
    case "sequence": {
      const steps = joined(expr.args.slice(0, -1), "", (step) => [`$${expr.id} = `, step, "; "]);
      return [...steps, expr.args[expr.args.length - 1]];
    }
    case "shared":
      return [`$${expr.id}`];
  }
}

const openings = new WeakMap<Expr, Expr>();

/**
 * The first links of a long chain `((a AND b) AND c) AND …`, or all of a short one. An engine prints every
 * link in turn, so each remembers the way down to them.
 */
function openingOf(chain: Call): Expr {
  const isLink = (expr: Expr): expr is Call =>
    expr.kind === "call" && expr.operation.id === chain.operation.id;
  const links: Expr[] = [];
  let link: Expr = chain;
  for (; isLink(link) && !openings.has(link); link = link.args[0]) links.push(link);
  const known = isLink(link) ? openings.get(link) : undefined;
  const opening = known ?? links.splice(-LONGEST_LIST)[0];
  for (const later of links) openings.set(later, opening);
  return opening;
}

function callLayout(expr: Call): Printout {
  const { name } = expr.operation;
  const [left, right, escapeCharacter] = expr.args;
  const precedence = precedenceOf(expr);
  if (name === "cast") {
    const wrap = (text: string) => (expr.implicit ? ({ kind: "marked", text } as const) : text);
    return [
      wrap(`${castKeyword(expr)}(`),
      left,
      wrap(` AS ${expr.operation.target ?? typeName(expr.type)})`),
    ];
  }
  if (name === "extract" && left.kind === "literal") return [`EXTRACT(${left.value} FROM `, right, ")"];
  if (precedence === ATOM) return [`${name}(`, ...commaSeparated(expr.args), ")"];
  if (name === "NOT") return ["NOT ", ...operand(left, 8)];
  if (name === "unary -") return ["-", ...operand(left, ATOM)];
  if (expr.set) return [...operand(left, 6), " IN (", ...commaSeparated(expr.set), ")"];
  if (name === "BETWEEN") return sqlLayout({ ...expr, kind: "between", negated: false });
  if (precedence <= 2 && openingOf(expr) !== expr) return [openingOf(expr), ` ${name} …`];
  if (precedence <= 2) return [...operand(left, precedence), ` ${name} `, ...operand(right, precedence + 1)];
  const tighter = Math.max(6, precedence);
  if (!right) return [...operand(left, tighter), ` ${name}`];
  const escaping = escapeCharacter ? [" ESCAPE ", escapeCharacter] : [];
  return [
    ...operand(left, tighter),
    ` ${name} `,
    ...operand(right, Math.max(6, precedence + 1)),
    ...escaping,
  ];
}

function caseLayout({ base, branches, otherwise }: Case): Printout {
  return [
    "CASE ",
    ...(base ? [base, " "] : []),
    ...joined(branches, " ", ({ when, result }) => ["WHEN ", when, " THEN ", result]),
    ...(otherwise ? [" ELSE ", otherwise] : []),
    " END",
  ];
}
