import { NO_TEXT } from "../../table/dictionary.ts";
import { ARRAY_KIND, countUp, LAYOUT_BYTES, layoutOf, slotsPerValue } from "../../table/layout.ts";
import { checkIntermediate } from "../../table/table.ts";
import { type Indices, selectedRows, type Vector } from "../../table/vector.ts";
import type { SqlType } from "../../values/types.ts";
import type { Memory } from "../memory/memory.ts";
import { StateArray } from "../memory/state-array.ts";
import { gatherAs } from "../move/gather.ts";
import { branch, type Code, f64, i32, i64, increase, set } from "../wasm/code.ts";
import { element, store } from "../wasm/lanes.ts";
import { integers, numberAt, RowLoop, runKernel, setNumber } from "../wasm/named.ts";
import { copyText } from "../wasm/routines/copy.ts";
import { sizeOf } from "../wasm/spans.ts";
import type { KernelColumn } from "./column.ts";
import { ColumnReader } from "./column-reader.ts";

/** One key column of a table: the value of each key, in the order that they were added. */
export class KeyStore {
  size = 0;
  private hasNull = false;
  /** For text, where each value starts, and then where the last one ends. */
  private readonly values: StateArray;
  private readonly isNull: StateArray<Uint8Array>;
  private readonly bytes: StateArray<Uint8Array>;

  constructor(
    private readonly memory: Memory,
    readonly type: SqlType,
  ) {
    this.values = new StateArray(memory, ARRAY_KIND[layoutOf(type)], this.isText ? 1 : 0);
    this.isNull = new StateArray(memory, Uint8Array);
    this.bytes = new StateArray(memory, Uint8Array);
  }

  private get isText(): boolean {
    return this.type.kind === "VARCHAR";
  }

  get byteLength(): number {
    return this.values.byteLength + this.isNull.byteLength + this.bytes.byteLength;
  }

  /** For kernels to read. */
  get column(): KernelColumn {
    const { values, bytes } = this;
    const lane = layoutOf(this.type);
    const common = { lane, stride: LAYOUT_BYTES[lane], isNull: this.hasNull ? this.isNull : null };
    return this.isText ? { ...common, text: { bytes, starts: values } } : { ...common, values };
  }

  append(column: KernelColumn, rows: Indices): void {
    const { memory, values, bytes, size } = this;
    const key = new ColumnReader("key", column);
    const loop = new RowLoop(selectedRows(rows));
    this.size += rows.length;
    values.resize(this.size * slotsPerValue(this.type) + Number(this.isText));
    if (key.mayBeNull || this.hasNull) this.isNull.extend(this.size);
    if (this.isText) this.makeRoomForText(key, loop);

    const args = { loop, key, size, values, bytes, flags: this.isNull };
    const nullCount = runKernel(memory, `store keys ${key.shape}`, args, () => {
      const flag = [
        store("i8", i32.add("flags", "size"), key.isNull("row")),
        increase("nulls", key.isNull("row")),
      ];
      const body = [storeKey(key), ...(key.mayBeNull ? flag : []), increase("size")];
      return { locals: integers("nulls"), body: [loop.each(body)], result: "nulls" };
    });
    this.hasNull ||= nullCount > 0;
  }

  private makeRoomForText(key: ColumnReader, loop: RowLoop): void {
    const added = runKernel(this.memory, `measure text ${key.shape}`, { loop, key }, () => ({
      locals: { total: "i64" },
      body: [loop.each([set("total", i64.add("total", i64.extend_i32_u(sizeOf(textOrEmpty(key)))))])],
      returns: "f64",
      result: f64.convert_i64_u("total"),
    }));
    checkIntermediate("the distinct keys", 0, this.bytes.length + added);
    this.bytes.resize(this.bytes.length + added);
  }

  /** A view of the values so far, which lasts until more are added. */
  view(): Vector {
    const { type, size } = this;
    const values = this.values.view();
    const common = { type, isNull: this.hasNull ? this.isNull.view() : null, isRepeating: false };
    if (!this.isText) return { ...common, values, dictionary: NO_TEXT };
    const [bytes, offsets] = [this.bytes.view(), values as Int32Array];
    return {
      ...common,
      values: countUp(size),
      dictionary: { kind: "utf8", bytes, offsets, distinct: false },
    };
  }

  /** The values of these keys, as an ordinary vector. */
  copyAt(numbers: Indices): Vector {
    const copy = gatherAs(this.memory.query, this.view(), numbers);
    const { dictionary } = copy;
    if (dictionary.kind !== "utf8") return copy;
    const [bytes, offsets] = [dictionary.bytes.slice(), dictionary.offsets.slice()];
    return { ...copy, dictionary: { ...dictionary, bytes, offsets } };
  }

  free(): void {
    for (const array of [this.values, this.isNull, this.bytes]) array.free();
  }
}

function textOrEmpty(key: ColumnReader): Code {
  return key.mayBeNull ? branch(key.isNull("row"), 0, key.key("row"), "i64") : key.key("row");
}

function storeKey(key: ColumnReader): Code {
  const { lane, text } = key.column;
  if (!text)
    return store(
      lane === "f64" ? "i64" : lane,
      element("values", "size", LAYOUT_BYTES[lane]),
      key.key("row"),
    );
  const end = copyText(i32.add("bytes", numberAt("values", "size")), textOrEmpty(key));
  return setNumber("values", i32.add("size", 1), i32.sub(end, "bytes"));
}
