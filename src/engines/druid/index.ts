/** Druid: a tree of matchers narrows a mask, and the rows that are left are gathered densely. */
import { columnsOf, type Expr, literal } from "../../sql/expression.ts";
import { expressionsOf } from "../../sql/query.ts";
import { firstRows, type Rows } from "../../table/vector.ts";
import type { Recorder } from "../../trace/recorder.ts";
import type { Engine } from "../engine.ts";
import { type Batch, batchReader, takeRows } from "../shared/batch.ts";
import {
  betweenAsComparisons,
  coalesceAsCase,
  lowerIn,
  lowerPass,
  type Share,
  simpleCaseAsSearched,
} from "../shared/rewrites.ts";
import { makeMatcher } from "./filters.ts";
import { MatchNarrator } from "./match-narrator.ts";
import type { Cursor, Matcher } from "./matcher.ts";
import { Processor } from "./processor.ts";
import { VectorMatch } from "./vector-match.ts";

function lower(expr: Expr, share: Share): Expr {
  switch (expr.kind) {
    case "between":
      return betweenAsComparisons(expr, share);
    case "in":
      return lowerIn(expr, share, 2);
    case "coalesce":
      return coalesceAsCase(expr, share);
    case "case":
      return simpleCaseAsSearched(expr, share);
    default:
      return expr;
  }
}

class VectorCursor implements Cursor {
  readonly processor: Processor;
  private readonly narrator?: MatchNarrator;

  constructor(
    readonly maxVectorSize: number,
    public batch: Batch,
    private readonly recorder?: Recorder,
  ) {
    this.processor = new Processor(recorder);
    this.narrator = recorder && new MatchNarrator(recorder, this);
  }

  get tell(): MatchNarrator | undefined {
    return this.recorder?.isOn ? this.narrator : undefined;
  }

  /** The root of a matcher tree gets every row, and never includes UNKNOWN. */
  matchAll(matcher: Matcher, batch: Batch): Rows {
    this.batch = batch;
    return matcher.match(VectorMatch.allTrue(batch.rowCount), false).rows;
  }
}

export const druid: Engine = {
  id: "druid",
  name: "Druid",
  summary: "A tree of matchers narrows a mask of rows, and one flag carries three-valued logic through NOT.",
  defaultBatchSize: 512,
  settings: [],

  *run(pass, batches, { capacity, recorder }) {
    const lowered = lowerPass(pass, lower);
    const { table, filter } = lowered;
    const read = batchReader(table, columnsOf(...expressionsOf(lowered)), recorder);
    const downstream = columnsOf(...expressionsOf({ ...lowered, filter: undefined }));

    const cursor = new VectorCursor(capacity, read({ index: 0, total: 0, start: 0, rowCount: 0 }), recorder);
    const { processor } = cursor;
    const where = filter && makeMatcher(filter, table, cursor);
    const outputs = lowered.outputs.map(({ expr, filter }) => ({
      expr,
      matcher: filter && makeMatcher(filter, table, cursor),
    }));
    processor.tell?.planned(pass, lowered);

    for (const range of batches) {
      let batch = read(range);
      processor.tell?.scanned(range, batch);
      if (where) {
        const rows = cursor.matchAll(where, batch);
        const base = batch;
        if (rows.count < base.rowCount) batch = takeRows(base, rows, downstream);
        processor.tell?.forwarded(where.expr, base, rows, downstream, batch);
      }
      yield outputs.map(({ expr, matcher }) => {
        // The cursor skips a vector with no rows, and a filtered aggregator makes no call for none.
        const rows =
          matcher && batch.rowCount > 0 ? cursor.matchAll(matcher, batch) : firstRows(batch.rowCount);
        const computed = rows.count > 0 ? expr : literal(null, expr.type, expr.span);
        return {
          vector: processor.evaluateOn(rows, "The aggregator", computed, batch),
          rows: firstRows(rows.count),
        };
      });
    }
  },
};
