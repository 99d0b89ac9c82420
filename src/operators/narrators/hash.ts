/** Puts a hash table's rounds into words. The table in the picture is read from the real one. */

import type { Claims, Mode, Probes } from "../../kernels/hash/probe.ts";
import { NO_ROW } from "../../kernels/move/gather.ts";
import { type Indices, listRows, type Rows } from "../../table/vector.ts";
import type { Program } from "../../trace/loops/program.ts";
import type { Recorder } from "../../trace/recorder.ts";
import type { Sentence } from "../../trace/sentence.ts";
import { capitalized, code, say, strong } from "../../trace/sentence.ts";
import type { Flow, Mark, Origins, Panel } from "../../trace/step.ts";
import { MARK, type StepDraft } from "../../trace/step.ts";
import type { Span } from "../../values/errors.ts";
import { formatCount, plural, shorten } from "../../values/wording.ts";
import type { HashTable } from "../hash-table.ts";
import type { KeyTable } from "../key-table.ts";
import type { Chunk } from "../operator.ts";
import { HashLoops } from "./hash-loops.ts";
import {
  allRowsOf,
  batchPanel,
  chunkStrips,
  drawnEntries,
  keyReader,
  keysAt,
  nameChunkRows,
  textsAt,
} from "./pictures.ts";

export interface HashSubject {
  readonly title: string;
  /** What a key's number is called. */
  readonly noun: "group" | "key";
  readonly span: Span;
  /** The rows that these keys stand for, from before this batch. */
  readonly originsOf?: (keys: readonly number[]) => Origins;
}

/** What a step did to each row that it visited. */
interface Visit {
  readonly settled?: Indices;
  /** Settled without reading a slot. */
  readonly ruledOut?: Indices;
  readonly waiting?: Indices;
  readonly collided?: Indices;
  /** The slot that each of the rows read. */
  readonly slotOf?: (row: number) => number;
  readonly writesSlots?: boolean;
}

type Picture = Pick<StepDraft, "panels" | "flows" | "loop">;

export class HashNarrator {
  private round = 0;
  /** The rows whose answer is final. */
  private readonly settled = new Set<number>();
  private looked = new Set<number>();
  /** The rows that the next round will visit, in its order. */
  private open: Indices = new Int32Array(0);
  /** Known from the first step on. */
  private table!: HashTable;
  /** The slot that each row read last, or will read first. The table keeps no such list. */
  private readonly slots: number[] = [];

  constructor(
    private readonly recorder: Recorder,
    private readonly keyTable: KeyTable,
    /** Only its keys. */
    private readonly chunk: Chunk,
    private readonly subject: HashSubject,
  ) {}

  hashed(table: HashTable, batch: Probes, looked: Rows): void {
    const rows = Int32Array.from(listRows(looked));
    this.table = table;
    this.goHome(batch, rows);
    this.looked = new Set(rows);
    this.open = rows.slice();
    if (rows.length === 0) return;
    const { names } = this.chunk;
    const keys =
      names.length === 1
        ? say`Each row's ${code(shorten(names[0], 40))} is`
        : say`The ${names.length} values of each row's key are`;
    const sentence = say`${keys} scrambled into a number, its ${strong("hash")}, which picks one of the table's ${formatCount(this.table.entries.length)} slots. Equal keys always pick the same one.`;
    this.step(
      "hash",
      "hash",
      undefined,
      sentence,
      this.withLoop(this.picture(batch, { waiting: rows }, "hash"), (loops) => loops.hashing(rows)),
    );
  }

  sifted(batch: Probes, kept: Rows): void {
    const [asked, mayBeThere] = [this.open, new Set(listRows(kept))];
    const absent = asked.filter((row) => !mayBeThere.has(row));
    this.open = Int32Array.from(mayBeThere);
    for (const row of absent) this.settled.add(row);
    const sentence = say`Most rows so far found no key, and the table is too large for the cache. So each asks a small ${strong("Bloom filter")} first, where every stored key has set three bits. That rules out ${plural(absent.length, "row")}.`;
    this.step(
      "sift",
      "Bloom filter",
      `${formatCount(asked.length)} → ${formatCount(kept.count)}`,
      sentence,
      this.withLoop(this.picture(batch, { ruledOut: absent, waiting: this.open }), (loops) =>
        loops.sifting(asked, mayBeThere),
      ),
    );
  }

  claimed(batch: Probes, round: Claims, mode: Mode): void {
    const { claimed, occupied, unplaced } = round;
    this.round++;
    const ended = mode === "add" ? claimed : this.open.filter((row) => batch.groups[row] === NO_ROW);
    this.findSlots(batch, [...ended, ...occupied]);
    for (const row of ended) this.settled.add(row);
    if (ended.length === 0) return;
    const who = capitalized(nameChunkRows(this.chunk, ended));
    const [finds, claims, its] =
      ended.length === 1 ? ["finds", "claims it", "its"] : ["each find", "claim it", "their"];
    const taken =
      occupied.length === 0
        ? ""
        : say` For ${nameChunkRows(this.chunk, occupied)} the slot is taken, so the keys must be compared.`;
    const waits =
      unplaced.length === 0
        ? ""
        : say` ${capitalized(nameChunkRows(this.chunk, unplaced))} must wait for the table to grow.`;
    const salt = this.table.isSalted
      ? " Each slot keeps a few more bits of its key's hash, its salt, and a row passes any slot whose salt is not its own."
      : "";
    const sentence =
      mode === "add"
        ? say`${who} ${finds} an empty slot and ${strong(claims)} for a new ${this.subject.noun}.${taken}${waits}${salt}`
        : say`${who} ${finds} an empty slot, so ${its} key is ${strong("not in the table")}.${taken}${salt}`;
    const visit = {
      settled: ended,
      waiting: occupied,
      slotOf: (row: number) => this.slots[row],
      writesSlots: mode === "add",
    };
    const [op, label] = mode === "add" ? ["claim", "claim empty slots"] : ["miss", "find empty slots"];
    this.step(
      op,
      label,
      plural(ended.length, "row"),
      sentence,
      this.withLoop(this.picture(batch, visit), (loops) => loops.claiming(this.open, round, mode)),
    );
  }

  compared(batch: Probes, rows: Indices, collided: Indices): void {
    const hit = new Set(collided);
    this.open = collided.slice();
    const found = rows.filter((row) => !hit.has(row));
    for (const row of found) this.settled.add(row);
    const read = [...this.slots];
    const slotOf = (row: number) => read[row];
    for (const row of collided) this.slots[row] = batch.slots[row];
    const { noun } = this.subject;
    const matches =
      found.length === 0
        ? []
        : say`${capitalized(nameChunkRows(this.chunk, found))} ${found.length === 1 ? "finds its" : "find their"} own ${noun} in the slot.${collided.length > 0 ? " " : ""}`;
    const sentence = say`${matches}${collided.length === 0 ? [] : this.collision(batch, collided, slotOf)}`;
    const outcome =
      collided.length > 0
        ? `${formatCount(collided.length)} collide${collided.length === 1 ? "s" : ""}`
        : `${formatCount(found.length)} found`;
    this.step(
      "compare",
      "compare keys",
      outcome,
      sentence,
      this.withLoop(this.picture(batch, { settled: found, collided, slotOf }), (loops) =>
        loops.comparing(rows, hit, slotOf),
      ),
      collided.length > 0,
    );
  }

  private collision(batch: Probes, collided: Indices, slotOf: (row: number) => number): Sentence {
    const [row] = collided;
    const owner = keyReader(this.keyTable.keys())(this.table.numbersBySlot()[slotOf(row)] - 1);
    const own = keyReader(this.chunk.columns)(row);
    const quoted = (key: string) => code(shorten(this.chunk.columns.length > 1 ? `(${key})` : key, 24));
    const why = say`slot ${slotOf(row)} holds the key ${quoted(owner)}, not ${quoted(own)}`;
    const who = capitalized(nameChunkRows(this.chunk, collided));
    return collided.length === 1
      ? say`${strong(say`${who} collides`)}: ${why}. Only that row goes round again, to try slot ${batch.slots[row]}.`
      : say`${strong(say`${who} collide`)}: for the first, ${why}. Only those rows go round again, each to try its next slot.`;
  }

  rebuilt(batch: Probes, open: Indices, hasGrown: boolean): void {
    const { length } = this.table.entries;
    const again = say`${capitalized(nameChunkRows(this.chunk, open))} start${open.length === 1 ? "s" : ""} again.`;
    const sentence = hasGrown
      ? say`A fuller table would collide too often, so it ${strong(`grows to ${formatCount(length)} slots`)}, and every ${this.subject.noun} is put in afresh. ${again}`
      : say`These keys collide far more than chance allows, so the table ${strong("changes its hash")} and is filled afresh. ${again}`;
    this.open = open.slice();
    this.goHome(batch, open);
    this.step(
      hasGrown ? "grow" : "rehash",
      hasGrown ? "grow the table" : "change the hash",
      plural(length, "slot"),
      sentence,
      this.withLoop(this.picture(batch, { waiting: open }, "table"), (loops) => loops.refilling(open)),
    );
  }

  private goHome({ hashes }: Probes, rows: Indices): void {
    for (const row of rows) this.slots[row] = hashes[row] & (this.table.entries.length - 1);
  }

  /** A row may have passed slots for their salt. It stopped at the one that has its number, or at an empty one. */
  private findSlots({ groups }: Probes, rows: readonly number[]): void {
    const numbers = this.table.numbersBySlot();
    for (const row of rows)
      while (numbers[this.slots[row]] !== groups[row] + 1)
        this.slots[row] = (this.slots[row] + 1) % numbers.length;
  }

  private step(
    op: string,
    label: string,
    outcome: string | undefined,
    sentence: Sentence,
    picture: Picture,
    isSignature?: boolean,
  ): void {
    const { title, span } = this.subject;
    const inRound =
      this.round > 1 && op !== "grow" && op !== "rehash"
        ? `round ${this.round}: ${label.split(" ")[0]}`
        : label;
    this.recorder.step({ op, title, label: inRound, outcome, span, sentence, ...picture, isSignature });
  }

  /** `keys` is what each drawn slot holds. */
  private originsOf({ groups }: Probes, keys: readonly number[]): Origins {
    const numbers = this.chunk.rowNumbers();
    const places = new Map(keys.map((key, place) => [key, place]));
    const batch = [...this.settled].flatMap((row) => {
      const place = groups[row] === NO_ROW ? undefined : places.get(groups[row]);
      return place === undefined ? [] : [[place, numbers[row]] as const];
    });
    return { ...this.subject.originsOf?.(keys), batch };
  }

  private withLoop(picture: Picture, choose: (loops: HashLoops) => Program): Picture {
    return {
      ...picture,
      loop: choose(new HashLoops(this.table, this.chunk, this.subject.noun, picture.panels)),
    };
  }

  private picture(batch: Probes, visit: Visit, written?: "hash" | "table"): Picture {
    const { chunk, table, looked } = this;
    const numbers = table.numbersBySlot();
    // Beside keys that are numbers themselves, a bare "key" would be taken for one of them.
    const noun = this.subject.noun === "key" ? "key number" : "group";
    const [settled, waiting, collided] = [visit.settled, visit.waiting, visit.collided].map(
      (rows) => new Set(rows),
    );
    const [rows, ruledOut] = [allRowsOf(chunk), new Set(visit.ruledOut)];
    const isVisited = (row: number) =>
      settled.has(row) || ruledOut.has(row) || waiting.has(row) || collided.has(row);
    const rowMark = (visited: Mark) => (row: number) =>
      !looked.has(row) ? MARK.skipped : isVisited(row) ? visited : MARK.idle;
    const answerMark = (row: number): Mark => {
      if (collided.has(row)) return MARK.missed;
      if (!this.settled.has(row)) return MARK.skipped;
      return settled.has(row) || ruledOut.has(row) ? MARK.written : MARK.idle;
    };
    const answer = (row: number) =>
      collided.has(row) ? "?" : batch.groups[row] === NO_ROW ? "none" : batch.groups[row];
    const nextSlot = (row: number) => this.slots[row] ?? 0;
    const { slotOf = nextSlot } = visit;
    // Growing moves the keys, so the slot that an earlier row found means nothing now.
    const slotMark = (row: number) =>
      collided.has(row)
        ? MARK.written
        : written && isVisited(row)
          ? MARK.written
          : isVisited(row)
            ? MARK.read
            : MARK.skipped;
    const slots = textsAt("slot", rows, nextSlot, slotMark, "slot");
    const lines = [
      ...chunkStrips(chunk, rowMark(MARK.read)),
      textsAt(
        "hash",
        rows,
        (row) => `…${((looked.has(row) ? batch.hashes[row] : 0) & 0xff).toString(16).padStart(2, "0")}`,
        rowMark(written === "hash" ? MARK.written : MARK.idle),
      ),
      { ...slots, before: rows.map((row) => String(slotOf(row))) },
      textsAt(noun, rows, answer, answerMark, "answer"),
    ];

    const read = [...settled, ...collided, ...(visit.slotOf ? [] : waiting)];
    const drawn = drawnEntries(numbers.length, read.map(slotOf));
    const [touched, wrong] = [settled, collided].map((some) => new Set([...some].map(slotOf)));
    const tableMark = (slot: number): Mark => {
      if (numbers[slot] === 0) return touched.has(slot) ? MARK.read : MARK.skipped;
      if (written === "table" || (visit.writesSlots && touched.has(slot))) return MARK.written;
      return touched.has(slot) || wrong.has(slot) ? MARK.read : MARK.idle;
    };
    const groups = drawn.map((slot) => (numbers[slot] === 0 ? NO_ROW : numbers[slot] - 1));
    const tablePanel: Panel = {
      id: "hash table",
      title: "Hash table",
      subtitle: `${plural(numbers.length, "slot")}, ${formatCount(table.size)} in use`,
      focus: written === "table",
      isContext: true,
      rows: drawn,
      rowsLabel: "slot",
      origins: this.originsOf(batch, groups),
      lines: [
        textsAt(noun, drawn, (slot) => (numbers[slot] ? numbers[slot] - 1 : ""), tableMark, "table"),
        keysAt("its key", this.keyTable.keys(), groups, (group) =>
          group === NO_ROW ? MARK.skipped : MARK.idle,
        ),
      ],
      footer: drawn.length < numbers.length ? "Only the slots that this step reads are drawn." : undefined,
    };
    const places = new Map(drawn.map((slot, place) => [slot, place]));
    const flowOfRows = (some: Set<number>, isMiss?: boolean): Flow => ({
      from: "answer",
      to: "table",
      pairs: [...some].map((row) => [row, places.get(slotOf(row)) ?? 0] as const),
      kind: isMiss ? "miss" : "pointer",
    });
    const flows = visit.slotOf ? [flowOfRows(settled), flowOfRows(collided, true)] : [];
    return { panels: [{ ...batchPanel(chunk, lines), focus: written !== "table" }, tablePanel], flows };
  }
}
