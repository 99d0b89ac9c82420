/** A step's picture, with what it does not touch folded away, and its loop. */

import { ChevronDown, ChevronRight } from "lucide-react";
import { lazy, Suspense, useMemo, useState } from "react";
import { roomForPointers, stepAt } from "../../scene/loop.ts";
import { foldable, nameUntouched, withoutUntouched } from "../../scene/untouched.ts";
import type { Step } from "../../trace/step.ts";
import { late } from "../ui/late.tsx";
import { useMomentOnScreen } from "../ui/on-screen.ts";
import { useIsLowScreen } from "../ui/use-is-low-screen.ts";
import { type Asked, Picture, type PictureProps } from "./Picture.tsx";
import type { Stepping } from "./Transport.tsx";

const LoopView = late(() => import("./LoopView.tsx"));
const RoutingPicture = lazy(() => import("./RoutingPicture.tsx"));

/** More need the room, so the loop starts closed. */
const MAX_PANELS_OVER_LOOP = 4;

type Props = PictureProps & { readonly stepping?: Stepping };

/** What the user opens or looks at is kept here, so that it outlasts a step that has another kind of picture. */
export function StepPicture({
  stepping,
  step,
  before = stepping?.steps[stepping.index - 1],
  ...picture
}: Props) {
  const asking = useState<Asked>();
  const [turn, setTurn] = useTurn(step);
  const isLow = useIsLowScreen();
  const [wantsLoop, setWantsLoop] = useState<boolean>();
  const [showsAll, setShowsAll] = useState(false);
  // A blamed slot is known by its place among all the panels.
  const { blame, followed } = picture;
  const untouched = useMemo(() => (blame ? [] : foldable(step, followed)), [step, blame, followed]);
  const moment = useMemo(() => ({ turn, folded: showsAll ? [] : untouched }), [turn, showsAll, untouched]);
  const drawn = useMemo(() => stepAt(step, moment), [step, moment]);
  useMomentOnScreen(step, moment);
  if (step.routing) {
    return (
      <div className="picture-frame">
        <Suspense fallback={<div className="picture-scroll" />}>
          <RoutingPicture {...picture} step={step} routing={step.routing} stepping={stepping} />
        </Suspense>
      </div>
    );
  }
  const Chevron = showsAll ? ChevronDown : ChevronRight;
  return (
    <>
      <div className="picture-frame">
        <Picture
          step={drawn}
          unfolded={step}
          before={before && !showsAll ? withoutUntouched(before) : before}
          turn={turn}
          asking={asking}
          {...picture}
        />
        {step.loop && turn === undefined && (
          <div className="pointer-room" style={{ flexBasis: roomForPointers(step.loop) }} />
        )}
        {untouched.length > 0 && (
          <button
            type="button"
            className="untouched"
            aria-expanded={showsAll}
            onClick={() => setShowsAll(!showsAll)}
          >
            <Chevron size={14} aria-hidden />
            <span>{nameUntouched(untouched)}</span>
          </button>
        )}
      </div>
      {step.loop && (
        <LoopView
          loop={step.loop}
          listing={step.listing}
          picture={picture.label}
          turn={turn}
          onTurn={(next) => {
            setTurn(next);
            if (wantsLoop === false) setWantsLoop(undefined);
          }}
          isOpen={
            wantsLoop ?? (turn !== undefined || (!isLow && drawn.panels.length <= MAX_PANELS_OVER_LOOP))
          }
          onOpen={setWantsLoop}
        />
      )}
    </>
  );
}

/** The turn lasts through an edit or a change of flags, which keep a step's id, and ends with the step. */
function useTurn({ id, loop }: Step): [number | undefined, (turn?: number) => void] {
  const [place, setPlace] = useState<{ id: string; turn?: number }>({ id });
  if (place.id !== id) setPlace({ id });
  const last = (loop?.turns.length ?? 0) - 1;
  const turn =
    place.id !== id || place.turn === undefined || last < 0 ? undefined : Math.min(place.turn, last);
  return [turn, (next) => setPlace({ id, turn: next })];
}
