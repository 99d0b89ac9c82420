/** Reads a lesson's text, which may come from anyone. Every fault is a QueryError that names its line. */
import * as z from "zod/mini";
import { QueryError } from "../values/errors.ts";
import { formatCount, shorten } from "../values/wording.ts";
import type { DataBlock } from "./data-block.ts";
import { dataOf, kindOf, readDocument } from "./document.ts";
import {
  faultAt,
  LESSON_VERSION,
  type Lesson,
  MAX_LESSON_CHARACTERS,
  type Prose,
  type Setup,
} from "./lesson.ts";
import { blockOf, type Placed } from "./prose.ts";
import { FIELDS, readSetup, readVariant } from "./read-setup.ts";
import { readChallenge, readPrediction, TEXT } from "./read-tasks.ts";

const HEADER = z.strictObject({ version: z.literal(LESSON_VERSION), title: TEXT, summary: z.optional(TEXT) });

/** The headings that may follow each section. */
const FOLLOWS: Readonly<Record<string, readonly string[]>> = {
  introduction: ["Predict", "Hunt"],
  Predict: ["Explain"],
  Hunt: ["Explain"],
  Explain: ["Challenge"],
  Challenge: [],
};

/** The section that each kind of fenced block belongs in. Any other fence is code to show. */
const HOMES = new Map([
  ["scenario", "introduction"],
  ["predict", "Predict"],
  ["try", "Explain"],
  ["challenge", "Challenge"],
]);

interface Section {
  readonly name: string;
  readonly line: number;
  readonly blocks: Placed[];
}

export function checkLessonSize(characters: number): void {
  if (characters > MAX_LESSON_CHARACTERS)
    throw new QueryError("limit", `a lesson may have ${formatCount(MAX_LESSON_CHARACTERS)} characters`);
}

export function readLesson(source: string): Lesson {
  checkLessonSize(source.length);
  const { header, blocks, lastLine: end } = readDocument(source, "lesson");
  const { title, summary } = header.read(HEADER);

  const [first, asking, explaining, challenging] = sectionsOf(blocks);
  if (!asking) throw faultAt(end, "the lesson ends without `## Predict` or `## Hunt`");
  if (!explaining) throw faultAt(end, "the lesson ends without `## Explain`");

  const block = onlyBlock(first, "scenario");
  const setup = readSetup(block.read(FIELDS), block);
  const prompt = proseIn(asking, setup);
  return {
    title,
    summary,
    introduction: proseIn(first, setup),
    setup,
    question:
      asking.name === "Hunt"
        ? { kind: "hunt", prompt }
        : readPrediction(onlyBlock(asking, "predict"), prompt),
    explanation: proseIn(explaining, setup),
    challenge:
      challenging && readChallenge(onlyBlock(challenging, "challenge"), proseIn(challenging, setup), setup),
  };
}

function sectionsOf(blocks: readonly Placed[]): Section[] {
  const sections: Section[] = [{ name: "introduction", line: blocks[0]?.line ?? 1, blocks: [] }];
  for (const placed of blocks) {
    const { token, line } = placed;
    const current = sections[sections.length - 1];
    if (token.type === "heading") {
      const allowed = FOLLOWS[current.name];
      const expected = allowed.map((name) => `\`## ${name}\``).join(" or ") || "no more headings";
      if (!allowed.includes(token.text))
        throw faultAt(line, `expected ${expected}, but found \`${shorten(token.raw.trim(), 40)}\``);
      sections.push({ name: token.text, line, blocks: [] });
      continue;
    }
    const home = HOMES.get(kindOf(placed));
    if (home && home !== current.name)
      throw faultAt(line, `a \`${kindOf(placed)}\` block belongs in the ${home} section`);
    current.blocks.push(placed);
  }
  return sections;
}

function onlyBlock({ name, line, blocks }: Section, kind: string): DataBlock {
  const [block, second] = blocks.filter((placed) => kindOf(placed) === kind);
  if (!block) throw faultAt(line, `the ${name} section needs a \`${kind}\` block`);
  if (second) throw faultAt(second.line, `a lesson has only one \`${kind}\` block`);
  return dataOf(block);
}

function proseIn({ blocks }: Section, base: Setup): Prose {
  return blocks.flatMap((placed): Prose => {
    if (kindOf(placed) !== "try") return HOMES.has(kindOf(placed)) ? [] : [blockOf(placed)];
    const block = dataOf(placed);
    const { label, ...fields } = block.read(z.looseObject({ label: TEXT }));
    return [{ kind: "try", label, setup: readVariant(base, fields, block) }];
  });
}
