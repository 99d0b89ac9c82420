/** What the library offers for work on single vectors. */
export * from "../engines/hive/vectors/index.ts";
export { checkRecording } from "./conformance.ts";
export { cast } from "./greptime/cast.ts";
export { VectorOpFailure, type VectorOpOptions } from "./greptime/contract.ts";
export { findUnique } from "./greptime/find-unique.ts";
export { filter, replicate, take } from "./greptime/gather.ts";
export {
  ConstantVector,
  DictionaryVector,
  FlatVector,
  type GreptimeVector,
  NullVector,
} from "./greptime/vectors.ts";
export { withHiveBugs } from "./hive/faults.ts";
export { loadVector, stateOf, type VectorState } from "./hive/state.ts";
export { LAB_REPLAYS, type LabReplay } from "./replays.ts";
export { type LabRun, runLab } from "./run.ts";
