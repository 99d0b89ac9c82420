import type { Slots } from "../../table/layout.ts";
import type { Block } from "../wasm/heap.ts";
import type { TextSource } from "../wasm/spans.ts";

/**
 * An array is indexed by the row itself, by the row's position among the rows (it is compact), or
 * always at 0. Of a table, the loop gets only the address.
 */
export type Access = "row" | "position" | "repeating" | "address";

/** An array that a loop reads or writes. All have every field, since objects of one shape are quicker to read. */
export interface Operand {
  readonly array: Slots;
  readonly access: Access;
  /** An output that is new from an arena. The loop may write all of it, and leaves no leftover in it. */
  readonly isFresh: boolean;
  /** The slots are codes into this. */
  readonly text: TextSource | undefined;
  /** Operators' state, which the loop is given in place of `array`. */
  readonly block: Block | undefined;
}

export function operand(array: Slots, access: Access = "row", isFresh = false): Operand {
  return { array, access, isFresh, text: undefined, block: undefined };
}

export function codesInto(text: TextSource, array: Slots, access: Access = "row"): Operand {
  return { array, access, isFresh: false, text, block: undefined };
}

/** `array` stands for the kind of its slots. */
export function inState(block: Block, array: Slots): Operand {
  return { array, access: "address", isFresh: false, text: undefined, block };
}
