/**
 * Why two dialects part, found by experiment. Binding notes each place where it consults a rule.
 * Then one rule at one place is taken from the other dialect, and the query is run again.
 */

import type { DialectId } from "../../dialects/dialect.ts";
import { DIALECTS } from "../../dialects/index.ts";
import type { RuleId } from "../../dialects/rules.ts";
import type { Reading } from "../../sql/bind.ts";
import { QueryError, type Span } from "../../values/errors.ts";
import type { Execution } from "../../values/execution.ts";
import { groupBy } from "../../values/group-by.ts";
import { isSameSpan, spanLength } from "../../values/span.ts";
import type { Rows } from "./answers.ts";
import type { Binding, Site, Trials } from "./trials.ts";

export interface Cause extends Site {
  /** The differing lines that it bears on. */
  readonly lines: readonly number[];
}

interface Side {
  readonly dialect: DialectId;
  readonly sites: Binding["sites"];
}

/** Each costs two runs. A rule that is consulted in more places than this is tried at its innermost ones. */
const MAX_SITES_PER_RULE = 12;

/** The places where the two dialects consult a rule on which they disagree, innermost first. */
export function contestedSites(ours: Side, theirs: Side): Site[] {
  const sites = new Map<string, Site>();
  for (const { rule, span } of [...ours.sites.values(), ...theirs.sites.values()]) {
    if (DIALECTS[ours.dialect].rules[rule] !== DIALECTS[theirs.dialect].rules[rule])
      sites.set(`${rule} ${span.start} ${span.end}`, { rule, span });
  }

  const byRule = groupBy(
    [...sites.values()].sort((a, b) => spanLength(a.span) - spanLength(b.span)),
    ({ rule }) => rule,
  );
  return [...byRule.values()].flatMap((alike) => alike.slice(0, MAX_SITES_PER_RULE));
}

/** One dialect, but for one rule, which it borrows at one place or everywhere. */
export function borrowing(dialect: DialectId, lender: DialectId, rule: RuleId, place?: Span): Reading {
  const { rules } = DIALECTS[dialect];
  const mixed = { ...rules, [rule]: DIALECTS[lender].rules[rule] };
  const isThere = (span: Span) => !place || isSameSpan(span, place);
  return { dialect, rulesAt: (span) => (isThere(span) ? mixed : rules) };
}

/** The key of the row that an answer has on a line, if it has one. */
function keyAt(rows: Rows, row: number): number | undefined {
  return rows instanceof QueryError ? undefined : rows.keys[row];
}

export function* findCauses(
  trials: Trials,
  ours: Side & { readonly rows: Rows },
  theirs: Side & { readonly rows: Rows },
): Execution<Cause[]> {
  const wanted = trials.differing(ours.rows, theirs.rows);

  /** A mixture that fails in a way that neither dialect does shows nothing. */
  const isFair = (mixed: Rows) =>
    !(mixed instanceof QueryError) ||
    [ours, theirs].some(({ rows }) => rows instanceof QueryError && rows.kind === mixed.kind);

  /** The lines that the rule alone turns into theirs, and those that are not theirs without it. */
  function* linesDueTo(rule: RuleId, span?: Span): Execution<number[]> {
    const lent = yield* trials.run(borrowing(ours.dialect, theirs.dialect, rule, span));
    const withheld = yield* trials.run(borrowing(theirs.dialect, ours.dialect, rule, span));
    if (lent === ours.rows && withheld === theirs.rows) return [];
    const [made, left] = [trials.differing(ours.rows, lent), trials.differing(ours.rows, withheld)];
    const [isLentFair, isWithheldFair] = [isFair(lent), isFair(withheld)];
    const isAsTheirs = (mixed: Rows, own: number | undefined, row: number) =>
      own !== undefined && keyAt(mixed, own) === keyAt(theirs.rows, row);
    const due: number[] = [];
    for (const [line, row] of wanted) {
      const isEnough = isLentFair && isAsTheirs(lent, made.get(line), row);
      if (isEnough || (isWithheldFair && !isAsTheirs(withheld, left.get(line), row))) due.push(line);
    }
    return due;
  }

  const causes: Cause[] = [];
  for (const [rule, places] of groupBy(contestedSites(ours, theirs), (site) => site.rule)) {
    const everywhere = yield* linesDueTo(rule);
    if (places.length === 1 && everywhere.length > 0) causes.push({ ...places[0], lines: everywhere });
    if (places.length === 1) continue;
    const unexplained = new Set(everywhere);
    for (const { span } of places) {
      if (unexplained.size === 0) break;
      const lines = (yield* linesDueTo(rule, span)).filter((line) => unexplained.delete(line));
      if (lines.length > 0) causes.push({ rule, span, lines });
    }
    // The rule matters only at several places together.
    if (unexplained.size > 0 && causes.at(-1)?.rule !== rule)
      causes.push({ ...places[0], lines: [...unexplained] });
  }
  return causes;
}
