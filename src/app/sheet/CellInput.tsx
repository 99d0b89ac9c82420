/** One text field lies over the active cell, invisible until something is typed. So typing, IME and the clipboard just work. */
import { type ClipboardEvent, type KeyboardEvent, useState } from "react";
import { joinRows } from "../../io/csv/join-rows.ts";
import { encodeText } from "../../table/dictionary.ts";
import { listInTurns } from "../../table/in-turns.ts";
import { checkTableSize } from "../../table/table.ts";
import { attempt, QueryError } from "../../values/errors.ts";
import { cellAt, type Sheet } from "../cells/sheet.ts";
import { copyBlock, pasteBlock, typedForm } from "../cells/typing.ts";
import { afterEdit, editInTurns } from "../long-edit.ts";
import { openPastedTable } from "../ui/dialogs.ts";
import type { CellBox } from "../ui/VirtualTable.tsx";
import { COMMANDS } from "./commands.ts";
import { refusesRange } from "./large-edits.ts";
import {
  beginEdit,
  finishEdit,
  getSelection,
  select,
  selectOrStartRow,
  setDraft,
  useSelection,
} from "./selection.ts";

const PAGE_ROWS = 8;

/** Rows and columns to move by. */
const MOVES: Readonly<Record<string, readonly [number, number]>> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  PageUp: [-PAGE_ROWS, 0],
  PageDown: [PAGE_ROWS, 0],
  Home: [0, -Infinity],
  End: [0, Infinity],
};

function move([rows, columns]: readonly [number, number], extend = false, toEdge = false): void {
  finishEdit();
  const from = extend ? getSelection().corner : getSelection().active;
  const far = (by: number) => (toEdge && by !== 0 ? by * Infinity : by);
  const to = { row: from.row + far(rows), column: from.column + far(columns) };
  // A leap stops at the last row, and only a single step goes past it.
  afterEdit(() => (extend || far(rows) > 1 ? select(to, extend) : selectOrStartRow(to)));
}

/** Returns whether the key was ours. */
function handleKey(event: KeyboardEvent, sheet: Sheet): boolean {
  const { key, shiftKey } = event;
  const hasModifier = event.ctrlKey || event.metaKey;
  const { draft, active } = getSelection();
  const sideways = shiftKey ? -1 : 1;

  if (key === "Tab") {
    // Past the first or last column, Tab leaves the grid.
    if (!sheet.columns[active.column + sideways]) return false;
    move([0, sideways]);
  } else if (key === "Enter" && draft) move([sideways, 0]);
  else if (key === "Escape" && draft) setDraft(undefined);
  else if (key in MOVES && draft?.mode !== "open") move(MOVES[key], shiftKey, hasModifier);
  else if (draft) return false;
  else if (key === "Enter" || key === "F2") beginEdit();
  else if (key === "Delete" || key === "Backspace")
    (shiftKey ? COMMANDS.hideUnderNull : COMMANDS.setNull).run();
  else if (key === "a" && hasModifier) {
    select({ row: 0, column: 0 });
    select({ row: Infinity, column: Infinity }, true);
  } else return false;
  return true;
}

export function CellInput({ sheet, box }: { readonly sheet: Sheet; readonly box: CellBox }) {
  const { active, draft, range } = useSelection(sheet);
  const [refusal, setRefusal] = useState<string>();
  const column = sheet.columns.at(active.column);

  const copy = (event: ClipboardEvent) => {
    if (draft || !column) return;
    event.preventDefault();
    if (refusesRange(range)) return;
    event.clipboardData.setData("text/plain", joinRows(copyBlock(sheet, range), "\t"));
    if (event.type === "cut") COMMANDS.setNull.run();
  };
  const paste = async (event: ClipboardEvent) => {
    const text = event.clipboardData.getData("text/plain");
    if (text === "" || (draft && !/[\t\n]/.test(text))) return;
    event.preventDefault();
    setDraft(undefined);
    const { isWholeTable } = await import("./paste.ts");
    if (isWholeTable(text, range.top === 0 && range.left === 0)) return openPastedTable(text);
    if (refusesRange(range)) return;
    const { DelimitedRows } = await import("../../io/csv/split-rows.ts");
    const failure = attempt(() => {
      const rows = new DelimitedRows(encodeText(text), "\t");
      checkTableSize(range.top + rows.count, range.left + rows.width(0));
      editInTurns(function* (old) {
        return yield* pasteBlock(old, range, yield* listInTurns(rows.count, (row) => rows.row(row)));
      });
    });
    if (failure instanceof QueryError) setRefusal(`Nothing was pasted: ${failure.message}.`);
  };

  return (
    <>
      <textarea
        className="cell-input"
        style={box}
        data-editing={draft !== undefined}
        aria-label={
          column
            ? `${column.column.name}, row ${active.row}: ${typedForm(cellAt(column, active.row)) ?? "NULL"}`
            : "Paste cells here"
        }
        spellCheck={false}
        value={draft?.text ?? ""}
        onChange={({ target }) => column && setDraft({ text: target.value, mode: draft?.mode ?? "replace" })}
        onKeyDown={(event) => {
          setRefusal(undefined);
          if (!event.nativeEvent.isComposing && handleKey(event, sheet)) event.preventDefault();
        }}
        onBlur={() => {
          setRefusal(undefined);
          finishEdit();
        }}
        onCopy={copy}
        onCut={copy}
        onPaste={paste}
      />
      {refusal && (
        <p className="cell-refusal note" data-tone="error" role="alert" style={{ top: box.top + box.height }}>
          {refusal}
        </p>
      )}
    </>
  );
}
