/** Parquet, one column at a time. hyparquet reads the file's structure. */
import { parquetMetadata, parquetSchema, type SchemaTree } from "hyparquet";
import { checkDecodedSize, checkTableSize } from "../../table/table.ts";
import type { Vector } from "../../table/vector.ts";
import { importColumns } from "../columns.ts";
import { Notes } from "../notes.ts";
import type { ImportedTable, ReadOptions } from "../options.ts";
import type { Mapping } from "../type-mappings.ts";
import { loadCompressors } from "./compressors.ts";
import { type Chunk, type ColumnSink, readFlatColumn } from "./flat-column.ts";
import { isNested, mappingOf } from "./mapping.ts";
import { numberSink } from "./number-column.ts";
import { pageLister } from "./pages.ts";
import { TextSink } from "./text-column.ts";
import { leavesOf, valueReaderOf } from "./value-by-value.ts";

export async function readParquet(bytes: Uint8Array, options: ReadOptions): Promise<ImportedTable> {
  const file = (bytes.byteLength === bytes.buffer.byteLength ? bytes : new Uint8Array(bytes))
    .buffer as ArrayBuffer;
  const metadata = parquetMetadata(file);
  const fields = parquetSchema(metadata).children;
  const groups = metadata.row_groups;
  const rowCount = groups.reduce((total, group) => total + Number(group.num_rows), 0);
  checkTableSize(rowCount, fields.length);
  checkDecodedSize(4 * rowCount * fields.length);
  const compressors = await loadCompressors(
    groups.flatMap(({ columns }) => columns.map(({ meta_data }) => meta_data?.codec)),
  );
  const readValues = valueReaderOf(file, metadata, compressors, rowCount);
  const listPages = pageLister(file);
  // A row group has one chunk for each leaf of the schema, in the schema's order.
  const leaves = fields.flatMap(leavesOf);

  const chunksOf = (field: SchemaTree): Chunk[] => {
    const leaf = leaves.indexOf(leavesOf(field)[0]);
    return groups.map(({ columns, num_rows }) => {
      const chunk = columns[leaf]?.meta_data;
      if (!chunk || (!isNested(field) && chunk.num_values !== num_rows))
        throw new Error("a column is not as long as its row group");
      return { codec: chunk.codec, pages: listPages(chunk) };
    });
  };
  const readColumn = (field: SchemaTree, index: number): Vector | Promise<Vector> => {
    const onProgress = (fraction: number) => options.onProgress?.((index + fraction) / fields.length);
    const mapping = mappingOf(field);
    const chunks = chunksOf(field);
    const sink = sinkFor(field, mapping, chunks, rowCount);
    const isOptional = field.element.repetition_type !== "REQUIRED";
    const vector = sink && readFlatColumn(chunks, isOptional, sink, compressors, onProgress);
    return vector ?? readValues(index, mapping, onProgress);
  };
  const columns = fields.map((field, index) => ({
    name: field.element.name,
    read: () => readColumn(field, index),
  }));
  return importColumns(columns, rowCount, options, new Notes());
}

function sinkFor(
  field: SchemaTree,
  mapping: Mapping,
  chunks: readonly Chunk[],
  rowCount: number,
): ColumnSink | undefined {
  const { element } = field;
  if (isNested(field)) return undefined;
  if (element.type !== "BYTE_ARRAY" || mapping.type.kind !== "VARCHAR")
    return numberSink(element, mapping.type, mapping.nanosPerUnit, rowCount);
  const pages = chunks.flatMap((chunk) => chunk.pages);
  const byteCount = pages.reduce((total, { header }) => total + header.uncompressed_page_size, 0);
  return new TextSink(element, rowCount, byteCount);
}
