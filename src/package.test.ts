/** The package as a user gets it: packed, and installed in an empty folder. It needs `npm run build` first. */
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";

const folder = mkdtempSync(join(tmpdir(), "vectorscope-user-"));
const run = (command, ...args) =>
  execFileSync(command, args, { cwd: folder, encoding: "utf8", stdio: "pipe" });
const cli = join(folder, "node_modules/.bin/vectorscope");

beforeAll(() => {
  const packed = execFileSync("npm", ["pack", "--ignore-scripts", "--silent", "--pack-destination", folder], {
    encoding: "utf8",
  });
  writeFileSync(join(folder, "package.json"), '{ "type": "module" }');
  run("npm", "install", "--prefer-offline", "--no-audit", `./${packed.trim().split("\n").at(-1)}`);
}, 300_000);

afterAll(() => rmSync(folder, { recursive: true }));

test("it leaves out what only the built site needed", () => {
  const installed = ["watr", "react", "monaco-editor", "@duckdb/duckdb-wasm", "vite"].filter((name) =>
    existsSync(join(folder, "node_modules", name)),
  );
  expect(installed).toEqual(["watr"]);
});

test("the command runs queries, has help, and serves the playground", async () => {
  expect(run(cli, "run", "--sql", "SELECT 6 * 7 AS answer")).toBe("answer\n42\n");
  expect(run(cli, "run", "--help")).toContain("--trace");

  const server = spawn(cli, ["--port", "0"]);
  try {
    const [greeting] = await once(server.stdout, "data");
    const page = await fetch(/http:\S+/.exec(greeting)[0]);
    expect(await page.text()).toContain("Content-Security-Policy");
  } finally {
    server.kill();
  }
});

test("the library imports with its types, in Node and in a Vite app", () => {
  const program = `import { buildTable, query } from "vectorscope";
    console.log(query(buildTable([{ name: "a", type: "INT", values: [1] }]), "a + 1").toText()[0][1]);`;
  writeFileSync(join(folder, "main.js"), program);
  expect(run("node", "main.js")).toBe("2\n");

  const typeCheck = (source) => {
    writeFileSync(join(folder, "typed.ts"), source);
    return run(
      resolve("node_modules/.bin/tsc"),
      "--noEmit",
      "--strict",
      "--skipLibCheck",
      "--module",
      "nodenext",
      "typed.ts",
    );
  };
  expect(typeCheck(program)).toBe("");
  expect(() => typeCheck(program.replace('"a + 1"', "1"))).toThrow();

  writeFileSync(join(folder, "index.html"), '<script type="module" src="/main.js"></script>');
  expect(run(resolve("node_modules/.bin/vite"), "build")).toContain("built in");
});
