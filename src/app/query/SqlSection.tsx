import { Maximize2, Minimize2 } from "lucide-react";
import { lazy, useMemo, useState } from "react";
import type { Warning } from "../../analysis/warnings/index.ts";
import type { Reveal } from "../editor/CodeEditor.tsx";
import { shownSpan } from "../run/pasted.ts";
import { useRuns } from "../run/runs.ts";
import { shownText } from "../run/shown-text.ts";
import { update, useStore } from "../store.ts";
import { Optional } from "../ui/Boundary.tsx";
import { IconButton } from "../ui/IconButton.tsx";
import { Section } from "../ui/Section.tsx";
import { useTaught } from "../ui/taught.ts";
import { DialectPicker, FunctionsButton } from "./DialectPicker.tsx";
import { QueryEditor } from "./QueryEditor.tsx";
import { SqlProblem } from "./SqlProblem.tsx";
import { useActiveReplays } from "./use-replays.ts";
import { useIsWelcoming } from "./welcoming.ts";

const Warnings = lazy(() => import("./Warnings.tsx"));
const Dissent = lazy(() => import("./Dissent.tsx"));
const PastedPanel = lazy(() => import("../pasted/PastedPanel.tsx"));

const NO_WARNINGS: readonly Warning[] = [];
/** From here on, the text is worth the whole pane. */
const MANY_LINES = 10;

export default function SqlSection() {
  const scenario = useStore((state) => state.scenario);
  const { obstacle, warnings: found, run } = useRuns();
  const { shows } = useTaught();
  const hasBug = useActiveReplays().length > 0;
  const warnings = shows("warnings") && !hasBug ? found : undefined;
  const [isTall, setTall] = useState(false);
  const [reveal, setReveal] = useState<Reveal>();
  const isWelcoming = useIsWelcoming();
  const { sql, dialect, pasted } = scenario;
  const text = shownText(scenario);
  const isLong = text.split("\n", MANY_LINES + 1).length > MANY_LINES;

  const broken = obstacle?.kind === "sql" ? obstacle : undefined;
  const failed = run?.scenario === scenario && run.outcome.kind === "error" ? run.outcome.problem : undefined;
  const [cause, owner] = broken ? [broken.problem, broken.scenario] : [failed, scenario];
  const problem = useMemo(
    () => cause && { ...cause, span: cause.span && shownSpan(owner, cause.span) },
    [cause, owner],
  );
  const areWarningsCurrent = warnings?.scenario.sql === sql && !obstacle;

  const actions = (
    <>
      <DialectPicker className="link" value={dialect} onChange={(chosen) => update({ dialect: chosen })} />
      <FunctionsButton />
      {isLong && (
        <IconButton
          label={isTall ? "Show the tables too" : "Give the SQL the whole pane"}
          icon={isTall ? Minimize2 : Maximize2}
          onClick={() => setTall(!isTall)}
        />
      )}
    </>
  );
  return (
    <Section
      title={pasted ? "Pasted SQL" : "SQL"}
      className={`sql-section ${isTall && isLong ? "is-tall" : ""}`}
      actions={!isWelcoming && shows("dialect") && actions}
    >
      <div className="editor" data-invalid={broken !== undefined}>
        <QueryEditor
          scenario={scenario}
          problem={shownText(owner) === text ? problem : undefined}
          warnings={areWarningsCurrent ? warnings.found : NO_WARNINGS}
          reveal={reveal}
        />
      </div>
      {pasted && (
        <Optional fallback={null}>
          <PastedPanel pasted={pasted} onReveal={(offset) => setReveal({ offset })} />
        </Optional>
      )}
      {broken && problem && (
        <SqlProblem
          problem={problem}
          text={shownText(owner)}
          isPasted={pasted !== undefined}
          onGoTo={({ start }) => setReveal({ offset: start, takesFocus: true })}
        />
      )}
      {broken && !pasted && shows("dialect") && (
        <Optional fallback={null}>
          <Dissent scenario={broken.scenario} verb="would run this" />
        </Optional>
      )}
      {/* They stay while the next ones are looked for, so that the table below does not jump. */}
      {!broken && warnings && (
        <Optional fallback={null}>
          <Warnings warnings={warnings.found} isStale={!areWarningsCurrent} />
        </Optional>
      )}
    </Section>
  );
}
