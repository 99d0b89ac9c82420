import { useEffect, useState } from "react";

const WIDTH = 300;
const MARGIN = 8;

interface Shown {
  readonly text: string;
  readonly left: number;
  readonly top: number;
}

function shownFor({ type, target }: Event): Shown | undefined {
  const term = (type === "pointerover" || type === "focusin") && (target as Element).closest(".term");
  if (!term) return undefined;
  const { left, bottom } = term.getBoundingClientRect();
  const rightmost = innerWidth - WIDTH - MARGIN;
  return {
    text: term.getAttribute("aria-description") ?? "",
    left: Math.min(left, rightmost),
    top: bottom + 4,
  };
}

/** The definition of whichever term has the pointer or the focus. One serves the page, so a sentence costs nothing to draw. */
export function Definition() {
  const [shown, setShown] = useState<Shown>();
  useEffect(() => {
    const stop = new AbortController();
    for (const type of ["pointerover", "focusin", "focusout", "keydown"]) {
      addEventListener(type, (event) => setShown(shownFor(event)), { signal: stop.signal });
    }
    return () => stop.abort();
  }, []);
  if (!shown) return null;
  return (
    <div className="definition" role="tooltip" style={{ left: shown.left, top: shown.top, maxWidth: WIDTH }}>
      {shown.text}
    </div>
  );
}
