import { getSystemErrorMap } from "node:util";

/** A message may quote a file, whose control characters must not drive the terminal. */
export function warn(message: string): void {
  console.error(`vectorscope: ${message.replace(/\p{Cc}/gu, " ")}`);
}

export function fail(message: string): void {
  warn(message);
  process.exitCode = 1;
}

/** "no such file or directory", without the call and the code around it. */
export function systemMessage(error: NodeJS.ErrnoException): string {
  return getSystemErrorMap().get(error.errno ?? 0)?.[1] ?? error.message;
}
