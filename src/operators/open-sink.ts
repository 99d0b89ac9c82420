import { isUngrouped } from "../plan/cut.ts";
import type { Pipeline } from "../plan/pipeline.ts";
import type { Field, Table } from "../table/table.ts";
import { Accumulate } from "./accumulate.ts";
import { HashAggregate } from "./hash-aggregate.ts";
import type { JoinTable } from "./join-build.ts";
import { JoinBuild } from "./join-build.ts";
import type { OperatorContext, Sink } from "./operator.ts";
import type { StoreOptions } from "./row-store.ts";
import { SortRows } from "./sort.ts";
import type { Counter } from "./tally.ts";
import { CountRows } from "./tally.ts";

export type SinkResult = Table | JoinTable | Counter;

/** Any sink but `collect`. `fields` are what the pipeline gives it. */
export function openSink(
  context: OperatorContext,
  sink: Exclude<Pipeline["sink"], { kind: "collect" }>,
  fields: readonly Field[],
  sources: StoreOptions["sources"],
): Sink<SinkResult> {
  switch (sink.kind) {
    case "aggregate":
      return isUngrouped(sink.node)
        ? new Accumulate(context, sink.node.aggregates)
        : new HashAggregate(context, sink.node, fields.slice(sink.node.keys.length));
    case "sort":
      return new SortRows(context, sink.node, fields, sink.positions, sources);
    case "build":
      return new JoinBuild(context, sink.node, fields.slice(sink.node.keys.length));
    case "count":
      return new CountRows(context, sink.node);
  }
}
