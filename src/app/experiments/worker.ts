import { runExperiment } from "../../bench/experiments/run.ts";
import { runTourRace } from "../../bench/tour-race.ts";
import { reply } from "../worker/reply.ts";
import { serve } from "../worker/serve.ts";

const api = {
  run: (...args: Parameters<typeof runExperiment>) =>
    reply(async () => ({ kind: "done", value: await runExperiment(...args) })),
  tourRace: (...args: Parameters<typeof runTourRace>) =>
    reply(() => ({ kind: "done", value: runTourRace(...args) })),
};

export type ExperimentsApi = typeof api;

serve(api);
