/** IN over literals, as a hash table of 64-bit keys. */

import { hasUtf8Form, utf8Dictionary } from "../../../table/dictionary.ts";
import type { Datum } from "../../../values/types.ts";
import {
  after,
  type Builder,
  type Code,
  choose,
  f64,
  i32,
  i64,
  returnIf,
  routine,
  set,
  whileLoop,
} from "../code.ts";
import { element, load } from "../lanes.ts";
import { greatest } from "../routines/numbers.ts";
import { bitsInside, equalText } from "../routines/search.ts";
import { sizeOf, startOf } from "../spans.ts";
import { small } from "./digits.ts";
import type { Entry } from "./entry.ts";

/** Fibonacci hashing: 2^64 divided by the golden ratio. */
const SPREAD = BigInt.asIntN(64, 0x9e3779b97f4a7c15n);
/** So that most probes end at once, which the branch predictor learns. */
const SLOTS_PER_KEY = 16;
const CANONICAL_NAN = 0x7ff8000000000000n;

/** The table starts with its hash's shift, and the key that marks an empty slot. */
const HEADER = 2;

/** Where keys are this much alike, the definition's own set is quicker. */
const LONGEST_RUN = 32;

const bitsFor = (count: number) => Math.ceil(Math.log2(SLOTS_PER_KEY * (count + 1)));
/** A run of collisions may go past the last slot, and needs no wrapping around. */
const slotCount = (count: number) => HEADER + 2 ** bitsFor(count) + LONGEST_RUN + 1;

/** Each item is a key, and what its slot holds. `spare` slots follow. */
function hashTable(items: readonly (readonly [bigint, bigint])[], spare = 0): BigInt64Array | undefined {
  const taken = new Set(items.map(([, held]) => held));
  let empty = 0n;
  while (taken.has(empty)) empty++;
  const table = new BigInt64Array(slotCount(items.length) + spare).fill(empty);
  table[0] = BigInt(64 - bitsFor(items.length));
  for (const [key, held] of items) {
    const home = HEADER + Number(BigInt.asUintN(64, key * SPREAD) >> table[0]);
    const slot = table.indexOf(empty, home);
    if (slot - home > LONGEST_RUN) return undefined;
    table[slot] = held;
  }
  return table;
}

/** Goes through the slots from the key's own, until one passes the test or is empty. */
function probe(isMatch: Builder): Code[] {
  return [
    set("slot", i32.wrap_i64(i64.shr_u(i64.mul("key", SPREAD), load("i64", "table")))),
    set("slot", element("table", i32.add("slot", HEADER), 8)),
    whileLoop(i64.ne(load("i64", "slot"), load("i64", i32.add("table", 8))), [
      returnIf(isMatch(load("i64", "slot")), 1),
      set("slot", i32.add("slot", 8)),
    ]),
  ];
}

const hasKey = routine("hasKey", {
  params: { key: "i64", table: "i32" },
  locals: { slot: "i32" },
  body: probe((held) => i64.eq(held, "key")),
  result: 0,
});

/** Adding zero turns -0 into 0. */
const doubleKey: Builder = (x) =>
  choose(f64.eq(x, x), i64.reinterpret_f64(f64.add(x, 0)), CANONICAL_NAN, "i64");

function numberKey(member: Datum, isDouble: boolean): bigint {
  if (!isDouble) return BigInt(member);
  return Number.isNaN(member)
    ? CANONICAL_NAN
    : new BigInt64Array(Float64Array.of(Number(member) + 0).buffer)[0];
}

/** A text's key mixes its size with three of its words: the first, the middle one and the last. */
function textKey(bytes: Uint8Array): bigint {
  const last = Math.max(bytes.length - 8, 0);
  const wordAt = (at: number) =>
    bytes.subarray(at, at + 8).reduceRight((word, byte) => (word << 8n) | BigInt(byte), 0n);
  return [0, last >> 1, last].reduce((key, at) => key * SPREAD + wordAt(at), BigInt(bytes.length));
}

/** A slot holds a span, which starts from the table's address. */
const hasText = routine("hasText", {
  params: { text: "i64", table: "i32" },
  locals: { slot: "i32", key: "i64", last: "i32", inside: "i64", member: "i64" },
  body: [
    set("last", greatest(i32.sub(sizeOf("text"), 8), 0)),
    set("inside", bitsInside(sizeOf("text"))),
    set("key", i64.extend_i32_u(sizeOf("text"))),
    ...[0, i32.shr_u("last", 1), "last"].map((at) =>
      set(
        "key",
        i64.add(i64.mul("key", SPREAD), i64.and(load("i64", i32.add(startOf("text"), at)), "inside")),
      ),
    ),
    ...probe((held) =>
      after([set("member", i64.add(held, i64.extend_i32_u("table")))], "i32", equalText("text", "member")),
    ),
  ],
  result: 0,
});

/** The members' bytes follow the slots. */
function textTable(members: readonly string[]): BigInt64Array | undefined {
  const { bytes, offsets } = utf8Dictionary(members, true);
  const spare = Math.ceil(bytes.length / 8);
  const start = 8 * slotCount(members.length);
  const items = members.map((_, index) => {
    const member = bytes.subarray(offsets[index], offsets[index + 1]);
    return [textKey(member), (BigInt(member.length) << 32n) + BigInt(start + offsets[index])] as const;
  });
  const table = hashTable(items, spare);
  if (table) new Uint8Array(table.buffer).set(bytes, start);
  return table;
}

export const inSet: Entry = (lane, { params: [type], members: listed }) => {
  if (!listed || listed.includes(null) || lane === "i128") return undefined;
  const members = [...new Set(listed as Datum[])];
  if (type.kind === "VARCHAR") {
    const table = textTable((members as string[]).filter(hasUtf8Form));
    return table && { table, scalar: hasText };
  }
  const table = hashTable(
    members.map((member) => numberKey(member, lane === "f64")).map((key) => [key, key]),
  );
  return (
    table && {
      table,
      scalar: (value, keys) => hasKey(lane === "f64" ? doubleKey(value) : small(value, type), keys),
    }
  );
};
