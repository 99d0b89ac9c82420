import type { Table } from "../table/table.ts";
import { QueryError } from "../values/errors.ts";
import { LIMITS } from "../values/limits.ts";
import { readCsv } from "./csv.ts";
import type { ReadOptions } from "./options.ts";

const NOT_TEXT = /\.(arrow|arrows|feather|parquet|json|jsonl|ndjson|xlsx?|zip|gz)$/i;

export function checkFileSize(bytes: number, fileName: string): void {
  if (bytes > LIMITS.fileBytes)
    throw new QueryError("limit", `${fileName}: a file may be 500 MB, and this one is larger`);
}

/** Reads a file's bytes as a table. The name gives the format, and is quoted in errors. */
export async function readTable(
  data: Uint8Array | ArrayBuffer,
  fileName: string,
  options: ReadOptions = {},
): Promise<Table> {
  checkFileSize(data.byteLength, fileName);
  try {
    if (NOT_TEXT.test(fileName))
      throw new QueryError("unsupported", "this format cannot be read; save it as CSV");
    return readCsv(decode(data), options);
  } catch (error) {
    if (error instanceof QueryError) error.message = `${fileName}: ${error.message}`;
    throw error;
  }
}

function decode(data: Uint8Array | ArrayBuffer): string {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(data);
  } catch {
    throw new QueryError("syntax", "this is not UTF-8 text; save it again as CSV UTF-8");
  }
}
