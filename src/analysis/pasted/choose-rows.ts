/** Whose rows a part runs on. */

import { DEFAULT_TABLE, unusedName } from "../../table/names.ts";
import type { Field, Table } from "../../table/table.ts";
import type { Shape } from "../rows/infer-tables.ts";

/** Rows that were not made up: the user's own, or those that the script inserts. */
export interface Given {
  readonly name: string;
  readonly origin: "own" | "script";
  readonly table: Table;
}

export interface Choice {
  readonly shape: Shape;
  /** The name that the part's SQL reads it by. */
  readonly name: string;
  /** Absent if its rows are made. */
  readonly given?: Given;
  /** The given table is the user's, and the script has one of its name. */
  readonly hidesScript?: boolean;
  /** A table that would have served, had it these columns too. */
  readonly nearMiss?: { readonly given: Given; readonly lacks: readonly Field[] };
}

export function ownGivens(tables: Readonly<Record<string, Table>>): Given[] {
  return Object.entries(tables).map(([name, table]) => ({ name, table, origin: "own" }));
}

export function lackedBy<T extends Field>({ table }: Given, columns: readonly T[]): T[] {
  const names = new Set(table.columns.map(({ name }) => name.toLowerCase()));
  return columns.filter(({ name }) => !names.has(name.toLowerCase()));
}

/** One of several tables is known by its name. A lone one may be any that has its columns. */
export function chooseRows(shapes: readonly Shape[], givens: readonly Given[]): Choice[] {
  const taken = givens.filter(({ origin }) => origin === "own").map(({ name }) => name);
  return shapes.map((shape) => {
    const isNamed = ({ name }: Given) => name.toLowerCase() === shape.name.toLowerCase();
    const others =
      shapes.length === 1
        ? givens.filter(
            (given) => !isNamed(given) && (given.origin === "own" || shape.name === DEFAULT_TABLE),
          )
        : [];
    const [nearest] = [...givens.filter(isNamed), ...others]
      .map((given) => ({ given, lacks: lackedBy(given, shape.columns) }))
      .sort((a, b) => a.lacks.length - b.lacks.length);
    if (nearest?.lacks.length === 0) {
      const { given } = nearest;
      const hidesScript =
        given.origin === "own" &&
        givens.some(({ name, origin }) => origin === "script" && name === given.name);
      return { shape, name: given.name, given, hidesScript };
    }
    const isNear = nearest && nearest.lacks.length < shape.columns.length;
    const name = unusedName(shape.name, taken);
    taken.push(name);
    return { shape, name, nearMiss: isNear ? nearest : undefined };
  });
}
