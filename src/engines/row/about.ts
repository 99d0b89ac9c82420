import type { About } from "../engine.ts";

export const about: About = {
  id: "row",
  name: "Row by row",
  introduction: "The classic way, as in PostgreSQL or SQLite: one row at a time, with no vectors.",
  summary: "No vectors: it walks the whole expression tree once for every row.",
  defaultBatchSize: 1024,
  settings: [],
};
