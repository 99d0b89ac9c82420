import { viewOf } from "../../table/byte-ranges.ts";
import { QueryError } from "../../values/errors.ts";
import { footerStart } from "./buffers.ts";

/** Field numbers in Arrow's Message.fbs, File.fbs and Schema.fbs. */
const MESSAGE_HEADER = 2;
const FOOTER_SCHEMA = 1;
const SCHEMA_ENDIANNESS = 0;
const BIG_ENDIAN = 1;
const CONTINUATION = -1;

/**
 * The decoder reads every buffer as little-endian, and tells the schema only afterwards, when wrong
 * offsets may have used up the memory. So this one flag is read ahead of it.
 */
export function checkByteOrder(bytes: Uint8Array): void {
  const view = viewOf(bytes);
  const follow = (at: number) => at + view.getUint32(at, true);
  /** Where a FlatBuffers table keeps a field. Undefined if the field has its default. */
  const fieldOf = (table: number, field: number) => {
    const vtable = table - view.getInt32(table, true);
    const slot = 4 + 2 * field;
    const offset = slot < view.getUint16(vtable, true) ? view.getUint16(vtable + slot, true) : 0;
    return offset === 0 ? undefined : table + offset;
  };

  // A file has its schema in the footer, and a stream in the first message.
  const footer = footerStart(bytes);
  const firstMessage = view.getInt32(0, true) === CONTINUATION ? 8 : 4;
  const schema =
    footer < bytes.length
      ? fieldOf(follow(footer), FOOTER_SCHEMA)
      : fieldOf(follow(firstMessage), MESSAGE_HEADER);
  const endianness = schema && fieldOf(follow(schema), SCHEMA_ENDIANNESS);
  if (endianness && view.getInt16(endianness, true) === BIG_ENDIAN)
    throw new QueryError(
      "unsupported",
      "its byte order is big-endian, and only little-endian Arrow can be read; write it again with pyarrow on a little-endian machine, or as Parquet",
    );
}
