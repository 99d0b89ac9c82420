/** The general way through a column, in which hyparquet makes each value. Lists and the rarer types take it. */
import {
  type ColumnChunk,
  type Compressors,
  type DecodedArray,
  type FileMetaData,
  parquetRead,
  parquetSchema,
  type SchemaElement,
  type SchemaTree,
} from "hyparquet";
import { VectorBuilder } from "../../table/builder.ts";
import type { Vector } from "../../table/vector.ts";
import { unusable } from "../columns.ts";
import type { Mapping } from "../type-mappings.ts";
import { asStored, isDecimal } from "./mapping.ts";

const decoder = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

function textOf(bytes: Uint8Array): string {
  try {
    return decoder.decode(bytes);
  } catch {
    throw unusable("binary values");
  }
}

/** By default hyparquet makes Dates, which have no microseconds. */
const PARSERS = {
  timestampFromMilliseconds: asStored,
  timestampFromMicroseconds: asStored,
  timestampFromNanoseconds: asStored,
  dateFromDays: asStored,
  stringFromBytes: textOf,
  jsonFromBytes: textOf,
};

export function valueReaderOf(
  file: ArrayBuffer,
  declared: FileMetaData,
  compressors: Compressors,
  rowCount: number,
) {
  let metadata: FileMetaData | undefined;
  return async (
    index: number,
    { type, convert = asStored }: Mapping,
    onProgress: (fraction: number) => void,
  ): Promise<Vector> => {
    metadata ??= withPlacesAsNames({ ...declared, schema: declared.schema.map(withoutDecimal) });
    const builder = new VectorBuilder(type, rowCount);
    for (const group of metadata.row_groups) {
      const rowStart = builder.count;
      const rowEnd = rowStart + Number(group.num_rows);
      onProgress(rowStart / rowCount);
      const pages: DecodedArray[] = [];
      await parquetRead({
        file,
        metadata,
        compressors,
        parsers: PARSERS,
        rowStart,
        rowEnd,
        columns: [String(index)],
        // Unmarked bytes are text in old files, and `mappingOf` knows which are digits instead.
        utf8: type.kind === "VARCHAR",
        onChunk: ({ columnData }) => pages.push(columnData),
      });
      for (const page of pages) {
        for (let row = 0; row < page.length; row++) {
          const raw = page[row] ?? null;
          builder.add(raw === null ? null : convert(raw as never));
        }
      }
      if (builder.count !== rowEnd) throw new Error("a column is not as long as its row group");
    }
    return builder.finish();
  };
}

/** hyparquet finds a column by its name, which a file may repeat. So each is named after its place. */
function withPlacesAsNames(metadata: FileMetaData): FileMetaData {
  const fields = parquetSchema(metadata).children;
  const places = new Map(fields.map(({ element }, place) => [element, String(place)]));
  // A row group has one chunk for each leaf of the schema, in the schema's order.
  const owners = fields.flatMap((field, place) => leavesOf(field).map(() => String(place)));
  const renamed = ({ meta_data, ...chunk }: ColumnChunk, leaf: number): ColumnChunk => ({
    ...chunk,
    meta_data: meta_data && { ...meta_data, path_in_schema: meta_data.path_in_schema.with(0, owners[leaf]) },
  });
  return {
    ...metadata,
    schema: metadata.schema.map((element) => ({ ...element, name: places.get(element) ?? element.name })),
    row_groups: metadata.row_groups.map((group) => ({ ...group, columns: group.columns.map(renamed) })),
  };
}

export function leavesOf(field: SchemaTree): SchemaTree[] {
  return field.children.length === 0 ? [field] : field.children.flatMap(leavesOf);
}

/** hyparquet turns decimals into doubles, unless it is not told that they are decimals. */
function withoutDecimal(element: SchemaElement): SchemaElement {
  return isDecimal(element) ? { ...element, converted_type: undefined, logical_type: undefined } : element;
}
