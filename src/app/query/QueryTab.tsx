import { Code, Columns2, GalleryVertical, ListTree, Table } from "lucide-react";
import { type CSSProperties, lazy, Suspense, useState } from "react";
import { useEngines } from "../run/engines.ts";
import { useIsAwaitingFirstStep } from "../run/runs.ts";
import { useTool } from "../run/tool.ts";
import { update, useStore } from "../store.ts";
import { Boundary } from "../ui/Boundary.tsx";
import { Section } from "../ui/Section.tsx";
import { Splitter } from "../ui/Splitter.tsx";
import { type Pane, Workspace } from "../ui/Workspace.tsx";
import { EngineBar } from "./EngineBar.tsx";
import { PlainEditor } from "./PlainEditor.tsx";
import { QueryStage, ReplayBanner } from "./QueryStage.tsx";
import { Welcome } from "./Welcome.tsx";
import { useIsWelcoming } from "./welcoming.ts";
import "./query.css";

const SqlSection = lazy(() => import("./SqlSection.tsx"));
const Tables = lazy(() => import("./Tables.tsx"));
const QuerySteps = lazy(() => import("./QuerySteps.tsx"));
const ToolView = lazy(() => import("../debug/ToolView.tsx"));
const CompareRuns = lazy(() => import("./CompareRuns.tsx"));

const PANES: readonly Pane[] = [
  { id: "picture", label: "Picture", Icon: GalleryVertical },
  { id: "code", label: "SQL", Icon: Code },
  { id: "data", label: "Tables", Icon: Table },
  { id: "steps", label: "Outline", Icon: ListTree },
];

const PLAIN_SQL = (
  <Section title="SQL" className="sql-section">
    <div className="editor">
      <PlainEditor />
    </div>
  </Section>
);

export function QueryTab() {
  const [width, setWidth] = useState<number>();
  const isComparing = useIsComparing();
  const isAwaitingFirstStep = useIsAwaitingFirstStep();
  return (
    <Workspace
      panes={isComparing ? PANES.slice(0, -1) : PANES}
      style={width ? ({ "--inputs": `${width}px` } as CSSProperties) : undefined}
    >
      <div className="input-pane">
        <Boundary name="the SQL">
          {isAwaitingFirstStep ? (
            PLAIN_SQL
          ) : (
            <Suspense fallback={PLAIN_SQL}>
              <SqlSection />
            </Suspense>
          )}
        </Boundary>
        <Boundary name="the table">{!isAwaitingFirstStep && <Tables />}</Boundary>
      </div>
      <Splitter width={width} onResize={setWidth} />
      <Middle />
    </Workspace>
  );
}

function useIsComparing(): boolean {
  const hasTool = useTool(({ tool }) => tool !== undefined);
  return useStore((state) => state.scenario.compare !== undefined) && !hasTool;
}

function Middle() {
  const isAwaitingFirstStep = useIsAwaitingFirstStep();
  const tool = useTool((tools) => tools.tool);
  const isWelcoming = useIsWelcoming();
  const isComparing = useIsComparing();
  return (
    <>
      <div className="stage-pane" data-wide={isComparing || undefined}>
        {tool && <ReplayBanner />}
        {tool && (
          <Boundary key={tool.kind} name="this tool">
            <ToolView tool={tool} />
          </Boundary>
        )}
        {isComparing && (
          <Boundary name="the comparison">
            <CompareRuns />
          </Boundary>
        )}
        {!tool && !isComparing && (
          <>
            {isWelcoming && <Welcome />}
            <EngineBar>{COMPARE}</EngineBar>
            <Boundary name="this step">
              <QueryStage hidesPlan={isWelcoming} />
            </Boundary>
          </>
        )}
      </div>
      {!isComparing && <Boundary name="the list of steps">{!isAwaitingFirstStep && <QuerySteps />}</Boundary>}
    </>
  );
}

/** The other side starts as another engine, since that is the usual comparison. */
function startComparing(): void {
  const { engine } = useStore.getState().scenario;
  const other = useEngines.getState().find(({ id }) => id !== engine)?.id ?? engine;
  update({ compare: { engine: other, settings: {}, replay: [] } });
}

const COMPARE = (
  <button
    type="button"
    className="button"
    title="Two engines, or two settings, side by side"
    onClick={startComparing}
  >
    <Columns2 size={15} aria-hidden /> Compare
  </button>
);
