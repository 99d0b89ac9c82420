import { SideView } from "../query/CompareRuns.tsx";
import { useComparison } from "../query/use-comparison.ts";
import type { Shown } from "../run/run-machine.ts";
import { isBehind, useRuns } from "../run/runs.ts";
import { ErrorNote } from "../ui/ErrorNote.tsx";
import { Flags } from "./Flags.tsx";
import { leapToEarlierBatch } from "./leaps.ts";
import { tellsOutcome, useIsSecret } from "./reveal.ts";
import { HighlightedCode, type Occasion, Slide, Withheld } from "./Slide.tsx";
import { Switches } from "./Switches.tsx";

const NO_STEPS = { steps: [], index: 0, onStep: () => {} };
const UNTOLD = { outcome: undefined, verdict: undefined, isBlamed: false };

export default function PresentComparison({ shown, ...occasion }: Occasion & { readonly shown: Shown }) {
  const comparison = useComparison(shown);
  const isSecret = useIsSecret();
  const isBusy = useRuns(isBehind) || comparison.kind === "running";
  const sides = comparison.kind === "ready" ? comparison.sides : [];
  const stepping = comparison.kind === "ready" ? comparison.stepping : NO_STEPS;
  const isWithheld =
    isSecret && (comparison.kind === "failed" || sides.some(({ picture }) => tellsOutcome(picture.step)));
  return (
    <Slide
      {...occasion}
      stepping={{ ...stepping, leaps: leapToEarlierBatch({ ...shown.trace, ...stepping }, stepping.index) }}
      switches={<Switches hasSettings={false} />}
      isBusy={isBusy}
      isWithheld={isWithheld}
    >
      <div className="present-comparison">
        <div className="present-given" data-has-comment={shown.scenario.sql.includes("--") || undefined}>
          <HighlightedCode
            code={shown.scenario.sql}
            span={isWithheld ? undefined : sides[0]?.picture.step.span}
          />
          <Flags />
        </div>
        {isWithheld && <Withheld />}
        {!isWithheld && comparison.kind === "failed" && <ErrorNote text={comparison.problem.message} />}
        {!isWithheld && (
          <div className="compare">
            {sides.map((side) => (
              <SideView key={side.name} {...side} {...(isSecret && UNTOLD)} />
            ))}
          </div>
        )}
      </div>
    </Slide>
  );
}
