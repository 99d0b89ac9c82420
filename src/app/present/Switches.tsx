import { SlidersHorizontal } from "lucide-react";
import { formatCount } from "../../values/wording.ts";
import { BatchControls } from "../query/BatchControls.tsx";
import { EngineTabs } from "../query/EngineBar.tsx";
import { EngineSettings } from "../query/EngineSettings.tsx";
import { useEngine } from "../run/engines.ts";
import { useRuns, useStepIndex } from "../run/runs.ts";
import { changeSettings, useStore } from "../store.ts";
import { Popover } from "../ui/popups.tsx";

interface Props {
  /** The engines' tabs are not in the bar, so they are here. */
  readonly hasEngines?: boolean;
  readonly hasSettings?: boolean;
}

/** Which batch is on screen, and behind a button whatever changes how the query is run. */
export function Switches({ hasEngines = false, hasSettings = true }: Props) {
  const { engine: id, settings } = useStore((state) => state.scenario);
  const engine = useEngine(id);
  const trace = useRuns((runs) => runs.shown?.trace);
  const index = useStepIndex();
  const pipeline = trace?.steps[index]?.pipeline;
  const watched = pipeline === undefined ? undefined : trace?.plan.pipelines[pipeline].watched;
  return (
    <>
      {watched && watched.batchCount > 1 && (
        <span className="present-batch">
          batch {formatCount(watched.batch + 1)} of {formatCount(watched.batchCount)}
        </span>
      )}
      <Popover.Root>
        <Popover.Trigger className="button" title="Switches and batches">
          <SlidersHorizontal size={15} aria-hidden /> <span>{hasEngines ? engine?.name : "Switches"}</span>
        </Popover.Trigger>
        <Popover.Portal>
          <Popover.Content
            className="menu present-switches"
            aria-label="Switches"
            sideOffset={4}
            collisionPadding={8}
          >
            {hasEngines && <EngineTabs />}
            {hasSettings && engine && (
              <EngineSettings engine={engine} settings={settings} onChange={changeSettings} />
            )}
            <BatchControls />
          </Popover.Content>
        </Popover.Portal>
      </Popover.Root>
    </>
  );
}
