import { fragmentOf, fragmentOfTalk } from "../../io/scenario/link.ts";
import type { Saved } from "../../io/scenario/scenario.ts";

/** Chat and mail programs start to cut links short at about this length. */
export const LONG_LINK = 8000;

function addressOf(fragment: string): string {
  return new URL(location.pathname + fragment, location.href).href;
}

/** Throws a `limit` error if the scenario is too large for a link. */
export async function linkTo(saved: Saved): Promise<string> {
  return addressOf(await fragmentOf(saved));
}

export async function linkToTalk(text: string): Promise<string> {
  return addressOf(await fragmentOfTalk(text));
}

export function embedCode(link: string): string {
  const url = Object.assign(new URL(link), { search: "?embed" });
  // A URL has its quotes and angle brackets percent-encoded already.
  const source = url.href.replaceAll("&", "&amp;");
  return `<iframe src="${source}" width="100%" height="560" title="Vectorscope" style="border:0"></iframe>`;
}
