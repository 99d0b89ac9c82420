import type { ColumnInput } from "../table/build.ts";

/** A real bug that can be switched on. The switch puts the faulty mechanism into the engine, for any input. */
export interface Replay {
  /** The upstream ticket, such as `HIVE-17682` or `druid#17655`. */
  readonly id: string;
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
