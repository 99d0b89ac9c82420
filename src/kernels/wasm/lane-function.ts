import type { Builder, Locals } from "./code.ts";
import type { Lane } from "./memory.ts";

/** What a kernel computes for each row. */
export interface Instructions {
  readonly scalar: Builder;
  /** The same on 128 bits of lanes. A comparison gives all ones for TRUE. */
  readonly simd?: Builder;
  /** True for a row that `scalar` must not see, such as a zero divisor. The scalar definition decides it. */
  readonly defers?: Builder;
  /** They keep their values from row to row. */
  readonly locals?: Locals;
}

export interface LaneFunction extends Instructions {
  /** Identifies the function among cached kernels. */
  readonly key: string;
  readonly inputs: readonly Lane[];
  readonly output: Lane;
}
