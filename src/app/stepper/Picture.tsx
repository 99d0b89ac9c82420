/** A step's panels, one under another, with their slots in line. */
import { type CSSProperties, Fragment, useRef, useState } from "react";
import { isStrip, type Panel, type Step } from "../../trace/step.ts";
import { formatCount } from "../../values/wording.ts";
import { useWidth } from "../ui/use-width.ts";
import { Flows } from "./Flows.tsx";
import { LineView, MARK_NAMES } from "./Lines.tsx";
import { layOut, slotsInView } from "./slots.ts";
import "./picture.css";

interface Props {
  readonly step: Step;
  /** The table row in slot 0. */
  readonly firstRow: number;
}

interface Numbering {
  readonly label: string;
  readonly numbers: readonly number[];
  /** The slots, where they are not the rows and the engine speaks of them. */
  readonly slots?: readonly number[];
}

function numberingOf(panel: Panel, slots: readonly number[], firstRow: number): Numbering | undefined {
  if (slots.length === 0 || panel.rows?.length === 0) return undefined;
  const numbers = slots.map((slot) => panel.rows?.[slot] ?? firstRow + slot);
  const isCompact = numbers.some((row, place) => row !== firstRow + slots[place]);
  return {
    label: panel.rowsLabel ?? (isCompact ? "from row" : "row"),
    numbers,
    slots: !panel.rows && firstRow > 0 ? slots : undefined,
  };
}

export function Picture({ step, firstRow }: Props) {
  const frame = useRef<HTMLDivElement>(null);
  const width = useWidth(frame);
  const [wantedStart, setStart] = useState(0);
  const { labelWidth, cellWidth, visible, total } = layOut(step, width);
  const lastStart = Math.max(0, total - visible);
  const start = Math.min(wantedStart, lastStart);
  const sizes = { "--label": `${labelWidth}px`, "--cell": `${cellWidth}px` } as CSSProperties;

  const arcs = (step.flows ?? []).filter(({ from, to }) => from === to).map(({ to }) => to);

  let above = "";
  return (
    <>
      {lastStart > 0 && width > 0 && (
        <label className="slot-window">
          <span>
            slots {formatCount(start)}–{formatCount(start + visible - 1)} of {formatCount(total)}
          </span>
          <input
            type="range"
            min={0}
            max={lastStart}
            value={start}
            onChange={({ target }) => setStart(target.valueAsNumber)}
          />
        </label>
      )}
      <section
        className="picture-scroll"
        aria-label="Picture of this step"
        tabIndex={0}
        onWheel={({ deltaX }) => deltaX && setStart(Math.max(0, start + Math.round(deltaX / 20)))}
      >
        <div className="picture" ref={frame} style={sizes}>
          {width > 0 &&
            step.panels.map((panel, index) => {
              const slots = slotsInView(panel, start, firstRow, visible);
              const numbering = numberingOf(panel, slots, firstRow);
              const key = numbering ? `${numbering.label} ${numbering.numbers}` : above;
              const isNew = key !== above;
              above = key;
              return (
                <Fragment key={index}>
                  {isNew && numbering && <RowNumbers {...numbering} />}
                  <PanelView panel={panel} slots={slots} arcs={arcs} />
                </Fragment>
              );
            })}
          <Flows step={step} layout={`${width} ${start}`} />
        </div>
      </section>
    </>
  );
}

function RowNumbers({ label, numbers, slots }: Numbering) {
  return (
    <div className="line row-numbers">
      <span className="line-label">
        {label}
        {slots && <small> [slot]</small>}
      </span>
      {numbers.map((number, place) => (
        <span key={place} className="row-number">
          {number}
          {slots && <small>[{slots[place]}]</small>}
        </span>
      ))}
    </div>
  );
}

const DEEPEST_INDENT = 6;

interface PanelProps {
  readonly panel: Panel;
  readonly slots: readonly number[];
  /** The strips with arrows from one of their slots to another, which need room above. */
  readonly arcs: readonly string[];
}

function PanelView({ panel, slots, arcs }: PanelProps) {
  const indent = Math.min(panel.indent ?? 0, DEEPEST_INDENT);
  return (
    <div className="panel" data-focus={panel.focus || undefined}>
      <div className="panel-head">
        <span className="panel-title" style={{ marginLeft: Math.max(0, indent - 1) * 16 }}>
          {indent > 0 && <i className="elbow" />}
          {panel.title}
        </span>
        <span className="panel-subtitle" title={panel.subtitle}>
          {panel.subtitle}
        </span>
        <span className="badges">
          {panel.badges?.map(({ text, mark }) => (
            <span key={text} className="badge" data-mark={mark && MARK_NAMES[mark]}>
              {text}
            </span>
          ))}
        </span>
      </div>
      {panel.lines.map((line, index) => (
        <LineView
          key={index}
          line={line}
          slots={slots}
          hasArcs={isStrip(line) && arcs.includes(line.id ?? "")}
        />
      ))}
      {panel.footer && <p className="panel-footer">{panel.footer}</p>}
    </div>
  );
}
