import { BatchControls } from "../query/BatchControls.tsx";
import { CompileSwitch } from "../query/CompileSwitch.tsx";
import { EngineTabs } from "../query/EngineBar.tsx";
import { EngineSettings } from "../query/EngineSettings.tsx";
import { useEngine } from "../run/engines.ts";
import { changeSettings, useStore } from "../store.ts";
import { useTaught } from "../ui/taught.ts";

/** The engine and the switches that have been taught, with none folded away. A hunt's bug is in one engine, so it has no tabs. */
export function LessonBar({ isHunting }: { readonly isHunting: boolean }) {
  const { engine: id, settings } = useStore((state) => state.scenario);
  const engine = useEngine(id);
  const { shows } = useTaught();
  const switches = engine?.settings.filter((setting) => !isHunting && shows(setting.id)) ?? [];
  const compiling = switches.find((setting) => setting.id === engine?.compileSetting);
  const others = { settings: switches.filter((setting) => setting !== compiling) };
  return (
    <div className="engine-bar">
      {isHunting ? <strong>{engine?.name}, with a bug</strong> : <EngineTabs />}
      <div className="engine-options">
        <EngineSettings engine={others} settings={settings} onChange={changeSettings} />
        <BatchControls />
      </div>
      <div className="engine-line">
        <p>{engine?.introduction}</p>
        {compiling && <CompileSwitch setting={compiling.id} />}
      </div>
    </div>
  );
}
