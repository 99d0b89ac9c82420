import { aimAt, takeOffer, useRuns, useStepIndex } from "../run/runs.ts";
import { stepForSpan } from "../stepper/place.ts";
import { changeSettings, useStore } from "../store.ts";

/** The same query, a loop for each operator or one loop for all. `setting` is the engine's own for that. */
export function CompileSwitch({ setting }: { readonly setting: string }) {
  const chosen = useStore((state) => state.scenario.settings[setting]);
  const hasCompiledStep = useRuns((runs) => runs.shown?.trace.steps.some(({ listing }) => listing));
  const isCompiled = chosen === "on" || (chosen !== "off" && hasCompiledStep === true);
  const index = useStepIndex();
  /** It opens on the first step about the same SQL. */
  const vectorize = () => {
    const span = useRuns.getState().shown?.trace.steps[index]?.span;
    aimAt((steps) => stepForSpan(steps, span));
    changeSettings({ [setting]: "off" });
  };
  const way = (label: string, title: string, compiles: boolean) => (
    <button
      type="button"
      title={title}
      aria-pressed={isCompiled === compiles}
      onClick={() => (compiles ? takeOffer({ [setting]: "on" }) : vectorize())}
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
