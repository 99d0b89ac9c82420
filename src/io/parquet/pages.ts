/** A column chunk is a run of pages: perhaps a dictionary, and then the rows. */
import type { ColumnMetaData, PageHeader } from "hyparquet";
import { parquetHeader } from "hyparquet/src/column.js";
import { checkDecodedSize } from "../../table/table.ts";

export interface Page {
  readonly header: PageHeader;
  /** Rows, or a dictionary's entries. */
  readonly count: number;
  /** Not yet expanded. */
  readonly bytes: Uint8Array;
}

/**
 * Checks each page's header before anything is expanded. A decoder trusts them, so a damaged one can keep
 * it busy for ever, and a bomb can make it take any amount of memory. The limit is for all the calls together.
 */
export function pageLister(file: ArrayBuffer): (chunk: ColumnMetaData) => Page[] {
  let decodedBytes = 0;
  return (chunk) => {
    const start = Number(chunk.dictionary_page_offset || chunk.data_page_offset);
    const length = Math.min(Number(chunk.total_compressed_size), file.byteLength - start);
    const reader = { view: new DataView(file, start, length), offset: 0 };
    const pages: Page[] = [];
    let valueCount = 0;
    while (valueCount < chunk.num_values) {
      const header = parquetHeader(reader);
      const {
        data_page_header: first,
        data_page_header_v2: second,
        dictionary_page_header: dictionary,
      } = header;
      const count = (first ?? second ?? dictionary)?.num_values ?? Number.NaN;
      const levels = second
        ? [second.num_nulls, second.definition_levels_byte_length, second.repetition_levels_byte_length]
        : [];
      const sizes = [header.compressed_page_size, header.uncompressed_page_size, count, ...levels];
      if (!sizes.every((size) => Number.isInteger(size) && size >= 0))
        throw new Error("a page's header is incomplete");
      if (!dictionary) valueCount += count;
      if (valueCount > chunk.num_values) throw new Error("a column has more values than it declares");
      decodedBytes += Math.max(header.uncompressed_page_size, 4 * count);
      checkDecodedSize(decodedBytes);
      pages.push({
        header,
        count,
        bytes: new Uint8Array(file, start + reader.offset, header.compressed_page_size),
      });
      reader.offset += header.compressed_page_size;
    }
    return pages;
  };
}
