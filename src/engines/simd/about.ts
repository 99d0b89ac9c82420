import type { About } from "../engine.ts";

export const about: About = {
  id: "simd",
  name: "SIMD",
  introduction: "Our own engine, built for speed: one CPU instruction computes several rows.",
  summary: "One instruction computes several rows, and a filter is a bitmap: 64 rows to a word.",
  defaultBatchSize: 65_536,
  compileSetting: "fusion",
  settings: [
    {
      id: "bigintLanes",
      label: "lanes",
      choices: [
        {
          value: "narrow",
          summary: "Integers and decimals take the fewest bits that their columns prove enough.",
        },
        {
          value: "wide",
          summary: "A BIGINT always takes 64 bits, so an instruction computes two rows, not four.",
        },
      ],
    },
    {
      id: "fusion",
      label: "compile",
      choices: [
        { value: "auto", summary: "Vectorized in batches of up to 1,024 rows, and compiled in longer ones." },
        { value: "on", summary: "Compiled: each expression is one loop, which stores nothing in between." },
        { value: "off", summary: "Vectorized: each operator has its own loop, and each WHEN its own mask." },
      ],
    },
  ],
};
