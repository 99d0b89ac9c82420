import { goToLabStep, useLabRun, useLabText } from "../lab/lab-state.ts";
import { ReplayNotes } from "../lab/Switches.tsx";
import { Caption, Legend } from "../stepper/Stage.tsx";
import { StepPicture } from "../stepper/StepPicture.tsx";
import { useSimplified } from "../ui/taught.ts";
import { useIsSecret } from "./reveal.ts";
import { HighlightedCode, type Occasion, Slide, Withheld } from "./Slide.tsx";

export default function PresentLab(occasion: Occasion) {
  const { run, text, index } = useLabRun();
  const isBusy = useLabText().script !== text.script;
  const steps = useSimplified(run.steps);
  const stepping = { steps, index, onStep: goToLabStep };
  const step = steps.at(index);
  const isWithheld = useIsSecret() && step?.notice?.kind === "error";
  const shown = isWithheld ? undefined : step;
  return (
    <Slide {...occasion} stepping={stepping} isBusy={isBusy} isWithheld={isWithheld}>
      <div className="present-body">
        <div className="present-words">
          <HighlightedCode code={text.script} span={step?.span} />
          {shown && <Caption step={shown} isStale={false} />}
          {!occasion.hidesReplays && <ReplayNotes />}
        </div>
        <div className="present-picture">
          {isWithheld && <Withheld />}
          {shown && <StepPicture stepping={stepping} step={shown} />}
          <Legend />
        </div>
      </div>
    </Slide>
  );
}
