/** The one-click ways from a symptom to the step behind it. */
import type { Explanation } from "../../analysis/why.ts";
import { stepForSpan } from "../stepper/place.ts";
import { useStore } from "../store.ts";
import { worker } from "../worker/client.ts";
import type { Problem } from "../worker/protocol.ts";
import { follow } from "./following.ts";
import { batchOfRow } from "./moves.ts";
import { blame, isCurrent, requestOf, seek, useRuns } from "./runs.ts";
import { askWhy, openTool } from "./tool.ts";

export function showFailure({ address }: Problem): void {
  openTool(undefined);
  seek(address ?? { pipeline: 0, batch: 0 }, (steps) => steps.length - 1);
}

/** In a later pipeline the row has no number of its own, so the steps start from that pipeline's first batch. */
export function showDecision({ row, decidedBy, scannedIn, decidedIn: pipeline }: Explanation): void {
  const isScanned = pipeline === scannedIn;
  const table = useRuns.getState().shown?.trace.plan.pipelines[scannedIn]?.table;
  if (table !== undefined) follow({ table, row });
  openTool(undefined);
  seek({ pipeline, batch: isScanned ? batchOfRow(row) : 0 }, (steps) => {
    const ownStep = steps.findIndex((step) => isScanned && step.pipeline === pipeline && step.row === row);
    const start = Math.max(
      0,
      steps.findIndex((step) => step.pipeline === pipeline),
    );
    return ownStep >= 0 ? ownStep : start + stepForSpan(steps.slice(start), decidedBy);
  });
}

export async function showDivergence(): Promise<void> {
  const { scenario } = useStore.getState();
  const reply = await worker.findDivergence(requestOf(scenario));
  if (reply.kind !== "done" || !isCurrent(scenario)) return;
  openTool(undefined);
  blame(scenario, reply.value);
  seek(reply.value, () => reply.value.step);
}

export async function askWhyOfResult(resultRow: number): Promise<void> {
  const { run } = useRuns.getState();
  if (!run || !isCurrent(run.scenario)) return;
  const reply = await worker.sourceOfResultRow(requestOf(run.scenario), resultRow);
  if (reply.kind === "done" && isCurrent(run.scenario)) askWhy(reply.value);
}
