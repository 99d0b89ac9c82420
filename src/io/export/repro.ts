/** A query and its tables as text that runs elsewhere, for a bug report. A table is written as it reads, flags applied. */

import {
  applyEdits,
  columnReferences,
  insertion,
  nameList,
  type TableReference,
  type TextEdit,
  tableReferences,
  wholeSelectEdits,
} from "../../analysis/sql-edits.ts";
import type { Dialect } from "../../dialects/dialect.ts";
import { DIALECTS } from "../../dialects/index.ts";
import { spellingIn } from "../../dialects/missing.ts";
import type { Rules } from "../../dialects/rules.ts";
import { REFERENCE_ENGINE } from "../../engines/catalog.ts";
import { execute } from "../../engines/execute.ts";
import { configure, type QueryOptions } from "../../engines/options.ts";
import { optimize } from "../../plan/optimize.ts";
import { onlyPass } from "../../plan/prepare.ts";
import type { Tables } from "../../sql/bind.ts";
import { bindStatement } from "../../sql/bind.ts";
import { tokenize } from "../../sql/lexer.ts";
import type { NamedTable, Statement } from "../../sql/query.ts";
import { exactName, quoteName, quoteText, writeLiteral } from "../../sql/quoting.ts";
import { normalize } from "../../sql/scope.ts";
import { DEFAULT_TABLE } from "../../table/names.ts";
import { readAs, type Table } from "../../table/table.ts";
import { textRows } from "../../table/text.ts";
import { valueReader } from "../../table/vector.ts";
import { attempt, QueryError } from "../../values/errors.ts";
import { drain } from "../../values/execution.ts";
import { parseList } from "../../values/list.ts";
import { formatDatum } from "../../values/text-form.ts";
import { isList, type SqlType, typeName, VARCHAR, type Value } from "../../values/types.ts";
import { formatCount, plural } from "../../values/wording.ts";

function literalOf(value: Value, type: SqlType, isFirstRow: boolean, { id, rules }: Dialect): string {
  const cast = (text: string) => `CAST(${text} AS ${spellingIn(id, typeName(type)) ?? typeName(type)})`;
  if (value === null) return isFirstRow ? cast("NULL") : "NULL";
  if (isList(type))
    return `[${parseList(value as string)
      .map((item) => writeLiteral(item, VARCHAR, rules))
      .join(", ")}]`;
  // Engines disagree on the type of a bare number, and some cannot write every value as one.
  const isBare = type.kind === "BIGINT" && value !== -(2n ** 63n);
  if (isBare) return isFirstRow ? cast(String(value)) : String(value);
  if (type.kind === "INT") return cast(String(value));
  if (["BIGINT", "DOUBLE", "DECIMAL"].includes(type.kind))
    return cast(`'${Object.is(value, -0) ? "-0.0" : formatDatum(value, type)}'`);
  return writeLiteral(value, type, rules);
}

function valueRows({ columns, rowCount }: Table, dialect: Dialect): string {
  const readers = columns.map((column) => valueReader(readAs(column)));
  const rows = Array.from({ length: rowCount }, (_, row) =>
    columns.map(({ type }, index) => literalOf(readers[index](row), type, row === 0, dialect)).join(", "),
  );
  return rows.map((row) => `  (${row})`).join(",\n");
}

/** The user's text as a whole SELECT. `standIn` gives what is read in a table's place, if not the table of that name. */
function fullSelect(statement: Statement, standIn?: (table: Table) => string): string {
  const { rules } = DIALECTS[statement.dialect];
  const references = tableReferences(statement);
  const read = ({ name = DEFAULT_TABLE, table }: TableReference, as = name) => {
    if (standIn) return `${standIn(table)} AS ${tableName(as, rules)}${nameList(table.columns, rules)}`;
    return as.toLowerCase() === name.toLowerCase()
      ? tableName(name, rules)
      : `${tableName(name, rules)} AS ${tableName(as, rules)}`;
  };
  const sources = references.flatMap((reference): TextEdit[] => {
    const { source, table, name = DEFAULT_TABLE } = reference;
    if (source.kind === "values" || !source.name) return [];
    const { span, alias } = source;
    if (!alias) return [{ span, text: read(reference, normalize(source.name)) }];
    const names = standIn && alias.columnNames.length === 0 ? nameList(table.columns, rules) : "";
    return [
      { span, text: standIn?.(table) ?? tableName(name, rules) },
      insertion(alias.name.span.end, names),
    ];
  });
  const bare = references.find(({ source }) => source.kind === "table" && !source.name);
  const whole = wholeSelectEdits(statement, () => (bare ? read(bare) : DEFAULT_TABLE));
  return applyEdits(statement.sql, [...sources, ...whole, ...nameEdits(statement, rules)]).trim();
}

function tableName(name: string, rules: Rules): string {
  return /^[a-z\d_]+$/.test(name) ? quoteName(name, rules) : exactName(name, rules);
}

/** Here `name` finds the column `Name`. Elsewhere it must be quoted. */
function nameEdits(statement: Statement, rules: Rules): TextEdit[] {
  return columnReferences(statement).flatMap(({ column: { name }, span }) =>
    name === name.toLowerCase() ? [] : { span, text: exactName(name, rules) },
  );
}

function describe(options: QueryOptions): string {
  const { engine, dialect, batchSize, settings } = configure(options);
  const switches = [...Object.entries(settings).map((entry) => entry.join("=")), ...(options.replay ?? [])];
  return `From Vectorscope: ${[`engine ${engine.id}`, `dialect ${dialect}`, `batch size ${batchSize}`, ...switches].join(", ")}.`;
}

/** Where the rows that a repro has of a table lie in the whole of it. */
export interface Excerpt {
  /** Needed only where there are several. */
  readonly table?: string;
  readonly firstRow: number;
  readonly rowCount: number;
  readonly tableRows: number;
}

/** The comment that a repro starts with. The file travels alone, so it must itself say what it leaves out. */
function heading(
  marker: string,
  { tables }: Statement,
  options: QueryOptions,
  excerpts: readonly Excerpt[],
): string {
  const isRead = ({ table }: Excerpt) => table === undefined || tables.some(({ name }) => name === table);
  const parts = excerpts.filter(isRead).map(({ table, firstRow, rowCount, tableRows }) => {
    const [first, last] = [firstRow, firstRow + rowCount - 1].map(formatCount);
    const whole = `${table === undefined ? "" : `${JSON.stringify(table)}, `}a table of ${plural(tableRows, "row")}`;
    return `Partial: only rows ${first} to ${last} of ${whole}, counted from 0.`;
  });
  const lines = [
    describe(options),
    ...parts,
    ...(parts.length > 0 ? ["The answer on the whole table may differ."] : []),
  ];
  return lines.map((line) => `${marker} ${line}`).join("\n");
}

/** One SELECT that carries its rows with it. */
export function reproSql(
  tables: Tables,
  sql: string,
  options: QueryOptions,
  excerpts: readonly Excerpt[] = [],
): string {
  const statement = bindStatement(tables, sql, configure(options));
  const select = fullSelect(statement, (table) => {
    if (table.rowCount === 0) throw new QueryError("argument", "the table has no rows, and VALUES needs one");
    return `(VALUES\n${valueRows(table, DIALECTS[statement.dialect])}\n)`;
  });
  return `${heading("--", statement, options, excerpts)}\n${select};\n`;
}

const TYPE_LETTERS = {
  BOOLEAN: "B",
  INT: "I",
  BIGINT: "I",
  DOUBLE: "R",
  DECIMAL: "R",
  VARCHAR: "T",
  DATE: "D",
  TIMESTAMP: "P",
  NULL: "?",
};
const twelvePlaces = new Intl.NumberFormat("en-US", {
  useGrouping: false,
  maximumFractionDigits: 12,
  signDisplay: "negative",
});

/** A cell as DataFusion's sqllogictest runner prints it. */
function expectedCell(text: string | null, type: SqlType): string {
  if (text === null) return "NULL";
  if (isList(type))
    return `[${parseList(text)
      .map((item) => item ?? "NULL")
      .join(", ")}]`.replace(/\s/g, " ");
  if (type.kind === "VARCHAR") return text.trim() === "" ? "(empty)" : text.replace(/\s/g, " ");
  if (type.kind === "TIMESTAMP")
    return text
      .replace(" ", "T")
      .replace(/\.(\d+)/, (_, digits) => `.${digits.padEnd(3 * Math.ceil(digits.length / 3), "0")}`);
  const isFraction = TYPE_LETTERS[type.kind] === "R" && Number.isFinite(Number(text));
  return isFraction ? twelvePlaces.format(text as `${number}`) : text;
}

/** A record ends at an empty line or at `----`, so the SQL in it is written without line breaks or comments. */
function asRecord(sql: string, rules: Rules): string {
  let done = 0;
  const pieces = tokenize(sql, () => rules).map(({ kind, text: value, span }) => {
    const gap = sql.slice(done, span.start);
    const text = sql.slice(span.start, span.end);
    done = span.end;
    const space = gap.includes("\n") ? `\n${/ *$/.exec(gap)?.[0]}` : gap && " ";
    if (!/[\r\n]/.test(text)) return space + text;
    if (kind !== "string")
      throw new QueryError("unsupported", "sqllogictest cannot hold a name with a line break");
    return `${space}(${quoteText(value, rules).replace(/[\r\n]/g, (character) => `' || chr(${character.charCodeAt(0)}) || '`)})`;
  });
  return pieces.join("").trim();
}

function tableRecords({ name, table }: NamedTable, dialect: Dialect): string[] {
  const { rules } = dialect;
  if (name === undefined || table.columns.length === 0) return [];
  const fields = table.columns.map((column) => `${exactName(column.name, rules)} ${typeName(column.type)}`);
  const statements = [`CREATE TABLE ${tableName(name, rules)} (${fields.join(", ")})`];
  if (table.rowCount > 0)
    statements.push(`INSERT INTO ${tableName(name, rules)} VALUES\n${valueRows(table, dialect)}`);
  return statements.map((statement) => `statement ok\n${asRecord(statement, rules)}`);
}

/** The expected rows are the row evaluator's, so a replayed bug is not written down as the right answer. */
export function reproLogicTest(
  tables: Tables,
  sql: string,
  options: QueryOptions,
  excerpts: readonly Excerpt[] = [],
): string {
  const configuration = configure({ engine: REFERENCE_ENGINE, dialect: options.dialect, now: options.now });
  const statement = bindStatement(tables, sql, configuration);
  const { rules } = DIALECTS[statement.dialect];
  const records = [
    heading("#", statement, options, excerpts),
    ...statement.tables.flatMap((table) => tableRecords(table, DIALECTS[statement.dialect])),
  ];
  const select = asRecord(fullSelect(statement), rules);
  const result = attempt(() => drain(execute(statement, configuration)));
  if (result instanceof QueryError) {
    records.push(`# ${result.kind}: ${result.message.replace(/\s/g, " ")}\nquery error\n${select}`);
  } else {
    const types = result.columns.map(({ type }) => type);
    const rows = textRows(result).map((row) =>
      row.map((cell, index) => expectedCell(cell, types[index])).join(" "),
    );
    const letters = types.map((type) => (isList(type) ? "?" : TYPE_LETTERS[type.kind])).join("");
    // Another engine is free to give groups and joined rows in another order.
    const isSorted =
      !onlyPass(optimize(statement)) && !(statement.query.kind === "select" && statement.query.orderBy);
    const ordered = isSorted ? rows.toSorted() : rows;
    records.push([`query ${letters}${isSorted ? " rowsort" : ""}`, select, "----", ...ordered].join("\n"));
  }
  return `${records.join("\n\n")}\n`;
}
