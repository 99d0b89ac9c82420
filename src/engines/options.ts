import { QueryError } from "../values/errors.ts";
import { DIALECTS, type Dialect } from "../values/operation.ts";
import { didYouMean } from "../values/wording.ts";
import type { Engine } from "./engine.ts";
import { DEFAULT_ENGINE, ENGINES } from "./registry.ts";

export interface QueryOptions {
  readonly engine?: string;
  /** Rows per batch. By default, the real engine's own. */
  readonly batchSize?: number;
  readonly dialect?: Dialect;
  /** Engine switches by id, such as `{ ifMode: "good" }`. An engine ignores those of the others. */
  readonly settings?: Readonly<Record<string, string>>;
  /** Real bugs to switch on, by id. */
  readonly replay?: readonly string[];
}

export interface Configuration {
  readonly engine: Engine;
  readonly batchSize: number;
  readonly dialect: Dialect;
  readonly settings: Readonly<Record<string, string>>;
}

/** An engine ignores the replays of the others, and those that only the Vector lab has. */
const REPLAY_IDS = [
  ...ENGINES.flatMap(({ replays = [] }) => replays.map(({ id }) => id)),
  "hive-long-to-double",
  "greptimedb#484",
];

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
  const ids = ENGINES.map(({ id }) => id);
  const engine = ENGINES[ids.indexOf(oneOf("engine", options.engine ?? DEFAULT_ENGINE.id, ids))];
  const batchSize = options.batchSize ?? engine.defaultBatchSize;
  if (!Number.isInteger(batchSize) || batchSize < 1) {
    throw new QueryError("argument", `the batch size must be a whole number from 1 up, not ${batchSize}`);
  }
  const replay = new Set(options.replay?.map((id) => oneOf("replay", id, REPLAY_IDS)));

  const settingIds = ENGINES.flatMap(({ settings }) => settings.map(({ id }) => id));
  for (const id of Object.keys(options.settings ?? {})) oneOf("setting", id, settingIds);
  const settings = engine.settings.map(({ id, label, choices }) => {
    const values = choices.map(({ value }) => value);
    return [id, oneOf(label, options.settings?.[id] ?? values[0], values)];
  });
  const dialect = oneOf("dialect", options.dialect ?? DIALECTS[0], DIALECTS);
  return {
    engine: (replay.size > 0 && engine.replaying?.(replay)) || engine,
    batchSize,
    dialect,
    settings: Object.fromEntries(settings),
  };
}
