/** One step: its sentence, its picture, and the controls that move to another. */

import { memo } from "react";
import { LEGEND, MARK_NAMES } from "../../scene/slot.ts";
import type { Step } from "../../trace/step.ts";
import { Phrases } from "../ui/Phrases.tsx";
import { useTaught } from "../ui/taught.ts";
import type { PictureProps } from "./Picture.tsx";
import { StepPicture } from "./StepPicture.tsx";
import { type Stepping, Transport, useStepSwipe } from "./Transport.tsx";
import "./stage.css";

interface Props extends Stepping, Pick<PictureProps, "blame" | "followed" | "onFollow"> {
  readonly isStale: boolean;
  /** Other steps are on their way. */
  readonly isBusy?: boolean;
  /** Which work the steps are of. Those of the last stay on screen until the next one's arrive. */
  readonly workSerial?: number;
  /** Applies the settings that a step offers. */
  readonly onOffer?: (settings: Readonly<Record<string, string>>) => void;
}

export function Stage({
  isStale,
  isBusy,
  workSerial,
  onOffer,
  blame,
  followed,
  onFollow,
  ...stepping
}: Props) {
  const { steps, index } = stepping;
  const step = steps[index];
  const swipe = useStepSwipe(stepping);
  return (
    <div
      className="stage"
      data-stale={isStale || undefined}
      aria-busy={isBusy}
      data-work={workSerial}
      {...swipe}
    >
      <Caption step={step} isStale={isStale} onOffer={onOffer} />
      <StepPicture stepping={stepping} step={step} blame={blame} followed={followed} onFollow={onFollow} />
      <Legend />
      <Transport {...stepping} />
    </div>
  );
}

export function Caption({
  step,
  isStale,
  onOffer,
}: Pick<Props, "isStale" | "onOffer"> & { readonly step: Step }) {
  const offer = step.notice?.offer;
  return (
    <div className="caption" data-tone={step.notice?.kind}>
      <p className="caption-sentence" aria-live="polite" aria-atomic>
        <Phrases sentence={step.sentence} />
      </p>
      <p className="caption-title">
        {step.source ? (
          <a href={step.source} target="_blank" rel="noreferrer" title="Its source, upstream">
            {step.title} ↗
          </a>
        ) : (
          <span>{step.title}</span>
        )}
        {isStale && <span className="stale-badge">Out of date</span>}
      </p>
      {step.notice && (
        <p className="caption-notice">
          {step.notice.text}{" "}
          {offer && onOffer && (
            <button type="button" className="link" onClick={() => onOffer(offer.settings)}>
              {offer.label}
            </button>
          )}
        </p>
      )}
    </div>
  );
}

export const Legend = memo(function Legend() {
  const { knows } = useTaught();
  return (
    <ul className="legend" aria-label="Legend">
      {LEGEND.filter(({ name }) => knows(name)).map(({ mark, tone, name, text }) => (
        <li key={name}>
          <span className="slot" data-mark={MARK_NAMES[mark]} data-tone={tone} aria-hidden>
            {text}
          </span>
          {name}
        </li>
      ))}
    </ul>
  );
});
