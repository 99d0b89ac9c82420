/** Whatever depends on one dictionary vector alone is computed once for each entry, and then looked up. */

import { type Dictionary, dictionarySize, isReused, notReused } from "../../table/dictionary.ts";
import { countUp, layoutOf, type Slots } from "../../table/layout.ts";
import { firstRows, type Rows, storedReader, type Vector, valueReader } from "../../table/vector.ts";
import { work } from "../../trace/work.ts";
import { attempt, QueryError } from "../../values/errors.ts";
import type { Operation } from "../../values/operation.ts";
import type { Value } from "../../values/types.ts";
import { choose, input, instruction } from "../compiler/ir.ts";
import { Loop } from "../compiler/loop.ts";
import { operand } from "../compiler/operand.ts";
import { nullsOf, type Target, valuesOf } from "../compiler/vector-loop.ts";
import type { Arena } from "../memory/arena.ts";
import type { Memory } from "../memory/memory.ts";
import { lookUp } from "../move/look-up.ts";
import { expand } from "../move/move.ts";
import { reachOf } from "../wasm/loops.ts";

/** What a column's slots may hold: the codes of a dictionary, or a run of days. */
export interface Domain extends Pick<Vector, "type" | "dictionary"> {
  readonly first: number;
  readonly size: number;
}

export function codesOf({ type, dictionary }: Pick<Vector, "type" | "dictionary">): Domain {
  return { type, dictionary, first: 0, size: dictionarySize(dictionary) };
}

export interface EntryTable {
  readonly domain: Domain;
  /** Each entry in turn, and then NULL. A row's entry number is its place here. */
  readonly entries: Vector;
  readonly answers: Vector;
  /** Which answers are NULL. */
  readonly nulls: "none" | "only for NULL" | "others";
}

/** A table lasts as long as its query, so one that takes more text than this is given up. */
const MAX_TEXT = 2 ** 25;
/** Past this, decoding the answers costs more than later calls gain by tabulating over them. */
const MAX_LISTED = 2 ** 13;

/** A NULL row's code is looked up like any other, so there must be an entry for it to point at. */
export function canTabulate({
  dictionary,
  isRepeating,
}: Pick<Vector, "dictionary" | "isRepeating">): boolean {
  return !isRepeating && isReused(dictionary) && dictionarySize(dictionary) > 0;
}

/** Undefined if any entry fails: it may be one that a CASE or a filter keeps away, so the rows must decide. */
export function tabulate(
  memory: Memory,
  domain: Domain,
  compute: (entries: Vector, rows: Rows) => Vector,
): EntryTable | undefined {
  const { type, dictionary, first, size } = domain;
  const entries: Vector = {
    type,
    values: countUp(size + 1, first).fill(first, size),
    isNull: new Uint8Array(size + 1).fill(1, size),
    isRepeating: false,
    // No two of these rows share an entry.
    dictionary: notReused(dictionary),
  };
  const [counters, allowance, restore] = [{ ...work }, memory.textAllowance, memory.checkpoint()];
  const computed = attempt(() => expand(memory.query, compute(entries, firstRows(size + 1)), size + 1));
  const textSize = allowance - memory.textAllowance;
  restore();
  Object.assign(work, counters);
  if (computed instanceof QueryError || textSize > MAX_TEXT) return undefined;

  for (const array of [computed.values, computed.isNull])
    if (array && size > MAX_LISTED) memory.keepForQuery(array);
  const firstNull = computed.isNull?.indexOf(1) ?? -1;
  const answers = computed.type.kind === "VARCHAR" && size <= MAX_LISTED ? listed(computed) : computed;
  return {
    domain,
    entries,
    answers,
    nulls: firstNull < 0 ? "none" : firstNull === size ? "only for NULL" : "others",
  };
}

/** Many rows will share each answer, so a function of them can be tabulated in its turn. */
function listed(answers: Vector): Vector {
  const read = valueReader(answers);
  const codes = new Map<Value, number>();
  const values = Int32Array.from(answers.values as Int32Array, (_, entry) => {
    const text = read(entry) ?? "";
    return codes.get(text) ?? codes.set(text, codes.size).size - 1;
  });
  return {
    ...answers,
    values,
    dictionary: { kind: "list", strings: [...codes.keys()] as string[], isReused: true },
  };
}

const [VALUE, IS_NULL, FIRST, SIZE] = [input("i32", 0), input("truth", 1), input("i32", 2), input("i32", 3)];
const NUMBER = new Loop([
  { kind: "store", operand: 4, value: choose(IS_NULL, SIZE, instruction("sub", VALUE, FIRST)) },
]);

/** Each row's place among the entries. */
export function entryNumbers(arena: Arena, column: Vector, domain: Domain, rows: Rows): Slots {
  if (!column.isNull && domain.first === 0) return column.values;
  return numberEntries(arena, column, domain, rows, arena.allocate(Int32Array, reachOf(rows)));
}

/** `entryNumbers`, into a new array, whose slots may be bytes. */
export function numberEntries(
  arena: Arena,
  column: Vector,
  { first, size }: Domain,
  rows: Rows,
  numbers: Slots,
): Slots {
  const bounds = [first, size].map((bound) => operand(Int32Array.of(bound), "repeating"));
  NUMBER.run(arena, [valuesOf(column), nullsOf(column), ...bounds, operand(numbers, "row", true)], rows);
  return numbers;
}

export function lookUpAnswers(
  arena: Arena,
  { answers }: EntryTable,
  numbers: Slots,
  rows: Rows,
  target: Target,
): void {
  const { values, isNull, isFresh } = target;
  lookUp(arena, layoutOf(answers.type), answers.values, numbers, rows, values, isFresh);
  if (isNull)
    lookUp(
      arena,
      "i8",
      answers.isNull ?? new Uint8Array(answers.values.length),
      numbers,
      rows,
      isNull,
      isFresh,
    );
}

/** What one operation has met of one dictionary. */
interface Usage {
  readonly dictionary: Dictionary;
  readonly constants: readonly Value[];
  rowCount: number;
  /** Null once it has been given up. */
  table?: EntryTable | null;
}

const usages = () => new Map<Operation, Usage>();

/**
 * Answers a call whose only varying argument is a dictionary vector, and gives the result's dictionary.
 * It waits until the call has met as many rows as there are entries, so the table never costs more than the rows have.
 */
export function lookUpIfTabulated(
  arena: Arena,
  operation: Operation,
  args: readonly Vector[],
  rows: Rows,
  target: Target,
  compute: (args: readonly Vector[], rows: Rows) => Vector,
): Dictionary | undefined {
  const text = operation.seesNulls ? undefined : args.find(canTabulate);
  if (!text || args.some((arg) => arg !== text && !arg.isRepeating)) return undefined;
  const usage = usageOf(arena.memory, operation, args, text);
  usage.rowCount += rows.count;
  if (usage.table === undefined && usage.rowCount >= dictionarySize(text.dictionary)) {
    const overEntries = (entries: Vector, all: Rows) =>
      compute(
        args.map((arg) => (arg === text ? entries : arg)),
        all,
      );
    usage.table = tabulate(arena.memory, codesOf(text), overEntries) ?? null;
  }
  if (!usage.table) return undefined;
  lookUpAnswers(
    arena,
    usage.table,
    target.isNull ? entryNumbers(arena, text, usage.table.domain, rows) : text.values,
    rows,
    target,
  );
  return usage.table.answers.dictionary;
}

function usageOf(memory: Memory, operation: Operation, args: readonly Vector[], text: Vector): Usage {
  const constants = args.map((arg) => (arg === text ? null : storedReader(arg)(0)));
  const known = memory.cache(usages).get(operation);
  const isSame =
    known?.dictionary === text.dictionary &&
    known.constants.every((value, index) => Object.is(value, constants[index]));
  const usage = known && isSame ? known : { dictionary: text.dictionary, constants, rowCount: 0 };
  memory.cache(usages).set(operation, usage);
  return usage;
}
