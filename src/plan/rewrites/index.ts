import { hashJoins } from "./hash-joins.ts";
import { implyFilters } from "./imply-filters.ts";
import { inlineWith } from "./inline-with.ts";
import { orderJoins } from "./order-joins.ts";
import { outerToInner } from "./outer-to-inner.ts";
import { pruneColumns } from "./prune-columns.ts";
import { pushFilters } from "./push-filters.ts";
import { pushSubqueries } from "./push-subqueries.ts";
import type { Rewrite } from "./rewrite.ts";
import { subqueriesToJoins } from "./subqueries.ts";
import { swapSides } from "./swap-sides.ts";
import { topN } from "./top-n.ts";
import { trimSubqueries } from "./trim-subqueries.ts";

/** In order. Only the first is a must, and only for vector engines, which cannot run a subquery for each row. */
export const REWRITES: readonly Rewrite[] = [
  subqueriesToJoins,
  inlineWith,
  outerToInner,
  pushFilters,
  implyFilters,
  pushSubqueries,
  orderJoins,
  swapSides,
  hashJoins,
  trimSubqueries,
  topN,
  pruneColumns,
];
