/** A column of the Query tab's table in the lab: as Arrow's buffers, or as a vector of either family. */

import { createColumn, loadColumn } from "../../engines/hive/storage.ts";
import { standaloneArena } from "../../kernels/memory/memory.ts";
import { VectorBuilder } from "../../kernels/move/move.ts";
import { type Column, columnOf, lengthOf, readAs } from "../../table/table.ts";
import { firstRows, sliceVector, type Vector } from "../../table/vector.ts";
import { code, type Sentence, say, strong } from "../../trace/sentence.ts";
import { MARK, type Panel } from "../../trace/step.ts";
import { stripOf } from "../../trace/strips.ts";
import { didYouMean } from "../../values/closest.ts";
import { QueryError } from "../../values/errors.ts";
import { typeName } from "../../values/types.ts";
import { listOf, plural } from "../../values/wording.ts";
import { ConstantVector, FlatVector } from "../greptime/vectors.ts";
import { type Call, type Kind, type LabModule, type LabOptions, labClass, methodOf } from "../module.ts";
import { anyValue, count, optional } from "../params.ts";
import { Numeral, printValue } from "../script/value.ts";
import { drawBuffers } from "./buffers.ts";

/** Enough rows for the validity bits to fill a few bytes. */
const MAX_ROWS = 16;

class ColumnWindow {
  readonly length: number;

  constructor(
    readonly column: Column,
    readonly start: number,
    readonly toArrow: NonNullable<LabOptions["source"]>["toArrow"],
  ) {
    this.length = Math.max(0, Math.min(MAX_ROWS, lengthOf(column) - start));
  }

  /** What the rows read as, with a slot for each. */
  read(): Vector {
    const rows = sliceVector(readAs(this.column), this.start, this.start + this.length);
    return new VectorBuilder(standaloneArena(), rows.type, this.length)
      .gather(rows, firstRows(this.length))
      .finish();
  }
}

export const COLUMN_CLASS = labClass({
  name: "Column",
  summary: `Up to ${MAX_ROWS} rows of a column of the Query tab's table, by name or position, drawn as Arrow buffers.`,
  starter: "0",
  params: [anyValue("name"), optional(count("firstRow"), new Numeral(0))],
  build([name, start], { source }) {
    if (!source) throw new QueryError("argument", "there is no table to take a column from");
    const { columns } = source.table;
    const names = columns.map((column) => column.name);
    const column = columns[name instanceof Numeral ? Number(name.text) : names.indexOf(String(name))];
    if (column) return new ColumnWindow(column, Math.min(start, lengthOf(column)), source.toArrow);
    const hint = didYouMean(String(name), names) ?? (names.length > 0 ? `; it has ${listOf(names)}` : "");
    throw new QueryError("unknown-column", `the table has no column ${printValue(name)}${hint}`);
  },
});

function draw(window: ColumnWindow, title: string): Panel[] {
  const { column, start, length } = window;
  const vector = window.read();
  const arrow = window.toArrow({ columns: [columnOf(column.name, vector)], rowCount: length });
  const values: Panel = {
    title,
    subtitle: `table column ${column.name}`,
    badges: [{ text: typeName(column.type) }],
    rows: Array.from({ length }, (_, slot) => start + slot),
    rowsLabel: "row",
    lines: [stripOf("reads as", vector, MARK.idle.repeat(length))],
  };
  return [
    values,
    ...(arrow.getChildAt(0)?.data ?? []).flatMap((data) => drawBuffers(data, "Arrow buffers", start)),
  ];
}

function converted<T extends object>(
  window: ColumnWindow,
  op: string,
  result: T,
  how: Sentence,
  call: Call,
): T {
  const panels = call
    .draw(result)
    .map((panel, index) => (index === 0 ? { ...panel, title: call.resultName, focus: true } : panel));
  const sentence = say`${code(call.resultName)} holds ${plural(window.length, "row")} of ${code(window.column.name)} ${how}`;
  call.step({ op, title: `Column.${op}`, sentence, panels: [...call.draw(window), ...panels] });
  return result;
}

const method = methodOf<ColumnWindow>();

const COLUMN_KIND: Kind<ColumnWindow> = {
  is: (candidate) => candidate instanceof ColumnWindow,
  className: () => "Column",
  rowCount: ({ length }) => length,
  draw,
  methods: [
    method({
      name: "toHive",
      summary:
        "Loads the rows into the ColumnVector that the Hive engine would use, flags and hidden values included.",
      params: [],
      makesObject: true,
      run(window, _, call) {
        const vector = createColumn(window.column.type, window.length);
        vector.init();
        if (window.length > 0)
          loadColumn(
            standaloneArena(),
            vector,
            window.column,
            { start: window.start, rowCount: window.length },
            true,
          );
        const how = say`as the Hive engine loads them. The two mark a NULL in opposite ways: Arrow with a validity bit of 0, and Hive with an ${strong("isNull of 1")}.`;
        return converted(window, "toHive", vector, how, call);
      },
    }),
    method({
      name: "toGreptime",
      summary:
        "Makes a GreptimeDB vector of the rows: a constant if the column repeats, and otherwise a flat one.",
      params: [],
      makesObject: true,
      run(window, _, call) {
        const flat = new FlatVector(window.read(), window.length);
        const vector = window.column.isRepeating
          ? new ConstantVector(flat.type, flat.toValues()[0] ?? null, flat.length)
          : flat;
        return converted(
          window,
          "toGreptime",
          vector,
          say`as a ${strong(vector.kind)} GreptimeDB vector.`,
          call,
        );
      },
    }),
  ],
};

export const columnLab: LabModule = {
  title: "Table columns",
  classes: [COLUMN_CLASS],
  kinds: [COLUMN_KIND],
  examples: [
    {
      title: "A column's Arrow buffers",
      vectors: "a = Column(1)\nb = Column(2)",
      script: "h = a.toHive()\ng = b.toGreptime()",
    },
  ],
};
