/** Whether some text is all ASCII, so that its characters are its bytes. */

import { derivedFrom } from "../../table/derived.ts";
import type { Memory } from "../memory/memory.ts";
import { i8x16, i32, increase, returnIf, v128, whileLoop } from "../wasm/code.ts";
import { loadVector } from "../wasm/lanes.ts";
import { integers, runKernel } from "../wasm/named.ts";
import { QUARTERS, WINDOW_BYTES } from "../wasm/routines/bytes.ts";

const noFinding = (): { isAscii?: boolean } => ({});

/** The bytes must never change, since the answer is kept with them. */
export function isAscii(memory: Memory, bytes: Uint8Array): boolean {
  const finding = derivedFrom(bytes, noFinding);
  const whole = bytes.length - (bytes.length % WINDOW_BYTES);
  finding.isAscii ??=
    bytes.subarray(whole).every((byte) => byte < 128) && (whole === 0 || areAscii(memory, bytes, whole));
  return finding.isAscii;
}

function areAscii(memory: Memory, bytes: Uint8Array, size: number): boolean {
  const source = () => {
    const window = QUARTERS.map((quarter) => loadVector(i32.add("bytes", "at"), quarter));
    const scan = [
      returnIf(i8x16.bitmask(window.reduce((a, b) => v128.or(a, b))), 0),
      increase("at", WINDOW_BYTES),
    ];
    return { locals: integers("at"), body: [whileLoop(i32.lt_u("at", "size"), scan)], result: 1 };
  };
  return runKernel(memory, "is ascii", { bytes, size }, source) === 1;
}
