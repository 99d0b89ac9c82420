/** Recording a figure's query, and cutting a step down to the strips that the figure is about. */
import { configure } from "../../engines/options.ts";
import { record } from "../../engines/trace.ts";
import { bindStatement } from "../../sql/bind.ts";
import { buildTable } from "../../table/build.ts";
import type { SlotPlace } from "../../trace/loop.ts";
import { isStrip, type Line, type Step, type Strip } from "../../trace/step.ts";
import { drain } from "../../values/execution.ts";
import type { Setup } from "./orders.ts";

type StepPanel = Step["panels"][number];

export function stepsOf({ columns, sql, ...options }: Setup, batch = 0): readonly Step[] {
  const configuration = configure(options);
  const statement = bindStatement(buildTable(columns), sql, configuration);
  return drain(record(statement, configuration, { pipeline: 0, batch })).steps;
}

/** The first step of that kind. */
export function stepOf(steps: readonly Step[], op: string): Step {
  const step = steps.find((each) => each.op === op);
  if (!step) throw new Error(`the query has no ${op} step`);
  return step;
}

export function stripOf({ op, panels }: Step, label: string, panelId?: string): Strip {
  const strip = panels
    .filter(({ id }) => panelId === undefined || id === panelId)
    .flatMap(({ lines }) => lines.filter(isStrip))
    .find((each) => each.label === label);
  if (!strip) throw new Error(`the ${op} step has no strip ${label}`);
  return strip;
}

/** The slots that hold this. */
export function slotsWith({ cells }: Strip, wanted: string | null): number[] {
  return cells.flatMap((cell, slot) => (cell === wanted ? [slot] : []));
}

export interface Cut {
  /** By id. By default, all of them. */
  readonly panels?: readonly string[];
  /** By label. By default, all of them. */
  readonly strips?: readonly string[];
  /** The one flag whose badges stay. */
  readonly flag?: string;
  /** Keeps the values that the step overwrote, which are drawn struck out. */
  readonly showsOld?: boolean;
}

/** It only leaves things out. The loop is renumbered to match, since motion follows its turns. */
export function excerpt(step: Step, { panels: ids, strips, flag, showsOld }: Cut): Step {
  const keeps = (line: Line) => isStrip(line) && (strips?.includes(line.label) ?? true);
  const kept = step.panels.filter(({ id, lines }) => (ids?.includes(id) ?? true) && lines.some(keeps));
  const panels = kept.map(
    (panel): StepPanel => ({
      ...panel,
      subtitle: undefined,
      footer: undefined,
      indent: undefined,
      badges: panel.badges?.filter(({ text }) => flag && text.startsWith(flag)),
      lines: panel.lines.filter(keeps).map((line) => (showsOld ? line : { ...line, before: undefined })),
    }),
  );
  const renumbered = <Place extends SlotPlace>(places: readonly Place[]) =>
    places.flatMap((place) => {
      const source = step.panels[place.panel];
      const panel = kept.indexOf(source);
      const line = source.lines.filter(keeps).indexOf(source.lines[place.line]);
      return panel < 0 || line < 0 ? [] : [{ ...place, panel, line }];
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
  // With its operator, a scan would be drawn lifting out of its table.
  return { ...step, panels, loop, node: undefined };
}
