import type { QueryOptions } from "../engines/options.ts";
import type { Replay } from "../engines/replay.ts";
import type { ColumnInput } from "../table/build.ts";

/** A ready-made scenario for the gallery. */
export interface Example extends QueryOptions {
  readonly title: string;
  /** The idea that the gallery files it under. */
  readonly group: string;
  /** One sentence on what to look at. */
  readonly summary: string;
  readonly columns: readonly ColumnInput[];
  readonly sql: string;
  readonly engine: string;
  /** The `op` of the step to open on. By default, the engine's signature step. */
  readonly opensAt?: string;
}

export function exampleOfReplay(engine: string, { id, title, story, example }: Replay): Example {
  return {
    ...example,
    engine,
    replay: [id],
    group: "Real bugs, replayed",
    title: `${id}: ${title}`,
    summary: story,
  };
}
