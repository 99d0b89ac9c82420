/**
 * Finds the names in a lesson that lead nowhere. A run passes over them in silence, and lessons that
 * have some are already shared, so only the editor refuses them.
 */

import { configure, LAB_REPLAYS } from "../engines/options.ts";
import { record, START } from "../engines/trace.ts";
import type { Scenario } from "../io/scenario/scenario.ts";
import { openedStep, stepNumberCount } from "../trace/saved-step.ts";
import type { Step } from "../trace/step.ts";
import { closest } from "../values/closest.ts";
import { attempt, QueryError } from "../values/errors.ts";
import type { Execution } from "../values/execution.ts";
import { plural } from "../values/wording.ts";
import { type AnswerKey, answerKey } from "./grade.ts";
import {
  type Challenge,
  changed,
  faultAt,
  type Lesson,
  type Measure,
  type Part,
  READINGS,
  type Setup,
  setupsOf,
  type Written,
} from "./lesson.ts";
import { noSuch, prepare, runScript } from "./measure.ts";

const PLACE_IN_WITH = ["with.pipeline", "with.batch", "with.step"];
const LAB_PARTS: readonly Part[] = ["vectors", "script"];
const QUERY_PARTS: readonly Part[] = ["sql", "engine", "settings", "batchSize", "dialect"];

export function* proofread(lesson: Lesson): Execution<AnswerKey> {
  const key = yield* answerKey(lesson);
  const { setup, question, explanation, challenge } = lesson;
  for (const each of setupsOf(lesson)) {
    checkSwitches(each.scenario, each);
    yield* checkPlace(each);
  }
  for (const measure of question.kind === "predict" ? question.measures : []) checkMeasure(measure, setup);
  if (challenge) checkChallenge(challenge);
  for (const block of explanation) {
    if (block.kind === "code" && /^label:/m.test(block.text) && closest(block.fence, ["try"]))
      throw faultAt(block.line, noSuch("kind of block", block.fence, ["try"], "this section may have"));
  }
  return key;
}

function refuse({ lines }: Written, fields: readonly string[], reason: string): void {
  const field = fields.find((each) => lines.has(each));
  if (field) throw faultAt(lines.get(field) ?? 1, `\`${field}\` does nothing here: ${reason}`);
}

/** An engine ignores the switches and the replays of the others. */
function checkSwitches(scenario: Scenario, written: Written, prefix = ""): void {
  const engine = attempt(() => configure({ ...scenario, replay: [] }).engine);
  if (engine instanceof QueryError)
    throw faultAt(written.lines.get(`${prefix}engine`) ?? written.line, engine.message);
  const { name, settings, replays = [] } = engine;
  const check = (what: string, field: string, given: readonly string[], known: readonly string[]) => {
    const line = written.lines.get(prefix + field);
    const stray = given.find((id) => !known.includes(id));
    if (line && stray !== undefined)
      throw faultAt(line, noSuch(what, stray, known, `${scenario.lab ? "the lab" : name} has`));
  };
  const idsOf = (items: readonly { readonly id: string }[]) => items.map(({ id }) => id);
  check("setting", "settings", Object.keys(scenario.settings), scenario.lab ? [] : idsOf(settings));
  check("replay", "replay", scenario.replay, scenario.lab ? LAB_REPLAYS : idsOf(replays));
}

function* checkPlace(setup: Setup): Execution<void> {
  const { scenario, lines, pipeline = START.pipeline, batch = START.batch, step } = setup;
  const checkNumber = (field: string, wanted: number, count: number, owner: string) => {
    const line = lines.get(field);
    const noun = field.replace("lab.", "");
    const has = plural(count, noun, noun === "batch" ? "batches" : undefined);
    if (line && wanted >= Math.max(count, 1))
      throw faultAt(line, `there is no ${noun} ${wanted}; ${owner} has ${has}, counted from 0`);
  };
  if (scenario.lab) {
    refuse(setup, ["step"], "a script opens at the `step` inside `lab`");
    const { steps } = runScript(scenario, scenario.lab);
    return checkNumber("lab.step", scenario.lab.step ?? 0, steps.length, "the script");
  }
  const { statement, configuration } = prepare(scenario);
  const { plan, batchCount, steps } = yield* record(statement, configuration, { pipeline, batch });
  checkNumber("pipeline", pipeline, plan.pipelines.length, "the query");
  checkNumber("batch", batch, batchCount, "the pipeline");
  if (typeof step === "number") checkNumber("step", step, stepNumberCount(steps), "the batch");
  else if (step !== undefined && openedStep(steps, step) === undefined)
    throw faultAt(lines.get("step") ?? setup.line, noSuchStep(step, steps));
}

function noSuchStep(name: string, steps: readonly Step[]): string {
  const labelled = steps.find(({ label }) => label === name);
  if (labelled) return `\`${name}\` is a step's label, and a page opens at an op; write \`${labelled.op}\``;
  return noSuch(
    "step",
    name,
    steps.map(({ op }) => op),
  );
}

function checkMeasure(measure: Measure, { scenario }: Setup): void {
  const { of, change } = measure;
  refuse(measure, PLACE_IN_WITH, "`with` changes what is run, and a measure has its own `step` and `batch`");
  if (of !== "result") refuse(measure, ["column"], "only `of: result` reads a column");
  if (!READINGS.includes(of))
    refuse(measure, ["step", "batch", "panel", "strip"], `\`of: ${of}\` is taken over the whole query`);
  if (of === "lines" || of === "badges") refuse(measure, ["strip"], `\`of: ${of}\` reads a whole panel`);
  checkSwitches(changed(scenario, change), measure, "with.");
}

function checkChallenge({ setup, goals, mayChange, changeLine }: Challenge): void {
  for (const goal of goals) checkMeasure(goal, setup);
  const isLab = setup.scenario.lab !== undefined;
  const absent = mayChange.find((part) => (isLab ? QUERY_PARTS : LAB_PARTS).includes(part));
  if (absent)
    throw faultAt(changeLine, `${isLab ? "a lab script" : "a query"} has no \`${absent}\` to change`);
}
