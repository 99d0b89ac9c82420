/** A ValidityMask keeps one bit for each row, 1 for a value, in 64-bit words that DuckDB calls entries. */

export const ENTRY_ROWS = 64;

interface ValidityEntry {
  readonly start: number;
  readonly length: number;
  /** A flat loop runs unchecked over the first kind, skips the second, and tests each bit only of the third. */
  readonly state: "all valid" | "all NULL" | "mixed";
}

export function validityEntries(isNull: Uint8Array, count: number): ValidityEntry[] {
  return Array.from({ length: Math.ceil(count / ENTRY_ROWS) }, (_, entry) => {
    const start = entry * ENTRY_ROWS;
    const flags = isNull.subarray(start, Math.min(count, start + ENTRY_ROWS));
    const state = !flags.includes(1) ? "all valid" : flags.includes(0) ? "mixed" : "all NULL";
    return { start, length: flags.length, state };
  });
}
