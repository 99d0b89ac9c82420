/** The flow of rows through a CASE or a filter, on the page. */

import { useRef } from "react";
import { IN_BATCH } from "../../scene/follow.ts";
import { rowId, streamDown } from "../../scene/motion/stream.ts";
import { layOutRouting, type RoutingShape, scrollToRows } from "../../scene/routing.ts";
import { namedRows } from "../../scene/window.ts";
import type { Routing } from "../../trace/routing/routing.ts";
import { useViewOnScreen } from "../ui/on-screen.ts";
import { useIsLowScreen } from "../ui/use-is-low-screen.ts";
import { useWidth } from "../ui/use-size.ts";
import type { PictureProps } from "./Picture.tsx";
import type { Stepping } from "./Transport.tsx";
import { useMotion } from "./use-motion.ts";
import { useScroll } from "./use-scroll.ts";
import "./routing.css";

interface Props extends Pick<PictureProps, "step" | "label" | "followed" | "onFollow"> {
  readonly routing: Routing;
  /** With it, a test or an outcome is a way to its steps. */
  readonly stepping?: Stepping;
}

export default function RoutingPicture({
  step,
  routing,
  label = "Picture of this step",
  followed,
  onFollow,
  stepping,
}: Props) {
  const frame = useRef<HTMLDivElement>(null);
  const scroller = useRef<HTMLElement>(null);
  const width = useWidth(frame);
  const isTight = useIsLowScreen();
  const view = { width, isTight, followed: followed?.get(IN_BATCH), named: namedRows(step) };
  const scene = width > 0 ? layOutRouting(routing, view) : undefined;
  const wanted = [...(view.followed ?? []), ...view.named];
  useScroll(scroller, scene, `${step.id} ${wanted}`, (drawn, room) => scrollToRows(drawn, wanted, room));
  useViewOnScreen({ followed });
  useMotion(frame, scene && `${step.id} ${step.text}`, () => (scene ? streamDown(scene) : []));
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls
    <section className="picture-scroll" ref={scroller} aria-label={label} tabIndex={0}>
      <div className="routing" ref={frame} style={{ height: scene?.height }}>
        {scene?.shapes.map((shape, place) => (
          <Shape key={place} shape={shape} stepping={stepping} onFollow={onFollow} />
        ))}
      </div>
    </section>
  );
}

export function Shape({
  shape,
  stepping,
  onFollow,
}: Pick<Props, "stepping" | "onFollow"> & { readonly shape: RoutingShape }) {
  const { role, tone, lines, description, step, row, isFollowed, x: left, y: top, width, height } = shape;
  const look = { "data-role": role, "data-tone": tone, style: { left, top, width, height } };
  const text = lines?.join("\n");
  if (row !== undefined) {
    return (
      <button
        type="button"
        {...look}
        data-id={rowId(row)}
        data-row={row}
        data-followed={isFollowed || undefined}
        title={description}
        disabled={!onFollow}
        onClick={() => onFollow?.(row)}
      >
        {text}
      </button>
    );
  }
  if (step === undefined || !stepping) {
    return (
      <span {...look} title={description}>
        {text}
      </span>
    );
  }
  const go = () => stepping.onStep(stepping.steps.findIndex(({ id }) => id === step));
  return (
    <button type="button" {...look} title={`${description}. Go to its steps.`} onClick={go}>
      {text}
    </button>
  );
}
