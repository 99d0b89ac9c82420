/** The pages for reading have addresses of their own. They lie over the user's work, and leave it as it is. */

import { create } from "zustand";

export interface Route {
  /** Absent in the playground. */
  readonly reading?: "tour" | "manual";
  /** What follows, as `sql` and `limits` do in `#manual/sql/limits`. */
  readonly path: readonly string[];
}

function currentRoute(): Route {
  const [first, ...path] = location.hash.slice(1).split("/");
  return first === "tour" || first === "manual" ? { reading: first, path } : { path: [] };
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
