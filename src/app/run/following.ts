/** The row that the user follows, and where it is in the steps on screen. */
import { useMemo } from "react";
import { create } from "zustand";
import type { RowTrail } from "../../analysis/trail.ts";
import type { Trail } from "../../scene/follow.ts";
import type { PlanView } from "../../trace/plan-view.ts";
import type { Step } from "../../trace/step.ts";
import type { Scenario } from "../scenario.ts";
import { type FollowedRow, useStore } from "../store.ts";
import { withTables, worker } from "../worker/client.ts";
import { requestOf, useRuns } from "./runs.ts";

interface Search {
  readonly scenario?: Scenario;
  readonly followed?: FollowedRow;
  /** Absent until the worker has answered. */
  readonly found?: RowTrail;
}

const useSearch = create<Search>(() => ({}));

async function search(): Promise<void> {
  const { followed } = useStore.getState();
  const scenario = followed && useRuns.getState().shown?.scenario;
  const last = useSearch.getState();
  if (scenario === last.scenario && followed === last.followed) return;
  const asked = { scenario, followed, found: undefined };
  useSearch.setState(asked, true);
  if (!scenario || !followed) return;
  const reply = await withTables(scenario.sheets, () =>
    worker.trail(requestOf(scenario), followed.table, followed.row),
  );
  if (reply.kind === "done" && useSearch.getState() === asked) useSearch.setState({ found: reply.value });
}

useStore.subscribe(search);
useRuns.subscribe(search);

/** The table whose rows a node gives, if it is a scan. */
function tableOfNode({ nodes, pipelines }: PlanView, node = -1): string | undefined {
  return nodes[node]?.inputs.length === 0 ? pipelines[nodes[node].pipeline].table : undefined;
}

/** As far as it is known without running anything. */
export function trailAtScans(plan: PlanView, { table, row }: FollowedRow): Trail {
  const scans = [...plan.nodes.keys()].filter((node) => tableOfNode(plan, node) === table);
  return new Map(scans.map((node) => [node, new Set([row])]));
}

export function useTrail(): Trail | undefined {
  const { followed, found } = useSearch();
  const plan = useRuns((runs) => runs.shown?.trace.plan);
  return useMemo(
    () => found?.trail ?? (plan && followed && trailAtScans(plan, followed)),
    [found, plan, followed],
  );
}

export function currentTrail(): Trail | undefined {
  return useSearch.getState().found?.trail;
}

export function meetingIn(pipeline: number): number | undefined {
  return useSearch.getState().found?.meetings.get(pipeline);
}

export function follow(followed: FollowedRow | undefined): void {
  useStore.setState({ followed });
}

export function isFollowed({ table, row }: FollowedRow): boolean {
  const { followed } = useStore.getState();
  return followed?.table === table && followed.row === row;
}

/** What a click on one of the step's rows does, if they are a table's. */
export function followerOf(plan: PlanView, { rowsOf }: Step): ((row: number) => void) | undefined {
  const table = tableOfNode(plan, rowsOf);
  if (table === undefined) return undefined;
  return (row) => follow(isFollowed({ table, row }) ? undefined : { table, row });
}
