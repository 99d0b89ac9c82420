import { merge } from "../../kernels/move.ts";
import { constantVector, type Vector } from "../../table/vector.ts";
import type { SqlType } from "../../values/types.ts";
import type { NamedPart } from "../shared/batch-pictures.ts";

/** Keeps each branch's compact result and its rows, so that every value is copied only once, at the end. */
export class ResultBuilder {
  readonly parts: NamedPart[] = [];

  constructor(
    private readonly type: SqlType,
    private readonly rowCount: number,
  ) {}

  add(part: NamedPart): void {
    this.parts.push(part);
  }

  get state(): "Empty" | "Complete" | "Partial" {
    if (this.parts.length === 0) return "Empty";
    return this.parts[0].rows.count === this.rowCount ? "Complete" : "Partial";
  }

  finish(): Vector {
    switch (this.state) {
      case "Empty":
        return constantVector(this.type, null);
      case "Complete":
        return this.parts[0].values;
      case "Partial":
        return merge(this.type, this.rowCount, this.parts);
    }
  }
}
