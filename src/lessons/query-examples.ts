/** Examples of whole queries: groups, joins, subqueries and sorts. */
import type { Example } from "./example.ts";

const SALES = [
  { name: "id", type: "BIGINT", values: [1, 2, 3, 4, 5, 6, 7, 8] },
  { name: "qty", type: "BIGINT", values: [4, 12, null, 30, 7, 0, 18, 25] },
  { name: "region", type: "VARCHAR", values: ["eu", "us", "eu", null, "us", "eu", "ap", "us"] },
];

const SHOP = {
  orders: [
    { name: "id", type: "BIGINT", values: [1, 2, 3, 4, 5, 6] },
    { name: "buyer", type: "BIGINT", values: [20, 10, 20, null, 50, 20] },
    { name: "amount", type: "BIGINT", values: [15, 80, 40, 25, 60, 5] },
  ],
  customers: [
    { name: "id", type: "BIGINT", values: [10, 20, 30, 40] },
    { name: "name", type: "VARCHAR", values: ["Ada", "Bo", "Cy", "Di"] },
  ],
};

export const PRICING_SUMMARY = `SELECT l_returnflag, l_linestatus,
  sum(l_quantity) AS units,
  sum(l_extendedprice * (1 - l_discount)) AS net,
  count(*) AS lines
FROM lineitem
WHERE l_shipdate < DATE '1998-09-01'
GROUP BY ALL
ORDER BY ALL`;

const whole = { group: "Groups, joins and sorting", engine: "simd" };
const tpch = { group: "On the TPC-H sample", engine: "simd", columns: "tpch" } as const;

export const QUERY_EXAMPLES: readonly Example[] = [
  {
    ...whole,
    title: "GROUP BY in a hash table",
    summary: "Every row claims a slot at once. The one that collides goes round again, alone.",
    columns: SALES,
    sql: "SELECT region, sum(qty) AS total\nFROM t\nWHERE qty > 0\nGROUP BY region\nORDER BY total DESC",
    opensAt: { op: "compare" },
  },
  {
    ...whole,
    title: "A hash join",
    summary:
      "The smaller table is stored by its key, and the larger one streams past it. A NULL key matches nothing.",
    columns: SHOP,
    sql: "SELECT c.name, o.amount\nFROM orders o\nJOIN customers c ON c.id = o.buyer",
    opensAt: { op: "compare" },
  },
  {
    ...whole,
    title: "LEFT JOIN: chains and padding",
    summary: "One customer follows a chain of three orders. Two have none, and are padded with NULLs.",
    columns: SHOP,
    sql: "SELECT c.name, o.amount\nFROM customers c\nLEFT JOIN orders o ON o.buyer = c.id",
    opensAt: { op: "followChains" },
  },
  {
    ...whole,
    title: "NOT IN meets a NULL",
    summary: "One order has no buyer, so no customer is ever known to be missing from them.",
    columns: SHOP,
    sql: "SELECT name\nFROM customers\nWHERE id NOT IN (SELECT buyer FROM orders)",
    opensAt: { op: "nullMark" },
  },
  {
    ...whole,
    title: "A WHERE that undoes a LEFT JOIN",
    summary: "The join keeps every customer, and then `amount > 20` drops the padded ones again.",
    columns: SHOP,
    sql: "SELECT c.name, o.amount\nFROM customers c\nLEFT JOIN orders o ON o.buyer = c.id\nWHERE o.amount > 20",
    opensAt: { op: "pad" },
  },
  {
    ...whole,
    title: "Top 2 without sorting everything",
    summary:
      "The first batch leaves its best two. In the next, a row that cannot beat them is dropped on arrival.",
    columns: SALES,
    sql: "SELECT id, qty\nFROM t\nORDER BY qty DESC NULLS LAST\nLIMIT 2",
    batchSize: 4,
    opensAt: { op: "beat", batch: 1 },
  },
  {
    ...tpch,
    title: "A pricing summary",
    summary: "Like Q1: one scan, some arithmetic, and a few groups that every row finds again.",
    sql: PRICING_SUMMARY,
    opensAt: { op: "update" },
  },
  {
    ...tpch,
    title: "What the discounts cost",
    summary: "Like Q6: three conditions narrow the rows, and one sum takes what is left.",
    sql: `SELECT sum(l_extendedprice * l_discount) AS given_away
FROM lineitem
WHERE l_shipdate < DATE '1993-01-01' + INTERVAL '4' YEAR
  AND l_discount BETWEEN 0.02 AND 0.09
  AND l_quantity < 40`,
    opensAt: { op: "funnel" },
  },
  {
    ...tpch,
    title: "The largest orders",
    summary: "Like Q3: two joins, a grouping and a top-N, in five pipelines.",
    sql: `SELECT c_name, o_orderkey,
  sum(l_extendedprice) AS worth
FROM customer, orders, lineitem
WHERE c_custkey = o_custkey
  AND o_orderkey = l_orderkey
  AND o_orderdate < DATE '1997-01-01'
GROUP BY c_name, o_orderkey
ORDER BY worth DESC
LIMIT 3`,
    opensAt: { op: "orderJoins" },
  },
  {
    ...tpch,
    title: "Below the part's average",
    summary:
      "Like Q17: a subquery that seems to run for each row runs once, grouped by part, and is joined back.",
    sql: `SELECT count(*) AS small_lines
FROM lineitem a
WHERE l_quantity < (
  SELECT avg(l_quantity) FROM lineitem b
  WHERE b.l_partkey = a.l_partkey)`,
    opensAt: { op: "subqueriesToJoins" },
  },
];
