/** A compiled loop's WebAssembly under its SQL. Each operator has a colour, in both. */
import { type CSSProperties, useLayoutEffect, useRef, useState } from "react";
import type { Listing, ListingPiece } from "../../trace/listing.ts";
import "./listing.css";

const FIRST_HUE = 250;

export default function ListingView({ listing: { sql, lines } }: { readonly listing: Listing }) {
  const [pointed, setPointed] = useState<number>();
  const code = useRef<HTMLPreElement>(null);
  const scrollTo = (selector: string) => {
    const line = code.current?.querySelector<HTMLElement>(selector);
    if (line && code.current) code.current.scrollTop = line.offsetTop;
  };
  const partCount = 1 + Math.max(...sql.map(({ part = 0 }) => part));
  const loopStart = lines.findIndex(({ text }) => text === "(loop");
  // biome-ignore lint/correctness/useExhaustiveDependencies: other lines have their loop elsewhere
  useLayoutEffect(() => scrollTo("[data-loop-start]"), [lines]);

  const tinted = ({ part }: ListingPiece, style?: CSSProperties) => ({
    "data-part": part,
    "data-pointed": (part !== undefined && part === pointed) || undefined,
    style: { ...style, "--hue": FIRST_HUE + (360 * (part ?? 0)) / partCount } as CSSProperties,
    onPointerEnter: () => setPointed(part),
  });
  return (
    <div className="listing" onPointerLeave={() => setPointed(undefined)}>
      <p className="listing-sql">
        {sql.map((piece, index) => (
          <button
            key={index}
            type="button"
            {...tinted(piece)}
            title="Go to its instructions"
            tabIndex={sql.findIndex(({ part }) => part === piece.part) === index ? 0 : -1}
            onFocus={() => setPointed(piece.part)}
            onClick={() => scrollTo(`[data-in-loop][data-part="${piece.part}"]`)}
          >
            {piece.text}
          </button>
        ))}
      </p>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <pre ref={code} tabIndex={0}>
        {lines.map((line, index) => (
          <code
            key={index}
            {...tinted(line, { paddingLeft: `${line.indent + 3}ch` })}
            data-loop-start={index === loopStart || undefined}
            data-in-loop={index > loopStart || undefined}
          >
            {line.text}
            {"\n"}
          </code>
        ))}
      </pre>
    </div>
  );
}
