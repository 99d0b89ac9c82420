/** Works out a lesson's answers by running it, and checks a learner's attempt at its challenge. */
import { check } from "../analysis/check.ts";
import { type Divergence, findDivergence } from "../analysis/divergence.ts";
import type { Execution } from "../engines/execute.ts";
import { configure } from "../engines/options.ts";
import type { Scenario } from "../io/scenario/scenario.ts";
import { storedReader } from "../table/vector.ts";
import { attempt, QueryError } from "../values/errors.ts";
import { typeName } from "../values/types.ts";
import {
  type Challenge,
  faultAt,
  type Lesson,
  PARTS,
  type Part,
  type Prediction,
  type Setup,
} from "./lesson.ts";
import { measure, prepare, runScript } from "./measure.ts";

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
  /** `value` is the problem instead, if the goal could not be measured. */
  readonly goals: readonly {
    readonly value: string;
    readonly isMet: boolean;
    readonly isProblem?: boolean;
  }[];
}

/** Also proves the lesson sound: its scenarios run, one choice is right, and its challenge can be solved. */
export function* answerKey({ setup, question, explanation, challenge }: Lesson): Execution<AnswerKey> {
  const tries = explanation.flatMap((block) => (block.kind === "try" ? [block.setup] : []));
  for (const each of [setup, ...tries]) checkRuns(each);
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

function checkRuns({ scenario, line, codeLine }: Setup): void {
  const error = attempt(() => (scenario.lab ? runScript(scenario, scenario.lab) : prepare(scenario)));
  if (error instanceof QueryError) throw faultAt(error.span ? codeLine : line, error.message);
}

/** Spaces do not count, so `0,2` is `0, 2`. */
function isSame(a: string, b: string): boolean {
  return a.replaceAll(" ", "") === b.replaceAll(" ", "");
}

function* answer(
  { measures, asksLargest, choices, line }: Prediction,
  { scenario }: Setup,
): Execution<AnswerKey> {
  const values: string[] = [];
  for (const wanted of measures) values.push(yield* atLine(wanted.line, measure(wanted, scenario)));
  const largest = Math.max(...values.map(Number));
  const truth = asksLargest
    ? measures.filter((_, index) => Number(values[index]) === largest).map(({ name }) => name)
    : values;
  const matches = choices.filter(
    ({ answer }) =>
      answer.length === truth.length && answer.every((value, index) => isSame(value, truth[index])),
  );
  if (matches.length === 1) return { values, right: choices.indexOf(matches[0]) };
  const quoted = truth.map((value) => `\`${value}\``).join(" and ");
  throw faultAt(
    line,
    `the engine answers ${quoted}, but ${matches.length === 0 ? "no" : "more than one"} choice says so`,
  );
}

function* checkHunt({ scenario, line }: Setup): Execution<AnswerKey> {
  if (scenario.lab) throw faultAt(line, "a hunt needs a query, and not a lab script");
  const { query, configuration } = prepare(scenario);
  const verdict = yield* check(query, configuration);
  if (verdict.kind === "wrong")
    return { values: [], divergence: yield* findDivergence(query, configuration) };
  throw faultAt(
    line,
    "a hunt needs a wrong answer, but this one is right; choose a `replay` and data that set it off",
  );
}

function* checkChallenge(challenge: Challenge): Execution<void> {
  const { setup, solution, goals } = challenge;
  checkRuns(setup);
  if ((yield* grade(challenge, setup.scenario)).isSolved)
    throw faultAt(goals[0].line, "the challenge starts with every goal already met");
  if (!solution) return;
  const result = yield* grade(challenge, solution.scenario);
  if (result.forbidden.length > 0)
    throw faultAt(
      solution.line,
      `the solution changes \`${result.forbidden[0]}\`, which \`change\` does not list`,
    );
  const missed = result.goals.findIndex(({ isMet }) => !isMet);
  if (missed < 0) return;
  const { value, isProblem } = result.goals[missed];
  throw faultAt(
    goals[missed].line,
    `the solution misses this goal: ${isProblem ? value : `it gives \`${value}\``}`,
  );
}

/** Each part of a scenario, in a form that is equal as JSON when the part is the same. */
const VIEWS: Record<Part, (scenario: Scenario) => unknown> = {
  sql: ({ sql }) => sql.replace(/\s+/g, " ").trim(),
  values: ({ sheet }) =>
    sheet.columns.map(({ column }) => {
      const stored = storedReader(column);
      const cells = Array.from({ length: sheet.rowCount }, (_, row) => [
        String(stored(row)),
        !column.isNull?.[row],
      ]);
      return [column.name, typeName(column.type), cells];
    }),
  // A noNulls that just follows the data is not the learner's setting.
  flags: ({ sheet }) =>
    sheet.columns.flatMap(({ column: { name, isRepeating, noNulls, isNull } }) => {
      const isForced = noNulls !== !isNull?.includes(1);
      return isRepeating || isForced ? [[name, isRepeating, isForced]] : [];
    }),
  engine: ({ engine }) => engine,
  settings: ({ engine, settings }) => configure({ engine, settings }).settings,
  batchSize: ({ batchSize }) => batchSize,
  dialect: ({ dialect }) => dialect,
  replay: ({ replay }) => replay.toSorted(),
  vectors: ({ lab }) => lab?.vectors.replace(/\s+/g, ""),
  script: ({ lab }) => lab?.script.replace(/\s+/g, ""),
};

function differs(part: Part, start: Scenario, tried: Scenario): boolean {
  if (part === "values" && start.sheet.rowCount !== tried.sheet.rowCount) return true;
  // Another engine has other settings, which is no second change.
  const other = part === "settings" ? { ...tried, engine: start.engine } : tried;
  return JSON.stringify(VIEWS[part](start)) !== JSON.stringify(VIEWS[part](other));
}

export function* grade({ setup, mayChange, goals }: Challenge, tried: Scenario): Execution<Grade> {
  const forbidden = PARTS.filter((part) => !mayChange.includes(part) && differs(part, setup.scenario, tried));
  if (forbidden.length > 0) return { isSolved: false, forbidden, goals: [] };
  const results: Grade["goals"][number][] = [];
  for (const goal of goals) {
    try {
      const value = yield* measure(goal, tried);
      const isMet = goal.is === undefined ? Number(value) <= (goal.atMost ?? 0) : isSame(value, goal.is);
      results.push({ value, isMet });
    } catch (error) {
      if (!(error instanceof QueryError)) throw error;
      results.push({ value: error.message, isMet: false, isProblem: true });
    }
  }
  return { isSolved: results.every(({ isMet }) => isMet), forbidden, goals: results };
}
