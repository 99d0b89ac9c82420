const NARROWEST = 300;
const KEY_STEP = 32;

interface Props {
  /** Undefined until it has been moved. */
  readonly width?: number;
  readonly onResize: (width: number) => void;
}

/** The draggable edge of the input pane, for tables that need more room. */
export function Splitter({ width, onResize }: Props) {
  const widest = Math.round(innerWidth * 0.6);
  const resize = (wanted: number) => onResize(Math.round(Math.max(NARROWEST, Math.min(widest, wanted))));
  return (
    <hr
      className="splitter"
      aria-label="Width of the input pane"
      aria-orientation="vertical"
      aria-valuemin={NARROWEST}
      aria-valuemax={widest}
      aria-valuenow={width ?? Math.round(innerWidth * 0.28)}
      tabIndex={0}
      onPointerDown={(event) => {
        event.preventDefault();
        event.currentTarget.setPointerCapture(event.pointerId);
      }}
      onPointerMove={({ currentTarget, pointerId, clientX }) =>
        currentTarget.hasPointerCapture(pointerId) && resize(clientX)
      }
      onKeyDown={(event) => {
        const by = { ArrowLeft: -KEY_STEP, ArrowRight: KEY_STEP }[event.key];
        if (!by) return;
        event.preventDefault();
        resize(event.currentTarget.getBoundingClientRect().left + by);
      }}
    />
  );
}
