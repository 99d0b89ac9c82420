/** A lesson's scenario, and the variants of it that other blocks give as a few changed fields. */
import * as z from "zod/mini";
import { isRecord } from "../io/json/parse-json.ts";
import { scenarioFrom } from "../io/scenario/read.ts";
import { attempt, QueryError } from "../values/errors.ts";
import type { DataBlock, Path } from "./data-block.ts";
import { type Change, changed, faultAt, type Setup } from "./lesson.ts";

export const FIELDS = z.record(z.string(), z.unknown());

type Fields = z.infer<typeof FIELDS>;

export function readSetup(fields: Fields, block: DataBlock, path: Path = []): Setup {
  const saved = attempt(() => scenarioFrom(fields));
  if (saved instanceof QueryError)
    throw faultAt(block.lineOf([...path, ...pathOfFault(saved.message, fields)]), saved.message);
  return {
    ...saved,
    line: block.lineOf(path),
    lines: block.linesOf(path),
  };
}

/** The scenario reader quotes the field or the column at fault. */
function pathOfFault(message: string, { columns }: Fields): Path {
  const quoted = /["`]([^"`]*)["`]/.exec(message)?.[1] ?? "";
  const column = Array.isArray(columns) ? columns.findIndex((other) => other?.name === quoted) : -1;
  if (column >= 0) return ["columns", column];
  return quoted.match(/\w+/g)?.map((key) => (/^\d+$/.test(key) ? Number(key) : key)) ?? [];
}

/** Only the fields that are given, validated as a scenario's. */
export function readChange(fields: Fields, block: DataBlock, path: Path): Change {
  const { lab } = fields;
  const { scenario } = readSetup(completed(fields), block, path);
  const given = Object.entries(scenario).filter(([key]) =>
    (key === "sheets" ? ["columns", "tables"] : [key]).some((field) => field in fields),
  );
  return { ...Object.fromEntries(given), ...(isRecord(lab) ? { lab } : {}) };
}

export function readVariant(base: Setup, fields: Fields, block: DataBlock, path: Path = []): Setup {
  const scenario = changed(base.scenario, readChange(fields, block, path));
  return { ...readSetup(completed(fields), block, path), scenario };
}

/** A variant may give half of `lab`, which a scenario may not. */
function completed(fields: Fields): Fields {
  return isRecord(fields.lab) ? { ...fields, lab: { vectors: "", script: "", ...fields.lab } } : fields;
}
