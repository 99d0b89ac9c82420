import type { ColumnVector } from "../../engines/hive/vectors/index.ts";
import type { Kind, LabModule } from "../module.ts";
import { assignField } from "./assign.ts";
import { BATCH_CLASS, BATCH_KIND } from "./batch.ts";
import { isColumnVector, VECTOR_CLASSES } from "./classes.ts";
import { COPY_METHODS } from "./copy-methods.ts";
import { HIVE_EXAMPLES } from "./examples.ts";
import { membersOf } from "./fields.ts";
import { OWN_METHODS } from "./own-methods.ts";
import { HivePictures } from "./pictures.ts";

const [flatten, ...copyMethods] = COPY_METHODS;
const [unFlatten, ...ownMethods] = OWN_METHODS;

const VECTOR_KIND: Kind<ColumnVector> = {
  is: isColumnVector,
  className: (vector) => vector.className,
  rowCount: (vector) => vector.capacity,
  members: membersOf,
  draw: (vector, _, scene) => new HivePictures(scene).draw(vector),
  assign: assignField,
  methods: [flatten, unFlatten, ...copyMethods, ...ownMethods],
};

export const hiveLab: LabModule = {
  title: "Hive",
  classes: [...VECTOR_CLASSES, BATCH_CLASS],
  kinds: [VECTOR_KIND, BATCH_KIND],
  examples: HIVE_EXAMPLES,
};
