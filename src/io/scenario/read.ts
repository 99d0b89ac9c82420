/** Validates a scenario on its way in. Version 1's defaults are part of the format, and never change. */

import { isSafeNumber } from "lossless-json";
import * as z from "zod/mini";
import { sqlOf } from "../../analysis/pasted/source-map.ts";
import { DIALECT_IDS } from "../../dialects/dialect.ts";
import { buildColumn } from "../../table/build.ts";
import type { Cell } from "../../table/cell.ts";
import { DEFAULT_TABLE, faultInNames } from "../../table/names.ts";
import { checkTableSize, SELECTORS, tableOf } from "../../table/table.ts";
import { sentinelDatum, storedReader } from "../../table/vector.ts";
import { QueryError } from "../../values/errors.ts";
import { formatDatum } from "../../values/text-form.ts";
import { shorten } from "../../values/wording.ts";
import { explain } from "../json/explain.ts";
import { isRecord, parseJson } from "../json/parse-json.ts";
import { withOwnQuoting } from "./migrate.ts";
import type { SavedSheet } from "./scenario.ts";
import { type Saved, type SavedColumn, TABS, VERSION } from "./scenario.ts";

const index = z.int().check(z.minimum(0));

const side = {
  engine: z._default(z.string(), "hive"),
  settings: z._default(z.record(z.string(), z.string()), {}),
  replay: z._default(z.array(z.string()), []),
};

const COLUMN = z.strictObject({
  name: z.string(),
  type: z.string(),
  // There may be millions, so `readColumn` checks them as it stores them.
  values: z.custom<unknown[]>(Array.isArray, "Invalid input: expected array"),
  isRepeating: z.optional(z.boolean()),
  noNulls: z.optional(z.boolean()),
  encoding: z.optional(z.enum(["flat", "dictionary"])),
  selector: z.optional(z.enum(SELECTORS)),
});

const SPAN = z.strictObject({ start: index, end: index });

const PASTED = z.strictObject({
  text: z.string(),
  kind: z._default(z.enum(["query", "case", "where"]), "case"),
  start: z._default(index, 0),
  sourceMap: z.optional(
    z.strictObject({ span: SPAN, edits: z.array(z.strictObject({ span: SPAN, text: z.string() })) }),
  ),
});

const DOCUMENT = z.strictObject({
  version: z.optional(z.literal([1, 2, 3, VERSION])),
  title: z.optional(z.string()),
  tab: z._default(z.enum(TABS), "query"),
  columns: z.optional(z.array(COLUMN)),
  tables: z.optional(
    z
      .array(z.strictObject({ name: z.string(), isMade: z.optional(z.boolean()), columns: z.array(COLUMN) }))
      .check(z.minLength(1)),
  ),
  sql: z._default(z.string(), "SELECT * FROM t"),
  pasted: z.optional(PASTED),
  dialect: z._default(z.enum(DIALECT_IDS), "datafusion"),
  now: z.optional(z.string()),
  batchSize: z._default(z.int().check(z.minimum(1)), 8),
  ...side,
  compare: z.optional(z.strictObject({ ...side, dialect: z.optional(z.enum(DIALECT_IDS)) })),
  lab: z.optional(z.strictObject({ vectors: z.string(), script: z.string(), step: z.optional(index) })),
  lesson: z.optional(z.string()),
  lessonStep: z.optional(index),
  pipeline: z.optional(index),
  batch: z._default(index, 0),
  step: z.optional(z.union([index, z.string()])),
  compareStep: z.optional(z.union([index, z.string()])),
});

export function parseScenario(text: string): Saved {
  // A number that a double cannot hold is kept as its text form.
  return scenarioFrom(parseJson(text, (digits) => (isSafeNumber(digits) ? Number(digits) : digits)));
}

export function scenarioFrom(document: unknown): Saved {
  if (isRecord(document) && typeof document.version === "number" && document.version > VERSION) {
    const versions = `its format is version ${document.version}, and this release reads up to ${VERSION}`;
    throw new QueryError("unsupported", `it was made by a newer Vectorscope: ${versions}`);
  }
  const parsed = DOCUMENT.safeParse(document, { error: explain });
  if (!parsed.success) {
    const [{ path, message }] = parsed.error.issues;
    const place = path.length > 0 ? `\`${z.core.toDotPath(path)}\`` : "the scenario";
    throw new QueryError("syntax", `${place} is not valid. ${shorten(message, 200)}`);
  }
  const { version = 1, title, pipeline, batch, step, compareStep, columns, tables, ...setup } = parsed.data;
  const inputs = tables ?? [{ name: DEFAULT_TABLE, columns: columns ?? [] }];
  const fault =
    tables && columns ? "give `tables` or `columns`, not both" : faultInNames(inputs.map(({ name }) => name));
  if (fault) throw new QueryError("syntax", fault);
  // Only `hive` is older than version 3, and a file that is typed by hand may have no version.
  const sql = version < 3 && setup.dialect === "hive" ? withOwnQuoting(setup) : setup.sql;
  // The editor must never show one text while another runs.
  const { pasted } = setup;
  if (pasted?.sourceMap && sqlOf(pasted.text, pasted.sourceMap) !== sql) pasted.sourceMap = undefined;
  return {
    title,
    pipeline,
    batch,
    step,
    compareStep,
    scenario: { ...setup, sql, sheets: inputs.map(readSheet) },
  };
}

function readSheet({
  columns: inputs,
  ...naming
}: {
  name: string;
  isMade?: boolean;
  columns: z.infer<typeof COLUMN>[];
}): SavedSheet {
  checkTableSize(inputs[0]?.values.length ?? 0, inputs.length);
  const columns = inputs.map(readColumn);
  return { ...naming, columns, rowCount: tableOf(columns.map(({ column }) => column)).rowCount };
}

function readColumn(input: z.infer<typeof COLUMN>, place: number): SavedColumn {
  const bad = new Map<number, string>();
  const underNull = new Map<number, string>();
  const isNull = new Uint8Array(input.values.length);
  const values = input.values.map((cell, row) => {
    if (!isRecord(cell)) return cell;
    if (typeof cell.invalid === "string") {
      bad.set(row, cell.invalid);
      return null;
    }
    if (!("underNull" in cell)) {
      const forms = 'a value, null, { "underNull": value } or { "invalid": "text" }';
      throw new QueryError("syntax", `column \`${input.name}\`, row ${row}: a cell is ${forms}`);
    }
    isNull[row] = 1;
    if (!isRecord(cell.underNull) || typeof cell.underNull.invalid !== "string") return cell.underNull;
    underNull.set(row, cell.underNull.invalid);
    return null;
  });
  const column = buildColumn({ ...input, values: values as Cell[], isNull }, place);
  const stored = storedReader(column);
  const sentinel = sentinelDatum(column.type);
  for (let row = isNull.indexOf(1); row >= 0; row = isNull.indexOf(1, row + 1)) {
    if (values[row] !== null && Object.is(stored(row), sentinel))
      underNull.set(row, formatDatum(sentinel, column.type));
  }
  return { column, noNulls: input.noNulls, bad, underNull };
}
