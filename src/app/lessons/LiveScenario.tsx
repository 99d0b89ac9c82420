/** The lesson's scenario, running, made of the other tabs' own parts. */

import { lazy } from "react";
import { formatCount } from "../../values/wording.ts";
import { useCounters } from "../query/CounterTable.tsx";
import { QueryStage } from "../query/QueryStage.tsx";
import { ResultSection, ResultTable } from "../query/ResultSection.tsx";
import SqlSection from "../query/SqlSection.tsx";
import { useCurrentRun, useRuns } from "../run/runs.ts";
import { useTool } from "../run/tool.ts";
import { TableSection } from "../sheet/TableSection.tsx";
import { Boundary } from "../ui/Boundary.tsx";
import { Message } from "../ui/Phrases.tsx";
import { Section } from "../ui/Section.tsx";
import { LessonBar } from "./LessonBar.tsx";
import "./live.css";

const ToolView = lazy(() => import("../debug/ToolView.tsx"));
const LiveLab = lazy(() => import("./LiveLab.tsx"));

interface Props {
  readonly isLab: boolean;
  readonly isHunting: boolean;
}

export function LiveScenario({ isLab, isHunting }: Props) {
  return (
    <div className="lesson-live">
      <Boundary name="the scenario">{isLab ? <LiveLab /> : <LiveQuery isHunting={isHunting} />}</Boundary>
    </div>
  );
}

function LiveQuery({ isHunting }: Pick<Props, "isHunting">) {
  const tool = useTool((tools) => tools.tool);
  return (
    <>
      <div className="input-pane">
        <Boundary name="the SQL">
          <SqlSection />
        </Boundary>
        <Boundary name="the table">
          <TableSection />
        </Boundary>
        <Boundary name="the result">{isHunting ? <Symptom /> : <ResultSection />}</Boundary>
      </div>
      <div className="stage-pane">
        {tool && (
          <Boundary key={tool.kind} name="this tool">
            <ToolView tool={tool} />
          </Boundary>
        )}
        {!tool && (
          <>
            <LessonBar isHunting={isHunting} />
            <Boundary name="this step">
              <QueryStage hidesReplays={isHunting} />
            </Boundary>
            <Totals />
          </>
        )}
      </div>
    </>
  );
}

/** The result and what is wrong with it, but no way to the step behind that. */
function Symptom() {
  const { outcome, verdict } = useRuns((runs) => runs.run) ?? {};
  const isStale = useCurrentRun() === undefined;
  const messages = [outcome?.kind === "error" && `${outcome.problem.message}.`, verdict?.message].filter(
    Boolean,
  );
  const badge = !isStale && verdict?.kind === "wrong" && <span className="stale-badge">Wrong answer</span>;
  return (
    <Section title="Result" className="result-section" actions={badge}>
      <div className="result" data-stale={isStale || undefined}>
        {messages.length > 0 && (
          <p className="note" data-tone="error">
            <Message text={messages.join(" ")} />
          </p>
        )}
        {outcome?.kind === "rows" && <ResultTable result={outcome.result} />}
      </div>
    </Section>
  );
}

function Totals() {
  const outcome = useCurrentRun()?.outcome;
  const counters = useCounters();
  if (outcome?.kind !== "rows") return null;
  return (
    <p className="lesson-totals">
      Whole query
      {counters.map(([key, name]) => (
        <span key={key}>
          {name} <b>{formatCount(outcome.result.totals[key])}</b>
        </span>
      ))}
    </p>
  );
}
