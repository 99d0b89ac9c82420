import { lazy } from "react";
import { useRuns } from "../run/runs.ts";
import { PresentQuery } from "./PresentQuery.tsx";
import type { Occasion } from "./Slide.tsx";

const PresentLab = lazy(() => import("./PresentLab.tsx"));
const PresentComparison = lazy(() => import("./PresentComparison.tsx"));

export function PresentScenario({ isLab, ...occasion }: Occasion & { readonly isLab: boolean }) {
  const compared = useRuns(({ shown, obstacle }) =>
    shown?.scenario.compare && !obstacle ? shown : undefined,
  );
  if (isLab) return <PresentLab {...occasion} />;
  if (compared) return <PresentComparison key={compared.workSerial} shown={compared} {...occasion} />;
  return <PresentQuery {...occasion} />;
}
