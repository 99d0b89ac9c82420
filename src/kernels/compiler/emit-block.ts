/**
 * The body of a SIMD loop. A block is 16 rows, so a value of n bytes takes n vectors. Each is computed
 * when it is first asked for, which keeps few alive at once, and at the width that is asked for.
 */

import { BLOCK_BITS, byteLanes, doubled, halved, loadPart } from "../wasm/blocks.ts";
import {
  type Code,
  codeOf,
  i8x16,
  i32,
  i32x4,
  ifElse,
  increase,
  set,
  type Term,
  v128,
  whileLoop,
} from "../wasm/code.ts";
import { COMPRESS_LOCALS, compressBlock } from "../wasm/compress.ts";
import { simdSet } from "../wasm/instructions/rules.ts";
import { element, type Lane, SIMD_TYPE, splat, store, storeVector, vectorConstant } from "../wasm/lanes.ts";
import { SHAPE } from "../wasm/loops.ts";
import { lowestBit } from "../wasm/routines/bytes.ts";
import { type RowBody, resized } from "./emit-row.ts";
import type { Frame } from "./frame.ts";
import {
  bytesOf,
  type Call,
  CHOSEN,
  type Fold,
  isChoiceBy,
  type List,
  laneOf,
  type Node,
  type Store,
  TRUE,
} from "./ir.ts";

const INTEGER_LANES: Readonly<Record<number, Lane>> = { 1: "i8", 4: "i32", 8: "i64", 16: "i128" };

const upTo = (count: number) => Array.from({ length: count }, (_, index) => index);

export class BlockBody {
  private readonly body: Code[] = [];
  private readonly widths = new Map<Node, number>();
  private readonly isMasked: boolean;

  constructor(
    private readonly frame: Frame,
    private readonly row: RowBody,
  ) {
    this.isMasked = frame.variant.shape === SHAPE.mask;
  }

  statements(): Code[] {
    for (const output of this.frame.program.outputs) {
      if (output.kind === "store") this.store(output);
      else if (output.kind === "list") this.list(output);
      else this.fold(output);
    }
    return this.body;
  }

  private add(node: Node, ...statements: Code[]): void {
    this.body.push(...statements.map((statement) => this.frame.of(node, statement)));
  }

  /** The `part`-th vector of the node's values, in lanes of `width` bytes. */
  private vector(node: Node, width: number, part: number): Term {
    const { frame } = this;
    if (frame.isInvariant(node)) return this.inEveryLane(node, width);
    if (node.kind === "resize") return this.vector(node.args[0], width, part);
    if (!this.isMasked && node === CHOSEN) return splat("i8", -1);
    if (!this.isMasked && isChoiceBy(CHOSEN, node)) return this.vector(node.args[1], width, part);
    const name = `${node.kind === "chosen" ? "chosen" : frame.nameOf(node)}_${width}_${part}`;
    if (!(name in frame.locals))
      this.add(node, set(frame.local(name, "v128"), this.compute(node, width, part)));
    return name;
  }

  private inEveryLane(node: Node, width: number): Term {
    const { frame, row } = this;
    const { type } = node;
    const lane = type === "f64" || type === "i128" ? type : INTEGER_LANES[width];
    if (node.kind === "constant")
      return type === "truth"
        ? splat("i8", -Number(node.value) | 0)
        : splat(lane, row.term({ ...node, type: lane }));
    const name = `${frame.nameOf(node)}_${width}`;
    const value = row.term(node);
    const lanes = type === "truth" ? splat("i8", i32.sub(0, value)) : splat(lane, resized(value, type, lane));
    if (!(name in frame.locals)) frame.before.push(frame.of(node, set(frame.local(name, "v128"), lanes)));
    return name;
  }

  private compute(node: Node, width: number, part: number): Code {
    const isTruth = node.type === "truth";
    const own = isLogic(node) ? this.logicWidth(node, width) : this.widthOf(node);
    if (own < width) return doubled(this.vector(node, width / 2, part >> 1), width / 2, part & 1, isTruth);
    if (own > width) {
      const [low, high] = [0, 1].map((half) => this.vector(node, 2 * width, 2 * part + half));
      return halved(low, high, 2 * width, isTruth);
    }
    if (node.kind === "call")
      return (node.operator.simd as Call["operator"]["scalar"])(
        ...node.args.map((arg) => this.vector(arg, width, part)),
      );
    if (node.kind !== "input") return byteLanes(BLOCK_BITS);
    const slots = loadPart(`array${node.operand}`, width, part);
    return isTruth ? simdSet(INTEGER_LANES[width]).on("ne", slots, splat("i8", 0)) : slots;
  }

  /** Logic works at any width. The nearest to the wanted one, among its arguments', takes the fewest conversions. */
  private logicWidth({ args }: Call, wanted: number): number {
    const widths = args.map((arg) => this.widthOf(arg));
    return Math.max(Math.min(...widths), Math.min(wanted, Math.max(...widths)));
  }

  /** The width that the node's values are born with. A comparison's is that of its operands. */
  private widthOf(node: Node): number {
    if (node.kind === "input") return this.frame.strideOf(node.operand, node.type);
    if (node.kind !== "call" || node.type !== "truth") return bytesOf(node.type);
    const known = this.widths.get(node);
    if (known) return known;
    const operand = node.args.find(({ type }) => type !== "truth");
    const width = operand ? bytesOf(operand.type) : Math.max(...node.args.map((arg) => this.widthOf(arg)));
    this.widths.set(node, width);
    return width;
  }

  /** A slot that must keep what it holds is rewritten as it was. */
  private store({ operand, value, unless }: Store): void {
    const width = this.frame.strideOf(operand, value.type);
    const keepsOthers = this.isMasked && !this.frame.indexing(operand).isFresh;
    for (const part of upTo(width)) {
      const old = loadPart(`array${operand}`, width, part);
      let lanes = this.vector(value, width, part);
      if (value.type === "truth") lanes = v128.and(lanes, splat(INTEGER_LANES[width], 1));
      if (unless) lanes = v128.bitselect(old, lanes, this.vector(unless, width, part));
      if (keepsOthers) lanes = v128.bitselect(lanes, old, this.vector(CHOSEN, width, part));
      this.add(value, storeVector(element(`array${operand}`, "position", width), lanes, part));
    }
  }

  private list({ operand, value, branches }: List): void {
    const { frame } = this;
    const [array, size, bits] = [`array${operand}`, `size${operand}`, frame.local("bits", "i32")];
    const truths = this.vector(value, 1, 0);
    const trueBits = value === TRUE ? 0xffff : i8x16.bitmask(truths);
    const findBits = set(bits, this.isMasked ? i32.and(trueBits, BLOCK_BITS) : trueBits);
    const isListed = frame.variant.shape === SHAPE.selection;
    if (branches) {
      const position = i32.add("position", lowestBit(bits));
      const row = isListed ? ["i32.load", element("chosen", position, 4)] : position;
      const append = [store("i32", element(array, size, 4), row), increase(size)];
      const eachBit = whileLoop(bits, [...append, set(bits, i32.and(bits, i32.sub(bits, 1)))]);
      this.add(value, ifElse(v128.any_true(truths), [findBits, eachBit]));
      return;
    }
    const rows = upTo(4).map((part) =>
      isListed
        ? loadPart("chosen", 4, part)
        : i32x4.add(i32x4.splat(i32.add("position", 4 * part)), vectorConstant("i32", upTo(4))),
    );
    Object.assign(frame.locals, COMPRESS_LOCALS);
    this.add(value, findBits, ...compressBlock(rows, bits, array, size));
  }

  /** In any order, each lane keeps a total of its own until the end. In row order, the lanes are taken out one by one. */
  private fold({ operand, value, operator: { scalar, simd }, identity }: Fold): void {
    const { frame } = this;
    const width = bytesOf(value.type);
    const total = `total${operand}`;
    const foldLanes = (lanes: Term) =>
      upTo(16 / width).flatMap((lane) => {
        const item = frame.local(`item${operand}`, frame.locals[total]);
        const extract = [`${SIMD_TYPE[laneOf(value.type)]}.extract_lane`, lane, codeOf(lanes)];
        return [set(item, extract), set(total, scalar(total, item))];
      });
    if (!simd) {
      for (const part of upTo(width)) this.add(value, ...foldLanes(this.vector(value, width, part)));
      return;
    }
    const totals = frame.local(`totals${operand}`, "v128");
    frame.before.push(set(totals, this.inEveryLane(identity, width)));
    const block = upTo(width).map((part) => this.vector(value, width, part));
    this.add(
      value,
      set(
        totals,
        simd(
          totals,
          block.reduce((a, b) => simd(a, b)),
        ),
      ),
    );
    frame.after.push(...foldLanes(totals));
  }
}

function isLogic(node: Node): node is Call {
  return node.kind === "call" && node.type === "truth" && node.args.every(({ type }) => type === "truth");
}
