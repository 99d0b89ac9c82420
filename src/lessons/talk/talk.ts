/** A talk is a lesson's file with scenes in place of a question. docs/presenting.md describes it. */
import type { Saved } from "../../io/scenario/scenario.ts";
import { openedStep } from "../../trace/saved-step.ts";
import type { Step } from "../../trace/step.ts";
import { QueryError } from "../../values/errors.ts";
import { formatCount } from "../../values/wording.ts";

const MAX_TALK_CHARACTERS = 1_000_000;
/** More cannot be read from the back of a room. */
export const MAX_CAPTION_CHARACTERS = 300;

/** The value of `until` that takes a scene through every batch and pipeline. */
export const QUERY_END = "end";

export interface Talk {
  readonly title: string;
  readonly scenes: readonly TalkScene[];
}

export interface TalkScene {
  /** Plain text, which may quote code in backticks. */
  readonly caption: string;
  /** The scenario, and the step that the scene opens on. */
  readonly saved: Saved;
  /** The `op` or the id of its last step, or `QUERY_END`. Without it, the scene is one step. */
  readonly until?: string;
  /** It opens with the result in view. */
  readonly isRevealed?: boolean;
}

export function isTalk(text: string): boolean {
  const [header = ""] = /^---\r?\n.*?\n---/s.exec(text) ?? [];
  return /^kind: *["']?talk\b/m.test(header);
}

export function checkTalkSize(characters: number): void {
  if (characters > MAX_TALK_CHARACTERS)
    throw new QueryError("limit", `a talk may have ${formatCount(MAX_TALK_CHARACTERS)} characters`);
}

/** Says which of the names that a scene gives is not among its steps, if any is not. */
export function missingStep(
  { saved: { step }, until }: TalkScene,
  steps: readonly Step[],
): string | undefined {
  const first = openedStep(steps, step);
  if (step !== undefined && first === undefined) return `This scene has no step \`${step}\`.`;
  const isFound = !until || until === QUERY_END || lastStepOf(steps, first ?? 0, until) >= 0;
  return isFound ? undefined : `This scene has no step \`${until}\` to end on.`;
}

/** Where `until` is, looking from the step at `first`, or -1. */
export function lastStepOf(steps: readonly Step[], first: number, until: string): number {
  return steps.findIndex(({ op, id }, index) => index >= first && (op === until || id === until));
}
