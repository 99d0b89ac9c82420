import type { Scenario } from "../scenario.ts";
import { update, useStore } from "../store.ts";

/** What the editor shows. */
export function shownText({ sql, pasted }: Scenario): string {
  return pasted?.text ?? sql;
}

/** The part that runs stays the same one, wherever the edit moves it. */
export function editShownText(text: string): void {
  const { pasted } = useStore.getState().scenario;
  if (!pasted) {
    update({ sql: text });
    return;
  }
  const isBefore = !text.startsWith(pasted.text.slice(0, pasted.start + 1));
  const start = Math.max(0, pasted.start + (isBefore ? text.length - pasted.text.length : 0));
  update({ pasted: { text, kind: pasted.kind, start } });
}
