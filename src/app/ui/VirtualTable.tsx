/** A scrolling table that renders only the cells in view. The input grid and the result both use it. */
import { useVirtualizer } from "@tanstack/react-virtual";
import { Pin } from "lucide-react";
import { type ComponentProps, type ReactNode, useEffect, useEffectEvent, useRef } from "react";
import { IconButton } from "./IconButton.tsx";
import { ROW_HEIGHT, useRowWindow } from "./use-row-window.ts";
import { useWidth } from "./use-size.ts";
import "./table.css";

export interface HeaderRow {
  readonly label: ReactNode;
  readonly height: number;
  readonly render: (column: number) => ReactNode;
}

export interface CellBox {
  readonly top: number;
  readonly left: number;
  readonly width: number;
  readonly height: number;
}

interface Props extends Omit<ComponentProps<"div">, "children"> {
  readonly rowCount: number;
  /** The label of one more row, which is drawn below the last. */
  readonly extraRow?: string;
  /** The width that each column needs. Spare room is shared out. */
  readonly widths: readonly number[];
  /** The width of the row numbers. 0 for none. */
  readonly gutter: number;
  readonly headers: readonly HeaderRow[];
  readonly renderCell: (row: number, column: number) => ComponentProps<"div">;
  readonly isRowMarked?: (row: number) => boolean;
  /** They are ringed, and the first is brought into view. */
  readonly followed?: ReadonlySet<number>;
  /** Puts a pin beside each row number. */
  readonly onPin?: (row: number) => void;
  /** Makes each row number a button. */
  readonly rowAction?: { readonly label: (row: number) => string; readonly run: (row: number) => void };
  /** A cell to keep in view, and something to lay over it. */
  readonly focus?: { readonly row: number; readonly column: number };
  readonly overlay?: (box: CellBox) => ReactNode;
  /** A row to scroll to when it changes. */
  readonly reveal?: number;
  /** The last column is the one that matters, so it is kept in view. */
  readonly showsLastColumn?: boolean;
}

export function VirtualTable({
  rowCount,
  extraRow,
  widths,
  gutter,
  headers,
  renderCell,
  isRowMarked,
  followed,
  onPin,
  rowAction,
  focus,
  overlay,
  reveal,
  showsLastColumn,
  ...rest
}: Props) {
  const scroller = useRef<HTMLDivElement>(null);
  const needed = widths.reduce((total, width) => total + width, gutter);
  const room = useWidth(scroller);
  const spare = Math.max(0, room - needed) / Math.max(1, widths.length);
  const headerHeight = headers.reduce((total, { height }) => total + height, 0);

  const columns = useVirtualizer({
    horizontal: true,
    count: widths.length,
    getScrollElement: () => scroller.current,
    estimateSize: (index) => widths[index] + spare,
    paddingStart: gutter,
    scrollPaddingStart: gutter,
    overscan: 2,
  });
  const sizes = `${widths} ${spare} ${gutter}`;
  useEffect(() => void (sizes && columns.measure()), [columns, sizes]);

  const drawnRows = rowCount + Number(extraRow !== undefined);
  const rows = useRowWindow(scroller, drawnRows, headerHeight, focus?.row);
  const topOf = (row: number) => headerHeight + rows.topOf(row);
  const { scrollToRow } = rows;
  const firstFocus = useRef(focus);
  // If the user has moved to one of the rows that are revealed, that one is kept in view.
  const show = useEffectEvent((row: number) => {
    if (focus && focus !== firstFocus.current && isRowMarked?.(focus.row)) scrollToRow(focus.row, "nearest");
    else scrollToRow(row, "start");
  });
  useEffect(() => show(reveal ?? 0), [reveal]);
  const [firstFollowed] = followed ?? [];
  const isFollowedRevealed =
    firstFollowed !== undefined && (reveal === undefined || isRowMarked?.(firstFollowed));
  useEffect(() => {
    if (isFollowedRevealed) scrollToRow(firstFollowed, "nearest");
  }, [firstFollowed, isFollowedRevealed, scrollToRow]);
  useEffect(() => {
    if (!focus || focus === firstFocus.current) return;
    firstFocus.current = undefined;
    scrollToRow(focus.row, "nearest");
    columns.scrollToIndex(focus.column);
  }, [focus, columns, scrollToRow]);

  const visible = columns.getVirtualItems();
  const width = columns.getTotalSize();
  useEffect(() => {
    if (showsLastColumn && room > 0) scroller.current?.scrollTo({ left: width });
  }, [showsLastColumn, width, room]);
  const focused = focus && columns.measurementsCache[focus.column];
  const offset = gutter > 0 ? 2 : 1;
  return (
    <div className="table" ref={scroller} tabIndex={overlay ? -1 : 0}>
      <div
        role="table"
        style={{ width, height: headerHeight + rows.bodyHeight }}
        aria-rowcount={drawnRows + headers.length}
        aria-colcount={widths.length + offset - 1}
        {...rest}
      >
        <div className="table-head" role="rowgroup">
          {headers.map(({ label, height, render }, index) => (
            <div key={index} role="row" aria-rowindex={index + 1} className="table-row" style={{ height }}>
              {gutter > 0 && (
                <div role="rowheader" className="table-gutter" style={{ width: gutter }}>
                  {label}
                </div>
              )}
              {visible.map(({ index, start, size }) => (
                <div
                  key={index}
                  role="columnheader"
                  aria-colindex={index + offset}
                  className="table-cell"
                  style={{ left: start, width: size }}
                >
                  {render(index)}
                </div>
              ))}
            </div>
          ))}
        </div>
        {rows.rendered.map((row) => (
          <div
            key={row}
            role="row"
            aria-rowindex={row + headers.length + 1}
            className="table-row table-body-row"
            data-followed={followed?.has(row) || undefined}
            style={{ top: topOf(row), width, height: ROW_HEIGHT }}
          >
            {gutter > 0 && (
              <div
                role="rowheader"
                className="table-gutter"
                style={{ width: gutter }}
                data-marked={isRowMarked?.(row) || undefined}
              >
                {row === rowCount ? extraRow : <RowNumber row={row} action={rowAction} />}
                {onPin && row < rowCount && (
                  <IconButton
                    label={`Follow row ${row}`}
                    icon={Pin}
                    tabIndex={-1}
                    aria-pressed={followed?.has(row) === true}
                    onClick={() => onPin(row)}
                  />
                )}
              </div>
            )}
            {visible.map(({ index, start, size }) => (
              <div
                key={index}
                role="cell"
                aria-colindex={index + offset}
                className="table-cell"
                style={{ left: start, width: size }}
                {...renderCell(row, index)}
              />
            ))}
          </div>
        ))}
      </div>
      {focus &&
        overlay?.({
          top: topOf(focus.row),
          left: focused?.start ?? gutter,
          width: focused?.size ?? 0,
          height: ROW_HEIGHT,
        })}
    </div>
  );
}

function RowNumber({ row, action }: { readonly row: number; readonly action: Props["rowAction"] }) {
  if (!action) return row;
  const label = action.label(row);
  return (
    <button type="button" tabIndex={-1} aria-label={label} title={label} onClick={() => action.run(row)}>
      {row}
    </button>
  );
}

/** A cell that only shows a value. It is undefined while the value is on its way. */
export function valueCell(text: string | null | undefined) {
  if (text === null) return { "data-state": "null", children: "NULL" };
  return { "data-state": text === "" ? "empty" : "value", title: text, children: text === "" ? "''" : text };
}

/** Room for the longest of these texts, within reason. */
export function widthFor(texts: readonly (string | null | undefined)[]): number {
  const longest = texts.reduce((most, text) => Math.max(most, text?.length ?? 4), 0);
  return Math.min(190, Math.max(56, longest * 7.9 + 18));
}
