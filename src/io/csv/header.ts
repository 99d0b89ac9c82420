/** Where the table starts, and whether its first row is names. The plain reading is that row 1 is the header. */
import { type CellKind, kindOf } from "../inference/cell-kinds.ts";
import { filledWidth, isBlank, usualWidth } from "./sample.ts";
import type { TextRow } from "./split-rows.ts";

/** What a row is shown to be by the rows below it. Text above text shows nothing. */
type RowRole = "names" | "data" | "unknown";

const ROWS_COMPARED = 50;
const YEAR = /^\s*(19|20)\d\d\s*$/;
/** How Hive, MySQL and PostgreSQL write NULL when they dump a table. */
export const DUMPED_NULL = "\\N";

export function roleOf([first, ...below]: readonly TextRow[]): RowRole {
  if (first.includes(DUMPED_NULL)) return "data";
  if (numbersColumns(first)) return "names";
  const sample = below.slice(0, ROWS_COMPARED);
  const shows = (role: RowRole) =>
    first.some(
      (cell, place) =>
        roleInColumn(
          cell,
          sample.flatMap((row) => row[place] ?? []),
        ) === role,
    );
  if (shows("names")) return "names";
  return shows("data") ? "data" : "unknown";
}

function roleInColumn(cell: string | null, below: readonly string[]): RowRole {
  const kind = kindOf(cell);
  const kindBelow = usualKind(below);
  if (kind === "missing" || kindBelow === "text") return "unknown";
  if (kindBelow === "missing") return kind === "text" ? "unknown" : "data";
  if (kind !== kindBelow) return "names";
  // A report may have a column for each year.
  return YEAR.test(cell ?? "") && !below.some((text) => YEAR.test(text)) ? "unknown" : "data";
}

/** The kind of more than half the cells, or else text. */
function usualKind(cells: readonly string[]): CellKind {
  const kinds = cells.map(kindOf).filter((kind) => kind !== "missing");
  if (kinds.length === 0) return "missing";
  const isUsual = (kind: CellKind) => kinds.filter((other) => other === kind).length > kinds.length / 2;
  return [...new Set(kinds)].find(isUsual) ?? "text";
}

/** `,0,1` as pandas writes it, or `name,1,2,3`. */
function numbersColumns([label, ...rest]: TextRow): boolean {
  if (label === null) return rest.length > 0 && rest.every((cell, place) => cell === String(place));
  return (
    kindOf(label) === "text" && rest.length > 2 && rest.every((cell, place) => cell === String(place + 1))
  );
}

/** The index of the table's first row. Rows above it are skipped only on evidence that they are titles or comments. */
export function findTop(rows: readonly TextRow[], isSureOfDelimiter: boolean): number {
  const first = Math.max(
    0,
    rows.findIndex((row) => !isBlank(row)),
  );
  const width = usualWidth(rows);
  if (width < 2) return findTopOfColumn(rows, first);
  const filled = (row: TextRow) => row.filter((cell) => cell?.trim()).length;
  const fullest = Math.max(0, ...rows.map(filled));
  const isComment = (row: TextRow) => row.length !== width && row[0]?.startsWith("#") === true;
  // A header may leave its first cell empty, over a column of row labels.
  const isNarrow = (row: TextRow) =>
    row.length <= width / 2 || (filled(row) <= Math.max(1, fullest / 3) && filledWidth(row) < fullest);
  const top = rows.findIndex((row) => !isBlank(row) && !isComment(row) && !isNarrow(row));
  if (top <= first) return first;

  const above = rows.slice(first, top);
  if (above.every((row) => isBlank(row) || isComment(row))) return top;
  const role = roleOf(rows.slice(top));
  const isSetApart = isBlank(above[above.length - 1]);
  // A lone field above wider rows is a title, unless it names a column whose values hold the delimiter.
  const isLoneTitle = isSetApart
    ? filled(rows[first]) === 1 && kindOf(rows[first][0]) === "text"
    : rows[first].length === 1 && isSureOfDelimiter;
  if (role === "names" || isLoneTitle) return top;
  if (role === "data" || kindOf(rows[first][0]) !== "text") return first;
  // All is text. A spreadsheet pads a title to the table's width, and a title is longer than a name.
  const isProse = rows[top].slice(1).every((cell) => cell?.startsWith(" "));
  const isTitle =
    rows[first].length === width || (!isProse && /\S+ \S+ \S|:|\d{4}/.test(rows[first].join(" ")));
  return isTitle ? top : first;
}

/** With one column, an empty line is NULL. So what is above one is a title only if a name follows, over numbers or dates. */
function findTopOfColumn(rows: readonly TextRow[], first: number): number {
  const top = rows.findIndex((row) => !isBlank(row) && !row[0]?.startsWith("# "));
  if (top !== first) return Math.max(top, first);
  const next = rows.findIndex((row, index) => index > first && filledWidth(row) > 0);
  return next > first + 1 && roleOf(rows.slice(next)) === "names" ? next : first;
}
