import { FolderOpen, X } from "lucide-react";
import { useEffect, useRef, useState } from "react";
import { plural } from "../../values/wording.ts";
import { undo, useStore } from "../store.ts";
import { IconButton } from "../ui/IconButton.tsx";
import { Message } from "../ui/Phrases.tsx";
import { openFile, setFileStatus, useFileStatus } from "./open-file.ts";

export function OpenFileButton() {
  const picker = useRef<HTMLInputElement>(null);
  return (
    <>
      <button type="button" className="button" onClick={() => picker.current?.click()}>
        <FolderOpen size={16} aria-hidden /> Open file
      </button>
      <input
        ref={picker}
        type="file"
        hidden
        accept=".csv,.tsv,.txt"
        onChange={({ currentTarget }) => {
          const file = currentTarget.files?.[0];
          if (file) void openFile(file);
          // Otherwise picking the same file again would do nothing.
          currentTarget.value = "";
        }}
      />
    </>
  );
}

/** Takes a file dropped anywhere on the page. */
export function FileDrop() {
  const [isOver, setOver] = useState(false);
  useEffect(() => {
    const listen = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      event.stopPropagation();
      if (event.type !== "dragleave" || !event.relatedTarget) setOver(event.type === "dragover");
      if (event.type === "drop" && event.dataTransfer.files.length > 0)
        void openFile(event.dataTransfer.files[0]);
    };
    const stop = new AbortController();
    for (const type of ["dragover", "dragleave", "drop"] as const)
      addEventListener(type, listen, { capture: true, signal: stop.signal });
    return () => stop.abort();
  }, []);
  if (!isOver) return null;
  return (
    <div className="drop-target">
      <p>
        Drop a CSV file to make it the table <code>t</code>
      </p>
      <p className="quiet">It stays in your browser.</p>
    </div>
  );
}

function dismiss(): void {
  setFileStatus({ kind: "idle" });
}

export function FileMessage() {
  const { status } = useFileStatus();
  // Once anything else is edited, Undo would no longer mean the file.
  useEffect(() => {
    return status.kind === "opened"
      ? useStore.subscribe(({ past }, before) => past !== before.past && dismiss())
      : undefined;
  }, [status]);

  if (status.kind === "idle") return null;
  return (
    <div
      className="banner"
      data-tone={status.kind === "failed" ? "error" : "info"}
      role={status.kind === "failed" ? "alert" : "status"}
    >
      {status.kind === "reading" && <span>Reading {status.file.name}…</span>}
      {status.kind === "opened" && (
        <>
          <span>
            Opened {status.file.name}: {plural(status.rowCount, "row")} and{" "}
            {plural(status.columnCount, "column")}.
          </span>
          <button type="button" className="link" onClick={undo}>
            Bring back what I had
          </button>
        </>
      )}
      {status.kind === "failed" && (
        <>
          <Message text={status.problem.message} />
          {status.problem.readings?.map(({ meaning, options }) => (
            <button
              key={meaning}
              type="button"
              className="button"
              onClick={() => openFile(status.file, { ...status.options, ...options })}
            >
              It means {meaning}
            </button>
          ))}
        </>
      )}
      <IconButton label={status.kind === "reading" ? "Cancel" : "Dismiss"} icon={X} onClick={dismiss} />
    </div>
  );
}
