import { QueryError } from "../values/errors.ts";

/** Needed only where a file itself does not say. */
export interface ReadOptions {
  /** Whether 01/02/2024 is 1 February or January 2. */
  readonly dateOrder?: "day-first" | "month-first";
  /** Whether 1,234 or 1.234 is the one with a fraction. */
  readonly decimalMark?: "point" | "comma";
}

export interface Reading {
  /** What the value would mean. */
  readonly meaning: string;
  readonly options: ReadOptions;
}

/** The file can be read in two ways, and nothing in it tells which. */
export class AmbiguityError extends QueryError {
  constructor(
    message: string,
    readonly readings: readonly Reading[],
  ) {
    super("argument", message);
  }
}
