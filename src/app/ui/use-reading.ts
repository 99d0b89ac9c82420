/** What the tour and the manual share: a title, and a place on the page that links and Back lead to. */
import { useEffect, useLayoutEffect } from "react";
import { useRoute } from "../route.ts";
import "./reading.css";

/** Browsers limit how often an entry of the history may be rewritten. */
const REST_MS = 200;
const TAKING_OVER = ["wheel", "touchstart", "pointerdown", "keydown"];

/** `headingId` is the element that the address names, if it names one. */
export function useReading(title: string, headingId: string | undefined): void {
  useEffect(() => {
    const usual = document.title;
    document.title = `${title} · ${usual}`;
    return () => {
      document.title = usual;
    };
  }, [title]);

  // Every visit is a new object, even to the address that is already open.
  const visit = useRoute();
  useLayoutEffect(() => {
    const listening = new AbortController();
    keepPlace(visit.address, headingId, listening.signal);
    return () => listening.abort();
  }, [visit, headingId]);
}

function keepPlace(address: string, headingId: string | undefined, signal: AbortSignal): void {
  history.scrollRestoration = "manual";
  const leftAt: number | undefined = history.state?.scrollY;
  const heading = headingId && leftAt === undefined ? document.getElementById(headingId) : null;
  const goThere = () => (heading ? heading.scrollIntoView() : scrollTo(0, leftAt ?? 0));
  goThere();
  if (leftAt === undefined)
    (heading ?? document.querySelector<HTMLElement>("main h2"))?.focus({ preventScroll: true });

  // Figures and fonts arrive late and move the place, so it is held until the reader takes over.
  const resizing = new ResizeObserver(goThere);
  resizing.observe(document.body);
  for (const type of TAKING_OVER) addEventListener(type, () => resizing.disconnect(), { signal });

  let rest: ReturnType<typeof setTimeout> | undefined;
  const note = () => location.hash === address && history.replaceState({ scrollY }, "");
  const noteAtRest = () => {
    clearTimeout(rest);
    rest = setTimeout(note, REST_MS);
  };
  const noteBeforeLeaving = ({ target }: Event) => {
    // A link to the open address should lead to its heading again.
    if ((target as Element).closest("a")?.hash !== address) return note();
    clearTimeout(rest);
    return history.replaceState(null, "");
  };
  addEventListener("scroll", noteAtRest, { signal });
  addEventListener("click", noteBeforeLeaving, { signal, capture: true });
  signal.addEventListener("abort", () => {
    resizing.disconnect();
    clearTimeout(rest);
  });
}
