import { datafusion } from "./datafusion/index.ts";
import { druid } from "./druid/index.ts";
import type { Engine } from "./engine.ts";
import { hive } from "./hive/index.ts";
import { row } from "./row/index.ts";
import { simd } from "./simd/index.ts";

export const ENGINES: readonly Engine[] = [hive, druid, datafusion, simd, row];

export const DEFAULT_ENGINE: Engine = simd;
