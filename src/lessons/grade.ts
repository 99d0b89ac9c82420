/** Works out a lesson's answers by running it, and checks a learner's attempt at its challenge. */
import { check, orError } from "../analysis/check.ts";
import { type Divergence, findDivergence } from "../analysis/divergence.ts";
import type { Scenario } from "../io/scenario/scenario.ts";
import { attempt, QueryError } from "../values/errors.ts";
import type { Execution } from "../values/execution.ts";
import { attemptIn, changedParts } from "./changes.ts";
import { fulfils, type GoalResult, judgeGoals } from "./goals.ts";
import {
  type Challenge,
  faultAt,
  type Lesson,
  PARTS,
  type Part,
  type Prediction,
  type Setup,
  setupsOf,
} from "./lesson.ts";
import { measure, prepare, runScript } from "./measure.ts";
import { isWrittenAs, mayBeWrittenAs, type Reading, readingText, valuesRead } from "./reading.ts";

export interface AnswerKey {
  /** Each measure's value. A hunt has none. */
  readonly values: readonly string[];
  /** The index of the choice that the engine agrees with. */
  readonly right?: number;
  /** A hunt's answer. */
  readonly divergence?: Divergence;
}

export interface Grade {
  readonly isSolved: boolean;
  /** What the learner changed, but had to leave alone. */
  readonly forbidden: readonly Part[];
  readonly goals: readonly GoalResult[];
}

/** Also proves the lesson sound: its scenarios run, one choice is right, and its challenge can be solved. */
export function* answerKey(lesson: Lesson): Execution<AnswerKey> {
  const { setup, question, challenge } = lesson;
  for (const each of setupsOf(lesson)) checkRuns(each);
  const key = question.kind === "predict" ? yield* answer(question, setup) : yield* checkHunt(setup);
  if (challenge) yield* checkChallenge(challenge);
  return key;
}

function* atLine<T>(line: number, execution: Execution<T>): Execution<T> {
  try {
    return yield* execution;
  } catch (error) {
    throw error instanceof QueryError ? faultAt(line, error.message) : error;
  }
}

function checkRuns({ scenario, line, lines }: Setup): void {
  const error = attempt(() => (scenario.lab ? runScript(scenario, scenario.lab) : prepare(scenario)));
  if (error instanceof QueryError)
    throw faultAt(lines.get(fieldAtFault(error, scenario)) ?? line, error.message);
}

/** Only a fault in code has a span. The others begin by naming what is missing. */
function fieldAtFault({ span, message }: QueryError, { lab }: Scenario): string {
  if (span) return lab ? "lab" : "sql";
  return /^no (engine|replay) /.exec(message)?.[1] ?? "settings";
}

function* answer(
  { measures, asksLargest, choices, line }: Prediction,
  { scenario }: Setup,
): Execution<AnswerKey> {
  const readings: Reading[] = [];
  for (const wanted of measures) readings.push(yield* atLine(wanted.line, measure(wanted, scenario)));
  const values = readings.map(readingText);
  const largest = Math.max(...values.map(Number));
  const truth = asksLargest
    ? measures.filter((_, index) => Number(values[index]) === largest).map(({ name }) => valuesRead([name]))
    : readings;
  const agreeing = (agrees: typeof isWrittenAs) =>
    choices.filter(
      ({ answer }) =>
        answer.length === truth.length && answer.every((text, index) => agrees(truth[index], text)),
    );
  const exact = agreeing(isWrittenAs);
  const matches = exact.length > 0 ? exact : agreeing(mayBeWrittenAs);
  if (matches.length === 1) return { values, right: choices.indexOf(matches[0]) };
  const quoted = truth.map((reading) => `\`${readingText(reading)}\``).join(" and ");
  throw faultAt(
    line,
    `the engine answers ${quoted}, but ${matches.length === 0 ? "no" : "more than one"} choice says so`,
  );
}

function* checkHunt({ scenario, line }: Setup): Execution<AnswerKey> {
  if (scenario.lab) throw faultAt(line, "a hunt needs a query, and not a lab script");
  const { statement, configuration } = prepare(scenario);
  const verdict = yield* check(statement, configuration);
  if (verdict.kind === "wrong")
    return { values: [], divergence: yield* findDivergence(statement, configuration) };
  throw faultAt(
    line,
    "a hunt needs a wrong answer, but this one is right; choose a `replay` and data that set it off",
  );
}

function* checkChallenge(challenge: Challenge): Execution<void> {
  const { setup, solution, goals } = challenge;
  if ((yield* grade(challenge, setup.scenario)).isSolved)
    throw faultAt(goals[0].line, "the challenge starts with every goal already met");
  if (!solution) return;
  const result = yield* grade(challenge, solution.scenario);
  if (result.forbidden.length > 0)
    throw faultAt(
      solution.line,
      `the solution changes \`${result.forbidden[0]}\`, which \`change\` does not list`,
    );
  // The goals are read by the solution's names, so it has to meet them to the letter.
  for (const goal of goals) {
    const reading = yield* orError(measure(goal, solution.scenario));
    if (!(reading instanceof QueryError) && fulfils(reading, goal)) continue;
    const fault = reading instanceof QueryError ? reading.message : `it gives \`${readingText(reading)}\``;
    throw faultAt(goal.line, `the solution misses this goal: ${fault}`);
  }
}

export function* grade(challenge: Challenge, scenario: Scenario): Execution<Grade> {
  const { setup, mayChange } = challenge;
  const tried = attemptIn(scenario, setup.scenario);
  const fixed = PARTS.filter((part) => !mayChange.includes(part));
  const forbidden = changedParts(setup.scenario, tried, fixed);
  if (forbidden.length > 0) return { isSolved: false, forbidden, goals: [] };

  const areMet = (goals: readonly GoalResult[]) => goals.every(({ isMet }) => isMet);
  // If the start itself passes on its values, the challenge is about a name, a place or a type.
  const isAboutForm = areMet(yield* judgeGoals(challenge, setup.scenario, "by value"));
  const goals = yield* judgeGoals(challenge, tried, isAboutForm ? "to the letter" : "by value");
  return { isSolved: areMet(goals), forbidden, goals };
}
