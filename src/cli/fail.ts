import { getSystemErrorMap } from "node:util";

export function fail(message: string): void {
  console.error(`vectorscope: ${message}`);
  process.exitCode = 1;
}

/** "no such file or directory", without the call and the code around it. */
export function systemMessage(error: NodeJS.ErrnoException): string {
  return getSystemErrorMap().get(error.errno ?? 0)?.[1] ?? error.message;
}
