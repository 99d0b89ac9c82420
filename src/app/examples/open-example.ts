import { type Example, optionsOfExample, tablesOfExample } from "../../lessons/example.ts";
import type { FoundPoint } from "../../lessons/point.ts";
import { sheetsOf } from "../cells/sheet-of.ts";
import { blame, requestOf } from "../run/runs.ts";
import type { Scenario } from "../scenario.ts";
import { useStore } from "../store.ts";
import { openWork } from "../work/work.ts";
import { withTables, worker } from "../worker/client.ts";

/** An example's scenario, and the step that it opens on if the engine could be asked. */
export async function runExample(example: Example): Promise<{ scenario: Scenario; point?: FoundPoint }> {
  const sheets = sheetsOf(await tablesOfExample(example));
  const scenario: Scenario = { tab: "query", sheets, sql: example.sql, ...optionsOfExample(example) };
  const reply = await withTables(sheets, () => worker.findPoint(requestOf(scenario), example.opensAt));
  return { scenario, point: reply.kind === "done" ? reply.value : undefined };
}

export async function openExample(example: Example): Promise<void> {
  const { scenario, point } = await runExample(example);
  openWork({
    title: example.title,
    scenario,
    pipeline: point?.pipeline,
    batch: point?.batch,
    step: point?.step.id,
  });
  if (point && example.opensAt === "first wrong step")
    blame(useStore.getState().scenario, { ...point, step: point.index, stepId: point.step.id });
}
