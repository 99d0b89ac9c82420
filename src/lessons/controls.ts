/** The parts of the page that the course holds back, each with the words that introduce it. */
export const CONTROLS = {
  "batch size": "**batch size** sets the rows in a batch.",
  loop: "**Next** goes through the run, and **Step in** through one step's loop.",
  "kernel calls": "**kernel calls** counts the loops run.",
  "cells written": "**cells written** counts the values stored.",
  "cells read": "**cells read** counts the values that the loops look at.",
  "cells copied": "**cells copied** counts the values that are only moved.",
  "rows skipped": "**rows skipped** counts the rows that a loop was spared.",
  "table tools": "Type in any cell of the table. The links under it add and remove rows.",
  "class names": "Under each step's sentence is the real engine's name for it, with a link to its source.",
  engines: "The tabs above the picture run the same query in each engine that you have met.",
  why: "Click a row of the result, or a row's number in the table, to ask why it was kept or dropped.",
  warnings: "A warning under the SQL points out a likely slip, and can preview a fix.",
  dialect:
    "**whose answers**, above the SQL, chooses the dialect. Under the result, **See why** compares them all.",
  ifMode: "**IF mode**, above the picture, switches Hive between lazy and eager.",
  plan: "The plan is drawn above the steps, with the rows that have flowed so far. Click an operator to go to it.",
  fusion:
    "**Vectorized** and **Compiled** switch the engine. **WebAssembly**, by a compiled loop, shows its real code.",
  script:
    "The **Script** calls operations on the **Vectors**. Edit either, or click an operation to add a line.",
  projection: "**projection**, above the picture, switches that optimization off and on.",
} as const;

export type Control = keyof typeof CONTROLS;
