/** The code that a compiled loop became. A `part` is one operator or column of the SQL, and numbers its colour. */

export interface Listing {
  readonly sql: readonly ListingPiece[];
  /** The whole WebAssembly module, in its text format. */
  readonly lines: readonly ListingLine[];
}

export interface ListingPiece {
  readonly text: string;
  readonly part?: number;
}

interface ListingLine extends ListingPiece {
  readonly indent: number;
}
