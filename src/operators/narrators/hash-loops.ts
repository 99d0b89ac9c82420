/** The loops of a hash table's rounds. Each goes over the rows that are still open. */

import type { Claims, Mode } from "../../kernels/hash/probe.ts";
import { firstRows, type Indices, selectedRows } from "../../table/vector.ts";
import { arrayOf, type LoopArray, shown, stripsOf } from "../../trace/loops/arrays.ts";
import { act, guard, type Program, type TurnRun, type Walk, when } from "../../trace/loops/program.ts";
import { pointingAt, setTo } from "../../trace/loops/shapes.ts";
import { eachOf, listedSlots } from "../../trace/loops/walks.ts";
import type { Panel } from "../../trace/step.ts";
import type { HashTable } from "../hash-table.ts";
import type { Chunk } from "../operator.ts";
import { chunkRowName, placesIn } from "./pictures.ts";

export class HashLoops {
  private readonly keys: readonly LoopArray[];
  private readonly hash: LoopArray;
  private readonly slot: LoopArray;
  private readonly answer: LoopArray;
  private readonly entries: LoopArray;
  private readonly storedKeys: LoopArray;
  private readonly placeOf: (slot: number) => number;

  constructor(
    private readonly table: HashTable,
    private readonly chunk: Chunk,
    noun: "group" | "key",
    [batch, drawn]: readonly Panel[],
  ) {
    const strips = stripsOf(batch);
    const [hash, slot, answer] = strips.slice(-3);
    const [entries, storedKeys] = stripsOf(drawn);
    this.keys = strips.slice(0, -3).map((strip) => arrayOf(strip));
    this.hash = arrayOf(hash);
    this.slot = arrayOf(slot);
    this.answer = arrayOf(answer, noun === "key" ? "number" : "group");
    this.entries = arrayOf(entries, "table", storedKeys);
    this.storedKeys = arrayOf(storedKeys);
    this.placeOf = placesIn(drawn);
  }

  hashing(open: Indices): Program {
    const { hash, slot, table } = this;
    const scramble = act(
      `hash[i] = scramble(${this.keyCode()})`,
      (turn) => `${this.readKey(turn)} → ${turn.write(hash)}`,
    );
    return { walk: this.walk(open), body: [scramble, setTo(slot, `hash[i] mod ${table.entries.length}`)] };
  }

  sifting(open: Indices, kept: ReadonlySet<number>): Program {
    const hasBits = (turn: TurnRun) => [kept.has(turn.i), `${turn.read(this.hash)}`] as const;
    const body = [
      when(
        "filter has all three bits of hash[i]",
        hasBits,
        [act("i stays open")],
        [setTo(this.answer, "none", "none")],
      ),
    ];
    return { walk: this.walk(open), body };
  }

  claiming(open: Indices, { occupied, unplaced }: Claims, mode: Mode): Program {
    const { answer, entries } = this;
    const [taken, waiting] = [new Set(occupied), new Set(unplaced)];
    const isEmpty = (turn: TurnRun) => {
      const slot = Number(turn.read(this.slot));
      turn.light(entries.strip, this.placeOf(slot));
      return taken.has(turn.i)
        ? ([false, `slot ${slot} is taken`] as const)
        : ([true, `slot ${slot} is empty`] as const);
    };
    const claim = act(`table[slot[i]] = ${answer.name}[i] = the next number`, (turn) => {
      const number = turn.write(answer);
      turn.write(entries, this.placeOf(Number(this.slot.at(turn.i))), number);
      return `${this.readKey(turn)} gets ${number}`;
    });
    const wait = waiting.size > 0 ? [guard("the table is too full", ({ i }) => waiting.has(i))] : [];
    const ifEmpty = mode === "add" ? [...wait, claim] : [setTo(answer, "none", "none")];
    const body = [
      ...(this.table.isSalted ? [act("while table[slot[i]] has another salt: slot[i] += 1")] : []),
      when("table[slot[i]] is empty", isEmpty, ifEmpty, [act("leave i for the loop that compares keys")]),
    ];
    return { walk: this.walk(open), body };
  }

  /** `slotOf` is the slot that each row read. */
  comparing(rows: Indices, collided: ReadonlySet<number>, slotOf: (row: number) => number): Program {
    const { answer, entries, slot, storedKeys } = this;
    const isSame = (turn: TurnRun) => {
      turn.read(slot);
      const stored = shown(turn.read(storedKeys, this.placeOf(slotOf(turn.i))), storedKeys);
      const holds = !collided.has(turn.i);
      turn.light(entries.strip, this.placeOf(slotOf(turn.i)));
      return [holds, `${this.readKey(turn)} ${holds ? "=" : "≠"} ${stored}`] as const;
    };
    const found = act(`${answer.name}[i] = table[slot[i]]`, (turn) => {
      const number = turn.write(answer, turn.i, entries.at(this.placeOf(slotOf(turn.i))));
      return `${answer.name}[${turn.i}] = ${number}`;
    });
    const moveOn = act("slot[i] += 1, and i stays open", (turn) => {
      turn.write(answer);
      return `slot[${turn.i}] = ${turn.write(slot, turn.i, String((slotOf(turn.i) + 1) % this.table.entries.length))}`;
    });
    return {
      walk: this.walk(rows),
      body: [when(`${this.keyCode()} = the key in table[slot[i]]`, isSame, [found], [moveOn])],
    };
  }

  refilling(open: Indices): Program {
    const { table, entries, answer } = this;
    const numbers = table.numbersBySlot();
    const place = act("table[the first free slot from its hash] = i", (turn) => {
      const slot = numbers.indexOf(turn.i + 1);
      turn.write(entries, this.placeOf(slot), String(turn.i));
      return `table[${slot}] = ${turn.i}`;
    });
    const restart = act("each open row starts again at its own hash's slot", (turn) => {
      for (const row of open) turn.write(this.slot, row);
      return "";
    });
    return {
      walk: eachOf(`${answer.name} i so far`, firstRows(table.size), (number) => `${answer.name} ${number}`),
      before: [act(`table = ${table.entries.length} empty slots`)],
      body: [place],
      after: [restart],
    };
  }

  private walk(open: Indices): Walk {
    return pointingAt(this.keys.at(0), listedSlots(selectedRows(open), chunkRowName(this.chunk), "open"));
  }

  private keyCode(): string {
    return this.keys.map(({ name }) => `${name}[i]`).join(", ");
  }

  private readKey(turn: TurnRun): string {
    return this.keys.map((key) => shown(turn.read(key), key)).join(", ");
  }
}
