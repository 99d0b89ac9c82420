/** `vectorscope explain`: each part of any SQL file, with its rows, answers and warnings. */

import { dialectRemark, quoted, unreachedRemark } from "../analysis/pasted/remarks.ts";
import { findWarnings } from "../analysis/warnings/index.ts";
import {
  importSql,
  type Part,
  QueryError,
  type QueryOptions,
  query,
  type Span,
  type Table,
  whyRow,
} from "../index.ts";
import { decodeFile } from "../io/decode-text.ts";
import { textRows } from "../table/text.ts";
import { printable } from "../trace/format.ts";
import { attempt } from "../values/errors.ts";
import { drain } from "../values/execution.ts";
import { typeName } from "../values/types.ts";
import { plural, shorten } from "../values/wording.ts";
import { fail } from "./fail.ts";
import { nameOf, readBytes } from "./input.ts";

interface Flags extends Pick<QueryOptions, "dialect" | "now"> {
  readonly encoding?: string;
}

const MAX_ROWS = 60;
const MAX_LINES = 40;
const WIDEST_CELL = 40;

export async function explain(path: string, flags: Flags): Promise<void> {
  try {
    const text = decodeFile(await readBytes(path), flags.encoding).replace(/\r\n?/g, "\n");
    const imported = await importSql(text, flags);
    const { parts, failed, dialect } = imported;
    const lineOf = ({ start }: Span) => text.slice(0, start).split("\n").length;
    const sections = [
      ...parts.map((part) => ({ ...part, lines: describe(part, text) })),
      ...failed.map(({ error, ...part }) => {
        const place = error.span ? ` (line ${lineOf(error.span)})` : "";
        return { ...part, lines: [`It cannot run${place}: ${error.message}.`] };
      }),
    ].sort((a, b) => a.span.start - b.span.start);
    if (sections.length === 0)
      throw new QueryError("syntax", "it has no CASE, IF, WHERE, ON, HAVING or query");

    const lines = sections.flatMap(({ label, line, lines }) => [
      "",
      `== ${label}, line ${line} ==`,
      ...lines,
    ]);
    const opening = [
      `${plural(parts.length, "part")} of ${sections.length} can run, on rows that are made up unless it says otherwise.`,
      flags.dialect ? [] : dialectRemark(imported, dialect),
    ];
    process.stdout.write(`${[opening.flat().join(" "), ...lines].map(printable).join("\n")}\n`);
    if (parts.length === 0) process.exitCode = 1;
  } catch (error) {
    if (!(error instanceof QueryError)) throw error;
    fail(error.message.startsWith("cannot read") ? error.message : `${nameOf(path)}: ${error.message}`);
  }
}

function describe(part: Part, text: string): string[] {
  const { span, tables, sql, standIns } = part;
  const source = text.slice(span.start, span.end).replaceAll("\t", "  ").split("\n");
  const found = attempt(() => drain(findWarnings(tables, sql, part, text)));
  const remarks = [
    ...(part.isMade ? [] : ["The rows are the script's own."]),
    ...standIns.map(
      ({ text, message, column }) =>
        `${quoted(text)} ${message}, so the column ${quoted(column)} stands in for it.`,
    ),
    ...[unreachedRemark(part) ?? []].flat(),
    ...(found instanceof QueryError ? [] : found).map(
      ({ message, span }) => `Warning on ${quoted(sql.slice(span.start, span.end))}: ${message}`,
    ),
  ];
  return [
    ...firstOf(source, MAX_LINES, "line"),
    "",
    ...answers(part),
    ...(remarks.length > 0 ? ["", ...remarks] : []),
  ];
}

function answers(part: Part): string[] {
  const { kind, tables, sql } = part;
  const result = attempt(() => query(tables, sql, part));
  const inputs = Object.entries(tables).flatMap(([name, table]) => [`Table ${name}:`, ...grid(table), ""]);
  if (result instanceof QueryError) return [...inputs, `It fails: ${result.message}.`];
  if (kind === "query") return [...inputs, "Result:", ...grid(result.table)];
  if (kind === "case") return grid(result.table);
  const [table] = Object.values(tables);
  return grid(table, (row) => (whyRow(tables, sql, row, part).isKept ? "kept" : "dropped"));
}

/** `verdictOn` adds a last column. */
function grid(table: Table, verdictOn?: (row: number) => string): string[] {
  const cells = [
    ["row", ...table.columns.map(({ name }) => name)],
    ["", ...table.columns.map(({ type }) => typeName(type))],
    ...textRows(table, 0, MAX_ROWS).map((values, row) => [
      String(row),
      ...values.map(cellText),
      verdictOn?.(row) ?? "",
    ]),
  ].map((row) => row.map((cell) => printable(shorten(cell, WIDEST_CELL))));
  const widths = cells[0].map((_, column) => Math.max(...cells.map((row) => row[column].length)));
  const lines = cells.map((row) =>
    `  ${row.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join("  ")}`.trimEnd(),
  );
  return table.rowCount > MAX_ROWS
    ? [...lines, `  … and ${plural(table.rowCount - MAX_ROWS, "more row")}`]
    : lines;
}

/** Text that could be taken for NULL, or missed, is in quotes. */
function cellText(value: string | null): string {
  if (value === null) return "NULL";
  return /^(NULL)?$|^\s|\s$/.test(value) ? `'${value}'` : value;
}

function firstOf(lines: readonly string[], most: number, unit: string): readonly string[] {
  return lines.length > most
    ? [...lines.slice(0, most), `… and ${plural(lines.length - most, `more ${unit}`)}`]
    : lines;
}
