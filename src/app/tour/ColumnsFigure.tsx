/** The playground's opening motion, from a table to its vectors, moved by hand. */
import { type CSSProperties, useLayoutEffect, useRef } from "react";
import type { Frame } from "../../lessons/tour/orders.ts";
import { layOut } from "../../scene/layout.ts";
import { LIFTS, lift } from "../../scene/motion/lift.ts";
import { Picture } from "../stepper/Picture.tsx";
import { animate, holdAt } from "../stepper/use-motion.ts";
import { Phrases } from "../ui/Phrases.tsx";
import { useIsLowScreen } from "../ui/use-is-low-screen.ts";
import { useWidth } from "../ui/use-size.ts";
import { Figure, Waiting } from "./Figure.tsx";
import { Captions } from "./StepFigure.tsx";
import { useControl, useFigure } from "./state.ts";

const NAME = "A table becomes vectors";

export function ColumnsFigure() {
  const frames = useFigure("columns");
  return frames ? <Lifting frame={frames[0]} /> : <Waiting />;
}

function Lifting({ frame: { setup, step, caption } }: { readonly frame: Frame }) {
  const [share, setShare] = useControl("columns", 0);
  const stage = useRef<HTMLDivElement>(null);
  const width = useWidth(stage);
  const isTight = useIsLowScreen();
  const animations = useRef<Animation[]>([]);
  useLayoutEffect(() => {
    const picture = stage.current?.querySelector<HTMLElement>(".picture");
    if (!picture || width === 0) return undefined;
    animations.current = animate(picture, lift(layOut(step, { width, isTight })));
    return () => {
      for (const animation of animations.current) animation.cancel();
    };
  }, [step, width, isTight]);
  useLayoutEffect(() => {
    for (const animation of animations.current) holdAt(animation, LIFTS.first + share * (1 - LIFTS.first));
  });

  const slider = (
    <label className="figure-slider">
      Rows
      <input
        type="range"
        aria-label="From rows to columns"
        aria-valuetext={`${Math.round(100 * share)}% of the way`}
        max={1}
        step={0.02}
        value={share}
        style={{ "--share": share } as CSSProperties}
        onChange={({ target }) => setShare(target.valueAsNumber)}
      />
      Columns
    </label>
  );
  return (
    <Figure name={NAME} setup={setup} stepId={step.id} control={slider}>
      <div className="figure-stage figure-lift" ref={stage} style={{ "--share": share } as CSSProperties}>
        <Picture step={step} label={NAME} />
      </div>
      <Captions current={Math.ceil(share) + Math.floor(share)}>
        {[
          <span key="table">The table as SQL shows it, one order to a row.</span>,
          <span key="lifting">Each column lifts out, and lies down as an array.</span>,
          <Phrases key="vectors" sentence={caption} isPlain />,
        ]}
      </Captions>
    </Figure>
  );
}
