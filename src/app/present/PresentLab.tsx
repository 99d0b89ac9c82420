import { goToLabStep, useLabRun } from "../lab/lab-state.ts";
import { ReplayNotes } from "../lab/Switches.tsx";
import { type Presenting, Slide } from "./Slide.tsx";

export default function PresentLab({ onExit }: Presenting) {
  const { run, text, index } = useLabRun();
  return (
    <Slide code={text.script} steps={run.steps} index={index} onStep={goToLabStep} onExit={onExit}>
      <ReplayNotes />
    </Slide>
  );
}
