import { encodeText } from "../table/dictionary.ts";
import { QueryError } from "../values/errors.ts";
import { isUtf8 } from "./utf8.ts";

const OPENING_LENGTH = 1024;

/** `how` says where an encoding is named. */
export const remedies = (how: string) =>
  `name its encoding${how}, such as windows-1252 or utf-16le, or save it as UTF-8`;

/** The bytes are not text in the encoding that was named, or in UTF-8 if none was. */
export class EncodingError extends QueryError {
  constructor(readonly finding: string) {
    super("syntax", `${finding}; ${remedies("")}`);
  }
}

/** Without a byte order mark. A file that is UTF-8 already is not copied. */
export function asUtf8Bytes(bytes: Uint8Array, encoding: string): Uint8Array {
  if (!/^utf-?8$/i.test(encoding) || bytes.subarray(0, OPENING_LENGTH).includes(0) || !isUtf8(bytes))
    return encodeText(decodeFile(bytes, encoding));
  return bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf ? bytes.subarray(3) : bytes;
}

export function decodeFile(bytes: Uint8Array, encoding = "UTF-8"): string {
  let text: string;
  try {
    const decoder = new TextDecoder(encoding, { fatal: true });
    // Unless it streams, Node 20 reads windows-1252 as Latin-1, and so loses € and curly quotes.
    text = decoder.decode(bytes, { stream: decoder.encoding === "windows-1252" });
  } catch (error) {
    if (error instanceof RangeError)
      throw new QueryError("argument", `there is no encoding called "${encoding}"`);
    throw new EncodingError(`this is not ${encoding} text`);
  }
  if (text.slice(0, OPENING_LENGTH).includes("\0"))
    throw new EncodingError("it has NUL bytes, so it is UTF-16 or not text at all");
  return text;
}
