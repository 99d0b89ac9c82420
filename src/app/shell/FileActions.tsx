import { Share2 } from "lucide-react";
import { useRef } from "react";
import { LESSON_PAGE } from "../scenario.ts";
import { useStore } from "../store.ts";
import { showDialog } from "../ui/dialogs.ts";
import { FileMenu } from "./FileMenu.tsx";
import { openFiles } from "./open-files.ts";
import "./files.css";

const EXTENSIONS =
  ".csv,.tsv,.txt,.md,.json,.jsonl,.ndjson,.arrow,.arrows,.feather,.ipc,.stream,.parquet,.pq,.gz,.tab,.dat,.sql,.hql,.q,.slt,.test";

function share(): void {
  const { tab, lessonStep } = useStore.getState().scenario;
  showDialog({ kind: tab === "lessons" && lessonStep === LESSON_PAGE.source ? "shareDraft" : "share" });
}

/** The top bar's ways in and out. */
export function FileActions() {
  const picker = useRef<HTMLInputElement>(null);
  return (
    <>
      <FileMenu onPickFile={() => picker.current?.click()} />
      <input
        ref={picker}
        type="file"
        hidden
        multiple
        accept={EXTENSIONS}
        onChange={({ currentTarget }) => {
          openFiles([...(currentTarget.files ?? [])]);
          // Otherwise picking the same file again would do nothing.
          currentTarget.value = "";
        }}
      />
      <button
        type="button"
        className="button primary share-button"
        aria-label="Share this step"
        onClick={share}
      >
        <Share2 className="when-tiny" size={16} aria-hidden />
        <span>Share</span>
      </button>
    </>
  );
}
