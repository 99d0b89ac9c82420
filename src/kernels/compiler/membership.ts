/** IN over integers, decimals or dates, with no hashing and no branch. */

import type { Value } from "../../values/types.ts";
import { type Builder, i32 } from "../wasm/code.ts";
import { load } from "../wasm/lanes.ts";
import { and, call, choose, constant, instruction, type Node, or, resize } from "./ir.ts";

/** Comparing all lanes with this many is quicker than one lookup for each row. */
const MAX_COMPARED = 16;
/** A table with a byte for every number between the least member and the greatest should stay in the cache. */
const MAX_SPAN = 2 ** 17;

/** `value` is in a lane that holds every member. Undefined if they are too many and too far apart. */
export function isMember(value: Node, members: readonly Value[]): Node | undefined {
  const numbers = [...new Set(members.map((member) => BigInt(member as number | bigint)))];
  const of = (number: bigint) => constant(value.type, number);
  if (numbers.length <= MAX_COMPARED)
    return or(...numbers.map((number) => instruction("eq", value, of(number))));

  numbers.sort((a, b) => Number(a - b));
  const [least, greatest] = [numbers[0], numbers[numbers.length - 1]];
  if (greatest - least >= MAX_SPAN) return undefined;
  // Every number outside the span reads the 0 after it.
  const table = new Uint8Array(Number(greatest - least) + 2);
  for (const number of numbers) table[Number(number - least)] = 1;
  const isInside = and(instruction("ge_s", value, of(least)), instruction("le_s", value, of(greatest)));
  const place = choose(isInside, instruction("sub", value, of(least)), of(greatest - least + 1n));
  const byteAt: Builder = (address, index) => load("i8", i32.add(address, index));
  const address: Node = { kind: "data", type: "i32", array: table };
  return call("truth", { name: "is listed", scalar: byteAt }, [address, resize(place, "i32")]);
}
