/** Guesses how many keys a table will get. Filling a large hash table afresh is much of its cost. */

/** A forecast is trusted only so far. With one batch to go by, it is trusted less. */
const MAX_GROWTH = { early: 4, later: 32 };

/** After a batch: how many keys there were, and what share of its rows had added one. */
interface Sample {
  readonly size: number;
  readonly rate: number;
}

export class KeyForecast {
  private rowCount = 0;
  private first?: Sample;
  private last: Sample = { size: 0, rate: 1 };

  note(rowCount: number, size: number): void {
    if (rowCount === 0) return;
    this.rowCount += rowCount;
    this.last = { size, rate: (size - this.last.size) / rowCount };
    this.first ??= this.last;
  }

  after(moreRows: number): number {
    return this.last.size + this.last.rate * moreRows;
  }

  /**
   * The next batch has `moreRows`, and takes the input to `progress`. New keys get rarer as the table fills,
   * and the line through the first rate and the last says where they would stop.
   */
  atEnd(moreRows: number, progress: number): number {
    const { first = this.last, last, rowCount } = this;
    const atThisRate = this.after((rowCount + moreRows) / progress - rowCount);
    if (first === last) return Math.min(atThisRate, MAX_GROWTH.early * last.size);
    const fall = first.rate - last.rate;
    const whenNoneIsNew = fall > 0 ? last.size + (last.rate * (last.size - first.size)) / fall : Infinity;
    return Math.min(atThisRate, whenNoneIsNew, MAX_GROWTH.later * last.size);
  }
}
