/** The plan as plain data, for the picture above the steps. */

import { isUngrouped } from "../plan/cut.ts";
import type { Description } from "../plan/describe.ts";
import { describeNode } from "../plan/describe.ts";
import type { PlanNode } from "../plan/nodes.ts";
import { inputsOf } from "../plan/nodes.ts";
import type { Pipeline } from "../plan/pipeline.ts";
import { isUneventful } from "../plan/pipeline.ts";
import type { PreparedPlan } from "../plan/prepare.ts";
import type { Span } from "../values/errors.ts";
import type { Watch, WatchedBatch } from "./watch.ts";

export interface PlanViewNode extends Description {
  readonly kind: PlanNode["kind"] | "result";
  readonly span: Span;
  /** Indices of the nodes that it reads. A join's streaming side comes first. */
  readonly inputs: readonly number[];
  /** The pipeline in which it takes its rows in. For a join, that is where it is probed. */
  readonly pipeline: number;
  /** How many rows it had given when the recording ended. Absent if it had not started. */
  readonly rowCount?: number;
  /** How many rows or groups it held by then, if it stores any. */
  readonly held?: number;
  /** It only renames or drops columns, so it is not worth drawing. */
  readonly isPlain: boolean;
}

interface PipelineView {
  /** From its source to its sink, such as "sale → group". */
  readonly name: string;
  /** The index of the node whose rows it reads. */
  readonly source: number;
  /** The name of the table that it scans, if it does. */
  readonly table?: string;
  /** How many rows or groups its sink held when the recording ended. */
  readonly held?: number;
  /** It has no steps worth showing. */
  readonly isUneventful: boolean;
  /** The batch that was recorded, of how many. Absent if the recording ended before it. */
  readonly watched?: WatchedBatch;
}

export interface PlanView {
  /** Each comes after those that it reads, and the last is the result. */
  readonly nodes: readonly PlanViewNode[];
  readonly pipelines: readonly PipelineView[];
}

export function viewOfPlan(
  { root, pipelines, tables }: PreparedPlan,
  nodes: readonly PlanNode[],
  watch: Watch,
): PlanView {
  const pipelineOf = new Map<PlanNode, number>();
  const held = new Map<PlanNode | undefined, number>();
  for (const [index, pipeline] of pipelines.entries()) {
    const { source, stages, sink } = pipeline;
    const streaming = stages.flatMap(({ nodes, operator }) => [
      ...nodes,
      ...(operator ? [operator.node] : []),
    ]);
    for (const node of streaming) pipelineOf.set(node, index);
    if (!pipelineOf.has(source.node) || source.node.kind === "reuse") pipelineOf.set(source.node, index);
    if (sink.node) pipelineOf.set(sink.node, index);
    const size = watch.held.get(pipeline);
    // One row of totals is not worth counting, until it is the result.
    const isTotals = sink.kind === "aggregate" && isUngrouped(sink.node) && sink.node !== root;
    if (size !== undefined && !isTotals) held.set(sink.node, size);
  }
  const views = nodes.map(
    (node): PlanViewNode => ({
      ...describeNode(node),
      kind: node.kind,
      span: node.span,
      inputs: (node.kind === "reuse" ? [node.source] : inputsOf(node)).map((input) => nodes.indexOf(input)),
      pipeline: pipelineOf.get(node) ?? 0,
      rowCount: watch.rowCounts.get(node) ?? (node === root ? held.get(node) : undefined),
      held: held.get(node),
      isPlain: node.kind === "project" && node.items.every(({ expr }) => expr.kind === "column"),
    }),
  );
  const result: PlanViewNode = {
    kind: "result",
    title: "Result",
    detail: "",
    span: root.span,
    inputs: [nodes.indexOf(root)],
    pipeline: pipelines.length - 1,
    isPlain: false,
  };
  return {
    nodes: [...views, result],
    pipelines: pipelines.map((pipeline, index) => ({
      name: nameOf(pipeline, index === pipelines.length - 1),
      source: nodes.indexOf(pipeline.source.node),
      table: pipeline.source.node.kind === "scan" ? tables[pipeline.source.node.table].name : undefined,
      held: watch.held.get(pipeline),
      isUneventful: isUneventful(pipeline),
      watched: watch.batches[index],
    })),
  };
}

const SINK_NAMES = {
  collect: "store",
  aggregate: "group",
  sort: "sort",
  build: "build",
  count: "count",
} as const;

function nameOf({ source, sink }: Pipeline, isLast: boolean): string {
  const from =
    source.node.kind === "scan" || source.node.kind === "reuse" ? source.node.name : source.input.name;
  const isTotal = sink.kind === "aggregate" && sink.node.keys.length === 0;
  return `${from} → ${isLast ? "result" : isTotal ? "aggregate" : SINK_NAMES[sink.kind]}`;
}
