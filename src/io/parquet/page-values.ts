/** Opens a page of a column that is not nested, and finds its NULLs and its values. */
import type { CompressionCodec, Compressors, DecodedArray, Encoding, SchemaElement } from "hyparquet";
import { decompressPage, readDataPage } from "hyparquet/src/datapage.js";
import { viewOf } from "../../table/byte-ranges.ts";
import { isRunOfOnes, unpackRuns } from "./bit-packing.ts";
import type { Page } from "./pages.ts";

export interface PageValues {
  readonly bytes: Uint8Array;
  readonly encoding: Encoding;
  /** A NULL has no value here. */
  readonly count: number;
}

interface OpenPage extends PageValues {
  /** One for each row, 0 for NULL. Absent if no row is. */
  readonly isDefined?: Int32Array;
}

export function openPage(
  { header, count, bytes }: Page,
  isOptional: boolean,
  codec: CompressionCodec,
  compressors: Compressors,
): OpenPage {
  const expand = (packed: Uint8Array, size: number) =>
    size === 0 ? new Uint8Array() : decompressPage(packed, size, codec, compressors);
  const { data_page_header: first, data_page_header_v2: second, uncompressed_page_size: size } = header;
  if (second) {
    const levelsEnd = second.repetition_levels_byte_length + second.definition_levels_byte_length;
    const levels = bytes.subarray(second.repetition_levels_byte_length, levelsEnd);
    const packed = bytes.subarray(levelsEnd);
    const values = second.is_compressed === false ? packed : expand(packed, size - levelsEnd);
    return {
      bytes: values,
      encoding: second.encoding,
      ...(isOptional ? findNulls(levels, count) : { count }),
    };
  }
  const page = expand(bytes, size);
  if (!first || !isOptional) return { bytes: page, encoding: first?.encoding ?? "PLAIN", count };
  const levelsEnd = 4 + viewOf(page).getUint32(0, true);
  const nulls = findNulls(page.subarray(4, levelsEnd), count);
  return { bytes: page.subarray(levelsEnd), encoding: first.encoding, ...nulls };
}

function findNulls(levels: Uint8Array, rowCount: number): Pick<OpenPage, "count" | "isDefined"> {
  if (rowCount === 0 || isRunOfOnes(levels, rowCount)) return { count: rowCount };
  const isDefined = new Int32Array(rowCount);
  unpackRuns(levels, 1, isDefined);
  let count = 0;
  for (let row = 0; row < rowCount; row++) count += isDefined[row];
  return count < rowCount ? { count, isDefined } : { count };
}

export function hasIndices({ encoding }: PageValues): boolean {
  return encoding === "RLE_DICTIONARY" || encoding === "PLAIN_DICTIONARY";
}

/** Fills `target` with the page's places in a dictionary, whose entries are numbered from `first` up to `end`. */
export function readIndices({ bytes }: PageValues, first: number, end: number, target: Int32Array): void {
  if (target.length > 0) unpackRuns(bytes.subarray(1), viewOf(bytes).getUint8(0), target, first, end - first);
}

/** The rarer encodings are left to hyparquet, as those of a column that has no NULLs. */
export function decodeRare({ bytes, encoding, count }: PageValues, element: SchemaElement): DecodedArray {
  const decoder = { type: element.type, element, schemaPath: [] } as never;
  const levels = { definition_level_encoding: "RLE", repetition_level_encoding: "RLE" } as const;
  return readDataPage(bytes, { num_values: count, encoding, ...levels }, decoder).dataPage;
}
