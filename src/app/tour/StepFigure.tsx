/** A figure whose control chooses among recorded steps, which the playground's own pictures draw. */
import { type ComponentType, type ReactNode, useMemo, useRef, useState } from "react";
import type { Frame } from "../../lessons/tour/orders.ts";
import { layOut } from "../../scene/layout.ts";
import { DURATION_MS } from "../../scene/motion/timing.ts";
import { layOutRouting } from "../../scene/routing.ts";
import type { Step } from "../../trace/step.ts";
import { stepAtTurn } from "../../trace/turn.ts";
import { Picture } from "../stepper/Picture.tsx";
import RoutingPicture from "../stepper/RoutingPicture.tsx";
import { Phrases } from "../ui/Phrases.tsx";
import { useIsLowScreen } from "../ui/use-is-low-screen.ts";
import { useWidth } from "../ui/use-size.ts";
import { type ControlProps, Figure, Waiting } from "./Figure.tsx";
import { type FigureName, useControl, useFigure } from "./state.ts";
import { useClock, useIsSeen } from "./use-clock.ts";

interface Props {
  readonly figure: Exclude<FigureName, "machines">;
  readonly name: string;
  readonly Control: ComponentType<ControlProps>;
  readonly controlLabel: string;
  readonly initial?: number;
  /** Plays the step's loop one turn at a time. */
  readonly playsTurns?: boolean;
}

export function StepFigure(props: Props) {
  const frames = useFigure(props.figure);
  return frames ? <Frames {...props} frames={frames} /> : <Waiting />;
}

function Frames({
  figure,
  name,
  Control,
  controlLabel,
  initial = 0,
  playsTurns,
  frames,
}: Props & { readonly frames: readonly Frame[] }) {
  const [position, setPosition] = useControl(figure, initial);
  const [plays, setPlays] = useState(0);
  const { setup, step, input, ringed = [] } = frames[position];
  const stage = useRef<HTMLDivElement>(null);
  const isSeen = useIsSeen(stage);

  // The tallest frame sets the height, so that the control never moves from under a finger.
  const width = useWidth(stage);
  const isTight = useIsLowScreen();
  const height = useMemo(() => {
    const steps = frames.map((frame) => (playsTurns ? stepAtTurn(frame.step, 0) : frame.step));
    return width > 0 ? Math.max(...steps.map((each) => heightOf(each, width, isTight))) : undefined;
  }, [frames, playsTurns, width, isTight]);

  const move = (next: number) => {
    setPosition(next);
    setPlays(plays + 1);
  };
  const stops = frames.map(({ label }) => label);
  // A picture sets off when its step's text changes.
  const cue = `${isSeen} ${plays}`;
  const cued = { ...step, text: cue };
  const followed = new Map(step.panels.map(({ id }) => [id, ringed]));
  return (
    <Figure
      name={name}
      setup={setup}
      stepId={step.id}
      control={<Control label={controlLabel} stops={stops} position={position} onMove={move} />}
    >
      <pre className="figure-sql">{setup.sql}</pre>
      {input && (
        <div className="figure-stage">
          <Picture step={input} label={`${name}: its input`} />
        </div>
      )}
      <div className="figure-stage" ref={stage} style={{ height }}>
        {step.routing && <RoutingPicture step={cued} routing={step.routing} label={name} />}
        {playsTurns && <Turns step={cued} cue={isSeen ? cue : undefined} label={name} />}
        {!step.routing && !playsTurns && <Picture step={cued} followed={followed} label={name} />}
      </div>
      <Captions current={position}>
        {frames.map(({ caption }, index) => (
          <Phrases key={index} sentence={caption} isPlain />
        ))}
      </Captions>
    </Figure>
  );
}

function heightOf(step: Step, width: number, isTight: boolean): number {
  const view = { width, isTight };
  return (step.routing ? layOutRouting(step.routing, view) : layOut(step, view)).height;
}

function Turns({ step, cue, label }: { readonly step: Step; readonly cue?: string; readonly label: string }) {
  const last = (step.loop?.turns.length ?? 1) - 1;
  const turn = Math.floor(useClock(cue, last * DURATION_MS) / DURATION_MS);
  return <Picture step={stepAtTurn(step, turn)} unfolded={step} turn={turn} label={label} />;
}

/** They lie on top of one another, so that the longest sets the height. */
export function Captions({
  current,
  children,
}: {
  readonly current: number;
  readonly children: ReactNode[];
}) {
  return (
    <div className="figure-captions">
      <p aria-live="polite" aria-atomic>
        {children[current]}
      </p>
      {children.map((caption, index) => (
        <p key={index} aria-hidden>
          {caption}
        </p>
      ))}
    </div>
  );
}
