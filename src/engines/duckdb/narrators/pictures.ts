/** Draws DuckDB's vectors as they are stored, and as they read. */

import type { Arena } from "../../../kernels/memory/arena.ts";
import { columnsOf, type Expr } from "../../../sql/expression.ts";
import { firstRows, listRows, type Vector, valueReader } from "../../../table/vector.ts";
import { arrayName, arrayOf, type LoopArray } from "../../../trace/loops/arrays.ts";
import type { Walk } from "../../../trace/loops/program.ts";
import { everySlot, once, rowName } from "../../../trace/loops/walks.ts";
import { type DictionaryLine, MARK, type Mark, type Panel, type Strip } from "../../../trace/step.ts";
import { MAX_SHOWN, tableRowsOf } from "../../../trace/steps.ts";
import { marksOf, stripOf } from "../../../trace/strips.ts";
import { formatValue } from "../../../values/text-form.ts";
import { plural } from "../../../values/wording.ts";
import { type Chunk, type Frame, tableRowIn } from "../chunk.ts";
import { type DictionaryVector, type DuckVector, read, type Selection } from "../vector.ts";

/** A vector's panel, and the array by which a loop reads or writes its rows. */
export interface Drawn {
  readonly vector: DuckVector;
  readonly panel: Panel;
  readonly array: LoopArray;
  /** A dictionary's selection. */
  readonly sel?: Strip;
}

export function rowsOf({ chunk, sel }: Frame): number[] {
  return tableRowsOf(sel, chunk.tableRow);
}

export function wholeOf(chunk: Chunk): Frame {
  return { chunk, sel: firstRows(chunk.count) };
}

/** Over the frame's positions, or just once for a constant result. */
export function walkOver(frame: Frame, isConstant = false): Walk {
  return isConstant
    ? once("every row gives the same")
    : everySlot(frame.sel.count, rowName(tableRowIn(frame)));
}

export function numberStrip(label: string, numbers: Iterable<number>, mark: Mark, id?: string): Strip {
  const cells = Array.from(numbers, String);
  return { kind: "values", label, id, cells, marks: mark.repeat(cells.length) };
}

/** 1 for a row that has a value. There is no mask until there is a NULL. */
export function validityStrip({ cells, marks }: Strip): Strip[] {
  if (!cells.includes(null)) return [];
  return [
    { kind: "bits", label: "validity", cells: cells.map((cell) => (cell === null ? "0" : "1")), marks },
  ];
}

/** The strip of its rows has the panel's title as its id. */
export function drawVector(arena: Arena, title: string, vector: DuckVector, frame: Frame, mark: Mark): Drawn {
  const isConstant = vector.kind === "CONSTANT";
  const label = { FLAT: "values", CONSTANT: "one value", DICTIONARY: "reads as" }[vector.kind];
  const values = stripOf(label, read(arena, vector), mark.repeat(isConstant ? 1 : frame.sel.count), title);
  const validity = vector.kind === "FLAT" ? validityStrip(values) : [];
  const sel = vector.kind === "DICTIONARY" ? numberStrip("sel", vector.sel, mark, `${title} sel`) : undefined;
  const indirection = vector.kind === "DICTIONARY" && sel ? [childLine(vector), sel] : [];
  const panel: Panel = {
    title,
    focus: mark === MARK.written,
    badges: [{ text: vector.kind }],
    rows: isConstant ? [] : rowsOf(frame),
    lines: [...indirection, values, ...validity],
  };
  const array = {
    ...arrayOf(values, arrayName(title), ...validity),
    isRepeating: isConstant,
    mayBeNull: values.cells.includes(null),
  };
  return { vector, panel, array, sel };
}

/** The child's slots that some row points at. */
function childLine({ data, sel, size }: DictionaryVector): DictionaryLine {
  const valueAt = valueReader(data);
  const used = [...new Set(sel)].sort((a, b) => a - b);
  const entries = used
    .slice(0, MAX_SHOWN)
    .map((id) => ({ id, text: formatValue(valueAt(id), data.type), mark: MARK.idle }));
  return { kind: "dictionary", label: "child", entries, size: size ?? used.length };
}

/** A list of chunk rows, each under the table row that it stands for. */
export function selectionPanel(title: string, chunk: Chunk, sel: Selection, mark: Mark): Panel {
  return {
    title,
    focus: mark === MARK.written,
    badges: [{ text: plural(sel.count, "row") }],
    rows: rowsOf({ chunk, sel }),
    lines: [numberStrip("position", listRows(sel), mark, title)],
  };
}

function ownColumnsOf({ fields }: Chunk): number[] {
  return fields.flatMap(({ isInternal }, index) => (isInternal ? [] : [index]));
}

const KIND_SUFFIXES = { FLAT: "", CONSTANT: " (const)", DICTIONARY: " (dict)" };

interface ChunkStyle extends Partial<Panel> {
  readonly title: string;
  /** Its columns come first, if not all fit. */
  readonly reader?: Expr;
  readonly marks?: string;
}

/** What each column reads as. A column that is not flat says so in its label. */
export function chunkPanel(arena: Arena, chunk: Chunk, { reader, marks, ...style }: ChunkStyle): Panel {
  const own = ownColumnsOf(chunk);
  const used = reader ? columnsOf(reader).filter((index) => own.includes(index)) : [];
  const shown = [...new Set([...used, ...own])].slice(0, MAX_SHOWN).sort((a, b) => a - b);
  const lines = shown.map((index) => {
    const vector = chunk.column(index);
    const { name } = chunk.fields[index];
    const label = name + KIND_SUFFIXES[vector.kind];
    return stripOf(
      label,
      read(arena, vector),
      marks ?? MARK.idle.repeat(chunk.count),
      `${style.title} ${index}`,
    );
  });
  const hidden = own.length - shown.length;
  return {
    badges: [{ text: `${plural(chunk.count, "row")} × ${plural(own.length, "column")}` }],
    rows: rowsOf(wholeOf(chunk)),
    lines,
    footer: hidden > 0 ? `and ${plural(hidden, "more column")}` : undefined,
    ...style,
  };
}

/** The chunk, with the frame's rows standing out. */
export function framePanel(arena: Arena, reader: Expr, { chunk, sel }: Frame): Panel {
  const marks = marksOf(chunk.count, MARK.skipped, [sel, MARK.idle]);
  return chunkPanel(arena, chunk, { title: "chunk", reader, marks, isContext: true });
}

/** A flat vector of the chunk's length, of which only some slots are filled. */
export function partlyFilled(title: string, data: Vector, marks: string, chunk: Chunk): Drawn {
  const values = { ...stripOf("values", data, marks, title), hidesSkipped: true };
  const validity = validityStrip(values).map((strip) => ({ ...strip, hidesSkipped: true }));
  return {
    vector: { kind: "FLAT", data },
    panel: { title, badges: [{ text: "FLAT" }], rows: rowsOf(wholeOf(chunk)), lines: [values, ...validity] },
    array: arrayOf(values, title, ...validity),
  };
}
