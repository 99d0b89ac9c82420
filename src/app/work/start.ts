/** What the page opens on: a link if there is one, else this tab's work, else the latest work, else the first screen. */
import { jsonOfFragment, LINK_PREFIX } from "../../io/scenario/link.ts";
import { isEmbedded } from "../embedded.ts";
import { closeDialog } from "../ui/dialogs.ts";
import { helpWith, messageOf, notify } from "../ui/notices.ts";
import { checkSwitches } from "./check-switches.ts";
import { hasCrashed } from "./crash-guard.ts";
import { mentionEvictionOnce, reportStorage, watchDurability } from "./durability.ts";
import { journalKeys, startJournal } from "./journal.ts";
import { ifClosed } from "./locks.ts";
import { workToRestore } from "./restore.ts";
import { deleteWork, listWorks, type StoredWork } from "./storage.ts";
import { openWork, reopen, startSaving, worksOfTab } from "./work.ts";

const DAY_MS = 86_400_000;

/** Returns whether it opened one. */
async function openLink(): Promise<boolean> {
  if (!location.hash.startsWith(LINK_PREFIX)) return false;
  const [json, { parseScenario }] = await Promise.all([
    jsonOfFragment(location.hash),
    import("../../io/scenario/read.ts"),
  ]);
  const saved = parseScenario(json);
  await checkSwitches(saved.scenario);
  closeDialog();
  openWork({ ...saved, title: saved.title ?? "Shared link" }, { isKept: true });
  // From here on it is the user's work, which a reload must not replace with the link again.
  if (!isEmbedded) history.replaceState(null, "", location.pathname + location.search);
  return true;
}

function reportLink(error: unknown): void {
  notify("file", {
    tone: "error",
    text: `This link cannot be opened: ${messageOf(error)}.`,
    help: helpWith("link", error),
  });
}

async function recover(): Promise<void> {
  const keys = journalKeys();
  if (keys.length > 0) await (await import("./recover.ts")).recoverJournal(keys);
}

async function openLastWork({ id, isKept }: StoredWork): Promise<void> {
  try {
    await reopen(id);
    if (isKept) mentionEvictionOnce();
  } catch (error) {
    const text = `Your last work cannot be opened: ${messageOf(error)}. It is still under Recent work.`;
    notify("file", { tone: "error", text });
  }
}

/** Drops the unedited examples and copies that closed tabs left behind. */
async function sweep(works: readonly StoredWork[]): Promise<void> {
  const leftovers = works.filter(({ isKept, savedAt }) => !isKept && Date.now() - savedAt > DAY_MS);
  for (const { id } of leftovers) await ifClosed(id, () => deleteWork(id));
}

async function restore(): Promise<void> {
  if (isEmbedded) return;
  const works = await listWorks();
  const work = workToRestore(works, worksOfTab());
  if (!work) return;
  if (await hasCrashed(work)) {
    notify("file", {
      tone: "error",
      text: "The page stopped while it was opening your last work, so that was left under Recent work.",
      action: { label: "Open it anyway", run: () => openLastWork(work) },
    });
    return;
  }
  await openLastWork(work);
  sweep(works.filter((other) => other !== work)).catch(reportStorage);
}

export async function openFirstScenario(): Promise<void> {
  if (!isEmbedded) {
    startJournal();
    watchDurability();
    await recover().catch(reportStorage);
  }
  addEventListener("hashchange", () => openLink().catch(reportLink));
  try {
    if (!(await openLink())) await restore().catch(reportStorage);
  } catch (error) {
    await restore().catch(reportStorage);
    reportLink(error);
  }
  startSaving();
}
