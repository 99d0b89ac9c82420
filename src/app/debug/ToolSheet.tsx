import { ArrowLeft } from "lucide-react";
import { type ReactNode, useEffect } from "react";
import type { Outcome } from "../../analysis/row-run.ts";
import { useRuns } from "../run/runs.ts";
import { openTool } from "../run/tool.ts";
import { HelpLink } from "../ui/HelpLink.tsx";
import { Message } from "../ui/Phrases.tsx";
import type { Problem } from "../worker/protocol.ts";
import "./debug.css";

interface Props {
  readonly title: string;
  readonly actions?: ReactNode;
  /** The tool looks at the table alone, so broken SQL does not hold it up. */
  readonly ignoresSql?: boolean;
  readonly children: ReactNode;
}

/** The frame of a debugging tool, which takes the place of the steps. */
export function ToolSheet({ title, actions, ignoresSql, children }: Props) {
  const obstacle = useRuns((runs) => runs.obstacle?.kind);
  const isHeldUp = obstacle === "cell" || (obstacle === "sql" && !ignoresSql);
  useEffect(() => {
    const close = ({ key, target, defaultPrevented }: KeyboardEvent) => {
      if (
        key === "Escape" &&
        !defaultPrevented &&
        !(target as Element).closest(".editor, .menu, [role=dialog]")
      )
        openTool(undefined);
    };
    addEventListener("keydown", close);
    return () => removeEventListener("keydown", close);
  }, []);
  return (
    <section className="tool" aria-label={title}>
      <header>
        <button type="button" className="button" title="Escape" onClick={() => openTool(undefined)}>
          <ArrowLeft size={15} aria-hidden /> Steps
        </button>
        <h2>{title}</h2>
        {!isHeldUp && actions}
      </header>
      <div className="tool-body">
        {isHeldUp ? (
          <p className="note">
            The answer appears here once{" "}
            {obstacle === "sql" ? "the SQL can run" : "every cell fits its column"}.
          </p>
        ) : (
          children
        )}
      </div>
    </section>
  );
}

export function ProblemNote({
  problem,
  children,
}: {
  readonly problem: Problem;
  readonly children?: ReactNode;
}) {
  return (
    <p className="note" data-tone="error" role="alert">
      <span>
        <Message text={problem.message} /> {children} <HelpLink subject="sql" kind={problem.kind} />
      </span>
    </p>
  );
}

const MARKS = {
  TRUE: { short: "T", tone: "true" },
  FALSE: { short: "F", tone: "false" },
  UNKNOWN: { short: "?", tone: "unknown" },
  NULL: { short: "NULL", tone: "null" },
  error: { short: "!", tone: "error" },
  "not evaluated": { short: "–", tone: undefined },
} as const;

/** TRUE, FALSE, UNKNOWN and not evaluated differ in sign and outline as well as colour. */
export function OutcomeMark({
  outcome,
  isSpelled,
}: {
  readonly outcome: Outcome;
  readonly isSpelled?: boolean;
}) {
  const name = outcome.kind === "value" ? outcome.text : outcome.kind;
  const { short = name, tone = undefined } = outcome.kind === "value" ? {} : MARKS[outcome.kind];
  return (
    <span
      className="slot outcome"
      role="img"
      aria-label={name}
      title={name}
      data-tone={tone}
      data-mark={outcome.kind === "not evaluated" ? "skipped" : "idle"}
    >
      {isSpelled ? name : short}
    </span>
  );
}
