/** Picks the reader for text. The file's extension counts first, and then how the text opens. */
import { encodeText } from "../table/dictionary.ts";
import { readCsv } from "./csv/read-csv.ts";
import { Notes } from "./notes.ts";
import type { ImportedTable, ReadOptions, TextFormat } from "./options.ts";
import { findFrame, OPENING_LENGTH } from "./printed/frame.ts";
import { readPrinted } from "./printed/read-printed.ts";
import { withoutTranscript } from "./printed/transcript.ts";
import { textBetween } from "./utf8.ts";

const FORMAT_OF_EXTENSION: Readonly<Record<string, TextFormat>> = {
  ".csv": "csv",
  ".tsv": "tsv",
  ".tab": "tsv",
  ".json": "json",
  ".jsonl": "jsonl",
  ".ndjson": "jsonl",
};

export async function readText(
  file: Uint8Array,
  extension: string,
  given: ReadOptions,
): Promise<ImportedTable> {
  const bytes = withoutFence(file);
  const opening = textBetween(bytes, 0, OPENING_LENGTH);
  const opensAsJson = given.delimiter === undefined && /^\s*(\{\s*"|\[\s*[[{])/.test(opening);
  const inputFormat =
    given.inputFormat ?? FORMAT_OF_EXTENSION[extension] ?? (opensAsJson ? "json" : undefined);
  const options = { ...given, inputFormat };
  if (inputFormat === "json" || inputFormat === "jsonl")
    return (await import("./json/read-json.ts")).readJson(bytes, options);

  // People do save a client's output as .csv, but then the table is all there is in the file.
  const isDelimited = given.delimiter !== undefined || given.inputFormat !== undefined;
  const frame = isDelimited ? undefined : findFrame(opening, { needsProof: inputFormat !== undefined });
  if (frame) return readPrinted(textBetween(bytes, 0, bytes.length), frame, options);
  const notes = new Notes();
  return readCsv(withoutTranscript(bytes, notes), options, notes);
}

/** Text copied from a chat or an issue often comes in its code fence. */
function withoutFence(bytes: Uint8Array): Uint8Array {
  if (textBetween(bytes, 0, 3) !== "```") return bytes;
  const inside = textBetween(bytes, 0, bytes.length).replace(/^```\w*/, "");
  return encodeText(inside.trimEnd().replace(/\r?\n```$/, ""));
}
