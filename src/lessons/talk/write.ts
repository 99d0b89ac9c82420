/** A talk as text that a person can go on editing. */
import type { Saved } from "../../io/scenario/scenario.ts";
import { outlineOf, tableChunks } from "../../io/scenario/write.ts";
import { LESSON_VERSION } from "../lesson.ts";
import { checkTalkSize, type Talk, type TalkScene } from "./talk.ts";

/** Throws a `limit` error if it could not be read back. */
export function writeTalk({ title, scenes }: Talk): string {
  const header = { version: LESSON_VERSION, kind: "talk", title: title.trim() || "Untitled talk" };
  const tables = scenes.map(({ saved }) => tablesOf(saved));
  const written = scenes.map((scene, index) =>
    writeScene(scene, tables[index] === tables[index - 1] ? "" : tables[index]),
  );
  const text = [`---\n${yamlOf(header)}---\n`, ...written].join("\n");
  checkTalkSize(text.length);
  return text;
}

function writeScene({ caption, saved, until, isRevealed }: TalkScene, tables: string): string {
  const {
    columns: _,
    tables: __,
    ...outline
  } = { columns: undefined, tables: undefined, ...outlineOf(saved) };
  const fields = yamlOf({ ...outline, title: undefined, until, revealed: isRevealed || undefined });
  const line = caption.replace(/\s+/g, " ").trim();
  const paragraph = line && `${/^\p{L}/u.test(line) ? "" : "\\"}${line}\n\n`;
  return `${paragraph}\`\`\`scene\n${fields}${tables}\`\`\`\n`;
}

/** JSON is YAML too. */
function tablesOf(saved: Saved): string {
  // A cell takes at least a digit and a comma.
  for (const { columns, rowCount } of saved.scenario.sheets) checkTalkSize(2 * rowCount * columns.length);
  const json = [...tableChunks(saved)].join("");
  return `${withoutBreaks(json)
    .trim()
    .replace(/^"(\w+)"/, "$1")}\n`;
}

function yamlOf(fields: Readonly<Record<string, unknown>>): string {
  return Object.entries(fields)
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => `${name}: ${valueText(value)}\n`)
    .join("");
}

function valueText(value: unknown): string {
  if (typeof value === "string" && fitsInBlock(value)) return `|-\n${value.replace(/^/gm, "  ")}`;
  return withoutBreaks(JSON.stringify(value));
}

/** Several lines that neither YAML nor Markdown would change. A backtick might end the fence. */
function fitsInBlock(text: string): boolean {
  return text.includes("\n") && text === text.trim() && /^[\n -~]*$/.test(text) && !text.includes("`");
}

/** JSON leaves these line breaks as they are. */
function withoutBreaks(json: string): string {
  return json.replaceAll("\u2028", "\\u2028").replaceAll("\u2029", "\\u2029");
}
