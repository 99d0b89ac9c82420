/** Finds a measure's value by running the scenario. */

import "../engines/all.ts";
import { orError } from "../analysis/check.ts";
import { keptRows } from "../analysis/origin.ts";
import { execute } from "../engines/execute.ts";
import { type Configuration, configure } from "../engines/options.ts";
import { record, START } from "../engines/trace.ts";
import { toArrowTable } from "../io/arrow/write-arrow.ts";
import type { Scenario } from "../io/scenario/scenario.ts";
import { tableOfSheet, tablesOfSheets } from "../io/scenario/scenario.ts";
import { runLab } from "../lab/run.ts";
import { bindStatement } from "../sql/bind.ts";
import type { Statement } from "../sql/query.ts";
import type { Column, Table } from "../table/table.ts";
import { textRows } from "../table/text.ts";
import { counted } from "../trace/counted.ts";
import { currentName } from "../trace/saved-step.ts";
import { isStrip, MARK, type Panel, type Step } from "../trace/step.ts";
import { COUNTER_NAMES, type Counters } from "../trace/work.ts";
import { closest } from "../values/closest.ts";
import { QueryError } from "../values/errors.ts";
import type { Execution } from "../values/execution.ts";
import { isList } from "../values/types.ts";
import { asCode, listOf } from "../values/wording.ts";
import { changed, type Measure, PLAN_COUNTS, READINGS } from "./lesson.ts";
import { type Reading, valuesRead } from "./reading.ts";

export function prepare(scenario: Scenario): { statement: Statement; configuration: Configuration } {
  const { sql, engine, dialect, now, batchSize, settings, replay } = scenario;
  const configuration = configure({ engine, dialect, now, batchSize, settings, replay });
  return { configuration, statement: bindStatement(tablesOfSheets(scenario.sheets), sql, configuration) };
}

/** The run has nothing of the name that a measure gives. The message is for the lesson's author. */
export class Missing extends QueryError {
  constructor(
    readonly what: "count" | "batch" | "column" | "step" | "panel" | "strip",
    readonly wanted: string | undefined,
    known: readonly string[],
  ) {
    super("argument", noSuch(what, wanted, known));
  }
}

/** Says that a name leads nowhere, which one it is near, and which there are. */
export function noSuch(
  what: string,
  wanted: string | undefined,
  known: readonly string[],
  owner = "the run has",
): string {
  const fault = wanted === undefined ? `name a \`${what}\`` : `there is no ${what} ${asCode(wanted)}`;
  const near = wanted && closest(wanted, known);
  const names = listOf([...new Set(known)].map(asCode), 20) || "none";
  return `${fault}${near ? ` (did you mean ${asCode(near)}?)` : ""}; ${owner} ${names}`;
}

/** Throws QueryError if the scenario cannot run, or has no such thing to measure. */
export function* measure(wanted: Measure, base: Scenario): Execution<Reading> {
  const scenario = changed(base, wanted.change);
  if (READINGS.includes(wanted.of)) {
    const panels = yield* pictureOf(wanted, scenario);
    return readPanel(
      wanted,
      find("panel", wanted.panel, panels, ({ title }) => [title]),
    );
  }
  if (scenario.lab) throw new QueryError("argument", `a lab script has no ${wanted.of} to measure`);

  const { statement, configuration } = prepare(scenario);
  if (PLAN_COUNTS.includes(wanted.of)) return yield* planReading(wanted.of, statement, configuration);
  const asksRows = wanted.of === "rows" || wanted.of === "branch changes";
  const [answer, counters] = yield* counted(
    orError((asksRows ? keptRows : execute)(statement, configuration)),
  );
  if (answer instanceof QueryError) return { kind: "failure", error: answer };
  if (wanted.of === "result") return resultReading(answer, wanted.column);
  if (wanted.of === "rows") return resultReading(answer);
  if (wanted.of === "branch changes")
    return valuesRead([branchChanges(answer, statement.tables[0].table.rowCount)]);
  const keys = Object.keys(COUNTER_NAMES) as (keyof Counters)[];
  return valuesRead([counters[find("count", wanted.of, keys, (key) => [COUNTER_NAMES[key]])]]);
}

const END = { pipeline: Infinity, batch: Infinity };

function* planReading(of: string, statement: Statement, configuration: Configuration): Execution<Reading> {
  const { plan, error } = yield* record(statement, configuration, END);
  if (error) return { kind: "failure", error };
  if (of === "pipelines") return valuesRead([plan.pipelines.length]);
  // What the last pipeline holds is the result.
  const counts =
    of === "rows stored"
      ? plan.pipelines.slice(0, -1).map(({ held }) => held)
      : plan.pipelines.map(({ table, source }) => (table === undefined ? 0 : plan.nodes[source].rowCount));
  return valuesRead([counts.reduce((total: number, count = 0) => total + count, 0)]);
}

/** The first item that has this name. */
function find<T>(
  what: Missing["what"],
  name: string | undefined,
  items: readonly T[],
  namesOf: (item: T) => string[],
): T {
  const match = items.find((item) => name !== undefined && namesOf(item).includes(name));
  if (match !== undefined) return match;
  throw new Missing(
    what,
    name,
    items.map((item) => namesOf(item)[0]),
  );
}

/** How often a row's fate differs from that of the row before it. */
function branchChanges(kept: Table, rowCount: number): number {
  const isKept = new Uint8Array(rowCount);
  for (const [row] of textRows(kept)) isKept[Number(row)] = 1;
  return isKept.filter((fate, row) => row > 0 && fate !== isKept[row - 1]).length;
}

function resultReading({ columns, rowCount }: Table, name?: string): Reading {
  const column =
    name === undefined ? columns[columns.length - 1] : find("column", name, columns, (one) => [one.name]);
  return columnReading(column, rowCount);
}

export function columnReading(column: Column, rowCount: number): Reading {
  const isText = column.type.kind === "VARCHAR" && !isList(column.type);
  return valuesRead(textRows({ columns: [column], rowCount }).flat(), isText);
}

export function findStep({ step }: Measure, steps: readonly Step[]): Step {
  return find("step", step && currentName(step), steps, ({ label, op, alias = label }) => [label, op, alias]);
}

function* pictureOf(wanted: Measure, scenario: Scenario): Execution<readonly Panel[]> {
  if (!scenario.lab) {
    const { statement, configuration } = prepare(scenario);
    const { batch = 0 } = wanted;
    const { steps, batchCount } = yield* record(statement, configuration, { ...START, batch });
    if (batch > 0 && batch >= batchCount)
      throw new Missing(
        "batch",
        String(batch),
        Array.from({ length: batchCount }, (_, index) => String(index)),
      );
    return findStep(wanted, steps).panels;
  }
  const { steps, objects, draw } = runScript(scenario, scenario.lab);
  return wanted.step === undefined ? [...objects.values()].flatMap(draw) : findStep(wanted, steps).panels;
}

export function runScript(scenario: Scenario, lab: NonNullable<Scenario["lab"]>) {
  const run = runLab(lab, {
    replay: scenario.replay,
    source: { table: tableOfSheet(scenario.sheets[0]), toArrow: toArrowTable },
  });
  if (run.problem) throw run.problem.error;
  return run;
}

export function readPanel(wanted: Measure, panel: Panel): Reading {
  if (wanted.of === "lines") return valuesRead(panel.lines.map(({ label }) => label));
  if (wanted.of === "badges") return valuesRead(panel.badges?.map(({ text }) => text) ?? []);
  const strip = find("strip", wanted.strip, panel.lines.filter(isStrip), ({ label }) => [label]);
  if (wanted.of === "cells") return valuesRead(strip.cells, strip.isText);
  if (wanted.of === "ranges") return valuesRead(strip.ranges?.map(({ label }) => label) ?? []);
  const mark = wanted.of === "slots read" ? MARK.read : MARK.written;
  return valuesRead([...strip.marks].flatMap((other, slot) => (other === mark ? [slot] : [])));
}
