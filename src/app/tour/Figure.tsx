/** A figure's card, and the two kinds of control. */
import { ArrowUpRight } from "lucide-react";
import { type CSSProperties, type ReactNode, useId } from "react";
import type { Setup } from "../../lessons/tour/orders.ts";
import { openFigure } from "./open.ts";

interface FigureProps {
  readonly name: string;
  readonly setup: Setup;
  readonly stepId?: string;
  readonly control: ReactNode;
  readonly children: ReactNode;
}

export function Figure({ name, setup, stepId, control, children }: FigureProps) {
  return (
    <figure className="figure" aria-label={name}>
      {children}
      <div className="figure-foot">
        {control}
        <button type="button" className="link figure-open" onClick={() => openFigure(setup, stepId)}>
          Open in the playground <ArrowUpRight size={15} aria-hidden />
        </button>
      </div>
    </figure>
  );
}

export function Waiting() {
  return (
    <div className="figure figure-waiting" aria-busy>
      Starting the engine…
    </div>
  );
}

export interface ControlProps {
  readonly label: string;
  /** The names of its positions. */
  readonly stops: readonly string[];
  readonly position: number;
  readonly onMove: (position: number) => void;
}

export function Slider({ label, stops, position, onMove }: ControlProps) {
  const id = useId();
  const last = stops.length - 1;
  return (
    <div className="figure-slider">
      <label htmlFor={id}>{label}</label>
      <input
        id={id}
        type="range"
        max={last}
        value={position}
        aria-valuetext={stops[position]}
        style={{ "--share": position / last } as CSSProperties}
        onChange={({ target }) => onMove(target.valueAsNumber)}
      />
      <b aria-hidden>{stops[position]}</b>
    </div>
  );
}

export function Choice({ label, stops, position, onMove }: ControlProps) {
  const name = useId();
  return (
    <fieldset className="figure-choice" aria-label={label}>
      {stops.map((stop, index) => (
        <label key={index}>
          {/* A click, and not a change, so that choosing it again plays it again. */}
          <input
            type="radio"
            name={name}
            checked={index === position}
            readOnly
            onClick={() => onMove(index)}
          />
          {stop}
        </label>
      ))}
    </fieldset>
  );
}
