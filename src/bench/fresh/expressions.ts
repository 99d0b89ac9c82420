/**
 * Random expressions that mean the same in every dialect, and never fail. Each number carries a bound, so
 * that checked arithmetic is run but does not overflow. Constants are values that a sample really takes.
 */
import type { Random } from "./random.ts";
import type { ColumnSpec, Family } from "./tables.ts";

export interface Term {
  readonly sql: string;
  /** No value is further from zero. It is kept for integers and decimals. */
  readonly bound: number;
  readonly is32Bit?: boolean;
}

const VALUE_FAMILIES = ["integer", "double", "decimal", "date", "text"] as const;
export type ValueFamily = (typeof VALUE_FAMILIES)[number];

interface Vocabulary {
  readonly columns: Readonly<Record<string, ColumnSpec>>;
  /** The values other than NULL that an expression takes on some rows, as text. */
  readonly sample: (sql: string) => readonly string[];
  /** The dialect's operator that divides integers and drops the fraction. */
  readonly wholeDivision: string;
  /** Whether the dialect adds a plain number of days to a date. */
  readonly addsDays: boolean;
}

/** Arquero has only doubles, which hold integers up to here. */
const LARGEST_INTEGER = 2 ** 52;
const COMPARISONS = ["<", "<=", ">", ">="];

const term = (sql: string, bound = Infinity, is32Bit = false): Term => ({ sql, bound, is32Bit });
const quoted = (text: string) => `'${text}'`;

export class Expressions {
  constructor(
    private readonly random: Random,
    private readonly vocabulary: Vocabulary,
  ) {}

  private namesOf(family: Family): string[] {
    const { columns } = this.vocabulary;
    return Object.keys(columns).filter((name) => columns[name].family === family);
  }

  /** One that some column has. Integers and text come up twice as often. */
  family(): ValueFamily {
    const families = [...VALUE_FAMILIES, "integer", "text"] as const;
    return this.random.pick(families.filter((family) => this.namesOf(family).length > 0));
  }

  column(family: Family): Term {
    const name = this.random.pick(this.namesOf(family));
    const { bound, is32Bit } = this.vocabulary.columns[name];
    return term(name, bound, is32Bit);
  }

  /** Above depth 0 it may read any column of `t`. */
  value(family: ValueFamily, depth: number): Term {
    if (depth <= 0) return this.column(family);
    return this.random.oneIn(4) ? this.conditional(family, depth - 1) : this[family](depth - 1);
  }

  /** An operand is often shallower than it may be. */
  private operand(family: ValueFamily, depth: number): Term {
    return this.value(family, this.random.between(0, depth));
  }

  private sampled({ sql }: Term): string {
    return this.random.pick(this.vocabulary.sample(sql)) ?? "";
  }

  private constant(family: ValueFamily, like: Term): string {
    const value = this.sampled(like);
    if (family === "text") return quoted(value);
    if (family === "date") return `DATE ${quoted(value.slice(0, 10) || "2020-01-01")}`;
    if (family === "double") return String(Number(Number(value).toPrecision(3)));
    // Quarters are exact whether the dialect reads them as DOUBLEs or as DECIMALs.
    return String(Math.round(4 * Number(value)) / 4);
  }

  private conditional(family: ValueFamily, depth: number): Term {
    const { random } = this;
    const results = random.several(2, 3, () => this.operand(family, depth));
    const [first, ...others] = results.map(({ sql }) => sql);
    const otherwise = random.oneIn(4) ? "" : ` ELSE ${first}`;
    const sql = random.either(
      () => `COALESCE(${[first, ...others].join(", ")})`,
      () =>
        `CASE ${others.map((result) => `WHEN ${this.condition(depth)} THEN ${result}`).join(" ")}${otherwise} END`,
      () => `CASE WHEN ${this.condition(depth)} THEN ${others[0]} ELSE ${first} END`,
      () =>
        `CASE tier ${others.map((result, tier) => `WHEN ${tier} THEN ${result}`).join(" ")}${otherwise} END`,
    );
    return term(
      sql,
      Math.max(...results.map(({ bound }) => bound)),
      results.some(({ is32Bit }) => is32Bit),
    );
  }

  /** A division whose zero divisor is kept from it, in one of the ways that people write that. */
  private guarded(divide: (divisor: string) => string): string {
    const divisor = this.random.pick(["tier", "qty", "delta"]);
    return this.random.pick([
      `CASE WHEN ${divisor} <> 0 THEN ${divide(divisor)} ELSE -1 END`,
      `CASE WHEN ${divisor} = 0 THEN -1 ELSE ${divide(divisor)} END`,
      `CASE WHEN ${divisor} > 0 THEN ${divide(divisor)} END`,
      `(${divide(`NULLIF(${divisor}, 0)`)})`,
    ]);
  }

  private integer(depth: number): Term {
    const { random } = this;
    const a = this.operand("integer", depth);
    const small = random.between(2, random.pick([10, 1000]));
    const arithmetic = () => {
      const b = random.oneIn(3) ? term(String(small), small, true) : this.operand("integer", depth);
      const operator = random.pick(a.bound * b.bound < LARGEST_INTEGER / 16 ? ["+", "-", "*"] : ["+", "-"]);
      const bound = operator === "*" ? a.bound * b.bound : a.bound + b.bound;
      const is32Bit = a.is32Bit && b.is32Bit;
      if (is32Bit && bound >= 2 ** 31) return term(`(CAST(${a.sql} AS BIGINT) ${operator} ${b.sql})`, bound);
      return term(`(${a.sql} ${operator} ${b.sql})`, bound, is32Bit);
    };
    const divide = random.pick([this.vocabulary.wholeDivision, "%"]);
    const text = () => this.operand("text", depth);
    return random.either(
      arithmetic,
      arithmetic,
      arithmetic,
      () => ({ ...a, sql: `(${a.sql} ${divide} ${small})` }),
      () => ({ ...a, sql: this.guarded((divisor) => `${a.sql} ${divide} ${divisor}`) }),
      () => ({ ...a, sql: `abs(${a.sql})` }),
      () => term(`length(${text().sql})`, 1000, true),
      () => term(`${random.pick(["year", "month", "day"])}(${this.operand("date", depth).sql})`, 3000, true),
      () =>
        random.either(
          () => term("CAST(digits AS BIGINT)", 10 ** 8),
          () => term("hour(seen)", 24, true),
          () => term(`CAST(floor(${this.column("double").sql} * ${small}) AS BIGINT)`, 1000 * small),
          () => term(`${random.pick(["greatest", "least"])}(qty, tier * ${small})`, 50 * small),
          () => {
            const whole = text();
            return term(`strpos(${whole.sql}, ${quoted(this.piece(whole))})`, 1000, true);
          },
        ),
    );
  }

  private double(depth: number): Term {
    const { random } = this;
    const a = this.operand("double", depth).sql;
    const operator = random.pick(["+", "-", "*"]);
    const exact = () => this.operand(random.pick(["integer", "decimal"] as const), depth).sql;
    const sql = random.either(
      () => `(${a} ${operator} ${this.operand("double", depth).sql})`,
      () => `(${a} * ${random.between(1, 99) / 8} ${operator} ${this.operand("double", depth).sql})`,
      () => `(${a} ${operator} CAST(${exact()} AS DOUBLE))`,
      () => this.guarded((divisor) => `${a} / ${divisor}`),
      () =>
        random.pick([
          `abs(${a})`,
          `sqrt(abs(${a}))`,
          `ln(abs(${a}) + 1)`,
          `(floor(${this.column("double").sql} * 10) / 10)`,
        ]),
    );
    return term(sql);
  }

  /** Only a column is multiplied, so that no dialect runs out of digits. */
  private decimal(depth: number): Term {
    const { random } = this;
    const [a, b] = [this.operand("decimal", depth), this.operand("decimal", depth)];
    const column = this.column("decimal");
    return random.either(
      () => term(`(${a.sql} ${random.pick(["+", "-"])} ${b.sql})`, a.bound + b.bound),
      () => term(`(${column.sql} * (1 ${random.pick(["+", "-"])} rate))`, 2 * column.bound),
      () => term(`(${column.sql} * qty)`, 50 * column.bound),
      () => term(random.pick([`abs(${a.sql})`, `round(${a.sql}, 1)`]), a.bound + 1),
      () => term(`(${a.sql} + CAST(views AS DECIMAL(12,2)))`, a.bound + 10 ** 6),
    );
  }

  private date(depth: number): Term {
    const a = this.operand("date", depth).sql;
    const days = this.random.between(1, 90);
    const choices = [
      this.vocabulary.addsDays ? `(${a} + ${days})` : `CAST(${a} + INTERVAL '${days}' DAY AS DATE)`,
      `CAST(${a} + INTERVAL '${this.random.between(1, 11)}' MONTH AS DATE)`,
      `CAST(date_trunc('month', ${a}) AS DATE)`,
      "CAST(seen AS DATE)",
    ];
    return term(this.random.pick(choices));
  }

  private text(depth: number): Term {
    const { random } = this;
    const a = this.operand("text", depth);
    const count = random.between(2, 14);
    const sql = random.either(
      () => `${random.pick(["upper", "lower"])}(${a.sql})`,
      () => `substr(${a.sql}, ${random.between(1, 9)}, ${count})`,
      () => `${random.pick(["left", "right"])}(${a.sql}, ${count})`,
      () => `(${a.sql} || ${random.oneIn(2) ? "'-' || " : ""}${this.operand("text", depth).sql})`,
      () => `CAST(${this.operand("integer", depth).sql} AS VARCHAR)`,
      () => random.pick([`trim(${a.sql})`, `replace(${a.sql}, ${quoted(this.piece(a))}, '_')`]),
    );
    return term(sql);
  }

  /** A few characters that some row has. */
  private piece(text: Term, place: "start" | "end" | "anywhere" = "anywhere"): string {
    const value = this.sampled(text).replace(/[%_]/g, "") || "a";
    const length = Math.min(value.length, this.random.between(2, 5));
    const last = value.length - length;
    const start = { start: 0, end: last, anywhere: this.random.between(0, last) }[place];
    return value.slice(start, start + length);
  }

  private like(text: Term): string {
    const pattern = this.random.either(
      () => `%${this.piece(text)}%`,
      () => `${this.piece(text, "start")}%`,
      () => `%${this.piece(text, "end")}`,
      () => `%${this.piece(text).slice(0, 2)}%${this.piece(text).slice(0, 3)}%`,
      () => `%${this.piece(text).replace(/(?<=^.)./, "_")}%`,
    );
    return `${text.sql} ${this.random.pick(["LIKE", "LIKE", "NOT LIKE", "ILIKE"])} ${quoted(pattern)}`;
  }

  /** One test of one value. */
  test(depth: number): string {
    const { random } = this;
    const family = this.family();
    const a = this.operand(family, depth);
    const constant = () => this.constant(family, a);
    const compared = () => `${a.sql} ${random.pick(COMPARISONS)} ${constant()}`;
    const between = () => {
      const ends = [constant(), constant()];
      ends.sort((low, high) => Number(low) - Number(high) || (low < high ? -1 : 1));
      return `${a.sql} BETWEEN ${ends.join(" AND ")}`;
    };
    const listed = () => {
      const items = new Set(random.several(2, random.pick([4, 12]), constant));
      return `${a.sql} ${random.oneIn(4) ? "NOT IN" : "IN"} (${[...items].join(", ")})`;
    };
    const equal = () => `${a.sql} ${random.pick(["=", "<>"])} ${constant()}`;
    const paired = () => {
      const b = this.operand(family, depth);
      return b.sql === a.sql ? compared() : `${a.sql} ${random.pick(COMPARISONS)} ${b.sql}`;
    };
    if (family === "text")
      return random.either(
        compared,
        listed,
        equal,
        () => this.like(a),
        () => this.like(a),
      );
    if (family === "integer") return random.either(compared, compared, between, listed, equal, paired);
    return random.either(compared, compared, between, paired);
  }

  condition(depth: number): string {
    const { random } = this;
    if (depth <= 0) {
      const ofNulls = [
        `${random.pick(["views", "city", "price"])} IS ${random.pick(["", "NOT "])}NULL`,
        "paid",
      ];
      return random.oneIn(10) ? random.pick(ofNulls) : this.test(0);
    }
    const joined = (operator: string) =>
      `(${random.several(2, 3, () => this.condition(random.below(depth))).join(` ${operator} `)})`;
    return random.either(
      () => this.test(depth),
      () => this.test(depth),
      () => joined("AND"),
      () => `${random.oneIn(3) ? "NOT " : ""}${joined("OR")}`,
    );
  }
}
