/** Druid stores a string column as ids into a sorted dictionary, where NULL, if present, is id 0. */
import { lookUp } from "../../kernels/wasm/look-up.ts";
import { dictionarySize, entryReader, NO_TEXT } from "../../table/dictionary.ts";
import { type Column, readAs } from "../../table/table.ts";
import { type Rows, rowAt, type Vector } from "../../table/vector.ts";
import { compare } from "../../values/compare.ts";
import { INT } from "../../values/types.ts";

export interface Dimension {
  /** The value of each id. */
  readonly names: readonly (string | null)[];
  readonly idOfName: ReadonlyMap<string | null, number>;
  /** The id of each of the table's own codes. */
  readonly idOfCode: Int32Array;
}

const dimensions = new WeakMap<Column, Dimension>();

/** Built once per column, as ingestion would. */
export function dimensionOf(column: Column): Dimension {
  const dimension = dimensions.get(column) ?? ingest(readAs(column));
  dimensions.set(column, dimension);
  return dimension;
}

function ingest({ values, isNull, dictionary }: Vector): Dimension {
  const codes = values as Int32Array;
  const isUsed = new Uint8Array(dictionarySize(dictionary));
  for (let row = 0; row < codes.length; row++) if (!isNull?.[row]) isUsed[codes[row]] = 1;

  const entry = entryReader(dictionary);
  const used = new Set(Array.from(isUsed.keys()).flatMap((code) => (isUsed[code] ? [entry(code)] : [])));
  const names = [...(isNull?.includes(1) ? [null] : []), ...[...used].sort(compare)];
  const idOfName = new Map(names.map((name, id) => [name, id]));
  const idOfCode = Int32Array.from(isUsed, (used, code) => (used ? (idOfName.get(entry(code)) ?? 0) : 0));
  return { names, idOfName, idOfCode };
}

/** The rows' ids. A NULL row has id 0 and is also marked NULL, which is how a matcher tells it from FALSE. */
export function idsOf({ idOfCode }: Dimension, text: Vector, rows: Rows): Vector {
  const ids = new Int32Array(text.values.length);
  lookUp("i32", idOfCode, text.values as Int32Array, rows, ids);
  const { isNull } = text;
  for (let position = 0; isNull && position < rows.count; position++) {
    const row = rowAt(rows, position);
    ids[row] &= isNull[row] - 1;
  }
  return { type: INT, values: ids, isNull, isRepeating: false, dictionary: NO_TEXT };
}
