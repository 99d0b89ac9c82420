/** A link's fragment is `#scenario=`, then the scenario's JSON, compressed with zlib, in base64url. */
import { QueryError } from "../../values/errors.ts";
import type { Saved } from "./scenario.ts";
import { scenarioChunks } from "./write.ts";

export const LINK_PREFIX = "#scenario=";

const MOST_JSON_BYTES = 4 * 2 ** 20;
/** Firefox opens no longer address. */
const MOST_CHARACTERS = 1_000_000;
/** The decompressor expands each piece whole, so a small piece keeps a bomb small. */
const PIECE_BYTES = 4096;

function checkSize(jsonBytes: number): void {
  if (jsonBytes > MOST_JSON_BYTES) throw new QueryError("limit", "a link may hold 4 MB once decompressed");
}

function streamOf(pieces: Iterator<Uint8Array>): ReadableStream<BufferSource> {
  return new ReadableStream({
    pull(controller) {
      const { done, value } = pieces.next();
      if (done) controller.close();
      else controller.enqueue(value as BufferSource);
    },
  });
}

function* piecesOf(bytes: Uint8Array): Generator<Uint8Array> {
  for (let start = 0; start < bytes.length; start += PIECE_BYTES)
    yield bytes.subarray(start, start + PIECE_BYTES);
}

export async function fragmentOf(saved: Saved): Promise<string> {
  const { columns, rowCount } = saved.scenario.sheet;
  // A cell takes at least a digit and a comma.
  checkSize(2 * rowCount * columns.length);
  const encoder = new TextEncoder();
  const pieces: Uint8Array[] = [];
  let size = 0;
  for (const chunk of scenarioChunks(saved)) {
    const piece = encoder.encode(chunk);
    size += piece.length;
    checkSize(size);
    pieces.push(piece);
  }
  const compressed = streamOf(pieces.values()).pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(compressed).arrayBuffer());
  const binary = Array.from(piecesOf(bytes), (piece) => String.fromCharCode(...piece)).join("");
  const text = btoa(binary).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  if (text.length > MOST_CHARACTERS) throw new QueryError("limit", "a link may be a million characters long");
  return LINK_PREFIX + text;
}

/** The JSON in a fragment. zlib's checksum shows whether all of it arrived. */
export async function jsonOfFragment(fragment: string): Promise<string> {
  let size = 0;
  const limited = new TransformStream<Uint8Array, Uint8Array>({
    transform(piece, controller) {
      size += piece.length;
      checkSize(size);
      controller.enqueue(piece);
    },
  });
  try {
    const binary = atob(fragment.slice(LINK_PREFIX.length).replaceAll("-", "+").replaceAll("_", "/"));
    const bytes = Uint8Array.from(binary, (character) => character.charCodeAt(0));
    const json = streamOf(piecesOf(bytes)).pipeThrough(new DecompressionStream("deflate"));
    return await new Response(json.pipeThrough(limited)).text();
  } catch {
    checkSize(size);
    throw new QueryError(
      "syntax",
      "it is cut short or damaged; ask for the whole link, or for a scenario file",
    );
  }
}
