import type { Case, Expr } from "../../sql/expression.ts";
import { firstRows, listRows, type Rows, selectedRows, type Vector, vectorOf } from "../../table/vector.ts";
import type { Recorder } from "../../trace/recorder.ts";
import { bracketed, code, nameRows, say, strong } from "../../trace/sentence.ts";
import { MARK, type Panel, type Strip } from "../../trace/step.ts";
import { flowOf, marksOf, stripOf } from "../../trace/strips.ts";
import { plural } from "../../values/wording.ts";
import type { Batch } from "../shared/batch.ts";
import {
  batchPanel,
  mergePicture,
  type NamedPart,
  rowsOf,
  uniformStrip,
  valuePanel,
} from "../shared/batch-pictures.ts";
import { codeLine, MOST_SHOWN } from "../shared/steps.ts";
import { type EvalMethod, evalMethodOf, type LookupTable } from "./eval-method.ts";
import { physical } from "./notation.ts";
import { batchFor, filterPicture, labelsOf, maskPanel, printed, quoted } from "./pictures.ts";
import type { ResultBuilder } from "./result-builder.ts";

/** Each method's shape of CASE, and what it does about it. */
const METHODS: Readonly<Record<EvalMethod["kind"], readonly [shape: string, plan: string]>> = {
  WithExprScalarLookupTable: ["a base and only literals", "look each row's base up in a table"],
  WithExpression: ["a base to compare with each WHEN", "try each WHEN on the rows that remain"],
  InfallibleExprOrNull: [
    "one WHEN, a bare column as THEN and no ELSE",
    "keep the column and NULL out the other rows",
  ],
  ScalarOrScalar: ["one WHEN between two literals", "pick one of the two for each row"],
  ExpressionOrExpression: ["a single WHEN", "split the batch in two and merge the halves"],
  NoExpression: ["several WHENs", "try each WHEN on the rows that remain"],
};

export class CaseNarrator {
  constructor(private readonly recorder: Recorder) {}

  enter(expr: Case, { kind }: EvalMethod, batch: Batch): void {
    const [shape, plan] = METHODS[kind];
    const lines = [codeLine("physical", expr, MARK.read, physical)];
    this.recorder.enter({
      op: "EvalMethod",
      title: `CaseExpr: EvalMethod::${kind}`,
      label: "CASE",
      span: expr.span,
      sentence: say`This CASE has ${shape}, so DataFusion chooses ${strong(kind)}: ${plan}.`,
      panels: [
        { title: "CASE", subtitle: shape, focus: true, badges: [{ text: kind, mark: MARK.read }], lines },
        batchFor(expr, batch),
      ],
    });
  }

  leave(): void {
    this.recorder.leave();
  }

  projected(expr: Case, body: Case, projection: readonly number[], batch: Batch, narrow: Batch): void {
    const { kind } = evalMethodOf(expr);
    const vector = bracketed(projection);
    const kept = plural(projection.length, "column");
    const lines = [
      codeLine("before", expr, MARK.read, physical),
      codeLine("after", body, MARK.written, physical),
    ];
    const all = firstRows(batch.rowCount);
    this.recorder.step({
      op: "project",
      isSignature: true,
      title: "ProjectedCaseBody",
      label: `project ${vector}`,
      span: expr.span,
      sentence: say`This CASE reads ${projection.length} of ${batch.columns.length} columns. It keeps ${code(vector)} and renumbers its references, so each branch filters ${strong(`${kept} instead of ${batch.columns.length}`)}.`,
      panels: [
        {
          title: "CASE",
          subtitle: METHODS[kind][0],
          focus: true,
          badges: [{ text: kind, mark: MARK.read }],
          lines,
        },
        batchFor(expr, batch),
        batchPanel(narrow, labelsOf(narrow), {
          title: "projected batch",
          subtitle: "shares its arrays",
          focus: true,
          badges: [{ text: `projection ${vector}`, mark: MARK.written }, { text: "0 cells copied" }],
          marks: () => MARK.written.repeat(batch.rowCount),
        }),
      ],
      flows: projection
        .slice(0, MOST_SHOWN)
        .map((index, position) => flowOf(`batch ${index}`, all, `projected batch ${position}`, all)),
    });
  }

  skippedProjection(expr: Case, batch: Batch): void {
    this.recorder.step({
      op: "skip projection",
      title: "ProjectedCaseBody",
      label: "no projection",
      span: expr.span,
      sentence: say`This CASE reads every column of its batch, so projecting would save nothing. It runs its ${strong("original body")}.`,
      panels: [batchFor(expr, batch)],
    });
  }

  unanimous(when: Expr, mask: Vector, hits: Rows, batch: Batch): void {
    const isAll = hits.count > 0;
    this.recorder.step({
      op: "true_count",
      title: "CaseExpr",
      label: isAll ? "all rows match" : "no row matches",
      span: when.span,
      sentence: isAll
        ? say`This WHEN takes ${strong("every remaining row")}. Its THEN runs on the batch unfiltered, and no later branch runs.`
        : say`This WHEN takes ${strong("no row")}. Nothing is filtered, and its THEN never runs.`,
      panels: [{ ...maskPanel(mask, hits, batch), focus: true }],
    });
  }

  filtered(role: string, user: Expr, batch: Batch, mask: Vector, rows: Rows, filtered: Batch): void {
    const isTruth = mask.type.kind === "BOOLEAN";
    const why =
      role !== "ELSE" ? "the mask is TRUE" : isTruth ? "the mask is FALSE or UNKNOWN" : "the base is NULL";
    this.recorder.step({
      op: "filter",
      title: "filter_record_batch",
      label: `filter for ${role}`,
      span: user.span,
      sentence: say`${role} may see only its own rows. ${strong("filter")} copies ${nameRows(rowsOf(filtered))}, where ${why}, into a batch for it.`,
      ...filterPicture(batch, mask, rows, filtered, ["batch", `batch for ${role}`]),
    });
  }

  shrank(at: Expr, batch: Batch, mask: Vector, rows: Rows, remainder: Batch): void {
    this.recorder.step({
      op: "remainder",
      title: "CaseExpr: remainder_batch",
      label: `remainder  ${batch.rowCount} → ${rows.count}`,
      span: at.span,
      sentence: say`No branch has taken ${nameRows(rowsOf(remainder))} yet. The ${strong("remainder")} shrinks to ${plural(rows.count, "row")}, and later branches see nothing else.`,
      ...filterPicture(batch, mask, rows, remainder, ["remainder before", "remainder"]),
    });
  }

  branched(role: string, expr: Expr, values: Vector, batch: Batch): void {
    const rows = strong(nameRows(rowsOf(batch)));
    const sentence = values.isRepeating
      ? say`${role} gives a scalar, which stands for ${rows}.`
      : expr.kind === "column"
        ? say`${role} is the column ${quoted(expr)}, so its array is the result for ${rows}, with no work.`
        : say`${role} has its values for ${rows}, as one compact array.`;
    this.recorder.step({
      op: "evaluate",
      title: "PhysicalExpr.evaluate",
      label: `${role.replace(/ \d+$/, "")} ${printed(expr)}`,
      span: expr.span,
      sentence,
      panels: [
        batchFor(expr, batch, `batch for ${role}`),
        valuePanel(role, printed(expr), values, batch, MARK.written),
      ],
    });
  }

  merged(
    op: "merge" | "scatter",
    expr: Case,
    parts: readonly NamedPart[],
    result: Vector,
    batch: Batch,
  ): void {
    this.recorder.step({
      op,
      title: op,
      label: op,
      span: expr.span,
      sentence:
        op === "merge"
          ? say`${strong("merge")} walks the mask: TRUE takes the next THEN value, and anything else the next ELSE value.`
          : say`There is no ELSE, so ${strong("scatter")} puts the THEN values back at their rows, with NULL in the gaps.`,
      ...mergePicture(parts, result, batch, "CASE", MARK.written.repeat(batch.rowCount)),
    });
  }

  finished(expr: Case, { state, parts }: ResultBuilder, result: Vector, batch: Batch): void {
    const step = { title: `ResultBuilder: ${state}`, span: expr.span };
    if (state !== "Partial") {
      const why =
        state === "Empty"
          ? "No branch took a row, so the result is one NULL"
          : "One branch took every row, so its values are the result";
      const panels = [valuePanel("CASE", "result", result, batch, MARK.written)];
      this.recorder.step({
        ...step,
        op: "finish",
        label: "finish",
        sentence: say`${why}. There is ${strong("nothing to merge")}.`,
        panels,
      });
      return;
    }
    const owners = new Array<string>(batch.rowCount).fill("none");
    for (const [ordinal, { rows }] of parts.entries())
      for (const row of listRows(rows)) owners[row] = String(ordinal);
    const indices: Strip = {
      kind: "values",
      label: "indices",
      cells: owners,
      marks: MARK.read.repeat(batch.rowCount),
    };
    const numbered = parts.map((part, ordinal) => ({ ...part, name: `array ${ordinal}: ${part.name}` }));
    const { panels, flows } = mergePicture(
      numbered,
      result,
      batch,
      "CASE",
      MARK.written.repeat(batch.rowCount),
    );
    const merged = panels[panels.length - 1];
    this.recorder.step({
      ...step,
      op: "merge_n",
      label: "merge_n",
      sentence: say`${strong("merge_n")} builds the result in one pass: each row takes the next value of the array that ${code("indices")} names${owners.includes("none") ? ", or NULL for none" : ""}.`,
      panels: [...panels.slice(0, -1), { ...merged, lines: [...merged.lines, indices] }],
      flows,
    });
  }

  zipped(
    expr: Case,
    kind: EvalMethod["kind"],
    mask: Vector,
    ifTrue: Vector,
    hits: Rows,
    result: Vector,
    batch: Batch,
  ): void {
    const [{ result: thenExpr }] = expr.branches;
    const isColumn = kind === "InfallibleExprOrNull";
    const rows = strong(nameRows(rowsOf(batch, hits)));
    const source = stripOf(
      printed(thenExpr),
      ifTrue,
      marksOf(batch.rowCount, MARK.idle, [hits, MARK.read]),
      "then",
    );
    const column: Panel[] = isColumn ? [{ title: "THEN", rows: rowsOf(batch), lines: [source] }] : [];
    this.recorder.step({
      op: isColumn ? "nullif" : "zip",
      title: `EvalMethod::${kind}`,
      label: isColumn ? "NULL out the rest" : "zip",
      span: thenExpr.span,
      sentence: isColumn
        ? say`Reading a column cannot fail, so nothing is filtered. ${quoted(thenExpr)} keeps its values for ${rows}, and every other row becomes NULL.`
        : say`${strong("zip")} writes ${quoted(thenExpr)} for ${rows}, and ${quoted(expr.otherwise ?? thenExpr)} for every other row.`,
      panels: [
        maskPanel(mask, hits, batch),
        ...column,
        valuePanel("CASE", "result", result, batch, MARK.written),
      ],
      flows: isColumn && !result.isRepeating ? [flowOf("then", hits, "CASE", hits)] : [],
    });
  }

  lookedUp(
    expr: Case,
    baseExpr: Expr,
    base: Vector,
    { keys, values }: LookupTable,
    slots: Int32Array,
    result: Vector,
    batch: Batch,
  ): void {
    const size = keys.length + 1;
    const used = marksOf(size, MARK.idle, [selectedRows(slots), MARK.read]);
    const keyStrip = uniformStrip(
      "key",
      vectorOf(
        baseExpr.type,
        keys.map(({ value }) => value),
      ),
      keys.length,
      MARK.idle,
    );
    const table: Panel = {
      title: "lookup table",
      subtitle: "the last slot is ELSE",
      rows: listRows(firstRows(size)),
      rowsLabel: "slot",
      lines: [keyStrip, stripOf("value", values, used, "table")],
    };
    this.recorder.step({
      op: "lookup",
      title: "EvalMethod::WithExprScalarLookupTable",
      label: "look up",
      span: expr.span,
      sentence: say`Each row's ${quoted(baseExpr)} is ${strong("looked up once")} among the ${plural(keys.length, "key")}. A miss or a NULL takes the last slot. Nothing is filtered.`,
      panels: [
        valuePanel(printed(baseExpr), "base", base, batch, MARK.read),
        table,
        valuePanel("CASE", "result", result, batch, MARK.written),
      ],
      flows: [flowOf("table", selectedRows(slots), "CASE", firstRows(slots.length))],
    });
  }
}
