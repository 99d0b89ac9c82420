/** Runs a regular expression's automaton over a text, from a table. */
import { encodeText } from "../../../table/dictionary.ts";
import { type Automaton, REFUSED } from "../../text/automaton.ts";
import { ASTRAL } from "../../text/regex-program.ts";
import { i32, ifElse, increase, returnIf, routine, set, whileLoop } from "../code.ts";
import { load } from "../lanes.ts";
import { numberAt } from "../named.ts";
import { endOf, span, startOf } from "../spans.ts";
import { byteAt } from "./bytes.ts";
import { firstCodePoint } from "./characters.ts";
import { findBytes } from "./find.ts";
import { least } from "./numbers.ts";

/** The table has the classes, the prefix's size, the prefix, and then a row for each state. That starts with where the text's end leads. */
const PREFIX_SIZE = ASTRAL + 1;
const PREFIX = PREFIX_SIZE + 1;
const FIRST_ROW = ASTRAL + 32;

/** A state is the offset of its row. */
export function automatonTable({ prefix, classes, moves }: Automaton): Int32Array {
  const rowBytes = 4 * moves[0].length;
  const rows = moves.flatMap((row) => [row[row.length - 1], ...row.slice(0, -1)]);
  const table = new Int32Array(FIRST_ROW / 4 + rows.length);
  const [bytes, sought] = [new Uint8Array(table.buffer), encodeText(prefix).subarray(0, FIRST_ROW - PREFIX)];
  bytes.set(classes);
  bytes.set([sought.length, ...sought], PREFIX_SIZE);
  table.set(
    rows.map((state) => (state < 0 ? state : FIRST_ROW + state * rowBytes)),
    FIRST_ROW / 4,
  );
  return table;
}

const readLongCharacter = [
  set("code", firstCodePoint(span("at", 1))),
  increase("at", i32.add(i32.add(1, i32.ge_u("code", 0x800)), i32.ge_u("code", ASTRAL))),
  set("code", least("code", ASTRAL)),
];

/** Sets `code` to the class of the character at `at`, and moves past it. */
export const READ_CLASS = [
  set("code", byteAt("at")),
  ifElse(i32.ge_u("code", 0x80), readLongCharacter),
  increase("at"),
  set("code", byteAt("table", "code")),
];

const prefixSize = byteAt("table", PREFIX_SIZE);

/** Moves `at` on to where the prefix next occurs, if there is one. Without it there is no match. */
export const SEEK_PREFIX = ifElse(prefixSize, [
  set("at", findBytes("at", i32.sub("end", prefixSize), i32.add("table", PREFIX), prefixSize)),
  returnIf(i32.gt_s(i32.add("at", prefixSize), "end"), REFUSED),
]);

/** Most characters leave the state as it is. Branching on that lets the processor go on without waiting for the table. */
export const runAutomaton = routine("runAutomaton", {
  params: { text: "i64", table: "i32" },
  locals: { at: "i32", end: "i32", code: "i32", state: "i32", next: "i32" },
  body: [
    set("at", startOf("text")),
    set("end", endOf("text")),
    SEEK_PREFIX,
    set("state", FIRST_ROW),
    whileLoop(i32.lt_s("at", "end"), [
      ...READ_CLASS,
      set("next", numberAt(i32.add(i32.add("table", 4), "state"), "code")),
      ifElse(i32.ne("next", "state"), [returnIf(i32.lt_s("next", 0), "next"), set("state", "next")]),
    ]),
  ],
  result: load("i32", i32.add("table", "state")),
});
