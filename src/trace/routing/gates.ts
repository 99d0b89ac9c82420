/** From what an engine decided about each row to the gates that the rows went through. */

import { constantValue } from "../../sql/evaluate.ts";
import type { Expr } from "../../sql/expression.ts";
import { printWritten } from "../../sql/print.ts";
import type { Span } from "../../values/errors.ts";
import { plural } from "../../values/wording.ts";
import { type Fork, isWithin } from "./forks.ts";
import type { RoutingLog, Verdict } from "./log.ts";
import { verdictOf } from "./log.ts";
import type { Gate } from "./routing.ts";

const LONGEST_TEST = 120;
const LONGEST_OUTCOME = 60;
/** In a longer fork, neighbours that take no row are folded into one gate. */
const MAX_UNFOLDED = 8;
/** Past this many gates, the remaining tests are folded whatever they take. */
const MAX_GATES = 48;

/** What became of the rows at one test. */
export interface Passage extends Pick<Gate, "arriving" | "rows" | "waiting" | "fails"> {
  /** Absent at the stream's end. */
  readonly test?: Expr;
  readonly result?: Expr;
  /** The rows for which the test was UNKNOWN, whichever way that sent them. */
  readonly unknown: readonly number[];
}

/** A planner settles a constant test before any row is read, so the engine may never meet it. */
function plannedVerdict(test: Expr): Verdict | undefined {
  const value = constantValue(test);
  return value === undefined ? undefined : verdictOf(value);
}

/** Undefined if the engine decided some row without these tests. `failure` is where the pass failed, if it did. */
export function passagesOf(
  fork: Fork,
  log: RoutingLog,
  given: readonly number[],
  failure?: Span,
): Passage[] | undefined {
  const asCase = fork.kind === "case" ? fork.expr : undefined;
  const baseOf = asCase?.base && log.verdictsOf(asCase.base);
  const failsIn = (test?: Expr, result?: Expr) =>
    test && isWithin(failure, test.span)
      ? "test"
      : result && isWithin(failure, result.span)
        ? "outcome"
        : undefined;

  const passages: Passage[] = [];
  let stream = given;
  for (const [index, test] of fork.tests.entries()) {
    const result = asCase?.branches[index].result;
    const verdictAt = log.verdictsOf(test);
    const planned = baseOf || stream.length === 0 ? undefined : plannedVerdict(test);
    const [rows, unknown, waiting, onward]: number[][] = [[], [], [], []];
    for (const row of stream) {
      const verdict = baseOf?.(row) === "unknown" ? "unknown" : (verdictAt(row) ?? planned);
      if (verdict === "unknown") unknown.push(row);
      if (verdict === undefined) waiting.push(row);
      else ((verdict === "true") === (fork.kind === "all") ? onward : rows).push(row);
    }
    if (waiting.length > 0 && !failure) return undefined;
    passages.push({
      test,
      result,
      arriving: stream.length,
      rows,
      unknown,
      waiting,
      fails: failsIn(test, result),
    });
    stream = onward;
  }
  const result = asCase?.otherwise;
  const end = { result, arriving: stream.length, rows: stream, unknown: [], waiting: [] };
  return [...passages, { ...end, fails: failsIn(undefined, result) }];
}

function isIdle({ test, rows, waiting, fails }: Passage): boolean {
  return test !== undefined && rows.length + waiting.length === 0 && !fails;
}

/** Runs of passages that are drawn as one gate. */
function folded(passages: readonly Passage[]): Passage[][] {
  const runs: Passage[][] = [];
  for (const passage of passages) {
    const run = runs.at(-1);
    const isAlike = run && passages.length > MAX_UNFOLDED && isIdle(passage) && isIdle(run[0]);
    if (run && (isAlike || (passage.test && runs.length === MAX_GATES))) run.push(passage);
    else runs.push([passage]);
  }
  return runs;
}

function testText(fork: Fork, run: readonly Passage[]): string {
  const [{ test }] = run;
  const some = plural(run.length, fork.kind === "case" ? "WHEN" : "test");
  if (run.length > 1) return run.every(isIdle) ? `${some} take no row` : `the last ${some}`;
  if (!test) return { case: "ELSE", all: "passed", any: "passed none" }[fork.kind];
  const base = fork.kind === "case" && fork.expr.base;
  return (base ? `${printWritten(base, LONGEST_OUTCOME)} = ` : "") + printWritten(test, LONGEST_TEST);
}

/** `stepsFor` finds the steps that show a passage. */
export function gatesOf(
  fork: Fork,
  passages: readonly Passage[],
  stepsFor: (passage: Passage) => Gate["steps"],
): Gate[] {
  const unknown = new Set(passages.flatMap((passage) => passage.unknown));
  return folded(passages).map((run) => {
    const [first] = run;
    const rows = run.flatMap((passage) => passage.rows);
    const isEnd = first.test === undefined;
    const fate = fork.kind === "case" ? "value" : isEnd === (fork.kind === "all") ? "kept" : "dropped";
    const value = run.length > 1 ? "…" : first.result ? printWritten(first.result, LONGEST_OUTCOME) : "NULL";
    return {
      test: testText(fork, run),
      outcome: fate === "value" ? value : fate === "dropped" && !isEnd ? "else dropped" : fate,
      fate,
      testCount: isEnd ? 0 : run.length,
      arriving: first.arriving,
      rows,
      unknown: isEnd || fate === "dropped" ? rows.filter((row) => unknown.has(row)) : [],
      waiting: run.flatMap(({ waiting }) => waiting),
      fails: run.find(({ fails }) => fails)?.fails,
      steps: stepsFor(first),
    };
  });
}
