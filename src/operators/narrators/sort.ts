import { MAX_INSERTED } from "../../kernels/sort/radix.ts";
import { isSortedByRank, type Run, type Sorter } from "../../kernels/sort/sorter.ts";
import { describeSortKey } from "../../plan/describe.ts";
import type { Sort } from "../../plan/nodes.ts";
import type { Table } from "../../table/table.ts";
import { readAs } from "../../table/table.ts";
import type { Indices, Rows } from "../../table/vector.ts";
import { listRows } from "../../table/vector.ts";
import { arrayOf } from "../../trace/loops/arrays.ts";
import { takeLoop } from "../../trace/loops/shapes.ts";
import { everySlot } from "../../trace/loops/walks.ts";
import type { Recorder } from "../../trace/recorder.ts";
import { capitalized, code, say, strong } from "../../trace/sentence.ts";
import type { Mark, Origins, Panel } from "../../trace/step.ts";
import { MARK } from "../../trace/step.ts";
import { slotRows } from "../../trace/strips.ts";
import { formatCount, plural, shorten } from "../../values/wording.ts";
import type { Chunk } from "../operator.ts";
import { pointers } from "./join-build.ts";
import {
  allRowsOf,
  batchPanel,
  chunkStrips,
  columnsIn,
  drawnEntries,
  keyReader,
  MAX_COLUMNS,
  marking,
  nameChunkRows,
  sharedTitle,
  tableStrips,
  textsAt,
  valuesAt,
} from "./pictures.ts";
import { orderLoop, placeName, storeLoop } from "./sort-loops.ts";

/** A sort's pictures show this many of its first rows. */
const MAX_DRAWN = 1024;

/** The row numbers so far, and the stretches of them that still tie. */
interface Order {
  readonly order: Int32Array;
  readonly runs: readonly Run[];
  readonly rounds: number;
}

/** A longer word would only be noise in a picture. */
const MAX_DRAWN_WORD = 99_999n;

function orderSoFar(sorter: Sorter): Order {
  const runs = sorter.ties().sort((a, b) => a.start - b.start);
  return { order: sorter.order(MAX_DRAWN), runs, rounds: sorter.rounds };
}

export class SortNarrator {
  constructor(
    private readonly recorder: Recorder,
    private readonly node: Sort,
    private readonly positions: readonly number[],
    /** Where each stored row came among all that were given, once a top-N has dropped some. */
    private readonly arrivals?: readonly number[],
  ) {}

  private originsOf(stored: readonly number[]): Origins {
    return { stored: slotRows(stored.map((row) => this.arrivals?.[row] ?? row)) };
  }

  private about(op: string, label: string, outcome?: string) {
    const { top, span } = this.node;
    return { op, title: sharedTitle(top === undefined ? "Sort" : "Top-N"), label, outcome, span };
  }

  /** `best` is what an earlier sort kept, if there has been one. */
  stored(chunk: Chunk, rows: Rows, total: number, best?: Table): void {
    const kept = listRows(rows);
    const panel = {
      ...batchPanel(chunk, chunkStrips(chunk, marking(kept, MARK.read, MARK.missed))),
      focus: true,
    };
    if (!best) {
      const earlier = total > kept.length ? `, and now holds ${formatCount(total)}` : "";
      this.recorder.step({
        ...this.about("store", "store for the sort", plural(kept.length, "row")),
        sentence: say`The last row to arrive might sort first, so a sort can pass nothing on yet. It ${strong("stores")} ${plural(kept.length, "row")}${earlier}.`,
        panels: [panel],
        loop: storeLoop(chunk, kept, panel),
      });
      return;
    }
    const drawn = drawnEntries(best.rowCount, [best.rowCount - 1]);
    const bar = keyReader(this.positions.map((position) => readAs(best.columns[position])))(
      best.rowCount - 1,
    );
    this.recorder.step({
      ...this.about(
        "beat",
        "beat the last of the best",
        `${formatCount(chunk.rowCount)} → ${formatCount(kept.length)}`,
      ),
      sentence: say`The best ${plural(best.rowCount, "row")} so far end at ${code(shorten(bar, 40))}. A row that does not ${strong("beat that")} can never be wanted, and is dropped. ${capitalized(nameChunkRows(chunk, kept))} ${kept.length > 1 ? "are" : "is"} stored.`,
      panels: [
        panel,
        {
          id: "best",
          title: "Best so far",
          rows: drawn,
          origins: this.originsOf(drawn),
          rowsLabel: "place",
          lines: tableStrips(best, drawn, marking([best.rowCount - 1], MARK.read)),
        },
      ],
      loop: storeLoop(chunk, kept, panel, shorten(bar, 40)),
      isSignature: true,
    });
  }

  enter(stored: Table): void {
    this.recorder.enter({
      ...this.about("sort", `sort ${plural(stored.rowCount, "row")}`),
      sentence: say`The sort moves no values yet. It puts the ${strong("numbers")} of its ${plural(stored.rowCount, "stored row")} in order.`,
      panels: [{ ...this.storedPanel(stored, () => MARK.idle), focus: true }],
    });
  }

  /** Call the result once the sorter has sorted by the keys from `index` up to `end`. */
  sortingBy(index: number, end: number, stored: Table, sorter: Sorter): () => void {
    const before = orderSoFar(sorter);
    return () => this.sortedBy(index, end, stored, before, sorter);
  }

  private sortedBy(index: number, end: number, stored: Table, before: Order, sorter: Sorter): void {
    const after = orderSoFar(sorter);
    const key = this.node.keys.slice(index, end).map(describeSortKey).join(", ");
    const places = allRowsOf({ rowCount: Math.min(stored.rowCount, MAX_DRAWN) });
    const visited = placesOfRuns(before.runs, places.length);
    const lines = ({ order }: Order, mark: Mark, id: string) => {
      const rows = places.map((place) => order[place]);
      const markOf = marking(
        visited.map((place) => order[place]),
        mark,
      );
      const keys = this.positions
        .slice(0, end)
        .slice(-MAX_COLUMNS)
        .map((position) => stored.columns[position]);
      const values = keys.map((column, at) =>
        valuesAt(
          column.name,
          readAs(column),
          rows,
          at >= keys.length - (end - index) ? markOf : () => MARK.idle,
        ),
      );
      const numbers = textsAt("stored row", rows, Number, markOf, id);
      return id === "before" ? [...values, numbers] : [numbers, ...values];
    };
    const unsorted = lines(before, MARK.read, "before");
    const moved = lines(after, MARK.written, "after");
    const ranges = after.runs
      .filter(({ start }) => start < MAX_DRAWN)
      .map((run) => ({ label: "tie", ...run }));
    const sorted = moved.with(-1, { ...moved[moved.length - 1], ranges });
    const tied = after.runs.reduce((total, { length }) => total + length, 0);
    const vectors = this.positions.slice(index, end).map((position) => readAs(stored.columns[position]));
    const method = {
      isRanked: vectors.some(isSortedByRank),
      isDealt: before.runs.some(({ length }) => length > MAX_INSERTED),
      rounds: after.rounds - before.rounds,
    };
    const words = new Map(visited.map((place) => [place, sorter.wordAt(place)]));
    const showsWords = method.rounds === 1 && [...words.values()].every((word) => word <= MAX_DRAWN_WORD);
    const wordStrip = textsAt(
      "word",
      places,
      (place) => String(words.get(place) ?? ""),
      marking(visited, MARK.read, MARK.skipped),
    );
    const fate =
      end < this.node.keys.length
        ? "so the next key decides among them"
        : "and keep the order that they came in";
    const { top = Infinity } = this.node;
    const settled =
      top < stored.rowCount
        ? `That settles the first ${formatCount(top)}.`
        : "No two tie, so the order is settled.";
    const how =
      method.rounds === 0
        ? ""
        : `, as ${method.isDealt ? "words that are dealt into buckets" : "words"}: whole numbers that sort the same way`;
    const ties = tied === 0 ? settled : `${plural(tied, "row")} tie, ${fate}.`;
    const who = index === 0 ? "All the rows are" : "Only the rows that tied are";
    this.recorder.step({
      ...this.about("sortByKey", `by ${key}`, tied > 0 ? `${formatCount(tied)} tie` : undefined),
      span: this.node.keys[index].column.span,
      sentence: say`${who} put in order ${strong("by")} ${code(shorten(key, 48))}${how}. ${ties}`,
      panels: [
        {
          id: "order before",
          title: "before",
          rows: places,
          rowsLabel: "place",
          origins: this.originsOf(places.map((place) => before.order[place])),
          lines: unsorted,
        },
        {
          id: "order",
          title: "after",
          focus: true,
          rows: places,
          rowsLabel: "place",
          origins: this.originsOf(places.map((place) => after.order[place])),
          lines: showsWords ? [...sorted, wordStrip] : sorted,
        },
      ],
      flows: [
        {
          from: "before",
          to: "after",
          isEssential: true,
          pairs: pointers(
            places,
            places.map((place) => after.order[place]),
            (place) => before.order[place],
          ),
        },
      ],
      loop: orderLoop(shorten(key, 32), method, visited, unsorted, sorted),
      isSignature: index === 0,
    });
  }

  gathered(stored: Table, order: Indices, sorted: Table, readsKeysBack: boolean): void {
    const places = allRowsOf({ rowCount: Math.min(sorted.rowCount, MAX_DRAWN) });
    const dropped = stored.rowCount - sorted.rowCount;
    const rest =
      dropped > 0
        ? ` LIMIT needs no more, so the other ${formatCount(dropped)} ${dropped === 1 ? "is" : "are"} dropped.`
        : "";
    const shortcut = readsKeysBack
      ? " An integer key is quicker read back from its word, which gives the same."
      : "";
    const source = this.storedPanel(stored, marking(order.subarray(0, MAX_DRAWN), MARK.read, MARK.skipped));
    const numbers = textsAt(
      "stored row",
      places,
      (place) => order[place],
      () => MARK.read,
    );
    const outputs = tableStrips(sorted, places, () => MARK.written, "sorted");
    const columns = columnsIn(source).map((column, index) => ({
      source: column,
      out: arrayOf(outputs[index]),
      indices: arrayOf(numbers),
      slotAt: (place: number) => (order[place] < MAX_DRAWN ? order[place] : -1),
    }));
    this.recorder.step({
      ...this.about(
        "gather",
        dropped > 0 ? `keep the best ${formatCount(sorted.rowCount)}` : "fetch the values",
      ),
      sentence: say`Now the values move, each once: every column is ${strong("gathered")} in that order, for ${plural(sorted.rowCount, "row")}.${shortcut}${rest}`,
      panels: [
        source,
        {
          id: "sorted rows",
          title: "Sorted rows",
          focus: true,
          rows: places,
          rowsLabel: "place",
          origins: this.originsOf(places.map((place) => order[place])),
          lines: [numbers, ...outputs],
        },
      ],
      loop: takeLoop(everySlot(sorted.rowCount, placeName), "order", columns),
      flows: sorted.columns.slice(0, MAX_COLUMNS).map((_, index) => ({
        from: `stored ${index}`,
        to: `sorted ${index}`,
        pairs: places.flatMap((place) => (order[place] < MAX_DRAWN ? [[order[place], place] as const] : [])),
      })),
    });
    this.recorder.leave();
  }

  private storedPanel(stored: Table, markOf: (row: number) => Mark): Panel {
    const rows = allRowsOf({ rowCount: Math.min(stored.rowCount, MAX_DRAWN) });
    const footer =
      rows.length < stored.rowCount ? `The first ${formatCount(rows.length)} are drawn.` : undefined;
    return {
      id: "stored rows",
      title: "Stored rows",
      rows,
      rowsLabel: "stored row",
      origins: this.originsOf(rows),
      lines: tableStrips(stored, rows, markOf, "stored"),
      footer,
    };
  }
}

function placesOfRuns(runs: readonly Run[], below: number): number[] {
  const places = [];
  for (const { start, length } of runs)
    for (let place = start; place < Math.min(start + length, below); place++) places.push(place);
  return places;
}
