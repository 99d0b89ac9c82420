/** Deals out a workspace's state region. A query has few blocks and they are large, so a sorted list will do. */

/** A run of bytes in the state region. A kernel is given its address of the moment. */
export class Block {
  /** From the start of the region. */
  offset = 0;
  byteLength = 0;
  capacity = 0;
}

export class Heap {
  /** In order of offset. */
  readonly blocks: Block[] = [];

  /** Gives the block the first gap that is wide enough, which may overlap the place that it had. */
  place(block: Block, capacity: number): void {
    this.remove(block);
    let offset = 0;
    let index = 0;
    for (const next of this.blocks) {
      if (next.offset - offset >= capacity) break;
      offset = next.offset + next.capacity;
      index++;
    }
    Object.assign(block, { offset, capacity });
    this.blocks.splice(index, 0, block);
  }

  remove(block: Block): void {
    if (block.capacity > 0) this.blocks.splice(this.blocks.indexOf(block), 1);
    Object.assign(block, { offset: 0, capacity: 0 });
  }
}
