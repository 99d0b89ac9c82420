/** The pages for reading have addresses of their own. They lie over the user's work, and leave it as it is. */

import { create } from "zustand";
import type { Scenario } from "./scenario.ts";
import { update } from "./store.ts";

export interface Route {
  readonly address: string;
  /** Absent in the playground. */
  readonly reading?: "tour" | "manual";
  /** What follows, as `sql` and `limits` do in `#manual/sql/limits`. */
  readonly path: readonly string[];
}

function currentRoute(): Route {
  const address = location.hash;
  const [first, ...path] = address.slice(1).split("/");
  return first === "tour" || first === "manual" ? { address, reading: first, path } : { address, path: [] };
}

export const useRoute = create<Route>(currentRoute);

const followAddress = () => useRoute.setState(currentRoute(), true);
addEventListener("popstate", followAddress);

/** Goes to the playground, from where Back returns to the page. */
export function stopReading(): void {
  if (!currentRoute().reading) return;
  history.pushState(null, "", location.pathname + location.search);
  followAddress();
}

export function showTab(tab: Scenario["tab"]): void {
  update({ tab });
  stopReading();
}
