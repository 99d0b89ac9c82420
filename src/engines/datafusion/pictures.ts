import { columnsOf, type Expr } from "../../sql/expression.ts";
import { printSql } from "../../sql/print.ts";
import type { Rows, Vector } from "../../table/vector.ts";
import type { Sentence } from "../../trace/sentence.ts";
import { MARK, type Panel } from "../../trace/step.ts";
import { marksOf, stripOf } from "../../trace/strips.ts";
import type { Batch } from "../shared/batch.ts";
import { batchPanel, copyPicture, type Labels, type Picture, rowsOf } from "../shared/batch-pictures.ts";
import { quote } from "../shared/steps.ts";
import { physical } from "./notation.ts";

export function printed(expr: Expr, most = 60): string {
  return printSql(expr, most, physical);
}

export function quoted(expr: Expr): Sentence {
  return quote(expr, physical);
}

export function labelsOf(batch: Batch): Labels {
  return new Map(batch.names.map((name, index) => [index, `${name}@${index}`]));
}

/** The batch, with the columns that `reader` uses standing out. */
export function batchFor(reader: Expr, batch: Batch, title = "batch"): Panel {
  const used = new Set(columnsOf(reader));
  const marks = (index: number) => (used.has(index) ? MARK.read : MARK.skipped).repeat(batch.rowCount);
  return batchPanel(batch, labelsOf(batch), { title, marks });
}

export function maskPanel(mask: Vector, chosen: Rows, batch: Batch): Panel {
  const isTruth = mask.type.kind === "BOOLEAN";
  const marks = marksOf(batch.rowCount, MARK.idle, [chosen, MARK.read]);
  return {
    title: isTruth ? "mask" : "base",
    rows: rowsOf(batch),
    lines: [stripOf(isTruth ? "truth" : "values", mask, marks)],
  };
}

export function filterPicture(
  batch: Batch,
  mask: Vector,
  rows: Rows,
  filtered: Batch,
  titles: readonly [string, string],
): Picture {
  return copyPicture(batch, rows, filtered, labelsOf(batch), titles, [maskPanel(mask, rows, batch)]);
}
