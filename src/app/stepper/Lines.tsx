/** The three kinds of line in a panel: a strip of slots, a piece of code, and a dictionary. */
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
}

export function LineView({ line, slots, hasArcs }: Props) {
  return (
    <div className="line" data-kind={line.kind} data-arcs={hasArcs || undefined}>
      <span className="line-label" title={line.label.trim()}>
        {line.label}
      </span>
      {line.kind === "code" && <Code line={line} />}
      {line.kind === "dictionary" && <Entries line={line} />}
      {isStrip(line) &&
        slots
          .filter((slot) => slot < line.cells.length)
          .map((slot) => <Slot key={slot} strip={line} slot={slot} />)}
    </div>
  );
}

function shown(cell: string | null, { isText }: Strip): string {
  return cell === "" && isText ? "''" : (cell ?? "NULL");
}

function Slot({ strip, slot }: { readonly strip: Strip; readonly slot: number }) {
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
  return (
    <span
      className="slot"
      data-mark={mark}
      data-tone={tone}
      data-slot={strip.id && `${strip.id}/${slot}`}
      title={`${name}${mark === "idle" ? "" : ` (${mark}${history})`}`}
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
