/** Recording a figure's query, and cutting a step down to the strips that the figure is about. */
import { configure } from "../../engines/options.ts";
import { record } from "../../engines/trace.ts";
import { bindStatement } from "../../sql/bind.ts";
import { buildTable } from "../../table/build.ts";
import { withLines } from "../../trace/cut-down.ts";
import { isStrip, type Step, type Strip } from "../../trace/step.ts";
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

interface Cut {
  /** By id. By default, all of them. */
  readonly panels?: readonly string[];
  /** By label. By default, all of them. */
  readonly strips?: readonly string[];
  /** The one flag whose badges stay. */
  readonly flag?: string;
  /** Keeps the values that the step overwrote, which are drawn struck out. */
  readonly showsOld?: boolean;
}

/** It only leaves things out. */
export function excerpt(step: Step, { panels: ids, strips, flag, showsOld }: Cut): Step {
  const cut = withLines(
    step,
    (line, id) => (ids?.includes(id) ?? true) && isStrip(line) && (strips?.includes(line.label) ?? true),
  );
  const panels = cut.panels.map(
    (panel): StepPanel => ({
      ...panel,
      subtitle: undefined,
      footer: undefined,
      indent: undefined,
      badges: panel.badges?.filter(({ text }) => flag && text.startsWith(flag)),
      lines: panel.lines.map((line) => (showsOld ? line : { ...line, before: undefined })),
    }),
  );
  // With its operator, a scan would be drawn lifting out of its table.
  return { ...cut, panels, node: undefined };
}
