import type { Rows } from "../../table/vector.ts";
import type { Recorder } from "../../trace/recorder.ts";
import type { Batch } from "../shared/batch.ts";
import type { Cursor, VectorValueMatcher } from "./matcher.ts";
import { MatchNarrator } from "./narrators/matches.ts";
import { Processor } from "./processor.ts";
import { VectorMatch } from "./vector-match.ts";

export class VectorCursor implements Cursor {
  /** The lab brings one for each call. */
  narrator?: MatchNarrator;

  constructor(
    readonly maxVectorSize: number,
    public batch: Batch,
    recorder?: Recorder,
    readonly processor = new Processor(recorder),
  ) {
    this.narrator = recorder && new MatchNarrator(recorder, this);
  }

  get currentVectorSize(): number {
    return this.batch.rowCount;
  }

  get tell(): MatchNarrator | undefined {
    return this.narrator?.recorder.isOn ? this.narrator : undefined;
  }

  /** The root of a matcher tree gets every row, and never includes UNKNOWN. */
  matchAll(matcher: VectorValueMatcher, batch: Batch): Rows {
    this.batch = batch;
    return matcher.match(VectorMatch.allTrue(batch.rowCount), false).rows;
  }
}
