/** What the files of lessons and talks share: a header, and then Markdown with blocks of YAML in it. */
import { DataBlock } from "./data-block.ts";
import { faultAt, LESSON_VERSION } from "./lesson.ts";
import { blocksOf, lineCount, type Placed } from "./prose.ts";
import { FIELDS } from "./read-setup.ts";

interface Document {
  readonly header: DataBlock;
  readonly blocks: readonly Placed[];
  readonly lastLine: number;
}

export function readDocument(source: string, kind: "lesson" | "talk"): Document {
  const text = source.replace(/\r\n?/g, "\n");
  const [top, fields] = /^---\n(.*?)^---$/ms.exec(text) ?? [];
  if (!top || !text.startsWith(top))
    throw faultAt(1, `a ${kind} starts with its \`version\` and \`title\`, between two lines of \`---\``);
  const header = new DataBlock(fields, 2);
  const { version } = header.read(FIELDS);
  if (typeof version === "number" && version > LESSON_VERSION) {
    const versions = `its format is version ${version}, and this release reads up to ${LESSON_VERSION}`;
    throw faultAt(header.lineOf(["version"]), `the ${kind} needs a newer Vectorscope: ${versions}`);
  }
  return {
    header,
    blocks: blocksOf(text.slice(top.length), lineCount(top) + 1),
    lastLine: lineCount(text.trimEnd()) + 1,
  };
}

/** The word after a fence's backticks, or "" for any other block. */
export function kindOf({ token }: Placed): string {
  return (token.type === "code" && token.lang) || "";
}

export function dataOf({ token, line }: Placed): DataBlock {
  return new DataBlock("text" in token ? token.text : "", line + 1);
}
