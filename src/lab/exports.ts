/** What the library offers for work on single vectors. */
export * from "../engines/hive/vectors/index.ts";
export { checkRecording } from "./conformance.ts";
export { withHiveBugs } from "./hive/faults.ts";
export { loadVector, stateOf, type VectorState } from "./hive/state.ts";
export { LAB_REPLAYS, type LabReplay } from "./replays.ts";
export { type LabRun, runLab } from "./run.ts";
