/**
 * Text lives in dictionaries, and a text vector holds 32-bit codes into one. So every loop that
 * moves values moves fixed-width slots, and no string is copied until someone asks for it.
 */
import { derivedFrom } from "./derived.ts";

/** Arrow's string layout. Tables use it. */
export interface Utf8Dictionary {
  readonly kind: "utf8";
  readonly bytes: Uint8Array;
  readonly offsets: Int32Array;
  /** No two entries are equal. */
  readonly distinct: boolean;
  /** Its arrays are a batch's. Whoever keeps it beyond that batch must take it through `owned`. */
  readonly isBorrowed?: boolean;
}

/** Other dictionaries end to end. It only ever grows, so a code never changes its meaning. */
interface ChainDictionary {
  readonly kind: "chain";
  readonly parts: Dictionary[];
  /** The first code of each part, then the total size. */
  readonly starts: number[];
  readonly startOf: Map<Dictionary, number>;
}

export type Dictionary =
  | Utf8Dictionary
  | ChainDictionary
  /** Strings that a function computed. Two of them may be equal. If it `isReused`, many rows share each. */
  | { readonly kind: "list"; readonly strings: readonly string[]; readonly isReused?: boolean }
  /** Each entry is a range of some byte array. */
  | {
      readonly kind: "slices";
      readonly buffers: readonly (Uint8Array | null)[];
      /** The one array that they all are, where that is known. */
      readonly only?: Uint8Array;
      readonly start: Int32Array;
      readonly length: Int32Array;
    };

export const NO_TEXT: Dictionary = { kind: "list", strings: [] };

const encoder = new TextEncoder();
// A byte order mark inside a value is data.
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

export function encodeText(text: string): Uint8Array {
  return encoder.encode(text);
}

/** Half a surrogate pair has none. */
export function hasUtf8Form(text: string): boolean {
  return !/\p{Surrogate}/u.test(text);
}

export function decodeText(bytes: Uint8Array, start: number, length: number): string {
  return decoder.decode(bytes.subarray(start, start + length));
}

export function utf8Dictionary(strings: readonly string[], distinct: boolean): Utf8Dictionary {
  const joined = strings.join("");
  const ascii = encodeText(joined);
  const offsets = new Int32Array(strings.length + 1);
  if (ascii.length === joined.length) {
    for (let code = 0; code < strings.length; code++)
      offsets[code + 1] = offsets[code] + strings[code].length;
    return { kind: "utf8", bytes: ascii, offsets, distinct };
  }
  // No UTF-16 unit takes more than three bytes.
  const bytes = new Uint8Array(joined.length * 3);
  for (let code = 0; code < strings.length; code++) {
    offsets[code + 1] =
      offsets[code] + encoder.encodeInto(strings[code], bytes.subarray(offsets[code])).written;
  }
  return { kind: "utf8", bytes: bytes.slice(0, offsets[strings.length]), offsets, distinct };
}

/** For short values a loop beats making a view to call `set` with. Only `set` is safe where the ranges overlap. */
export function copyBytes(
  source: Uint8Array,
  from: number,
  target: Uint8Array,
  to: number,
  length: number,
): void {
  if (length > 64 || source === target) target.set(source.subarray(from, from + length), to);
  else for (let index = 0; index < length; index++) target[to + index] = source[from + index];
}

/** The dictionary itself, unless some of it is borrowed. Then a copy with the same codes. */
export function owned(dictionary: Dictionary): Dictionary {
  if (dictionary.kind === "chain") {
    const parts = dictionary.parts.map(owned);
    if (parts.every((part, index) => part === dictionary.parts[index])) return dictionary;
    const chain = emptyChain();
    for (const part of parts) includeInChain(chain, part);
    return chain;
  }
  if (dictionary.kind !== "utf8" || !dictionary.isBorrowed) return dictionary;
  // Allocating costs more than copying a small one, so its two arrays share a buffer.
  const buffer = new ArrayBuffer(dictionary.offsets.byteLength + dictionary.bytes.length);
  const offsets = new Int32Array(buffer, 0, dictionary.offsets.length);
  const bytes = new Uint8Array(buffer, offsets.byteLength);
  offsets.set(dictionary.offsets);
  bytes.set(dictionary.bytes);
  return { kind: "utf8", bytes, offsets, distinct: false };
}

export function isDistinct(dictionary: Dictionary): boolean {
  return dictionary.kind === "utf8" && dictionary.distinct;
}

/** Whether rows share its entries, so that work done once per entry pays off. */
export function isReused(dictionary: Dictionary): boolean {
  return dictionary.kind === "list" ? dictionary.isReused === true : isDistinct(dictionary);
}

export function notReused(dictionary: Dictionary): Dictionary {
  if (dictionary.kind === "utf8") return { ...dictionary, distinct: false };
  return dictionary.kind === "list" ? { ...dictionary, isReused: false } : dictionary;
}

export function dictionarySize(dictionary: Dictionary): number {
  switch (dictionary.kind) {
    case "utf8":
      return dictionary.offsets.length - 1;
    case "list":
      return dictionary.strings.length;
    case "slices":
      return dictionary.start.length;
    case "chain":
      return dictionary.starts[dictionary.parts.length];
  }
}

export function entryReader(dictionary: Dictionary): (code: number) => string {
  switch (dictionary.kind) {
    case "utf8":
      return utf8Reader(dictionary);
    case "list":
      return (code) => dictionary.strings[code] ?? "";
    case "slices":
      return (code) => {
        const buffer = dictionary.buffers[code];
        return buffer ? decodeText(buffer, dictionary.start[code], dictionary.length[code]) : "";
      };
    case "chain":
      return chainReader(dictionary);
  }
}

export function listEntries(dictionary: Dictionary): string[] {
  const read = entryReader(dictionary);
  return Array.from({ length: dictionarySize(dictionary) }, (_, code) => read(code));
}

function roomForEntries(dictionary: Dictionary): string[] {
  return new Array(dictionarySize(dictionary));
}

function utf8Reader(dictionary: Utf8Dictionary): (code: number) => string {
  const { bytes, offsets } = dictionary;
  const decode = (code: number) => decodeText(bytes, offsets[code], offsets[code + 1] - offsets[code]);
  if (!dictionary.distinct) return decode;
  const decoded = derivedFrom(dictionary, roomForEntries);
  return (code) => {
    decoded[code] ??= decode(code);
    return decoded[code];
  };
}

/** Which of the ranges with these ascending starts holds the code. The last start is only their end. */
export function rangeOf(starts: readonly number[], code: number): number {
  let low = 0;
  let high = starts.length - 2;
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (starts[middle] <= code) low = middle;
    else high = middle - 1;
  }
  return low;
}

function chainReader({ parts, starts }: ChainDictionary): (code: number) => string {
  const readers: ((code: number) => string)[] = [];
  return (code) => {
    const part = rangeOf(starts, code);
    readers[part] ??= entryReader(parts[part]);
    return readers[part](code - starts[part]);
  };
}

export function emptyChain(): ChainDictionary {
  return { kind: "chain", parts: [], starts: [0], startOf: new Map() };
}

/** Makes `part`'s entries reachable through `chain`, and returns what to add to its codes. */
export function includeInChain(chain: ChainDictionary, part: Dictionary): number {
  const known = chain.startOf.get(part);
  if (known !== undefined) return known;
  const start = dictionarySize(chain);
  chain.parts.push(part);
  chain.starts.push(start + dictionarySize(part));
  chain.startOf.set(part, start);
  return start;
}
