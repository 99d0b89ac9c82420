/** The SIMD engine's loops: over registers of lanes, over words of a mask, or over a mask's set bits. */

import { WORD_ROWS } from "../../kernels/lanes.ts";
import type { Mask } from "../../kernels/select/mask.ts";
import { type Expr, referencesIn } from "../../sql/expression.ts";
import { listRows } from "../../table/vector.ts";
import {
  arrayOf,
  type Cell,
  type LoopArray,
  stripIn,
  stripsOf,
  vectorArray,
} from "../../trace/loops/arrays.ts";
import { type Formula, formulaOf, operandOf } from "../../trace/loops/formula.ts";
import { act, type Program, type Walk } from "../../trace/loops/program.ts";
import { copy, lanesLoop, mapLoop, pointingAt, SQL_NULLS } from "../../trace/loops/shapes.ts";
import { eachOf, everySlot, once, rowName } from "../../trace/loops/walks.ts";
import type { Panel, Strip } from "../../trace/step.ts";
import { type ColumnTable, looksUpEveryRow } from "./entry-tables.ts";
import { type Application, nameOfEntries } from "./pictures.ts";

/** A truth is a byte, so a register has this many. */
const TRUTH_LANES = 16;

export class SimdLoops {
  constructor(private readonly tableRow: (slot: number) => number) {}

  /** `drawn` has the strip of each argument that is drawn. */
  call(
    { written, args, result, mask }: Application,
    panel: Panel,
    drawn: readonly (Strip | undefined)[],
    lanes?: number,
  ): Program {
    const read = written.args.flatMap((node, index) =>
      node.kind === "literal" ? [] : [operandOf(node, args[index], drawn[index])],
    );
    const formula = formulaOf(written, read);
    const strips = stripsOf(panel);
    const bits = stripIn(panel, "lane bits");
    const out = arrayOf(strips[strips.length - 1], "out", ...(bits ? [bits] : []));
    const seesNulls = written.operation.seesNulls;
    if (result.isRepeating) return this.constant(formula, out, mask);
    if (!lanes)
      return mapLoop(this.setBits(mask, strips[0]), formula, out, seesNulls ? undefined : SQL_NULLS);

    const loop = lanesLoop({ size: mask.length, width: lanes, tableRow: this.tableRow, formula, out });
    if (seesNulls || read.length === 0) return loop;
    const struck = formula.operands.some(({ mayBeNull }) => mayBeNull) ? undefined : SQL_NULLS.whyNot;
    return { ...loop, before: [{ code: "out is NULL wherever an input is", struck }] };
  }

  tabulate(expr: Expr, { column, entries, answers }: ColumnTable): Program {
    const source = referencesIn(expr).find(({ index }) => index === column) ?? expr;
    const array = vectorArray(nameOfEntries(entries), entries);
    const walk = everySlot(entries.values.length, (entry) =>
      entries.isNull?.[entry] ? "NULL" : `entry ${entry}`,
    );
    return mapLoop(walk, formulaOf(expr, [{ expr: source, array }]), vectorArray("answers", answers));
  }

  lookUp(codes: Strip, result: Strip, mask: Mask): Program {
    const formula = { operands: [arrayOf(codes)], print: ([code]: readonly string[]) => `answers[${code}]` };
    const walk = looksUpEveryRow(mask)
      ? everySlot(mask.length, rowName(this.tableRow))
      : this.setBits(mask, codes);
    return mapLoop(walk, formula, arrayOf(result, "out"));
  }

  /** The panel has the mask, the truths, and the mask that comes of them. */
  pack(panel: Panel, wanted: boolean, isRepeating: boolean): Program {
    const [mask, truth, out] = stripsOf(panel);
    const test = `is ${String(wanted).toUpperCase()}`;
    return this.combine(
      isRepeating ? WORD_ROWS : TRUTH_LANES,
      [arrayOf(mask, "mask"), { ...arrayOf(truth), isRepeating }],
      ([bits, truths]) => `${bits} AND bitmask(${truths} ${test})`,
      ([bit, value]) => bit === "1" && value === String(wanted),
      out,
    );
  }

  /** The panel has a mask, the rows to clear from it, and what is left. */
  clear(panel: Panel): Program {
    const [mask, open, out] = stripsOf(panel);
    return this.combine(
      WORD_ROWS,
      [arrayOf(mask, "mask"), arrayOf(open, "notTaken")],
      ([all, cleared]) => `${all} AND NOT ${cleared}`,
      ([bit, cleared]) => bit === "1" && cleared === "0",
      out,
    );
  }

  claim(branch: Panel, output: Strip, rows: Mask): Program {
    const [mask, values] = stripsOf(branch);
    const out = arrayOf(output, "out");
    return { walk: pointingAt(out, this.setBits(rows, mask)), body: [copy(out, "i", arrayOf(values), "i")] };
  }

  private constant(formula: Formula, out: LoopArray, mask: Mask): Program {
    const loop = mapLoop(once("every row gives the same"), formula, out);
    const share = act("every row reads out[0]", (turn) => {
      for (const row of listRows(mask)) turn.write(out, row);
      return "";
    });
    return { ...loop, after: [share] };
  }

  private combine(
    width: number,
    operands: readonly LoopArray[],
    print: Formula["print"],
    isSet: (cells: readonly Cell[]) => boolean,
    out: Strip,
  ): Program {
    return lanesLoop({
      size: out.cells.length,
      width,
      tableRow: this.tableRow,
      formula: { operands, print },
      out: arrayOf(out, "out"),
      compute: (cells) => (isSet(cells) ? "1" : "0"),
    });
  }

  private setBits(mask: Mask, strip: Strip): Walk {
    return eachOf("set bit i of mask", mask, rowName(this.tableRow), arrayOf(strip));
  }
}
