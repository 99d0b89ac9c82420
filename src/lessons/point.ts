/** Finds the step that an example opens on. */
import { findDivergence } from "../analysis/divergence.ts";
import type { Configuration } from "../engines/options.ts";
import { record } from "../engines/trace.ts";
import type { Statement } from "../sql/query.ts";
import type { SlotPlace } from "../trace/loop.ts";
import type { Step } from "../trace/step.ts";
import type { Address } from "../values/errors.ts";
import type { Execution } from "../values/execution.ts";
import type { Point } from "./example.ts";

export interface FoundPoint extends Address {
  readonly index: number;
  readonly step: Step;
  /** The first wrong slot. */
  readonly slot?: SlotPlace;
}

export function* findPoint(
  statement: Statement,
  configuration: Configuration,
  point: Point,
): Execution<FoundPoint | undefined> {
  if (point === "first wrong step") {
    const { pipeline, batch, step: index, slot } = yield* findDivergence(statement, configuration);
    const { steps } = yield* record(statement, configuration, { pipeline, batch });
    return { pipeline, batch, index, step: steps[index], slot };
  }
  const { op, nth = 1, batch = 0 } = point === "signature" ? { op: undefined } : point;
  const { steps } = yield* record(statement, configuration, { pipeline: 0, batch });
  const step = steps.filter((each) => (op ? each.op === op : each.isSignature)).at(nth - 1);
  return step && { pipeline: 0, batch, index: steps.indexOf(step), step };
}
