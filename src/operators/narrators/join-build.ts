import { NO_ROW } from "../../kernels/move/gather.ts";
import { difference } from "../../kernels/select/row-sets.ts";
import type { Join } from "../../plan/nodes.ts";
import type { Rows } from "../../table/vector.ts";
import { firstRows, listRows } from "../../table/vector.ts";
import type { Recorder } from "../../trace/recorder.ts";
import { capitalized, say, strong } from "../../trace/sentence.ts";
import type { SlotRow, StepDraft } from "../../trace/step.ts";
import { MARK, type Panel } from "../../trace/step.ts";
import { slotRows } from "../../trace/strips.ts";
import { formatCount, plural } from "../../values/wording.ts";
import type { JoinBuild, JoinTable } from "../join-build.ts";
import type { Chunk } from "../operator.ts";
import { sliceChunk } from "../operator.ts";
import { linkLoop } from "./join-loops.ts";
import { KeyNarrator } from "./keys.ts";
import {
  allRowsOf,
  arrival,
  batchPanel,
  chunkStrips,
  drawnEntries,
  keysAt,
  marking,
  nameChunkRows,
  sharedTitle,
  textsAt,
} from "./pictures.ts";

export function joinTitle({ keys }: Join): string {
  return sharedTitle(keys.length > 0 ? "Hash join" : "Nested loop join");
}

/** The rows outside `withKeys` have a NULL key. `consequence` says what becomes of them. */
export function nullKeyStep(node: Join, chunk: Chunk, withKeys: Rows, consequence: string): StepDraft {
  const nulls = listRows(difference(firstRows(chunk.rowCount), withKeys));
  const who = say`${capitalized(nameChunkRows(chunk, nulls))} ${nulls.length === 1 ? "has" : "have"}`;
  return {
    op: "nullKeys",
    title: joinTitle(node),
    label: "NULL keys",
    outcome: plural(nulls.length, "row"),
    span: node.span,
    sentence: say`${who} a NULL key. ${strong("NULL equals nothing")}, not even another NULL, so ${consequence}.`,
    panels: [
      {
        ...batchPanel(
          chunk,
          chunkStrips(sliceChunk(chunk, 0, node.keys.length), marking(nulls, MARK.missed)),
        ),
        focus: true,
      },
    ],
  };
}

export class BuildNarrator {
  readonly keys: KeyNarrator;

  constructor(
    private readonly recorder: Recorder,
    private readonly build: JoinBuild,
    private readonly chunk: Chunk,
    /** The stored row that the chunk's first becomes. */
    private readonly start: number,
  ) {
    const { node } = build;
    const title = joinTitle(node);
    this.keys = new KeyNarrator(recorder, build.keys, sliceChunk(chunk, 0, node.keys.length), {
      title,
      noun: "key",
      originsOf: (keys) => ({ stored: chainedRows(build, keys) }),
      span: node.span,
    });
    const how =
      node.keys.length > 0
        ? say`, in a ${strong("hash table")} that finds its rows by key`
        : say`. With no equality to look up by, every row of the other side will be tried against all of it`;
    recorder.enter({
      op: "build",
      title,
      label: "store one side",
      span: node.span,
      sentence: say`A join first ${strong("stores one side")} whole${how}.`,
      ...arrival(chunk),
    });
  }

  leftOut(withKeys: Rows): void {
    const { node } = this.build;
    const noted = node.isNullAware ? ", but the join notes that it has seen one" : "";
    this.recorder.step(
      nullKeyStep(node, this.chunk, withKeys, `such a row stays out of the hash table${noted}`),
    );
  }

  linked(groups: Int32Array): void {
    const { build, chunk, start, recorder } = this;
    const { node, size } = build;
    const { first, next } = build.chains.view();
    if (node.keys.length > 0) {
      const added = allRowsOf(chunk)
        .filter((row) => groups[row] !== NO_ROW)
        .map((row) => start + row);
      const isAdded = marking(added, MARK.written);
      const earlier =
        size - chunk.rowCount <= MAX_SEARCHED
          ? allRowsOf({ rowCount: start }).filter((row) => next[row] >= start)
          : [];
      const stored = drawnEntries(size, [...earlier, ...added]);
      const keys = drawnEntries(build.keys.size, groups);
      const repeats = added.filter((row) => first(groups[row - start]) !== row).length;
      const chains =
        repeats === 0
          ? "So far every chain here has one row."
          : `Here ${plural(repeats, "row is", "rows are")} linked behind an earlier one.`;
      const panels: Panel[] = [
        {
          id: "join keys",
          title: "Keys",
          isContext: true,
          rows: keys,
          rowsLabel: "key number",
          origins: { stored: chainedRows(build, keys) },
          lines: [
            keysAt("key", build.keys.keys(), keys, () => MARK.idle),
            textsAt("first row", keys, first, (key) => isAdded(first(key)), "first"),
          ],
        },
        {
          id: "stored rows",
          title: "Stored rows",
          focus: true,
          rows: stored,
          rowsLabel: "stored row",
          origins: { stored: slotRows(stored) },
          lines: [
            textsAt(
              "next row",
              stored,
              (row) => (next[row] === NO_ROW ? "end" : next[row]),
              (row) =>
                row >= start && groups[row - start] === NO_ROW
                  ? MARK.skipped
                  : next[row] >= start
                    ? MARK.written
                    : isAdded(row),
              "next",
            ),
          ],
        },
      ];
      recorder.step({
        op: "link",
        title: joinTitle(node),
        label: "link chains",
        span: node.span,
        sentence: say`Rows with the same key form a ${strong("chain")}: the key points at the first, and each row at the next. ${chains}`,
        panels,
        loop: linkLoop(build, chunk, groups, start, panels),
        flows: [
          { from: "first", to: "next", kind: "pointer", pairs: pointers(keys, stored, first) },
          { from: "next", to: "next", kind: "pointer", pairs: pointers(stored, stored, (row) => next[row]) },
        ],
      });
    }
  }

  leave(): void {
    this.recorder.leave(`${formatCount(this.build.size)} stored`);
  }
}

/** Earlier rows that now point into this batch are looked for only while there are few. */
const MAX_SEARCHED = 4096;

/** The stored rows on each key's chain. A long chain is given only in part. */
export function chainedRows({ chains }: Pick<JoinTable, "chains">, keys: readonly number[]): SlotRow[] {
  const { first, next } = chains.view();
  const most = Math.ceil(MAX_SEARCHED / keys.length);
  return keys.flatMap((key, slot) => {
    const chain: SlotRow[] = [];
    for (let row = first(key); row >= 0 && chain.length < most; row = next[row]) chain.push([slot, row]);
    return chain;
  });
}

/** For each drawn source whose target is drawn too, both their places. */
export function pointers(
  sources: readonly number[],
  targets: readonly number[],
  targetOf: (source: number) => number,
): [number, number][] {
  const places = new Map(targets.map((target, place) => [target, place]));
  return sources.flatMap((source, place) => {
    const target = places.get(targetOf(source));
    return target === undefined ? [] : [[place, target] as [number, number]];
  });
}
