/** What all five operations share: their options, and the two ways in which they fail. */
export interface VectorOpOptions {
  /** Follow upstream's code where it departs from its documentation or from a flat vector's behaviour. */
  readonly asImplemented?: boolean;
  /** The real bugs that are switched on, by id. */
  readonly replay?: readonly string[];
  /** Hears what upstream does instead, whenever this call is one where it departs. */
  readonly onQuirk?: (upstream: string) => void;
  /** Hears which row each output row came from. Null is a row that came from nowhere. */
  readonly onGather?: (sources: readonly (number | null)[]) => void;
}

/** Rust tells a panic, which is a broken precondition, from an error that is returned. */
export class VectorOpFailure extends Error {
  constructor(
    override readonly name: "panic" | "error",
    message: string,
  ) {
    super(message);
  }
}

export function panic(precondition: string): never {
  throw new VectorOpFailure("panic", precondition);
}

/** Reports that upstream departs here, and says whether to follow it. */
export function followsQuirk(options: VectorOpOptions, upstream: string): boolean {
  options.onQuirk?.(upstream);
  return options.asImplemented === true;
}
