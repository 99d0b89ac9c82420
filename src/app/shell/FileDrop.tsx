import { useEffect, useState } from "react";
import { openPastedTable } from "../ui/dialogs.ts";
import { openFile, openFiles } from "./open-files.ts";

const STARTS_AS_SQL =
  /^\s*(?:--(?:\s|\w|-+\s+\w)|\/\*|\{[{%#]|statement ok|where\s|case\s.*\bthen\b|(?:select|with|insert|create|drop|set|use)\s.*\b(?:from|table|case)\b)/is;
/** A query with its printed result is pasted for the result. */
const FRAME = /-\+-|[─═]/;

/** Text pasted outside any field is SQL, or else, if it has several lines, a table. */
function usePasteAnywhere(): void {
  useEffect(() => {
    const listen = ({ target, clipboardData }: ClipboardEvent) => {
      if (target instanceof Element && target.closest("input, textarea, dialog, .monaco-editor")) return;
      const text = clipboardData?.getData("text/plain") ?? "";
      if (STARTS_AS_SQL.test(text) && !FRAME.test(text))
        void import("../pasted/commands.ts").then(({ openSql }) => openSql(text));
      else if (text.trim().includes("\n")) openPastedTable(text);
      else if (clipboardData?.files[0]) openFile(clipboardData.files[0]);
    };
    addEventListener("paste", listen);
    return () => removeEventListener("paste", listen);
  }, []);
}

/** Takes a file that is dropped, or a table that is pasted, anywhere on the page. */
export function FileDrop() {
  usePasteAnywhere();
  const [isOver, setOver] = useState(false);
  useEffect(() => {
    const listen = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      event.stopPropagation();
      if (event.type !== "dragleave" || !event.relatedTarget) setOver(event.type === "dragover");
      if (event.type === "drop") openFiles([...event.dataTransfer.files]);
    };
    const stop = new AbortController();
    for (const type of ["dragover", "dragleave", "drop"] as const)
      addEventListener(type, listen, { capture: true, signal: stop.signal });
    return () => stop.abort();
  }, []);
  if (!isOver) return null;
  return (
    <div className="drop-target">
      <p>Drop files to open them, or to add them as tables</p>
      <p className="quiet">CSV, TSV, JSON, Arrow, Parquet, SQL or a scenario. It stays in your browser.</p>
    </div>
  );
}
