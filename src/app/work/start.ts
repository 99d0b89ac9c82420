/** What the page opens on: a link if there is one, else this tab's work, else the latest work, else the first screen. */
import { isEmbedded } from "../embedded.ts";
import { afterFirstStep } from "../ui/late.tsx";
import { helpWith, messageOf, notify } from "../ui/notices.ts";
import { browserStorage } from "../web-storage.ts";
import { hasCrashed } from "./crash-guard.ts";
import { mentionEvictionOnce, reportStorage, watchDurability } from "./durability.ts";
import { ifClosed } from "./locks.ts";
import { workToRestore } from "./restore.ts";
import { deleteWork, JOURNAL_PREFIX, listWorks, type StoredWork } from "./storage.ts";
import { reopen, startSaving, worksOfTab } from "./work.ts";

const DAY_MS = 86_400_000;

/** `#talk` alone is the talk that comes with the site. */
const LINK = /^#(scenario=|talk(=|$))/;

/** Returns whether it opened work. */
async function openLink(): Promise<boolean> {
  const { hash } = location;
  return LINK.test(hash) && (await import("./open-link.ts")).openFragment(hash);
}

function reportLink(error: unknown): void {
  notify("file", {
    tone: "error",
    text: `This link cannot be opened: ${messageOf(error)}.`,
    help: helpWith("link", error),
  });
}

async function recover(): Promise<void> {
  const keys = browserStorage.keys().filter((key) => key.startsWith(JOURNAL_PREFIX));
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
    afterFirstStep(async () => (await import("./journal.ts")).startJournal());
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
