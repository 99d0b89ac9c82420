import * as arrow from "apache-arrow";
import { utf8Dictionary } from "../table/dictionary.ts";
import { type Column, readAs, type Table } from "../table/table.ts";
import { valueReader } from "../table/vector.ts";
import { type List, parseList } from "../values/list.ts";
import { isList } from "../values/types.ts";

/** Arrow's builders compile code at run time, which a strict content security policy forbids. `makeData` does not. */
export function toArrowTable({ columns, rowCount }: Table): arrow.Table {
  const children = columns.map((column) => arrowData(column, rowCount));
  const fields = columns.map(({ name }, index) => new arrow.Field(name, children[index].type, true));
  const rows = arrow.makeData({ type: new arrow.Struct(fields), length: rowCount, children });
  return new arrow.Table(new arrow.RecordBatch(new arrow.Schema(fields), rows));
}

/** One bit per row, lowest bit first. */
function packBits(length: number, isSet: (row: number) => boolean): Uint8Array {
  const bits = new Uint8Array(Math.ceil(length / 8));
  for (let row = 0; row < length; row++) if (isSet(row)) bits[row >> 3] |= 1 << (row & 7);
  return bits;
}

function arrowData(column: Column, length: number): arrow.Data {
  const vector = readAs(column);
  const { type, values, isNull } = vector;
  const read = valueReader(vector);
  const common = isNull
    ? { length, nullBitmap: packBits(length, (row) => !isNull[row]) }
    : { length, nullCount: 0 };
  switch (type.kind) {
    case "NULL":
      return arrow.makeData({ type: new arrow.Null(), length });
    case "BOOLEAN":
      return arrow.makeData({
        ...common,
        type: new arrow.Bool(),
        data: packBits(length, (row) => values[row] === 1),
      });
    case "INT":
      return arrow.makeData({ ...common, type: new arrow.Int32(), data: values as Int32Array });
    case "BIGINT":
      return arrow.makeData({ ...common, type: new arrow.Int64(), data: values as BigInt64Array });
    case "DOUBLE":
      return arrow.makeData({ ...common, type: new arrow.Float64(), data: values as Float64Array });
    case "DATE":
      return arrow.makeData({ ...common, type: new arrow.DateDay(), data: values as Int32Array });
    case "TIMESTAMP":
      return arrow.makeData({
        ...common,
        type: new arrow.TimestampNanosecond(),
        data: values as BigInt64Array,
      });
    case "DECIMAL": {
      const words = new BigInt64Array(2 * length);
      for (let row = 0; row < length; row++) {
        const digits = (read(row) ?? 0n) as bigint;
        words[2 * row] = digits;
        words[2 * row + 1] = digits >> 64n;
      }
      return arrow.makeData({
        ...common,
        type: new arrow.Decimal(type.scale, type.precision, 128),
        data: new Uint32Array(words.buffer),
      });
    }
    case "VARCHAR": {
      const texts = Array.from({ length }, (_, row) => read(row) as string | null);
      return isList(type)
        ? listData(
            texts.map((text) => parseList(text ?? "")),
            common,
          )
        : textData(texts);
    }
  }
}

function textData(texts: readonly (string | null)[]): arrow.Data<arrow.Utf8> {
  const { length } = texts;
  const { bytes, offsets } = utf8Dictionary(
    texts.map((text) => text ?? ""),
    false,
  );
  const validity = texts.includes(null)
    ? { nullBitmap: packBits(length, (row) => texts[row] !== null) }
    : { nullCount: 0 };
  return arrow.makeData({ ...validity, length, type: new arrow.Utf8(), data: bytes, valueOffsets: offsets });
}

function listData(lists: readonly List[], common: { length: number; nullBitmap?: Uint8Array }): arrow.Data {
  const valueOffsets = new Int32Array(lists.length + 1);
  for (const [row, list] of lists.entries()) valueOffsets[row + 1] = valueOffsets[row] + list.length;
  const type = new arrow.List(new arrow.Field("item", new arrow.Utf8(), true));
  return arrow.makeData({ ...common, type, valueOffsets, child: textData(lists.flat()) });
}

/** An Arrow IPC file. */
export function arrowBytes(table: Table): Uint8Array {
  return arrow.tableToIPC(toArrowTable(table), "file");
}
