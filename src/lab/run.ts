import { code, fromMessage, say } from "../trace/sentence.ts";
import type { Panel, Step, StepDraft } from "../trace/step.ts";
import { attempt, QueryError } from "../values/errors.ts";
import type { LabOptions } from "./module.ts";
import { Interpreter } from "./script/interpreter.ts";

export interface LabText {
  /** The declarations that the script starts from. */
  readonly vectors: string;
  readonly script: string;
}

export interface LabRun {
  readonly steps: readonly Step[];
  /** The objects as the script left them, inner ones such as `a.child` included. */
  readonly objects: ReadonlyMap<string, object>;
  /** The mistake that stopped the run. What a vector throws is not one: it is a step, and the script goes on. */
  readonly problem?: { readonly source: keyof LabText; readonly error: QueryError };
  /** Draws some of `objects`. */
  draw(object: object): Panel[];
}

/** Builds the vectors, runs the script on them, and records every step. */
export function runLab({ vectors, script }: LabText, options: LabOptions = {}): LabRun {
  const interpreter = new Interpreter(options);
  const { recorder } = interpreter;
  const runPart = (source: keyof LabText, action: () => void): LabRun["problem"] => {
    const error = attempt(action);
    if (!(error instanceof QueryError)) return undefined;
    recorder.append(mistakeStep(source, error));
    return { source, error };
  };

  const declare = () => {
    interpreter.run(vectors);
    // One picture of them all stands for the declarations' own steps.
    recorder.restart();
    recorder.step(openingStep(interpreter));
  };
  const problem = runPart("vectors", declare) ?? runPart("script", () => interpreter.run(script));
  const steps = problem?.source === "vectors" ? recorder.steps.slice(-1) : recorder.steps;
  const { objects, draw } = interpreter.scene();
  return { steps, objects, problem, draw };
}

function openingStep(interpreter: Interpreter): StepDraft {
  const names = interpreter.named.map(([name]) => name);
  return {
    op: "vectors",
    title: "Before the script",
    label: "the vectors",
    sentence:
      names.length === 0
        ? say`There is no vector yet. Add one, or open an example.`
        : say`The run starts from ${names.length === 1 ? code(names[0]) : `these ${names.length}`}. Step through the script, or choose an operation to add a line.`,
    panels: interpreter.picture(),
  };
}

function mistakeStep(source: keyof LabText, { message, span }: QueryError): StepDraft {
  return {
    op: "error",
    title: source === "script" ? "The script stops here" : "The vectors cannot be built",
    label: "stopped",
    span: source === "script" ? span : undefined,
    sentence: fromMessage(
      `${message[0].toUpperCase()}${message.slice(1)}${message.endsWith("?") ? "" : "."}`,
    ),
    panels: [],
    notice: { kind: "error", text: "Nothing after this has run." },
  };
}
