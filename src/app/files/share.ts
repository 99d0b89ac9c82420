import { fragmentOf } from "../../io/scenario/link.ts";
import type { Saved } from "../../io/scenario/scenario.ts";
import { currentSaved } from "./work.ts";

/** Throws a `limit` error if the scenario is too large for a link. */
export async function linkTo(saved: Saved): Promise<string> {
  return new URL(location.pathname + (await fragmentOf(saved)), location.href).href;
}

export function currentLink(): Promise<string> {
  return linkTo(currentSaved());
}
