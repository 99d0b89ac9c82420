// Replays a recordings file, Hive's or SQL, against the built library: npm run conformance -- FILE
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { checkRecording } from "../dist/lib/index.js";

function fail(message) {
  console.error(message);
  process.exit(2);
}

function readLines(file) {
  try {
    // npm runs scripts in the package's folder, and a relative path means the caller's.
    return readFileSync(resolve(process.env.INIT_CWD ?? ".", file), "utf8").split("\n");
  } catch (error) {
    return fail(`cannot read ${file}: ${error.message}`);
  }
}

const files = process.argv.slice(2);
if (files.length === 0) fail("usage: npm run conformance -- FILE");

let passed = 0;
let failed = 0;
for (const file of files) {
  for (const [index, line] of readLines(file).entries()) {
    if (line.trim() === "") continue;
    const { id = `line ${index + 1}`, failure } = checkRecording(line);
    if (failure) console.log(`${id}: ${failure}`);
    if (failure) failed++;
    else passed++;
  }
}
if (passed + failed === 0) fail(`${files.join(", ")} holds no case`);
console.log(`${passed} passed, ${failed} failed`);
process.exitCode = failed > 0 ? 1 : 0;
