import { LINK_PREFIX, TALK_PREFIX, textOfFragment } from "../../io/scenario/link.ts";
import { parseScenario } from "../../io/scenario/read.ts";
import { isEmbedded } from "../embedded.ts";
import { closeDialog } from "../ui/dialogs.ts";
import { checkSwitches } from "./check-switches.ts";
import { presentFiveMinutes, presentTalk, stopPresenting } from "./presenting.ts";
import { openWork } from "./work.ts";

/** Returns whether it opened work. A talk is none, since it only lies over the user's own. */
export async function openFragment(fragment: string): Promise<boolean> {
  const isWork = fragment.startsWith(LINK_PREFIX);
  if (isWork) await openScenario(await textOfFragment(fragment));
  else if (fragment.startsWith(TALK_PREFIX)) presentTalk(await textOfFragment(fragment));
  else await presentFiveMinutes();
  closeDialog();
  // A reload must not replace what the user has done since with the link again.
  if (!isEmbedded) history.replaceState(null, "", location.pathname + location.search);
  return isWork;
}

async function openScenario(json: string): Promise<void> {
  const saved = parseScenario(json);
  await checkSwitches(saved.scenario);
  stopPresenting();
  openWork({ ...saved, title: saved.title ?? "Shared link" }, { isKept: true });
}
