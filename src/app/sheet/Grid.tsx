/** The input table, which behaves like a spreadsheet. */

import { type ComponentProps, type PointerEvent, useMemo } from "react";
import { whyNot } from "../../table/cell.ts";
import { typeName } from "../../values/types.ts";
import { readsAs } from "../cells/notes.ts";
import {
  cellAt,
  FLAGS,
  type Flag,
  type NamedSheet,
  type SheetColumn,
  setFlag,
  storedText,
} from "../cells/sheet.ts";
import { afterEdit } from "../long-edit.ts";
import { follow, isFollowed } from "../run/following.ts";
import { goToRowOf } from "../run/moves.ts";
import { askWhyOfGridRow } from "../run/tool.ts";
import { editSheet, useStore } from "../store.ts";
import { ContextMenu } from "../ui/popups.tsx";
import { Toggle } from "../ui/Toggle.tsx";
import { useTaught } from "../ui/taught.ts";
import { ROW_HEIGHT } from "../ui/use-row-window.ts";
import { type HeaderRow, VirtualTable, widthFor } from "../ui/VirtualTable.tsx";
import { CellInput } from "./CellInput.tsx";
import { ColumnHeader } from "./ColumnHeader.tsx";
import { COMMANDS } from "./commands.ts";
import { GoToRow } from "./GoToRow.tsx";
import { beginEdit, finishEdit, focusGrid, select, selectOrStartRow, useSelection } from "./selection.ts";
import "./grid.css";

const FLAG_MEANINGS: Readonly<Record<Flag, string>> = {
  isRepeating: "When on, every row reads as row 0.",
  noNulls: "When on, NULL marks are ignored, and a NULL reads as the value under it.",
};

const ASK_WHY = { label: (row: number) => `Why row ${row}?`, run: askWhyOfGridRow };
const SAMPLE_ROWS = 20;
const NEW_CELL = { "data-state": "new", title: "Type here to add a row." };

interface Props {
  readonly sheet: NamedSheet;
  /** The rows of the batch on screen, if the table has more than one. */
  readonly batch?: { readonly start: number; readonly end: number };
}

export function Grid({ sheet, batch }: Props) {
  const { active, range, isOnNewRow } = useSelection(sheet);
  const { knows, shows } = useTaught();
  const followed = useStore((state) => state.followed);
  const isRowFollowed = (row: number) => isFollowed({ table: sheet.name, row });
  const togglePin = (row: number) => (isRowFollowed(row) ? follow(undefined) : goToRowOf(sheet.name, row));
  const widths = useMemo(() => {
    const rows = Array.from({ length: Math.min(sheet.rowCount, SAMPLE_ROWS) }, (_, row) => row);
    return sheet.columns.map((edited) => {
      const { name, type, selector = "" } = edited.column;
      // The small print takes about two characters less.
      const smallPrint = [typeName(type), selector].map((text) => text.slice(1));
      return widthFor([name, ...smallPrint, ...rows.map((row) => cellAt(edited, row).text)]);
    });
  }, [sheet]);

  const flagRow = (flag: Flag): HeaderRow => ({
    label: <abbr title={FLAG_MEANINGS[flag]}>{flag}</abbr>,
    height: ROW_HEIGHT,
    render: (index) => {
      const { column } = sheet.columns[index];
      return (
        <Toggle
          label={`${column.name} ${flag}`}
          isOn={column[flag]}
          onChange={(isOn) => editSheet((old) => setFlag(old, index, flag, isOn))}
        />
      );
    },
  });
  const names: HeaderRow = {
    label: <GoToRow rowCount={sheet.rowCount} />,
    height: sheet.columns.some(({ column }) => column.selector) ? 54 : 40,
    render: (index) => <ColumnHeader sheet={sheet} index={index} />,
  };

  const renderCell = (row: number, column: number): ComponentProps<"div"> => {
    const isSelected =
      row >= range.top && row <= range.bottom && column >= range.left && column <= range.right;
    return {
      role: "gridcell",
      "aria-selected": isSelected,
      ...(row < sheet.rowCount ? appearance(sheet.columns[column], row) : NEW_CELL),
      onPointerDown: ({ button, shiftKey }: PointerEvent) => {
        finishEdit();
        if (button !== 0 && isSelected) return;
        afterEdit(() => (shiftKey ? select({ row, column }, true) : selectOrStartRow({ row, column })));
      },
      // The press would otherwise move the focus away from the cell's input.
      onMouseDown: (event) => {
        event.preventDefault();
        focusGrid();
      },
      onPointerEnter: ({ buttons, pointerType }: PointerEvent) => {
        if (buttons === 1 && pointerType === "mouse" && document.activeElement?.matches(".cell-input"))
          select({ row, column }, true);
      },
      onDoubleClick: () => beginEdit(),
    };
  };

  return (
    <ContextMenu.Root modal={false}>
      <ContextMenu.Trigger className="grid">
        <VirtualTable
          role="grid"
          aria-label={`Table ${sheet.name}`}
          aria-multiselectable
          rowCount={sheet.rowCount}
          extraRow={isOnNewRow ? "new row" : undefined}
          widths={widths}
          gutter={78}
          headers={[names, ...FLAGS.filter(knows).map(flagRow)]}
          renderCell={renderCell}
          isRowMarked={(row) => batch !== undefined && row >= batch.start && row < batch.end}
          followed={followed?.table === sheet.name ? new Set([followed.row]) : undefined}
          onPin={togglePin}
          reveal={batch?.start}
          focus={active}
          rowAction={shows("why") ? ASK_WHY : undefined}
          overlay={(box) => <CellInput sheet={sheet} box={box} />}
        />
      </ContextMenu.Trigger>
      <ContextMenu.Portal>
        <ContextMenu.Content
          className="menu"
          onCloseAutoFocus={(event) => {
            event.preventDefault();
            focusGrid();
          }}
        >
          <ContextMenu.Item className="menu-item" onSelect={() => togglePin(active.row)}>
            {isRowFollowed(active.row) ? "Stop following" : "Follow this row"}
          </ContextMenu.Item>
          {Object.values(COMMANDS).map(({ label, keys, run }) => (
            <ContextMenu.Item key={label} className="menu-item" onSelect={run}>
              <span>{label}</span>
              {keys && <kbd>{keys}</kbd>}
            </ContextMenu.Item>
          ))}
        </ContextMenu.Content>
      </ContextMenu.Portal>
    </ContextMenu.Root>
  );
}

type CellState = "bad" | "hidden" | "unmasked" | "null" | "empty" | "value";

function appearance(edited: SheetColumn, row: number): ComponentProps<"div"> & { "data-state": CellState } {
  const { column, bad } = edited;
  const { text, isNull } = cellAt(edited, row);
  const shown = isNull ? "NULL" : text || "''";
  if (bad.has(row))
    return {
      "data-state": "bad",
      "aria-invalid": true,
      title: whyNot(text ?? "", column.type),
      children: text || "''",
    };
  if (column.isRepeating && row > 0) {
    return {
      "data-state": "hidden",
      title: `Hidden by isRepeating. It reads as ${readsAs(column, row)}.`,
      children: shown,
    };
  }
  if (isNull && column.noNulls) {
    const children = (
      <>
        <s>NULL</s> {storedText(column, row) || "''"}
      </>
    );
    return {
      "data-state": "unmasked",
      title: "noNulls hides this NULL, so the value under it shows.",
      children,
    };
  }
  if (isNull)
    return {
      "data-state": "null",
      title: `Under this NULL lies ${(text ?? storedText(column, row)) || "''"}.`,
      children: shown,
    };
  return {
    "data-state": text === "" ? "empty" : "value",
    title: text === "" ? "The empty string" : text,
    children: shown,
  };
}
