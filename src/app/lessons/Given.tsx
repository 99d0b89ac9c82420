/** What a question starts from. It shows only what is stored, since what that reads as may be the answer. */

import type { CSSProperties } from "react";
import type { SavedSheet, Scenario } from "../../io/scenario/scenario.ts";
import type { Column } from "../../table/table.ts";
import { typeName } from "../../values/types.ts";
import { plural } from "../../values/wording.ts";
import { storedText } from "../cells/sheet.ts";
import { useEngine } from "../run/engines.ts";
import { useTaught } from "../ui/taught.ts";
import "./question.css";

const MAX_ROWS = 32;
const ROWS_PER_TABLE = 16;

export function Given({ scenario }: { readonly scenario: Scenario }) {
  const { sheets, lab, sql, batchSize } = scenario;
  const engine = useEngine(scenario.engine);
  const isBare = !useTaught().shows("script") && lab !== undefined;
  const batches = sheets.some(({ rowCount }) => rowCount > batchSize)
    ? `, ${plural(batchSize, "row")} to a batch`
    : "";
  return (
    <section className="given" aria-label="What is given">
      {!isBare && (
        <>
          <h3>{lab ? "Vector lab" : `${engine?.name ?? scenario.engine} engine${batches}`}</h3>
          <pre>{lab ? `${lab.vectors}\n\n${lab.script}`.trim() : sql}</pre>
        </>
      )}
      {sheets.map((sheet) => (
        <GivenTable key={sheet.name} sheet={sheet} isNamed={sheets.length > 1} />
      ))}
    </section>
  );
}

function GivenTable({ sheet, isNamed }: { readonly sheet: SavedSheet; readonly isNamed: boolean }) {
  const columns = sheet.columns.map(({ column }) => column);
  const rows = Array.from({ length: Math.min(sheet.rowCount, MAX_ROWS) }, (_, row) => row);
  const cellLength = Math.max(
    0,
    ...columns.flatMap((column) => rows.map((row) => storedText(column, row).length)),
  );
  const nameLength = Math.max(0, ...columns.map(({ name }) => name.length));
  const characters = nameLength + Math.min(rows.length, ROWS_PER_TABLE) * (cellLength + 2);
  const starts = rows.filter((row) => row % ROWS_PER_TABLE === 0);
  return (
    <>
      {isNamed && <h3>{sheet.name}</h3>}
      {starts.map((start) => (
        <table
          key={start}
          aria-label={`Table ${sheet.name} from row ${start}`}
          style={{ "--characters": characters } as CSSProperties}
        >
          <Rows columns={columns} rows={rows.slice(start, start + ROWS_PER_TABLE)} />
        </table>
      ))}
      {sheet.rowCount > MAX_ROWS && (
        <p className="quiet">and {plural(sheet.rowCount - MAX_ROWS, "more row")}</p>
      )}
    </>
  );
}

function Rows({ columns, rows }: { readonly columns: readonly Column[]; readonly rows: readonly number[] }) {
  return (
    <>
      <thead>
        <tr>
          <th scope="row">row</th>
          {rows.map((row) => (
            <th key={row} scope="col">
              {row}
            </th>
          ))}
        </tr>
      </thead>
      {columns.map((column) => (
        <ColumnRows key={column.name} column={column} rows={rows} />
      ))}
    </>
  );
}

function ColumnRows({ column, rows }: { readonly column: Column; readonly rows: readonly number[] }) {
  const hasIgnoredNull = column.noNulls && column.isNull?.includes(1);
  const flags = [column.isRepeating && "isRepeating", hasIgnoredNull && "noNulls"].filter(Boolean);
  const isNull = (row: number) => !column.noNulls && column.isNull?.[row] === 1;
  return (
    <tbody>
      <tr>
        <th scope="row" title={typeName(column.type)}>
          {column.name} {flags.length > 0 && <small>{flags.join(" and ")} on</small>}
        </th>
        {rows.map((row) => (
          <td key={row} data-null={isNull(row) || undefined}>
            {isNull(row) ? "NULL" : storedText(column, row) || "''"}
          </td>
        ))}
      </tr>
      {hasIgnoredNull && (
        <tr>
          <th scope="row">isNull</th>
          {rows.map((row) => (
            <td key={row}>{column.isNull?.[row]}</td>
          ))}
        </tr>
      )}
    </tbody>
  );
}
