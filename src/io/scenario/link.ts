/** A link's fragment is `#scenario=`, then the scenario's JSON, compressed with zlib, in base64url. `#talk=` holds a talk's text in the same way. */
import { QueryError } from "../../values/errors.ts";
import { decompress, piecesOf, streamOf } from "../streams.ts";
import type { Saved } from "./scenario.ts";
import { scenarioChunks } from "./write.ts";

export const LINK_PREFIX = "#scenario=";
export const TALK_PREFIX = "#talk=";

const MAX_JSON_BYTES = 4 * 2 ** 20;
/** Firefox opens no longer address. */
const MAX_CHARACTERS = 1_000_000;

function checkSize(jsonBytes: number): void {
  if (jsonBytes > MAX_JSON_BYTES) throw new QueryError("limit", "a link may hold 4 MB once decompressed");
}

export async function fragmentOf(saved: Saved): Promise<string> {
  // A cell takes at least a digit and a comma.
  for (const { columns, rowCount } of saved.scenario.sheets) checkSize(2 * rowCount * columns.length);
  return packed(LINK_PREFIX, scenarioChunks(saved));
}

export function fragmentOfTalk(text: string): Promise<string> {
  return packed(TALK_PREFIX, [text]);
}

async function packed(prefix: string, chunks: Iterable<string>): Promise<string> {
  const encoder = new TextEncoder();
  const pieces: Uint8Array[] = [];
  let size = 0;
  for (const chunk of chunks) {
    const piece = encoder.encode(chunk);
    size += piece.length;
    checkSize(size);
    pieces.push(piece);
  }
  const compressed = streamOf(pieces.values()).pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(compressed).arrayBuffer());
  const binary = Array.from(piecesOf(bytes), (piece) => String.fromCharCode(...piece)).join("");
  const text = btoa(binary).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  if (text.length > MAX_CHARACTERS) throw new QueryError("limit", "a link may be a million characters long");
  return prefix + text;
}

/** The text in a fragment. zlib's checksum shows whether all of it arrived. */
export async function textOfFragment(fragment: string): Promise<string> {
  try {
    const binary = atob(
      fragment
        .slice(fragment.indexOf("=") + 1)
        .replaceAll("-", "+")
        .replaceAll("_", "/"),
    );
    const bytes = Uint8Array.from(binary, (character) => character.charCodeAt(0));
    return new TextDecoder().decode(await decompress(bytes, "deflate", checkSize));
  } catch (error) {
    if (error instanceof QueryError) throw error;
    throw new QueryError("syntax", "it is cut short or damaged; ask for the whole link, or for the file");
  }
}
