import { expect, test } from "vitest";
import { ENGINES } from "../../engines/all.ts";
import { buildTable, trace } from "../../index.ts";
import { framesOf } from "./film.ts";

const TABLE = buildTable([
  { name: "qty", type: "BIGINT", values: [4, 12, null, 30] },
  { name: "rate", type: "BIGINT", values: [55, 9, 2, 8], isRepeating: true },
]);
const SQL = "SELECT CASE WHEN qty > 10 THEN rate ELSE qty END AS fee, count(*)\nFROM t GROUP BY 1";

/** The text that can be seen, and where. */
function words(shapes, x = 0, y = 0) {
  return shapes.flatMap((shape) => {
    if (shape.kind === "group")
      return shape.opacity === 0 ? [] : words(shape.shapes, x + shape.x, y + shape.y);
    const text = shape.runs?.map((run) => run.text).join("");
    return text ? [{ text, x: x + shape.x, y: y + shape.baseline }] : [];
  });
}

test.each(ENGINES.map(({ id }) => id))(
  "%s's frames have one size, and each step's sentence and SQL",
  (engine) => {
    const { steps, plan } = trace(TABLE, SQL, { engine });
    const frames = framesOf({ code: SQL, steps, plan }, 4);
    const drawings = frames.map(({ draw }) => draw());
    expect(new Set(drawings.map(({ width, height }) => `${width} ${height}`)).size).toBe(1);
    expect(
      drawings.flatMap(({ shapes }) => words(shapes)).filter(({ x, y }) => !Number.isFinite(x + y)),
    ).toEqual([]);

    const stills = drawings.filter((_, index) => frames[index].isStill);
    expect(stills).toHaveLength(steps.length);
    for (const [index, { shapes }] of stills.entries()) {
      const shown = words(shapes)
        .map(({ text }) => text)
        .join("")
        .replace(/\s/g, "");
      expect(shown).toContain(steps[index].text.replace(/\s/g, ""));
      expect(shown).toContain(SQL.replace(/\s/g, ""));
    }
  },
);

test("flatten's value travels from slot 0 to the others", () => {
  const steps = trace(TABLE, SQL, { engine: "hive" }).steps.filter(({ label }) => label === "flatten rate");
  const frames = framesOf({ code: SQL, steps }, 20);
  const placesIn = ({ draw }) => words(draw().shapes).flatMap(({ text, x }) => (text === "55" ? x : []));
  const [resting] = frames.slice(-1).map(placesIn);
  const between = frames.flatMap(placesIn).filter((x) => resting.every((slot) => Math.abs(slot - x) > 10));
  expect(between.length).toBeGreaterThan(5);
  expect(Math.min(...between)).toBeGreaterThan(Math.min(...resting));
  expect(Math.max(...between)).toBeLessThan(Math.max(...resting));
});
