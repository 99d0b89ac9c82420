/** Real Hive bugs. Nothing here runs unless its switch is on. */
import { listRows } from "../../table/vector.ts";
import { type Fault, integers } from "../replay.ts";
import type { pick, readCondition } from "./conditionals.ts";
import { type createColumn, isPrimitive } from "./storage.ts";
import { Decimal64ColumnVector } from "./vectors/long.ts";

export interface Parts {
  readonly createColumn: typeof createColumn;
  readonly readCondition: typeof readCondition;
  readonly pick: typeof pick;
  /** Whether IfExprColumnCondExpr waits for its ELSE before it copies THEN. */
  readonly mayWriteLast: boolean;
}

class WrongIndexDecimal64 extends Decimal64ColumnVector {
  protected override copyElement(_slot: number, input: this, inputSlot: number): void {
    super.copyElement(inputSlot, input, inputSlot);
  }
}

export const DECIMAL64_WRONG_INDEX: Fault<Parts> = {
  id: "HIVE-27293",
  title: "NVL puts a decimal in the wrong row",
  story:
    "Decimal64ColumnVector.setElement wrote its value, or its overflow mark, at the input index instead of the output index. A repeating source therefore always hit slot 0, and NVL([1, NULL, 3, NULL], 9) gave [9, 0, 3, 0].",
  url: "https://github.com/apache/hive/pull/4379",
  example: {
    columns: [{ name: "m", type: "DECIMAL(10,2)", values: [1, null, 3, null] }],
    sql: "SELECT NVL(m, CAST(9 AS DECIMAL(10,2))) AS v\nFROM t",
  },
  inject: ({ createColumn }) => ({
    createColumn: (type, capacity) => {
      const column = createColumn(type, capacity);
      return column instanceof Decimal64ColumnVector
        ? new WrongIndexDecimal64(capacity, column.precision, column.scale)
        : column;
    },
  }),
};

export const FAULTS: readonly Fault<Parts>[] = [
  {
    id: "HIVE-17682",
    title: "IF turns a NULL into a number",
    story:
      "An IF between a column and a constant did not write its output's isNull when the condition had noNulls. The sentinel under a NULL then surfaced as data.",
    url: "https://issues.apache.org/jira/browse/HIVE-17682",
    example: {
      columns: [integers("c", 1, 1, 1, 0), integers("x", 4, null, 6, 7)],
      sql: "SELECT IF(c = 1, x, 0) AS v FROM t",
    },
    inject: ({ pick }) => ({
      pick: (runtime, instruction, sides) => {
        const { condition, branches } = instruction;
        const output = runtime.column(instruction.output);
        const scalars = branches.filter((branch) => branch.kind === "scalar" && branch.expr.value !== null);
        const isColumnScalar = scalars.length === 1 && branches.some(({ kind }) => kind === "column");
        if (!isColumnScalar || !isPrimitive(output) || !runtime.column(condition).noNulls) {
          pick(runtime, instruction, sides);
          return;
        }
        for (const [side, branch] of branches.entries()) {
          const source = runtime.column(branch);
          for (const row of listRows(sides[side]))
            runtime.column(instruction.output).copySlot(row, source, source.slotOf(row));
        }
      },
    }),
  },
  {
    id: "HIVE-18622",
    title: "A repeating NULL condition takes THEN",
    story:
      "A repeating condition was read from slot 0 without its NULL bit, so the sentinel 1 under a NULL counted as TRUE. The ticket is a broad repair of NULL handling, and that this case belongs to it is inferred.",
    url: "https://issues.apache.org/jira/browse/HIVE-18622",
    example: {
      columns: [{ name: "c", type: "BOOLEAN", values: [null, null, null, null], isRepeating: true }],
      sql: "SELECT IF(c, 10, 20) AS v FROM t",
    },
    inject: ({ readCondition }) => ({
      readCondition: (runtime, condition) => {
        const truth = readCondition(runtime, condition);
        return truth.isRepeating ? { ...truth, isNull: null } : truth;
      },
    }),
  },
  DECIMAL64_WRONG_INDEX,
  {
    id: "HIVE-28880",
    title: "ELSE garbles the text from THEN",
    story:
      "A lazy IF's output column was also a scratch column inside its ELSE, which rewound the byte buffer and overwrote the rows that THEN had written. Hive's test scratch_col_reused_by_child.q shows it, and the fix runs ELSE before it copies THEN.",
    url: "https://github.com/apache/hive/pull/6000",
    example: {
      columns: [integers("c", 1, 0, 1, 0), { name: "s", type: "VARCHAR", values: ["b", "b", "b", "b"] }],
      sql: "SELECT CASE WHEN c = 1 THEN 'one'\n  ELSE replace(upper(s), 'B', 'two') END AS v\nFROM t",
    },
    inject: () => ({ mayWriteLast: false }),
  },
];
