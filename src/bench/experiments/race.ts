import { spellForDuckDb } from "../../analysis/duckdb-spelling.ts";
import { ENGINES } from "../../engines/all.ts";
import { shorten } from "../../values/wording.ts";
import { type Contender, difference } from "../answers.ts";
import { engineContender } from "../contenders.ts";
import { takeTableRows } from "../data.ts";
import { download } from "../download.ts";
import { translate } from "../to-arquero.ts";
import { bind, type Experiment, type Subject } from "./trial.ts";

/** The peers are large, so they are fetched only here. */
const PEERS: Readonly<Record<string, (subject: Subject) => Promise<Contender>>> = {
  "DuckDB-WASM": async (subject) => {
    const duckDb = await download(async () => {
      const [{ DuckDb }, { startDuckDb }] = await Promise.all([
        import("../duckdb-peer.ts"),
        import("../duckdb-start.ts"),
      ]);
      return new DuckDb(await startDuckDb());
    });
    duckDb.load({ t: subject.table });
    return duckDb.contender(spellForDuckDb(bind(subject)));
  },
  Arquero: async (subject) => {
    const { arqueroContender } = await download(() => import("../arquero.ts"));
    return arqueroContender(subject.table, subject.workload?.arquero ?? translate(bind(subject)));
  },
};

export const race: Experiment = async (subject, report) => {
  const { table, sql, dialect } = subject;
  const { rowCount } = table;
  const contenders = ENGINES.map(({ id, name }) =>
    engineContender(name, table, sql, { engine: id, dialect }),
  );
  const expected = contenders[0].answer();

  // The peers know nothing of our flags, so they get what the columns read as.
  const flat = takeTableRows(
    table,
    new Int32Array(rowCount).map((_, row) => row),
  );
  for (const [name, enter] of Object.entries(PEERS)) {
    report.status(`Loading ${name}`);
    try {
      const peer = await enter({ ...subject, table: flat });
      peer.run();
      contenders.push(peer);
    } catch (error) {
      report.note(
        `${name} is left out: ${shorten(error instanceof Error ? error.message : String(error), 200)}`,
      );
    }
  }

  report.status("Comparing the answers");
  const faults = contenders.slice(1).flatMap(({ name, answer }) => {
    const fault = difference(expected, answer());
    return fault ? [`${name} gives another answer: ${fault}.`] : [];
  });
  for (const note of faults.length > 0 ? faults : [`All ${contenders.length} give the same answer.`])
    report.note(note);
  return contenders.map(({ name, run }) => ({ series: name, x: name, rowCount, run }));
};
