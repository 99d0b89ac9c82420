/** The last figure, and the only one whose times are measured. */
import { proxy } from "comlink";
import { Play } from "lucide-react";
import { create } from "zustand";
import type { Standings } from "../../bench/tour-race.ts";
import { RACE } from "../../lessons/tour/orders.ts";
import { formatCount } from "../../values/wording.ts";
import type { ExperimentsApi } from "../experiments/worker.ts";
import { connect } from "../worker/thread.ts";
import { Figure } from "./Figure.tsx";

interface Race extends Standings {
  readonly state: "waiting" | "running" | "finished" | "failed";
  readonly problem?: string;
}

const START: Standings = { progress: 0, rowsPerSecond: RACE.lanes.map(() => 0) };
const ROUNDED = new Intl.NumberFormat("en", {
  notation: "compact",
  compactDisplay: "long",
  maximumSignificantDigits: 2,
});

const useRace = create<Race>(() => ({ ...START, state: "waiting" }));

/** It has a worker to itself, so that nothing else is timed with it. */
async function run(): Promise<void> {
  if (useRace.getState().state === "running") return;
  useRace.setState({ ...START, state: "running" });
  const { api, stop } = connect<ExperimentsApi>(
    new Worker(new URL("../experiments/worker.ts", import.meta.url), { type: "module" }),
  );
  const onChange = (standings: Standings) =>
    useRace.setState((race) => (race.state === "running" ? standings : race));
  const reply = await api.tourRace(RACE.rowCount, proxy(onChange));
  stop();
  if (reply.kind === "done") useRace.setState({ ...reply.value, state: "finished" });
  if (reply.kind === "failed")
    useRace.setState({ ...START, state: "failed", problem: reply.problem.message });
}

export function RaceFigure() {
  const race = useRace();
  const { state, progress, rowsPerSecond } = race;
  const fastest = Math.max(1, ...rowsPerSecond);
  const button = (
    <button type="button" className="button primary" aria-disabled={state === "running"} onClick={run}>
      <Play size={14} aria-hidden /> {state === "finished" ? "Race again" : "Start the race"}
    </button>
  );
  return (
    <Figure name="The race" setup={RACE.setup} control={button}>
      <pre className="figure-sql" data-long>
        {RACE.setup.sql}
      </pre>
      <ol className="race">
        {RACE.lanes.map(({ engine, batchSize }, lane) => (
          <li key={lane} data-engine={engine}>
            <strong>{batchSize ? `Batches of ${formatCount(batchSize)}` : "A row at a time"}</strong>
            <span>{rowsPerSecond[lane] > 0 && `${ROUNDED.format(rowsPerSecond[lane])} rows a second`}</span>
            <div className="race-track">
              <i style={{ width: `${(100 * progress * rowsPerSecond[lane]) / fastest}%` }} />
            </div>
          </li>
        ))}
      </ol>
      <p className="race-verdict" role="status">
        <Verdict {...race} />
      </p>
    </Figure>
  );
}

function Verdict({ state, problem, rowsPerSecond: [byRow, ...byBatch] }: Race) {
  switch (state) {
    case "waiting":
      return "It takes a few seconds.";
    case "running":
      return "Racing…";
    case "failed":
      return `The race could not be run: ${problem}.`;
    case "finished":
      return (
        <>
          On this machine, the best batch ran at{" "}
          <strong>{ROUNDED.format(Math.max(...byBatch) / byRow)} times the speed</strong> of a row at a time,
          and gave the same answer.
        </>
      );
  }
}
