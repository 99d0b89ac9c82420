import type { About } from "../engine.ts";
import { SETTINGS } from "./optimizations.ts";

export const about: About = {
  id: "datafusion",
  nativeDialect: "datafusion",
  name: "DataFusion",
  release: "54",
  introduction: "Apache DataFusion is a query engine, in Rust and on Arrow, that databases are built from.",
  summary:
    "Every filter copies its rows into a compact batch, and CASE projects first so that it copies less.",
  defaultBatchSize: 8192,
  settings: SETTINGS,
};
