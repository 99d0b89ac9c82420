import type { CompressionCodec, Compressors } from "hyparquet";
import { compressors, decompressZstd } from "hyparquet-compressors";

type Expand = (input: Uint8Array, length: number) => Uint8Array;

export async function loadCompressors(
  codecs: readonly (CompressionCodec | undefined)[],
): Promise<Compressors> {
  return codecs.includes("ZSTD") ? { ...compressors, ZSTD: await loadZstd() } : compressors;
}

/** The reference decoder, as WebAssembly, is several times as fast as the one in JavaScript. */
async function loadZstd(): Promise<Expand> {
  const decoder = new (await import("zstddec")).ZSTDDecoder();
  try {
    await decoder.init();
    // Given no length, either would go on past the size that the page declares.
    return (input, length) => (length === 0 ? new Uint8Array() : decoder.decode(input, length));
  } catch {
    // It fetches itself from a data: URL, which a page's security policy may forbid.
    return (input, length) => decompressZstd(input, new Uint8Array(length));
  }
}
