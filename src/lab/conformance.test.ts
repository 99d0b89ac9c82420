import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";

function firstCase(file) {
  return JSON.parse(readFileSync(`recordings/${file}.jsonl`, "utf8").split("\n")[0]);
}

/** The script reads the built library, as `npm run conformance` does. */
function conformance(lines) {
  const folder = mkdtempSync(join(tmpdir(), "conformance-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const file = join(folder, "cases.jsonl");
  writeFileSync(file, lines.join("\n"));
  const { status, stdout } = spawnSync(process.execPath, ["scripts/conformance.js", file], {
    encoding: "utf8",
  });
  return { status, lines: stdout.trim().split("\n") };
}

const [hive, sql] = [firstCase("hive-vectors"), firstCase("sql-cases")];

test("cases of both formats pass", () => {
  expect(conformance([JSON.stringify(hive), "", JSON.stringify(sql)])).toEqual({
    status: 0,
    lines: ["2 passed, 0 failed"],
  });
});

test("failures are listed by id, or by line where there is none", () => {
  const wrong = [
    { ...hive, steps: [{ op: "incRef", on: "a", after: {} }] },
    { ...sql, expect: { ...sql.expect, types: ["INT"] } },
    sql,
  ];
  expect(conformance([...wrong.map((each) => JSON.stringify(each)), "{"])).toEqual({
    status: 1,
    lines: [
      "v001: step 1, a.incRef: a.ref is 1, not absent",
      'c0001: hive: types.0 is "DOUBLE", not "INT"',
      expect.stringMatching(/^line 4: SyntaxError/),
      "1 passed, 3 failed",
    ],
  });
});
