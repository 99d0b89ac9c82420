/** The three kinds of line in a panel: a strip of slots, a piece of code, and a dictionary. */
import { Link2 } from "lucide-react";
import type { ReactNode } from "react";
import {
  type CodeLine,
  type DictionaryLine,
  isStrip,
  type Line,
  MARK,
  type Strip,
} from "../../trace/step.ts";
import { formatCount } from "../../values/wording.ts";
import { Ranges } from "./Ranges.tsx";

export const MARK_NAMES: Readonly<Record<string, string>> = Object.fromEntries(
  Object.entries(MARK).map(([name, mark]) => [mark, name]),
);

const TRUTHS = {
  true: { tone: "true", text: "T", name: "TRUE" },
  false: { tone: "false", text: "F", name: "FALSE" },
  null: { tone: "unknown", text: "?", name: "UNKNOWN" },
} as const;

interface Props {
  readonly line: Line;
  readonly slots: readonly number[];
  readonly hasArcs: boolean;
  /** The slot to ring in red. */
  readonly blamed?: number;
}

export function LineView({ line, slots, hasArcs, blamed }: Props) {
  if (isStrip(line) && line.isDense) return <DenseStrip strip={line} />;
  return (
    <>
      {isStrip(line) && <Ranges strip={line} slots={slots} />}
      <div className="line" data-kind={line.kind} data-arcs={hasArcs || undefined}>
        <Label line={line} />
        {line.kind === "code" && <Code line={line} />}
        {line.kind === "dictionary" && <Entries line={line} />}
        {isStrip(line) && <Slots strip={line} slots={slots} blamed={blamed} />}
      </div>
    </>
  );
}

function Label({ line }: { readonly line: Line }) {
  const sharedWith = isStrip(line) && line.sharedWith;
  const title = line.label.trim() + (sharedWith ? `, the same array as in ${sharedWith}` : "");
  return (
    <span className="line-label" title={title}>
      {line.label}
      {sharedWith && (
        <span className="shared">
          <Link2 size={12} aria-label="shared with" /> {sharedWith}
        </span>
      )}
    </span>
  );
}

function Slots({ strip, slots, blamed }: Pick<Props, "slots" | "blamed"> & { readonly strip: Strip }) {
  return slots
    .filter((slot) => slot < strip.cells.length)
    .map((slot) => <Slot key={slot} strip={strip} slot={slot} isBlamed={slot === blamed} />);
}

/** Two 64-bit values, or two bytes of bits. */
const DENSE_LINE = 16;

/** A buffer, wrapped over as many lines as it needs. */
function DenseStrip({ strip }: { readonly strip: Strip }) {
  const all = strip.cells.map((_, slot) => slot);
  return all
    .filter((slot) => slot % DENSE_LINE === 0)
    .map((first) => {
      const slots = all.slice(first, first + DENSE_LINE);
      return (
        <div key={first} className="dense">
          <Ranges strip={strip} slots={slots} />
          <div className="line" data-kind={strip.kind}>
            {first === 0 ? <Label line={strip} /> : <span className="line-label">{`  +${first}`}</span>}
            <Slots strip={strip} slots={slots} />
          </div>
        </div>
      );
    });
}

function shown(cell: string | null, { isText }: Strip): string {
  return cell === "" && isText ? "''" : (cell ?? "NULL");
}

interface SlotProps {
  readonly strip: Strip;
  readonly slot: number;
  readonly isBlamed: boolean;
}

/** The cursor lies before its slot, or after the last one. */
function cursorSide({ cursor, cells }: Strip, slot: number): "before" | "after" | undefined {
  if (cursor === slot) return "before";
  return cursor === cells.length && slot === cursor - 1 ? "after" : undefined;
}

function Slot({ strip, slot, isBlamed }: SlotProps) {
  const cell = strip.cells[slot];
  const mark = MARK_NAMES[strip.marks[slot]];
  const before = mark === "written" ? strip.before?.[slot] : undefined;
  const isVisited = mark !== "skipped" && mark !== "stale";

  let content: ReactNode = shown(cell, strip);
  let name = shown(cell, strip);
  let tone: string | undefined = cell === null && isVisited ? "null" : undefined;
  if (strip.kind === "mask") {
    content = cell && <i className="dot" />;
    name = cell ? "in" : "not in";
    tone = cell && mark === "idle" ? "member" : undefined;
  } else if (strip.kind === "truth") {
    const truth = TRUTHS[String(cell) as keyof typeof TRUTHS];
    content = isVisited ? truth.text : "–";
    name = isVisited ? truth.name : "not evaluated";
    tone = isVisited ? truth.tone : undefined;
  } else if (mark === "skipped" && strip.hidesSkipped) {
    content = "";
  } else if (
    before !== undefined &&
    before !== cell &&
    strip.kind === "values" &&
    `${before}${cell}`.length <= 5 &&
    before !== ""
  ) {
    content = (
      <>
        <s>{before}</s> {content}
      </>
    );
  }
  const history = before !== undefined && before !== cell ? `, was ${shown(before, strip)}` : "";
  const isShort = !strip.isDense && history === "" && /^[ -~]{0,3}$/.test(cell ?? "");
  return (
    <span
      className="slot"
      data-mark={mark}
      data-tone={tone}
      data-short={isShort || undefined}
      data-slot={strip.id && `${strip.id}/${slot}`}
      data-index={strip.isDense ? undefined : slot}
      data-cursor={cursorSide(strip, slot)}
      data-blamed={isBlamed || undefined}
      title={isBlamed ? "the first wrong slot" : `${name}${mark === "idle" ? "" : ` (${mark}${history})`}`}
    >
      {content}
    </span>
  );
}

function Code({ line }: { readonly line: CodeLine }) {
  return (
    <code className="line-code">
      {line.fragments.map(({ text, marked }, index) => (
        <span key={index} data-mark={marked ? MARK_NAMES[line.mark] : undefined}>
          {text}
        </span>
      ))}
    </code>
  );
}

function Entries({ line }: { readonly line: DictionaryLine }) {
  const hidden = line.size - line.entries.length;
  return (
    <span className="entries">
      {line.entries.map(({ id, text, mark }) => (
        <span
          key={id}
          className="entry"
          data-mark={MARK_NAMES[mark]}
          data-tone={text === null ? "null" : undefined}
          title={text ?? "NULL"}
        >
          <b>{id}</b> {text === "" ? "''" : (text ?? "NULL")}
        </span>
      ))}
      {hidden > 0 && <span className="quiet">and {formatCount(hidden)} more</span>}
    </span>
  );
}
