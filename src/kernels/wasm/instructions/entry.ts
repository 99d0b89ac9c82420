import type { Slots } from "../../../table/layout.ts";
import type { Operation } from "../../../values/operation.ts";
import type { Containment } from "../../text/contains.ts";
import type { Builder, Locals } from "../code.ts";
import type { Lane } from "../lanes.ts";
import type { Composition } from "./compose.ts";

/** How one operation is computed, for arguments that are not NULL. A text is a span, and a truth is 0 or 1. */
export interface Instructions {
  readonly scalar: Builder;
  /** A quicker `scalar`, for when every text argument is known to be ASCII. Any text made from such arguments must be ASCII too. */
  readonly onAscii?: Builder;
  /** The same on 128 bits of lanes, where a truth is all ones. An operation that has this never traps or defers. */
  readonly simd?: Builder;
  /** True for a row that `scalar` must not see, such as one that overflows. The scalar definition decides it. */
  readonly defers?: Builder;
  /** `defers` runs first, and may leave its work in these for `scalar`. That may still give up, by setting one named `deferred`. */
  readonly locals?: Locals;
  /** Constant data, whose address is the last argument. */
  readonly table?: Slots;
  /** For new text, the most bytes it can take. Then `scalar` writes at an address, its first argument, and gives the end. */
  readonly room?: Builder;
  /** All that the function asks of its text, if one search can answer that for many rows. */
  readonly containment?: Containment;
  /** Tells apart the instructions that one operation has for different constants. */
  readonly variant?: string;
}

/**
 * One row of the table of instructions. `lane` is the first parameter's, and `constant` is the text of
 * the argument that the operator is specialized on, if that is the same for every row. Undefined
 * leaves the operation to its scalar definition.
 */
export type Entry<Result = Instructions | Composition> = (
  lane: Lane,
  operation: Operation,
  constant?: string,
) => Result | undefined;

export type Entries<Result = Instructions | Composition> = Readonly<Record<string, Entry<Result>>>;

export interface Operator extends Instructions {
  /** Operators of one name have the same instructions. */
  readonly name: string;
}
