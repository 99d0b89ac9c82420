/**
 * Takes a goal's measure on a learner's scenario. The goal names things as the lesson's author wrote them,
 * but the learner may have dropped an alias, added a column, or spelled an expression another way.
 */
import { answerOf, orError } from "../analysis/check.ts";
import type { Scenario } from "../io/scenario/scenario.ts";
import type { Step } from "../trace/step.ts";
import { attempt, QueryError } from "../values/errors.ts";
import type { Execution } from "../values/execution.ts";
import { counterpartOf } from "./counterpart.ts";
import { changed, type Goal, READINGS } from "./lesson.ts";
import { columnReading, Missing, measure, prepare, readPanel, runScript } from "./measure.ts";
import type { Reading } from "./reading.ts";

/** One way to take the measure. */
export interface Finding {
  /** The column, variable or expression that was read in place of the one that the goal names. */
  readonly standIn?: string;
  /** The one that the goal names is there too, so this cannot count. */
  readonly isMisnamed?: boolean;
  /** A string is why there is nothing to read, in words for the learner. */
  readonly reading: Reading | string;
  /** Something that went wrong on the way. */
  readonly mishap?: string;
}

/** The likeliest first. The last is the measure exactly as the goal gives it. `model` is a scenario that has all it names. */
export function* findingsOf(goal: Goal, tried: Scenario, model: Scenario): Execution<Finding[]> {
  const scenario = changed(tried, goal.change);
  const exact = yield* orError(measure(goal, tried));
  // The SQL or the script does not even start.
  if (exact instanceof QueryError && !(exact instanceof Missing)) return [{ reading: exact.message }];
  if (scenario.lab) return labFindings(goal, scenario, scenario.lab, exact);

  const asGiven = { reading: exact instanceof Missing ? missingText(goal, exact) : exact };
  const isLearnersSql = goal.change.sql === undefined;
  if (isLearnersSql && goal.of === "result" && (goal.column === undefined || exact instanceof Missing))
    return [...(yield* columnFindings(scenario)), asGiven];
  const twin =
    isLearnersSql && READINGS.includes(goal.of)
      ? yield* counterpartOf(goal, scenario, changed(model, goal.change))
      : undefined;
  if (twin === undefined) return [asGiven];
  const reading = typeof twin === "string" ? twin : attempt(() => readPanel(goal, twin));
  return reading instanceof QueryError ? [asGiven] : [{ standIn: "the same expression", reading }, asGiven];
}

function missingText({ panel }: Goal, { what, wanted }: Missing): string {
  if (what === "step") return `the goal looks at the step \`${wanted}\`, and your run has no such step`;
  if (what === "batch") return `the goal looks at batch ${Number(wanted) + 1}, and your run has fewer`;
  if (what === "strip") return `the goal reads the \`${wanted}\` of \`${panel}\`, and yours has none`;
  return `the goal reads \`${wanted}\`, and your run has nothing of that name`;
}

/** Computed columns come first, since one that only passes through is seldom meant as the answer. */
function* columnFindings(scenario: Scenario): Execution<Finding[]> {
  const { statement, configuration } = prepare(scenario);
  const answer = yield* answerOf(statement, configuration);
  if (answer instanceof QueryError) return [];
  const items = statement.query.kind === "select" ? statement.query.items : [];
  const passesThrough = (index: number) => Number(items.at(index)?.expr.kind === "column");
  const order = [...answer.columns.keys()].sort((a, b) => passesThrough(a) - passesThrough(b) || b - a);
  return order.map((index) => {
    const column = answer.columns[index];
    return { standIn: column.name, reading: columnReading(column, answer.rowCount) };
  });
}

function mishapIn(steps: readonly Step[]): string | undefined {
  return steps.find(({ notice }) => notice?.kind === "error")?.text.replace(/\.$/, "");
}

/** A result that the script makes may have any name, as a column may have any alias. */
function labFindings(
  goal: Goal,
  scenario: Scenario,
  lab: NonNullable<Scenario["lab"]>,
  exact: Reading | Missing,
): Finding[] {
  const { steps, objects, draw } = runScript(scenario, lab);
  const declared = runScript(scenario, { ...lab, script: "" }).objects;
  const mishap = mishapIn(steps);
  const isResult = goal.step === undefined && !declared.has(goal.panel ?? "");
  const isUnmade = isResult && exact instanceof Missing && exact.what === "panel";

  const made = [...objects].filter(([name]) => isResult && !declared.has(name) && name !== goal.panel);
  const others = made.toReversed().flatMap(([name, object]): Finding[] => {
    const reading = attempt(() => readPanel(goal, draw(object)[0]));
    return reading instanceof QueryError ? [] : [{ standIn: name, isMisnamed: !isUnmade, reading, mishap }];
  });
  if (!(exact instanceof Missing)) return [...others, { reading: exact, mishap }];
  const unnamed = `the script keeps no result. Give it a name, as in \`${goal.panel} = …\``;
  return [...others, { reading: mishap ?? (isUnmade ? unnamed : missingText(goal, exact)) }];
}
