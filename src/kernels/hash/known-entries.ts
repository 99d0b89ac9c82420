import { type Dictionary, dictionarySize } from "../../table/dictionary.ts";
import type { Indices, Rows, Vector } from "../../table/vector.ts";
import { selectedRows } from "../../table/vector.ts";
import { codesOf, entryNumbers } from "../compute/per-entry.ts";
import type { Memory } from "../memory/memory.ts";
import { StateArray } from "../memory/state-array.ts";
import { lookUp } from "../move/look-up.ts";
import { type Code, i32, ifElse, not, set } from "../wasm/code.ts";
import {
  type Arguments,
  changed,
  integers,
  listRow,
  numberAt,
  RowLoop,
  runKernel,
  setNumber,
} from "../wasm/named.ts";
import { slotsOf } from "./column.ts";
import { ColumnReader } from "./column-reader.ts";

/** A cell is 0 until its entry is asked about, and holds the answer plus this once it has one. */
const ANSWERED = 2;
const ASKED = -1;

/** The rows whose entry has no answer yet. */
export interface Unknown {
  readonly all: Indices;
  /** The first with each entry. */
  readonly firsts: Indices;
}

const NONE_UNKNOWN: Unknown = { all: new Int32Array(0), firsts: new Int32Array(0) };
const MAX_TABULATED = 1024;

/** Remembers a number for each entry of a dictionary, and one for NULL, so that no text is looked up twice. */
export class KnownEntries {
  private dictionary?: Dictionary;
  readonly cells: StateArray<Int32Array>;
  /** Each entry's number and then NULL's, once no entry of a short dictionary is left to ask about. */
  private answers?: Int32Array;

  constructor(private readonly memory: Memory) {
    this.cells = new StateArray(memory, Int32Array);
  }

  /** Writes the numbers that it has into `groups`. It forgets them when another dictionary comes. */
  recall(text: Vector, rows: Rows, groups: Int32Array): Unknown {
    if (text.dictionary !== this.dictionary) this.startOn(text.dictionary);
    this.cells.extend(dictionarySize(text.dictionary) + 1);
    const { batch } = this.memory;
    if (
      this.answers?.length === this.cells.length &&
      !text.isRepeating &&
      (!text.isNull || this.cells.view()[0] > 0)
    ) {
      lookUp(batch, "i32", this.answers, entryNumbers(batch, text, codesOf(text), rows), rows, groups);
      return NONE_UNKNOWN;
    }
    const [all, firsts] = [batch.allocate(Int32Array, rows.count), batch.allocate(Int32Array, rows.count)];
    const counts = batch.allocate(Int32Array, 1).fill(0);
    const lists = { all: changed(all), firsts: changed(firsts), counts: changed(counts) };
    const unknownCount = this.visit("recall", text, rows, { groups: changed(groups), ...lists });
    return { all: all.subarray(0, unknownCount), firsts: firsts.subarray(0, counts[0]) };
  }

  /** `groups` has the answers for the first rows, and gets them for the others. */
  learn(text: Vector, { all, firsts }: Unknown, groups: Int32Array): void {
    this.visit("learn", text, selectedRows(firsts), { groups });
    this.visit("answer", text, selectedRows(all), { groups: changed(groups) });
    const cells = this.cells.view();
    if (cells.length > MAX_TABULATED || cells.includes(0, 1)) return;
    this.answers = Int32Array.of(...cells.subarray(1), cells[0] || ANSWERED).map((cell) => cell - ANSWERED);
  }

  private startOn(dictionary: Dictionary): void {
    this.dictionary = dictionary;
    this.answers = undefined;
    this.cells.free();
  }

  private visit(job: keyof typeof JOBS, text: Vector, rows: Rows, rest: Arguments): number {
    const [codes, loop] = [new ColumnReader("codes", slotsOf(text)), new RowLoop(rows)];
    const args = { loop, codes, cells: this.cells, ...rest };
    return runKernel(this.memory, `entries ${job} ${loop.shape} ${codes.shape}`, args, () => {
      const cell = i32.and(i32.add(codes.value("row"), 1), i32.sub(codes.isNull("row"), 1));
      const locals = integers("cell", "known", "allCount", "firstCount");
      return { locals, body: [loop.each([set("cell", cell), ...JOBS[job]])], result: "allCount" };
    });
  }
}

const ANSWER: Code[] = [
  set("known", numberAt("cells", "cell")),
  setNumber("groups", "row", i32.sub("known", ANSWERED)),
];

const JOBS = {
  recall: [
    ...ANSWER,
    ifElse(i32.le_s("known", 0), [
      ...listRow("all", "allCount"),
      ...listRow("firsts", "firstCount", not("known")),
      setNumber("cells", "cell", ASKED),
      setNumber("counts", 0, "firstCount"),
    ]),
  ],
  learn: [setNumber("cells", "cell", i32.add(numberAt("groups", "row"), ANSWERED))],
  answer: ANSWER,
};
