/** A first visit is welcomed, on a page with less on it, until the visitor does something with the query. */
import { useEffect } from "react";
import { create } from "zustand";
import { useRuns, useStepIndex } from "../run/runs.ts";
import { useTool } from "../run/tool.ts";
import { FIRST_SCENARIO } from "../scenario.ts";
import { loadingStep } from "../stepper/place.ts";
import { useStore } from "../store.ts";
import { useUnfolded } from "../ui/folds.ts";

const useWelcome = create(() => ({ isOver: false }));

export function useIsWelcoming(): boolean {
  const isOver = useWelcome((welcome) => welcome.isOver);
  const isUntouched = useStore(
    ({ workSerial, scenario, followed }) =>
      workSerial === 0 && scenario.sql === FIRST_SCENARIO.sql && !followed,
  );
  const wantsOptions = useUnfolded((names) => names.includes("options"));
  const hasTool = useTool(({ tool }) => tool !== undefined);
  return !isOver && isUntouched && !wantsOptions && !hasTool;
}

function endWelcome(): void {
  useWelcome.setState({ isOver: true });
}

/** Going back to the first step does not bring the welcome back. */
export function useEndWelcomeOnStep(): void {
  const steps = useRuns((runs) => runs.shown?.trace.steps);
  const index = useStepIndex();
  const hasStepped = steps !== undefined && index !== loadingStep(steps);
  useEffect(() => {
    if (hasStepped) endWelcome();
  }, [hasStepped]);
}
