import type { Field } from "../table/table.ts";
import { QueryError, type Span } from "../values/errors.ts";
import { closest, listOf, shorten } from "../values/wording.ts";
import type { ColumnRef } from "./expression.ts";
import { fromElsewhere, quoteName } from "./keywords.ts";
import type { Name } from "./syntax.ts";

/** An unquoted name folds to lower case; a quoted one is exact. */
export function normalize(name: Name): string {
  return name.quoted ? name.text : name.text.toLowerCase();
}

/** The columns that a query can name. */
export class Scope {
  private readonly indexOf: Map<string, number>;

  constructor(
    readonly fields: readonly Field[],
    private readonly tableName?: string,
  ) {
    this.indexOf = new Map(fields.map(({ name }, index) => [name, index]));
  }

  reference(index: number, span: Span): ColumnRef {
    const { name, type } = this.fields[index];
    return { kind: "column", index, name, type, span };
  }

  checkQualifier(table: Name | undefined): void {
    if (!table || normalize(table) === this.tableName) return;
    const advice = this.tableName
      ? `this query's table is \`${this.tableName}\``
      : "leave the table's name out";
    throw new QueryError("unknown-column", `no table \`${table.text}\`; ${advice}`, table.span);
  }

  resolve(name: Name, span: Span): ColumnRef {
    const exact = this.indexOf.get(normalize(name));
    if (exact !== undefined) return this.reference(exact, span);

    const folded = name.text.toLowerCase();
    const alike = this.fields.flatMap((field, index) => (field.name.toLowerCase() === folded ? [index] : []));
    if (alike.length === 1 && !name.quoted) return this.reference(alike[0], span);
    throw (
      fromElsewhere(name.text, name.span) ??
      new QueryError(
        "unknown-column",
        `no column \`${shorten(name.text, 60)}\`; ${this.advice(name, alike)}`,
        name.span,
      )
    );
  }

  private advice(name: Name, alike: number[]): string {
    const names = this.fields.map((field) => field.name);
    if (alike.length > 1)
      return `write ${alike.map((index) => `"${names[index]}"`).join(" or ")}, with the quotes`;
    const match = alike.length === 1 ? names[alike[0]] : closest(name.text, names);
    if (match) return `did you mean \`${quoteName(match)}\`?`;
    if (name.quoted) return `for text, use single quotes: '${shorten(name.text, 60)}'`;
    if (names.length === 0) return "there are no columns here; a query reads them with FROM t";
    return `the columns are ${listOf(names.map((known) => `\`${quoteName(known)}\``))}`;
  }
}
