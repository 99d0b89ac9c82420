/** A lesson once it has been read: plain data, with no markup left in it. docs/lessons.md describes the file. */
import type { Place, Scenario } from "../io/scenario/scenario.ts";
import type { Sentence } from "../trace/sentence.ts";
import { COUNTER_NAMES } from "../trace/work.ts";
import { QueryError } from "../values/errors.ts";

/** Raise it only for a change that an older release would misread. Every earlier version must go on opening. */
export const LESSON_VERSION = 1;

export const MAX_LESSON_CHARACTERS = 50_000;

export interface Lesson {
  readonly title: string;
  /** One line for the list of lessons, which must not give the answer away. */
  readonly summary?: string;
  readonly introduction: Prose;
  readonly setup: Setup;
  readonly question: Prediction | Hunt;
  readonly explanation: Prose;
  readonly challenge?: Challenge;
}

/** Where the file gives something, for the faults that show only when it is run. */
export interface Written {
  readonly line: number;
  /** By field, such as `sql` or `lab.step`. A field that is left out has none. */
  readonly lines: ReadonlyMap<string, number>;
}

/** A scenario and the step to show. */
export interface Setup extends Place, Written {
  readonly scenario: Scenario;
}

/** Some fields to put in place of a scenario's own. */
export interface Change extends Partial<Omit<Scenario, "lab">> {
  readonly lab?: Partial<Scenario["lab"]>;
}

/** No choice is marked as right. The right one is whichever the engine agrees with. */
export interface Prediction {
  readonly kind: "predict";
  readonly prompt: Prose;
  readonly measures: readonly Measure[];
  /** The answer is the name of the measure with the largest value. */
  readonly asksLargest: boolean;
  readonly choices: readonly Choice[];
  readonly line: number;
}

export interface Choice {
  /** One value for each measure. */
  readonly answer: readonly string[];
  /** It quotes code in backticks. */
  readonly label: string;
  readonly why: Prose;
}

/** The scenario has a replay on, and the learner looks for the first wrong step. */
export interface Hunt {
  readonly kind: "hunt";
  readonly prompt: Prose;
}

/** What can be read off the plan, once the query has run. */
export const PLAN_COUNTS = ["pipelines", "rows scanned", "rows stored"];
export const COUNTS = [...Object.values(COUNTER_NAMES), "branch changes", ...PLAN_COUNTS];
/** What can be read off a step's picture. */
export const READINGS = ["cells", "slots read", "slots written", "ranges", "lines", "badges"];
export const MEASURABLE = ["result", "rows", ...COUNTS, ...READINGS];

/** Something to find out by running a scenario. */
export interface Measure extends Written {
  readonly name: string;
  /** One of `MEASURABLE`. */
  readonly of: string;
  readonly column?: string;
  readonly batch?: number;
  readonly step?: string;
  readonly panel?: string;
  readonly strip?: string;
  readonly change: Change;
}

export interface Goal extends Measure {
  readonly is?: string;
  readonly atMost?: number;
}

/** What a challenge may let the learner change. */
export const PARTS = [
  "sql",
  "values",
  "flags",
  "engine",
  "settings",
  "batchSize",
  "dialect",
  "replay",
  "vectors",
  "script",
] as const;

export type Part = (typeof PARTS)[number];

export interface Challenge {
  readonly prompt: Prose;
  readonly setup: Setup;
  readonly mayChange: readonly Part[];
  readonly changeLine: number;
  readonly goals: readonly Goal[];
  readonly hint?: Prose;
  readonly solution?: Setup;
}

export type Paragraph = readonly { readonly sentence: Sentence; readonly href?: string }[];

export type Block =
  | { readonly kind: "paragraph"; readonly paragraph: Paragraph }
  | { readonly kind: "list"; readonly isOrdered: boolean; readonly items: readonly Paragraph[] }
  | { readonly kind: "code"; readonly text: string; readonly fence: string; readonly line: number }
  /** A button that loads a variant of the scenario. */
  | { readonly kind: "try"; readonly label: string; readonly setup: Setup };

export type Prose = readonly Block[];

/** Every scenario that the lesson can put on the page. */
export function setupsOf({ setup, explanation, challenge }: Lesson): Setup[] {
  const tries = explanation.flatMap((block) => (block.kind === "try" ? [block.setup] : []));
  return [setup, ...tries, challenge?.setup ?? [], challenge?.solution ?? []].flat();
}

export function changed(scenario: Scenario, { lab, ...fields }: Change): Scenario {
  return {
    ...scenario,
    ...fields,
    lab: lab ? { vectors: "", script: "", ...scenario.lab, ...lab } : scenario.lab,
  };
}

/** A fault in a lesson's text. Its line is in the message, so that it survives the trip from the worker. */
export function faultAt(line: number, message: string): QueryError {
  return new QueryError("syntax", `line ${line}: ${message.replace(/\.$/, "")}`);
}

export function lineOfFault(message: string): number | undefined {
  const match = /^line (\d+):/.exec(message);
  return match ? Number(match[1]) : undefined;
}
