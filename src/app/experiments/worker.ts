import { expose } from "comlink";
import { runExperiment } from "../../bench/experiments/run.ts";
import { reply } from "../worker/reply.ts";

const api = {
  run: (...args: Parameters<typeof runExperiment>) =>
    reply(async () => ({ kind: "done", value: await runExperiment(...args) })),
};

export type ExperimentsApi = typeof api;

expose(api);
