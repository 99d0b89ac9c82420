/** VectorizedRowBatch in the lab. */
import { checkIndex } from "../../engines/hive/vectors/column-vector.ts";
import { type ColumnVector, VectorizedRowBatch } from "../../engines/hive/vectors/index.ts";
import { bracketed, code, say, strong } from "../../trace/sentence.ts";
import { MARK, type Panel } from "../../trace/step.ts";
import { QueryError } from "../../values/errors.ts";
import { type Call, type Kind, labClass, methodOf, type Write } from "../module.ts";
import { count, flag, list, optional, orNull } from "../params.ts";
import { upTo } from "../strips.ts";
import { noSuchField, plainWrite } from "./assign.ts";
import { checkSize } from "./cells.ts";
import { columnVector } from "./classes.ts";
import { Watch } from "./watch.ts";

const NAME = "VectorizedRowBatch";

function columnsOf(batch: VectorizedRowBatch): ColumnVector[] {
  return batch.cols.filter((column) => column !== undefined);
}

function atMost(name: string, given: number, most: number): number {
  if (given <= most) return given;
  throw new QueryError("argument", `in this batch \`${name}\` goes up to ${most}, not ${given}`);
}

export const BATCH_CLASS = labClass({
  name: NAME,
  summary: "Columns side by side, and the list of the rows that are live.",
  starter: "[LongColumnVector([4, 12, null, 30])], selected: [1, 3]",
  params: [
    list(columnVector("cols")),
    optional(orNull(list(count("selected"))), null),
    optional(orNull(count("size")), null),
  ],
  build([cols, selected, size]) {
    checkSize(...cols);
    const capacity = Math.min(...cols.map((column) => column.capacity), cols.length > 0 ? Infinity : 0);
    const batch = new VectorizedRowBatch(cols.length, capacity);
    batch.cols.splice(0, cols.length, ...cols);
    batch.size = atMost("size", size ?? selected?.length ?? capacity, capacity);
    batch.selectedInUse = selected !== null;
    atMost("selected.length", selected?.length ?? 0, capacity);
    batch.selected.set(selected?.map((row) => atMost("selected", row, capacity - 1)) ?? []);
    return batch;
  },
});

function drawBatch(batch: VectorizedRowBatch, title: string): Panel {
  const { selected, selectedInUse, size } = batch;
  const slots = upTo(selected.length);
  const live = new Set(selectedInUse ? selected.subarray(0, size) : upTo(size));
  return {
    title,
    subtitle: NAME,
    badges: (["size", "selectedInUse", "endOfFile"] as const).map((name) => ({
      text: `${name} ${batch[name]}`,
    })),
    lines: [
      {
        kind: "values",
        label: "selected[]",
        cells: slots.map((slot) => String(selected[slot])),
        marks: slots.map((slot) => (selectedInUse && slot < size ? MARK.idle : MARK.stale)).join(""),
      },
      {
        kind: "mask",
        label: "live rows",
        cells: slots.map((row) => (live.has(row) ? "1" : "")),
        marks: slots.map((row) => (live.has(row) ? MARK.idle : MARK.skipped)).join(""),
      },
    ],
    footer: `projectedColumns = ${bracketed(batch.projectedColumns.slice(0, batch.projectionSize))}`,
  };
}

function watchBatch(batch: VectorizedRowBatch, call: Call): Watch {
  return new Watch(call, NAME, columnsOf(batch), () => [drawBatch(batch, call.nameOf(batch))]);
}

function write(batch: VectorizedRowBatch, { field, index, value }: Write): void {
  const capacity = batch.selected.length;
  const upToMost = (most: number) => atMost(field, count(field).read(value), most);
  if (index !== undefined && (field === "selected" || field === "projectedColumns")) {
    checkIndex(index, batch[field].length, "an array");
    batch[field][index] = upToMost(batch[field].length - 1);
  } else if (index === undefined && (field === "selectedInUse" || field === "endOfFile")) {
    batch[field] = flag(field).read(value);
  } else if (index === undefined && (field === "size" || field === "projectionSize")) {
    batch[field] = upToMost(field === "size" ? capacity : batch.numCols);
  } else {
    throw noSuchField(
      NAME,
      ["selected", "projectedColumns"],
      ["size", "selectedInUse", "projectionSize", "endOfFile"],
    );
  }
}

export const BATCH_KIND: Kind<VectorizedRowBatch> = {
  is: (candidate) => candidate instanceof VectorizedRowBatch,
  className: () => NAME,
  rowCount: (batch) => batch.selected.length,
  members: (batch) => ({ cols: columnsOf(batch) }),
  draw: (batch, name, scene) => [drawBatch(batch, name), ...columnsOf(batch).flatMap(scene.draw)],
  assign(batch, written, call) {
    watchBatch(batch, call).tell(written.field, () => {
      write(batch, written);
      return plainWrite(call);
    });
  },
  methods: [
    methodOf<VectorizedRowBatch>()({
      name: "reset",
      summary: "Empties the batch, then resets and inits each column. Values and selected stay.",
      params: [],
      run: (batch, _, call) =>
        watchBatch(batch, call).tell("reset", () => {
          batch.reset();
          return say`${code(call.nameOf(batch))} now has no live row, and each column's flags are as new. The ${strong("old values stay")}, and so does ${code("selected")}.`;
        }),
    }),
  ],
};
