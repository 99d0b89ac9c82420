/** The columns of a CREATE TABLE. */

import type { Rules } from "../../dialects/rules.ts";
import { writtenCast } from "../../values/cast-target.ts";
import { attempt, QueryError } from "../../values/errors.ts";
import {
  BIGINT,
  BOOLEAN,
  DOUBLE,
  decimal,
  INT,
  type SqlType,
  TIMESTAMP,
  VARCHAR,
} from "../../values/types.ts";
import type { ShapeColumn } from "../rows/infer-tables.ts";
import { endOfTerm, type Item, isName, textOfItems } from "./outline.ts";

export interface Declaration extends ShapeColumn {
  /** The database gives it its values: 1, 2, 3 and so on, or by some other rule. */
  readonly filledBy?: "serial" | "formula";
  /** The SQL of its DEFAULT. */
  readonly fallback?: string;
}

const CONSTRAINT = /^(CONSTRAINT|PRIMARY|FOREIGN|UNIQUE|CHECK|LIKE|EXCLUDE)$/;

/** For a type that we lack, the nearest that we have. Any other, such as UUID or JSON, is held as text. */
const NEAREST: readonly (readonly [RegExp, SqlType])[] = [
  [/^(BIGSERIAL|[UH]\w*INT|INT64|BIGINT)/, BIGINT],
  [/^(\w*SERIAL|\w*INT(EGER)?\d*\b)/, INT],
  [/^(FLOAT|DOUBLE|REAL)/, DOUBLE],
  [/^(NUMBER|MONEY|NUMERIC|DECIMAL)/, decimal(18, 4)],
  [/^(TIMESTAMP|DATETIME)/, TIMESTAMP],
  [/^BIT\b/, BOOLEAN],
];

export function declarationsIn(
  text: string,
  list: readonly (readonly Item[])[],
  rules: Rules,
): Declaration[] {
  return list.flatMap((items): Declaration[] => {
    const [name, type, size] = items;
    const isIndex =
      /^(KEY|INDEX)$/.test(name?.keyword) &&
      (type?.kind === "group" || /[a-z]/i.test(size?.keyword === "(" ? textOfItems(text, [size]) : ""));
    if (!isName(name) || !isName(type) || CONSTRAINT.test(name.keyword) || isIndex) return [];
    const words = items.map(({ keyword }) => keyword).join(" ");
    const fallback = items.findIndex(({ keyword }) => keyword === "DEFAULT") + 1;
    const sign = Number(items[fallback]?.keyword === "-");
    return [
      {
        name: name.kind === "name" ? name.text : name.text.toLowerCase(),
        type: typeOf(
          type.text + (size?.keyword === "(" ? textOfItems(text, [size]).replace(/\s/g, "") : ""),
          rules,
        ),
        isRequired: /NOT NULL|PRIMARY KEY/.test(words),
        filledBy: fillerIn(words),
        fallback:
          fallback > 0 && items[fallback + sign]
            ? textOfItems(text, items.slice(fallback, endOfTerm(items, fallback + sign)))
            : undefined,
      },
    ];
  });
}

function fillerIn(words: string): Declaration["filledBy"] {
  if (/\b(AS|IDENTITY|NEXTVAL) \(/.test(words)) return "formula";
  return /SERIAL\b|AUTO_?INCREMENT|IDENTITY/.test(words) ? "serial" : undefined;
}

function typeOf(written: string, rules: Rules): SqlType {
  const cast = attempt(() => writtenCast(VARCHAR, written, rules, false));
  if (!(cast instanceof QueryError)) return cast.returns;
  return NEAREST.find(([pattern]) => pattern.test(written.toUpperCase()))?.[1] ?? VARCHAR;
}
