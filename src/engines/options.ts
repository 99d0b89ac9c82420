import { DIALECT_IDS, type DialectId } from "../dialects/dialect.ts";
import { DEFAULT_DIALECT } from "../dialects/index.ts";
import { didYouMean } from "../values/closest.ts";
import { QueryError } from "../values/errors.ts";
import { CATALOG, DEFAULT_ENGINE } from "./catalog.ts";
import type { Engine } from "./engine.ts";
import { engineNamed, loadedEngines } from "./registry.ts";

export interface QueryOptions {
  readonly engine?: string;
  /** Rows per batch. By default, the real engine's own. */
  readonly batchSize?: number;
  /** Whose answers to give. The engine decides only the steps. */
  readonly dialect?: DialectId;
  /** What `now()` gives, such as "2024-02-29 13:45:00". By default, the clock's time in UTC. */
  readonly now?: string;
  /** Engine switches by id, such as `{ ifMode: "good" }`. An engine ignores those of the others. */
  readonly settings?: Readonly<Record<string, string>>;
  /** Real bugs to switch on, by id. */
  readonly replay?: readonly string[];
  /** False runs the plan as it is written, with every join a nested loop. */
  readonly rewrites?: boolean;
}

export interface Configuration {
  readonly engine: Engine;
  readonly batchSize: number;
  readonly dialect: DialectId;
  readonly now?: string;
  readonly rewrites: boolean;
  readonly settings: Readonly<Record<string, string>>;
}

export const LAB_REPLAYS = ["hive-long-to-double", "greptimedb#484"];

/** An engine ignores the replays of the others, and those that only the Vector lab has. */
function replayIds(): string[] {
  return [...loadedEngines().flatMap(({ replays = [] }) => replays.map(({ id }) => id)), ...LAB_REPLAYS];
}

function oneOf<T extends string>(what: string, given: string, known: readonly T[]): T {
  const match = known.find((name) => name === given);
  if (match !== undefined) return match;
  const choices = known.length === 0 ? "; there are none" : `; choose from ${known.join(", ")}`;
  throw new QueryError("argument", `no ${what} \`${given}\`${didYouMean(String(given), known) ?? choices}`);
}

export function configure(options: QueryOptions): Configuration {
  if (typeof options !== "object" || options === null || !Array.isArray(options.replay ?? [])) {
    throw new QueryError(
      "argument",
      'the options must be an object such as { engine: "hive", replay: ["HIVE-17682"] }',
    );
  }
  const ids = CATALOG.map(({ id }) => id);
  const engine = engineNamed(oneOf("engine", options.engine ?? DEFAULT_ENGINE, ids));
  const batchSize = options.batchSize ?? engine.defaultBatchSize;
  if (!Number.isInteger(batchSize) || batchSize < 1) {
    throw new QueryError("argument", `the batch size must be a whole number from 1 up, not ${batchSize}`);
  }
  const replay = new Set(options.replay?.map((id) => oneOf("replay", id, replayIds())));

  const settingIds = CATALOG.flatMap(({ settings }) => settings.map(({ id }) => id));
  for (const id of Object.keys(options.settings ?? {})) oneOf("setting", id, settingIds);
  const settings = engine.settings.map(({ id, label, choices }) => {
    const values = choices.map(({ value }) => value);
    return [id, oneOf(label, options.settings?.[id] ?? values[0], values)];
  });
  const dialect = oneOf("dialect", options.dialect ?? DEFAULT_DIALECT.id, DIALECT_IDS);
  return {
    engine: (replay.size > 0 && engine.replaying?.(replay)) || engine,
    batchSize,
    dialect,
    now: options.now,
    rewrites: options.rewrites !== false,
    settings: Object.fromEntries(settings),
  };
}
