/** Two machines do the same multiplications: one a row to a trip, and the other a batch. */
import { RotateCcw } from "lucide-react";
import { useRef, useState } from "react";
import type { Machine } from "../../lessons/tour/trips.ts";
import { plural } from "../../values/wording.ts";
import { useWidth } from "../ui/use-size.ts";
import { Figure, Slider, Waiting } from "./Figure.tsx";
import { useControl, useFigure } from "./state.ts";
import { COST, shareOf, ticksFor, timed } from "./trips-model.ts";
import { useClock, useIsSeen } from "./use-clock.ts";
import "./trips.css";

const TICK_MS = 65;
/** How long a product takes to reach its place. The machine does not wait for it. */
const LANDING_TICKS = 4;
const WIDE = 640;

export function TripsFigure() {
  const machines = useFigure("machines");
  return machines ? <Machines machines={machines} /> : <Waiting />;
}

function Machines({ machines }: { readonly machines: readonly Machine[] }) {
  const [position, setPosition] = useControl("machines", 3);
  const [races, setRaces] = useState(0);
  const floor = useRef<HTMLDivElement>(null);
  const width = useWidth(floor);
  const [slow, chosen] = [machines[0], machines[position]];
  const longest = ticksFor(slow.trips);
  const cue = useIsSeen(floor) ? `${position} ${races}` : undefined;
  const now = useClock(cue, (longest + LANDING_TICKS) * TICK_MS) / TICK_MS;
  const stops = machines.map(({ setup }) => String(setup.batchSize));
  const control = (
    <>
      <button type="button" className="button primary" onClick={() => setRaces(races + 1)}>
        <RotateCcw size={14} aria-hidden /> Again
      </button>
      <Slider label="Rows a trip" stops={stops} position={position} onMove={setPosition} />
    </>
  );
  return (
    <Figure name="Rows against batches" setup={chosen.setup} stepId={chosen.stepId} control={control}>
      <div className="machines" ref={floor}>
        {[slow, chosen].map((machine, index) => (
          <Lane key={index} machine={machine} now={now} longest={longest} width={width} />
        ))}
      </div>
      <p className="figure-note">
        Grey is the trip, and amber the arithmetic. The trips and the answers are the engine's.{" "}
        <strong>The time is a model</strong>, in which a trip costs as much as {COST.trip} multiplications.
      </p>
    </Figure>
  );
}

interface LaneProps {
  readonly machine: Machine;
  readonly now: number;
  /** The ticks that the bar has room for. */
  readonly longest: number;
  readonly width: number;
}

function Lane({ machine, now, longest, width }: LaneProps) {
  const trips = timed(machine.trips);
  const rows = trips.flatMap((trip) =>
    trip.rows.map((row, place) => ({ ...row, trip, done: trip.arrives + (place + 1) * COST.multiplication })),
  );
  const doneCount = rows.filter(({ done }) => done <= now).length;
  const outcome = `${plural(trips.length, "trip")}, ${ticksFor(trips)} ticks`;

  const across = width < WIDE ? 4 : 8;
  const pitch = Math.min(width / (2 * across + (width < WIDE ? 2.4 : 4.5)), 42);
  const height = (rows.length / across) * pitch;
  const hub = { x: (width - pitch) / 2, y: (height - pitch) / 2 };
  const homeOf = (row: number, left: number) => ({
    x: left + (row % across) * pitch,
    y: Math.floor(row / across) * pitch,
  });
  const tileAt = (home: typeof hub, toHub = 0) => ({
    width: pitch - 4,
    height: pitch - 4,
    translate: `${2 + home.x + (hub.x - home.x) * toHub}px ${2 + home.y + (hub.y - home.y) * toHub}px`,
  });
  const ticks = (start: number, end: number) => ({
    width: `${(100 * (end - start) * shareOf(now, start, end)) / longest}%`,
  });
  return (
    <div className="machine">
      <p className="machine-head">
        <strong>{plural(machine.setup.batchSize, "row")} a trip</strong>
        <span>{doneCount < rows.length ? `${doneCount} of ${rows.length} done` : outcome}</span>
      </p>
      <div
        className="machine-floor"
        style={{ height }}
        role="img"
        aria-label={`${rows.length} rows take ${outcome}`}
      >
        <i className="machine-track" style={{ insetInline: across * pitch + 4 }} />
        {rows.map(({ row, operands, product, trip, done }) => {
          const [source, target] = [0, width - across * pitch].map((left) => homeOf(row, left));
          const isDone = done <= now;
          const style = isDone
            ? tileAt(target, (1 - shareOf(now, done, done + LANDING_TICKS)) ** 2)
            : tileAt(source, shareOf(now, trip.leaves, trip.arrives) ** 2);
          return [
            <span key="source" className="tile" style={tileAt(source)}>
              {operands}
            </span>,
            <i key="target" className="tile" style={tileAt(target)} />,
            <span key="row" className="tile" data-state={isDone ? "done" : "waiting"} style={style}>
              {isDone ? product : operands}
            </span>,
          ];
        })}
        <b className="machine-operator">×</b>
      </div>
      <div className="machine-time">
        {trips.map(({ leaves, arrives, ends }) => [
          <i key="trip" style={ticks(leaves, arrives)} />,
          <b key="arithmetic" style={ticks(arrives, ends)} />,
        ])}
      </div>
    </div>
  );
}
