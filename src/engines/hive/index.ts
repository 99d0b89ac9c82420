/** Hive: one reused batch, flags that skip work, and a `selected` array instead of copying rows. */

import { clauseOf, expressionsOf } from "../../plan/pass.ts";
import { columnsOf } from "../../sql/expression.ts";
import type { VectorEngine } from "../engine.ts";
import { replayable } from "../replay.ts";
import { beginScan } from "../shared/scan.ts";
import { about } from "./about.ts";
import { pick, readCondition } from "./conditionals.ts";
import { runInstructions } from "./expressions.ts";
import { runFilter } from "./filters.ts";
import { HiveNarrator, planStep } from "./narrators/narrator.ts";
import { type IfMode, planPass } from "./planner.ts";
import { FAULTS, type Parts } from "./replays.ts";
import { Runtime } from "./runtime.ts";
import { createColumn, exportColumn } from "./storage.ts";

const build = (parts: Parts, isFaulty: boolean): VectorEngine => ({
  kind: "vector",
  ...about,

  prepare(pass, { arena, capacity, settings, recorder }) {
    const plan = planPass(pass, settings.ifMode as IfMode, settings.reuseScratch === "on");
    const included = columnsOf(...expressionsOf(plan.lowered));
    const { stored } = pass.input;
    if (stored)
      beginScan(
        arena,
        included.map((index) => stored.columns[index]),
      );
    const runtime = new Runtime(
      arena,
      pass.input,
      included,
      plan.scratchTypes,
      capacity,
      parts,
      isFaulty,
      recorder,
    );
    if (recorder?.isOn) recorder.step(planStep(pass, plan));

    return (range) => {
      runtime.load(range);
      runtime.narrator = recorder?.isOn ? new HiveNarrator(recorder, runtime, pass, plan, range) : undefined;
      if (plan.filter) {
        runtime.tell?.filters.enterWhere(clauseOf(pass), plan.filter);
        runFilter(runtime, plan.filter);
        runtime.tell?.filters.leaveWhere();
      }
      for (const { instructions } of plan.outputs) runInstructions(runtime, instructions);
      const rows = runtime.live;
      return plan.outputs.map(({ result }) => ({
        vector: exportColumn(arena, runtime.column(result), result.expr.type, rows),
        rows,
      }));
    };
  },
});

export const hive = replayable<Parts>(
  build,
  { createColumn, readCondition, pick, mayWriteLast: true },
  FAULTS,
);
