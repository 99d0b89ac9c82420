/** Puts Druid's cursor and expressions into words. Matchers have a narrator of their own. */
import { difference } from "../../kernels/row-sets.ts";
import { type Call, type Case, columnsOf, type Expr } from "../../sql/expression.ts";
import { joined, type Layout, printSql } from "../../sql/print.ts";
import type { Pass } from "../../sql/query.ts";
import { firstRows, type Rows, type Vector } from "../../table/vector.ts";
import type { Recorder } from "../../trace/recorder.ts";
import { allRows, nameRows, say, strong } from "../../trace/sentence.ts";
import { MARK, type Panel } from "../../trace/step.ts";
import { marksOf, maskStrip } from "../../trace/strips.ts";
import { plural } from "../../values/wording.ts";
import type { BatchRange } from "../engine.ts";
import type { Batch } from "../shared/batch.ts";
import {
  batchPanel,
  callPicture,
  copyPicture,
  type Labels,
  mergePicture,
  type NamedPart,
  rowsOf,
} from "../shared/batch-pictures.ts";
import { batchLabel, codeLine, describeResult, nameRange, planPanels, quote } from "../shared/steps.ts";

function native(expr: Expr): Layout | undefined {
  if (expr.kind !== "case") return undefined;
  const branches = joined(expr.branches, ", ", ({ when, result }) => [when, ", ", result]);
  return [
    { kind: "marked", text: "case_searched" },
    "(",
    ...branches,
    ...(expr.otherwise ? [", ", expr.otherwise] : []),
    ")",
  ];
}

function labelsOf(batch: Batch, columns: readonly number[]): Labels {
  return new Map(columns.map((index) => [index, batch.names[index]]));
}

export class DruidNarrator {
  constructor(private readonly recorder: Recorder) {}

  planned(written: Pass, planned: Pass): void {
    const filter = written.filter
      ? say`WHERE becomes a tree of ${strong("matchers")}, which narrow a mask of rows. `
      : [];
    this.recorder.step({
      op: "plan",
      title: "Native query",
      label: "plan",
      sentence: say`${filter}Computed columns become ${strong("expression processors")}, which run over dense vectors.`,
      panels: planPanels(written, planned, "Druid", native),
    });
  }

  scanned(range: BatchRange, batch: Batch): void {
    const read = [...batch.columns.keys()].filter((index) => batch.columns[index]);
    this.recorder.enter({
      op: "advance",
      title: "VectorCursor.advance",
      label: batchLabel(range),
      sentence: say`The cursor moves to ${nameRange(range)}. Each column is read through a ${strong("selector")}, which gives one array for the whole vector.`,
      panels: [
        batchPanel(batch, labelsOf(batch, read), { title: "vector", subtitle: "selectors", focus: true }),
      ],
    });
  }

  forwarded(filter: Expr, base: Batch, rows: Rows, columns: readonly number[], gathered: Batch): void {
    const step = {
      op: "FilteredVectorOffset",
      title: "FilteredVectorOffset",
      label: `cursor  ${base.rowCount} → ${plural(rows.count, "row")}`,
      span: filter.span,
    };
    const match: Panel = { title: "match", lines: [maskStrip("rows", rows, base.rowCount, MARK.read)] };
    if (rows.count === 0 || rows.count === base.rowCount) {
      const outcome =
        rows.count === 0
          ? say`No row matched, so the cursor ${strong("skips this vector")}.`
          : say`Every row matched, so the vector goes on ${strong("as it is")}.`;
      this.recorder.step({ ...step, sentence: outcome, panels: [{ ...match, focus: true }] });
      return;
    }
    this.recorder.step({
      ...step,
      sentence: say`The cursor keeps ${nameRows(rowsOf(gathered))}. Selectors further on ${strong("gather")} just those, so nothing after the filter needs a mask.`,
      ...copyPicture(base, rows, gathered, labelsOf(base, columns), ["vector", "filtered vector"], [match]),
    });
  }

  called(expr: Call, args: readonly Vector[], result: Vector, batch: Batch): void {
    this.recorder.step({
      op: "evalVector",
      title: "ExprVectorProcessor.evalVector",
      label: printSql(expr),
      span: expr.span,
      sentence: say`${quote(expr)} runs over ${strong(allRows(batch.rowCount))} of its dense vector.${describeResult(result, firstRows(batch.rowCount), batch.tableRow)}`,
      ...callPicture(expr, args, result, batch),
    });
  }

  enterCase(expr: Case, batch: Batch): void {
    const marks = () => MARK.read.repeat(batch.rowCount);
    this.recorder.enter({
      op: "case_searched",
      title: "CaseSearchedVectorProcessor",
      label: "CASE",
      span: expr.span,
      sentence: say`CASE uses no matcher. Each part ${strong("gathers")} the rows it may see, runs on those, and ${strong("scatters")} its results back.`,
      panels: [
        { title: "CASE", focus: true, lines: [codeLine("Druid", expr, MARK.read, native)] },
        batchPanel(batch, labelsOf(batch, columnsOf(expr)), { title: "vector", marks }),
      ],
    });
  }

  leave(): void {
    this.recorder.leave();
  }

  gathered(
    role: string,
    expr: Expr,
    batch: Batch,
    rows: Rows,
    columns: readonly number[],
    gathered: Batch,
  ): void {
    const whose = role === "WHEN" ? "the rows still unclaimed" : "its own rows";
    this.recorder.step({
      op: "gather",
      title: "FilteredVectorInputBinding",
      label: `gather for ${role.replace("The ", "")}`,
      span: expr.span,
      sentence: say`${role} sees only ${whose}. ${strong("gather")} copies ${nameRows(rowsOf(gathered))} into a dense vector for ${quote(expr)}.`,
      ...copyPicture(batch, rows, gathered, labelsOf(batch, columns), ["vector", "gathered"]),
    });
  }

  scattered(part: NamedPart, result: Expr, output: Vector, unclaimed: Rows, batch: Batch): void {
    const claimed = difference(firstRows(batch.rowCount), unclaimed);
    const marks = marksOf(batch.rowCount, MARK.stale, [claimed, MARK.idle], [part.rows, MARK.written]);
    const left =
      unclaimed.count === 0
        ? "Every row now has its value."
        : `That leaves ${nameRows(rowsOf(batch, unclaimed))} unclaimed.`;
    const named = { ...part, name: `${part.name} ${printSql(result, 40)}` };
    this.recorder.step({
      op: "scatter",
      title: "CaseSearchedVectorProcessor",
      label: part.rows.count === 0 ? "no hits" : `scatter ${part.name}`,
      span: result.span,
      sentence:
        part.rows.count === 0
          ? say`This WHEN claims ${strong("no row")}, so its THEN has nothing to write.`
          : say`${strong("scatter")} writes ${quote(result)} back to ${nameRows(rowsOf(batch, part.rows))}. ${left}`,
      ...mergePicture(part.rows.count === 0 ? [] : [named], output, batch, "CASE", marks),
    });
  }
}
