/** The course in order, and what each lesson is the first to teach. A page shows only what has been taught by then. */
import type { Control } from "./controls.ts";

export interface Topic {
  /** Its file in `course`. */
  readonly file: string;
  /** Words of the glossary, which its prose has to use. */
  readonly terms?: readonly string[];
  readonly controls?: readonly Control[];
  /** The fingerprints of its earlier texts, which links still hold. */
  readonly earlier?: readonly number[];
}

interface Unit {
  readonly part: string;
  readonly title: string;
  readonly topics: readonly Topic[];
}

export const APPENDIX = "Appendix";
export const HUNTS = "Bug hunts";

export const SYLLABUS: readonly Unit[] = [
  {
    part: "Expressions",
    title: "Vectors",
    topics: [
      {
        file: "batches",
        earlier: [2186322527],
        terms: ["batch", "vector", "kernel", "scratch column"],
        controls: ["loop", "batch size", "kernel calls", "cells written"],
      },
      {
        file: "validity",
        earlier: [2647323557],
        terms: ["slot", "buffer", "validity", "bitmap", "stale", "isNull", "reads as"],
        controls: ["table tools"],
      },
      { file: "is-repeating", terms: ["flag", "isRepeating"], controls: ["class names"] },
      {
        file: "selection",
        earlier: [3466828526],
        terms: ["selection", "live row", "mask"],
        controls: ["engines", "cells copied"],
      },
    ],
  },
  {
    part: "Expressions",
    title: "Filters",
    topics: [
      {
        file: "masks",
        earlier: [1686635021],
        terms: ["matcher", "gather"],
        controls: ["cells read", "rows skipped"],
      },
      { file: "dictionaries", terms: ["dictionary", "cardinality", "chunk", "flat"] },
      { file: "branch-free", terms: ["selectivity", "SIMD", "lane"] },
    ],
  },
  {
    part: "Expressions",
    title: "NULL and CASE",
    topics: [
      { file: "unknown", terms: ["UNKNOWN"], controls: ["why"] },
      { file: "not-in", controls: ["warnings"] },
      { file: "remainder", earlier: [2038590479], terms: ["remainder", "projection", "scalar"] },
      { file: "dialects", terms: ["dialect", "cast"], controls: ["dialect"] },
      { file: "lazy-and-eager", terms: ["lazy", "eager"], controls: ["ifMode"] },
    ],
  },
  {
    part: "Whole queries",
    title: "Groups, joins and sorting",
    topics: [
      { file: "pipelines", terms: ["pipeline", "breaker"], controls: ["plan"] },
      { file: "hash-aggregation", terms: ["hash", "hash table", "collides"] },
      { file: "hash-join", terms: ["chain", "probe"] },
      { file: "not-in-subquery" },
      { file: "top-n" },
    ],
  },
  {
    part: "Whole queries",
    title: "Where the time goes",
    topics: [
      { file: "compiled", terms: ["compiled"], controls: ["fusion"] },
      { file: "tpch-q6" },
      { file: "tpch-q1", earlier: [2586209464] },
    ],
  },
  {
    part: APPENDIX,
    title: "Inside Hive, Druid and DataFusion",
    topics: [
      { file: "no-nulls", terms: ["noNulls"] },
      {
        file: "flatten",
        earlier: [1901898211],
        terms: ["flatten", "unFlatten", "script"],
        controls: ["script"],
      },
      { file: "include-unknown", terms: ["includeUnknown"] },
      { file: "reused-buffers", earlier: [2878413852], terms: ["scatter"] },
      { file: "projection", controls: ["projection"] },
    ],
  },
  {
    part: APPENDIX,
    title: "Operations on whole vectors",
    topics: [{ file: "filter-and-take" }, { file: "replicate", terms: ["offset"] }, { file: "find-unique" }],
  },
  {
    part: APPENDIX,
    title: HUNTS,
    topics: [
      { file: "one-row-too-many" },
      { file: "a-bonus-for-nothing" },
      { file: "the-vanished-null", terms: ["sentinel"] },
      { file: "a-no-for-a-blank" },
    ],
  },
];
