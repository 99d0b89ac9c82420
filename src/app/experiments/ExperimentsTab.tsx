import { Play, Square } from "lucide-react";
import { EXPERIMENTS, type ExperimentId, type ExperimentInfo } from "../../bench/experiments/catalog.ts";
import { WORKLOADS } from "../../bench/workloads.ts";
import { fromMessage } from "../../trace/sentence.ts";
import { formatCount, shorten } from "../../values/wording.ts";
import { activeSheet, useStore } from "../store.ts";
import { Phrases } from "../ui/Phrases.tsx";
import { Picker } from "../ui/Picker.tsx";
import { Chart } from "./Chart.tsx";
import { Figures } from "./Figures.tsx";
import { isMeasured } from "./points.ts";
import {
  cancel,
  chooseExperiment,
  chooseQuery,
  chooseRowCount,
  chosenQuery,
  OWN_QUERY,
  type Run,
  start,
  useExperiments,
} from "./state.ts";
import "./experiments.css";

const ROW_COUNTS = [2 ** 14, 2 ** 16, 2 ** 18, 2 ** 20].map((count) => ({
  value: String(count),
  label: formatCount(count),
}));
const LONGEST_SQL_SHOWN = 600;

export default function ExperimentsTab() {
  const { chosen, runs } = useExperiments();
  const experiment = EXPERIMENTS[chosen];
  const run = runs[chosen];
  const points = run?.findings.points ?? [];
  return (
    <main className="experiments">
      <nav className="experiment-list" aria-label="Experiments">
        {Object.entries(EXPERIMENTS).map(([id, { title, question }]) => (
          <button
            key={id}
            type="button"
            aria-pressed={id === chosen}
            onClick={() => chooseExperiment(id as ExperimentId)}
          >
            <b>{title}</b> <span>{question}</span>
          </button>
        ))}
      </nav>
      <div className="experiment">
        <h2>{experiment.question}</h2>
        <p className="experiment-method">{experiment.method}</p>
        <Controls run={run} />
        <Subject experiment={experiment} />
        {run?.problem && (
          <p className="note" data-tone="error" role="alert">
            <Phrases sentence={fromMessage(`This cannot be measured: ${run.problem}.`)} />
          </p>
        )}
        {points.some(isMeasured) ? (
          <Chart experiment={experiment} points={points} />
        ) : (
          <p className="chart chart-empty">
            {run?.state === "running"
              ? "Points appear as they are measured."
              : "Press Run to measure this on your machine."}
          </p>
        )}
        {run?.findings.notes.map((note) => (
          <p key={note} className="experiment-note">
            <Phrases sentence={fromMessage(note)} />
          </p>
        ))}
        {points.length > 0 && <Figures experiment={experiment} points={points} />}
      </div>
    </main>
  );
}

function statusOf({ state, findings }: Run): string {
  if (state === "running") return `${findings.status}…`;
  if (state === "cancelled")
    return findings.points.some(isMeasured) ? "Cancelled. These points have fewer samples." : "Cancelled.";
  return state === "finished" ? "Finished." : "";
}

function Controls({ run }: { readonly run?: Run }) {
  const state = useExperiments();
  const presets = WORKLOADS.filter(({ id }) =>
    EXPERIMENTS[state.chosen].presets.some((preset) => preset === id),
  );
  const queries = [
    ...presets.map(({ id, name }) => ({ value: id, label: name })),
    { value: OWN_QUERY, label: "my own", summary: "The Query tab's SQL and table." },
  ];
  const isRunning = run?.state === "running";
  const Icon = isRunning ? Square : Play;
  return (
    <div className="experiment-controls">
      <button type="button" className="button primary" onClick={isRunning ? cancel : start}>
        <Icon size={14} aria-hidden /> {isRunning ? "Cancel" : "Run"}
      </button>
      {presets.length > 0 && (
        <Picker label="query" value={chosenQuery(state)} options={queries} onChange={chooseQuery} />
      )}
      <Picker
        label="rows"
        value={String(state.rowCount)}
        options={ROW_COUNTS}
        onChange={(count) => chooseRowCount(Number(count))}
      />
      {isRunning && <progress aria-label="Progress" value={run.findings.progress} />}
      <output className="quiet">{run && statusOf(run)}</output>
    </div>
  );
}

function Subject({ experiment }: { readonly experiment: ExperimentInfo }) {
  const query = useExperiments(chosenQuery);
  const rowCount = useExperiments((state) => state.rowCount);
  const sql = useStore((state) => state.scenario.sql);
  const sheet = useStore(activeSheet);
  const preset = WORKLOADS.find(({ id }) => id === query);
  const nulls = preset ? ", with a tenth of a, x, y and s NULL" : "";
  const ownRows =
    sheet.rowCount < rowCount
      ? "Rows are drawn at random from your table."
      : "It runs on your table's first rows.";
  return (
    <div className="experiment-subject">
      <code>{shorten(experiment.sql ?? preset?.sql ?? sql, LONGEST_SQL_SHOWN)}</code>
      <small className="quiet">
        {query === OWN_QUERY ? ownRows : `The table is generated: random values${nulls}.`}
      </small>
    </div>
  );
}
