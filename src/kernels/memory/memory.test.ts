import { expect, test } from "vitest";
import { cachedKernelCount, kernelFor, MAX_KERNELS } from "../wasm/kernel.ts";
import { MAX_IDLE, Memory } from "./memory.ts";
import { StateArray } from "./state-array.ts";

const giving = (result) => kernelFor(`give ${result}`, () => ({ params: { array: "i32" }, result }));

test("the kernel cache is bounded, and a kernel that it forgot is made again", () => {
  const first = giving(0);
  for (let result = 1; result <= MAX_KERNELS; result++) giving(result);
  expect(cachedKernelCount()).toBe(MAX_KERNELS);
  expect(giving(0)).not.toBe(first);
  expect(new Memory().run(giving(0), [0])).toBe(0);
});

test("memory starts small, and grows for the next batch once one has outgrown it", () => {
  // Earlier queries leave their workspaces idle, so these take them.
  for (let idle = 0; idle < MAX_IDLE; idle++) new Memory().beginBatch(8);
  const memory = new Memory();
  memory.beginBatch(8);
  const small = memory.batch.allocate(Int32Array, 8);
  expect(small.buffer.byteLength).toBeLessThan(2 ** 20);
  expect(memory.batch.allocate(Uint8Array, 2 ** 21).buffer).not.toBe(small.buffer);
  memory.beginBatch(8);
  const [a, b] = [8, 2 ** 21].map((length) => memory.batch.allocate(Uint8Array, length));
  expect(a.buffer).toBe(b.buffer);
});

test("a batch's arrays outlast a call that needs a larger workspace, and other executions", () => {
  const [memory, other] = [new Memory(), new Memory()];
  const array = memory.batch.allocate(Int32Array, 2).fill(7);
  other.batch.allocate(Int32Array, 2).fill(1);
  expect(memory.run(giving(3), [new Uint8Array(2 ** 22)])).toBe(3);
  memory.batch.allocate(Int32Array, 2).fill(2);
  expect([...array]).toEqual([7, 7]);
});

test("operators' state keeps its values while it grows, and while the workspace is replaced", () => {
  const memory = new Memory();
  const [a, b] = [new StateArray(memory, Int32Array, 2), new StateArray(memory, Int32Array, 2)];
  a.view().fill(1);
  b.view().fill(2);
  a.extend(2 ** 22);
  memory.run(giving(0), [new Uint8Array(2 ** 23)]);
  expect([...a.view().subarray(0, 3), ...b.view()]).toEqual([1, 1, 0, 2, 2]);
  expect(memory.run(giving("array"), [b])).toBe(b.view().byteOffset);
});

test("freed state is dealt out again, and is clean", () => {
  const memory = new Memory();
  const first = new StateArray(memory, Int32Array, 4);
  const { byteOffset } = first.view().fill(9);
  first.free();
  const second = new StateArray(memory, Int32Array, 4).view();
  expect([second.byteOffset, ...second]).toEqual([byteOffset, 0, 0, 0, 0]);
});

test("an array that is kept for the query is copied in once, until it is let go", () => {
  const memory = new Memory();
  const array = Int32Array.of(5, 6, 7, 8).subarray(1);
  const letGo = memory.keepForQuery(array);
  const addressOf = (part) => memory.run(giving("array"), [part]);
  expect(addressOf(array.subarray(1)) - addressOf(array)).toBe(4);
  expect(memory.isResident(new Int32Array(array.buffer))).toBe(false);
  letGo();
  expect(memory.isResident(array)).toBe(false);
});
