import type { Kind, LabModule } from "../module.ts";
import { BIT_VEC_KIND } from "./bit-vec.ts";
import { GREPTIME_CLASSES } from "./classes.ts";
import { GREPTIME_EXAMPLES } from "./examples.ts";
import { GREPTIME_METHODS, isGreptimeVector } from "./methods.ts";
import { CLASS_NAMES, drawVector } from "./pictures.ts";
import type { GreptimeVector } from "./vectors.ts";

const VECTOR_KIND: Kind<GreptimeVector> = {
  is: isGreptimeVector,
  className: ({ kind }) => CLASS_NAMES[kind],
  rowCount: ({ length }) => length,
  draw: (vector, name) => [drawVector(vector, name)],
  methods: GREPTIME_METHODS,
};

export const greptimeLab: LabModule = {
  title: "GreptimeDB",
  classes: GREPTIME_CLASSES,
  kinds: [VECTOR_KIND, BIT_VEC_KIND],
  examples: GREPTIME_EXAMPLES,
};
