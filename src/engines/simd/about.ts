import type { About } from "../engine.ts";

export const about: About = {
  id: "simd",
  name: "SIMD",
  introduction: "Our own engine, built for speed: one CPU instruction computes several rows.",
  summary: "One instruction computes several rows, and a filter is a bitmap: 64 rows to a word.",
  defaultBatchSize: 32_768,
  settings: [
    {
      id: "bigintLanes",
      label: "BIGINT lanes",
      choices: [
        { value: "narrow", summary: "32 bits, where the columns' magnitudes prove that every value fits." },
        { value: "wide", summary: "Always 64 bits, so an instruction computes two rows instead of four." },
      ],
    },
    {
      id: "fusion",
      label: "fusion",
      choices: [
        {
          value: "auto",
          summary: "Arithmetic runs as one loop. In batches of over 1,024 rows, so does a plain CASE.",
        },
        { value: "on", summary: "A plain CASE runs as one loop however short the batch." },
        { value: "off", summary: "Each operator has its own loop, and each WHEN its own mask." },
      ],
    },
  ],
};
