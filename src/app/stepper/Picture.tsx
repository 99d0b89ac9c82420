/** A step's scene, on the page. */

import { lazy, type MouseEvent, Suspense, useEffect, useRef, useState } from "react";
import type { Followed } from "../../scene/follow.ts";
import type { Blame } from "../../scene/frame.ts";
import { layOut, type View } from "../../scene/layout.ts";
import type { Block, Row, Scene } from "../../scene/scene.ts";
import { scrollShowing } from "../../scene/scroll.ts";
import type { Panel, Step } from "../../trace/step.ts";
import { useViewOnScreen } from "../ui/on-screen.ts";
import { useIsLowScreen } from "../ui/use-is-low-screen.ts";
import { useWidth } from "../ui/use-size.ts";
import { Arrows } from "./Arrows.tsx";
import { Line, RowView } from "./Lines.tsx";
import { useMotion } from "./use-motion.ts";
import { useScroll } from "./use-scroll.ts";
import { useSwipe } from "./use-swipe.ts";
import "./picture.css";
import "./lines.css";

/** Rows of a panel that can be clicked. */
export interface Picking {
  /** The panel's title. */
  readonly title: string;
  /** What the rows are picked for. */
  readonly label: string;
  readonly rowCount: number;
  /** What a picked row shows, and "" for the others. */
  badge(row: number): string;
  onPick(row: number): void;
}

/** The first row that the user asked to see, and what the picture showed then. */
export interface Asked {
  readonly start: number;
  readonly occasion: string;
}

export interface PictureProps {
  readonly step: Step;
  /** The step before it, which its motion starts from while the timeline is dragged. */
  readonly before?: Step;
  /** The step with all of its panels, which its loop's turns refer to. */
  readonly unfolded?: Step;
  /** The turn of its loop that the step is drawn at. */
  readonly turn?: number;
  readonly label?: string;
  /** The first wrong slot, which is ringed and brought into view. */
  readonly blame?: Blame;
  readonly followed?: Followed;
  /** Given if the batch's rows are a table's, so that a click can follow one. */
  readonly onFollow?: (row: number) => void;
  readonly pickings?: readonly Picking[];
  /** Given by an owner that outlasts the picture. */
  readonly asking?: readonly [Asked | undefined, (asked: Asked) => void];
}

const WHEEL_PIXELS_PER_ROW = 20;

const Overview = lazy(() => import("./Overview.tsx"));

/** The first picture has nothing to move from, so this is fetched once that is drawn. Without it, pictures just change. */
let motionOf: typeof import("../../scene/motion/index.ts").motionOf | undefined;

async function loadMotion(): Promise<void> {
  motionOf ??= (await import("../../scene/motion/index.ts").catch(() => undefined))?.motionOf;
}

export function Picture({
  step,
  before,
  unfolded = step,
  turn,
  label = "Picture of this step",
  blame,
  followed,
  onFollow,
  pickings = [],
  asking,
}: PictureProps) {
  const scroller = useRef<HTMLElement>(null);
  const frame = useRef<HTMLDivElement>(null);
  const width = useWidth(frame);
  // The user's start is kept from step to step, but is held to only until there is something new to show.
  const occasion = `${step.id} ${step.firstRow} ${turn} ${blame?.slot} ${[...(followed?.values() ?? [])]}`;
  const ownAsking = useState<Asked>();
  const [asked, setAsked] = asking ?? ownAsking;
  const moveTo = (start: number) => setAsked({ start: Math.max(0, start), occasion });
  const pickingsOf = (panel: Panel) => pickings.filter(({ title }) => title === panel.title);
  const view: View = {
    width,
    start: asked?.start,
    holdsStart: asked?.occasion === occasion,
    isOneTurn: turn !== undefined,
    blame,
    followed,
    isTight: useIsLowScreen(),
    spareRows: (panel) => pickingsOf(panel).length,
  };
  const scene = width > 0 ? layOut(step, view) : undefined;
  const { start = 0, visible = 0, extent = 0 } = scene?.window ?? {};
  useViewOnScreen(view);

  const scrolled = useScroll(scroller, scene, occasion, scrollShowing);

  const last = useRef<{ readonly scene?: Scene; readonly before?: Step; readonly unfolded: Step }>({
    unfolded,
  });
  useMotion(frame, scene && `${step.id} ${turn} ${step.text}`, (isScrubbed) => {
    if (!scene || !motionOf) return [];
    const isBack = !isScrubbed && last.current.before?.id === step.id;
    const later = isBack ? { step: last.current.unfolded } : { step: unfolded, turn };
    if (isScrubbed)
      return motionOf({ from: before && layOut(before, { ...view, blame: undefined }), to: scene, later });
    return motionOf({ from: last.current.scene, to: scene, isBack, later, scrolled: scrolled.current });
  });
  useEffect(() => {
    last.current = { scene, before, unfolded };
  });

  useEffect(() => void loadMotion(), []);

  const swipe = useSwipe(() =>
    visible < extent
      ? { onMove: (distance) => moveTo(start + Math.round((distance * visible) / (0.75 * width))) }
      : undefined,
  );
  const followRow = ({ target }: MouseEvent) => {
    const row = (target as Element).closest<HTMLElement>("[data-row]")?.dataset.row;
    if (row && getSelection()?.isCollapsed !== false) onFollow?.(Number(row));
  };
  return (
    <>
      {scene && visible < extent && (
        <Suspense>
          <Overview step={step} window={scene.window} onMove={moveTo} />
        </Suspense>
      )}
      <section
        className="picture-scroll"
        ref={scroller}
        aria-label={label}
        tabIndex={0}
        onWheel={({ deltaX }) => deltaX && moveTo(start + Math.round(deltaX / WHEEL_PIXELS_PER_ROW))}
        {...swipe}
      >
        {/* biome-ignore lint/a11y/noStaticElementInteractions: the table's menu does the same by keyboard */}
        <div className="picture" ref={frame} data-followable={onFollow && true} onClick={followRow}>
          {scene && <Drawing scene={scene} pickingsOf={pickingsOf} />}
        </div>
      </section>
    </>
  );
}

interface DrawingProps {
  readonly scene: Scene;
  readonly pickingsOf?: (panel: Panel) => readonly Picking[];
}

/** What goes inside a `.picture`. */
export function Drawing({ scene: { blocks, arrows }, pickingsOf }: DrawingProps) {
  return (
    <>
      {blocks.map((block, place) =>
        block.kind === "numbers" ? (
          <RowView key={place} row={block} />
        ) : (
          <PanelView key={place} block={block} pickings={pickingsOf?.(block.panel) ?? []} />
        ),
      )}
      <Arrows arrows={arrows} />
    </>
  );
}

interface PanelProps {
  readonly block: Extract<Block, { kind: "panel" }>;
  readonly pickings: readonly Picking[];
}

function PanelView({ block: { panel, rows, gap, height }, pickings }: PanelProps) {
  // The slots are a larger target for the same rows as the buttons under them.
  const pickSlot = ({ target }: MouseEvent) => {
    const index = (target as Element).closest<HTMLElement>(".slot")?.dataset.index;
    if (index) pickings.at(0)?.onPick(Number(index));
  };
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the row buttons do the same by keyboard
    <div
      className="panel"
      style={{ marginTop: gap, height }}
      data-id={panel.id}
      data-focus={panel.focus || pickings.length > 0 || undefined}
      data-pickable={pickings.length > 0 || undefined}
      onClick={pickSlot}
    >
      {rows.map((row, place) =>
        row.kind === "spare" ? (
          <RowButtons key={place} row={row} picking={pickings[row.index]} />
        ) : (
          <RowView key={place} row={row} />
        ),
      )}
    </div>
  );
}

function RowButtons({
  picking,
  row,
}: {
  readonly picking: Picking;
  readonly row: Extract<Row, { kind: "spare" }>;
}) {
  const { label, rowCount, badge, onPick } = picking;
  return (
    <Line row={row} kind="values">
      <span className="line-label">{label}</span>
      {row.slots
        .filter((slot) => slot < rowCount)
        .map((slot) => (
          <button
            key={slot}
            type="button"
            className="slot row-button"
            aria-label={`${label}: row ${slot}`}
            aria-pressed={badge(slot) !== ""}
            onClick={() => onPick(slot)}
          >
            {badge(slot) || "+"}
          </button>
        ))}
    </Line>
  );
}
