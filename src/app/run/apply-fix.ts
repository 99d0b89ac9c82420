import type { Saved } from "../../io/scenario/scenario.ts";
import { update, useStore } from "../store.ts";
import { currentSaved, openWorkInstead } from "../work/work.ts";
import { worker } from "../worker/client.ts";
import { partAlone, pastedRequestOf } from "./pasted.ts";
import { editShownText } from "./shown-text.ts";

/** Makes this the query. In pasted text, the same change is made to the part where it stands. */
export async function applyFix(sql: string): Promise<void> {
  const { scenario } = useStore.getState();
  const sourceMap = scenario.pasted?.sourceMap;
  if (!scenario.pasted) update({ sql });
  if (!sourceMap) return;
  const reply = await worker.carryBack(pastedRequestOf(scenario), sourceMap, sql);
  if (useStore.getState().scenario !== scenario) return;
  if (reply.kind === "done" && reply.value !== undefined) {
    editShownText(reply.value);
    return;
  }
  const alone: Saved = partAlone({ ...currentSaved(), scenario: { ...scenario, sql } });
  openWorkInstead(
    alone,
    "The fix reaches over a template's tag, so it was made in a copy of the part alone.",
    { isKept: true },
  );
}
