/**
 * Finds where a regular expression matches, and its groups, by trying RE2's instructions in their order of
 * preference. That may take exponential time, so a row has a budget of steps, past which it is left to RE2.
 */
import { MATCHED, REFUSED, UNDECIDED } from "../../text/automaton.ts";
import { AT, closure, type Instruction, NEWLINE, OP, type Pattern, takes } from "../../text/regex-program.ts";
import {
  any,
  type Builder,
  block,
  type Code,
  choose,
  i32,
  ifElse,
  increase,
  leaveIf,
  returnIf,
  routine,
  set,
  type Term,
  whileLoop,
} from "../code.ts";
import { load, store } from "../lanes.ts";
import { integers } from "../named.ts";
import { endOf, sizeOf, startOf } from "../spans.ts";
import { READ_CLASS, runAutomaton, SEEK_PREFIX } from "./automaton.ts";
import { ascii, byteAt, isLetter, isWithin } from "./bytes.ts";

/** Groups 0 to 9 are kept. */
const MOST_GROUPS = 10;
const STACK_BYTES = 2 ** 15;
const STEPS_PER_BYTE = 32;
const UNSET = -1;

/** Offsets in a matcher's table. Kernels write only to its budget, captures, stack and output. The automaton comes last. */
const [GROUP_COUNT, START, AUTOMATON, BUDGET, CAPTURES] = [0, 4, 8, 12, 16];
const STACK = CAPTURES + 8 * MOST_GROUPS;
export const OUTPUT = STACK + STACK_BYTES;
export const OUTPUT_BYTES = 2 ** 14;
/** The first instruction is the one that fails. It also says which classes can begin a match. */
const FAIL = OUTPUT + OUTPUT_BYTES + 16;

/** Offsets in an instruction. It ends with a byte for each class: whether it takes that, or that it is UNSURE. */
const [OUT, ARGUMENT, TAKES] = [4, 8, 12];
const UNSURE = 2;

export function matcherTable(
  { program, samples }: Pattern,
  groupCount: number,
  automaton: Int32Array,
): Int32Array {
  const size = TAKES + 4 * Math.ceil(samples.length / 4);
  const offsetOf = (place: number) => FAIL + place * size;
  const end = offsetOf(program.inst.length);
  const table = new Int32Array(end / 4 + automaton.length);
  table.set([Math.min(groupCount, MOST_GROUPS - 1), offsetOf(program.start), end]);
  table.set(automaton, end / 4);

  const openers = closure(program, [program.start], ~AT.textStart);
  const opens = (code: number) => openers.some((one) => one.op === OP.match || takes(one, code));
  for (const [place, one] of program.inst.entries()) {
    const [op, argument] = simplified(one, offsetOf);
    table.set([op, offsetOf(one.out), argument], offsetOf(place) / 4);
    const answers = samples.map((code) =>
      code === undefined ? UNSURE : Number(place === 0 ? opens(code) : takes(one, code)),
    );
    new Uint8Array(table.buffer).set(answers, offsetOf(place) + TAKES);
  }
  return table;
}

/** Whatever does nothing here becomes a test of no conditions. */
function simplified({ op, arg }: Instruction, offsetOf: (place: number) => number): [number, number] {
  if (op >= OP.rune) return [OP.rune, 0];
  if (op === OP.alt || op === OP.altMatch) return [OP.alt, offsetOf(arg)];
  if (op === OP.capture && arg < 2 * MOST_GROUPS) return [op, CAPTURES + 4 * arg];
  return op === OP.match || op === OP.fail || op === OP.emptyWidth ? [op, arg] : [OP.emptyWidth, 0];
}

const field: Builder = (offset) => load("i32", i32.add("matcher", offset));
const setField: Builder = (offset, value) => store("i32", i32.add("matcher", offset), value);

export const groupCount = field(GROUP_COUNT);
export const groupStart: Builder = (group) => field(i32.add(CAPTURES, i32.shl(group, 3)));
export const groupEnd: Builder = (group) => field(i32.add(CAPTURES + 4, i32.shl(group, 3)));
export const isUnset: Builder = (group) => i32.eq(groupEnd(group), UNSET);

const isWordByte: Builder = (byte) => any(isLetter(byte), isWithin(byte, "0", "9"), i32.eq(byte, ascii("_")));

/** What holds between the byte before `at` and the one at it. */
const conditionsAt = routine("conditionsAt", {
  params: { text: "i64", at: "i32" },
  locals: integers("before", "after"),
  body: [
    ifElse(i32.ne("at", startOf("text")), [set("before", byteAt(i32.sub("at", 1)))]),
    ifElse(i32.ne("at", endOf("text")), [set("after", byteAt("at"))]),
  ],
  result: any(
    choose(
      i32.eq("at", startOf("text")),
      AT.textStart | AT.lineStart,
      i32.mul(i32.eq("before", NEWLINE), AT.lineStart),
    ),
    choose(
      i32.eq("at", endOf("text")),
      AT.textEnd | AT.lineEnd,
      i32.mul(i32.eq("after", NEWLINE), AT.lineEnd),
    ),
    choose(i32.eq(isWordByte("before"), isWordByte("after")), AT.noWordEdge, AT.wordEdge),
  ),
});

const part = (offset: number) => field(i32.add("step", offset));
const answerOf: Builder = (step) => byteAt(i32.add(i32.add("matcher", TAKES), step), "code");

/** An entry is an instruction and the place to try it at, or else a capture and the value to put back. */
function push(target: Term, value: Term): Code[] {
  return [
    returnIf(i32.ge_u("top", STACK + STACK_BYTES), UNDECIDED),
    setField("top", target),
    setField(i32.add("top", 4), value),
    increase("top", 8),
  ];
}

/** Tries the next place where a match could begin. */
const BEGIN_LATER = [
  set("at", "begin"),
  returnIf(i32.ge_u("at", "end"), REFUSED),
  ...READ_CLASS,
  SEEK_PREFIX,
  set("begin", "at"),
  block("found", [
    whileLoop(i32.lt_u("at", "end"), [...READ_CLASS, leaveIf("found", answerOf(FAIL)), set("begin", "at")]),
  ]),
  set("at", "begin"),
  set("step", field(START)),
];

const POP = [
  increase("top", -8),
  ifElse(
    i32.lt_u(field("top"), STACK),
    [setField(field("top"), field(i32.add("top", 4)))],
    [set("step", field("top")), set("at", field(i32.add("top", 4)))],
  ),
];

const TAKE_CHARACTER = [
  ...READ_CLASS,
  returnIf(i32.eq(answerOf("step"), UNSURE), UNDECIDED),
  set("step", choose(answerOf("step"), part(OUT), FAIL)),
];

const STEPS: readonly (readonly [number, readonly Code[]])[] = [
  [OP.rune, [ifElse(i32.lt_u("at", "end"), TAKE_CHARACTER, [set("step", FAIL)])]],
  [OP.alt, [...push(part(ARGUMENT), "at"), set("step", part(OUT))]],
  [OP.fail, [ifElse(i32.eq("top", STACK), BEGIN_LATER, POP)]],
  [
    OP.capture,
    [...push(part(ARGUMENT), field(part(ARGUMENT))), setField(part(ARGUMENT), "at"), set("step", part(OUT))],
  ],
  [
    OP.emptyWidth,
    [set("step", choose(i32.and(part(ARGUMENT), i32.xor(conditionsAt("text", "at"), -1)), FAIL, part(OUT)))],
  ],
];

const ON_MATCH = [
  setField(CAPTURES, "begin"),
  setField(CAPTURES + 4, "at"),
  setField(BUDGET, "budget"),
  returnIf(1, MATCHED),
];

/** The first match that begins at the address `at` or later. */
export const findMatch = routine("findMatch", {
  params: { text: "i64", at: "i32", matcher: "i32" },
  locals: integers("table", "end", "begin", "step", "top", "code", "budget", "group"),
  body: [
    set("table", i32.add("matcher", field(AUTOMATON))),
    set("end", endOf("text")),
    SEEK_PREFIX,
    whileLoop(i32.le_u("group", groupCount), [
      setField(i32.add(CAPTURES + 4, i32.shl("group", 3)), UNSET),
      increase("group"),
    ]),
    set("begin", "at"),
    set("step", field(START)),
    set("top", STACK),
    set("budget", field(BUDGET)),
    whileLoop(i32.gt_s("budget", 0), [
      increase("budget", -1),
      ...STEPS.reduceRight<readonly Code[]>(
        (others, [op, body]) => [ifElse(i32.eq(part(0), op), body, others)],
        ON_MATCH,
      ),
    ]),
  ],
  result: UNDECIDED,
});

/** A row's first match. The automaton is much quicker to say that there is none. */
export const findFirstMatch = routine("findFirstMatch", {
  params: { text: "i64", matcher: "i32" },
  body: [
    returnIf(i32.eq(runAutomaton("text", i32.add("matcher", field(AUTOMATON))), REFUSED), REFUSED),
    returnIf(i32.gt_u(sizeOf("text"), OUTPUT_BYTES), UNDECIDED),
    setField(BUDGET, i32.mul(i32.add(sizeOf("text"), 8), STEPS_PER_BYTE)),
  ],
  result: findMatch("text", startOf("text"), "matcher"),
});
