/** A file's bytes as a table. The page, the library and the command line all come in here. */

import { cellsOfTexts } from "../table/text-cells.ts";
import { storedReader } from "../table/vector.ts";
import { QueryError } from "../values/errors.ts";
import { LIMITS } from "../values/limits.ts";
import { formatDatum } from "../values/text-form.ts";
import { listOf } from "../values/wording.ts";
import { chooseColumns } from "./columns.ts";
import { asUtf8Bytes, decodeFile } from "./decode-text.ts";
import { inferTable } from "./inference/infer-table.ts";
import { Notes } from "./notes.ts";
import { type ImportedTable, type ReadOptions, TEXT_FORMATS } from "./options.ts";
import { readText } from "./read-text.ts";
import { isScenarioFile } from "./scenario/detect.ts";
import type { Saved } from "./scenario/scenario.ts";
import { tablesOfScenario } from "./scenario/tables.ts";
import { decompress } from "./streams.ts";

type BinaryFormat = "Arrow" | "Parquet";

export type Contents = { kind: "table"; table: ImportedTable } | { kind: "scenario"; saved: Saved };

const OTHER_FORMATS = [
  [
    /^\.(xls[xmb]?|ods|numbers)$/,
    "a workbook cannot be read; save the sheet as CSV, or copy its cells and paste them",
  ],
  [/^\.(zip|tgz|bz2|xz|zst|7z|tar)$/, "an archive cannot be read; unpack it first"],
] as const;

export function checkFileSize(bytes: number, fileName: string): void {
  if (bytes > LIMITS.fileBytes)
    throw new QueryError("limit", `${fileName}: a file may be 500 MB, and this one is larger`);
}

/** Reads CSV, TSV, JSON, JSON Lines, Arrow, Parquet, or a SQL client's printed table. The name is quoted in errors. */
export async function readTable(
  data: Uint8Array | ArrayBuffer,
  fileName: string,
  options: ReadOptions = {},
): Promise<ImportedTable> {
  if (!ArrayBuffer.isView(data) && !(data instanceof ArrayBuffer))
    throw new QueryError("argument", "readTable takes a file's bytes, as a Uint8Array or an ArrayBuffer");
  if (
    options.columns !== undefined &&
    !Array.isArray(options.columns) &&
    typeof options.columns !== "function"
  )
    throw new QueryError("argument", "columns must be an array of names, or a function that tests a name");
  const bytes = ArrayBuffer.isView(data)
    ? new Uint8Array(data.buffer, data.byteOffset, data.byteLength)
    : new Uint8Array(data);
  const contents = await readContents(bytes, fileName, options);
  if (contents.kind === "table") return contents.table;
  return naming(fileName, () => {
    const [table, ...others] = Object.values(tablesOfScenario(contents.saved.scenario));
    if (others.length > 0)
      throw new QueryError(
        "argument",
        `it is a scenario with ${others.length + 1} tables, and not one table`,
      );
    const { columns } = options;
    const chosen = columns ? chooseColumns(table.columns, { columns }).wanted : table.columns;
    return { ...table, columns: chosen, skipped: [], ...new Notes().report() };
  });
}

/** A table, or a whole scenario if the file is one. */
export async function readContents(
  file: Uint8Array,
  fileName: string,
  options: ReadOptions,
): Promise<Contents> {
  checkFileSize(file.length, fileName);
  return naming(fileName, async (): Promise<Contents> => {
    const bytes = isGzip(file) ? await gunzip(file) : file;
    const name = fileName.replace(/\.gz$/i, "");
    if (isScenarioFile(bytes, name)) {
      const { parseScenario } = await import("./scenario/read.ts");
      return { kind: "scenario", saved: parseScenario(decodeFile(bytes)) };
    }
    const table = await readData(bytes, /\.\w+$/.exec(name)?.[0].toLowerCase() ?? "", options);
    const lost = table.skipped.find(({ name }) => Object.hasOwn(options.types ?? {}, name));
    if (lost) throw new QueryError("argument", `no column \`${lost.name}\` to give a type: ${lost.reason}`);
    return { kind: "table", table };
  });
}

function isGzip(bytes: Uint8Array): boolean {
  return bytes[0] === 0x1f && bytes[1] === 0x8b;
}

async function gunzip(bytes: Uint8Array): Promise<Uint8Array> {
  const checkSize = (size: number) => {
    if (size > LIMITS.fileBytes)
      throw new QueryError("limit", "a file may be 500 MB, and this one is larger once unpacked");
  };
  try {
    return await decompress(bytes, "gzip", checkSize);
  } catch (error) {
    if (error instanceof QueryError || error instanceof RangeError) throw error;
    throw new QueryError(
      "syntax",
      "its gzip data is damaged, cut short, or in several parts; unpack it first",
    );
  }
}

async function readData(bytes: Uint8Array, extension: string, options: ReadOptions): Promise<ImportedTable> {
  const format = binaryFormat(bytes, extension);
  if (format) return readBinary(format, bytes, options);
  const other = OTHER_FORMATS.find(([pattern]) => pattern.test(extension));
  if (other) throw new QueryError("unsupported", other[1]);
  const { encoding = "UTF-8", inputFormat } = options;
  if (inputFormat !== undefined && !TEXT_FORMATS.includes(inputFormat))
    throw new QueryError("argument", `inputFormat must be one of ${listOf(TEXT_FORMATS)}`);
  return { ...(await readText(asUtf8Bytes(bytes, encoding), extension, options)), encoding };
}

/** Puts the file's name in front of any error. */
async function naming<T>(fileName: string, read: () => T | Promise<T>): Promise<T> {
  try {
    return await read();
  } catch (caught) {
    // An array, a string or a Map grew past what JavaScript allows.
    const error =
      caught instanceof RangeError
        ? new QueryError("limit", `it is too large to read (${caught.message})`)
        : caught;
    if (error instanceof QueryError) error.message = `${fileName}: ${error.message}`;
    throw error;
  }
}

function binaryFormat(bytes: Uint8Array, extension: string): BinaryFormat | undefined {
  const start = String.fromCharCode(...bytes.subarray(0, 8));
  if (start === "ARROW1\0\0" || start.startsWith("\xff\xff\xff\xff")) return "Arrow";
  if (/^\.(arrows?|feather|ipc)$/.test(extension) && !start.startsWith("PAR1")) return "Arrow";
  return /^\.(parquet|pq)$/.test(extension) || /^PAR1[^\t\n\r -~]/.test(start) ? "Parquet" : undefined;
}

async function readBinary(
  format: BinaryFormat,
  bytes: Uint8Array,
  options: ReadOptions,
): Promise<ImportedTable> {
  const read =
    format === "Arrow"
      ? (await import("./arrow/read-arrow.ts")).readArrow
      : (await import("./parquet/read-parquet.ts")).readParquet;
  try {
    return retyped(await read(bytes, options), options);
  } catch (error) {
    if (error instanceof QueryError || !(error instanceof Error)) throw error;
    throw new QueryError("syntax", `it is damaged, cut short or not ${format} (${error.message})`);
  }
}

/** A column that has a type already takes another by way of its text form, so it loses nothing. */
function retyped(table: ImportedTable, { types = {}, dateOrder, decimalMark }: ReadOptions): ImportedTable {
  const source = { rowCount: table.rowCount, locate: (row: number) => `row ${row}`, usesCommas: true };
  const notes = new Notes();
  const columns = table.columns.map((column) => {
    const { name, type, isNull } = column;
    if (!Object.hasOwn(types, name)) return column;
    const stored = storedReader(column);
    const textAt = (row: number) => (isNull?.[row] ? null : formatDatum(stored(row), type));
    const cells = cellsOfTexts(Array.from({ length: table.rowCount }, (_, row) => textAt(row)));
    return inferTable([{ name, read: () => ({ cells }) }], source, { types, dateOrder, decimalMark }, notes)
      .columns[0];
  });
  const report = notes.report();
  return { ...table, columns, notes: [...table.notes, ...report.notes], alternatives: report.alternatives };
}
