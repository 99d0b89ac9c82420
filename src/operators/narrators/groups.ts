import { NO_ROW } from "../../kernels/move/gather.ts";
import type { Aggregate } from "../../plan/nodes.ts";
import type { Table } from "../../table/table.ts";
import { valueReader } from "../../table/vector.ts";
import { arrayName, arrayOf, type LoopArray, vectorArray } from "../../trace/loops/arrays.ts";
import { addOne, combineInto, runningName, type State } from "../../trace/loops/fold.ts";
import type { Statement, TurnRun } from "../../trace/loops/program.ts";
import { nullTest, pointingAt, takeLoop } from "../../trace/loops/shapes.ts";
import { everySlot, rowName } from "../../trace/loops/walks.ts";
import type { Recorder } from "../../trace/recorder.ts";
import { allRows, code, say, strong } from "../../trace/sentence.ts";
import type { Mark, Origins, Panel, StepDraft, Strip } from "../../trace/step.ts";
import { MARK } from "../../trace/step.ts";
import { slotRows } from "../../trace/strips.ts";
import { formatValue } from "../../values/text-form.ts";
import type { Value } from "../../values/types.ts";
import { formatCount, plural, shorten } from "../../values/wording.ts";
import type { HashAggregate } from "../hash-aggregate.ts";
import type { KeyTable, Numbering } from "../key-table.ts";
import type { Chunk } from "../operator.ts";
import { sliceChunk } from "../operator.ts";
import { seenPairs } from "./distinct.ts";
import { KeyNarrator } from "./keys.ts";
import {
  allRowsOf,
  arrival,
  batchPanel,
  chunkRowName,
  drawnEntries,
  MAX_COLUMNS,
  marking,
  marksFor,
  nameChunkRows,
  sharedTitle,
  tableStrips,
  textsAt,
  valuesAt,
} from "./pictures.ts";

const TITLE = sharedTitle("Hash aggregation");

export class GroupNarrator {
  readonly keys?: KeyNarrator;
  private readonly known: number;
  /** For each aggregate, the drawn groups' states before the update. */
  private before: readonly { cells: readonly (string | null)[]; counts: number[]; totals: Value[] }[] = [];
  /** For each DISTINCT aggregate. */
  private readonly pairs: (readonly [KeyTable, Numbering] | undefined)[] = [];

  constructor(
    private readonly recorder: Recorder,
    private readonly operator: HashAggregate,
    private readonly chunk: Chunk,
  ) {
    const { node, table } = operator;
    const { keys, aggregates, span } = node;
    this.known = table.size;
    if (keys.length === 0) return;
    const keyColumns = sliceChunk(chunk, 0, keys.length);
    this.keys = new KeyNarrator(recorder, table, keyColumns, {
      title: TITLE,
      noun: "group",
      span,
      originsOf: (groups) => this.originsOf(groups, this.known),
    });
    const purpose =
      aggregates.length > 0
        ? "Each row must find its group."
        : "Only the first of each set of equal rows is kept.";
    recorder.enter({
      op: "group",
      title: TITLE,
      label: aggregates.length > 0 ? "GROUP BY" : "DISTINCT",
      span,
      sentence: say`${purpose} A ${strong("hash table")} remembers every key so far, and ${allRows(chunk.rowCount)} of this batch ${chunk.rowCount === 1 ? "is" : "are"} looked up in it together.`,
      ...arrival(chunk, keyColumns),
    });
  }

  beforeUpdate(groups: Int32Array): void {
    const [drawn, { states, node }] = [this.drawnGroups(groups), this.operator];
    this.before = node.aggregates.map((_, index) => ({
      cells: this.stateStrip(index, drawn, () => MARK.idle).cells,
      counts: drawn.map((group) => states.count(index, group)),
      totals: drawn.map((group) => states.total(index, group)),
    }));
  }

  lookedUpPairs(index: number, table: KeyTable, found: Numbering): void {
    this.pairs[index] = [table, found];
  }

  /** Each aggregate's part of the loop is a step. */
  updated(groups: Int32Array): void {
    for (const index of this.operator.node.aggregates.keys()) this.updateStep(index, groups);
  }

  private updateStep(index: number, groups: Int32Array): void {
    const { chunk, operator } = this;
    const { keys, aggregates } = operator.node;
    const { column, isDistinct, aggregation, span } = aggregates[index];
    const rows = allRowsOf(chunk);
    const drawn = this.drawnGroups(groups);
    const given = chunk.columns[keys.length + index];
    const pairs = this.pairs[index];
    const firsts = new Set(pairs?.[1].added);
    const nulls = rows.filter((row) => given.isNull?.[row]);
    const known = rows.filter((row) => !given.isNull?.[row]);
    const counted = known.filter((row) => !isDistinct || firsts.has(row));
    const repeats = known.filter((row) => isDistinct && !firsts.has(row));
    const rowMark = marking(counted, MARK.read, isDistinct ? MARK.missed : MARK.skipped);
    const isCountOfRows = !aggregation.combine && aggregates[index].expr.kind === "literal";
    const lines = [
      ...(isCountOfRows ? [] : [valuesAt(chunk.names[keys.length + index], given, rows, rowMark)]),
      textsAt("group", rows, (row) => groups[row], marking(counted, MARK.read), "group"),
    ];
    const written = this.stateStrip(
      index,
      drawn,
      marking(
        counted.map((row) => groups[row]),
        MARK.written,
      ),
    );
    const skips = [
      nulls.length > 0 ? say` It skips the NULL in ${nameChunkRows(chunk, nulls)}.` : [],
      repeats.length > 0
        ? say` DISTINCT skips ${nameChunkRows(chunk, repeats)}, whose group has had that value.`
        : [],
    ].flat();
    const does = aggregation.combine
      ? say`takes each row's value into ${strong(`its group's running ${aggregation.dividesAtEnd ? "sum" : "value"}`)}`
      : say`adds one to ${strong("the count of each row's group")}`;
    const name = code(shorten(column.name, 48));
    const loop =
      aggregates.length === 1
        ? say`One loop for ${name}`
        : index === 0
          ? say`One loop updates all ${aggregates.length} aggregates. For ${name}, it`
          : say`For ${name}, the same loop`;
    const places = new Map(drawn.map((group, place) => [group, place]));
    const state = { ...written, before: this.before[index].cells };
    const input = {
      ...vectorArray(arrayName(chunk.names[keys.length + index]), given),
      strip: isCountOfRows ? undefined : lines[0],
    };
    const seen = pairs && seenPairs(...pairs, input);
    const group = arrayOf(lines[lines.length - 1]);
    const slotOf = (turn: TurnRun) => places.get(Number(turn.read(group))) ?? -1;
    const update = this.updateLine(index, { array: arrayOf(state), slotOf }, input);
    const skipsNulls = isCountOfRows && !given.isNull ? [] : nullTest([input]);
    this.recorder.step({
      op: "update",
      title: TITLE,
      label: `update ${column.name}`,
      span,
      sentence: say`${loop} ${does}.${skips}`,
      panels: [batchPanel(chunk, lines), this.groupsPanel(drawn, state), ...(seen ? [seen.panel] : [])],
      loop: {
        walk: pointingAt(arrayOf(lines[0]), everySlot(chunk.rowCount, chunkRowName(chunk))),
        body: [...(seen?.lines ?? []), ...skipsNulls, update],
      },
      flows: [
        {
          from: "group",
          to: "state",
          kind: "pointer",
          pairs: counted.map((row) => [row, places.get(groups[row]) ?? 0]),
        },
      ],
    });
  }

  leave(): void {
    const added = this.operator.table.size - this.known;
    if (this.keys) this.recorder.leave(`${formatCount(added)} new`);
  }

  /** The row that each group will come out as. Only the first `ordered` have their place yet. */
  private originsOf(groups: readonly number[], ordered: number): Origins {
    const { node, context } = this.operator;
    const order = this.operator.order.view();
    if (node.keys.length === 0) return { output: slotRows(groups) };
    // A group's place is within one batch of its number, and most often the same.
    const placeOf = (group: number) =>
      order[group] === group ? group : order.indexOf(group, Math.max(0, group - context.capacity));
    return {
      output: slotRows(groups.map((group) => (group >= 0 && group < ordered ? placeOf(group) : NO_ROW))),
    };
  }

  private updateLine(index: number, state: Omit<State, "code">, input: LoopArray): Statement {
    const { keys, aggregates } = this.operator.node;
    const { combine, param } = aggregates[index].aggregation;
    if (!combine) return addOne({ ...state, code: "count[group[i]]" }, this.before[index].counts);
    const valueAt = valueReader(this.chunk.columns[keys.length + index]);
    const code = `${runningName(combine)}[group[i]]`;
    return combineInto({ ...state, code }, this.before[index].totals, { combine, param }, input, valueAt);
  }

  private drawnGroups(groups: Int32Array): number[] {
    return drawnEntries(this.operator.table.size, groups);
  }

  /** An average's state is its sum. It is divided at the end. */
  private stateStrip(index: number, groups: readonly number[], markOf: (group: number) => Mark): Strip {
    const { states } = this.operator;
    const { column, aggregation } = this.operator.node.aggregates[index];
    const cells = groups.map((group) =>
      aggregation.combine
        ? formatValue(states.total(index, group), aggregation.param)
        : String(states.count(index, group)),
    );
    const label = aggregation.dividesAtEnd ? `sum for ${column.name}` : column.name;
    return {
      kind: "values",
      label,
      id: "state",
      cells,
      marks: marksFor(groups, markOf),
      isText: aggregation.combine && aggregation.param.kind === "VARCHAR",
    };
  }

  private groupsPanel(groups: readonly number[], state: Strip): Panel {
    const { table, node } = this.operator;
    const keys = table
      .keys()
      .slice(0, MAX_COLUMNS)
      .map((key, index) => valuesAt(node.keys[index].column.name, key, groups, () => MARK.idle));
    return {
      id: "groups",
      title: "Groups",
      subtitle: `${formatCount(table.size)} so far`,
      focus: true,
      rows: groups,
      rowsLabel: "group",
      origins: this.originsOf(groups, table.size),
      lines: [state, ...keys],
    };
  }
}

const MAX_FINAL_GROUPS = 1024;

export function groupsStep({ keys, span }: Aggregate, groups: Table): StepDraft {
  const drawn = allRowsOf({ rowCount: Math.min(groups.rowCount, MAX_FINAL_GROUPS) });
  const outcome =
    keys.length > 0
      ? say`the ${strong(plural(groups.rowCount, "group"))} can go on, in the order that they first appeared`
      : say`each aggregate gives its ${strong("final value")}`;
  const lines = tableStrips(groups, drawn, () => MARK.written);
  const columns = lines.map((strip) => ({ out: arrayOf(strip), slotAt: () => NO_ROW }));
  return {
    op: "finish",
    title: TITLE,
    label: keys.length > 0 ? "final groups" : "final values",
    span,
    sentence: say`No rows are left, so ${outcome}.`,
    panels: [
      {
        id: "groups",
        title: "Groups",
        focus: true,
        rows: drawn,
        rowsLabel: "row",
        origins: { output: slotRows(drawn) },
        lines,
      },
    ],
    loop: takeLoop(everySlot(groups.rowCount, rowName()), "firstSeen", columns),
  };
}
