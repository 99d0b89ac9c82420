import type { About } from "../engine.ts";

export const about: About = {
  id: "druid",
  name: "Druid",
  release: "32",
  introduction: "Apache Druid is a database for live dashboards over streams of events.",
  summary: "Each condition narrows a list of rows, its mask, and one flag keeps NULLs right under NOT.",
  defaultBatchSize: 512,
  settings: [],
};
