/** Rewrites that make two dialects agree. Each is tried on the data before it is offered. */
import type { DialectId } from "../../dialects/dialect.ts";
import { DIALECTS } from "../../dialects/index.ts";
import type { RuleId } from "../../dialects/rules.ts";
import { attempt, QueryError } from "../../values/errors.ts";
import type { Execution } from "../../values/execution.ts";
import { isSameSpan } from "../../values/span.ts";
import { applyEdits } from "../sql-edits.ts";
import { fillTemplate, type WrittenCall, writtenCalls } from "../written-calls.ts";
import type { Rows } from "./answers.ts";
import type { Cause } from "./causes.ts";
import type { Trials } from "./trials.ts";

export interface PortableFix {
  /** What replaces the subexpression. */
  readonly text: string;
  /** The whole query, rewritten. */
  readonly sql: string;
}

type Rewrite = (written: string, call: Partial<WrittenCall>) => (string | undefined)[];

function templates(...forms: string[]): Rewrite {
  return (_, { args = [] }) => forms.map((form) => fillTemplate(form, args));
}

const REWRITES: Partial<Record<RuleId, Rewrite>> = {
  integerDivision: (_, { args: [a, b] = [] }) => [
    `${a} * 1e0 / ${b}`,
    fillTemplate("($1 - $1 % $2) / $2", [a, b]),
  ],
  zeroDivisor: (_, { spelling, args: [a, b] = [] }) =>
    /^[/%]$/.test(spelling ?? "") ? [`${a} ${spelling} nullif(${b}, 0)`] : [],
  concatNull: (_, { args = [] }) => [
    `concat(${args.map((arg) => (arg.startsWith("'") ? arg : `coalesce(${arg}, '')`)).join(", ")})`,
    `(${args.map((arg) => fillTemplate("$1", [arg])).join(" || ")})`,
  ],
  negativeStart: (_, { args: [text, start, ...length] = [] }) => {
    const back = /^-\d+$/.test(start ?? "") ? `- ${-start - 1}` : `+ (${start}) + 1`;
    return [`substr(${[text, `greatest(length(${text}) ${back}, 1)`, ...length].join(", ")})`];
  },
  startZero: (_, { args: [text, , length] = [] }) => [
    `substr(${text}, 1, ${length})`,
    `substr(${text}, 1, ${length} - 1)`,
  ],
  extremeOfNull: (written, { args = [] }) =>
    args.length === 2 ? [`coalesce(${written}, ${args.join(", ")})`] : [],
  castToInteger: (_, { args: [value, type] = [] }) => [`CAST(round(${value}) AS ${type})`],
  logBase: templates("ln($1)", "log10($1)"),
  nullOrder: (written) => [`${written} NULLS FIRST`, `${written} NULLS LAST`],
  doubleQuotes: (written) => (/['\\]/.test(written) ? [] : [`'${written.slice(1, -1)}'`]),
};

/** A rewrite must keep our answer, unless that is an error, and bring the others to it on a line that the cause
 * bears on. The rest of those may have a second cause. */
export function* portableFix(
  trials: Trials,
  { rule, span, lines }: Cause,
  ours: { readonly dialect: DialectId; readonly rows: Rows },
  others: readonly DialectId[],
): Execution<PortableFix | undefined> {
  const { question } = trials;
  const calls = attempt(() =>
    writtenCalls({ sql: question.sql, rulesAt: () => DIALECTS[ours.dialect].rules }),
  );
  if (calls instanceof QueryError) return undefined;
  const call = calls.find((each) => isSameSpan(each.span, span));
  for (const text of REWRITES[rule]?.(question.sql.slice(span.start, span.end), call ?? {}) ?? []) {
    if (text === undefined) continue;
    const fixed = applyEdits(question.sql, [{ span, text }]);
    const rows = yield* trials.run({ dialect: ours.dialect }, fixed);
    if (rows instanceof QueryError) continue;
    let agrees = ours.rows instanceof QueryError || trials.differing(ours.rows, rows).size === 0;
    for (const dialect of others) {
      const theirs = yield* trials.run({ dialect }, fixed);
      const left = trials.differing(rows, theirs);
      agrees &&= !(theirs instanceof QueryError) && lines.some((key) => !left.has(key));
    }
    if (agrees) return { text, sql: fixed };
  }
  return undefined;
}
