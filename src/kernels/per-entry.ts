/** A function of one low-cardinality text column is computed once per dictionary entry, then looked up. */
import { type Dictionary, dictionarySize, isDistinct, NO_TEXT } from "../table/dictionary.ts";
import { allocateSlots, type Rows, rowAt, selectedRows, storedReader, type Vector } from "../table/vector.ts";
import type { Operation } from "../values/operation.ts";
import type { Value } from "../values/types.ts";
import { lift, type Output, RowFailure } from "./lift.ts";
import { laneOf } from "./wasm/lanes.ts";
import { lookUp } from "./wasm/look-up.ts";

/** An operation's answers for the entries of one dictionary, filled in as rows show them. */
interface EntryCache {
  readonly source: Dictionary;
  readonly constants: readonly Value[];
  readonly entries: Vector;
  readonly seen: Uint8Array;
  readonly answers: Output & { readonly isNull: Uint8Array };
  readonly dictionary: Dictionary;
  readonly strings: string[];
}

const caches = new WeakMap<Operation, EntryCache>();

/** The one argument that varies, if it is text with few distinct values. */
export function dictionaryArgument(operation: Operation, args: readonly Vector[]): Vector | undefined {
  const varying = args.filter((arg) => !arg.isRepeating);
  return !operation.seesNulls && varying.length === 1 && isDistinct(varying[0].dictionary)
    ? varying[0]
    : undefined;
}

/** Like `lift`, but computes once per dictionary entry. An entry that no row shows is never computed, so it cannot fail. */
export function liftOverEntries(
  operation: Operation,
  args: readonly Vector[],
  text: Vector,
  rows: Rows,
  output: Output,
): Dictionary {
  const cache = cacheFor(operation, args, text);
  const codes = text.values as Int32Array;
  const { seen, answers } = cache;
  const { isNull } = output;
  const entryArgs = args.map((arg) => (arg === text ? cache.entries : arg));

  const unseen: number[] = [];
  const firstRowOf: number[] = [];
  for (let position = 0; position < rows.count; position++) {
    const row = rowAt(rows, position);
    if (seen[codes[row]] || isNull?.[row]) continue;
    seen[codes[row]] = 1;
    unseen.push(codes[row]);
    firstRowOf.push(row);
  }
  try {
    if (unseen.length > 0)
      lift(operation, entryArgs, selectedRows(Int32Array.from(unseen)), answers, cache.strings);
  } catch (error) {
    caches.delete(operation);
    if (!(error instanceof RowFailure)) throw error;
    throw new RowFailure(firstRowOf[unseen.indexOf(error.slot)], error.args, error.reason);
  }

  lookUp(laneOf(operation.returns), answers.values, codes, rows, output.values);
  if (isNull && operation.makesNulls) {
    for (let position = 0; position < rows.count; position++) {
      const row = rowAt(rows, position);
      isNull[row] |= answers.isNull[codes[row]];
    }
  }
  return cache.dictionary;
}

function cacheFor(operation: Operation, args: readonly Vector[], text: Vector): EntryCache {
  const constants = args.map((arg) => (arg === text ? null : storedReader(arg)(0)));
  const known = caches.get(operation);
  if (
    known?.source === text.dictionary &&
    known.constants.every((value, index) => Object.is(value, constants[index]))
  )
    return known;

  const size = dictionarySize(text.dictionary);
  const makesText = operation.returns.kind === "VARCHAR";
  const strings = new Array<string>(makesText ? size : 0);
  const cache: EntryCache = {
    source: text.dictionary,
    constants,
    entries: { ...text, values: new Int32Array(size).map((_, code) => code), isNull: null },
    seen: new Uint8Array(size),
    answers: { values: allocateSlots(operation.returns, size), isNull: new Uint8Array(size) },
    dictionary: makesText ? { kind: "list", strings, distinct: true } : NO_TEXT,
    strings,
  };
  caches.set(operation, cache);
  return cache;
}
