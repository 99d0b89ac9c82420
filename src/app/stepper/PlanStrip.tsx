/** The plan, with the current step's operator marked. */
import { memo, useEffect, useLayoutEffect, useMemo, useRef } from "react";
import type { Trail } from "../../scene/follow.ts";
import { BATCH_ID, planTrip } from "../../scene/motion/plan-trip.ts";
import { layOutPlan } from "../../scene/plan.ts";
import type { PlanView } from "../../trace/plan-view.ts";
import { plural } from "../../values/wording.ts";
import { useHeight, useWidth } from "../ui/use-size.ts";
import { useMotion } from "./use-motion.ts";
import "./plan.css";

interface Props {
  readonly plan: PlanView;
  /** Indices of the current step's operator and pipeline. */
  readonly node?: number;
  readonly pipeline?: number;
  /** Where the followed row goes, and the operator that drops it. */
  readonly trail?: Trail;
  readonly dropper?: number;
  /** The operator that the batch is at, in this step and in the one before. A plan's own steps have no batch. */
  readonly batchAt?: number;
  readonly batchWasAt?: number;
  readonly onPick: (nodes: readonly number[]) => void;
}

export const PlanStrip = memo(function PlanStrip({
  plan,
  node = -1,
  pipeline,
  trail,
  dropper,
  batchAt = -1,
  batchWasAt = -1,
  onPick,
}: Props) {
  const frame = useRef<HTMLElement>(null);
  const room = useWidth(frame);
  const scene = useMemo(() => layOutPlan(plan, room), [plan, room]);
  const { width, height, scale, boxes, edges, bands } = scene;
  const boxOf = (index: number) => boxes.find(({ nodes }) => nodes.includes(index));
  const current = boxOf(node);
  const headroom = useHeight(frame);
  // Scrolling forces a layout.
  const isWhole = scale * width <= room + 1 && scale * height <= headroom + 1;
  useLayoutEffect(() => {
    if (!current || isWhole) return;
    const [x, y] = [current.x + current.width / 2, current.y + current.height / 2];
    frame.current?.scrollTo(scale * x - room / 2, scale * y - headroom / 2);
  }, [current, isWhole, scale, room, headroom]);

  const batch = boxOf(batchAt);
  const canvas = useRef<HTMLDivElement>(null);
  const lastNode = useRef(batchAt);
  useMotion(canvas, `${batchAt} ${batchWasAt}`, (isScrubbed) =>
    batch ? planTrip(scene, boxOf(isScrubbed ? batchWasAt : lastNode.current), batch) : [],
  );
  useEffect(() => {
    lastNode.current = batchAt;
  }, [batchAt]);

  return (
    <nav className="plan" ref={frame} aria-label="Plan">
      <div ref={canvas} style={{ width, height, zoom: scale }}>
        <svg width={width} height={height} aria-hidden="true">
          {bands.map(({ pipeline: own, ...box }, index) => (
            <rect key={index} {...box} rx={11} data-current={own === pipeline || undefined} />
          ))}
          {edges.map(({ path, thickness, label }, index) => (
            <g key={index} data-flowing={label ? true : undefined}>
              <path d={path} strokeWidth={thickness} />
              {label && (
                <text x={label.x} y={label.y}>
                  {label.text}
                </text>
              )}
            </g>
          ))}
        </svg>
        {boxes.map((box) => {
          const { detail, rowCount } = plan.nodes[box.nodes[0]];
          return (
            <button
              key={box.nodes[0]}
              type="button"
              style={{ left: box.x, top: box.y, width: box.width, height: box.height }}
              aria-current={box === current ? "step" : undefined}
              data-waiting={box.isWaiting || undefined}
              data-followed={
                box.nodes.includes(dropper ?? -1)
                  ? "dropped"
                  : trail?.get(box.nodes[0])?.size
                    ? "reached"
                    : undefined
              }
              title={[
                `${box.title} ${detail}`.trim(),
                rowCount === undefined ? [] : `${plural(rowCount, "row")} so far`,
              ]
                .flat()
                .join("\n")}
              onClick={() => onPick(box.nodes)}
            >
              <strong>{box.title}</strong> {box.detail && <code>{box.detail}</code>}
            </button>
          );
        })}
        {batch && <i className="plan-batch" data-id={BATCH_ID} style={{ left: batch.x, top: batch.y }} />}
      </div>
    </nav>
  );
});
