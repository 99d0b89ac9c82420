import type { About } from "../engine.ts";

export const about: About = {
  id: "hive",
  name: "Hive",
  release: "4",
  introduction: "Apache Hive is a data warehouse, for SQL over huge files in Hadoop or the cloud.",
  summary: "Rows never move: a selected array says which are live, and two flags let loops skip work.",
  defaultBatchSize: 1024,
  nativeDialect: "hive",
  settings: [
    {
      id: "ifMode",
      label: "IF mode",
      choices: [
        { value: "better", summary: "A computed branch runs only on the rows that take it." },
        { value: "good", summary: "Every branch runs on every row, so CASE is no guard." },
        {
          value: "adaptor",
          summary: "Every branch runs on every row, and then the choice is made row by row.",
        },
      ],
    },
    {
      id: "reuseScratch",
      label: "reuse scratch",
      choices: [
        {
          value: "on",
          summary: "Once its reader is planned, a scratch column can be another expression's output.",
        },
        { value: "off", summary: "Every expression gets a scratch column of its own." },
      ],
    },
  ],
};
