/** Pushes a pipeline's batches from its source, through the engine's passes and the shared operators, into its sink. */

import type { Memory } from "../kernels/memory/memory.ts";
import { Collect } from "../operators/collect.ts";
import type { JoinTable } from "../operators/join-build.ts";
import type { Check } from "../operators/join-probe.ts";
import type { SinkResult } from "../operators/open-sink.ts";
import type { InputBatch, OperatorContext, Outputs, Produced, Sink, Stream } from "../operators/operator.ts";
import { chunkOf } from "../operators/operator.ts";
import type { Counter } from "../operators/tally.ts";
import type { PlanNode } from "../plan/nodes.ts";
import type { Pass } from "../plan/pass.ts";
import { computes } from "../plan/pass.ts";
import type { Pipeline, Probe, Stage } from "../plan/pipeline.ts";
import { isUneventful, mayStopEarly } from "../plan/pipeline.ts";
import type { PreparedPlan } from "../plan/prepare.ts";
import { nameOfRows, onlyPass } from "../plan/prepare.ts";
import { CallError } from "../sql/evaluate.ts";
import type { ColumnRef, Expr } from "../sql/expression.ts";
import { conjunctsOf } from "../sql/expression.ts";
import type { Table } from "../table/table.ts";
import { readAs } from "../table/table.ts";
import { firstRows, sliceVector } from "../table/vector.ts";
import type { Recorder } from "../trace/recorder.ts";
import { handedOver, readStep } from "../trace/result-steps.ts";
import type { StepDraft } from "../trace/step.ts";
import { batchLabel } from "../trace/steps.ts";
import type { Watch } from "../trace/watch.ts";
import type { Span } from "../values/errors.ts";
import { QueryError } from "../values/errors.ts";
import type { Execution } from "../values/execution.ts";
import { PAUSE } from "../values/execution.ts";
import { plural } from "../values/wording.ts";
import type { RunPass, VectorEngine } from "./engine.ts";
import { relational } from "./registry.ts";

/** However large the batches that are read, a join makes none larger than this. */
const MAX_JOINED_ROWS = 2 ** 16;

/** What the pipelines of one execution share. */
export interface Run {
  readonly plan: PreparedPlan;
  readonly engine: VectorEngine;
  readonly batchSize: number;
  readonly settings: Readonly<Record<string, string>>;
  readonly memory: Memory;
  readonly watch?: Watch;
  /** What the earlier pipelines' sinks hold. */
  readonly results: readonly SinkResult[];
}

interface RunningStage extends Stage {
  readonly evaluate: RunPass;
  readonly names: readonly string[];
  readonly stream?: Stream;
  readonly conjuncts: readonly Expr[];
  /** The node whose output it is given. */
  readonly rowsOf: PlanNode;
  /** How many rows it has been given. */
  rowCount: number;
}

export class PipelineRun {
  private readonly pipeline: Pipeline;
  private readonly tables: readonly Table[];
  private readonly batchCount: number;
  private readonly watch?: Watch;
  private readonly stages: RunningStage[] = [];
  private readonly sink: Sink<SinkResult>;
  private batch = 0;

  constructor(
    private readonly shared: Run,
    private readonly index: number,
  ) {
    const { plan, results, batchSize, memory } = shared;
    this.pipeline = plan.pipelines[index];
    const { source, stages } = this.pipeline;
    this.tables = source.input.stored
      ? [source.input.stored]
      : source.from.map((from) => results[from] as Table);
    this.batchCount = this.tables.reduce((total, { rowCount }) => total + Math.ceil(rowCount / batchSize), 0);
    shared.watch?.beginPipeline(index, this.batchCount, mayStopEarly(this.pipeline));
    this.watch = isUneventful(this.pipeline) ? undefined : shared.watch;
    if (!source.input.stored) for (const table of this.tables) keepTextResident(memory, table);

    const showsPlan = index === 0 && onlyPass(plan) !== undefined;
    let capacity = Math.max(1, Math.min(batchSize, Math.max(...this.tables.map(({ rowCount }) => rowCount))));
    let rowsOf = source.node;
    for (const stage of stages) {
      const evaluate = this.prepare(stage, capacity, showsPlan && this.stages.length === 0);
      if (stage.operator?.kind === "probe")
        capacity = Math.max(capacity, Math.min(batchSize, MAX_JOINED_ROWS));
      const names = stage.pass.outputs.map(({ name }) => name);
      this.stages.push({
        ...stage,
        evaluate,
        names,
        conjuncts: conjunctsOf(stage.pass.filter),
        stream: this.streamOf(stage, capacity),
        rowsOf,
        rowCount: 0,
      });
      rowsOf = stage.operator?.node ?? stage.nodes.at(-1) ?? rowsOf;
    }
    this.sink = this.openSink(this.context(capacity));
  }

  private get progress(): number {
    return (this.batch + 1) / Math.max(1, this.batchCount);
  }

  private get isFinal(): boolean {
    return this.index === this.shared.plan.pipelines.length - 1;
  }

  /** The table whose rows go through one pass, and then into the sink. */
  private get onlyTable(): Table | undefined {
    return this.pipeline.stages.length === 1 && this.tables.length === 1 ? this.tables[0] : undefined;
  }

  /** Only a result or a whole sort may share a table's columns, whose flags and layout other operators could not read. */
  private get sharedTable(): Table | undefined {
    const { sink } = this.pipeline;
    const keepsRows =
      sink.kind === "sort" ? sink.node.top === undefined : sink.kind === "collect" && this.isFinal;
    return keepsRows ? this.onlyTable : undefined;
  }

  *run(): Execution<SinkResult> {
    try {
      yield* this.readSource();
      for (const [index, { stream, operator }] of this.stages.entries()) {
        this.watch?.at(0, () => operator?.node);
        if (stream?.finish && !this.sink.isFull) yield* this.forward(index, stream.finish(), 0);
      }
      this.watch?.at(0, () => this.pipeline.sink.node);
      const result = yield* this.sink.finish();
      this.watch?.holds(this.pipeline, this.sink.size);
      return result;
    } catch (error) {
      if (error instanceof QueryError) error.address ??= { pipeline: this.index, batch: this.batch };
      throw error;
    }
  }

  private *readSource(): Execution<void> {
    const { batchSize, memory } = this.shared;
    const { source } = this.pipeline;
    let index = 0;
    for (const table of this.tables) {
      const columns = table.columns.map(readAs);
      for (let from = 0; from < table.rowCount && !(this.sink.isFull && index > 0); from += batchSize) {
        this.batch = index++;
        this.watch?.beginBatch(this.batch);
        if (this.batch > 0) yield PAUSE;
        const rowCount = Math.min(batchSize, table.rowCount - from);
        memory.beginBatch(rowCount, this.progress);
        this.watch?.count(source.node, rowCount);
        const column = (position: number) => sliceVector(columns[position], from, from + rowCount);
        yield* this.push(0, { rowCount, column }, () => batchLabel(this.batch, this.batchCount));
      }
    }
  }

  private *push(at: number, rows: Rowset, label: () => string): Execution<void> {
    const { watch } = this;
    const stage = this.stages[at];
    const start = stage.rowCount;
    stage.rowCount += rows.rowCount;
    const feeder =
      at === 0 ? this.pipeline.source.node : (this.stages[at - 1].operator?.node ?? stage.nodes[0]);
    const consumer = stage.operator?.node ?? this.pipeline.sink.node;
    watch?.at(start, (draft) => nodeOfStep(draft, stage, feeder, consumer), stage.rowsOf);
    const routing = watch?.beginRouting(stage.pass, start, rows.rowCount);
    const produced = this.evaluate(stage.evaluate, stage.pass, {
      rowCount: rows.rowCount,
      column: rows.column,
      start,
      label,
      of: this.nameOf(stage.pass),
      accumulators: at === this.stages.length - 1 ? this.sink.accumulators : undefined,
      purpose: at > 0 && watch?.recorder.isOn ? handedOver(start, rows.rowCount) : undefined,
    });
    if (routing) watch?.endRouting(routing);
    const { count } = produced[0].rows;
    for (const node of watch ? stage.nodes : [])
      watch?.count(node, stage.pass.outputs[0].filter ? rows.rowCount : count);

    watch?.at(start, () => consumer, stage.rowsOf);
    const outputs: Outputs = {
      produced,
      names: stage.names,
      start,
      progress: this.progress,
    };
    if (at === this.stages.length - 1) {
      this.sink.add(outputs);
      watch?.holds(this.pipeline, this.sink.size);
    } else if (count > 0) {
      yield* this.forward(at, stage.stream?.push(outputs) ?? [this.batchOf(outputs)], start);
    }
  }

  private batchOf(outputs: Outputs): Rowset {
    const { rowCount, columns } = chunkOf(this.shared.memory.batch, outputs);
    return { rowCount, column: (index) => columns[index] };
  }

  /** Gives each batch that a stage's operator makes to the next stage. */
  private *forward(at: number, batches: Iterable<Rowset>, start: number): Execution<void> {
    const { watch } = this;
    const node = this.stages[at].operator?.node;
    for (const batch of batches) {
      const depth = watch?.recorder.depth ?? 0;
      if (node) watch?.count(node, batch.rowCount);
      if (batch.rowCount > 0)
        yield* this.push(
          at + 1,
          batch,
          () => `${plural(batch.rowCount, "row")} from ${this.stages[at + 1].pass.input.name}`,
        );
      if (watch) watch.recorder.depth = depth;
      watch?.at(start, () => node, this.stages[at].rowsOf);
      if (this.sink.isFull) return;
      yield PAUSE;
    }
  }

  private evaluate(run: RunPass, pass: Pass, batch: InputBatch): readonly Produced[] {
    try {
      return run(batch);
    } catch (error) {
      const source = this.nameOf(pass);
      throw source && error instanceof CallError ? error.of(source, pass.input.stored !== undefined) : error;
    }
  }

  private nameOf({ input }: Pass): string | undefined {
    return nameOfRows(this.shared.plan, input);
  }

  private context(capacity: number): OperatorContext {
    const { plan, memory } = this.shared;
    const largestTable = Math.max(0, ...plan.tables.map(({ table }) => table.rowCount));
    return {
      memory,
      capacity,
      scale: { largestTable, batchCount: this.batchCount, progress: () => this.progress },
      recorder: this.watch?.recorder,
    };
  }

  /** The engine's own plan is shown if there is anything to plan. Columns that are only handed on need no engine. */
  private prepare(
    { pass, nodes }: Pick<Stage, "pass" | "nodes">,
    capacity: number,
    showsPlan = false,
  ): RunPass {
    const { engine, settings, memory } = this.shared;
    const recorder = this.watch?.recorder;
    if (!computes(pass) && !pass.input.stored)
      return handingOn(pass, pass.input === this.pipeline.source.input ? recorder : undefined);
    const sharesColumns = this.sharedTable !== undefined;
    const prepare = () =>
      engine.prepare(pass, { arena: memory.batch, capacity, sharesColumns, settings, recorder });
    this.watch?.at(0, () => nodes.at(0) ?? this.pipeline.source.node);
    return recorder && !showsPlan && !computes(pass) ? recorder.muted(prepare) : prepare();
  }

  private openSink(context: OperatorContext): Sink<SinkResult> {
    const { stages, sink } = this.pipeline;
    const { outputs } = stages[stages.length - 1].pass;
    const fields = outputs.map(({ name, expr }) => ({ name, type: expr.type }));
    const { isFinal, onlyTable, sharedTable } = this;
    const sources = outputs.map(({ expr }) =>
      sharedTable && expr.kind === "column" ? readAs(sharedTable.columns[expr.index]) : undefined,
    );
    if (sink.kind !== "collect") return relational().openSink(context, sink, fields, sources);

    const what = isFinal ? "this query" : "this part of the query";
    const options = { what, span: sink.node?.span, maxRows: onlyTable?.rowCount, isFinal, sources };
    return new Collect(context, fields, sink, options);
  }

  private streamOf({ operator }: Stage, capacity: number): Stream | undefined {
    if (!operator) return undefined;
    const { results, memory } = this.shared;
    const { JoinProbe, TallyRows } = relational();
    const context = this.context(capacity);
    if (operator.kind === "limit per") return new TallyRows(context, operator.node);
    if (operator.kind === "set")
      return new TallyRows(context, operator.node, results[operator.build] as Counter);
    const table = results[operator.build] as JoinTable;
    keepTextResident(memory, table.rows);
    for (const { values, isNull } of table.rows.columns)
      for (const array of isNull ? [values, isNull] : [values]) memory.keepForQuery(array);
    return new JoinProbe(
      context,
      operator,
      table,
      operator.check && this.checker(operator, operator.check, capacity),
    );
  }

  /** The engine evaluates a join's condition like any filter, over a batch of candidate pairs. */
  private checker({ node }: Probe, pass: Pass, capacity: number): Check {
    const run = this.prepare({ pass, nodes: [node] }, capacity);
    return (pairs) => {
      const recorder = this.watch?.recorder;
      const depth = recorder?.depth ?? 0;
      const label = () => `check ${plural(pairs.rowCount, "pair")}`;
      const leave = this.watch?.at(0, () => node);
      const produced = this.evaluate(run, pass, {
        ...pairs,
        start: 0,
        label,
        of: pass.input.name,
        purpose: recorder?.isOn ? relational().checkPurpose(node, pairs.rowCount) : undefined,
      });
      if (recorder) recorder.depth = depth;
      leave?.();
      return produced;
    };
  }
}

type Rowset = Pick<InputBatch, "rowCount" | "column">;

function keepTextResident(memory: Memory, { columns }: Table): void {
  for (const { dictionary } of columns) {
    if (dictionary.kind !== "utf8") continue;
    memory.keepForQuery(dictionary.bytes);
    memory.keepForQuery(dictionary.offsets);
  }
}

/** With a recorder, the batch is one that a pipeline reads from an earlier one's sink. */
function handingOn({ input, outputs }: Pass, recorder?: Recorder): RunPass {
  const positions = outputs.map(({ expr }) => (expr as ColumnRef).index);
  return (batch) => {
    if (recorder?.isOn) recorder.enter(readStep(batch, input.fields, batch.column));
    const rows = firstRows(batch.rowCount);
    return positions.map((position) => ({ vector: batch.column(position), rows }));
  };
}

/** An engine's step belongs to the operator whose SQL it is about. */
function nodeOfStep(
  { span }: StepDraft,
  { conjuncts, nodes }: RunningStage,
  feeder: PlanNode,
  consumer?: PlanNode,
): PlanNode | undefined {
  if (!span) return feeder;
  const overlaps = (other: Span) => span.start < other.end && other.start < span.end;
  const isFiltering = conjuncts.some((conjunct) => overlaps(conjunct.span));
  if (isFiltering) return nodes.find(({ kind }) => kind === "filter");
  const computing = nodes.findLast(
    (node) =>
      node.kind === "project" && node.items.some(({ expr }) => expr.kind !== "column" && overlaps(expr.span)),
  );
  return computing ?? consumer;
}
