/** Puts into words the shortcuts that a table of keys takes for large inputs. `hash` tells the rest. */

import { type DirectIndex, type Indexed, OUTSIDE } from "../../kernels/hash/direct-index.ts";
import type { Unknown } from "../../kernels/hash/known-entries.ts";
import type { Mode } from "../../kernels/hash/probe.ts";
import { NO_ROW } from "../../kernels/move/gather.ts";
import { dictionarySize } from "../../table/dictionary.ts";
import type { Rows } from "../../table/vector.ts";
import { listRows, selectedRows } from "../../table/vector.ts";
import type { LoopArray } from "../../trace/loops/arrays.ts";
import { act, type Statement, whether } from "../../trace/loops/program.ts";
import { pointingAt, setTo } from "../../trace/loops/shapes.ts";
import { everySlot, listedSlots } from "../../trace/loops/walks.ts";
import type { Recorder } from "../../trace/recorder.ts";
import { code, type Sentence, say, strong } from "../../trace/sentence.ts";
import { MARK, type Panel, type StepDraft } from "../../trace/step.ts";
import { formatCount, plural, shorten } from "../../values/wording.ts";
import type { KeyTable } from "../key-table.ts";
import { type Chunk, sliceChunk } from "../operator.ts";
import { HashNarrator, type HashSubject } from "./hash.ts";
import {
  allRowsOf,
  arrival,
  batchPanel,
  chunkRowName,
  chunkStrips,
  columnsIn,
  drawnEntries,
  keysAt,
  marking,
  placesIn,
  textsAt,
} from "./pictures.ts";

/** A loop over some rows that takes each to a place in an array, and finds its number there. */
interface Visit {
  readonly rows: Rows;
  readonly place: { readonly name: string; readonly of: (row: number) => string | number };
  readonly groups: Int32Array;
  /** The rows whose number it finds. By default, all that it visits. */
  readonly answered?: readonly number[];
  /** The array, if it is drawn. */
  readonly array?: Panel;
  readonly body: (place: LoopArray, answer: LoopArray) => Statement[];
}

export class KeyNarrator {
  readonly hash: HashNarrator;

  constructor(
    private readonly recorder: Recorder,
    private readonly table: KeyTable,
    /** Only its keys. */
    private readonly chunk: Chunk,
    private readonly subject: HashSubject,
  ) {
    this.hash = new HashNarrator(recorder, table, chunk, subject);
  }

  private get answerName(): string {
    return this.subject.noun === "key" ? "number" : "group";
  }

  indexed(index: DirectIndex, rows: Rows, mode: Mode, found: Indexed, groups: Int32Array): void {
    const { ranges } = index;
    const [isNew, { names }] = [new Set(found.added), this.chunk];
    const cellOf = (row: number) => (found.places[row] === OUTSIDE ? "outside" : found.places[row]);
    const cells = plural(index.cells.length - 1, "cell");
    const keys =
      names.length === 1
        ? say`${code(shorten(names[0], 40))} is a whole number in a small range, so it`
        : say`The keys are whole numbers in small ranges, so together they make one number, as digits do. That`;
    const formula =
      names.length === 1 ? `key[i] - ${bracketed(ranges[0].least)}` : "the keys of row i, as digits";
    const { noun } = this.subject;
    const array = this.indexPanel(index, rows, found);
    const [[entries], placeOf] = [columnsIn(array), placesIn(array)];
    const outcome = mode === "add" ? `${formatCount(found.added.length)} new` : undefined;
    const sentence = say`${keys} ${strong("indexes an array")} of ${cells} directly. Each cell holds its ${noun}'s number, and nothing is hashed or compared.`;
    this.step({ op: "index", label: "direct index", outcome }, sentence, {
      rows,
      place: { name: "cell", of: cellOf },
      array,
      groups,
      body: (cell, answer) => {
        const claim = whether("index[cell[i]] is empty", ({ i }) => isNew.has(i), [
          act(
            "index[cell[i]] = the next number",
            (turn) => `${turn.write(entries, placeOf(found.places[turn.i]))}`,
          ),
        ]);
        return [setTo(cell, formula), ...(mode === "add" ? [claim] : []), setTo(answer, "index[cell[i]]")];
      },
    });
  }

  private indexPanel({ cells }: DirectIndex, rows: Rows, { places, added }: Indexed): Panel {
    const visited = listRows(rows).filter((row) => places[row] !== OUTSIDE);
    const drawn = drawnEntries(
      cells.length - 1,
      visited.map((row) => places[row]),
    );
    const entries = cells.view().subarray(1);
    const numbers = drawn.map((cell) => entries[cell] - 1);
    const [isClaimed, ifRead] = [
      new Set(added.map((row) => places[row])),
      marking(
        visited.map((row) => places[row]),
        MARK.read,
      ),
    ];
    const markOf = (cell: number) =>
      entries[cell] === 0 ? MARK.skipped : isClaimed.has(cell) ? MARK.written : ifRead(cell);
    const [rowNumbers, slots] = [this.chunk.rowNumbers(), new Map(drawn.map((cell, slot) => [cell, slot]))];
    const batch = visited
      .filter((row) => entries[places[row]] > 0)
      .map((row) => [slots.get(places[row]) ?? 0, rowNumbers[row]] as const);
    return {
      id: "direct index",
      title: "Index",
      subtitle: plural(entries.length, "cell"),
      isContext: true,
      rows: drawn,
      rowsLabel: "cell",
      origins: { ...this.subject.originsOf?.(numbers), batch },
      lines: [
        textsAt(this.answerName, drawn, (cell) => (entries[cell] ? entries[cell] - 1 : ""), markOf),
        keysAt("its key", this.table.keys(), numbers, (number) =>
          number === NO_ROW ? MARK.skipped : MARK.idle,
        ),
      ],
      footer: drawn.length < entries.length ? "Only the cells that this step reads are drawn." : undefined,
    };
  }

  outgrewIndex(): void {
    const { title, span } = this.subject;
    const sentence = say`These keys are spread too far for an array with a cell for each that there could be. So from here on, a ${strong("hash table")} finds them.`;
    const { panels, loop } = arrival(this.chunk);
    const body = [act("widen each key's range to hold row i")];
    const about = { op: "outgrow", label: "too wide to index", title, span, sentence };
    this.recorder.step({ ...about, panels, loop: loop && { walk: loop.walk, body } });
  }

  recalled(rows: Rows, { all, firsts }: Unknown, groups: Int32Array): void {
    const [isUnknown, isFirst] = [new Set(all), new Set(firsts)];
    const entries = plural(dictionarySize(this.chunk.columns[0].dictionary), "entry", "entries");
    const rest =
      firsts.length === 0
        ? "Every entry here has been looked up before."
        : `Here ${plural(firsts.length, "entry is", "entries are")} new, and only the first row with each goes to the hash table.`;
    const sentence = say`The text is a code into a dictionary of ${entries}, so the table ${strong("remembers its answer for each entry")}. ${rest}`;
    this.step(
      { op: "recall", label: "known entries", outcome: `${formatCount(firsts.length)} new` },
      sentence,
      {
        ...this.byCode(rows, groups),
        answered: listRows(rows).filter((row) => !isUnknown.has(row)),
        body: (codes, answer) => [
          setTo(codes, "the code of row i"),
          whether(
            "known[code[i]] has an answer",
            ({ i }) => !isUnknown.has(i),
            [setTo(answer, "known[code[i]]")],
            [
              whether("no earlier row has asked", ({ i }) => isFirst.has(i), [
                act("leave i for the hash table"),
              ]),
            ],
          ),
        ],
      },
    );
  }

  learned({ all }: Unknown, groups: Int32Array): void {
    const sentence = say`The new entries' answers are ${strong("remembered")}, and the ${plural(all.length, "row")} that waited for them can read them.`;
    this.step({ op: "remember", label: "remember entries" }, sentence, {
      ...this.byCode(selectedRows(all), groups),
      body: (codes, answer) => [setTo(codes, "the code of row i"), setTo(answer, "known[code[i]]")],
    });
  }

  /** For one of several keys, which has a table of its own. */
  enterText(index: number, table: KeyTable): KeyNarrator {
    const { title, span } = this.subject;
    const text = sliceChunk(this.chunk, index, index + 1);
    const name = shorten(text.names[0], 40);
    const sentence = say`Few texts recur in ${code(name)}, so a table of its own ${strong("gives each a number")}. That number stands for the text in the key.`;
    this.recorder.enter({
      op: "numberText",
      label: `number ${name}`,
      title,
      span,
      sentence,
      ...arrival(text),
    });
    return new KeyNarrator(this.recorder, table, text, { title, span, noun: "key" });
  }

  leaveText(): void {
    this.recorder.leave();
  }

  private byCode(rows: Rows, groups: Int32Array): Omit<Visit, "body"> {
    const [{ values, isNull }] = this.chunk.columns;
    return {
      rows,
      groups,
      place: { name: "code", of: (row) => (isNull?.[row] ? "NULL" : Number(values[row])) },
    };
  }

  private step(about: Pick<StepDraft, "op" | "label" | "outcome">, sentence: Sentence, visit: Visit): void {
    const { chunk, subject } = this;
    const { rows, place, groups, array, answered = listRows(rows) } = visit;
    const [every, visited] = [allRowsOf(chunk), listRows(rows)];
    const answerOf = (row: number) => (groups[row] === NO_ROW ? "none" : groups[row]);
    const lines = [
      ...chunkStrips(chunk, marking(visited, MARK.read, MARK.skipped)),
      textsAt(place.name, every, place.of, marking(visited, MARK.written, MARK.skipped)),
      textsAt(this.answerName, every, answerOf, marking(answered, MARK.written, MARK.skipped), "answer"),
    ];
    const panel = { ...batchPanel(chunk, lines), focus: true };
    const arrays = columnsIn(panel);
    const [places, answers] = arrays.slice(-2);
    const name = chunkRowName(chunk);
    const walk = pointingAt(
      arrays[0],
      rows.selection ? listedSlots(rows, name, "open") : everySlot(rows.count, name),
    );
    const loop = { walk, body: visit.body(places, answers) };
    this.recorder.step({
      ...about,
      title: subject.title,
      span: subject.span,
      sentence,
      panels: array ? [panel, array] : [panel],
      loop,
    });
  }
}

function bracketed(number: bigint): string {
  return number < 0n ? `(${number})` : String(number);
}
