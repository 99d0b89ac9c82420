import type { QueryOptions } from "../engines/options.ts";
import type { Replay } from "../engines/replay.ts";
import { replayName } from "../engines/replay-name.ts";
import { sampleTables } from "../io/samples.ts";
import type { ColumnInput } from "../table/build.ts";
import { buildTable } from "../table/build.ts";
import { DEFAULT_TABLE } from "../table/names.ts";
import type { Table } from "../table/table.ts";

/** The step that shows what an example is about. */
export type Point =
  | {
      readonly op: string;
      /** Which of the steps with that `op`, from 1. */
      readonly nth?: number;
      readonly batch?: number;
    }
  /** What the engine is known for. */
  | "signature"
  | "first wrong step";

/** A ready-made scenario for the gallery. */
export interface Example extends QueryOptions {
  readonly title: string;
  /** The idea that the gallery files it under. */
  readonly group: string;
  /** One sentence on what to look at. */
  readonly summary: string;
  /** One table, several by name, or a sample. */
  readonly columns: readonly ColumnInput[] | Readonly<Record<string, readonly ColumnInput[]>> | "tpch";
  readonly sql: string;
  readonly engine: string;
  readonly opensAt: Point;
}

export function exampleOfReplay(engine: string, { id, title, story, example }: Replay): Example {
  return {
    ...example,
    engine,
    replay: [id],
    group: "Real bugs, replayed",
    title: replayName({ id, title }),
    opensAt: "first wrong step",
    summary: story,
  };
}

export async function tablesOfExample({ columns }: Example): Promise<Record<string, Table>> {
  if (columns === "tpch") return sampleTables(columns);
  const inputs = Array.isArray(columns) ? { [DEFAULT_TABLE]: columns } : columns;
  return Object.fromEntries(Object.entries(inputs).map(([name, table]) => [name, buildTable(table)]));
}

/** What an example leaves unsaid. A batch of 8 rows can be seen whole. */
export function optionsOfExample(example: Example) {
  const { engine, dialect = "datafusion", batchSize = 8, settings = {}, replay = [] } = example;
  return { engine, dialect, batchSize, settings, replay };
}
