import { DEFAULT_DIALECT_ID } from "../../dialects/about.ts";
import { parseCell } from "../../table/cell.ts";
import { isDistinct } from "../../table/dictionary.ts";
import { DEFAULT_TABLE } from "../../table/names.ts";
import { sentinelDatum, storedReader } from "../../table/vector.ts";
import { formatDatum } from "../../values/text-form.ts";
import { type Datum, isList, type SqlType, typeName } from "../../values/types.ts";
import { type Saved, type SavedColumn, type SavedSheet, type Scenario, VERSION } from "./scenario.ts";

const CELLS_PER_CHUNK = 20_000;

type ColumnOutline = ReturnType<typeof columnOutline>;

interface TableOutline {
  readonly name: string;
  readonly isMade?: boolean;
  readonly columns: readonly ColumnOutline[];
}

/** Everything but the cells. `columns` stands for one table named `t`. */
export type Outline = Omit<Saved, "scenario"> &
  Omit<Scenario, "sheets"> & { readonly version: number } & (
    | { readonly columns: readonly ColumnOutline[] }
    | { readonly tables: readonly TableOutline[] }
  );

export function outlineOf({
  title,
  scenario: { sheets, ...setup },
  pipeline,
  batch,
  step,
  compareStep,
}: Saved): Outline {
  const tables = sheets.map(({ name, isMade, columns }) => ({
    name,
    ...(isMade && { isMade }),
    columns: columns.map(columnOutline),
  }));
  const isLone = tables.length === 1 && tables[0].name === DEFAULT_TABLE && !setup.pasted;
  const needsDialects = setup.dialect !== DEFAULT_DIALECT_ID || setup.now || setup.compare?.dialect;
  const earlierVersion = isLone && !pipeline ? 1 : 2;
  return {
    version: setup.pasted ? VERSION : needsDialects ? 3 : earlierVersion,
    title,
    ...setup,
    ...(pipeline ? { pipeline } : {}),
    batch,
    step,
    compareStep,
    ...(isLone ? { columns: tables[0].columns } : { tables }),
  };
}

export function tablesOfOutline(outline: Outline): readonly TableOutline[] {
  return "tables" in outline ? outline.tables : [{ name: DEFAULT_TABLE, columns: outline.columns }];
}

function columnOutline({ column, noNulls }: SavedColumn) {
  const encoding = isDistinct(column.dictionary) ? "dictionary" : "flat";
  return {
    name: column.name,
    type: typeName(column.type),
    isRepeating: column.isRepeating || undefined,
    noNulls,
    encoding: column.type.kind === "VARCHAR" ? encoding : undefined,
    selector: column.selector,
  };
}

/** The scenario as JSON with a line for each column, in pieces, so that a large one is never one string. */
export function* scenarioChunks(saved: Saved): Generator<string> {
  const outline = outlineOf(saved);
  yield "{";
  for (const [name, value] of Object.entries(outline)) {
    if (value !== undefined && name !== "columns" && name !== "tables")
      yield `\n  "${name}": ${JSON.stringify(value)},`;
  }
  yield* tableChunks(saved);
  yield "\n}\n";
}

/** Its last field, which is `columns` or `tables`. */
export function* tableChunks(saved: Saved): Generator<string> {
  const { sheets } = saved.scenario;
  if ("columns" in outlineOf(saved)) {
    yield "\n  ";
    yield* columnChunks(sheets[0]);
  } else {
    for (const [index, sheet] of sheets.entries()) {
      yield `${index === 0 ? '\n  "tables": [' : ", "}{"name": ${JSON.stringify(sheet.name)}, `;
      if (sheet.isMade) yield '"isMade": true, ';
      yield* columnChunks(sheet);
      yield index === sheets.length - 1 ? "}]" : "}";
    }
  }
}

function* columnChunks({ columns, rowCount }: SavedSheet): Generator<string> {
  yield '"columns": [';
  for (const [index, column] of columns.entries()) {
    const unclosed = JSON.stringify(columnOutline(column)).slice(0, -1);
    yield `${index > 0 ? "," : ""}\n    ${unclosed},"values":[`;
    const cellAt = cellWriter(column);
    for (let start = 0; start < rowCount; start += CELLS_PER_CHUNK) {
      const length = Math.min(CELLS_PER_CHUNK, rowCount - start);
      const cells = Array.from({ length }, (_, offset) => cellAt(start + offset));
      yield `${start > 0 ? "," : ""}${cells.join(",")}`;
    }
    yield "]}";
  }
  yield "\n  ]";
}

function cellWriter({ column, bad, underNull }: SavedColumn): (row: number) => string {
  const { type, isNull } = column;
  const stored = storedReader(column);
  const sentinel = sentinelDatum(type);
  return (row) => {
    if (bad.has(row)) return JSON.stringify({ invalid: bad.get(row) });
    const datum = stored(row);
    if (!isNull?.[row]) return datumJson(datum, type);
    const kept = underNull?.get(row);
    if (kept !== undefined && parseCell(kept, type) === undefined)
      return JSON.stringify({ underNull: { invalid: kept } });
    return Object.is(datum, sentinel) && kept === undefined
      ? "null"
      : `{"underNull":${datumJson(datum, type)}}`;
  };
}

/** A plain JSON value where every JSON reader would keep it exact, and otherwise the text form. */
function datumJson(datum: Datum, type: SqlType): string {
  if (Object.is(datum, -0)) return '"-0"';
  const isPlain =
    isList(type) ||
    type.kind === "BOOLEAN" ||
    type.kind === "INT" ||
    (type.kind === "DOUBLE" && Number.isFinite(datum)) ||
    (type.kind === "BIGINT" && Number.isSafeInteger(Number(datum)));
  return isPlain ? String(datum) : JSON.stringify(formatDatum(datum, type));
}
