import { copyBytes, NO_TEXT } from "../../table/dictionary.ts";
import { ARRAY_KIND, countUp, layoutOf, slotsPerValue, withRoom } from "../../table/layout.ts";
import { checkIntermediate } from "../../table/table.ts";
import type { Indices, Vector } from "../../table/vector.ts";
import type { SqlType } from "../../values/types.ts";
import type { Key } from "./key.ts";
import { wordsPerValue } from "./key.ts";

/** One key column of a hash table: the value of each group, in the order that they were added. */
export class KeyStore {
  private size = 0;
  private hasNull = false;
  private isNull = new Uint8Array(0);
  /** For text, where each value ends, after a first 0. */
  private words = new Int32Array(1);
  private bytes = new Uint8Array(0);

  constructor(private readonly type: SqlType) {}

  get byteLength(): number {
    const isText = this.type.kind === "VARCHAR";
    return this.size * (1 + 4 * wordsPerValue(this.type)) + (isText ? this.words[this.size] : 0);
  }

  append(key: Key, rows: Indices): void {
    const { size } = this;
    this.size += rows.length;
    this.isNull = withRoom(this.isNull, this.size);
    if (key.isNull)
      for (let added = 0; added < rows.length; added++) this.isNull[size + added] = key.isNull[rows[added]];
    this.hasNull ||= key.isNull !== null && this.isNull.subarray(size, this.size).includes(1);
    if (key.kind === "text") {
      this.appendText(key, rows, size);
      return;
    }
    this.words = withRoom(this.words, this.size * key.width);
    gatherWords(key.words, key.width, rows, this.words.subarray(size * key.width));
  }

  private appendText(
    { codes, bytes, offsets, isNull }: Key & { kind: "text" },
    rows: Indices,
    first: number,
  ): void {
    this.words = withRoom(this.words, this.size + 1);
    for (let added = 0; added < rows.length; added++) {
      const code = codes[rows[added]];
      const length = isNull?.[rows[added]] ? 0 : offsets[code + 1] - offsets[code];
      const start = this.words[first + added];
      checkIntermediate("the distinct keys", 0, start + length);
      this.bytes = withRoom(this.bytes, start + length);
      copyBytes(bytes, offsets[code], this.bytes, start, length);
      this.words[first + added + 1] = start + length;
    }
  }

  /** Sets `differs` for each of the rows whose value is not its group's. NULL equals NULL here. */
  markDifferent(key: Key, rows: Indices, groups: Int32Array, differs: Uint8Array): void {
    if (key.kind === "words") this.markDifferentWords(key, rows, groups, differs);
    else this.markDifferentText(key, rows, groups, differs);
  }

  private markDifferentWords(
    { words, width, isNull }: Key & { kind: "words" },
    rows: Indices,
    groups: Int32Array,
    differs: Uint8Array,
  ): void {
    const { words: stored, isNull: storedNull } = this;
    if (!isNull && !this.hasNull && width <= 2) {
      // The usual key, a number that is never NULL, needs no inner loop and no branch.
      const last = width - 1;
      for (let position = 0; position < rows.length; position++) {
        const own = rows[position] * width;
        const its = groups[rows[position]] * width;
        const difference = (words[own] ^ stored[its]) | (words[own + last] ^ stored[its + last]);
        differs[rows[position]] |= (difference | -difference) >>> 31;
      }
      return;
    }
    for (let position = 0; position < rows.length; position++) {
      const row = rows[position];
      const group = groups[row];
      const flag = isNull ? isNull[row] : 0;
      let difference = flag ^ storedNull[group];
      if (!flag)
        for (let word = 0; word < width; word++)
          difference |= words[row * width + word] ^ stored[group * width + word];
      if (difference !== 0) differs[row] = 1;
    }
  }

  private markDifferentText(
    { codes, bytes, offsets, isNull }: Key & { kind: "text" },
    rows: Indices,
    groups: Int32Array,
    differs: Uint8Array,
  ): void {
    const { words: ends, bytes: stored, isNull: storedNull } = this;
    for (let position = 0; position < rows.length; position++) {
      const row = rows[position];
      const group = groups[row];
      const flag = isNull ? isNull[row] : 0;
      const start = offsets[codes[row]];
      const length = flag ? 0 : offsets[codes[row] + 1] - start;
      const storedStart = ends[group];
      let isSame = flag === storedNull[group] && length === ends[group + 1] - storedStart;
      for (let at = 0; isSame && at < length; at++) isSame = bytes[start + at] === stored[storedStart + at];
      if (!isSame) differs[row] = 1;
    }
  }

  /** A view of the values so far. */
  toVector(): Vector {
    const { type, size, words } = this;
    const common = { type, isNull: this.hasNull ? this.isNull.subarray(0, size) : null, isRepeating: false };
    if (type.kind === "VARCHAR") {
      const bytes = this.bytes.subarray(0, words[size]);
      return {
        ...common,
        values: countUp(size),
        dictionary: { kind: "utf8", bytes, offsets: words.subarray(0, size + 1), distinct: false },
      };
    }
    const layout = layoutOf(type);
    const values =
      layout === "i8"
        ? new Uint8Array(words.subarray(0, size))
        : new ARRAY_KIND[layout](words.buffer as ArrayBuffer, 0, size * slotsPerValue(type));
    return { ...common, values, dictionary: NO_TEXT };
  }
}

/** Each value is `width` words. */
export function gatherWords(source: Int32Array, width: number, indices: Indices, target: Int32Array): void {
  if (width === 1) {
    for (let row = 0; row < indices.length; row++) target[row] = source[indices[row]];
    return;
  }
  if (width === 2) {
    for (let row = 0; row < indices.length; row++) {
      target[2 * row] = source[2 * indices[row]];
      target[2 * row + 1] = source[2 * indices[row] + 1];
    }
    return;
  }
  for (let row = 0; row < indices.length; row++) {
    for (let word = 0; word < width; word += 2) {
      target[row * width + word] = source[indices[row] * width + word];
      target[row * width + word + 1] = source[indices[row] * width + word + 1];
    }
  }
}
