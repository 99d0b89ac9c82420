/** The `predict` and `challenge` blocks. */
import * as z from "zod/mini";
import { plural } from "../values/wording.ts";
import type { DataBlock, Path } from "./data-block.ts";
import {
  type Challenge,
  COUNTS,
  faultAt,
  MEASURABLE,
  type Measure,
  PARTS,
  type Prediction,
  type Prose,
  type Setup,
} from "./lesson.ts";
import { proseOf } from "./prose.ts";
import { FIELDS, readChange, readVariant } from "./read-setup.ts";

const MAX_ITEMS = 12;

function several<Item extends z.ZodMiniType>(item: Item, least = 1) {
  return z.array(item).check(z.minLength(least), z.maxLength(MAX_ITEMS));
}

/** YAML reads `8`, `true` and `NULL` as other types, but here they are text. */
export const TEXT = z.pipe(
  z.union([z.string(), z.number(), z.boolean(), z.null()], "Expected text; put it in quotes"),
  z.transform((value) => String(value ?? "NULL").trim()),
);

const MEASURE = z.strictObject({
  name: TEXT,
  of: z.enum(MEASURABLE),
  column: z.optional(TEXT),
  batch: z.optional(z.int().check(z.minimum(0))),
  step: z.optional(TEXT),
  panel: z.optional(TEXT),
  strip: z.optional(TEXT),
  with: z.optional(FIELDS),
});

const PREDICTION = z.strictObject({
  measures: several(MEASURE),
  ask: z.optional(z.enum(["values", "largest"])),
  choices: several(
    z.strictObject({ answer: z.union([several(TEXT), TEXT]), label: z.optional(TEXT), why: TEXT }),
    2,
  ),
});

const CHALLENGE = z.strictObject({
  start: z.optional(FIELDS),
  change: several(z.enum(PARTS)),
  goals: several(z.extend(MEASURE, { is: z.optional(TEXT), atMost: z.optional(z.number()) })),
  hint: z.optional(TEXT),
  solution: z.optional(FIELDS),
});

function readMeasure(
  { with: fields = {}, ...measure }: z.infer<typeof MEASURE>,
  block: DataBlock,
  path: Path,
): Measure {
  const change = readChange(fields, block, [...path, "with"]);
  return { ...measure, change, line: block.lineOf(path), lines: block.linesOf(path) };
}

export function readPrediction(block: DataBlock, prompt: Prose): Prediction {
  const data = block.read(PREDICTION);
  const measures = data.measures.map((measure, index) => readMeasure(measure, block, ["measures", index]));
  const asksLargest = data.ask === "largest";
  const uncounted = measures.find(({ of }) => !COUNTS.includes(of));
  if (asksLargest && uncounted)
    throw faultAt(uncounted.line, "`ask: largest` needs every measure to be a count");

  const size = asksLargest ? 1 : measures.length;
  const choices = data.choices.map(({ answer: given, label, why }, index) => {
    const answer = [given].flat();
    const line = block.lineOf(["choices", index, "answer"]);
    if (answer.length !== size)
      throw faultAt(line, `an answer here has ${plural(size, "value")}, but this one has ${answer.length}`);
    return {
      answer,
      label: label ?? answer.join("; "),
      why: proseOf(why, block.lineOf(["choices", index, "why"])),
    };
  });
  return { kind: "predict", prompt, measures, asksLargest, choices, line: block.lineOf(["choices"]) };
}

export function readChallenge(block: DataBlock, prompt: Prose, base: Setup): Challenge {
  const data = block.read(CHALLENGE);
  const setup = readVariant(base, data.start ?? {}, block, ["start"]);
  const goals = data.goals.map(({ is, atMost, ...fields }, index) => {
    const measure = readMeasure(fields, block, ["goals", index]);
    if ((is === undefined) === (atMost === undefined))
      throw faultAt(measure.line, "a goal needs either `is` or `atMost`");
    if (atMost !== undefined && !COUNTS.includes(measure.of))
      throw faultAt(measure.line, `\`atMost\` needs a count, and \`${measure.of}\` is not one`);
    return { ...measure, is, atMost };
  });
  return {
    prompt,
    setup,
    mayChange: data.change,
    changeLine: block.lineOf(["change"]),
    goals,
    hint: data.hint === undefined ? undefined : proseOf(data.hint, block.lineOf(["hint"])),
    solution: data.solution && readVariant(setup, data.solution, block, ["solution"]),
  };
}
