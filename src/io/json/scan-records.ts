/**
 * The quick way through JSON Lines or an array of records. It notes where each value lies, and makes no
 * object and no string. At anything else, a fault included, it gives up, and a parser takes the file.
 */

import { sameRange, viewOf } from "../../table/byte-ranges.ts";
import { decodeText } from "../../table/dictionary.ts";
import { withRoom } from "../../table/layout.ts";
import { checkDecodedSize, checkTableSize } from "../../table/table.ts";
import { CLOSE_ARRAY, CLOSE_OBJECT, COLON, COMMA, OPEN_ARRAY, OPEN_OBJECT, QUOTE } from "../ascii.ts";
import { growthFactor } from "../scanning.ts";
import { FAILED, JsonTokens, Kind } from "./tokens.ts";

const FIRST_CAPACITY = 1024;
const PROGRESS_ROWS = 2 ** 15;

/** Each record's value for one key. A string's range leaves out its quotes. */
export interface ScannedColumn {
  kinds: Uint8Array;
  starts: Int32Array;
  ends: Int32Array;
}

interface Key extends ScannedColumn {
  readonly isWanted: boolean;
  /** Where it was last written, with its quotes. */
  start: number;
  length: number;
  /** The key that followed it last time. Records mostly keep one order, so no key need be looked up. */
  next: Key | undefined;
}

interface ScannedRecords {
  readonly rowCount: number;
  readonly names: readonly string[];
  /** Empty for a key that is not wanted. */
  readonly columns: readonly ScannedColumn[];
}

export function scanRecords(
  bytes: Uint8Array,
  isWanted: (key: string) => boolean,
  onProgress?: (fraction: number) => void,
): ScannedRecords | undefined {
  return new RecordScanner(bytes, isWanted, onProgress).scan();
}

class RecordScanner {
  private readonly view: DataView;
  private readonly tokens: JsonTokens;
  private readonly keys = new Map<string, Key>();
  /** Stands before each record's first key. */
  private readonly opening = newKey(false, 0);
  private rowCount = 0;
  private capacity = FIRST_CAPACITY;

  constructor(
    private readonly bytes: Uint8Array,
    private readonly isWanted: (key: string) => boolean,
    private readonly onProgress?: (fraction: number) => void,
  ) {
    this.view = viewOf(bytes);
    this.tokens = new JsonTokens(bytes);
  }

  scan(): ScannedRecords | undefined {
    const start = this.tokens.afterSpace(0);
    const isRead = this.bytes[start] === OPEN_ARRAY ? this.scanArray(start) : this.scanLines(start);
    if (!isRead) return undefined;
    const { rowCount } = this;
    const columns = [...this.keys.values()].map(({ kinds, starts, ends }) => ({
      kinds: kinds.subarray(0, rowCount),
      starts: starts.subarray(0, rowCount),
      ends: ends.subarray(0, rowCount),
    }));
    return { rowCount, names: [...this.keys.keys()], columns };
  }

  private scanArray(start: number): boolean {
    const { bytes, tokens } = this;
    let at = start;
    do {
      at = this.scanRecord(tokens.afterSpace(at + 1));
      if (at === FAILED) return false;
      at = tokens.afterSpace(at);
    } while (bytes[at] === COMMA);
    return bytes[at] === CLOSE_ARRAY && tokens.afterSpace(at + 1) === bytes.length;
  }

  /** A lone object may be a whole table, so it takes two. */
  private scanLines(start: number): boolean {
    const { bytes, tokens } = this;
    for (let at = start; at < bytes.length; ) {
      const end = this.scanRecord(at);
      if (end === FAILED || tokens.lastLineBreak > at) return false;
      at = tokens.afterSpace(end);
      if (at < bytes.length && tokens.lastLineBreak < end) return false;
    }
    return this.rowCount > 1;
  }

  /** Returns where it ends. */
  private scanRecord(start: number): number {
    const { bytes, tokens } = this;
    if (bytes[start] !== OPEN_OBJECT) return FAILED;
    if (this.rowCount === this.capacity) this.grow(start);
    if (this.rowCount % PROGRESS_ROWS === 0) this.onProgress?.(start / bytes.length);
    const row = this.rowCount++;
    let at = tokens.afterSpace(start + 1);
    if (bytes[at] === CLOSE_OBJECT) return at + 1;
    for (let key: Key | undefined = this.opening; ; at = tokens.afterSpace(at + 1)) {
      key = this.keyAt(at, key);
      if (!key) return FAILED;
      at = tokens.afterSpace(at + key.length);
      if (bytes[at] !== COLON) return FAILED;
      at = tokens.afterSpace(at + 1);
      const end = tokens.valueEnd(at, 0);
      if (end === FAILED) return FAILED;
      if (key.isWanted) {
        const quote = bytes[at] === QUOTE ? 1 : 0;
        key.kinds[row] = tokens.kind;
        key.starts[row] = at + quote;
        key.ends[row] = tokens.kind === Kind.null ? at : end - quote;
      }
      at = tokens.afterSpace(end);
      if (bytes[at] !== COMMA) return bytes[at] === CLOSE_OBJECT ? at + 1 : FAILED;
    }
  }

  private keyAt(at: number, previous: Key): Key | undefined {
    const { next } = previous;
    if (
      next &&
      at + next.length <= this.bytes.length &&
      sameRange(this.view, at, this.view, next.start, next.length)
    )
      return next;
    previous.next = this.lookUp(at);
    return previous.next;
  }

  private lookUp(start: number): Key | undefined {
    const end = this.bytes[start] === QUOTE ? this.tokens.valueEnd(start, 0) : FAILED;
    if (end === FAILED) return undefined;
    const name: string = JSON.parse(decodeText(this.bytes, start, end - start));
    const key = this.keys.get(name) ?? this.add(name);
    if (!key) return undefined;
    key.start = start;
    key.length = end - start;
    return key;
  }

  private add(name: string): Key | undefined {
    // A parser puts keys that are numbers first, and the columns' order must not depend on who read them.
    if (/^\d+$/.test(name)) return undefined;
    checkTableSize(0, this.keys.size + 1);
    const isWanted = this.isWanted(name);
    const key = newKey(isWanted, isWanted ? this.capacity : 0);
    this.keys.set(name, key);
    return key;
  }

  private grow(done: number): void {
    const { rowCount, keys } = this;
    checkTableSize(rowCount, 0);
    checkDecodedSize(4 * rowCount * keys.size);
    this.capacity = Math.ceil(rowCount * growthFactor(done, this.bytes.length));
    for (const key of keys.values()) {
      if (!key.isWanted) continue;
      key.kinds = withRoom(key.kinds, this.capacity);
      key.starts = withRoom(key.starts, this.capacity);
      key.ends = withRoom(key.ends, this.capacity);
    }
  }
}

function newKey(isWanted: boolean, capacity: number): Key {
  const [kinds, starts, ends] = [
    new Uint8Array(capacity),
    new Int32Array(capacity),
    new Int32Array(capacity),
  ];
  return { isWanted, kinds, starts, ends, start: 0, length: 0, next: undefined };
}
