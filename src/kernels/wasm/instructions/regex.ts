/** Constant regular expressions. An automaton says whether one matches, and what the match is stays with the definition. */
import { encodeText } from "../../../table/dictionary.ts";
import { attempt, QueryError } from "../../../values/errors.ts";
import { compileRegex } from "../../../values/functions/regex.ts";
import type { Operation } from "../../../values/operation.ts";
import { ASTRAL, type Automaton, automatonOf, MATCHED, REFUSED, UNDECIDED } from "../../text/automaton.ts";
import {
  after,
  type Builder,
  codeOf,
  i32,
  ifElse,
  increase,
  returnIf,
  routine,
  set,
  whileLoop,
} from "../code.ts";
import { load } from "../lanes.ts";
import { numberAt } from "../named.ts";
import { byteAt } from "../routines/bytes.ts";
import { firstCodePoint } from "../routines/characters.ts";
import { findBytes } from "../routines/find.ts";
import { least } from "../routines/numbers.ts";
import { endOf, span, startOf } from "../spans.ts";
import type { Entries, Entry, Instructions } from "./entry.ts";
import { isWorthCompiling, matchingPieces, negation } from "./like.ts";

/** The table has the classes, the prefix's size, the prefix, and then a row for each state. That starts with where the text's end leads. */
const PREFIX_SIZE = ASTRAL + 1;
const PREFIX = PREFIX_SIZE + 1;
const FIRST_ROW = ASTRAL + 32;

/** A state is the offset of its row. */
function tableOf({ prefix, classes, moves }: Automaton): Int32Array {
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

/** Most characters leave the state as it is. Branching on that lets the processor go on without waiting for the table. */
const runAutomaton = routine("runAutomaton", {
  params: { text: "i64", table: "i32" },
  locals: { at: "i32", end: "i32", size: "i32", code: "i32", state: "i32", next: "i32" },
  body: [
    set("at", startOf("text")),
    set("end", endOf("text")),
    set("size", byteAt("table", PREFIX_SIZE)),
    ifElse("size", [
      set("at", findBytes("at", i32.sub("end", "size"), i32.add("table", PREFIX), "size")),
      returnIf(i32.gt_s(i32.add("at", "size"), "end"), REFUSED),
    ]),
    set("state", FIRST_ROW),
    whileLoop(i32.lt_s("at", "end"), [
      set("code", byteAt("at")),
      ifElse(i32.ge_u("code", 0x80), readLongCharacter),
      increase("at"),
      set("next", numberAt(i32.add(i32.add("table", 4), "state"), byteAt("table", "code"))),
      ifElse(i32.ne("next", "state"), [returnIf(i32.lt_s("next", 0), "next"), set("state", "next")]),
    ]),
  ],
  result: load("i32", i32.add("table", "state")),
});

/** Undefined for a pattern that the dialect refuses, or has its own rule for. */
function tableFor(
  { apply, params }: Operation,
  pattern: string,
  flags: string,
  isWhole: boolean,
): Int32Array | undefined {
  const args = ["", pattern, ...params.slice(2).map(({ kind }) => (kind === "VARCHAR" ? "" : 0n))];
  if (pattern === "" || attempt(() => apply(...(args as never[]))) instanceof QueryError) return undefined;
  const automaton = automatonOf(compileRegex(pattern, flags), isWhole);
  return automaton && tableOf(automaton);
}

const outcome: Builder = (text, ...rest) => runAutomaton(text, rest[rest.length - 1]);

function matchingPlainText(pattern: string, isWhole: boolean): Instructions | undefined {
  const [, start, plain, end] = /^(\^?)([^\\^$.*+?()[\]{}|]+)(\$?)$/.exec(pattern) ?? [];
  if (!plain) return undefined;
  const gap = (anchor: string) => (anchor || isWhole ? [] : [[]]);
  return matchingPieces([...gap(start), [...plain], ...gap(end)]);
}

function matchingAutomaton(table: Int32Array): Instructions {
  return {
    table,
    variant: "automaton",
    locals: { outcome: "i32" },
    defers: (...args) => after([set("outcome", outcome(...args))], "i32", i32.eq("outcome", UNDECIDED)),
    scalar: () => i32.eq("outcome", MATCHED),
  };
}

const testing: Entry = (_, operation, pattern) => {
  const { id, name, params } = operation;
  if (params.length > 2 || !isWorthCompiling(pattern)) return undefined;
  const [flags, isWhole] = [name.endsWith("*") ? "i" : "", id.endsWith("whole")];
  const plain = flags ? undefined : matchingPlainText(pattern, isWhole);
  const table = plain ? undefined : tableFor(operation, pattern, flags, isWhole);
  const test = plain ?? (table && matchingAutomaton(table));
  return test && /^(!|NOT)/.test(name) ? negation(test) : test;
};

/** For a function whose result is simple where nothing matches. */
function unlessMatched(mostParams: number, result: Builder): Entry {
  return (_, operation, pattern) => {
    const isPlain = operation.params.length <= mostParams && isWorthCompiling(pattern);
    const table = isPlain ? tableFor(operation, pattern, "", false) : undefined;
    return table && { table, scalar: result, defers: (...args) => i32.ne(outcome(...args), REFUSED) };
  };
}

const TESTS = ["RLIKE", "NOT RLIKE", "regexp_like", "~", "!~", "~*", "!~*"];
const replacing = unlessMatched(3, (text) => codeOf(text));
const extracting = unlessMatched(3, (text) => span(startOf(text), 0));

export const REGEX: Entries = {
  ...Object.fromEntries(TESTS.flatMap((id) => [id, `${id} whole`]).map((id) => [id, testing])),
  regexp_replace: replacing,
  "regexp_replace all": replacing,
  "regexp_extract group 0": extracting,
  "regexp_extract group 1": extracting,
};
