import { expect, test } from "vitest";
import { MODULES } from "../lab/registry.ts";
import { LAB_REPLAYS } from "../lab/replays.ts";
import { runLab } from "../lab/run.ts";
import { firstWrongStep } from "./wrong-step.ts";

const FAULTY_STEPS = {
  "HIVE-27293": "out.setElement(1, 1, nine)",
  "hive-long-to-double": "a.copySelected(false, null, 4, d)  throws",
  "greptimedb#484": "ts2.find_unique(keep2, ts1)",
};

test.each(LAB_REPLAYS)("in the lab, $id first goes wrong at its faulty step", ({ id }) => {
  const example = MODULES.flatMap(({ examples }) => examples).find(({ script }) => script.includes(id));
  const [right, wrong] = [[], [id]].map((replay) => runLab(example, { replay }).steps);
  expect(firstWrongStep(right, right)).toBeUndefined();
  expect(wrong[firstWrongStep(wrong, right).step].label).toBe(FAULTY_STEPS[id]);
});
