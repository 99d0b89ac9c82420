import { MANY_ROWS, sizerOf } from "../sizes.ts";
import { bottomUp, type Rewrite } from "./rewrite.ts";

const MIRRORED = { left: "right", right: "left", full: "full" } as const;

export const swapSides: Rewrite = {
  id: "swapSides",
  label: "store the smaller side",
  explanation:
    "Storing a row costs more than streaming it. A LEFT JOIN is a RIGHT JOIN with its sides swapped, so an outer join too can store its smaller side.",
  apply(root, { statement }) {
    const size = sizerOf(statement);
    return bottomUp(root, (node) => {
      if (node.kind !== "join") return node;
      const { type, left, right } = node;
      if (type !== "left" && type !== "right" && type !== "full") return node;
      const isLopsided = size(right).rows >= Math.max(MANY_ROWS, 2 * size(left).rows);
      return isLopsided ? { ...node, type: MIRRORED[type], left: right, right: left } : node;
    });
  },
};
