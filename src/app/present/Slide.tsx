/** What surrounds the steps: in large type for a lecture hall, or small in someone's page. */

import { ExternalLink, Eye, EyeOff, X } from "lucide-react";
import { lazy, type ReactNode, Suspense } from "react";
import type { Span } from "../../values/errors.ts";
import { isEmbedded } from "../embedded.ts";
import { type Leaps, moveBy, type Stepping, Transport, useStepSwipe } from "../stepper/Transport.tsx";
import { stopPresenting } from "../work/presenting.ts";
import { useClicker, useKeyDown } from "./clicker.ts";
import { disguised, setRevealed, useIsSecret, useReveal } from "./reveal.ts";

const TalkMenu = lazy(() => import("./TalkMenu.tsx"));

/** What a talk or a lesson puts around its scenario. */
export interface Occasion {
  /** Goes above everything else. */
  readonly heading?: ReactNode;
  /** They take the place of the engines' tabs. */
  readonly controls?: ReactNode;
  /** Where Back and Next lead out of the scenario. */
  readonly leapsFrom?: (stepping: Stepping, isWithheld: boolean) => Leaps;
  readonly hidesReplays?: boolean;
}

interface Props extends Occasion {
  readonly stepping: Stepping;
  /** Other steps are on their way. */
  readonly isBusy?: boolean;
  readonly isWithheld: boolean;
  /** The scenario's own controls. */
  readonly switches?: ReactNode;
  readonly children?: ReactNode;
}

/** A clicker's third button sends B or a full stop. */
const REVEAL_KEYS = ["r", "b", "."];

export function Slide({
  heading,
  controls,
  switches,
  leapsFrom,
  isBusy,
  isWithheld,
  children,
  ...own
}: Props) {
  const { isRevealed } = useReveal();
  const { steps, leaps } = own.stepping;
  const stepping = {
    ...own.stepping,
    steps: useIsSecret() ? steps.map(disguised) : steps,
    leaps: { ...leaps, ...leapsFrom?.(own.stepping, isWithheld) },
  };
  useClicker((direction) => moveBy(stepping, direction), isBusy);
  useKeyDown((key) => REVEAL_KEYS.includes(key.toLowerCase()) && setRevealed(!isRevealed));
  const swipe = useStepSwipe(stepping);
  const Icon = isRevealed ? EyeOff : Eye;
  return (
    <main className="presentation" data-size={isEmbedded ? "small" : "large"} aria-busy={isBusy} {...swipe}>
      <PresentBar>
        {controls}
        {switches}
        <button type="button" className="button" title="R" onClick={() => setRevealed(!isRevealed)}>
          <Icon size={16} aria-hidden /> <span>{isRevealed ? "Hide" : "Reveal"} the result</span>
        </button>
      </PresentBar>
      {heading}
      {children}
      {steps.length > 0 && <Transport {...stepping} />}
    </main>
  );
}

export function PresentBar({ children }: { readonly children?: ReactNode }) {
  useKeyDown((key) => key === "Escape" && !isEmbedded && stopPresenting());
  return (
    <div className="present-bar">
      <h1 className="sr-only">Vectorscope</h1>
      {children}
      {isEmbedded ? (
        <a className="link" href={location.pathname + location.hash} target="_blank" rel="noreferrer">
          Open in Vectorscope <ExternalLink size={12} aria-hidden />
        </a>
      ) : (
        <>
          <Suspense>
            <TalkMenu />
          </Suspense>
          <button type="button" className="button" title="Escape" onClick={stopPresenting}>
            <X size={16} aria-hidden /> <span>Exit</span>
          </button>
        </>
      )}
    </div>
  );
}

export function HighlightedCode({ code, span }: { readonly code: string; readonly span?: Span }) {
  const { start = 0, end = 0 } = span ?? {};
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls
    <pre className="present-code" tabIndex={0}>
      {code.slice(0, start)}
      {end > start && (
        <mark key={`${start} ${end}`} ref={scrollTo}>
          {code.slice(start, end)}
        </mark>
      )}
      {code.slice(end)}
    </pre>
  );
}

/** `scrollIntoView` would also scroll the page that embeds this one. */
function scrollTo(mark: HTMLElement | null): void {
  const code = mark?.parentElement;
  if (mark && code) code.scrollTop = mark.offsetTop - code.clientHeight / 3;
}

/** It is the same for a result and for a failure. */
export function Withheld() {
  return <p className="withheld">What is the result? Press R to reveal it.</p>;
}
