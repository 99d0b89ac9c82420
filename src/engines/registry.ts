import { datafusion } from "./datafusion/index.ts";
import { druid } from "./druid/index.ts";
import type { Engine } from "./engine.ts";
import { hive } from "./hive/index.ts";
import { row } from "./row/index.ts";

export const ENGINES: readonly Engine[] = [hive, druid, datafusion, row];

export const DEFAULT_ENGINE: Engine = datafusion;
