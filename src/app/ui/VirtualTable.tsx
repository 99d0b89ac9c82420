/** A scrolling table that renders only the cells in view. The input grid and the result both use it. */
import { useVirtualizer } from "@tanstack/react-virtual";
import { type ComponentProps, type ReactNode, type RefObject, useEffect, useRef } from "react";
import { useWidth } from "./use-width.ts";
import "./table.css";

export const ROW_HEIGHT = 26;
/** Browsers cannot make an element much taller than this. A longer table scrolls more than one pixel per pixel. */
const TALLEST = 8_000_000;
const OVERSCAN = 4;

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
  /** The width that each column needs. Spare room is shared out. */
  readonly widths: readonly number[];
  /** The width of the row numbers. 0 for none. */
  readonly gutter: number;
  readonly headers: readonly HeaderRow[];
  readonly renderCell: (row: number, column: number) => ComponentProps<"div">;
  readonly isRowMarked?: (row: number) => boolean;
  /** Makes each row number a button. */
  readonly rowAction?: { readonly label: (row: number) => string; readonly run: (row: number) => void };
  /** A cell to keep in view, and something to lay over it. */
  readonly focus?: { readonly row: number; readonly column: number };
  readonly overlay?: (box: CellBox) => ReactNode;
  /** A row to scroll to when it changes. */
  readonly reveal?: number;
}

export function VirtualTable({
  rowCount,
  widths,
  gutter,
  headers,
  renderCell,
  isRowMarked,
  rowAction,
  focus,
  overlay,
  reveal,
  ...rest
}: Props) {
  const scroller = useRef<HTMLDivElement>(null);
  const needed = widths.reduce((total, width) => total + width, gutter);
  const spare = Math.max(0, useWidth(scroller) - needed) / Math.max(1, widths.length);
  const headerHeight = headers.reduce((total, { height }) => total + height, 0);
  const bodyHeight = Math.min(TALLEST, rowCount * ROW_HEIGHT);
  const getScrollElement = () => scroller.current;

  const columns = useVirtualizer({
    horizontal: true,
    count: widths.length,
    getScrollElement,
    estimateSize: (index) => widths[index] + spare,
    paddingStart: gutter,
    scrollPaddingStart: gutter,
    overscan: 2,
  });
  const sizes = `${widths} ${spare} ${gutter}`;
  useEffect(() => void (sizes && columns.measure()), [columns, sizes]);

  // The virtualizer tracks the scroll position in row-sized bands. Rows are placed from it below, so that they can be scaled.
  const bands = useVirtualizer({
    count: Math.ceil(bodyHeight / ROW_HEIGHT),
    getScrollElement,
    estimateSize: () => ROW_HEIGHT,
  });
  const viewport = Math.max(ROW_HEIGHT, (bands.scrollRect?.height ?? 0) - headerHeight);
  const scale =
    bodyHeight < rowCount * ROW_HEIGHT ? (rowCount * ROW_HEIGHT - viewport) / (bodyHeight - viewport) : 1;
  const scrolled = bands.scrollOffset ?? 0;
  const topOf = (row: number) => headerHeight + row * ROW_HEIGHT - scrolled * (scale - 1);
  const first = Math.max(0, Math.floor((scrolled * scale) / ROW_HEIGHT) - OVERSCAN);
  const count = Math.max(0, Math.min(rowCount - first, Math.ceil(viewport / ROW_HEIGHT) + 2 * OVERSCAN));

  useUnscaledWheel(scroller, scale);

  const scrollToRow = useRef((_row: number, _align: "start" | "nearest") => {});
  scrollToRow.current = (row, align) => {
    const element = scroller.current;
    const top = row * ROW_HEIGHT;
    const shown = (element?.scrollTop ?? 0) * scale;
    if (!element || (top >= shown && top + ROW_HEIGHT <= shown + viewport)) return;
    // A pixel of a scaled table is a large step, so the rounding must keep the row in view.
    const isToTop = top < shown || align === "start";
    element.scrollTop = isToTop ? Math.floor(top / scale) : Math.ceil((top + ROW_HEIGHT - viewport) / scale);
  };
  // When both change at once, the cell that the user moved to wins.
  useEffect(() => scrollToRow.current(reveal ?? 0, "start"), [reveal]);
  const firstFocus = useRef(focus);
  useEffect(() => {
    if (!focus || focus === firstFocus.current) return;
    firstFocus.current = undefined;
    scrollToRow.current(focus.row, "nearest");
    columns.scrollToIndex(focus.column);
  }, [focus, columns]);

  const visible = columns.getVirtualItems();
  const width = columns.getTotalSize();
  const focused = focus && columns.measurementsCache[focus.column];
  const offset = gutter > 0 ? 2 : 1;
  return (
    <div className="table" ref={scroller} tabIndex={overlay ? -1 : 0}>
      <div
        role="table"
        style={{ width, height: headerHeight + bodyHeight }}
        aria-rowcount={rowCount + headers.length}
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
        {Array.from({ length: count }, (_, place) => first + place).map((row) => (
          <div
            key={row}
            role="row"
            aria-rowindex={row + headers.length + 1}
            className="table-row table-body-row"
            style={{ top: topOf(row), width, height: ROW_HEIGHT }}
          >
            {gutter > 0 && (
              <div
                role="rowheader"
                className="table-gutter"
                style={{ width: gutter }}
                data-marked={isRowMarked?.(row) || undefined}
              >
                {rowAction ? (
                  <button
                    type="button"
                    tabIndex={-1}
                    aria-label={rowAction.label(row)}
                    title={rowAction.label(row)}
                    onClick={() => rowAction.run(row)}
                  >
                    {row}
                  </button>
                ) : (
                  row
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

/** In a scaled table, one notch of the wheel would jump over more rows than are in view. */
function useUnscaledWheel(scroller: RefObject<HTMLElement | null>, scale: number): void {
  useEffect(() => {
    const element = scroller.current;
    if (!element || scale === 1) return undefined;
    let owed = 0;
    const listen = (event: WheelEvent) => {
      if (event.ctrlKey || event.shiftKey || event.deltaMode !== event.DOM_DELTA_PIXEL) return;
      event.preventDefault();
      owed += event.deltaY / scale;
      element.scrollBy(event.deltaX, Math.trunc(owed));
      owed %= 1;
    };
    element.addEventListener("wheel", listen, { passive: false });
    return () => element.removeEventListener("wheel", listen);
  }, [scroller, scale]);
}

/** Room for the longest of these texts, within reason. */
export function widthFor(texts: readonly (string | null | undefined)[]): number {
  const longest = texts.reduce((most, text) => Math.max(most, text?.length ?? 4), 0);
  return Math.min(190, Math.max(56, longest * 7.9 + 18));
}
