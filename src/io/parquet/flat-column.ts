/** The quick way through a column that is not nested: page by page into its slots, with no object for a value. */
import type { CompressionCodec, Compressors } from "hyparquet";
import { type Slots, wordsOf } from "../../table/layout.ts";
import type { Vector } from "../../table/vector.ts";
import { openPage, type PageValues } from "./page-values.ts";
import type { Page } from "./pages.ts";

/** One column of one row group. */
export interface Chunk {
  readonly codec: CompressionCodec;
  readonly pages: readonly Page[];
}

/** Takes a column's values. A method gives false for one that needs a closer look. */
export interface ColumnSink {
  readonly slots: Slots;
  /** What a NULL row holds. */
  readonly nullSlots: Slots;
  setDictionary(entries: PageValues): boolean;
  /** Puts the values side by side from this row on. */
  write(values: PageValues, row: number): boolean;
  finish(isNull: Uint8Array | null): Vector;
}

/** Undefined if the sink gave up. */
export function readFlatColumn(
  chunks: readonly Chunk[],
  isOptional: boolean,
  sink: ColumnSink,
  compressors: Compressors,
  onProgress: (fraction: number) => void,
): Vector | undefined {
  const rowCount = sink.slots.length / sink.nullSlots.length;
  let isNull: Uint8Array | null = null;
  let row = 0;
  for (const { codec, pages } of chunks) {
    onProgress(row / rowCount);
    for (const page of pages) {
      const values = openPage(page, isOptional, codec, compressors);
      if (page.header.dictionary_page_header) {
        if (!sink.setDictionary(values)) return undefined;
        continue;
      }
      if (!sink.write(values, row)) return undefined;
      if (values.isDefined) {
        isNull ??= new Uint8Array(rowCount);
        spread(sink, row, values.count, values.isDefined, isNull);
      }
      row += page.count;
    }
  }
  return sink.finish(isNull);
}

/** Moves a page's values out to their rows, last first, and puts NULL between them. */
function spread(
  sink: ColumnSink,
  firstRow: number,
  count: number,
  isDefined: Int32Array,
  isNull: Uint8Array,
) {
  const [slots, nullSlots] = [sink.slots, sink.nullSlots].map((array) =>
    array instanceof Uint8Array ? array : wordsOf(array),
  );
  const width = nullSlots.length;
  let from = (firstRow + count) * width;
  for (let index = isDefined.length - 1; index >= 0; index--) {
    const to = (firstRow + index) * width;
    if (isDefined[index]) for (let place = width - 1; place >= 0; place--) slots[to + place] = slots[--from];
    else {
      for (let place = 0; place < width; place++) slots[to + place] = nullSlots[place];
      isNull[firstRow + index] = 1;
    }
  }
}
