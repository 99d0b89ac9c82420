import { expect, test } from "vitest";
import { buildTable, trace, verify } from "../index.ts";
import { loopFaults } from "../testing/loops.ts";
import { outcome } from "../testing/outcome.ts";
import { ENGINES } from "./all.ts";

/** For each replay's own example: the right answer, the recorded wrong one, and the faulty step's label. */
const RECORDED = {
  "HIVE-17682": ["4 NULL 6 0", "4 1 6 0", "pick per row"],
  "HIVE-18622": ["20 20 20 20", "10 10 10 10", "all take 10"],
  "HIVE-27293": ["1.00 9.00 3.00 9.00", "9.00 0.00 3.00 0.00", "copy argument 2"],
  "HIVE-28880": ["one two one two", "BBt two wot two", "copy THEN"],
  "druid#17655": ["1", "2", "s = 'b'"],
  "druid#15058": ["2", "4", "NOT"],
  "druid#15587": ["1", "NULL", "put THEN back"],
  "datafusion#13885": ["NULL 8", "7 8", "NULL out the rest"],
  "datafusion#14343": ["true NULL", "true false", "plan"],
  "datafusion#15384": ["2 2", "divide-by-zero", "error: divide-by-zero"],
  "datafusion#25136": ["false true", "divide-by-zero", "plan"],
  "datafusion#16928": ["2", "1 2 3 4 5", "put answers back"],
  "datafusion#7121": ["true false", "false false", "plan"],
  "duckdb#17170": ["0 1 3 4", "1 3 0 4", "list the TRUE rows"],
  "duckdb#14672": ["13", "cast", "change the order"],
};

const REPLAYS = ENGINES.flatMap(({ id: engine, replays = [] }) =>
  replays.map((replay) => ({ ...replay, engine })),
);

function answer(table, sql, options) {
  const { rows, error } = outcome(table, sql, options);
  return error ?? rows.map((row) => row.map((cell) => cell ?? "NULL").join()).join(" ");
}

test("every replay has its recorded answers", () => {
  expect(REPLAYS.map(({ id }) => id).sort()).toEqual(Object.keys(RECORDED).sort());
});

test.each(REPLAYS)("$id", ({ id, engine, example: { columns, sql, ...rest } }) => {
  const [right, wrong, faultyStep] = RECORDED[id];
  const table = buildTable(columns);
  const off = { ...rest, engine };
  const on = { ...off, replay: [id] };
  expect(answer(table, sql, off)).toBe(right);
  expect(answer(table, sql, on)).toBe(wrong);

  const { kind, divergence } = verify(table, sql, on);
  const { steps } = trace(table, sql, { ...on, batch: divergence.batch });
  expect([kind, steps[divergence.step].label]).toEqual(["wrong", faultyStep]);
  expect(loopFaults(steps, true)).toEqual([]);
  // Bug hunts depend on the steps not giving it away.
  expect(JSON.stringify(steps)).not.toContain(id.match(/\d+/)[0]);
});

test("docs/replays.md lists them all", async () => {
  const sections = REPLAYS.map(({ id, title, story, url, example }) => {
    const [right, wrong] = RECORDED[id].map((rows) => `\`${rows.replaceAll(" ", "; ")}\``);
    const columns = example.columns.map(
      ({ name, values }) => `\`${name}\` = ${Array.from(values, (value) => value ?? "NULL").join(", ")}`,
    );
    const repeats = example.columns
      .filter(({ isRepeating }) => isRepeating)
      .map(({ name }) => `, \`${name}\` repeating`);
    const batches = example.batchSize ? `, in batches of ${example.batchSize}` : "";
    return `## ${title} ([${id}](${url}))\n\n${story}\n\n\`\`\`sql\n${example.sql}\n\`\`\`\n\nWith ${columns.join("; ")}${repeats}${batches}, it gives ${wrong} instead of ${right}.`;
  });
  const introduction = `# Replayed bugs

Switch one on in the page, with the option \`replay\`, or with \`--replay\`. The example data is ours. [The Vector lab](lab.md) has more, GreptimeDB's among them. This page is written from the definitions by \`npx vitest run replays -u\`.`;
  await expect(`${[introduction, ...sections].join("\n\n")}\n`).toMatchFileSnapshot("../../docs/replays.md");
});
