import type { ReactNode } from "react";
import { useEngine } from "../run/engines.ts";
import { changeSettings, useStore } from "../store.ts";
import { BatchControls, BatchPicker } from "./BatchControls.tsx";
import { CompileSwitch } from "./CompileSwitch.tsx";
import { EngineSettings } from "./EngineSettings.tsx";

interface Props {
  /** All that is then left is the switch that compiles, and the way to another batch. */
  readonly isFolded?: boolean;
  readonly children?: ReactNode;
}

export default function EngineOptions({ isFolded, children }: Props) {
  const { engine: chosen, settings } = useStore((state) => state.scenario);
  const engine = useEngine(chosen);
  const compileSwitch = engine?.compileSetting && <CompileSwitch setting={engine.compileSetting} />;
  const others = { settings: engine?.settings.filter(({ id }) => id !== engine.compileSetting) ?? [] };
  if (isFolded) {
    return (
      <>
        {compileSwitch}
        <BatchPicker />
      </>
    );
  }
  return (
    <div className="engine-options engine-row">
      {compileSwitch}
      <EngineSettings engine={others} settings={settings} onChange={changeSettings} />
      <div className="engine-options">
        <BatchControls />
        {children}
      </div>
    </div>
  );
}
