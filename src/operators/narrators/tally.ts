import type { Limit, SetOperation } from "../../plan/nodes.ts";
import type { Indices } from "../../table/vector.ts";
import { arrayOf } from "../../trace/loops/arrays.ts";
import { addOne } from "../../trace/loops/fold.ts";
import { act, type TurnRun, whether } from "../../trace/loops/program.ts";
import { pointingAt } from "../../trace/loops/shapes.ts";
import { everySlot } from "../../trace/loops/walks.ts";
import type { Recorder } from "../../trace/recorder.ts";
import { say, strong } from "../../trace/sentence.ts";
import type { Mark, Panel } from "../../trace/step.ts";
import { MARK } from "../../trace/step.ts";
import { formatCount, plural } from "../../values/wording.ts";
import type { Chunk } from "../operator.ts";
import type { Counter } from "../tally.ts";
import { pointers } from "./join-build.ts";
import { KeyNarrator } from "./keys.ts";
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
  nameChunkRows,
  placesIn,
  sharedTitle,
  textsAt,
} from "./pictures.ts";

function nameOf(node: SetOperation | Limit): string {
  return node.kind === "limit" ? "LIMIT" : `${node.operator}${node.isAll ? " ALL" : ""}`;
}

function ruleInWords(node: SetOperation | Limit): string {
  if (node.kind === "limit") return "is inside a subquery, so it counts the rows for each outer row apart";
  if (node.operator === "INTERSECT")
    return node.isAll
      ? "keeps a row as often as both sides have it"
      : "keeps one copy of each row that the second side has too";
  return node.isAll
    ? "drops a row once for each time that the second side has it"
    : "keeps one copy of each row that the second side lacks";
}

/** `seen` counts the row itself, and `other` is how many like it the second side has. */
function ruleInCode(node: SetOperation | Limit): string {
  if (node.kind === "limit") return "seen is within OFFSET and LIMIT";
  if (node.operator === "INTERSECT")
    return node.isAll ? "seen <= the second side's count" : "seen = 1 and the second side has it";
  return node.isAll ? "seen > the second side's count" : "seen = 1 and the second side lacks it";
}

export class TallyNarrator {
  readonly keys: KeyNarrator;
  private readonly title: string;

  constructor(
    private readonly recorder: Recorder,
    private readonly node: SetOperation | Limit,
    private readonly counter: Counter,
    private readonly chunk: Chunk,
    role: "count" | "keep",
  ) {
    const { span } = node;
    this.title = sharedTitle(node.kind === "limit" ? "Limit for each key" : "Set operation");
    this.keys = new KeyNarrator(recorder, counter.table, chunk, { title: this.title, noun: "key", span });
    const job =
      role === "count"
        ? "first counts how often its second side has each row"
        : "needs to know which rows are alike";
    recorder.enter({
      op: role === "count" ? "countRows" : "tally",
      title: this.title,
      label: nameOf(node),
      span,
      sentence: say`${nameOf(node)} ${job}, so the rows go through a ${strong("hash table")}. Here NULL counts as equal to NULL.`,
      ...arrival(chunk),
    });
  }

  counted(groups: Int32Array): void {
    const { title, node, recorder } = this;
    const sentence = say`Each row ${strong("adds one")} to the count of its key.`;
    const panel = this.countsPanel(groups, MARK.written);
    const [[, array], placeOf] = [columnsIn(panel), placesIn(panel)];
    const before = (panel.rows ?? []).map((key) => this.counter.counts.otherCount(key));
    for (const key of groups) before[placeOf(key)]--;
    const body = [
      addOne({ code: "count[the key of row i]", array, slotOf: ({ i }) => placeOf(groups[i]) }, before),
    ];
    recorder.step({
      op: "count",
      title,
      label: "count",
      span: node.span,
      sentence,
      panels: [panel],
      loop: { walk: everySlot(groups.length, chunkRowName(this.chunk)), body },
    });
    recorder.leave();
  }

  kept(groups: Int32Array, kept: Indices): void {
    const { title, node, chunk, recorder } = this;
    const rowMark = marking(kept, MARK.read, MARK.missed);
    const lines = [
      ...chunkStrips(chunk, rowMark),
      textsAt(
        "key number",
        allRowsOf(chunk),
        (row) => groups[row],
        () => MARK.read,
      ),
    ];
    const [columns, isKept] = [lines.map((strip) => arrayOf(strip)), new Set(kept)];
    const keeps = (turn: TurnRun) => {
      for (const column of columns) turn.read(column);
      return isKept.has(turn.i);
    };
    recorder.step({
      op: "keep",
      loop: {
        walk: pointingAt(columns[0], everySlot(chunk.rowCount, chunkRowName(chunk))),
        body: [act("seen[the key of row i] += 1"), whether(ruleInCode(node), keeps, [act("keep row i")])],
      },
      title,
      label: "keep",
      outcome: plural(kept.length, "row"),
      span: node.span,
      sentence: say`${nameOf(node)} ${ruleInWords(node)}. That leaves ${strong(nameChunkRows(chunk, kept))}.`,
      panels: [
        { ...batchPanel(chunk, lines), focus: true },
        ...(node.kind === "set" ? [this.countsPanel(groups, MARK.read)] : []),
      ],
    });
    recorder.leave(`${formatCount(chunk.rowCount)} → ${formatCount(kept.length)}`);
  }

  private countsPanel(groups: Int32Array, mark: Mark): Panel {
    const { table, counts } = this.counter;
    const keys = drawnEntries(table.size, groups);
    const numbers = this.chunk.rowNumbers();
    const lines = [
      keysAt("key", table.keys(), keys, () => MARK.idle),
      textsAt("on the second side", keys, (key) => counts.otherCount(key), marking(groups, mark)),
    ];
    return {
      id: "counts",
      title: "Counts",
      focus: mark === MARK.written,
      rows: keys,
      rowsLabel: "key number",
      origins: {
        batch: pointers(allRowsOf(this.chunk), keys, (row) => groups[row]).map(([row, slot]) => [
          slot,
          numbers[row],
        ]),
      },
      lines,
    };
  }
}
