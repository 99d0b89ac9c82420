import { ArrowLeft, ArrowRight, Pause, Play } from "lucide-react";
import { useEffect, useEffectEvent, useState } from "react";
import { readingTime } from "../../scene/motion/timing.ts";
import type { Step } from "../../trace/step.ts";
import { useStore } from "../store.ts";
import { Timeline } from "./Timeline.tsx";
import { useSwipe } from "./use-swipe.ts";

export interface Stepping {
  readonly steps: readonly Step[];
  readonly index: number;
  readonly onStep: (index: number) => void;
  /** Where Next leads from the last step, if there is more to see. */
  readonly sequel?: { readonly label: string; readonly go: () => void };
  /** Where Back and Next lead from this very step, if not to its neighbours. */
  readonly leaps?: Leaps;
}

/** Without `go`, it leads nowhere. */
interface Leap {
  readonly label?: string;
  readonly go?: () => void;
}

export type Leaps = Partial<Record<"back" | "next", Leap>>;
export type Direction = 1 | -1;

/** Places where the arrow keys already mean something. */
export const OWNS_ARROWS =
  "input, textarea, select, .editor, .table:focus, [role=menu], [role=dialog], [role=tablist]";

/** Made once, so that no step renders them again. */
const ICONS = {
  back: <ArrowLeft size={15} aria-hidden />,
  next: <ArrowRight size={15} aria-hidden />,
  play: <Play size={14} aria-hidden />,
  pause: <Pause size={14} aria-hidden />,
};

function leapOf({ steps, index, onStep, sequel, leaps }: Stepping, direction: Direction): Leap {
  const target = index + direction;
  const usual = steps[target] ? { go: () => onStep(target) } : undefined;
  return (direction > 0 ? (leaps?.next ?? usual ?? sequel) : (leaps?.back ?? usual)) ?? {};
}

export function moveBy(stepping: Stepping, direction: Direction): void {
  leapOf(stepping, direction).go?.();
}

/** Presentation clickers send the page keys. */
const DIRECTIONS: Readonly<Record<string, Direction>> = {
  ArrowLeft: -1,
  PageUp: -1,
  ArrowRight: 1,
  PageDown: 1,
};

/** A slider would take PageDown for "less", and the timeline would stop at the end of the batch. */
function ownsKey(element: Element, key: string): boolean {
  const isSlider = element.matches(key.startsWith("Page") ? "[type=range]" : ".timeline input");
  return !isSlider && element.closest(OWNS_ARROWS) !== null;
}

const MIN_SWIPE = 48;

/** A swipe over the sentence turns the page, and so does one over a picture that has no more rows to show. */
export function useStepSwipe(stepping: Stepping) {
  const onEnd = (distance: number) =>
    Math.abs(distance) >= MIN_SWIPE && moveBy(stepping, distance > 0 ? 1 : -1);
  return useSwipe((target) => (target.closest(".caption, .picture-scroll") ? { onEnd } : undefined));
}

const requests = new EventTarget();

/** Has the transport on screen go to the next step, and play from there. */
export function playOn(): void {
  requests.dispatchEvent(new Event("play"));
}

export function Transport(stepping: Stepping) {
  const { steps, index, onStep } = stepping;
  const [isPlaying, setPlaying] = useState(false);
  const last = steps.length - 1;
  const go = (target: number) => {
    setPlaying(false);
    onStep(target);
  };
  const move = (direction: Direction) => {
    setPlaying(false);
    moveBy(stepping, direction);
  };
  const [back, next] = [leapOf(stepping, -1), leapOf(stepping, 1)];
  const togglePlay = () => {
    if (!isPlaying && index === last) onStep(0);
    setPlaying(!isPlaying);
  };

  const advance = useEffectEvent(() => onStep(index + 1));
  useEffect(() => {
    if (index === last) setPlaying(false);
    if (!isPlaying || index === last) return undefined;
    const timer = setTimeout(advance, readingTime(steps[index]));
    return () => clearTimeout(timer);
  }, [isPlaying, index, last, steps]);

  // Other work opens on its own point, which playing on would leave at once.
  useEffect(
    () => useStore.subscribe((state, before) => state.workSerial !== before.workSerial && setPlaying(false)),
    [],
  );

  useEffect(() => {
    const play = () => {
      advance();
      setPlaying(true);
    };
    requests.addEventListener("play", play);
    return () => requests.removeEventListener("play", play);
  }, []);

  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const element = event.target as Element;
    if (
      event.defaultPrevented ||
      event.altKey ||
      event.ctrlKey ||
      event.metaKey ||
      ownsKey(element, event.key)
    )
      return;
    const direction = DIRECTIONS[event.key];
    const target = { Home: 0, End: last }[event.key];
    if (direction) move(direction);
    else if (target !== undefined) go(target);
    else if (event.key === " " && !element.closest("button, a")) togglePlay();
    else return;
    event.preventDefault();
  });
  useEffect(() => {
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, []);

  return (
    <div className="transport">
      <button
        type="button"
        className="button"
        title="Left arrow key"
        aria-disabled={!back.go}
        onClick={() => move(-1)}
      >
        {ICONS.back} <span className="transport-word">Back</span>
      </button>
      <button type="button" className="button play" title="Space bar" onClick={togglePlay}>
        {isPlaying ? ICONS.pause : ICONS.play}{" "}
        <span className="transport-word">{isPlaying ? "Pause" : "Play"}</span>
      </button>
      <button
        type="button"
        className="button primary"
        title="Right arrow key"
        aria-disabled={!next.go}
        onClick={() => move(1)}
      >
        {next.label ?? "Next"} {ICONS.next}
      </button>
      <Timeline steps={steps} index={index} onStep={go} />
      <span className="step-count">
        {index + 1} / {steps.length}
      </span>
    </div>
  );
}
