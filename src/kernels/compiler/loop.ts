/** A loop in the intermediate form. It becomes a kernel for each way that its operands are laid out and its rows given. */

import type { Slots } from "../../table/layout.ts";
import type { Rows } from "../../table/vector.ts";
import type { Arena } from "../memory/arena.ts";
import { PACKINGS } from "../wasm/compress.ts";
import type { Block } from "../wasm/heap.ts";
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
import type { TextSource } from "../wasm/spans.ts";
import { emit } from "./emit.ts";
import type { Access, Indexing, Variant, Walk } from "./frame.ts";
import type { Output } from "./ir.ts";
import { type Program, programOf } from "./program.ts";

export interface Operand {
  readonly array: Slots;
  readonly access: Access;
  /** Operators' state, which the loop is given in place of `array`. */
  readonly block?: Block;
  /** The slots are codes into this. */
  readonly text?: TextSource;
  /** An output that is new from an arena. The loop may write all of it, and leaves no leftover in it. */
  readonly isFresh?: boolean;
}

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

export class Loop {
  readonly program: Program;
  /** The way that it ran last. */
  latest?: Variant;
  private readonly kernels: { readonly variant: Variant; readonly kernel: Kernel }[] = [];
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
  run(arena: Arena, given: readonly (Operand | undefined)[], rows: Rows, buffer?: TextBuffer): number {
    const { program } = this;
    // Plain loops, since an engine with small batches comes here very often.
    const operands = new Array<Operand>(program.operands.length);
    for (let index = 0; index < operands.length; index++) {
      // With all their fields, operands have one shape, which is quicker to read.
      const { array, access, block, text, isFresh } = given[program.operands[index]] as Operand;
      operands[index] = { array, access, block, text, isFresh };
    }
    const walk = this.walkOver(operands, rows);
    const kernel = this.kernelFor(walk, operands);

    const args = loopArguments(rows);
    if (walk.blocks === "only") args[0] = inWholeBlocks(args[0] as number);
    let hasListed = false;
    for (let index = 0; index < operands.length; index++) {
      const { array, block, text } = operands[index];
      const output = this.outputAt[index];
      if (output?.kind === "list") args.push(new Written(array, hasListed ? "whole" : "list"));
      else args.push(block ?? (output ? prepared(arena, operands[index], output, walk, rows) : array));
      hasListed ||= output?.kind === "list";
      if (text) args.push(text.bytes, text.starts, text.sizes ?? 0);
    }
    for (const { array } of program.data)
      args.push(array.byteLength < MIN_RESIDENT_BYTES ? array : arena.memory.keepResident(array));
    if (hasListed) args.push(walk.blocks === "none" ? 0 : PACKINGS);
    if (buffer) args.push(...bufferArguments(buffer));
    return arena.memory.run(kernel, args);
  }

  /** A block computes all its 16 rows, so it needs operands whose slots lie side by side, and most rows to be wanted. */
  private walkOver(operands: readonly Operand[], rows: Rows): Walk {
    const { hasLanes, width } = this.program;
    const shape = shapeOf(rows);
    if (!hasLanes) return WALKS[shape].none;
    let [byRow, byPosition, mayOverrun] = [false, false, true];
    for (let index = 0; index < operands.length; index++) {
      const { access, isFresh } = operands[index];
      const output = this.outputAt[index];
      if (output && !isFresh) mayOverrun = false;
      if (output?.kind === "list") continue;
      byRow ||= access === "row";
      byPosition ||= access === "position";
    }
    const needsMask = isMasked(rows) && (shape === SHAPE.mask || rows.length <= WORD_ROWS);
    if (needsMask && !byPosition) return WALKS[SHAPE.mask][favoursLanes(rows, width) ? "only" : "none"];
    if (shape === SHAPE.mask || (shape === SHAPE.selection && byRow)) return WALKS[shape].none;
    return WALKS[shape][mayOverrun ? "only" : "then rows"];
  }

  private kernelFor(walk: Walk, operands: readonly Operand[]): Kernel {
    for (const { variant, kernel } of this.kernels) {
      if (!fits(variant, walk, operands)) continue;
      this.latest = variant;
      return kernel;
    }
    const variant = { shape: walk.shape, blocks: walk.blocks, indexings: operands.map(indexingOf) };
    const key = `${this.program.text}\n${JSON.stringify(variant)}`;
    const kernel = kernelFor(key, () => emit(this.program, variant).source);
    this.kernels.push({ variant, kernel });
    this.latest = variant;
    return kernel;
  }
}

function textKindOf({ text }: Operand): Indexing["text"] {
  return text && (text.sizes ? "with sizes" : "end to end");
}

function indexingOf(operand: Operand): Indexing {
  const { array, access, isFresh = false } = operand;
  return {
    slotBytes: array.BYTES_PER_ELEMENT,
    access,
    isFresh,
    text: textKindOf(operand),
    isAscii: operand.text?.isAscii,
  };
}

function fits({ shape, blocks, indexings }: Variant, walk: Walk, operands: readonly Operand[]): boolean {
  if (shape !== walk.shape || blocks !== walk.blocks) return false;
  for (let index = 0; index < indexings.length; index++) {
    const known = indexings[index];
    const operand = operands[index];
    if (known.access !== operand.access || known.slotBytes !== operand.array.BYTES_PER_ELEMENT) return false;
    if (known.isFresh !== (operand.isFresh ?? false)) return false;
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
