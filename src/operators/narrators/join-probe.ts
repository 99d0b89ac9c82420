import type { Pairs } from "../../kernels/hash/chains.ts";
import { NO_ROW } from "../../kernels/move/gather.ts";
import type { Join } from "../../plan/nodes.ts";
import type { Probe } from "../../plan/pipeline.ts";
import type { Indices, Rows, Vector } from "../../table/vector.ts";
import { arrayOf, stripsOf } from "../../trace/loops/arrays.ts";
import { type Program, whether } from "../../trace/loops/program.ts";
import { fetchLoop, setTo, type Taken, takeLoop } from "../../trace/loops/shapes.ts";
import { everySlot } from "../../trace/loops/walks.ts";
import type { Recorder } from "../../trace/recorder.ts";
import { capitalized, nameRows, plainText, say, strong } from "../../trace/sentence.ts";
import type { Mark, Panel, StepDraft, Strip } from "../../trace/step.ts";
import { isStrip, MARK } from "../../trace/step.ts";
import { type BatchRange, MAX_SHOWN } from "../../trace/steps.ts";
import { slotRows } from "../../trace/strips.ts";
import { formatCount, plural } from "../../values/wording.ts";
import type { JoinTable } from "../join-build.ts";
import type { Chunk, InputBatch } from "../operator.ts";
import { sliceChunk } from "../operator.ts";
import { chainedRows, joinTitle, nullKeyStep, pointers } from "./join-build.ts";
import { markLoop, padLoop, pairLoop } from "./join-loops.ts";
import { KeyNarrator } from "./keys.ts";
import {
  allRowsOf,
  arrival,
  batchPanel,
  chunkStrips,
  columnsIn,
  drawnEntries,
  marking,
  nameChunkRows,
  placesIn,
  tableStrips,
  textsAt,
  valuesAt,
} from "./pictures.ts";

type Joined = Pick<InputBatch, "rowCount" | "column">;

export class ProbeNarrator {
  readonly lookUp: KeyNarrator;
  private readonly node: Join;
  private readonly keys: Chunk;
  private made = 0;

  constructor(
    private readonly recorder: Recorder,
    private readonly probe: Probe,
    private readonly table: JoinTable,
    private readonly chunk: Chunk,
  ) {
    const { node } = probe;
    this.node = node;
    this.keys = sliceChunk(chunk, 0, node.keys.length);
    this.lookUp = new KeyNarrator(recorder, table.keys, this.keys, {
      title: joinTitle(node),
      noun: "key",
      originsOf: (keys) => ({ stored: chainedRows(table, keys) }),
      span: node.span,
    });
    const stored = plural(table.rows.rowCount, "stored row");
    const how =
      node.keys.length > 0
        ? say`${strong("looks up its key")} among the ${stored}`
        : say`is ${strong("paired with every one")} of the ${stored}`;
    recorder.enter({
      ...this.about("probe", "look for matches"),
      sentence: say`The join's other side streams past, and is never stored. Each of its rows ${how}.`,
      ...arrival(
        chunk,
        node.keys.length > 0 ? this.keys : chunk,
        this.storedPanel([], () => MARK.idle),
      ),
    });
  }

  private about(op: string, label: string, outcome?: string) {
    return { op, title: joinTitle(this.node), label, outcome, span: this.node.span };
  }

  leftOut(withKeys: Rows): void {
    this.recorder.step(nullKeyStep(this.node, this.chunk, withKeys, "such a row is not even looked up"));
  }

  followed({ left, right }: Pairs): void {
    const pairs = allRowsOf({ rowCount: left.length }).filter((pair) => right[pair] !== NO_ROW);
    if (pairs.length === 0) return;
    const real = {
      left: Int32Array.from(pairs, (pair) => left[pair]),
      right: Int32Array.from(pairs, (pair) => right[pair]),
    };
    const [hasKeys, hasCheck] = [this.node.keys.length > 0, this.probe.check !== undefined];
    const how = hasKeys
      ? say`Each row that found its key ${strong("follows that key's chain")}, and is paired with every stored row on it.`
      : say`Each row is paired with ${strong("every stored row")} in turn.`;
    const next = hasCheck ? " The join's condition has yet to check them." : " No value has moved yet.";
    const stored = this.storedPanel(real.right, marking(real.right, MARK.read));
    const panels = [
      batchPanel(this.chunk, chunkStrips(hasKeys ? this.keys : this.chunk, marking(real.left, MARK.read))),
      this.pairsPanel(real, () => MARK.written),
      stored,
    ];
    this.recorder.step({
      ...this.about("followChains", hasKeys ? "follow chains" : "list pairs", plural(pairs.length, "pair")),
      sentence: say`${how} Here that makes ${plural(pairs.length, "pair")} of row numbers, for ${nameChunkRows(this.chunk, new Set(real.left))}.${next}`,
      panels: panels.filter(({ lines }) => lines.length > 0),
      loop: pairLoop(this.chunk, real, hasKeys, panels),
      flows: [
        {
          from: "right row",
          to: "stored 0",
          kind: "pointer" as const,
          pairs: pointers([...real.right], stored.rows ?? [], Number),
        },
      ].filter(() => stored.lines.some((line) => isStrip(line) && line.id === "stored 0")),
      isSignature: hasKeys,
    });
  }

  padded(pairs: Pairs): void {
    const alone = pairs.left.filter((_, pair) => pairs.right[pair] === NO_ROW);
    const [has, stays] = alone.length === 1 ? ["has", "stays"] : ["have", "stay"];
    const why =
      this.node.type === "single"
        ? "A subquery with no row stands for NULL"
        : `A ${this.node.type.toUpperCase()} JOIN loses no row of the batch`;
    const panel = this.pairsPanel(pairs, (pair) => (pairs.right[pair] === NO_ROW ? MARK.written : MARK.idle));
    this.recorder.step({
      ...this.about("pad", "pad with NULL", plural(alone.length, "row")),
      sentence: say`${capitalized(nameChunkRows(this.chunk, alone))} ${has} no match. ${why}, so ${alone.length === 1 ? "it" : "they"} ${stays}, ${strong("with NULL")} for everything from the stored side.`,
      panels: [panel],
      loop: padLoop(pairs, panel),
    });
  }

  gathered(pairs: Pairs, batch: Joined): void {
    this.made += batch.rowCount;
    if (batch.rowCount === 0) return;
    const { chunk, probe, table } = this;
    const keyCount = this.node.keys.length;
    const left = sliceChunk(chunk, keyCount, keyCount + probe.leftCount);
    const stored = this.storedPanel(pairs.right, () => MARK.idle);
    const joined = joinedPanel(probe, batch);
    // Each list of row numbers stands above the columns that it gathers.
    const listed = this.pairsPanel(pairs, () => MARK.read);
    const [leftRows, rightRows] = stripsOf(listed);
    const lines = [
      leftRows,
      ...joined.lines.slice(0, probe.leftCount),
      rightRows,
      ...joined.lines.slice(probe.leftCount),
    ];
    const sides = [
      batchPanel(chunk, chunkStrips(left, marking(pairs.left, MARK.read))),
      { ...stored, lines: tableStrips(table.rows, stored.rows ?? [], marking(pairs.right, MARK.read)) },
    ];
    const [[lefts, rights], placeOf] = [sides.map(columnsIn), placesIn(stored)];
    const columns = columnsIn(joined).map(
      (out, index): Taken =>
        index < probe.leftCount
          ? { out, source: lefts[index], indices: arrayOf(leftRows), slotAt: (pair) => pairs.left[pair] }
          : {
              out,
              source: rights[index - probe.leftCount],
              indices: arrayOf(rightRows),
              slotAt: (pair) => placeOf(pairs.right[pair]),
            },
    );
    this.recorder.step({
      ...this.about("gather", "fetch the values", plural(batch.rowCount, "row")),
      sentence: say`Only now do values move. Each column is ${strong("gathered")} by one of the two lists of row numbers, which makes a batch of ${plural(batch.rowCount, "joined row")}.`,
      panels: [...sides, { ...joined, fromRows: listed.fromRows, origins: listed.origins, lines }].filter(
        (panel) => panel.lines.length > 0,
      ),
      loop: joinedLoop(batch, columns),
    });
  }

  marked(mark: Vector): void {
    const found = allRowsOf(this.chunk).filter((row) => mark.values[row]);
    this.made = this.chunk.rowCount;
    const panel = this.markPanel(mark, () => MARK.written);
    this.recorder.step({
      ...this.about("mark", "mark matches", `${formatCount(found.length)} TRUE`),
      sentence: say`The subquery only asks whether there is a match, so no row is repeated or dropped. Each gets a ${strong("mark")}, which is TRUE for ${nameChunkRows(this.chunk, found)}.`,
      panels: [panel],
      loop: markLoop(this.chunk, panel, (marks) => setTo(marks, "whether row i has a match")),
    });
  }

  doubted(mark: Vector): void {
    const unknown = allRowsOf(this.chunk).filter((row) => mark.isNull?.[row]);
    const who = nameChunkRows(this.chunk, unknown);
    const panel = this.markPanel(mark, marking(unknown, MARK.written));
    const cause = this.table.hasNullKey
      ? say`The subquery gave a ${strong("NULL, which might be any value")}`
      : say`A ${strong("NULL might be any value")}, even one in the subquery`;
    this.recorder.step({
      ...this.about("nullMark", "NULL makes it UNKNOWN", plural(unknown.length, "row")),
      sentence: say`${cause}. So for ${who}, finding no match proves nothing: IN is UNKNOWN, and so is NOT IN, which lets no such row through.`,
      panels: [panel],
      loop: markLoop(this.chunk, panel, (marks) =>
        whether("row i has no match, and a NULL leaves that open", ({ i }) => marks.at(i) === null, [
          setTo(marks, "UNKNOWN", null),
        ]),
      ),
      isSignature: true,
    });
  }

  leave(): void {
    this.recorder.leave(`${formatCount(this.chunk.rowCount)} → ${formatCount(this.made)}`);
  }

  private markPanel(mark: Vector, markOf: (row: number) => Mark): Panel {
    const lines = [
      ...chunkStrips(this.keys, () => MARK.read),
      valuesAt("mark", mark, allRowsOf(this.chunk), markOf),
    ];
    return { ...batchPanel(this.chunk, lines), focus: true };
  }

  private pairsPanel({ left, right }: Pairs, markOf: (pair: number) => Mark): Panel {
    const numbers = this.chunk.rowNumbers();
    const pairs = allRowsOf({ rowCount: left.length });
    const lines = [
      textsAt("batch row", pairs, (pair) => numbers[left[pair]], markOf, "left row"),
      textsAt(
        "stored row",
        pairs,
        (pair) => (right[pair] === NO_ROW ? "none" : right[pair]),
        markOf,
        "right row",
      ),
    ];
    return {
      id: "pairs",
      title: "Pairs",
      focus: true,
      rows: pairs,
      rowsLabel: "pair",
      fromRows: pairs.map((pair) => numbers[left[pair]]),
      origins: { stored: slotRows(right) },
      lines,
    };
  }

  private storedPanel(involved: Iterable<number>, markOf: (row: number) => Mark): Panel {
    return storedPanel(this.node, this.table, involved, markOf);
  }
}

function storedPanel(
  { keys }: Join,
  { rows, chains }: JoinTable,
  involved: Iterable<number>,
  markOf: (row: number) => Mark,
): Panel {
  const drawn = drawnEntries(rows.rowCount, involved);
  const { next } = chains.view();
  const chain = textsAt(
    "next row",
    drawn,
    (row) => ((next[row] ?? NO_ROW) === NO_ROW ? "end" : next[row]),
    markOf,
    "stored 0",
  );
  const columns = tableStrips(rows, drawn, markOf, keys.length > 0 ? undefined : "stored");
  const lines: Strip[] = drawn.length === 0 ? [] : keys.length > 0 ? [chain, ...columns] : columns;
  return {
    id: "stored rows",
    title: "Stored rows",
    isContext: true,
    subtitle: `${formatCount(rows.rowCount)} in all`,
    rows: drawn,
    rowsLabel: "stored row",
    origins: { stored: slotRows(drawn) },
    lines,
  };
}

function joinedPanel({ fields }: Probe, batch: Joined): Panel {
  const rows = allRowsOf(batch);
  const lines = fields
    .slice(0, MAX_SHOWN)
    .map(({ name }, index) => valuesAt(name, batch.column(index), rows, () => MARK.written));
  return { id: "joined rows", title: "Joined rows", focus: true, rows, rowsLabel: "pair", lines };
}

export function checkPurpose(node: Join, count: number): BatchRange["purpose"] {
  return {
    title: joinTitle(node),
    source: undefined,
    sentence: say`The join's condition has yet to pass ${plural(count, "pair")}. So each ${strong("pair becomes a row")} of a batch, which the engine filters like any other.`,
    loop: fetchLoop(
      everySlot(count, (pair) => `pair ${pair}`),
      "the columns of both rows of pair i",
    ),
  };
}

function joinedLoop({ rowCount }: Joined, columns: readonly Taken[]): Program {
  return takeLoop(
    everySlot(rowCount, (pair) => `pair ${pair}`),
    "rows",
    columns,
  );
}

export function unmatchedStep(probe: Probe, table: JoinTable, unmatched: Indices, batch: Joined): StepDraft {
  const { node } = probe;
  const who = plainText(nameRows([...unmatched])).replace(/rows?/, "stored $&");
  const joined = { ...joinedPanel(probe, batch), origins: { stored: slotRows(unmatched) } };
  const columns = columnsIn(joined).map((out): Taken => ({ out, slotAt: () => NO_ROW }));
  return {
    op: "pad",
    title: joinTitle(node),
    label: "unmatched stored rows",
    outcome: plural(unmatched.length, "row"),
    span: node.span,
    sentence: say`The other side has ended, and nothing matched ${who}. A ${node.type.toUpperCase()} JOIN loses no stored row, so each comes out now, ${strong("with NULL")} for the other side.`,
    panels: [storedPanel(node, table, unmatched, marking(unmatched, MARK.read)), joined],
    loop: joinedLoop(batch, columns),
  };
}
