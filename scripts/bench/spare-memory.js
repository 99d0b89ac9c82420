import { execFileSync } from "node:child_process";

/**
 * A virtual machine may give idle memory back to its host. Its next use then costs several times the usual, and
 * falls on whichever contender happens to allocate. So another process pays that, and leaves no garbage in theirs.
 */
export function touchSpareMemory() {
  execFileSync(process.execPath, ["--eval", "Buffer.alloc(2 ** 29, 1)"]);
}
