/** The real bugs that the lab can replay. Each is off unless its id is in `replay`. */
import { DECIMAL64_WRONG_INDEX } from "../engines/hive/replays.ts";
import type { Replay } from "../engines/replay.ts";

export type LabReplay = Omit<Replay, "example">;

export { DECIMAL64_WRONG_INDEX };

export const LONG_TO_DOUBLE: LabReplay = {
  id: "hive-long-to-double",
  title: "Copying longs to doubles throws",
  story:
    "In hive-storage-api 2.8.1, LongColumnVector.copySelected into a DoubleColumnVector converts only under a selection or when the source repeats. Otherwise it handles the NULLs and then throws ArrayStoreException, even for no rows.",
  url: "https://github.com/apache/hive/blob/master/storage-api/src/java/org/apache/hadoop/hive/ql/exec/vector/LongColumnVector.java",
};

export const CLEARED_FIRST_BIT: LabReplay = {
  id: "greptimedb#484",
  title: "Deduplication drops a batch's first row",
  story:
    "The earlier version of find_unique cleared bit 0 when its own column matched the previous batch. With a batch that began at (b, 2) after one that ended at (a, 2), host set the bit, ts cleared it, and a real row vanished.",
  url: "https://github.com/GreptimeTeam/greptimedb/pull/484",
};

export const LAB_REPLAYS: readonly LabReplay[] = [DECIMAL64_WRONG_INDEX, LONG_TO_DOUBLE, CLEARED_FIRST_BIT];
