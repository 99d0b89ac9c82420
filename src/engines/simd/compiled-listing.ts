/** Links a compiled loop's WebAssembly to its SQL. */

import type { Translation } from "../../kernels/compiler/expression.ts";
import type { Node } from "../../kernels/compiler/ir.ts";
import { printLoop } from "../../kernels/compiler/listing.ts";
import type { Loop } from "../../kernels/compiler/loop.ts";
import { type Expr, isSameOperand } from "../../sql/expression.ts";
import { printWritten, sqlLayout } from "../../sql/print.ts";
import type { Listing, ListingPiece } from "../../trace/listing.ts";

export function listingOf(
  written: Expr,
  { parts, inputs }: Translation,
  { program, latest }: Loop,
): Listing | undefined {
  const coloured = parts.filter(
    ([expr], index) =>
      expr.kind !== "literal" && !parts.slice(0, index).some(([other]) => isSameOperand(other, expr)),
  );
  // A node belongs to the innermost part that needs it. What is left, such as a store, belongs to the whole.
  const owners = new Map<number | undefined, number>();
  const seen = new Set<Node>();
  const claim = (node: Node, part: number) => {
    if (seen.has(node)) return;
    seen.add(node);
    if (!owners.has(program.ids.get(node))) owners.set(program.ids.get(node), part);
    if ("args" in node) for (const arg of node.args) claim(arg, part);
  };
  for (const [part, [, { value, isNull, isFalse }]] of coloured.entries())
    for (const node of [value, isNull, isFalse ?? value]) claim(node, part);
  owners.delete(undefined);

  const partOf = (expr: Expr) => coloured.findIndex(([other]) => isSameOperand(other, expr));
  const whole = partOf(written) >= 0 ? partOf(written) : coloured.length - 1;
  const piecesOf = (expr: Expr, outer: number): ListingPiece[] => {
    const part = partOf(expr) >= 0 ? partOf(expr) : outer;
    if (inputs.includes(expr)) return [{ text: printWritten(expr), part }];
    return sqlLayout(expr).flatMap((piece) => {
      if (typeof piece === "string") return [{ text: piece, part }];
      return piece.kind === "marked" ? [{ text: piece.text, part }] : piecesOf(piece, part);
    });
  };
  const ownerOf = (node: Node) => Math.min(whole, owners.get(program.ids.get(node)) ?? whole);
  return (
    latest && {
      sql: piecesOf(written, whole).filter(({ text }) => text !== ""),
      lines: printLoop(program, latest).map(({ node, ...line }) =>
        node ? { ...line, part: ownerOf(node) } : line,
      ),
    }
  );
}
