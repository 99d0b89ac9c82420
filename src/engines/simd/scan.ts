/** Gets a pass's batches ready: which arrays are read, what is known of them, and which evaluator they go to. */

import { codesOf } from "../../kernels/compute/per-entry.ts";
import { Mask } from "../../kernels/select/mask.ts";
import type { InputBatch } from "../../operators/operator.ts";
import { expressionsOf, type Pass } from "../../plan/pass.ts";
import { columnsOf, type Expr, nodesOf } from "../../sql/expression.ts";
import { dictionarySize } from "../../table/dictionary.ts";
import type { Slots } from "../../table/layout.ts";
import { readAs, type Table } from "../../table/table.ts";
import { sliceVector, type Vector } from "../../table/vector.ts";
import type { RunContext } from "../engine.ts";
import { beginScan } from "../shared/scan.ts";
import { CompilingEvaluator } from "./compiling-evaluator.ts";
import { daysFor } from "./days.ts";
import { entryTablesOf } from "./entry-tables.ts";
import { Evaluator } from "./evaluator.ts";
import {
  type Analysis,
  analysisOf,
  type ColumnFacts,
  factsAfter,
  factsOfStored,
  NOTHING_KNOWN,
} from "./facts.ts";
import { entryNumbersOf, narrowed, shortened } from "./narrow.ts";

/** Assembling a loop takes longer than a batch of this many rows does. */
const LONGEST_INTERPRETED = 1024;
/** A larger pass would be hundreds of loops to assemble. */
const MAX_COMPILED_NODES = 4096;
/** A dictionary of this size is worth tabulating for any rows. A larger one needs several rows for each entry. */
const SMALL_DICTIONARY = 8192;
const ROWS_PER_ENTRY = 4;

export class Scan {
  private readonly expressions: readonly Expr[];
  private readonly wanted: readonly number[];
  /** The columns that are computed with, and not only handed on. */
  private readonly computed: readonly number[];
  /** How many rows must come before compiling is worth it. */
  private readonly compilesAfter: number;
  private rowCount = 0;
  private readonly narrows: boolean;
  private readonly facts: ColumnFacts[] = [];
  /** A stored table's columns, or their narrow copies, and the entry numbers of those that are looked up. */
  private readonly scanned?: Vector[];
  private readonly numbers: Slots[] = [];
  private evaluator: Evaluator;

  constructor(
    written: Pass,
    private readonly pass: Pass,
    private readonly context: RunContext,
  ) {
    const { capacity, settings } = context;
    const { stored } = pass.input;
    this.expressions = expressionsOf(pass);
    this.wanted = columnsOf(...this.expressions);
    this.computed = columnsOf(...this.expressions.filter(({ kind }) => kind !== "column"));
    this.narrows = settings.bigintLanes === "narrow";
    const isSmall = [...nodesOf(...this.expressions)].length <= MAX_COMPILED_NODES;
    const pays = settings.fusion === "auto" && capacity > LONGEST_INTERPRETED;
    this.compilesAfter = isSmall && (pays || settings.fusion === "on") ? 0 : Infinity;
    // Nobody knows how many rows a join will give until they come.
    if (isSmall && pays && !stored) this.compilesAfter = LONGEST_INTERPRETED;
    this.scanned = stored && this.open(stored);
    this.evaluator = this.evaluatorFor(stored ? this.analyze(stored.rowCount) : NOTHING_KNOWN);
    if (stored) this.numberEntries(stored);
    this.evaluator.tell?.planned(written, pass, this.isCompiled, this.scanned);
    this.evaluator.tell?.tabulated(pass, this.evaluator.analysis.tables);
  }

  private get isCompiled(): boolean {
    return this.rowCount >= this.compilesAfter;
  }

  /** Gives the evaluator that holds the batch. */
  load(batch: InputBatch, all: Mask): Evaluator {
    const { scanned } = this;
    const { start, rowCount } = batch;
    const columns: Vector[] = [];
    for (const index of this.wanted)
      columns[index] = scanned ? sliceVector(scanned[index], start, start + rowCount) : batch.column(index);
    this.rowCount += rowCount;
    if (!scanned && this.isCompiled) this.learnFrom(columns);
    const numbers = this.numbers.map((array) => array.subarray(start, start + rowCount));
    this.evaluator.load({ columns, numbers, start, rowCount });
    this.evaluator.tell?.scanned(batch, this.pass.input.fields, columns, all);
    return this.evaluator;
  }

  private open(stored: Table): Vector[] {
    const { pass, wanted, computed } = this;
    const { arena, sharesColumns } = this.context;
    const columns = stored.columns.map(readAs);
    for (const index of computed) this.facts[index] = factsOfStored(arena, columns[index]);
    // A column that the result shares is never read, so it is not worth a copy.
    const read = sharesColumns && !pass.filter ? computed : wanted;
    if (this.narrows) for (const index of read) columns[index] = narrowed(arena, columns[index]);
    beginScan(
      arena,
      wanted.map((index) => columns[index]),
    );
    return columns;
  }

  private numberEntries({ columns }: Table): void {
    const { arena } = this.context;
    for (const { column } of this.evaluator.analysis.tables.values())
      if (this.facts[column].dictionary)
        this.numbers[column] = arena.memory.keepResident(entryNumbersOf(arena, columns[column]));
  }

  /** Loops that were compiled for other facts may not hold, so the evaluator starts afresh. */
  private learnFrom(columns: readonly Vector[]): void {
    const before = [...this.facts];
    for (const index of this.computed)
      this.facts[index] = factsAfter(this.context.arena, before[index], columns[index]);
    if (this.computed.every((index) => this.facts[index] === before[index])) return;
    this.evaluator = this.evaluatorFor(this.analyze(this.context.capacity));
    this.evaluator.tell?.tabulated(this.pass, this.evaluator.analysis.tables);
  }

  private analyze(rowCount: number): Analysis {
    const { facts } = this;
    const { fields, stored } = this.pass.input;
    const { memory } = this.context.arena;
    const most = Math.max(Math.min(rowCount, SMALL_DICTIONARY), rowCount / ROWS_PER_ENTRY);
    const tables = entryTablesOf(this.expressions, {
      memory,
      domainFor: (expr, column) => {
        const { dictionary } = facts[column];
        if (!dictionary) return stored && daysFor(this.context.arena, expr, stored.columns[column]);
        return dictionarySize(dictionary) <= most
          ? codesOf({ type: fields[column].type, dictionary })
          : undefined;
      },
      compute: (expr, column, entries) => {
        const rowCount = entries.values.length;
        const evaluator = new Evaluator(memory.query, NOTHING_KNOWN);
        evaluator.load({
          columns: Object.assign([], { [column]: entries }),
          numbers: [],
          start: 0,
          rowCount,
        });
        return evaluator.evaluate(expr, Mask.all(memory.query, rowCount));
      },
    });
    if (!this.narrows) return { ...NOTHING_KNOWN, tables };
    const shortened = this.isCompiled ? this.shortened() : undefined;
    return { ...analysisOf(this.context.arena, facts, tables, this.scanned !== undefined), shortened };
  }

  private shortened(): (Vector | undefined)[] {
    const copies: (Vector | undefined)[] = [];
    for (const index of this.scanned ? this.computed : [])
      copies[index] = shortened(this.context.arena, (this.scanned as Vector[])[index]);
    beginScan(
      this.context.arena,
      copies.filter((copy) => copy !== undefined),
    );
    return copies;
  }

  private evaluatorFor(analysis: Analysis): Evaluator {
    const { arena, recorder, settings } = this.context;
    const Kind = this.isCompiled ? CompilingEvaluator : Evaluator;
    return new Kind(arena, analysis, recorder && { recorder, fusion: settings.fusion });
  }
}
