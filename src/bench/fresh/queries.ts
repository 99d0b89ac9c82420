/** Queries that nobody tuned for. A seed, a kind and a number give one, whichever others are drawn. */
import { DIALECTS } from "../../dialects/index.ts";
import { type DialectId, query } from "../../index.ts";
import type { Table } from "../../table/table.ts";
import { attempt } from "../../values/errors.ts";
import { Expressions, type ValueFamily } from "./expressions.ts";
import { Random } from "./random.ts";
import { drawTables, SCHEMA } from "./tables.ts";

export const KINDS = ["filter", "expression", "grouping", "join", "sort", "top-n"] as const;
export type Kind = (typeof KINDS)[number];

export interface BenchQuery {
  readonly name: string;
  readonly kind: Kind | "own" | "tpch";
  readonly dialect: DialectId;
  readonly sql: string;
  /** The result's columns whose order SQL promises. */
  readonly sortedColumns: readonly number[];
}

type Drawn = Pick<BenchQuery, "sql"> & Partial<Pick<BenchQuery, "sortedColumns">>;

const SAMPLE_SIZE = 20_000;
const SAMPLE_ROWS = 50;
/** Below this, a sum over any table or join here fits in a BIGINT. */
const LARGEST_ADDEND = 2 ** 38;

const FEW_GROUPS = ["status", "tier", "paid", "qty", "city", "shop", "year(sold)", "month(due)"];
const MANY_GROUPS = ["customer", "account", "sku", "views", "sold", "price", "url", "note", "bytes % 100000"];

const JOINS = [
  { table: "shops", ours: "shop", theirs: "s_id", label: "s_region" },
  { table: "customers", ours: "customer", theirs: "c_id", label: "c_segment" },
  { table: "products", ours: "sku", theirs: "p_sku", label: "p_brand" },
  { table: "events", ours: "account", theirs: "e_account", label: "e_tier" },
];

const distinct = (items: readonly string[]) => [...new Set(items)];
const list = (items: readonly string[]) => distinct(items).join(", ");

class Queries {
  private readonly sales: Expressions;

  constructor(
    private readonly random: Random,
    private readonly samples: Readonly<Record<string, Table>>,
    private readonly dialect: DialectId,
  ) {
    this.sales = this.over("t");
  }

  private over(table: string): Expressions {
    const sample = (sql: string) =>
      query(this.samples, `SELECT ${sql} FROM ${table} LIMIT ${SAMPLE_ROWS}`, {
        engine: "row",
        dialect: this.dialect,
      })
        .toText()
        .flatMap(([value]) => value ?? []);
    const answerTo = (sql: string) =>
      attempt(
        () => query(this.samples, `SELECT ${sql}`, { engine: "row", dialect: this.dialect }).toText()[0][0],
      );
    return new Expressions(this.random, {
      columns: SCHEMA[table].columns,
      sample,
      wholeDivision: answerTo("1 / 2") === "0" ? "/" : "DIV",
      addsDays: answerTo("DATE '2024-02-28' + 1") === "2024-02-29",
    });
  }

  private aggregate(source: Expressions, depth: number, family: ValueFamily = source.family()): string {
    const { sql, bound } = source.value(family, depth);
    const names = ["min", "max"];
    if (family === "double" || bound < LARGEST_ADDEND) names.push("sum", "sum", "sum");
    // The dialects round an average of DECIMALs each in its own way.
    if (family === "double" || (family === "integer" && bound < LARGEST_ADDEND)) names.push("avg");
    return `${this.random.pick(names)}(${sql})`;
  }

  private anyColumn(source = this.sales): string {
    return source.column(source.family()).sql;
  }

  private sometimesWhere(): string {
    return this.random.oneIn(3) ? ` WHERE ${this.sales.condition(0)}` : "";
  }

  filter(): Drawn {
    const outputs = this.random.either(
      () => "count(*)",
      () => `count(*), ${this.aggregate(this.sales, 0)}`,
      () => list(this.random.several(1, 3, () => this.anyColumn())),
    );
    return { sql: `SELECT ${outputs} FROM t WHERE ${this.sales.condition(this.random.between(1, 2))}` };
  }

  expression(): Drawn {
    const { random, sales } = this;
    const depth = random.between(1, 3);
    const output = random.oneIn(2) ? sales.value(sales.family(), depth).sql : this.aggregate(sales, depth);
    return { sql: `SELECT ${output} FROM t` };
  }

  grouping(): Drawn {
    const { random, sales } = this;
    const first = random.pick(random.oneIn(2) ? FEW_GROUPS : MANY_GROUPS);
    const keys = list([first, ...random.several(0, random.pick([0, 1, 2]), () => random.pick(FEW_GROUPS))]);
    const source = `FROM t${this.sometimesWhere()}`;
    if (random.oneIn(10)) return { sql: `SELECT DISTINCT ${keys} ${source}` };
    const aggregates = random.several(1, 3, () => {
      if (random.oneIn(12)) return `count(DISTINCT ${this.anyColumn()})`;
      return random.oneIn(4) ? "count(*)" : this.aggregate(sales, random.pick([0, 0, 1]));
    });
    const grouped = `${source} GROUP BY ${keys}`;
    if (!random.oneIn(3)) return { sql: `SELECT ${keys}, ${list(aggregates)} ${grouped}` };
    const named = aggregates.map((aggregate, index) => `${aggregate} AS a${index}`);
    const largest = aggregates.map((_, index) => `max(a${index})`);
    return { sql: `SELECT count(*), ${list(largest)} FROM (SELECT ${list(named)} ${grouped}) AS g` };
  }

  join(): Drawn {
    const { random, sales } = this;
    const { table, ours, theirs, label } = random.pick(JOINS);
    const other = this.over(table);
    const secondKey = table === "events" && random.oneIn(3) ? " AND tier = e_tier" : "";
    const on = `${ours} = ${theirs}${secondKey}`;
    const totals = `count(*), ${this.aggregate(sales, 0)}`;
    if (random.oneIn(4)) {
      const test = random.pick([
        `${ours} IN (SELECT ${theirs} FROM ${table} WHERE ${other.test(0)})`,
        `${random.pick(["", "NOT "])}EXISTS (SELECT 1 FROM ${table} WHERE ${on} AND ${other.test(0)})`,
      ]);
      return { sql: `SELECT ${totals} FROM t WHERE ${test}` };
    }
    const kind = random.pick(["JOIN", "JOIN", "JOIN", "LEFT JOIN", "LEFT JOIN", "RIGHT JOIN", "FULL JOIN"]);
    const sides = random.oneIn(4) ? `${table} ${kind} t` : `t ${kind} ${table}`;
    const third = random.pick(JOINS.filter((join) => join.table !== table));
    const further = random.oneIn(4) ? ` JOIN ${third.table} ON ${third.ours} = ${third.theirs}` : "";
    const where = random.oneIn(3) ? ` WHERE ${other.test(0)}` : this.sometimesWhere();
    const source = `FROM ${sides} ON ${on}${further}${where}`;
    const sql = random.either(
      () => `SELECT ${totals}, ${this.aggregate(other, 0)} ${source}`,
      () => `SELECT ${label}, ${totals} ${source} GROUP BY ${label}`,
      () => `SELECT id, ${this.anyColumn()}, ${this.anyColumn(other)} ${source}`,
    );
    return { sql };
  }

  /** Databases break ties differently, so the rows that a LIMIT keeps are told apart by `id` or not at all. */
  private ordered(limit: string): Drawn {
    const { random, sales } = this;
    const drawKey = () => {
      if (random.oneIn(6)) return random.pick(["account", "sku", "seen", "shop"]);
      const family = sales.family();
      // A last digit that is rounded differently would change the order.
      return sales.value(family, family !== "double" && random.oneIn(6) ? 1 : 0).sql;
    };
    const payload = random.several(0, 2, () => this.anyColumn());
    const keys = distinct(random.several(1, random.pick([1, 2, 3]), drawKey));
    if (limit && payload.length > 0) keys.push("id");
    const order = keys.map(
      (key) => `${key}${random.pick(["", " DESC"])} NULLS ${random.pick(["FIRST", "LAST", "LAST"])}`,
    );
    const sql = `SELECT ${list([...keys, ...payload])} FROM t${this.sometimesWhere()} ORDER BY ${list(order)}${limit}`;
    return { sql, sortedColumns: [...keys.keys()] };
  }

  sort(): Drawn {
    return this.ordered("");
  }

  "top-n"(): Drawn {
    const offset = this.random.oneIn(5) ? ` OFFSET ${this.random.between(1, 200)}` : "";
    return this.ordered(` LIMIT ${this.random.pick([1, 5, 10, 10, 20, 100, 100, 1000, 10_000])}${offset}`);
  }
}

/** `count` of each kind. They take the dialects in turn, unless one is given. */
export function drawQueries(
  seed: number,
  kinds: readonly Kind[],
  count: number,
  only?: DialectId,
): BenchQuery[] {
  const samples = drawTables(seed, SAMPLE_SIZE, () => true);
  const dialects = Object.values(DIALECTS);
  return kinds.flatMap((kind) =>
    Array.from({ length: count }, (_, index) => {
      const name = `${kind} ${index + 1}`;
      const dialect = only ?? dialects[(seed + index) % dialects.length].id;
      const drawn = new Queries(new Random(`${name} of ${seed}`), samples, dialect)[kind]();
      return { name, kind, dialect, sortedColumns: [], ...drawn };
    }),
  );
}
