import { startDuckDb } from "./duckdb-start.ts";
import { Suite } from "./suite.ts";

Object.assign(globalThis, { suite: new Suite(await startDuckDb()) });
