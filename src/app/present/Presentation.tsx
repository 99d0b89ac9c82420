/** Only the SQL, the sentence and the picture: in large type for a lecture hall, or small in someone's page. */
import { ExternalLink, Eye, EyeOff, X } from "lucide-react";
import { useEffect, useEffectEvent, useState } from "react";
import type { Span } from "../../values/errors.ts";
import { BatchControls } from "../query/EngineBar.tsx";
import { ReplayBanner } from "../query/QueryStage.tsx";
import { ResultTable } from "../query/ResultSection.tsx";
import { useRuns, useStepIndex } from "../query/runs.ts";
import { Picture } from "../stepper/Picture.tsx";
import { Caption, Legend } from "../stepper/Stage.tsx";
import { Transport } from "../stepper/Transport.tsx";
import { goToStep, update, useStore } from "../store.ts";
import { Message } from "../ui/Phrases.tsx";
import "./present.css";

/** The steps that show the answer. */
const ANSWER_OPS = ["output", "finish"];

/** Without `onExit` it is embedded, and hides nothing. */
export default function Presentation({ onExit }: { readonly onExit?: () => void }) {
  const { sql, engine } = useStore((state) => state.scenario);
  const { shown, outcome, obstacle, engines } = useRuns();
  const index = useStepIndex();
  const [isRevealed, setRevealed] = useState(false);

  const onKey = useEffectEvent(({ key, target, ctrlKey, metaKey }: KeyboardEvent) => {
    if (ctrlKey || metaKey || (target as Element).closest(".menu")) return;
    if (key === "Escape") onExit?.();
    // A clicker's third button sends B or a full stop.
    if (["r", "b", "."].includes(key.toLowerCase())) setRevealed(!isRevealed);
  });
  useEffect(() => {
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, []);

  const steps = shown?.trace.steps;
  const step = steps?.[index];
  const isWithheld = onExit !== undefined && !isRevealed && ANSWER_OPS.includes(step?.op ?? "");
  return (
    <main className="presentation" data-size={onExit ? "large" : "small"}>
      <h1 className="sr-only">Vectorscope</h1>
      <div className="present-bar">
        <fieldset className="tabs" aria-label="Engine">
          {engines.map(({ id, name }) => (
            <button
              key={id}
              type="button"
              aria-pressed={id === engine}
              onClick={() => update({ engine: id })}
            >
              {name}
            </button>
          ))}
        </fieldset>
        {(shown?.trace.batchCount ?? 0) > 1 && <BatchControls />}
        <button type="button" className="button reveal" title="R" onClick={() => setRevealed(!isRevealed)}>
          {isRevealed ? <EyeOff size={16} aria-hidden /> : <Eye size={16} aria-hidden />}{" "}
          {isRevealed ? "Hide" : "Reveal"} the result
        </button>
        {onExit ? (
          <button type="button" className="button" title="Escape" onClick={onExit}>
            <X size={16} aria-hidden /> Exit
          </button>
        ) : (
          <a className="link" href={location.pathname + location.hash} target="_blank" rel="noreferrer">
            Open in Vectorscope <ExternalLink size={12} aria-hidden />
          </a>
        )}
      </div>
      <div className="present-words">
        <HighlightedSql sql={sql} span={shown?.scenario.sql === sql ? step?.span : undefined} />
        <ReplayBanner />
        {step && !isWithheld && <Caption step={step} isStale={obstacle !== undefined} />}
        {obstacle?.kind === "sql" && <Message text={obstacle.problem.message} />}
        {isRevealed && (
          <div className="result">
            {outcome?.kind === "rows" && <ResultTable result={outcome.result} />}
            {outcome?.kind === "error" && <Message text={outcome.problem.message} />}
          </div>
        )}
      </div>
      <div className="present-picture">
        {isWithheld && <p className="withheld">What is the result? Press R to reveal it.</p>}
        {step && shown && !isWithheld && <Picture step={step} firstRow={shown.trace.firstRow} />}
        <Legend />
      </div>
      {steps && <Transport steps={steps} index={index} onStep={goToStep} />}
    </main>
  );
}

function HighlightedSql({
  sql,
  span = { start: 0, end: 0 },
}: {
  readonly sql: string;
  readonly span?: Span;
}) {
  return (
    <pre className="present-sql">
      {sql.slice(0, span.start)}
      {span.end > span.start && <mark>{sql.slice(span.start, span.end)}</mark>}
      {sql.slice(span.end)}
    </pre>
  );
}
