/** Reads a talk's text, which may come from anyone. Every fault is a QueryError that names its line. */
import * as z from "zod/mini";
import { shorten } from "../../values/wording.ts";
import type { DataBlock } from "../data-block.ts";
import { dataOf, kindOf, readDocument } from "../document.ts";
import { faultAt, LESSON_VERSION } from "../lesson.ts";
import type { Placed } from "../prose.ts";
import { readSetup } from "../read-setup.ts";
import { TEXT } from "../read-tasks.ts";
import { checkTalkSize, MAX_CAPTION_CHARACTERS, type Talk, type TalkScene } from "./talk.ts";

const HEADER = z.strictObject({ version: z.literal(LESSON_VERSION), kind: z.literal("talk"), title: TEXT });
const SCENE = z.looseObject({ until: z.optional(z.string()), revealed: z.optional(z.boolean()) });

export function readTalk(source: string): Talk {
  checkTalkSize(source.length);
  const { header, blocks } = readDocument(source, "talk");
  const { title } = header.read(HEADER);
  const scenes: TalkScene[] = [];
  let paragraphs: Placed[] = [];
  for (const placed of blocks) {
    if (kindOf(placed) === "scene") {
      scenes.push(readScene(dataOf(placed), captionOf(paragraphs), scenes.at(-1)));
      paragraphs = [];
    } else if (placed.token.type === "paragraph") paragraphs.push(placed);
    else {
      const found = shorten(placed.token.raw.trim().split("\n")[0], 40);
      throw faultAt(placed.line, `expected a caption or a \`scene\` block, but found “${found}”`);
    }
  }
  if (paragraphs.length > 0) throw faultAt(paragraphs[0].line, "this caption has no `scene` block after it");
  return { title, scenes };
}

/** It is taken as written, but for the backslash that keeps its first character from being Markdown. */
function captionOf(paragraphs: readonly Placed[]): string {
  const written = paragraphs.map(({ token }) => token.raw).join(" ");
  const caption = written.replace(/\s+/g, " ").trim().replace(/^\\/, "");
  if (caption.length > MAX_CAPTION_CHARACTERS)
    throw faultAt(paragraphs[0].line, `a caption may have ${MAX_CAPTION_CHARACTERS} characters`);
  return caption;
}

function readScene(block: DataBlock, caption: string, before: TalkScene | undefined): TalkScene {
  const { until, revealed, ...fields } = block.read(SCENE);
  const { scenario, pipeline, batch, step, compareStep } = readSetup(fields, block);
  const { lesson: _, lessonStep: __, ...own } = scenario;
  const hasTables = "columns" in fields || "tables" in fields;
  const sheets = before && !hasTables ? before.saved.scenario.sheets : scenario.sheets;
  const tab = scenario.lab || scenario.tab === "lab" ? "lab" : "query";
  const saved = { scenario: { ...own, tab, sheets }, pipeline, batch, step, compareStep } as const;
  return { caption, saved, until, isRevealed: revealed };
}
