import { type RefObject, useEffect, useState } from "react";
import { WANTS_STILLNESS } from "../stepper/use-motion.ts";

/** Whether the element has come well into view. A figure does not play to an empty room. */
export function useIsSeen(element: RefObject<HTMLElement | null>): boolean {
  const [isSeen, setSeen] = useState(false);
  useEffect(() => {
    const observer = new IntersectionObserver(
      (entries) => entries.some(({ isIntersecting }) => isIntersecting) && setSeen(true),
      { rootMargin: "0px 0px -35%" },
    );
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, [element]);
  return isSeen;
}

/** Milliseconds since `cue` last changed, up to `duration`. It waits while there is no cue, and skips to the end for a reader who wants no motion. */
export function useClock(cue: string | undefined, duration: number): number {
  const [reading, setReading] = useState({ cue, elapsed: 0 });
  useEffect(() => {
    if (cue === undefined || WANTS_STILLNESS.matches) return undefined;
    let start: number | undefined;
    let frame = requestAnimationFrame(function tick(now) {
      start ??= now;
      setReading({ cue, elapsed: Math.min(now - start, duration) });
      if (now - start < duration) frame = requestAnimationFrame(tick);
    });
    return () => cancelAnimationFrame(frame);
  }, [cue, duration]);
  if (WANTS_STILLNESS.matches) return duration;
  return reading.cue === cue ? reading.elapsed : 0;
}
