/** The section that helps with each error, as `page/heading`. */
import type { ErrorKind } from "../../values/errors.ts";
import type { Help } from "../ui/notices.ts";

type Sections = Partial<Record<ErrorKind, string>> & { readonly otherwise: string };

export const HELP: Readonly<Record<Help["subject"], Sections>> = {
  sql: {
    syntax: "sql/queries",
    unsupported: "sql/queries",
    "unknown-column": "sql/queries",
    "ambiguous-name": "sql/queries",
    type: "sql/types",
    argument: "functions",
    cast: "dialects/casts",
    overflow: "sql/rules-worth-knowing",
    "divide-by-zero": "sql/rules-worth-knowing",
    crash: "replays",
    limit: "sql/limits",
    otherwise: "sql/errors",
  },
  pasted: { limit: "pasted-sql/limits", otherwise: "pasted-sql/parts" },
  table: { limit: "formats/limits", otherwise: "playground/the-tables" },
  file: { limit: "formats/limits", cast: "formats/types-from-text", otherwise: "formats/ways-in" },
  generator: { otherwise: "formats/generated-columns" },
  sample: { otherwise: "formats/the-sample" },
  scenario: { otherwise: "scenarios/fields" },
  link: { otherwise: "scenarios/links" },
  lab: { limit: "lab/limits", crash: "lab/replays", otherwise: "lab/the-script" },
  lesson: { limit: "lessons/limits", otherwise: "lessons/writing-a-lesson" },
  talk: { otherwise: "presenting/the-file" },
};

/** The page and the heading that an address means. An error's is `help/subject/kind`. */
export function placeOf(path: readonly string[]): readonly string[] {
  const [first, subject, kind] = path;
  const sections = first === "help" && new Map(Object.entries(HELP)).get(subject);
  if (!sections) return path;
  return (new Map(Object.entries(sections)).get(kind) ?? sections.otherwise).split("/");
}
