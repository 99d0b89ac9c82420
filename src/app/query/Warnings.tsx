import { TriangleAlert } from "lucide-react";
import { useState } from "react";
import type { Warning } from "../../analysis/warnings/index.ts";
import { formatCount, plural } from "../../values/wording.ts";
import { update, useStore } from "../store.ts";
import { Message } from "../ui/Phrases.tsx";

const MOST_CHANGES = 5;

/** "changes 2 rows", and how far that was checked if the table is longer. */
export function describeEffect({ changes, rowsChecked }: Warning["fix"]): string {
  const isPart = rowsChecked < useStore.getState().scenario.sheet.rowCount;
  const count = changes.length === 0 ? "no row" : plural(changes.length, "row");
  return `changes ${count}${isPart ? ` of the first ${formatCount(rowsChecked)}` : ""}`;
}

interface Props {
  readonly warnings: readonly Warning[];
  /** They are about earlier text, so their fixes must not be applied. */
  readonly isStale: boolean;
}

export function Warnings({ warnings, isStale }: Props) {
  return warnings.map((warning) => (
    <WarningNote key={`${warning.code} ${warning.span.start}`} warning={warning} isStale={isStale} />
  ));
}

function WarningNote({
  warning: { message, fix },
  isStale,
}: Pick<Props, "isStale"> & { readonly warning: Warning }) {
  const [isOpen, setOpen] = useState(false);
  return (
    <div className="note warning">
      <p>
        <TriangleAlert size={13} aria-label="Warning" /> <Message text={message} />{" "}
        <button type="button" className="link" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
          {isOpen ? "Hide the fix" : "Preview a fix"}
        </button>
      </p>
      {isOpen && (
        <div className="fix">
          {fix.text && <code className="fix-text">{fix.text}</code>}
          <p>It {describeEffect(fix)}.</p>
          <ul>
            {fix.changes.slice(0, MOST_CHANGES).map(({ row, before, after }) => (
              <li key={row}>
                row {row}: <s>{before}</s> → <b>{after}</b>
              </li>
            ))}
          </ul>
          <button
            type="button"
            className="button"
            disabled={isStale}
            onClick={() => update({ sql: fix.sql })}
          >
            {fix.title}
          </button>
        </div>
      )}
    </div>
  );
}
