/** The contract between an engine and the code that runs it. */

import type { DialectId } from "../dialects/dialect.ts";
import type { Arena } from "../kernels/memory/arena.ts";
import type { InputBatch, Produced } from "../operators/operator.ts";
import type { Pass } from "../plan/pass.ts";
import type { PreparedPlan } from "../plan/prepare.ts";
import type { Table } from "../table/table.ts";
import type { Recorder } from "../trace/recorder.ts";
import type { Watch } from "../trace/watch.ts";
import type { Execution } from "../values/execution.ts";
import type { Replay } from "./replay.ts";

export interface Choice {
  readonly value: string;
  readonly summary: string;
}

/** A switch that changes an engine's steps. The first choice is the default. */
export interface Setting {
  readonly id: string;
  readonly label: string;
  readonly choices: readonly Choice[];
}

export interface RunContext {
  /** For the arrays of the batch at hand. */
  readonly arena: Arena;
  /** The most rows that any batch has. */
  readonly capacity: number;
  /** A stored column that the pass hands on whole is kept as it is, and not read. */
  readonly sharesColumns: boolean;
  /** A value for each of the engine's settings. */
  readonly settings: Readonly<Record<string, string>>;
  readonly recorder?: Recorder;
}

/** What is known of an engine before its code is loaded. */
export interface About {
  readonly id: string;
  readonly name: string;
  /** The release of the real system that it models. */
  readonly release?: string;
  /** What that system is, for someone who has never heard of it. */
  readonly introduction: string;
  /** Its idea, in one sentence. */
  readonly summary: string;
  readonly defaultBatchSize: number;
  readonly settings: readonly Setting[];
  /** Its setting that is `on` for compiled loops and `off` for vectorized ones, if it can do both. */
  readonly compileSetting?: string;
  /** The dialect that the real system speaks, if it is one of ours. */
  readonly nativeDialect?: DialectId;
}

interface EngineBase extends About {
  /** Real bugs that can be switched on. */
  readonly replays?: readonly Replay[];
  /** The same engine with some of them switched on. */
  readonly replaying?: (ids: ReadonlySet<string>) => Engine;
  /** One of them is on, so whatever the run throws is that bug's outcome. */
  readonly isFaulty?: boolean;
}

/** The engine's outputs for one batch. They are valid until it is given the next. */
export type RunPass = (batch: InputBatch) => readonly Produced[];

/** It filters and computes. Grouping, joining and sorting are left to the shared operators. */
export interface VectorEngine extends EngineBase {
  readonly kind: "vector";
  prepare(pass: Pass, context: RunContext): RunPass;
}

/** It runs the whole plan by itself, so that it can disagree with the others. */
export interface RowEngine extends EngineBase {
  readonly kind: "row";
  interpret(plan: PreparedPlan, batchSize: number, watch?: Watch): Execution<Table>;
}

export type Engine = VectorEngine | RowEngine;

/** An engine's `index.ts`, which exports the engine under its id. */
export type EngineModule = Readonly<Record<string, Engine>>;
