import { Redo2, Undo2 } from "lucide-react";
import { useEffect, useMemo } from "react";
import { LIMITS } from "../../values/limits.ts";
import type { BadCell } from "../cells/notes.ts";
import { firstBadCell, hiddenNotes } from "../cells/notes.ts";
import { addColumn, insertRows } from "../cells/sheet.ts";
import type { Position } from "../cells/typing.ts";
import { afterEdit, editInTurns } from "../long-edit.ts";
import { useScannedBatch } from "../run/moves.ts";
import { activeSheet, editSheet, redo, showSheet, undo, useStore } from "../store.ts";
import { showDialog } from "../ui/dialogs.ts";
import { HelpLink } from "../ui/HelpLink.tsx";
import { IconButton } from "../ui/IconButton.tsx";
import { Message } from "../ui/Phrases.tsx";
import { Section } from "../ui/Section.tsx";
import { useTaught } from "../ui/taught.ts";
import { COMMANDS } from "./commands.ts";
import { Grid } from "./Grid.tsx";
import { focusGrid, hasCells, select, useSelection } from "./selection.ts";
import { TableTabs } from "./TableTabs.tsx";
import { clearTable } from "./tables.ts";

const MAX_NOTES = 2;

function goTo(position: Position): void {
  select(position);
  focusGrid();
}

function goToBadCell({ sheetIndex, row, column }: BadCell): void {
  showSheet(sheetIndex);
  goTo({ row, column });
}

/** Ctrl+Z undoes a table edit, except where the user is typing text. */
function useUndoKeys(): void {
  useEffect(() => {
    const listen = (event: KeyboardEvent) => {
      const key = event.key.toLowerCase();
      const isTyping = (event.target as Element).closest(
        ".editor, form, input:not([type=range]), [data-editing=true]",
      );
      if (!(event.ctrlKey || event.metaKey) || (key !== "z" && key !== "y") || isTyping) return;
      event.preventDefault();
      if (key === "y" || event.shiftKey) redo();
      else undo();
    };
    addEventListener("keydown", listen);
    return () => removeEventListener("keydown", listen);
  }, []);
}

export function TableSection() {
  const sheet = useStore(activeSheet);
  const sheets = useStore((state) => state.scenario.sheets);
  const batchSize = useStore((state) => state.scenario.batchSize);
  const scanned = useScannedBatch();
  const start =
    scanned?.table === sheet.name && sheet.rowCount > batchSize ? scanned.batch * batchSize : undefined;
  const canUndo = useStore((state) => state.past.length > 0);
  const canRedo = useStore((state) => state.future.length > 0);
  const bad = useMemo(() => firstBadCell(sheets), [sheets]);
  const notes = useMemo(() => hiddenNotes(sheet), [sheet]);
  const selection = useSelection(sheet);
  const hasTools = useTaught().shows("table tools");
  useUndoKeys();

  const addRow = () => {
    editInTurns((old) => insertRows(old, old.rowCount, 1));
    afterEdit(() => goTo({ row: Infinity, column: 0 }));
  };
  const appendColumn = () => {
    editSheet((old) => addColumn(old));
    goTo({ row: 0, column: Infinity });
  };
  const actions = (
    <>
      <button type="button" className="link" disabled={sheet.rowCount >= LIMITS.rows} onClick={addRow}>
        + row
      </button>
      <button
        type="button"
        className="link"
        disabled={!hasCells(sheet, selection)}
        title="Delete the selected rows"
        onClick={COMMANDS.deleteRows.run}
      >
        − row
      </button>
      <button
        type="button"
        className="link"
        disabled={sheet.columns.length >= LIMITS.columns}
        onClick={appendColumn}
      >
        + column
      </button>
      <button type="button" className="link" onClick={() => showDialog({ kind: "generate" })}>
        generate…
      </button>
      <button
        type="button"
        className="link"
        disabled={sheet.rowCount === 0}
        title="Delete every row"
        onClick={clearTable}
      >
        Clear
      </button>
      <IconButton label="Undo" icon={Undo2} disabled={!canUndo} onClick={undo} />
      <IconButton label="Redo" icon={Redo2} disabled={!canRedo} onClick={redo} />
    </>
  );

  return (
    <Section
      title={sheets.length > 1 ? "Tables" : "Table"}
      className="table-section"
      actions={hasTools && <TableTabs />}
    >
      <Grid
        key={sheets.indexOf(sheet)}
        sheet={sheet}
        batch={start === undefined ? undefined : { start, end: start + batchSize }}
      />
      {hasTools && <div className="section-actions table-tools">{actions}</div>}
      {bad && (
        <p className="note" data-tone="error" role="alert">
          <Message text={bad.message} />{" "}
          <button type="button" className="link" onClick={() => goToBadCell(bad)}>
            Go to it
          </button>{" "}
          <HelpLink subject="table" />
        </p>
      )}
      {notes.slice(0, MAX_NOTES).map((note) => (
        <p key={note} className="note">
          <Message text={note} />
        </p>
      ))}
    </Section>
  );
}
