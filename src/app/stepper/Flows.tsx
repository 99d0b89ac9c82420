/** Shows where values went: each one slides from its source slot, and an arrow stays behind. */
import { useId, useLayoutEffect, useRef, useState } from "react";
import type { Step } from "../../trace/step.ts";

interface Move {
  readonly from: DOMRect;
  readonly to: DOMRect;
  readonly target: HTMLElement;
}

/** More arrows than this hide the values that they are about. */
const MOST_ARROWS = 8;
const SLIDE: KeyframeAnimationOptions = { duration: 520, easing: "cubic-bezier(0.3, 0, 0.2, 1)" };

const NO_PATHS: readonly string[] = [];

function measure(picture: HTMLElement, step: Step): Move[] {
  if (!step.flows?.length) return [];
  const slots = new Map(
    [...picture.querySelectorAll<HTMLElement>("[data-slot]")].map((slot) => [slot.dataset.slot, slot]),
  );
  const origin = picture.getBoundingClientRect();
  const zoom = picture.currentCSSZoom ?? 1;
  const box = (slot: HTMLElement) => {
    const { x, y, width, height } = slot.getBoundingClientRect();
    return new DOMRect((x - origin.x) / zoom, (y - origin.y) / zoom, width / zoom, height / zoom);
  };
  return step.flows.flatMap(({ from, to, pairs }) => {
    return pairs.flatMap(([sourceSlot, targetSlot]) => {
      const target = slots.get(`${to}/${targetSlot}`);
      const source = target && slots.get(`${from}/${sourceSlot}`);
      return source && source !== target ? [{ from: box(source), to: box(target), target }] : [];
    });
  });
}

/** Arrows keep to the side of a slot, clear of the values they pass. */
function arrow({ from, to }: Move): string {
  const [x1, x2] = [from, to].map((box) => box.right - 8);
  if (Math.abs(from.y - to.y) < 1) {
    const [start, end] = [from.x + from.width / 2, to.x + to.width / 2];
    const rise = Math.min(15, 8 + Math.abs(end - start) / 40);
    return `M${start},${from.top} C${start + 8},${from.top - rise} ${end - 8},${to.top - rise} ${end},${to.top - 1}`;
  }
  const [y1, y2] = from.y < to.y ? [from.bottom, to.top - 1] : [from.top, to.bottom + 1];
  const middle = (y1 + y2) / 2;
  return `M${x1},${y1} C${x1},${middle} ${x2},${middle} ${x2},${y2}`;
}

/** `layout` changes whenever the slots have moved. */
export function Flows({ step, layout }: { readonly step: Step; readonly layout: string }) {
  const canvas = useRef<SVGSVGElement>(null);
  const arrowhead = useId();
  const [paths, setPaths] = useState(NO_PATHS);
  const animated = useRef<string>(undefined);

  useLayoutEffect(() => {
    const picture = canvas.current?.parentElement;
    if (!picture || !layout) return undefined;
    const moves = measure(picture, step);
    const crossesColumns = (step.flows?.length ?? 0) > 1 && new Set(step.flows?.map(({ to }) => to)).size > 1;
    const isEssential = step.flows?.some((flow) => flow.isEssential);
    const hasArrows = moves.length > 0 && (isEssential || (moves.length <= MOST_ARROWS && !crossesColumns));
    setPaths(hasArrows ? moves.map(arrow) : NO_PATHS);

    // An edit that leaves the step as it was does not replay it.
    const isNew = animated.current !== step.text;
    animated.current = step.text;
    if (!isNew) return undefined;
    picture.querySelector(".panel[data-focus]")?.scrollIntoView({ block: "nearest" });
    if (moves.length === 0 || matchMedia("(prefers-reduced-motion: reduce)").matches) return undefined;
    const slides = moves.map(({ from, to, target }) => {
      return target.animate(
        { translate: [`${from.x - to.x}px ${from.y - to.y}px`, "0 0"], zIndex: [2, 2] },
        SLIDE,
      );
    });
    return () => {
      for (const slide of slides) slide.cancel();
    };
  }, [step, layout]);

  return (
    <svg ref={canvas} className="flows" aria-hidden="true">
      <marker
        id={arrowhead}
        viewBox="0 0 8 8"
        refX="7"
        refY="4"
        markerWidth="6"
        markerHeight="6"
        orient="auto"
      >
        <path d="M0,0.5 L8,4 L0,7.5 z" />
      </marker>
      {paths.map((path) => (
        <path key={path} className="flow" d={path} markerEnd={`url(#${arrowhead})`} />
      ))}
    </svg>
  );
}
