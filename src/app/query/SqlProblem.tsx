import type { Span } from "../../values/errors.ts";
import { ErrorNote } from "../ui/ErrorNote.tsx";
import { HelpLink } from "../ui/HelpLink.tsx";
import type { Problem } from "../worker/protocol.ts";

const commands = () => import("../pasted/commands.ts");

function makeRows(): void {
  void commands().then((loaded) => loaded.makeRows());
}

interface Props {
  /** Its span is in `text`. */
  readonly problem: Problem;
  readonly text: string;
  readonly isPasted: boolean;
  readonly onGoTo: (span: Span) => void;
}

/** Why the SQL cannot run, where, and the ways forward. */
export function SqlProblem({ problem: { kind, message, span }, text, isPasted, onGoTo }: Props) {
  const line = span && text.includes("\n") && text.slice(0, span.start).split("\n").length;
  const lacksColumn = kind === "unknown-column" && !isPasted;
  const hasParts =
    (kind === "unsupported" || kind === "syntax") && !isPasted && /\b(case|where)\b/i.test(text);
  return (
    <>
      <ErrorNote text={message} />
      <p className="note ways-forward">
        {line && (
          <button type="button" className="link" onClick={() => onGoTo(span)}>
            Go to line {line}
          </button>
        )}
        {lacksColumn && (
          <>
            <button type="button" className="link" onClick={makeRows}>
              Make rows for this query
            </button>
            <button
              type="button"
              className="link"
              onClick={() => commands().then((loaded) => loaded.addMissingColumns())}
            >
              Add what is missing
            </button>
          </>
        )}
        {hasParts && (
          <button type="button" className="link" onClick={makeRows}>
            Run the parts that can run
          </button>
        )}
        <HelpLink subject="sql" kind={kind} />
      </p>
    </>
  );
}
