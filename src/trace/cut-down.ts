/** Leaves parts of a step out. What refers to the rest by position is renumbered to match. */
import type { Loop, LoopLine, SlotPlace } from "./loop.ts";
import type { Line, Step } from "./step.ts";

/** A panel with no line left goes too. */
export function withLines(step: Step, keeps: (line: Line, panelId: string) => boolean): Step {
  const cut = step.panels.map((panel) => ({
    ...panel,
    lines: panel.lines.filter((line) => keeps(line, panel.id)),
  }));
  const panels = cut.filter(({ lines }) => lines.length > 0);
  const renumbered = <Place extends SlotPlace>(places: readonly Place[]) =>
    places.flatMap((place) => {
      const line = cut[place.panel].lines.indexOf(step.panels[place.panel].lines[place.line]);
      return line < 0 ? [] : [{ ...place, panel: panels.indexOf(cut[place.panel]), line }];
    });
  const loop = step.loop && {
    ...step.loop,
    turns: step.loop.turns.map((turn) => ({
      ...turn,
      reads: renumbered(turn.reads),
      writes: renumbered(turn.writes),
      pointers: renumbered(turn.pointers),
    })),
  };
  return { ...step, panels, loop };
}

export function withLoopLines({ lines, turns }: Loop, keeps: (line: LoopLine) => boolean): Loop {
  const isKept = lines.map(keeps);
  const kept = <Item>(items: readonly Item[]) => items.filter((_, index) => isKept[index]);
  return {
    lines: kept(lines),
    turns: turns.map((turn) => ({
      ...turn,
      line: kept(lines.slice(0, turn.line + 1)).length - 1,
      notes: kept(turn.notes),
    })),
  };
}
