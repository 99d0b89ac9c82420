import { ChevronDown } from "lucide-react";
import { type FormEvent, useState } from "react";
import { LIMITS } from "../../values/limits.ts";
import { plural } from "../../values/wording.ts";
import { activeSheet, showSheet, useStore } from "../store.ts";
import { ErrorNote } from "../ui/ErrorNote.tsx";
import { Popover } from "../ui/popups.tsx";
import { finishEdit, focusGrid, select } from "./selection.ts";
import { addEmptyTable, faultInRenaming, removeTable, renameTable } from "./tables.ts";

/** A cell that is being typed into belongs to the table that is left. */
function leaveFor(open: () => void): void {
  finishEdit();
  open();
  select({ row: 0, column: 0 });
}

export function TableTabs() {
  const sheets = useStore((state) => state.scenario.sheets);
  const active = useStore(activeSheet);
  const [isOpen, setOpen] = useState(false);
  const startNew = () => {
    leaveFor(addEmptyTable);
    requestAnimationFrame(focusGrid);
  };
  return (
    <fieldset className="table-tabs" aria-label="Tables">
      {sheets.map((sheet, index) => {
        const title = `${plural(sheet.rowCount, "row")}, ${plural(sheet.columns.length, "column")}`;
        if (sheet !== active)
          return (
            <button
              key={sheet.name}
              type="button"
              className="table-tab"
              title={title}
              onClick={() => leaveFor(() => showSheet(index))}
            >
              {sheet.name}
            </button>
          );
        return (
          <Popover.Root key={sheet.name} open={isOpen} onOpenChange={setOpen}>
            <Popover.Trigger className="table-tab" aria-current title={`${title}. Click to rename it.`}>
              {sheet.name}
              <ChevronDown size={12} aria-hidden />
            </Popover.Trigger>
            <Popover.Portal>
              <Popover.Content
                className="menu"
                aria-label={`Table ${sheet.name}`}
                sideOffset={4}
                collisionPadding={8}
              >
                <TableForm name={sheet.name} isLone={sheets.length === 1} close={() => setOpen(false)} />
              </Popover.Content>
            </Popover.Portal>
          </Popover.Root>
        );
      })}
      <button type="button" className="link" disabled={sheets.length >= LIMITS.tables} onClick={startNew}>
        New table
      </button>
    </fieldset>
  );
}

function TableForm({
  name,
  isLone,
  close,
}: {
  readonly name: string;
  readonly isLone: boolean;
  readonly close: () => void;
}) {
  const [typed, setTyped] = useState(name);
  const fault = faultInRenaming(typed.trim());
  const rename = (event: FormEvent) => {
    event.preventDefault();
    if (fault) return;
    close();
    renameTable(typed.trim());
  };
  const remove = () => {
    close();
    leaveFor(removeTable);
  };
  return (
    <form className="column-form" onSubmit={rename}>
      <label>
        Table name
        <input
          value={typed}
          spellCheck={false}
          aria-invalid={fault !== undefined}
          onChange={({ target }) => setTyped(target.value)}
        />
      </label>
      {fault && <ErrorNote text={`Choose another: ${fault}.`} />}
      {isLone && <p className="note">A lone table answers to any name.</p>}
      <div className="form-row">
        <button type="button" className="button" disabled={isLone} onClick={remove}>
          Delete table
        </button>
        <button type="submit" className="button primary" aria-disabled={fault !== undefined}>
          Rename
        </button>
      </div>
    </form>
  );
}
