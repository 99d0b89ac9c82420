import { takeOffer, useRuns } from "../run/runs.ts";
import { useStore } from "../store.ts";

/** The same query, a loop for each operator or one loop for all. `setting` is the engine's own for that. */
export function CompileSwitch({ setting }: { readonly setting: string }) {
  const chosen = useStore((state) => state.scenario.settings[setting]);
  const hasCompiledStep = useRuns((runs) => runs.shown?.trace.steps.some(({ listing }) => listing));
  const isCompiled = chosen === "on" || (chosen !== "off" && hasCompiledStep === true);
  const way = (label: string, title: string, compiles: boolean) => (
    <button
      type="button"
      title={title}
      aria-pressed={isCompiled === compiles}
      onClick={() => takeOffer({ [setting]: compiles ? "on" : "off" })}
    >
      {label}
    </button>
  );
  return (
    <fieldset className="tabs compile-switch" aria-label="How expressions run">
      {way("Vectorized", "A loop for each operator, and a vector for each result", false)}
      {way("Compiled", "One generated loop for each expression", true)}
    </fieldset>
  );
}
