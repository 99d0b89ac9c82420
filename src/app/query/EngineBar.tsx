import { ChevronLeft, ChevronRight, SlidersHorizontal } from "lucide-react";
import { lazy, memo, type ReactNode, useState } from "react";
import type { Setting } from "../../engines/engine.ts";
import { formatCount } from "../../values/wording.ts";
import { useEngine, useEngines } from "../run/engines.ts";
import { useRuns } from "../run/runs.ts";
import { FIRST_SCENARIO, type Scenario } from "../scenario.ts";
import { openingStep } from "../stepper/place.ts";
import { changeSettings, goToBatch, setBatchSize, update, useStore } from "../store.ts";
import { Boundary } from "../ui/Boundary.tsx";
import { useFold } from "../ui/folds.ts";
import { IconButton } from "../ui/IconButton.tsx";
import { Picker } from "../ui/Picker.tsx";
import { CompileSwitch } from "./CompileSwitch.tsx";
import "./engine-bar.css";

const EngineSettings = lazy(() => import("./EngineSettings.tsx"));

const BATCH_SIZES = [1, 2, 3, 4, 8, 16, 64, 512, 1024, 2048, 8192];

export function EngineTabs() {
  const engines = useEngines();
  const chosen = useStore((state) => state.scenario.engine);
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
  const { engine: chosen, settings, batchSize } = useStore((state) => state.scenario);
  const engine = useEngine(chosen);
  const isSwitched = engine?.settings.some(
    (setting) => setting.id !== engine.compileSetting && isOffDefault(setting, settings),
  );
  const [isOpen, toggle] = useFold("options", isSwitched || batchSize !== FIRST_SCENARIO.batchSize);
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
        {!isOpen && engine?.compileSetting && <CompileSwitch setting={engine.compileSetting} />}
        {!isOpen && <BatchPicker />}
      </div>
      {isOpen && engine && (
        <div className="engine-options engine-row">
          <Boundary name="the switches">
            <EngineSettings engine={engine} settings={settings} onChange={changeSettings} />
          </Boundary>
          <div className="engine-options">
            <BatchControls />
            {children}
          </div>
        </div>
      )}
    </div>
  );
});

function isOffDefault({ id, choices }: Setting, settings: Scenario["settings"]): boolean {
  return id in settings && settings[id] !== choices[0].value;
}

/** The batch size, and which batch is on screen. */
export function BatchControls() {
  const { engine: chosen, batchSize } = useStore((state) => state.scenario);
  const engine = useEngine(chosen);
  const sizes = [...new Set([...BATCH_SIZES, batchSize])].sort((a, b) => a - b);
  const sizeOptions = sizes.map((size) => ({
    value: String(size),
    label: formatCount(size),
    summary: size === engine?.defaultBatchSize ? `${engine.name}'s own` : undefined,
  }));

  return (
    <>
      <Picker
        label="batch size"
        value={String(batchSize)}
        options={sizeOptions}
        onChange={(size) => setBatchSize(Number(size))}
      />
      <BatchPicker />
    </>
  );
}

function BatchPicker() {
  const trace = useRuns((runs) => runs.shown?.trace);
  const pipeline = useStore(
    (state) => trace?.steps[state.step ?? openingStep(trace.steps)]?.pipeline ?? state.pipeline,
  );
  const { batch: shown = 0, batchCount: count = 0 } = trace?.plan.pipelines[pipeline]?.watched ?? {};
  const batch = useStore((state) => (state.pipeline === pipeline ? state.batch : shown));
  const go = (to: number) => goToBatch({ pipeline, batch: to });
  // While a number is being typed, it may be empty or out of range.
  const [typed, setTyped] = useState<string>();
  if (count < 2) return null;
  return (
    <div className="batch-picker">
      <IconButton
        label="Earlier batch"
        icon={ChevronLeft}
        disabled={batch === 0}
        onClick={() => go(batch - 1)}
      />
      <label>
        batch
        <input
          inputMode="numeric"
          aria-label="Batch"
          style={{ width: `calc(${String(count).length}ch + 12px)` }}
          value={typed ?? batch + 1}
          onBlur={() => setTyped(undefined)}
          onChange={({ target: { value } }) => {
            setTyped(value);
            if (/^[1-9]\d*$/.test(value)) go(Math.min(Number(value), count) - 1);
          }}
        />
        of {formatCount(count)}
      </label>
      <IconButton
        label="Later batch"
        icon={ChevronRight}
        disabled={batch >= count - 1}
        onClick={() => go(batch + 1)}
      />
    </div>
  );
}
