/** The tour's figures. Each runs an engine, and gives a frame for each position of its control. */
import { turnCount } from "../../trace/loop.ts";
import { code, nameRows, type Sentence, say, strong } from "../../trace/sentence.ts";
import type { Step } from "../../trace/step.ts";
import { plural } from "../../values/wording.ts";
import { excerpt, slotsWith, stepOf, stepsOf, stripOf } from "./excerpt.ts";
import { type Frame, ORDERS, setupOf, TOTAL_SQL } from "./orders.ts";
import { machines } from "./trips.ts";

const { price, qty, tip, deal } = ORDERS;

function upTo(last: number, first = 0): number[] {
  return Array.from({ length: last - first + 1 }, (_, index) => first + index);
}

function columns(): Frame[] {
  const setup = setupOf("simd", "SELECT *\nFROM orders");
  const step = excerpt(stepOf(stepsOf(setup), "scan"), { strips: setup.columns.map(({ name }) => name) });
  const caption = say`${plural(setup.columns.length, "vector")}, each with one slot for every row.`;
  return [{ label: "Vectors", setup, step, caption }];
}

/** The order in which the tips go missing. */
const LOST_TIPS = [1, 4, 6, 2, 7, 0, 5, 3];
const KNOWN_TIP = 6;

function nulls(): Frame[] {
  return upTo(LOST_TIPS.length).map((count) => {
    const lost = LOST_TIPS.slice(0, count);
    const values = tip.values.map((value, row) => (lost.includes(row) ? null : (value ?? KNOWN_TIP)));
    const setup = setupOf("hive", "SELECT price + tip AS paid\nFROM orders", {
      columns: [price, { ...tip, values }],
    });
    const sum = stepOf(stepsOf(setup), "LongColAddLongColumn");
    const marked = slotsWith(stripOf(sum, "reads as", "paid"), null);
    const caption =
      marked.length === 0
        ? say`No tip is NULL, and the flag ${code("noNulls")} says so. The marks are not even read.`
        : say`The loop adds all ${values.length} slots. The marks are copied, and make ${nameRows(marked)} NULL.`;
    const step = excerpt(sum, { panels: ["price", "tip", "paid"], flag: "noNulls" });
    return { label: String(count), setup, step, caption, ringed: marked };
  });
}

const DEAL_SQL = `SELECT deal * 2 AS pair,
  CASE WHEN qty > 3 THEN deal
       ELSE price END AS charge
FROM orders`;

function constants(): Frame[] {
  const setup = setupOf("hive", DEAL_SQL, { columns: [price, qty, deal] });
  const steps = stepsOf(setup);
  const frame = (label: string, op: string, panels: string[], caption: Sentence): Frame => {
    const strips = panels.length > 2 ? ["vector[]"] : ["vector[]", "reads as"];
    return {
      label,
      setup,
      caption,
      step: excerpt(stepOf(steps, op), { panels, strips, flag: "isRepeating", showsOld: op === "flatten" }),
    };
  };
  return [
    frame(
      "Compute once",
      "LongColMultiplyLongScalar",
      ["deal", "pair"],
      say`${code("deal * 2")} is ${strong("one multiplication")}, and its answer repeats too. The hatched slots are leftovers that nothing reads.`,
    ),
    frame(
      "Flatten",
      "flatten",
      ["deal"],
      say`The CASE's loop wants a value in every slot. So ${strong("flatten")} copies slot 0 to the rest, and turns the flag off.`,
    ),
    frame(
      "Pick",
      "IfExprLongColumnLongColumn",
      ["deal", "price", "charge"],
      say`Now one plain loop picks ${code("deal")} or ${code("price")} for each row. It need not know that either was a constant.`,
    ),
    frame(
      "Unflatten",
      "unFlatten",
      ["deal"],
      say`The flag goes back on, and only slot 0 counts again. Nobody bothers to clear the copies.`,
    ),
  ];
}

function masks(): Frame[] {
  return upTo(6).map((least) => {
    const setup = setupOf("simd", `SELECT * FROM orders\nWHERE tip >= ${least}`);
    const test = stepOf(stepsOf(setup), "bitmask");
    const kept = slotsWith(stripOf(test, "mask out"), "1");
    return {
      label: String(least),
      setup,
      step: excerpt(test, { strips: ["tip", "truth", "mask out"] }),
      caption: say`The mask keeps ${nameRows(kept)}. It copied ${strong(plural(test.counters.cellsCopied, "value"))}.`,
    };
  });
}

function discountSql(bulk: number): string {
  return `SELECT CASE
  WHEN qty >= ${bulk} THEN price - 2
  WHEN qty >= 3 THEN price - 1
  ELSE price END AS charge
FROM orders`;
}

function branches(): Frame[] {
  return upTo(9, 1).map((bulk) => {
    const setup = setupOf("simd", discountSql(bulk));
    const steps = stepsOf(setup);
    const step = stepOf(steps, "flow");
    const input = excerpt(stepOf(steps, "scan"), { strips: ["qty"] });
    return { label: String(bulk), setup, step, input, caption: step.sentence };
  });
}

function projection(): Frame[] {
  return [
    { label: "Every column", projection: "off" },
    { label: "Only those it reads", projection: "on" },
  ].map(({ label, projection }) => {
    const setup = setupOf("datafusion", discountSql(5), { settings: { projection } });
    const steps = stepsOf(setup);
    const filter = stepOf(steps, "filter");
    const inAll = strong(plural(stepOf(steps, "output").counters.cellsCopied, "value"));
    return {
      label,
      setup,
      step: excerpt(filter, { panels: ["batch", "batch for THEN 1"] }),
      caption: say`The first branch has ${plural(filter.counters.cellsCopied, "value")} copied for it. The whole CASE copies ${inAll}.`,
    };
  });
}

function lanes(): Frame[] {
  const simd = (bigintLanes: string) => ({
    setup: setupOf("simd", TOTAL_SQL, { settings: { bigintLanes } }),
    op: "lanes",
    cut: { strips: ["price", "qty", "result"] },
  });
  const scalar = {
    setup: setupOf("hive", TOTAL_SQL),
    op: "LongColMultiplyLongColumn",
    cut: { strips: ["vector[]"] },
  };
  return [
    { label: "No SIMD", ...scalar },
    { label: "64-bit lanes", ...simd("wide") },
    { label: "32-bit lanes", ...simd("narrow") },
  ].map(({ label, setup, op, cut }) => {
    const step = excerpt(stepOf(stepsOf(setup), op), cut);
    const turns = step.loop ? turnCount(step.loop) : 0;
    const rows = price.values.length;
    const caption = say`${plural(rows / turns, "row")} at a time: ${strong(plural(turns, "multiply instruction"))} for ${rows} rows.`;
    return { label, setup, step, caption };
  });
}

const HASH_STEPS: Readonly<Record<string, string>> = {
  hash: "Hash",
  claim: "Claim",
  compare: "Compare",
  update: "Add up",
};

function hashing(): Frame[] {
  const setup = setupOf("simd", "SELECT item, sum(qty)\nFROM orders\nGROUP BY item");
  const steps = stepsOf(setup).filter(({ op }) => op in HASH_STEPS);
  const isRetry = (step: Step) => step !== stepOf(steps, step.op);
  return steps.map((step) => ({
    label: isRetry(step) ? "Retry" : HASH_STEPS[step.op],
    setup,
    step: excerpt(step, {}),
    caption: step.sentence,
  }));
}

export const FIGURES = { machines, columns, nulls, constants, masks, branches, projection, lanes, hashing };

export type Figures = typeof FIGURES;
