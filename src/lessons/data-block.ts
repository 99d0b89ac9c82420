/** The YAML parts of a lesson, read so that every fault has a line. */

import { type Document, isMap, isNode, isScalar, LineCounter, parseDocument, visit } from "yaml";
import type * as z from "zod/mini";
import { explain } from "../io/json/explain.ts";
import { shorten } from "../values/wording.ts";
import { faultAt } from "./lesson.ts";

export type Path = readonly PropertyKey[];

export class DataBlock {
  private readonly lines = new LineCounter();
  private readonly document: Document;

  constructor(
    text: string,
    private readonly firstLine: number,
  ) {
    this.document = parseDocument(text, { lineCounter: this.lines, prettyErrors: false, stringKeys: true });
    const [error] = [...this.document.errors, ...this.document.warnings];
    if (error)
      throw faultAt(this.lineAt(error.pos[0]), `this is not valid YAML. ${shorten(error.message, 200)}`);
    visit(this.document, {
      // A number stays as it was written, so that neither 0x0D nor a 64-bit integer changes.
      Scalar(_, scalar) {
        if (typeof scalar.value === "number" && String(scalar.value) !== scalar.source)
          scalar.value = scalar.source;
      },
      Alias: (_, alias) => {
        throw faultAt(this.lineAt(alias.range?.[0]), "a value that starts with `*` needs quotes");
      },
    });
  }

  private lineAt(offset = 0): number {
    return this.firstLine + this.lines.linePos(offset).line - 1;
  }

  /** The line of a field, or of the nearest field around it if it is missing. */
  lineOf(path: Path = []): number {
    if (path.length === 0) return this.firstLine;
    const parent = this.document.getIn(path.slice(0, -1), true);
    const node = isMap(parent)
      ? parent.items.find(({ key }) => isScalar(key) && key.value === path.at(-1))?.key
      : this.document.getIn(path, true);
    return isNode(node) ? this.lineAt(node.range?.[0]) : this.lineOf(path.slice(0, -1));
  }

  /** The line of each field at the path, and of each field in those, such as `lab.step`. */
  linesOf(path: Path): Map<string, number> {
    const keysAt = (inner: Path) => {
      const node = this.document.getIn([...path, ...inner], true);
      return isMap(node) ? node.items.map(({ key }) => [...inner, String(key)]) : [];
    };
    const fields = keysAt([]).flatMap((field) => [field, ...keysAt(field)]);
    return new Map(fields.map((field) => [field.join("."), this.lineOf([...path, ...field])]));
  }

  read<Schema extends z.ZodMiniType>(schema: Schema): z.infer<Schema> {
    const parsed = schema.safeParse(this.document.toJS() ?? {}, {
      error: explain,
      reportInput: true,
    });
    if (parsed.success) return parsed.data;
    const { issues } = parsed.error;
    // A misspelt field also makes the right one missing, and the misspelling is the better news.
    const issue = issues.find(({ code }) => code === "unrecognized_keys") ?? issues[0];
    if (issue.code === "unrecognized_keys") {
      const [key] = issue.keys;
      const [near = ""] = /; did you mean.*/.exec(issue.message) ?? [];
      throw faultAt(
        this.lineOf([...issue.path, key]),
        `there is no field \`${shorten(key, 40)}\` here${near}`,
      );
    }
    const name = issue.path.findLast((key) => typeof key === "string");
    const subject = name ? `\`${name}\`` : "this block";
    const fault = issue.input === undefined ? "is missing" : `is not valid. ${shorten(issue.message, 300)}`;
    throw faultAt(this.lineOf(issue.path), `${subject} ${fault}`);
  }
}
