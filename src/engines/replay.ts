import type { ColumnInput } from "../table/build.ts";
import { QueryError } from "../values/errors.ts";
import type { Engine, VectorEngine } from "./engine.ts";

/** A real bug that can be switched on. The switch puts the faulty mechanism into the engine, for any input. */
export interface Replay {
  /** The upstream ticket, such as `HIVE-17682` or `druid#17655`. */
  readonly id: string;
  /** What goes wrong. */
  readonly title: string;
  /** Two sentences: the mistake, and what users saw. */
  readonly story: string;
  readonly url: string;
  /** The smallest case that shows it. */
  readonly example: {
    readonly columns: readonly ColumnInput[];
    readonly sql: string;
    readonly batchSize?: number;
    readonly settings?: Readonly<Record<string, string>>;
  };
}

/** A replay, with the faulty part that it swaps in. */
export interface Fault<Parts> extends Replay {
  readonly inject: (parts: Parts) => Partial<Parts>;
}

/** An engine is built from a few named parts. A replay builds it again with one of them wrong, so its own code holds no bug. */
export function replayable<Parts>(
  build: (parts: Parts, isFaulty: boolean) => VectorEngine,
  right: Parts,
  faults: readonly Fault<Parts>[],
): VectorEngine {
  const replaying = (ids: ReadonlySet<string>): Engine => {
    let parts = right;
    for (const { id, inject } of faults) if (ids.has(id)) parts = { ...parts, ...inject(parts) };
    const isFaulty = parts !== right;
    return { ...build(parts, isFaulty), isFaulty };
  };
  return { ...build(right, false), replays: faults.map(({ inject: _, ...replay }) => replay), replaying };
}

/** What a faulty engine threw, as the query's failure. It names no bug, since that would give a bug hunt away. */
export function asCrash(thrown: unknown): QueryError {
  return thrown instanceof QueryError ? thrown : new QueryError("crash", `the engine crashed with ${thrown}`);
}

export function integers(name: string, ...values: (number | null)[]): ColumnInput {
  return { name, type: "BIGINT", values };
}
