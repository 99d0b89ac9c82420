/** Moving between the batches, pipelines and operators of a query. */

import { useShallow } from "zustand/react/shallow";
import type { TableBatch } from "../../io/scenario/one-batch.ts";
import { followedIn } from "../../scene/follow.ts";
import type { PlanView } from "../../trace/plan-view.ts";
import { hasSlots, type Step } from "../../trace/step.ts";
import type { Address } from "../../values/errors.ts";
import { openingStep } from "../stepper/place.ts";
import type { Heading } from "../stepper/StepTree.tsx";
import type { Stepping } from "../stepper/Transport.tsx";
import { goToBatch, goToStep, useStore } from "../store.ts";
import type { TraceReply } from "../worker/protocol.ts";
import { currentTrail, follow, isFollowed, meetingIn } from "./following.ts";
import { seek, useRuns } from "./runs.ts";
import { openTool } from "./tool.ts";

/** The first step that passes the test, or failing that the first of the pipeline, or the last of all. */
function firstStep(steps: readonly Step[], pipeline: number, test: (step: Step) => boolean): number {
  const own = (step: Step) => step.pipeline === pipeline;
  return (
    [steps.findIndex((step) => own(step) && test(step)), steps.findIndex(own), steps.length - 1].find(
      (index) => index >= 0,
    ) ?? 0
  );
}

function goToPipeline(address: Address): void {
  openTool(undefined);
  seek(address, (steps) => firstStep(steps, address.pipeline, hasSlots));
}

/** A second click goes to the operator's next run of steps, such as from a join's build to its probe. */
export function goToOperator(nodes: readonly number[]): void {
  const trace = useRuns.getState().shown?.trace;
  if (!trace) return;
  const { steps, plan } = trace;
  const isOwn = (step?: Step) => step?.node !== undefined && nodes.includes(step.node);
  const hasPicture = (step?: Step) => step !== undefined && isOwn(step) && hasSlots(step);
  const starts = steps.flatMap((step, index) =>
    hasPicture(step) && !hasPicture(steps[index - 1]) ? [index] : [],
  );
  const current = useStore.getState().step ?? openingStep(steps);
  const { pipeline } = plan.nodes[nodes[0]];
  const { isUneventful, watched } = plan.pipelines[pipeline];
  const batch = followedBatch(plan, pipeline);
  const isComplete = steps.some((step) => step.pipeline === pipeline) || isUneventful;
  if (starts.length > 0 && isComplete && (batch === undefined || batch === watched?.batch))
    goToStep((isOwn(steps[current]) && starts.find((start) => start > current)) || starts[0]);
  else seek({ pipeline, batch: batch ?? 0 }, (later) => firstStep(later, pipeline, hasPicture));
}

/** Goes to the last step that has the followed row, in the pipeline of the operator where it ends. */
export function goToOutcome(node: number): void {
  const [plan, trail] = [useRuns.getState().shown?.trace.plan, currentTrail()];
  if (!plan || !trail) return;
  const { pipeline } = plan.nodes[node];
  seek({ pipeline, batch: followedBatch(plan, pipeline) ?? 0 }, (steps) => {
    const hasRow = (index: number) =>
      [...followedIn({ steps, plan }, index, trail).values()].flat().length > 0;
    const last = steps.findLastIndex((step, index) => step.pipeline === pipeline && hasRow(index));
    return last >= 0 ? last : steps.length - 1;
  });
}

/** The batch or the pipeline that runs after the last step, if any does. */
function addressAfter({ steps, plan, failed }: TraceReply): Address | undefined {
  const last = steps[steps.length - 1];
  const pipeline = last.pipeline ?? 0;
  const { batch = 0, batchCount = 0 } = plan.pipelines[pipeline].watched ?? {};
  if (failed || last.op === "end") return undefined;
  if (batch + 1 < batchCount) return { pipeline, batch: batch + 1 };
  return plan.pipelines[pipeline + 1]?.isUneventful === false
    ? { pipeline: pipeline + 1, batch: 0 }
    : undefined;
}

/** A heading for each pipeline, whether or not its steps were recorded. One pipeline needs none. */
export function pipelineHeadings({ steps, plan }: TraceReply): Heading[] {
  const headings = plan.pipelines.flatMap(({ name, isUneventful, watched }, pipeline) => {
    const first = steps.findIndex((step) => (step.pipeline ?? -1) >= pipeline);
    const pick = () =>
      goToPipeline({ pipeline, batch: followedBatch(plan, pipeline) ?? watched?.batch ?? 0 });
    return isUneventful
      ? []
      : { label: `${pipeline + 1}. ${name}`, before: first < 0 ? steps.length : first, onPick: pick };
  });
  return headings.length > 1 ? headings : [];
}

/** The table that the current step's pipeline scans, or else the last one before it, and which batch of it. */
function scannedBatch(trace: TraceReply | undefined, index: number): TableBatch | undefined {
  const pipeline = trace?.steps[index]?.pipeline ?? trace?.pipeline ?? 0;
  const scan = trace?.plan.pipelines.slice(0, pipeline + 1).findLast(({ table }) => table !== undefined);
  return scan?.table === undefined ? undefined : { table: scan.table, batch: scan.watched?.batch ?? 0 };
}

export function currentScannedBatch(): TableBatch | undefined {
  const trace = useRuns.getState().shown?.trace;
  return scannedBatch(trace, useStore.getState().step ?? openingStep(trace?.steps ?? []));
}

/** It changes only with the batch, and not with every step. */
export function useScannedBatch(): TableBatch | undefined {
  const trace = useRuns((runs) => runs.shown?.trace);
  return useStore(useShallow(({ step }) => scannedBatch(trace, step ?? openingStep(trace?.steps ?? []))));
}

/** The next batch that the followed row is in, after the last step. */
function followedAfter({ steps, plan, failed }: TraceReply): Address | undefined {
  const last = steps[steps.length - 1].pipeline ?? 0;
  const addresses = plan.pipelines.flatMap(({ isUneventful, watched }, pipeline) => {
    const batch = isUneventful ? undefined : followedBatch(plan, pipeline);
    const isAhead = pipeline > last || (pipeline === last && (batch ?? 0) > (watched?.batch ?? 0));
    return batch !== undefined && isAhead ? [{ pipeline, batch }] : [];
  });
  return failed ? undefined : addresses.at(0);
}

/** What lies past the last step, for the Next button. */
export function sequelOf(trace: TraceReply): Stepping["sequel"] {
  const onward = followedAfter(trace);
  if (onward) return { label: "Follow it", go: () => goToPipeline(onward) };
  const address = addressAfter(trace);
  return (
    address && { label: address.batch > 0 ? "Next batch" : "Next pipeline", go: () => goToPipeline(address) }
  );
}

/** Follows the row, and goes to the batch that holds it, if the query reads its table. */
export function goToRowOf(table: string, row: number): void {
  if (!isFollowed({ table, row })) follow({ table, row });
  const { shown } = useRuns.getState();
  const pipeline = shown?.trace.plan.pipelines.findIndex((each) => each.table === table) ?? 0;
  if (pipeline < 0) return;
  const address = { pipeline, batch: batchOfRow(row) };
  const current = shown?.trace.steps[useStore.getState().step ?? openingStep(shown.trace.steps)];
  // The step is kept if it is one that the row goes through.
  if (!current || (current.pipeline === pipeline && hasSlots(current) && current.op !== "row"))
    goToBatch(address);
  else seek(address, (steps) => stepOfRow(steps, pipeline, row));
}

function stepOfRow(steps: readonly Step[], pipeline: number, row: number): number {
  const own = steps.findIndex((step) => step.pipeline === pipeline && step.row === row);
  return own >= 0 ? own : firstStep(steps, pipeline, hasSlots);
}

export function batchOfRow(row: number): number {
  return Math.floor(row / useStore.getState().scenario.batchSize);
}

/** The batch of a pipeline in which the followed row comes, or is first met by a row that it joins. */
function followedBatch({ pipelines }: PlanView, pipeline: number): number | undefined {
  const [row = meetingIn(pipeline)] = currentTrail()?.get(pipelines[pipeline].source) ?? [];
  return row === undefined ? undefined : batchOfRow(row);
}
