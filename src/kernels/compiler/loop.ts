/** A loop in the intermediate form. It becomes a kernel for each way that its operands are laid out and its rows given. */

import type { Rows } from "../../table/vector.ts";
import type { Arena } from "../memory/arena.ts";
import { PACKINGS } from "../wasm/compress.ts";
import { type Argument, type Kernel, kernelFor, Written } from "../wasm/kernel.ts";
import {
  favoursLanes,
  inWholeBlocks,
  isMasked,
  loopArguments,
  SHAPE,
  shapeOf,
  WORD_ROWS,
} from "../wasm/loops.ts";
import { emit } from "./emit.ts";
import type { Indexing, Variant, Walk } from "./frame.ts";
import type { Output } from "./ir.ts";
import type { Operand } from "./operand.ts";
import { type Program, programOf } from "./program.ts";

type Operands = readonly (Operand | undefined)[];

/** Where a loop puts the text that it makes. The rows' own goes end to end, and `offsets` says where. */
export interface TextBuffer {
  readonly bytes: Uint8Array;
  readonly offsets: Int32Array;
}

/** Smaller data is quicker to copy for each call than to keep resident. */
const MIN_RESIDENT_BYTES = 1024;

const WALKS = Object.values(SHAPE).map(
  (shape): Record<Walk["blocks"], Walk> => ({
    none: { shape, blocks: "none" },
    only: { shape, blocks: "only" },
    "then rows": { shape, blocks: "then rows" },
  }),
);

/** What an output does to its operand. */
interface Writing {
  readonly kind: Output["kind"];
  readonly skipsRows: boolean;
}

/** One way that the operands are laid out, what follows from it, and its kernels so far. */
interface Arrangement {
  readonly indexings: readonly Indexing[];
  readonly readsByRow: boolean;
  readonly readsByPosition: boolean;
  /** All its outputs are fresh, so a last block may go past the rows' end. */
  readonly mayOverrun: boolean;
  readonly kernels: Map<Walk, { readonly variant: Variant; readonly kernel: Kernel }>;
}

export class Loop {
  readonly program: Program;
  /** The way that it ran last. */
  latest?: Variant;
  private readonly arrangements: Arrangement[] = [];
  private readonly outputAt: readonly (Writing | undefined)[];

  constructor(outputs: readonly Output[], { usesLanes = true } = {}) {
    const program = programOf(outputs);
    this.program = usesLanes ? program : { ...program, hasLanes: false };
    this.outputAt = program.operands.map((index) => {
      const output = outputs.find(({ operand }) => operand === index);
      return (
        output && { kind: output.kind, skipsRows: output.kind !== "store" || output.unless !== undefined }
      );
    });
  }

  /** Gives the size of its first list, or NO_ROOM if the buffer is too small. Operands that it does not use may be missing. */
  run(arena: Arena, given: Operands, rows: Rows, buffer?: TextBuffer): number {
    const { operands, data } = this.program;
    const arrangement = this.arrangementOf(given);
    const walk = this.walkOver(arrangement, rows);
    const kernel = this.kernelFor(arrangement, walk);

    const args = loopArguments(rows);
    if (walk.blocks === "only") args[0] = inWholeBlocks(args[0] as number);
    let hasListed = false;
    // Plain loops, since an engine with small batches comes here very often.
    for (let index = 0; index < operands.length; index++) {
      const operand = given[operands[index]] as Operand;
      const { array, block, text } = operand;
      const output = this.outputAt[index];
      if (output?.kind === "list") args.push(new Written(array, hasListed ? "whole" : "list"));
      else args.push(block ?? (output ? prepared(arena, operand, output, walk, rows) : array));
      hasListed ||= output?.kind === "list";
      if (text) args.push(text.bytes, text.starts, text.sizes ?? 0);
    }
    for (const { array } of data)
      args.push(array.byteLength < MIN_RESIDENT_BYTES ? array : arena.memory.keepResident(array));
    if (hasListed) args.push(walk.blocks === "none" ? 0 : PACKINGS);
    if (buffer) args.push(...bufferArguments(buffer));
    return arena.memory.run(kernel, args);
  }

  private arrangementOf(given: Operands): Arrangement {
    const { arrangements, program, outputAt } = this;
    for (const known of arrangements) if (fits(known.indexings, program.operands, given)) return known;
    const indexings = program.operands.map((index) => indexingOf(given[index] as Operand));
    const accesses = indexings
      .filter((_, index) => outputAt[index]?.kind !== "list")
      .map(({ access }) => access);
    const arrangement = {
      indexings,
      readsByRow: accesses.includes("row"),
      readsByPosition: accesses.includes("position"),
      mayOverrun: indexings.every(({ isFresh }, index) => isFresh || !outputAt[index]),
      kernels: new Map(),
    };
    arrangements.push(arrangement);
    return arrangement;
  }

  /** A block computes all its 16 rows, so it needs operands whose slots lie side by side, and most rows to be wanted. */
  private walkOver({ readsByRow, readsByPosition, mayOverrun }: Arrangement, rows: Rows): Walk {
    const { hasLanes, width } = this.program;
    const shape = shapeOf(rows);
    if (!hasLanes) return WALKS[shape].none;
    const needsMask = isMasked(rows) && (shape === SHAPE.mask || rows.length <= WORD_ROWS);
    if (needsMask && !readsByPosition) return WALKS[SHAPE.mask][favoursLanes(rows, width) ? "only" : "none"];
    if (shape === SHAPE.mask || (shape === SHAPE.selection && readsByRow)) return WALKS[shape].none;
    return mayOverrun ? WALKS[shape].only : WALKS[shape]["then rows"];
  }

  private kernelFor({ indexings, kernels }: Arrangement, walk: Walk): Kernel {
    let known = kernels.get(walk);
    if (!known) {
      const variant = { ...walk, indexings };
      const key = `${this.program.text}\n${JSON.stringify(variant)}`;
      known = { variant, kernel: kernelFor(key, () => emit(this.program, variant).source) };
      kernels.set(walk, known);
    }
    this.latest = known.variant;
    return known.kernel;
  }
}

function textKindOf({ text }: Operand): Indexing["text"] {
  return text && (text.sizes ? "with sizes" : "end to end");
}

function indexingOf(operand: Operand): Indexing {
  const { array, access, isFresh } = operand;
  return {
    slotBytes: array.BYTES_PER_ELEMENT,
    access,
    isFresh,
    text: textKindOf(operand),
    isAscii: operand.text?.isAscii,
  };
}

function fits(indexings: readonly Indexing[], used: readonly number[], given: Operands): boolean {
  for (let index = 0; index < indexings.length; index++) {
    const known = indexings[index];
    const operand = given[used[index]] as Operand;
    if (known.access !== operand.access || known.slotBytes !== operand.array.BYTES_PER_ELEMENT) return false;
    if (known.isFresh !== operand.isFresh) return false;
    if (known.text !== textKindOf(operand) || known.isAscii !== operand.text?.isAscii) return false;
  }
  return true;
}

/** Slots that the loop does not write must keep what they hold. */
function prepared(arena: Arena, operand: Operand, output: Writing, walk: Walk, rows: Rows): Written {
  const { array, access, isFresh } = operand;
  if (output.skipsRows) return new Written(array, "partly");
  const isCompact = walk.shape === SHAPE.dense || access === "position";
  const isWhole = isFresh ? isCompact || walk.blocks === "only" : isCompact && array.length === rows.count;
  if (isFresh && !isWhole) arena.zeroed(array);
  return new Written(array, isWhole ? "whole" : "partly");
}

function bufferArguments({ bytes, offsets }: TextBuffer): Argument[] {
  return [new Written(bytes, "whole"), bytes.length, new Written(offsets, "whole")];
}
