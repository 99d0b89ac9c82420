import { SlidersHorizontal } from "lucide-react";
import { memo, type ReactNode } from "react";
import type { Setting } from "../../engines/engine.ts";
import { useEngine, useEngines } from "../run/engines.ts";
import { FIRST_SCENARIO, PASTED_BATCH_SIZE, type Scenario } from "../scenario.ts";
import { update, useStore } from "../store.ts";
import { useFold } from "../ui/folds.ts";
import { late } from "../ui/late.tsx";
import { useTaught } from "../ui/taught.ts";
import "./engine-bar.css";

const EngineOptions = late(() => import("./EngineOptions.tsx"));

export function EngineTabs() {
  const { hasMet } = useTaught();
  const chosen = useStore((state) => state.scenario.engine);
  const engines = useEngines().filter(({ id }) => id === chosen || hasMet(id));
  return (
    <fieldset className="tabs" aria-label="Engine">
      {engines.map(({ id, name, introduction, summary }) => (
        <button
          key={id}
          type="button"
          aria-pressed={id === chosen}
          title={`${introduction}\n${summary}`}
          onClick={() => update({ engine: id })}
        >
          {name}
        </button>
      ))}
    </fieldset>
  );
}

interface Props {
  /** They join the options. */
  readonly children?: ReactNode;
}

/** It has the same height whichever engine is chosen, so that the picture below stays where it is. */
export const EngineBar = memo(function EngineBar({ children }: Props) {
  const { engine: chosen, settings, batchSize, pasted } = useStore((state) => state.scenario);
  const engine = useEngine(chosen);
  const isSwitched = engine?.settings.some(
    (setting) => setting.id !== engine.compileSetting && isOffDefault(setting, settings),
  );
  const usualBatchSize = pasted ? PASTED_BATCH_SIZE : FIRST_SCENARIO.batchSize;
  const [isOpen, toggle] = useFold("options", isSwitched || batchSize !== usualBatchSize);
  return (
    <div className="engine-bar" data-open={isOpen || undefined}>
      <EngineTabs />
      <button
        type="button"
        className="button options-button"
        title="The engine's switches, the batch size, and two engines side by side"
        aria-expanded={isOpen}
        onClick={toggle}
      >
        <SlidersHorizontal size={15} aria-hidden /> <span>Options</span>
      </button>
      <div className="engine-line">
        <p>
          {engine?.introduction} {engine?.release && <small>Modelled on release {engine.release}.</small>}
        </p>
        {!isOpen && <EngineOptions isFolded />}
      </div>
      {isOpen && <EngineOptions>{children}</EngineOptions>}
    </div>
  );
});

function isOffDefault({ id, choices }: Setting, settings: Scenario["settings"]): boolean {
  return id in settings && settings[id] !== choices[0].value;
}
