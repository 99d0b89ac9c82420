import { useEffect, useRef } from "react";
import type { PastedView } from "../../analysis/pasted/page.ts";
import { formatCount } from "../../values/wording.ts";
import { pickPart } from "../run/pasted.ts";

/** Of a very long text, those around the chosen one. The cursor reaches the rest. */
const MAX_SHOWN = 120;

interface Props {
  readonly view: PastedView;
  /** Called with the start of a part that the user chose here. */
  readonly onChosen: (offset: number) => void;
}

export function PartList({ view: { parts, index, chosen }, onChosen }: Props) {
  const list = useRef<HTMLFieldSetElement>(null);
  useEffect(() => {
    const element = list.current;
    const button = element?.querySelector<HTMLElement>(`[data-index="${index}"]`);
    if (!element || !button) return;
    const isInView =
      button.offsetTop >= element.scrollTop &&
      button.offsetTop + button.offsetHeight <= element.scrollTop + element.clientHeight;
    if (!isInView) element.scrollTop = button.offsetTop - 2;
  }, [index]);

  const first = Math.max(0, Math.min(index - MAX_SHOWN / 2, parts.length - MAX_SHOWN));
  return (
    <fieldset className="parts" ref={list} aria-label="Parts found in it">
      <span className="parts-title">
        {parts.length > 3 ? `${formatCount(parts.length)} parts` : "Found in it"}
      </span>
      {parts.slice(first, first + MAX_SHOWN).map(({ kind, label, span, line }, place) => (
        <button
          key={`${kind} ${span.start}`}
          type="button"
          className="part"
          data-index={first + place}
          aria-pressed={first + place === index}
          data-fails={(first + place === index && chosen.kind === "fails") || undefined}
          onClick={() => {
            pickPart({ kind, start: span.start });
            onChosen(span.start);
          }}
        >
          {label} <small>line {line}</small>
        </button>
      ))}
    </fieldset>
  );
}
