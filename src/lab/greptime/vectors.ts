/** GreptimeDB's four kinds of vector. They never change; every operation makes a new one. */
import { type Cell, parseCell, whyNot } from "../../table/cell.ts";
import { constantVector, type Vector, valueReader, vectorOf } from "../../table/vector.ts";
import { QueryError } from "../../values/errors.ts";
import { asBigint, asInt } from "../../values/text-form.ts";
import { type Datum, INT, NULL, type Value } from "../../values/types.ts";
import { upTo } from "../strips.ts";
import { type DataType, parseDataType, parseTicks, valueText } from "./data-type.ts";

export type GreptimeVector = FlatVector | ConstantVector | NullVector | DictionaryVector;

export abstract class BaseVector {
  abstract readonly length: number;
  abstract readonly type: DataType;

  /** What each row reads as. */
  abstract toValues(): Value[];

  toText(): (string | null)[] {
    return this.toValues().map((value) => valueText(value, this.type));
  }
}

/** One slot and one validity bit per row. */
export class FlatVector extends BaseVector {
  readonly kind = "flat";

  constructor(
    readonly data: Vector,
    readonly length: number,
  ) {
    super();
  }

  /** `FlatVector.of("BIGINT", [7, null, 9])`. For a date or a timestamp, a number is a raw count. */
  static of(type: string, cells: readonly Cell[]): FlatVector {
    const dataType = parseDataType(type);
    const values = cells.map((cell) => valueOfCell(cell, dataType));
    return new FlatVector(vectorOf(dataType, values), cells.length);
  }

  get type(): DataType {
    return this.data.type;
  }

  toValues(): Value[] {
    return upTo(this.length).map(valueReader(this.data));
  }
}

/** One value, which may be null, and a length. */
export class ConstantVector extends BaseVector {
  readonly kind = "constant";

  constructor(
    readonly type: DataType,
    readonly value: Value,
    readonly length: number,
  ) {
    super();
  }

  static of(type: string, cell: Cell, length: number): ConstantVector {
    const dataType = parseDataType(type);
    return new ConstantVector(dataType, valueOfCell(cell, dataType), length);
  }

  get data(): Vector {
    return constantVector(this.type, this.value);
  }

  toValues(): Value[] {
    return new Array(this.length).fill(this.value);
  }
}

/** Only a length. */
export class NullVector extends BaseVector {
  readonly kind = "null";
  readonly type: DataType = NULL;

  constructor(readonly length: number) {
    super();
  }

  toValues(): Value[] {
    return new Array(this.length).fill(null);
  }
}

/** Each row is a key into `values`. */
export class DictionaryVector extends BaseVector {
  readonly kind = "dictionary";

  constructor(
    readonly keys: FlatVector,
    readonly values: FlatVector,
    /** What rows read. It differs from `values` only after a cast as upstream implements it. */
    readonly items = values,
  ) {
    super();
  }

  static of(type: string, keys: readonly (number | null)[], cells: readonly Cell[]): DictionaryVector {
    const stray = keys.find((key) => key !== null && !(key in cells));
    if (stray !== undefined)
      throw new QueryError("argument", `the key ${stray} is outside a dictionary of length ${cells.length}`);
    return new DictionaryVector(new FlatVector(vectorOf(INT, keys), keys.length), FlatVector.of(type, cells));
  }

  get length(): number {
    return this.keys.length;
  }

  get type(): DataType {
    return this.values.type;
  }

  toValues(): Value[] {
    return this.lookUp(this.items.toValues());
  }

  override toText(): (string | null)[] {
    return this.lookUp(this.items.toText());
  }

  private lookUp<T>(entries: readonly T[]): (T | null)[] {
    return this.keys.toValues().map((key) => (key === null ? null : entries[key as number]));
  }
}

function valueOfCell(cell: Cell, type: DataType): Value {
  if (cell === null || cell === undefined) return null;
  const datum = datumOfCell(cell, type);
  if (datum === undefined) throw new QueryError("cast", whyNot(cell, type));
  return datum;
}

function datumOfCell(cell: NonNullable<Cell>, type: DataType): Datum | undefined {
  const isCount = typeof cell === "bigint" || Number.isSafeInteger(cell);
  if (isCount && type.kind === "DATE") return asInt(Number(cell));
  if (type.kind !== "TIMESTAMP") return parseCell(cell, type);
  if (isCount) return asBigint(BigInt(cell as number));
  return parseTicks(cell instanceof Date ? cell.toJSON() : String(cell), type);
}
