/** A step's loop, and the controls that go through it turn by turn. */
import { ChevronDown, ChevronLeft, ChevronRight, X } from "lucide-react";
import { lazy, Suspense, useEffect, useEffectEvent, useState } from "react";
import { noteOf, positionIn } from "../../scene/loop.ts";
import type { Listing } from "../../trace/listing.ts";
import type { Loop } from "../../trace/loop.ts";
import { IconButton } from "../ui/IconButton.tsx";
import { OWNS_ARROWS } from "./Transport.tsx";
import "./loop.css";

const ListingView = lazy(() => import("./ListingView.tsx"));

interface Props {
  readonly loop: Loop;
  readonly listing?: Listing;
  /** The name of its picture, where there are two. */
  readonly picture?: string;
  /** Undefined while the picture shows the whole step. */
  readonly turn?: number;
  readonly onTurn: (turn?: number) => void;
  readonly isOpen: boolean;
  readonly onOpen: (isOpen: boolean) => void;
}

export default function LoopView({ loop, listing, picture, turn, onTurn, isOpen, onOpen }: Props) {
  const { lines, turns } = loop;
  // The whole step lies both before the first turn and after the last.
  const move = (by: number) => {
    const next = turn === undefined ? (by > 0 ? 0 : turns.length - 1) : turn + by;
    onTurn(turns[next] ? next : undefined);
  };
  useTurnKeys(move, turn === undefined ? undefined : () => onTurn(undefined));
  const [wantsCode, setWantsCode] = useState(false);
  // A turn is told in the pseudo-code.
  const showsCode = wantsCode && isOpen && listing !== undefined && turn === undefined;
  const current = turn === undefined ? undefined : turns[turn];
  const Chevron = isOpen ? ChevronDown : ChevronRight;
  const position = positionIn(loop, turn);
  return (
    <section className="loop" aria-label={picture ? `The loop of the ${picture.toLowerCase()}` : "The loop"}>
      <div className="loop-head">
        <button type="button" className="loop-title" aria-expanded={isOpen} onClick={() => onOpen(!isOpen)}>
          <Chevron size={14} aria-hidden /> The loop
        </button>
        <span className="loop-flags">
          {lines.map(
            ({ flag }) =>
              flag && (
                <span key={flag} className="badge">
                  {flag}
                </span>
              ),
          )}
        </span>
        <span className="loop-position" role="status">
          {position}
        </span>
        {turn !== undefined && turns.length > 2 && (
          <input
            type="range"
            aria-label="Turn"
            aria-valuetext={position}
            max={turns.length - 1}
            value={turn}
            onChange={({ target }) => onTurn(target.valueAsNumber)}
          />
        )}
        {turn !== undefined && (
          <>
            <IconButton
              data-optional
              label="Show the whole step (Esc)"
              icon={X}
              onClick={() => onTurn(undefined)}
            />
            <IconButton label="Previous turn (Shift+←)" icon={ChevronLeft} onClick={() => move(-1)} />
          </>
        )}
        {listing && turn === undefined && (
          <button
            type="button"
            className="button loop-code"
            title="The real code that was generated for this expression"
            aria-pressed={showsCode}
            onClick={() => {
              setWantsCode(!showsCode);
              onOpen(true);
            }}
          >
            WebAssembly
          </button>
        )}
        {turns.length > 0 && (
          <button type="button" className="button loop-next" title="Shift+→" onClick={() => move(1)}>
            {turn === undefined ? "Step in" : turn < turns.length - 1 ? "Next turn" : "Step out"}
            <ChevronRight size={15} aria-hidden />
          </button>
        )}
      </div>
      {showsCode && (
        <Suspense>
          <ListingView listing={listing} />
        </Suspense>
      )}
      {isOpen && !showsCode && (
        <ol className="loop-lines">
          {lines.map(({ code, indent, struck }, index) => {
            const Code = struck ? "s" : "span";
            return (
              <li key={index} aria-current={index === current?.line ? "step" : undefined}>
                <code style={{ paddingLeft: `${2 * indent}ch` }}>
                  <Code>{code}</Code>
                </code>
                <span className={struck ? "loop-reason" : "loop-note"}>{noteOf(loop, index, turn)}</span>
              </li>
            );
          })}
        </ol>
      )}
    </section>
  );
}

/** Shift makes the arrow keys go by turns. It listens first, so that the transport and a presentation leave those keys alone. */
function useTurnKeys(move: (by: number) => void, leave?: () => void): void {
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const element = event.target as Element;
    const isElsewhere = element.closest(OWNS_ARROWS) && !element.closest(".loop");
    if (isElsewhere || event.altKey || event.ctrlKey || event.metaKey) return;
    const by = event.shiftKey && { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (by) move(by);
    else if (event.key === "Escape" && leave) leave();
    else return;
    event.preventDefault();
    event.stopPropagation();
  });
  useEffect(() => {
    addEventListener("keydown", onKey, { capture: true });
    return () => removeEventListener("keydown", onKey, { capture: true });
  }, []);
}
