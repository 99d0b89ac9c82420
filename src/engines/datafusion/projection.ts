import { type Case, columnsOf, type Expr, mapColumns } from "../../sql/expression.ts";
import { encodeText } from "../../table/dictionary.ts";
import type { Batch } from "../shared/batch.ts";
import { debugCaseBody } from "./debug.ts";

const FNV_OFFSET = 0x811c9dc5;
const FNV_PRIME = 0x01000193;

/** A CASE that can run on a batch of only the columns it reads, so that its filters copy no others. */
export class ProjectedCaseBody {
  /** The columns it reads, ascending. Those of nested CASEs are included. */
  readonly projection: readonly number[];
  /** The CASE with each column index replaced by its position in `projection`. */
  readonly body: Case;

  /** Upstream's `CaseBody::project`. */
  constructor(original: Case) {
    this.projection = columnsOf(original);
    this.body = renumber(original, this.projection) as Case;
  }

  /** It spells out every field, so it also serves for equality and the hash. */
  debug(): string {
    return `ProjectedCaseBody { projection: [${this.projection.join(", ")}], body: ${debugCaseBody(this.body)} }`;
  }

  /** By value: where in the SQL either was written makes no difference. */
  equals(other: ProjectedCaseBody): boolean {
    return this.debug() === other.debug();
  }

  /** 32-bit FNV-1a. Equal bodies have equal hashes. */
  hash(): number {
    let hash = FNV_OFFSET;
    for (const byte of encodeText(this.debug())) hash = Math.imul(hash ^ byte, FNV_PRIME);
    return hash >>> 0;
  }
}

export function renumber(root: Expr, projection: readonly number[]): Expr {
  const positions = new Map(projection.map((index, position) => [index, position]));
  return mapColumns(root, (index) => positions.get(index) ?? index);
}

/** Picks columns and copies nothing. With no columns, the batch still has its row count. */
export function project(batch: Batch, projection: readonly number[]): Batch {
  return {
    ...batch,
    columns: projection.map((index) => batch.columns[index]),
    names: projection.map((index) => batch.names[index]),
  };
}
