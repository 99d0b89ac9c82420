/** What one slot shows. */
import { MARK, type Mark, type Strip } from "../trace/step.ts";

type Tone = "null" | "member" | "true" | "false" | "unknown";

export interface SlotLook {
  readonly text: string;
  /** The value that was overwritten, where there is room to show it struck out. */
  readonly struck?: string;
  readonly mark: Mark;
  readonly tone?: Tone;
  /** The whole value, and what the step does with it, in words. */
  readonly description: string;
}

export const MARK_NAMES = Object.fromEntries(
  Object.entries(MARK).map(([name, mark]) => [mark, name]),
) as Record<Mark, keyof typeof MARK>;

const TRUTHS = {
  true: { tone: "true", text: "T", name: "TRUE" },
  false: { tone: "false", text: "F", name: "FALSE" },
  null: { tone: "unknown", text: "?", name: "UNKNOWN" },
} as const;

function shown(cell: string | null, { isText }: Strip): string {
  return cell === "" && isText ? "''" : (cell ?? "NULL");
}

export function lookOf(strip: Strip, slot: number): SlotLook {
  const cell = strip.cells[slot];
  const mark = strip.marks[slot] as Mark;
  const isVisited = mark !== MARK.skipped && mark !== MARK.stale;
  const before = mark === MARK.written && strip.before?.[slot] !== cell ? strip.before?.[slot] : undefined;
  const history = before === undefined ? "" : `, was ${shown(before, strip)}`;
  const described = (name: string) => ({
    mark,
    description: mark === MARK.idle ? name : `${name} (${MARK_NAMES[mark]}${history})`,
  });

  if (strip.kind === "mask")
    return {
      ...described(cell ? "in" : "not in"),
      text: cell ? "●" : "",
      tone: cell && mark === MARK.idle ? "member" : undefined,
    };
  if (strip.kind === "truth") {
    const { tone, text, name } = TRUTHS[String(cell) as keyof typeof TRUTHS];
    return isVisited ? { ...described(name), text, tone } : { ...described("not evaluated"), text: "–" };
  }
  return {
    ...described(shown(cell, strip)),
    text: mark === MARK.skipped && strip.hidesSkipped ? "" : shown(cell, strip),
    struck: strip.kind === "values" && before ? before : undefined,
    tone: cell === null && isVisited ? "null" : undefined,
  };
}

/** The looks that a legend explains. */
export const LEGEND: readonly (Pick<SlotLook, "mark" | "tone" | "text"> & { readonly name: string })[] = [
  { mark: MARK.read, name: "read", text: "" },
  { mark: MARK.written, name: "written", text: "" },
  { mark: MARK.stale, name: "stale", text: "" },
  { mark: MARK.skipped, name: "not visited", text: "–" },
  ...Object.values(TRUTHS).map((truth) => ({ ...truth, mark: MARK.idle })),
];
