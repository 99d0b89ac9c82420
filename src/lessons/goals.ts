/** Holds what was found in a learner's run against each goal. */

import { orError } from "../analysis/check.ts";
import type { Scenario } from "../io/scenario/scenario.ts";
import { QueryError } from "../values/errors.ts";
import type { Execution } from "../values/execution.ts";
import { type Finding, findingsOf } from "./findings.ts";
import type { Challenge, Goal } from "./lesson.ts";
import { measure } from "./measure.ts";
import {
  byValue,
  isSameReading,
  isSameText,
  isWrittenAs,
  mayBeWrittenAs,
  quotedText,
  type Reading,
  readingText,
} from "./reading.ts";

export interface GoalResult {
  /** The problem instead, if the goal could not be measured. */
  readonly value: string;
  readonly isMet: boolean;
  readonly isProblem?: boolean;
  /** Why it is missed, where the value alone would not show that. Code is in backticks. */
  readonly advice?: string;
}

/** By value, 5.0 is 5, and the answer may have any name and stand in any column. */
type Strictness = "by value" | "to the letter";

interface Evidence {
  readonly goal: Goal;
  readonly findings: readonly Finding[];
  readonly isRight: (finding: Finding) => boolean;
}

/** Whether the author's own solution gives what the goal says. */
export function fulfils(reading: Reading, { is, atMost = 0 }: Goal): boolean {
  return is === undefined ? Number(readingText(reading)) <= atMost : mayBeWrittenAs(reading, is);
}

/** A goal's text has no types, so the solution's answer says whether its 5 is a number and its NULL a NULL. */
function* testFor(
  goal: Goal,
  { solution }: Challenge,
  strictness: Strictness,
): Execution<(reading: Reading) => boolean> {
  const { is } = goal;
  if (is === undefined) return (reading) => fulfils(reading, goal);
  const plain = (reading: Reading) => (strictness === "by value" ? byValue(reading) : reading);
  const wanted = solution && (yield* orError(measure(goal, solution.scenario)));
  if (wanted && !(wanted instanceof QueryError) && fulfils(wanted, goal))
    return (reading) => isSameReading(plain(reading), plain(wanted));
  return (reading) => isWrittenAs(reading, is) || isWrittenAs(plain(reading), is);
}

export function* judgeGoals(
  challenge: Challenge,
  tried: Scenario,
  strictness: Strictness,
): Execution<GoalResult[]> {
  const model = (challenge.solution ?? challenge.setup).scenario;
  const all: Evidence[] = [];
  for (const goal of challenge.goals) {
    const test = yield* testFor(goal, challenge, strictness);
    const findings = yield* findingsOf(goal, tried, model);
    all.push({
      goal,
      findings: strictness === "by value" ? findings : findings.slice(-1),
      isRight: ({ reading }) => typeof reading !== "string" && test(reading),
    });
  }
  return all.map((evidence) => {
    const kin = all.filter(({ goal }) => subjectOf(goal) === subjectOf(evidence.goal));
    return resultOf(evidence, findingFrom(evidence, bestStandIn(kin)));
  });
}

/** Goals about one thing are all read from one stand-in, or a column could be spelled out for each. */
function subjectOf({ column, step, panel }: Goal): string {
  return JSON.stringify([column, step, panel]);
}

function findingFrom({ findings }: Evidence, standIn: string | undefined): Finding {
  const found = findings.find((finding) => finding.standIn === standIn && !finding.isMisnamed);
  return found ?? findings[findings.length - 1];
}

/** The one that meets the most goals, and among equals the likeliest. */
function bestStandIn(kin: readonly Evidence[]): string | undefined {
  const named = kin.flatMap(({ findings }) => findings.slice(0, -1).filter(({ isMisnamed }) => !isMisnamed));
  const standIns = [...new Set(named.map(({ standIn }) => standIn)), undefined];
  const scores = standIns.map(
    (standIn) => kin.filter((one) => one.isRight(findingFrom(one, standIn))).length,
  );
  return standIns[scores.indexOf(Math.max(...scores))];
}

function resultOf(evidence: Evidence, finding: Finding): GoalResult {
  const { goal, findings, isRight } = evidence;
  const { reading, mishap } = finding;
  if (typeof reading === "string") return { value: reading, isMet: false, isProblem: true };
  const value = readingText(reading);
  if (isRight(finding)) return { value, isMet: true };
  if (reading.kind === "failure") return { value, isMet: false, advice: reading.error.message };

  const misnamed = findings.find((other) => other.isMisnamed && isRight(other));
  if (misnamed) {
    const advice = `\`${misnamed.standIn}\` has those values, but the goal reads \`${goal.panel}\`. Put them there`;
    return { value, isMet: false, advice };
  }
  if (goal.is === undefined || !mayBeWrittenAs(reading, goal.is))
    return { value, isMet: false, advice: mishap };
  // It reads like the goal, so the learner has to be told what differs.
  const shown = isSameText(value, goal.is) ? quotedText(reading) : value;
  return { value: shown, isMet: false, advice: lookalikeAdvice(reading) };
}

function lookalikeAdvice({ cells, isText }: Extract<Reading, { kind: "values" }>): string {
  if (!isText) return "these are not text, and the goal's values are";
  if (cells.includes("NULL"))
    return "`'NULL'` in quotes is a text of four letters. A missing value is `NULL`, without them";
  return "these are texts that only look like the goal's values";
}
