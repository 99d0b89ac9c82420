import { Pencil, Trash2 } from "lucide-react";
import { useEffect, useRef, useState } from "react";
import { shorten } from "../../values/wording.ts";
import { update, useStore } from "../store.ts";
import { closeDialog } from "../ui/dialogs.ts";
import { ErrorNote } from "../ui/ErrorNote.tsx";
import { IconButton } from "../ui/IconButton.tsx";
import { Modal } from "../ui/Modal.tsx";
import { messageOf } from "../ui/notices.ts";
import { EVICTION_NOTE, usePersistence } from "./durability.ts";
import { labelOf } from "./labels.ts";
import { deleteRecent, listRecent, type RecentWork, renameRecent } from "./recent.ts";
import { reopen } from "./work.ts";

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
const STATUSES = { open: "open now", unsaved: "not saved" };
const MAX_TITLE_LENGTH = 80;
const MAX_EXCERPT_LENGTH = 200;

export default function RecentDialog() {
  const [works, setWorks] = useState<readonly RecentWork[]>([]);
  const [problem, setProblem] = useState<string>();
  const mayBeCleared = usePersistence((persistence) => persistence === "refused");
  useEffect(() => void listRecent().then(setWorks), []);

  const act = async (action: Promise<void>) => {
    setProblem(undefined);
    await action.catch((error) => setProblem(`That did not work: ${messageOf(error)}.`));
    setWorks(await listRecent());
  };
  return (
    <Modal title="Recent work">
      <p className="quiet">Your work is saved in this browser as you go.</p>
      {problem && <ErrorNote text={problem} />}
      <ul className="recent">
        {works.map((work) => (
          <Entry key={work.id} work={work} act={act} />
        ))}
      </ul>
      {mayBeCleared && <p className="note">{EVICTION_NOTE}</p>}
    </Modal>
  );
}

async function open({ id, status }: RecentWork): Promise<void> {
  if (status !== "open" && !(await reopen(id))) throw new Error("it is no longer in storage");
  // Work that was left by way of the course list would otherwise open on that list.
  const { tab, lesson } = useStore.getState().scenario;
  if (tab === "lessons" && lesson === undefined) update({ tab: "query" });
  closeDialog();
}

interface EntryProps {
  readonly work: RecentWork;
  /** Reports a failure, and reads the list again. */
  readonly act: (action: Promise<void>) => void;
}

function Entry({ work, act }: EntryProps) {
  const [mode, setMode] = useState<"listed" | "renaming" | "deleting">("listed");
  const { id, outline, rowCount, status } = work;
  const label = labelOf(outline, rowCount);
  const title = shorten(label.title, MAX_TITLE_LENGTH);
  const rename = (typed: string) => {
    setMode("listed");
    if (typed !== "" && typed !== label.title) act(renameRecent(id, typed));
  };
  return (
    <li>
      {mode === "renaming" ? (
        <TitleInput title={label.title} onDone={rename} />
      ) : (
        <button type="button" className="recent-entry" onClick={() => act(open(work))}>
          <strong>{title}</strong>
          <small>
            {label.summary} · {typeof status === "number" ? WHEN.format(status) : STATUSES[status]}
          </small>
          <code>{shorten(label.excerpt, MAX_EXCERPT_LENGTH)}</code>
        </button>
      )}
      <IconButton label={`Rename ${title}`} icon={Pencil} onClick={() => setMode("renaming")} />
      {mode === "deleting" ? (
        <button
          type="button"
          className="button"
          ref={(button) => button?.focus()}
          onClick={() => act(deleteRecent(id))}
          onBlur={() => setMode("listed")}
        >
          Delete for good
        </button>
      ) : (
        <IconButton
          label={`Delete ${title}`}
          icon={Trash2}
          disabled={typeof status !== "number"}
          onClick={() => setMode("deleting")}
        />
      )}
    </li>
  );
}

function TitleInput({ title, onDone }: { readonly title: string; readonly onDone: (title: string) => void }) {
  const input = useRef<HTMLInputElement>(null);
  useEffect(() => {
    input.current?.focus();
    input.current?.select();
  }, []);
  return (
    <input
      ref={input}
      aria-label="Name"
      defaultValue={title}
      maxLength={MAX_TITLE_LENGTH}
      onBlur={({ target }) => onDone(target.value.trim())}
      onKeyDown={(event) => {
        if (event.nativeEvent.isComposing || (event.key !== "Enter" && event.key !== "Escape")) return;
        // Escape would otherwise close the whole dialog.
        event.preventDefault();
        if (event.key === "Escape") event.currentTarget.value = title;
        // The focus goes back to the Rename button, which ends the edit.
        event.currentTarget.parentElement?.querySelector("button")?.focus();
      }}
    />
  );
}
