import { expect, test, vi } from "vitest";
import { PAUSE } from "../../values/execution.ts";
import { Line } from "./line.ts";

test("a call goes at once, unless work is ahead of it, and work that fails holds nothing up", async () => {
  let now = 0;
  const clock = vi.spyOn(performance, "now").mockImplementation(() => (now += 5));
  const log = [];
  const line = new Line(() => log.push("failure"));
  function* work(last) {
    for (let turn = 0; turn < 6; turn++) yield PAUSE;
    last();
  }
  void line.call(async () => log.push("first"));
  line.work(work(() => log.push("work")));
  void line.call(async () => log.push("second"));
  line.work(work(() => new Array(-1)));
  const last = line.call(async () => log.push("third"));
  expect(log).toEqual(["first"]);
  await last;
  expect(log).toEqual(["first", "work", "second", "failure", "third"]);
  clock.mockRestore();
});
