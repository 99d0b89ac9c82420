import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** The program that an environment variable names, or else the first of `names` on PATH. */
export function findProgram(variable, names) {
  const named = process.env[variable];
  if (named && !existsSync(named)) throw new Error(`${variable} names ${named}, which does not exist`);
  const folders = (process.env.PATH ?? "").split(delimiter);
  return named || names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}
