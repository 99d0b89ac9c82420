import type { About } from "../engine.ts";

export const about: About = {
  id: "duckdb",
  nativeDialect: "duckdb",
  name: "DuckDB",
  release: "1.4",
  introduction: "DuckDB is an analytics database that runs inside your program, as SQLite does.",
  summary: "A filter copies nothing: each column becomes a dictionary, a list of positions in the old one.",
  defaultBatchSize: 2048,
  settings: [],
};
