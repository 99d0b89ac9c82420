import { ColumnVector, HiveException } from "./column-vector.ts";

/** The column of a bare NULL. It has flags and `isNull`, and no values. */
export class VoidColumnVector extends ColumnVector {
  readonly type = "VOID";
  readonly className = "VoidColumnVector";

  flatten(): never {
    return this.refuse();
  }

  override setElement(): never {
    return this.refuse();
  }

  copySelected(): never {
    return this.refuse();
  }

  override stringifyValue(): never {
    return this.refuse();
  }

  protected copyElement(): never {
    return this.refuse();
  }

  protected format(): never {
    return this.refuse();
  }

  private refuse(): never {
    throw new HiveException("UnsupportedOperationException", "a VoidColumnVector has no values");
  }
}
