/**
 * Batches stream through a pipeline from its source to its sink, which needs all of them before it
 * has anything to give. Engines run the passes, and the shared operators run the rest.
 */

import type { Field } from "../table/table.ts";
import type { Aggregate, Join, Limit, PlanNode, Reuse, SetOperation, Sort } from "./nodes.ts";
import type { Input, Pass } from "./pass.ts";
import { computes } from "./pass.ts";

export interface Source {
  /** The node whose rows these are. */
  readonly node: PlanNode;
  readonly input: Input;
  /** The pipelines whose sinks hold the rows, one after another. Empty for a stored table. */
  readonly from: readonly number[];
}

/** Its pass gives the keys, then the left columns that the join needs. */
export interface Probe {
  readonly kind: "probe";
  readonly node: Join;
  readonly build: number;
  /** The left columns, then the right ones, then a mark if the join makes one. */
  readonly fields: readonly Field[];
  readonly leftCount: number;
  /** Over candidate pairs, which have one more column that numbers them. It gives that number, and any IN test. */
  readonly check?: Pass;
}

/** Keeps a row or not by how often its like has come. Its pass gives the keys, then the row. */
type Tally =
  | { readonly kind: "set"; readonly node: SetOperation; readonly build: number }
  | { readonly kind: "limit per"; readonly node: Limit };

export type Sink =
  | {
      readonly kind: "collect";
      readonly node?: Limit | SetOperation | Reuse;
      readonly offset: number;
      readonly count: number;
    }
  /** Its pass gives the keys, then each aggregate's argument. */
  | { readonly kind: "aggregate"; readonly node: Aggregate }
  | { readonly kind: "sort"; readonly node: Sort; readonly positions: readonly number[] }
  /** Its pass gives the keys, then the right columns that the join needs. */
  | { readonly kind: "build"; readonly node: Join }
  | { readonly kind: "count"; readonly node: SetOperation };

export interface Stage {
  readonly pass: Pass;
  /** The Filter and Project nodes that the pass stands for. */
  readonly nodes: readonly PlanNode[];
  /** What its outputs go to, if not the next stage or the sink. */
  readonly operator?: Probe | Tally;
}

export interface Pipeline {
  readonly source: Source;
  readonly stages: readonly Stage[];
  readonly sink: Sink;
}

export function mayStopEarly({ sink }: Pipeline): boolean {
  return sink.kind === "collect" && sink.count < Infinity;
}

/** It only passes a row of aggregates on to the result, which is not worth a step. */
export function isUneventful({ source: { node }, stages, sink }: Pipeline): boolean {
  const isOneRow = node.kind === "aggregate" && node.keys.length === 0;
  return (
    isOneRow &&
    stages.length === 1 &&
    !computes(stages[0].pass) &&
    sink.kind === "collect" &&
    sink.node?.kind !== "set"
  );
}
