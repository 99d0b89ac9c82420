/** The tables that a script builds for itself, as they stand after each of its statements. */

import type { DialectId } from "../../dialects/dialect.ts";
import { DIALECTS } from "../../dialects/index.ts";
import { REFERENCE_ENGINE } from "../../engines/catalog.ts";
import { execute } from "../../engines/execute.ts";
import { configure } from "../../engines/options.ts";
import { bindStatement } from "../../sql/bind.ts";
import type { Table } from "../../table/table.ts";
import { castOperation } from "../../values/cast.ts";
import { attempt, QueryError } from "../../values/errors.ts";
import { applyOperation } from "../../values/operation.ts";
import { parseDatum } from "../../values/text-form.ts";
import { typeName, VARCHAR, type Value } from "../../values/types.ts";
import { cellReader } from "../row-run.ts";
import type { Shape } from "../rows/infer-tables.ts";
import { tableOfRows } from "../rows/make-rows.ts";
import { bounded } from "./bounded.ts";
import { type Command, commandOf, mayWrite, namesReadBy, namesWithin, sourceOf } from "./commands.ts";
import { type Declaration, declarationsIn } from "./declarations.ts";
import { Draft } from "./draft.ts";
import {
  commaSeparated,
  type Item,
  isName,
  isParenthesized,
  type Sentence,
  spanOf,
  textOfItems,
} from "./outline.ts";
import { inBackticks } from "./scan.ts";
import { sqlOf } from "./source-map.ts";

/** Rows, as a list that shares its beginning with the table as it stood before. */
interface Batch {
  readonly rows: readonly (readonly Value[])[];
  readonly count: number;
  /** Every row so far was numbered by the table itself, so the next number is known. */
  readonly isNumbered: boolean;
  readonly before?: Batch;
}

export interface Scripted extends Shape {
  readonly table?: Table;
}

interface Declared {
  readonly columns: readonly Declaration[];
  /** Absent once a statement has changed them in a way that we cannot follow. */
  readonly rows?: Batch;
}

const NO_ROWS: Batch = { rows: [], count: 0, isNumbered: true };

function rowsOf({ columns, rows }: Declared): Table | undefined {
  const batches: Batch["rows"][] = [];
  for (let batch = rows; batch; batch = batch.before) batches.push(batch.rows);
  return rows && tableOfRows({ columns }, batches.reverse().flat());
}

export class SetUp {
  /** For each table, what it was from each offset on. */
  private readonly history = new Map<string, { readonly from: number; readonly table?: Declared }[]>();
  /** A view is computed once, so its rows hold only until a table changes. */
  private readonly views: string[] = [];
  private readonly paths = new Map<string, Set<string>>();
  private done = 0;

  constructor(
    private readonly text: string,
    private readonly sentences: readonly Sentence[],
    private readonly reading: { readonly dialect: DialectId; readonly now: string },
  ) {}

  /** Those of the script's tables that a statement names, as they stand before it. */
  tablesNamedIn(sentence: Sentence): Scripted[] {
    const { start } = spanOf(sentence.items);
    this.runUpTo(start);
    const names = this.history.size === 0 ? [] : namesReadBy(sentence);
    return names.flatMap((name) => {
      const declared = this.tableAt(name, start);
      return declared ? { name, columns: declared.columns, table: rowsOf(declared) } : [];
    });
  }

  /** The script is run only as far as it is asked about. */
  private runUpTo(offset: number): void {
    const isBefore = (sentence: Sentence | undefined) => sentence && spanOf(sentence.items).end <= offset;
    while (isBefore(this.sentences[this.done])) this.perform(this.sentences[this.done++]);
  }

  private tableAt(name: string, offset: number): Declared | undefined {
    return this.history.get(name)?.findLast(({ from }) => from <= offset)?.table;
  }

  private perform(sentence: Sentence): void {
    const { items, after } = sentence;
    if (after.startsWith("statement error")) return;
    const { start, end } = spanOf(items);
    const command = commandOf(sentence);
    if (!command) {
      if (items[0].keyword === "ROLLBACK") this.forgetRows([...this.history.keys()], end);
      else if (mayWrite(sentence))
        this.forgetRows([...items.flatMap(namesWithin), ...this.views.splice(0)], end);
      return;
    }
    const { verb, head, name } = command;
    const before = this.tableAt(name, start);
    if (this.isAmbiguous(command)) {
      this.record(name, end, undefined);
      return;
    }
    if (before ? head.endsWith("NOT EXISTS") : verb !== "CREATE") return;
    const table = attempt(() => this.changed(before, command));
    this.record(name, end, table instanceof QueryError ? before && { columns: before.columns } : table);
    if (verb !== "CREATE") this.forgetRows(this.views.splice(0), end);
    else if (head.includes("VIEW")) this.views.push(name);
  }

  /** Tables go by their last names here, so two that differ only in their schemas are both given up. */
  private isAmbiguous({ verb, name, path }: Command): boolean {
    const paths = this.paths.get(name) ?? new Set();
    if (verb === "CREATE" || path !== name) this.paths.set(name, paths.add(path));
    return paths.size > 1;
  }

  private record(name: string, from: number, table: Declared | undefined): void {
    if (!this.history.get(name)?.push({ from, table })) this.history.set(name, [{ from, table }]);
  }

  private forgetRows(names: readonly string[], from: number): void {
    for (const name of names) {
      const table = this.tableAt(name, from);
      if (table?.rows) this.record(name, from, { columns: table.columns });
    }
  }

  private changed(before: Declared | undefined, command: Command): Declared | undefined {
    if (command.verb === "CREATE" || !before) return this.created(command);
    switch (command.verb) {
      case "INSERT":
        return this.inserted(before, command);
      case "TRUNCATE":
        return { columns: before.columns, rows: { ...NO_ROWS, isNumbered: false } };
      case "DELETE":
      case "UPDATE":
        return this.rewritten(before, command);
      case "ALTER": {
        const [action, ...rest] = command.rest;
        const added = declarationsIn(
          this.text,
          [rest.slice(Number(rest[0]?.keyword === "COLUMN"))],
          DIALECTS[this.reading.dialect].rules,
        );
        return action?.keyword === "ADD"
          ? {
              ...before,
              columns: [...before.columns, ...added],
              rows: added.length > 0 ? undefined : before.rows,
            }
          : undefined;
      }
      default:
        return undefined;
    }
  }

  private created(command: Command): Declared | undefined {
    const { list, rest } = command;
    const partitions = rest[rest.findIndex(({ keyword }) => keyword === "PARTITIONED") + 2];
    const hasPartitions =
      rest.some(({ keyword }) => keyword === "PARTITIONED") && isParenthesized(partitions);
    const { rules } = DIALECTS[this.reading.dialect];
    const declared = declarationsIn(
      this.text,
      [...list, ...(hasPartitions ? commaSeparated(partitions) : [])],
      rules,
    );
    const query = sourceOf(command);
    if (!query) return declared.length > 0 ? { columns: declared, rows: NO_ROWS } : undefined;

    const result = this.run(query, command.sentence);
    const names = list.flatMap(([first]) => (isName(first) ? first.text.toLowerCase() : []));
    const columns = result.columns.map(
      ({ name, type }, index) =>
        declared[index] ?? { name: names[index] ?? name, type: type.kind === "NULL" ? VARCHAR : type },
    );
    return this.withRows({ columns, rows: NO_ROWS }, result, columns);
  }

  private inserted(before: Declared, command: Command): Declared {
    const { head, list, rest, sentence } = command;
    const { columns } = before;
    const query = sourceOf(command);
    const isPlain = query && !rest.some(({ keyword }) => /^(PARTITION|CONFLICT|DUPLICATE)$/.test(keyword));
    if (!isPlain) return { columns };
    const targets = list.map(([first]) =>
      columns.find(({ name }) => isName(first) && name.toLowerCase() === first.text.toLowerCase()),
    );
    const kept = head.includes("OVERWRITE") ? { columns, rows: NO_ROWS } : before;
    return this.withRows(kept, this.run(query, sentence), list.length > 0 ? targets : columns);
  }

  /** DELETE and UPDATE, as the SELECT that gives the table afterwards. */
  private rewritten({ columns }: Declared, { name, rest, sentence }: Command): Declared {
    const where = rest.findIndex(({ keyword }) => keyword === "WHERE");
    const head = where < 0 ? rest : rest.slice(0, where);

    const condition = where < 0 ? "TRUE" : `(${textOfItems(this.text, rest.slice(where + 1))})`;
    const isUpdate = head[0]?.keyword === "SET";
    const assignments = isUpdate ? commaSeparated({ children: head.slice(1) }) : [];
    const values = new Map(
      assignments.map(([target, , ...value]) => [
        isName(target) && target.text.toLowerCase(),
        textOfItems(this.text, value),
      ]),
    );
    const changed = columns.filter((column) => values.has(column.name.toLowerCase()));
    if (isUpdate ? changed.length < assignments.length : head.length > 0) return { columns };

    const items = columns.map((column) => {
      const [own, value] = [inBackticks(column.name), values.get(column.name.toLowerCase())];
      return value ? `CASE WHEN ${condition} THEN (${value}) ELSE ${own} END` : own;
    });
    const sql = `SELECT ${items.join(", ")} FROM ${inBackticks(name)}${isUpdate ? "" : ` WHERE ${condition} IS NOT TRUE`}`;
    return this.withRows(
      { columns, rows: NO_ROWS },
      this.result(sql, [name], spanOf(sentence.items).start),
      columns,
    );
  }

  private run(items: readonly Item[], sentence: Sentence): Table {
    const span = spanOf(items);
    const draft = new Draft(this.text, {
      kind: "query",
      keyword: "",
      items,
      span,
      sentence,
      isDoubtful: false,
    });
    const { tables, queries } = draft.survey;
    const names = tables.map(({ name }) => name).filter((name) => !queries.has(name));
    return this.result(sqlOf(this.text, draft.sourceMap()), names, spanOf(sentence.items).start);
  }

  private result(sql: string, names: readonly string[], offset: number): Table {
    const tables = names.map((name) => {
      const declared = this.tableAt(name, offset);
      const rows = declared && rowsOf(declared);
      if (!rows) throw new QueryError("unknown-column", `no table \`${name}\``);
      return [name, rows];
    });
    const statement = bindStatement(Object.fromEntries(tables), sql, this.reading);
    return bounded(execute(statement, configure({ engine: REFERENCE_ENGINE })));
  }

  /** `targets` says which column each of the result's goes to. */
  private withRows(
    { columns, rows: before }: Declared,
    result: Table,
    targets: readonly (Declaration | undefined)[],
  ): Declared {
    if (!before || result.columns.length > targets.length || targets.includes(undefined)) return { columns };
    const isNumbered = before.isNumbered && !targets.some((target) => target?.filledBy === "serial");
    const isUnknown = (column: Declaration) =>
      column.filledBy === "formula" ||
      (column.filledBy === "serial" && !isNumbered && !targets.includes(column));
    if (columns.some(isUnknown)) return { columns };
    const { rules } = DIALECTS[this.reading.dialect];
    const cell = cellReader(result);
    const readers = columns.map((column): ((row: number) => Value) => {
      const index = targets.indexOf(column);
      const given = result.columns[index]?.type;
      if (given) {
        const cast = castOperation(given, column.type, rules);
        return (row) => applyOperation(cast, [cell(index, row)]);
      }
      if (column.filledBy === "serial")
        return (row) => parseDatum(String(before.count + row + 1), column.type) ?? null;
      if (!column.fallback) return () => null;
      const fallback = cellReader(
        this.result(`SELECT CAST(${column.fallback} AS ${typeName(column.type)})`, [], 0),
      )(0, 0);
      return () => fallback;
    });
    const rows = Array.from({ length: result.rowCount }, (_, row) => readers.map((read) => read(row)));
    // Some databases number a row that gives NULL there.
    if (columns.some(({ filledBy }, index) => filledBy && rows.some((row) => row[index] === null)))
      return { columns };
    return { columns, rows: { rows, count: before.count + rows.length, isNumbered, before } };
  }
}
