/** Arrow IPC, as a file or a stream. Flechette decodes it, since apache-arrow cannot read run-end columns. */
import {
  type Batch,
  type Column,
  CompressionType,
  type DataType,
  setCompressionCodec,
  Type,
  tableFromIPC,
} from "@uwdata/flechette";
import { decompressZstd } from "hyparquet-compressors";
import { VectorBuilder } from "../../table/builder.ts";
import { checkDecodedSize, checkTableSize } from "../../table/table.ts";
import type { Vector } from "../../table/vector.ts";
import { formatList } from "../../values/list.ts";
import { BOOLEAN, DOUBLE, VARCHAR, VARCHAR_LIST } from "../../values/types.ts";
import { importColumns, unusable } from "../columns.ts";
import { Notes } from "../notes.ts";
import type { ImportedTable, ReadOptions } from "../options.ts";
import {
  dateMapping,
  decimalMapping,
  integerMapping,
  type Mapping,
  timestampMapping,
} from "../type-mappings.ts";
import { bounded, checkBuffers, copyBuffers, NANOS_PER_UNIT } from "./buffers.ts";
import { checkByteOrder } from "./byte-order.ts";
import { decodeLz4Frame } from "./lz4.ts";

const MS_PER_DAY = 86_400_000;

export function readArrow(bytes: Uint8Array, options: ReadOptions): Promise<ImportedTable> {
  installCodecs();
  // Typed arrays must start on a multiple of their element's size.
  const aligned = bytes.byteOffset % 8 === 0 ? bytes : new Uint8Array(bytes);
  checkByteOrder(aligned);
  const table = tableFromIPC(bounded(aligned), {
    useBigInt: true,
    useBigIntTimestamp: true,
    useDecimalInt: true,
  });
  const { fields } = table.schema;
  checkTableSize(table.numRows, fields.length);
  checkDecodedSize(4 * table.numRows * fields.length);
  const notes = new Notes();
  if (!isWhole(bytes)) notes.add("The stream has no end marker, so it may be cut short and lack rows.");
  const columns = fields.map(({ name, type }, index) => ({
    name,
    read: (unique: string) => {
      options.onProgress?.(index / fields.length);
      const vector = readColumn(table.getChildAt(index), type, table.numRows);
      if (type.typeId === Type.Timestamp && type.timezone && !/^(UTC|\+00:00)$/.test(type.timezone))
        notes.add(`\`${unique}\` has the time zone ${type.timezone}, and is shown in UTC.`);
      return vector;
    },
  }));
  return importColumns(columns, table.numRows, options, notes);
}

/** A file ends in its footer, which the decoder checks. A stream ends in a message of length zero. */
function isWhole(bytes: Uint8Array): boolean {
  const end = String.fromCharCode(...bytes.subarray(-8));
  const isLegacy = bytes[0] !== 0xff;
  return (
    end.endsWith("ARROW1") || end === "\xff\xff\xff\xff\0\0\0\0" || (isLegacy && end.endsWith("\0\0\0\0"))
  );
}

/** Each buffer says how large it will be, so a bomb is refused before it is expanded. */
function installCodecs(): void {
  let total = 0;
  const codec = (decode: (bytes: Uint8Array, length: number) => Uint8Array) => ({
    decode: (bytes: Uint8Array, length: number) => {
      total += length;
      checkDecodedSize(total);
      return decode(bytes, length);
    },
    encode: (bytes: Uint8Array) => bytes,
  });
  setCompressionCodec(CompressionType.LZ4_FRAME, codec(decodeLz4Frame));
  setCompressionCodec(
    CompressionType.ZSTD,
    codec((bytes, length) => decompressZstd(bytes, new Uint8Array(length))),
  );
}

function readColumn(column: Column<unknown>, arrowType: DataType, rowCount: number): Vector {
  const { type, convert = (raw) => raw } = mappingOf(arrowType);
  const batches = column.data as readonly Batch<never>[];
  if (column.length !== rowCount) throw new Error("its columns differ in length");
  for (const batch of batches) checkBuffers(batch);
  const copied = copyBuffers(batches, arrowType, type, rowCount);
  if (copied) return copied;
  const builder = new VectorBuilder(
    type,
    rowCount,
    arrowType.typeId === Type.Dictionary ? "dictionary" : undefined,
  );
  for (const batch of batches) {
    for (let row = 0; row < batch.length; row++) {
      const raw = batch.at(row);
      if (raw === undefined) throw new Error("a value lies outside its buffer");
      builder.add(raw === null ? null : convert(raw));
    }
  }
  return builder.finish();
}

function mappingOf(type: DataType): Mapping {
  switch (type.typeId) {
    case Type.Null:
    case Type.Utf8:
    case Type.LargeUtf8:
    case Type.Utf8View:
      return { type: VARCHAR };
    case Type.Bool:
      return { type: BOOLEAN };
    case Type.Int:
      return integerMapping(type.bitWidth, type.signed);
    case Type.Float:
      return { type: DOUBLE };
    case Type.Decimal:
      return decimalMapping(type.precision, type.scale);
    case Type.Date:
      return dateMapping((milliseconds) => milliseconds / MS_PER_DAY);
    case Type.Timestamp:
      return timestampMapping(NANOS_PER_UNIT[type.unit]);
    case Type.Dictionary:
      return mappingOf(type.dictionary);
    case Type.RunEndEncoded:
      return mappingOf(type.children[1].type);
    case Type.List:
    case Type.LargeList:
    case Type.ListView:
    case Type.LargeListView:
    case Type.FixedSizeList:
      if (isText(type.children[0].type)) return { type: VARCHAR_LIST, convert: formatList };
      throw unusable(`lists of ${nameOf(type.children[0].type)}`);
    default:
      throw unusable(nameOf(type));
  }
}

function isText(type: DataType): boolean {
  if (type.typeId === Type.Dictionary) return isText(type.dictionary);
  return [Type.Utf8, Type.LargeUtf8, Type.Utf8View, Type.Null].some((id) => id === type.typeId);
}

function nameOf({ typeId }: DataType): string {
  return `Arrow ${Object.entries(Type).find(([, id]) => id === typeId)?.[0]} values`;
}
