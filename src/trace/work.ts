/** Exact counts of work, which unlike timings are the same on every machine. */
export interface Counters {
  kernelCalls: number;
  cellsRead: number;
  cellsWritten: number;
  /** Moved from one vector to another unchanged. */
  cellsCopied: number;
  /** Rows of the batch that an operator did not have to visit, summed over operators. */
  rowsSkipped: number;
}

/** An odometer: it only goes up, and whoever wants a figure subtracts an earlier reading. */
export const work: Counters = {
  kernelCalls: 0,
  cellsRead: 0,
  cellsWritten: 0,
  cellsCopied: 0,
  rowsSkipped: 0,
};

export function workSince(reading: Counters): Counters {
  return {
    kernelCalls: work.kernelCalls - reading.kernelCalls,
    cellsRead: work.cellsRead - reading.cellsRead,
    cellsWritten: work.cellsWritten - reading.cellsWritten,
    cellsCopied: work.cellsCopied - reading.cellsCopied,
    rowsSkipped: work.rowsSkipped - reading.rowsSkipped,
  };
}

export const COUNTER_NAMES: Readonly<Record<keyof Counters, string>> = {
  kernelCalls: "kernel calls",
  cellsRead: "cells read",
  cellsWritten: "cells written",
  cellsCopied: "cells copied",
  rowsSkipped: "rows skipped",
};

export const NAMED_COUNTERS = Object.entries(COUNTER_NAMES) as [keyof Counters, string][];

/** One loop over a vector. */
export function countLoop(cellsRead: number, cellsWritten: number): void {
  work.kernelCalls++;
  work.cellsRead += cellsRead;
  work.cellsWritten += cellsWritten;
}
