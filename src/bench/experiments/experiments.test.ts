import { expect, test } from "vitest";
import { buildTable, query } from "../../index.ts";
import { bindStatement } from "../../sql/bind.ts";
import { SWEEP } from "../../testing/sweep.ts";
import { difference, plainColumns } from "../answers.ts";
import { arqueroContender } from "../arquero.ts";
import { loopContender } from "../contenders.ts";
import { columnsIn, generateTable } from "../data.ts";
import { summarize } from "../measure.ts";
import { translate } from "../to-arquero.ts";
import { WORKLOADS } from "../workloads.ts";
import { batchSize } from "./batch-size.ts";
import { EXPERIMENTS } from "./catalog.ts";
import { compiled } from "./compiled.ts";
import { flags } from "./flags.ts";
import { groups } from "./groups.ts";
import { runExperiment } from "./run.ts";
import { selectivity } from "./selectivity.ts";
import { width } from "./width.ts";

const subjectOf = (sql, rowCount = 1000) => ({
  table: generateTable(columnsIn(sql), rowCount),
  sql,
  dialect: "datafusion",
});
const answerOf = ({ table, sql }, options?) => plainColumns(query(table, sql, options).table);
const [FILTER, , CASE] = WORKLOADS;

test.each(WORKLOADS)("workload $id gives one answer as SQL, as Arquero and as a loop", (workload) => {
  const subject = subjectOf(workload.sql);
  const expected = answerOf(subject, { engine: "row" });
  expect(expected[0].length).toBeGreaterThan(0);
  expect(difference(expected, arqueroContender(subject.table, workload.arquero).answer())).toBeUndefined();
  expect(difference(expected, loopContender(subject.table, workload).answer())).toBeUndefined();
});

test.each(["simd", "hive", "druid", "datafusion"])(
  "%s answers the whole sweep as the row evaluator does",
  (engine) => {
    for (const { sql } of [...SWEEP, ...WORKLOADS]) {
      const subject = subjectOf(sql, 700);
      const fault = difference(
        answerOf(subject, { engine: "row" }),
        answerOf(subject, { engine, batchSize: 300 }),
      );
      expect(fault, sql).toBeUndefined();
    }
  },
);

test.each([
  ...WORKLOADS.filter(({ id }) => id !== "f").map(({ sql }) => sql),
  "SELECT *, a > b OR yes, COALESCE(x, -y) FROM t WHERE q NOT IN (1, NULL) IS NULL LIMIT 9 OFFSET 2",
])("translates %s for Arquero", (sql) => {
  const subject = subjectOf(sql);
  const { answer } = arqueroContender(subject.table, translate(bindStatement(subject.table, sql)));
  expect(difference(answerOf(subject), answer())).toBeUndefined();
});

test("answers that differ are told apart", () => {
  expect(difference([[1, null]], [[1, 0]])).toBe("0, not null, in row 1 of column 0");
  expect(difference([[1e6]], [[1e6 + 0.001]])).toBeDefined();
  expect(difference([["a"]], [["a", "b"]])).toBe("2 rows, not 1");
});

test("a timing is the median, with the extremes", () => {
  expect(summarize([9, 1, 2, 4])).toEqual({ median: 3, fastest: 1, slowest: 9, samples: 4 });
});

test("batch sizes go from one row to all", () => {
  expect([...new Set(batchSize(subjectOf(FILTER.sql)).map(({ x }) => x))]).toEqual([1, 4, 16, 64, 256, 1000]);
});

test("every way of filtering keeps the same rows, in the share that the axis says", () => {
  const trials = selectivity(subjectOf(FILTER.sql, 20_000));
  for (const { x, run } of trials) {
    expect(Math.abs(run().rowCount / 200 - x)).toBeLessThan(1.5);
    expect(
      difference(plainColumns(trials.find((other) => other.x === x).run()), plainColumns(run())),
    ).toBeUndefined();
  }
});

test("flags and width change no answer", () => {
  const subject = subjectOf(CASE.sql);
  expect(new Set(flags(subject).map(({ run }) => String(run().toText()))).size).toBe(1);
  for (const { run } of width(subject)) expect(plainColumns(run())).toEqual(answerOf(subject));
});

test("each kind of key makes as many groups as the axis says, while there are rows for them", () => {
  const trials = groups(subjectOf(EXPERIMENTS.groups.sql, 2000)).filter(({ x }) => x <= 64);
  expect(trials.map(({ run }) => run().rowCount)).toEqual(
    [1, 4, 16, 64].flatMap((count) => [count, count, count]),
  );
});

test("the three ways of running agree, and the compiled one has a time for compiling", () => {
  const trials = compiled(subjectOf(CASE.sql), { status() {}, note() {} });
  expect(new Set(trials.map(({ run }) => String(run().toText()))).size).toBe(1);
  expect(trials.map(({ compileMs }) => compileMs > 0)).toEqual([false, false, true]);
});

test("unread columns are copied only without projection", async () => {
  const { points } = await runExperiment("width", { kind: "preset", id: "c" }, 500, () => {});
  const copied = (name) =>
    points.filter(({ series }) => series === name).map(({ counters }) => counters.cellsCopied);
  expect(new Set(copied("projection on")).size).toBe(1);
  expect(copied("projection off").at(-1)).toBeGreaterThan(5 * copied("projection on")[0]);
});

test("a LIMIT is left out, so the rows that a time is divided by all ran", async () => {
  const table = buildTable([{ name: "n", type: "INT", values: [1, 2] }]);
  const measured = (sql) =>
    runExperiment("batchSize", { kind: "own", tables: table, sql, dialect: "datafusion" }, 4, () => {});
  const work = ({ points }) => points.map(({ rowCount, counters }) => [rowCount, counters]);
  const [whole, cut] = [await measured("n + 1"), await measured("n + 1 limit 1 OFFSET 1;")];
  expect(work(cut)).toEqual(work(whole));
  expect([whole.notes, cut.notes]).toEqual([[], [expect.stringContaining("LIMIT")]]);
});

test.each([
  ["selectivity", "SELECT n FROM t", /whose WHERE reads a column/],
  ["selectivity", "WHERE n > 0", /every row passes/],
  ["width", "n + 1", /with a CASE/],
  ["race", "VALUES (1)", /reads one table/],
])("%s explains why it cannot run %s", async (id, sql, message) => {
  const table = buildTable([{ name: "n", type: "INT", values: [1, 2] }]);
  await expect(
    runExperiment(id, { kind: "own", tables: table, sql, dialect: "datafusion" }, 100, () => {}),
  ).rejects.toThrow(message);
});
