import { sameRange, viewOf } from "../../table/byte-ranges.ts";
import { cellText, type TextCells } from "../../table/text-cells.ts";

export type IsMissing = (text: string) => boolean;

/** The NULLs of a column of numbers or dates, among which a marker such as NA is one too. */
export class MissingCells {
  isNull: Uint8Array | null = null;
  private readonly view: DataView;
  private markerStart = 0;
  private markerLength = -1;

  constructor(
    private readonly cells: TextCells,
    private readonly isMissing: IsMissing,
  ) {
    this.view = viewOf(cells.bytes);
  }

  /** Makes the row NULL, or gives false if it holds something. */
  mark(row: number): boolean {
    if (!this.cells.isNull?.[row] && !this.isMarker(row)) return false;
    this.isNull ??= new Uint8Array(this.cells.starts.length);
    this.isNull[row] = 1;
    return true;
  }

  /** A file keeps to one marker, so only a new one is decoded. */
  private isMarker(row: number): boolean {
    const start = this.cells.starts[row];
    const length = this.cells.ends[row] - start;
    if (length === this.markerLength && sameRange(this.view, start, this.view, this.markerStart, length))
      return true;
    this.markerStart = start;
    this.markerLength = length;
    return this.isMissing(cellText(this.cells, row) ?? "");
  }
}
