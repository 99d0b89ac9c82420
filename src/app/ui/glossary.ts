/** Plain definitions for the terms of art in sentences. Each pattern matches whole words. */
const TERMS: readonly (readonly [pattern: string, definition: string])[] = [
  [
    "isRepeating|repeats|repeating",
    "A flag meaning that every row has the same value, so only slot 0 is stored and read.",
  ],
  ["noNulls", "A flag meaning that no row is NULL, so the isNull array is not even looked at."],
  [
    "isNull|NULL marks?",
    "One bit per slot that says whether it is NULL. It counts only while noNulls is off.",
  ],
  ["unFlatten", "Puts back the two flags that flatten saved. It does not put back any value."],
  [
    "flatten(?:ed)?",
    "Gives every live row a value and a NULL mark of its own, so that a simple loop can read it. It first saves the flags.",
  ],
  [
    "includeUnknown",
    "Asks a matcher to accept the rows where its test is UNKNOWN too. NOT needs that, since it must drop them.",
  ],
  [
    "UNKNOWN",
    "SQL's third truth value: what a test gives when a NULL leaves the answer open. WHERE drops it.",
  ],
  ["scratch columns?", "An extra column in the batch that holds an intermediate result, and is reused."],
  [
    "selected(?:InUse)?|selection",
    "The list of row positions that are still in play. Filtering shortens it and moves no value.",
  ],
  ["live rows?", "A row that no filter has dropped."],
  ["stale", "Left over from earlier. It is still in memory, but nothing should read it."],
  [
    "flags?",
    "A yes-or-no fact about a whole vector, such as isRepeating or noNulls, that lets a loop do less.",
  ],
  ["sentinel", "The placeholder stored under a NULL: 1 for integers, NaN for doubles."],
  ["slots?", "One position in a vector's array, or in a hash table."],
  [
    "batch(?:es)?|RecordBatch",
    "A run of rows that the engine handles together, so that each operator is called once for all of them.",
  ],
  ["chunks?|DataChunk", "DuckDB's word for a batch: one vector for each column, of up to 2,048 rows."],
  ["flat", "Stored plainly, with one slot for each row."],
  ["sliced?", "Made to read as only some of its rows, through a list of positions. No value is copied."],
  [
    "unified format",
    "One way to read any of DuckDB's vectors: row i is data[sel[i]], whether it is flat, constant or a dictionary.",
  ],
  ["ColumnVector|vectors?", "One column's values for one batch, side by side in an array."],
  ["matchers?", "Druid's form of a filter: given a mask of rows, it returns the ones that pass."],
  ["masks?", "A yes or no for each row: the rows that a step may look at, or those that passed it."],
  ["selectors?", "Druid's reader for one column, which gives an array per batch."],
  [
    "dictionary",
    "A list of values that rows point into by a small id, such as the distinct values of a column.",
  ],
  ["cardinality", "The number of distinct values."],
  ["scalars?", "One value that stands for every row."],
  ["project(?:s|ed|ing|ion)?", "Keeping only some of a batch's columns. It copies no values."],
  ["remainder", "The rows that no earlier WHEN has taken."],
  ["gather(?:s|ed)?", "Copying chosen rows next to each other, into a shorter array."],
  ["scatter(?:s|ed)?", "Copying a short array's values back out to the rows that they belong to."],
  ["eager(?:ly)?", "Every branch is computed for every row, and one is picked afterwards."],
  ["lazy|lazily", "A branch is computed only for the rows that take it."],
  ["kernels?", "A tight loop that applies one operation to a whole vector."],
  ["SIMD", "Single instruction, multiple data: one processor instruction works on several values at once."],
  ["lanes?", "One of the values that a SIMD instruction works on at once."],
  ["bitmaps?", "One bit per row, packed into words, so that many rows are combined in one instruction."],
  ["selectivity", "The share of rows that a filter keeps."],
  [
    "hash tables?",
    "An array in which a key's hash says where to look, so that finding it takes about one try.",
  ],
  ["Bloom filter", "A small array of bits that can prove a key absent, but never that it is there."],
  ["salt", "Spare bits of a key's hash, kept in its slot. A key with other bits cannot be equal."],
  ["hash", "A number made by scrambling a key. Equal keys always give the same one."],
  ["collides?", "Lands on a slot that another key has taken, and so has to try the next."],
  ["chains?", "The stored rows that share a key, each pointing at the next."],
  [
    "pipelines?",
    "A stretch of the query that batches flow through without stopping, up to where rows must be stored.",
  ],
  ["breakers?", "An operator that must see every row before it gives any, and so ends a pipeline."],
  ["probe[sd]?|probing", "Looking a row's key up in a join's hash table."],
  ["dialects?", "One database's choices where SQL leaves them open, such as what a zero divisor does."],
  ["script", "The calls that the Vector lab makes on its vectors, one to a line."],
  ["reads as", "The value that a row really has, which may not be what its slot holds."],
  ["compiled", "Turned into code of its own: one loop for the whole expression, with no array in between."],
  ["cursor", "The place in a buffer where the next write goes."],
  ["buffers?", "A block of memory that is written again and again, in place of a new one each time."],
  ["validity", "Arrow's and DuckDB's bit for each row: 1 if it has a value, and 0 if it is NULL."],
  ["offsets?", "A position in another array, which says where something starts or ends."],
  ["cast", "A conversion from one type to another."],
];

const ANY_TERM = new RegExp(`\\b(${TERMS.map(([pattern]) => pattern).join("|")})\\b`);
const MATCHERS = TERMS.map(([pattern, definition]) => [new RegExp(`^(?:${pattern})$`), definition] as const);

/** The text in pieces, with a definition on each piece that is a term. */
export function splitTerms(text: string): { text: string; definition?: string }[] {
  return text.split(ANY_TERM).map((piece, index) => {
    return {
      text: piece,
      definition: index % 2 === 1 ? MATCHERS.find(([matcher]) => matcher.test(piece))?.[1] : undefined,
    };
  });
}

export function termsIn(text: string): ReturnType<typeof splitTerms> {
  return splitTerms(text).filter(({ definition }) => definition);
}
